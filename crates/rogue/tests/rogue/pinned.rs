//! What must never change: what seeds generate, how a game goes, and the JSON of each part.

use std::fmt::Write;

use quadrille_core::{Game, Options, state_hash};
use quadrille_rogue::Rogue;

use crate::support::{PUBLISHED, Save, find, new_game, play};

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap()
}

#[test]
fn seed_catalog() {
    let mut catalog = String::new();
    for seed in (0..20).map(|n| n * n * n * 1009).chain([PUBLISHED, 1 << 31, u32::MAX]) {
        let deep = Save::amulet(seed.wrapping_add(26), 26, false).load();
        for game in [new_game("classic", seed), deep] {
            let places =
                b"@><,".map(|glyph| format!("{}{:?}", char::from(glyph), find(&game, glyph)));
            let (floor, walls, hash) =
                (game.overview().floor(), find(&game, b'#').len(), state_hash(&game));
            writeln!(
                catalog,
                "{seed:08x} floor {floor:2}: {walls} walls, state {hash}, {}",
                places.join(" ")
            )
            .unwrap();
        }
    }
    insta::assert_snapshot!(catalog);
}

#[test]
fn playthrough() {
    let mut game = Save { hp: 10, score: 2, ..Save::amulet(PUBLISHED + 26, 26, false) }.load();
    let mut text = format!("{:?}\n", game.overview());
    for keys in LEGS {
        for key in keys.chars() {
            play(&mut game, &key.to_string());
            let (turn, events) = (game.overview().turn(), json(&game.overview().events()));
            if events != "{}" {
                writeln!(text, "turn {turn}, {key}: {events}").unwrap();
            }
        }
        writeln!(text, "\nAfter {keys}\n{:?}", game.overview()).unwrap();
    }
    writeln!(text, "{}", game.overview().closing_line().unwrap()).unwrap();
    insta::assert_snapshot!(text);
}

/// To the Amulet, up the stairs, and to a death by standing still.
const LEGS: [&str; 3] = [
    "wd.wwwwwwwasd..sssssssass..w.s.wwwaaaaassssssswwaaaaaawwwwwwwaaaaaaaasasaawaaaaa\
     assssddddddsssddddddddwwwdddddddddddddddddddddddddddddddddddddddddddwwwwwwdwdddd\
     ddwwawawasaasasssssssssssssssssswwwwwwwwwwaaaaaaaaaaaaaaaaaaa",
    "ssssssssdsddddd",
    "t....................................",
];

#[test]
fn json_forms() {
    let from_code = Options::new(0).with("code", ":69879DDB:61:a:10:43:5:");
    let mut text = String::new();
    for options in [Options::new(PUBLISHED.into()), from_code] {
        let setup = Rogue::setup(&options).unwrap();
        let mut game = Rogue::start(&setup, 1).unwrap();
        play(&mut game, "td");
        let view = serde_json::to_string_pretty(&game.overview()).unwrap();
        writeln!(text, "{}\n{}\n{view}", json(&setup), json(&game.snapshot())).unwrap();
    }
    insta::assert_snapshot!(text);
}
