//! `quadrille rogue` without a terminal.

use serde::Deserialize;

use crate::CODE;
use crate::support::User;

#[derive(Deserialize)]
struct Trace {
    name: String,
    code: String,
    keys: String,
    checkpoints: Vec<Checkpoint>,
    ending: Option<String>,
    score: u32,
}

#[derive(Deserialize)]
struct Checkpoint {
    after: usize,
    screen: Vec<String>,
}

#[test]
fn every_recorded_game_of_the_original_plays_out_the_same() {
    let user = User::new();
    let traces = include_str!("../../crates/rogue/tests/data/traces.jsonl").lines();
    let traces: Vec<Trace> = traces.map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(traces.len(), 40);
    for Trace { name, code, keys, checkpoints, ending, score } in traces {
        let play = |keys: &str| user.run(&["rogue", &code, "--keys", keys]).exits(0);
        for Checkpoint { after, screen } in checkpoints {
            assert_eq!(play(&keys[..after]), screen.join("\n") + "\n", "{name} after {after}");
        }
        match ending.as_deref() {
            Some("quit") => assert_eq!(play(&keys), format!("U ! Score: {score}\n"), "{name}"),
            Some(word) => assert_eq!(play(&keys), format!("U {word}! Score: {score}\n"), "{name}"),
            None => assert!(play(&keys).starts_with(&format!("Score:{score}|")), "{name}"),
        }
    }
    assert_eq!(user.files(), [""; 0]);
}

#[test]
fn capitals_arrows_and_space_play_and_other_keys_take_no_turn() {
    let play = |keys| User::new().run(&["rogue", CODE, "--keys", keys]).exits(0);
    assert_eq!(play("WASD T"), play("wasd.t"));
    assert_eq!(play("<Up><Left><Down><Right>"), play("wasd"));
    assert_eq!(play("-ax7<Tab><Enter>?<Esc><Esc><Esc>a"), play("aa"));
}

#[test]
fn quitting_leaves_the_game_as_it_was() {
    let user = User::new();
    let before = user.run(&["rogue", CODE, "--keys", "aa"]).exits(0);
    assert_eq!(
        user.run(&["rogue", CODE, "--keys", "aaqdd", "--save", "a.qdr"]).exits(0),
        "U ! Score: 0\n"
    );
    assert_eq!(user.run(&["resume", "a.qdr", "--keys", ""]).exits(0), before);
    assert_eq!(
        user.run(&["rogue", "--seed", "0x69879ddb", "--keys", "dq"]).exits(0),
        "Saved. Score: 1\n"
    );
}

#[test]
fn the_rule_set_follows_the_save_string() {
    let hud = |args: &[&str]| User::new().run(&[&["rogue", "--keys", ""], args].concat()).exits(0);
    assert!(hud(&[CODE]).contains(":43:00:}"));
    assert!(hud(&[CODE, "--rules", "amulet"]).contains(":43:00:00:}"));
    assert!(hud(&["--seed", "0x69879ddb"]).contains(":43:00:00:}"));
    assert!(hud(&[":69879df5:1a:0a:10:43:07:01:"]).contains("} Amulet!"));
}

#[test]
fn a_larger_window_adds_a_panel_beside_the_same_picture() {
    let show =
        |size| User::new().run(&["rogue", CODE, "--keys", "a", "--size", size, "--ascii"]).exits(0);
    let small = show("80x24");
    for size in ["100x24", "80x30", "160x50"] {
        let large = show(size);
        assert!(
            small.lines().zip(large.lines()).all(|(small, large)| large.starts_with(small)),
            "{large}"
        );
        for word in ["10 hp", "floor 100", "teleport"] {
            assert!(large.is_ascii() && large.contains(word), "{word} at {size}:\n{large}");
        }
    }
}

#[test]
fn the_autopilot_brings_the_amulet_home() {
    let ending = User::new().run(&["rogue", "--watch", "--seed", "5", "--keys", ""]).exits(0);
    assert!(ending.starts_with("U win with the Amulet of Yendor! Score: "), "{ending}");
}

#[test]
fn the_daily_seed_is_a_utc_midnight() {
    let screen = User::new().run(&["rogue", "--daily", "--keys", ""]).exits(0);
    let seed = screen.split_once("{:").and_then(|(_, rest)| rest.split(':').next()).unwrap();
    let age =
        std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() - u64::from_str_radix(seed, 16).unwrap();
    assert!(
        u64::from_str_radix(seed, 16).unwrap().is_multiple_of(86_400) && age < 90_000,
        "{seed}"
    );
}

#[test]
fn travel_is_recorded_as_the_turns_that_it_played() {
    let user = User::new();
    let play = |keys: &str, file| {
        user.run(&["rogue", CODE, "--keys", keys, "--save", file]).exits(0);
        let record = user.read(file);
        record
            .lines()
            .skip(2)
            .take_while(|it| !it.starts_with("checksum"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let travelled = play("c<S-Right>g", "travelled.qdr");
    let steps: String = travelled.lines().filter_map(|line| line.strip_prefix("1 ")).collect();
    assert!(steps.len() > 5, "{steps}");
    assert_eq!(play(&steps, "stepped.qdr"), travelled);
}

#[test]
fn a_shared_file_or_a_record_can_be_raced() {
    let user = User::new();
    user.run(&["rogue", "--seed", "0x69879ddb", "--keys", "ssq", "--save", "game.qdr"]).exits(0);
    let race = |file: &str| user.run(&["rogue", "--race", file, "--keys", "a"]);
    let raced = race("game.qdr").exits(0);
    assert!(raced.contains("###.&.."), "{raced}");

    let sent = user.run(&["resume", "game.qdr", "--keys", "lc"]).exits(0);
    user.write("sent.txt", &sent);
    assert_eq!(race("sent.txt").exits(0), raced);
    user.write("cut.txt", &sent[..sent.find("run1-").unwrap() + 20]);
    race("cut.txt").refused("cut short");
    user.write("other.txt", "hello");
    race("other.txt").refused("holds no run");
    user.write("empty.txt", "");
    race("empty.txt").refused("it is empty");
    user.run(&["rogue", "run1-a-6987", "--keys", ""]).refused("cut short");
}

#[test]
fn bad_usage_is_refused_with_its_cause() {
    let user = User::new();
    user.run(&["rogue"]).refused("needs a terminal");
    user.run(&[]).refused("needs a terminal");
    user.run(&["rogue", ":1:00:0a:30:43:00:", "--keys", ""]).refused("row");
    user.run(&["rogue", "--rules", "easy", "--keys", ""]).refused("amulet, classic");
    user.run(&["rogue", "--keys", "<Entr>"]).refused("`<Entr>` at character 1");
    user.run(&["rogue", "--keys", "", "--size", "0x9"]).refused("not a size");
    assert_eq!(user.files(), [""; 0]);
}
