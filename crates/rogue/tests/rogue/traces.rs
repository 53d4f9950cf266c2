//! `classic` against games recorded from the original.

use quadrille_core::Game;
use serde::Deserialize;

use crate::support::{load, play};

#[derive(Deserialize)]
struct Trace {
    name: String,
    code: String,
    keys: String,
    checkpoints: Vec<Checkpoint>,
    ending: serde_json::Value,
    score: u32,
}

#[derive(Deserialize)]
struct Checkpoint {
    after: usize,
    screen: Vec<String>,
}

#[test]
fn every_trace_of_the_original_is_reproduced() {
    let (mut traces, mut screens) = (0, 0);
    for line in include_str!("../data/traces.jsonl").lines() {
        let Trace { name, code, keys, checkpoints, ending, score } =
            serde_json::from_str(line).unwrap();
        let (mut game, mut played) = (load(&code), 0);
        for Checkpoint { after, screen } in checkpoints {
            play(&mut game, &keys[played..after]);
            played = after;
            assert_eq!(game.overview().screen(), screen, "{name} after {after} keys");
            screens += 1;
        }
        play(&mut game, &keys[played..]);
        assert_eq!(serde_json::json!(game.overview().ending()), ending, "{name}");
        assert_eq!(game.overview().score(), score, "{name}");
        traces += 1;
    }
    assert_eq!((traces, screens), (40, 178));
}
