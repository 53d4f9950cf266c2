//! Playing, saving and loading, and what a bot may see.

use quadrille_core::Rng;
use serde_json::{Value, json};

use crate::client::Bot;

/// Plays listed actions, and gives the last observation.
fn wander(bot: &mut Bot, steps: usize) -> Value {
    let mut rng = Rng::new(1);
    for _ in 0..steps {
        let reply = bot.ask(json!({"cmd": "legal"}));
        let legal = reply["legal"].as_array().unwrap().iter().filter_map(Value::as_str);
        let legal: Vec<_> = legal.filter(|action| !["q", "resign"].contains(action)).collect();
        let Some(action) = rng.pick(&legal) else { break };
        bot.act(action);
    }
    bot.observe()
}

#[test]
fn every_game_and_rule_set_plays_saves_loads_and_verifies() {
    let mut bot = Bot::new();
    let hello = bot.ask(json!({"cmd": "hello", "protocol": 1}));
    let games = hello["games"].as_array().unwrap();
    let names: Value = games.iter().map(|game| game["name"].clone()).collect();
    assert_eq!(
        (&hello["protocol"], names),
        (&json!(1), json!(["rogue", "taxi", "empire", "exile"]))
    );
    for game in games {
        for rules in game["rules"].as_array().unwrap() {
            let start = json!({"cmd": "start", "game": game["name"], "rules": rules, "seed": 7});
            assert_eq!(&bot.ask(start)["rules"], rules);
            let (first, saved) = (bot.observe(), wander(&mut bot, 25));
            assert_ne!(first["view"], saved["view"]);
            let screen = saved["screen"].as_str().unwrap();
            assert!(screen.lines().count() == 24 && screen.trim().len() > 100, "{screen}");

            let record = bot.ask(json!({"cmd": "save"}))["record"].take();
            bot.ask(json!({"cmd": "save", "file": "game.qdr"}));
            let later = wander(&mut bot, 25);
            for load in [
                json!({"cmd": "load", "record": record}),
                json!({"cmd": "load", "file": "game.qdr"}),
            ] {
                assert_eq!(bot.ask(load)["game"], game["name"]);
                assert_eq!(bot.observe(), saved);
                assert_eq!(wander(&mut bot, 25), later);
            }
            bot.user.run(&["replay", "game.qdr", "--verify"]).exits(0);
            bot.user.run(&["resume", "game.qdr", "--keys", ""]).exits(0);
        }
    }
    assert_eq!(bot.user.files(), ["work/game.qdr"]);
}

#[test]
fn a_bot_plays_the_game_that_the_keys_play() {
    let mut bot = Bot::new();
    bot.ask(json!({"cmd": "start", "game": "rogue", "rules": "classic", "seed": "0x69879ddb"}));
    assert_eq!(bot.act("d")["view"]["events"], json!({"coins": 1}));
    let args = ["rogue", "--rules=classic", "--seed=0x69879ddb", "--keys=d"];
    let screen = bot.user.run(&args).exits(0);
    assert_eq!(bot.observe()["view"]["rows"], json!(screen.lines().collect::<Vec<_>>()));

    let last = bot.act("q");
    assert_eq!(
        (&last["to_move"], &last["outcome"]["text"]),
        (&json!(null), &json!("U ! Score: 1"))
    );
    bot.refused(r#"{"cmd":"act","action":"d"}"#, "refused", "over");
}

#[test]
fn tables_are_apart_and_requests_can_be_sent_ahead() {
    let lines = [
        r#"{"cmd":"start","game":"rogue","seed":1,"show":[]}"#,
        r#"{"cmd":"start","game":"rogue","seed":1,"table":9,"show":[]}"#,
        "",
        r#"{"cmd":"act","action":".","table":9,"id":"a"}"#,
        r#"{"cmd":"observe","id":{"b":2}}"#,
    ];
    let out = Bot::new().user.pipe(format!("\u{feff}{}", lines.join("\r\n")), &["bot"]).exits(0);
    let gist = |line| {
        let reply: Value = serde_json::from_str(line).unwrap();
        json!([reply["id"], reply["view"]["turn"]])
    };
    let replies: Value = out.lines().map(gist).collect();
    assert_eq!(replies, json!([[null, null], [null, null], ["a", 1], [{"b": 2}, 0]]));
}

#[test]
fn empires_computer_answers_remembers_and_stays_hidden() {
    let mut bot = Bot::new();
    let players = ["hard", "bot"];
    let first = bot.ask(json!({"cmd": "start", "game": "empire", "seed": 5, "players": players}));
    assert_eq!(json!([first["seat"], first["to_move"], first["seed"]]), json!([2, 2, null]));
    let pass = |bot: &mut Bot| (0..30).map(|_| bot.act("end")).last().unwrap();
    let view = pass(&mut bot)["view"].take();
    assert_eq!(json!([view["turn"], view["seat"], view["opponent"]]), json!([31, 2, null]));
    for command in ["observe", "legal", "act"] {
        let request = json!({"cmd": command, "seat": 1, "action": "resign"});
        bot.refused(request.to_string(), "seat", "seat 1 is not yours");
    }

    let record = bot.ask(json!({"cmd": "save"}))["record"].take();
    let endings = [(); 2].map(|()| {
        pass(&mut bot);
        let ending = bot.act("resign");
        bot.ask(json!({"cmd": "load", "record": record}));
        ending
    });
    assert_eq!(endings[0], endings[1]);
    assert!(endings[0]["view"]["opponent"]["cities"].as_array().unwrap().len() > 1);
}

#[test]
fn a_bot_in_both_seats_is_shown_the_one_to_move() {
    let mut bot = Bot::new();
    bot.ask(json!({"cmd": "start", "game": "empire"}));
    assert_eq!(bot.act("end")["view"]["seat"], 2);
    assert_eq!(bot.ask(json!({"cmd": "observe", "seat": 1}))["view"]["seat"], 1);
    bot.refused(r#"{"cmd":"act","action":"end","seat":1}"#, "refused", "not your turn");
}

#[test]
fn taxis_computer_wins_a_duel_against_a_bot_that_only_locks() {
    let mut bot = Bot::new();
    let (options, players) = (json!({"mode": "duel", "clock": false}), ["bot", "hard"]);
    bot.ask(
        json!({"cmd": "start", "game": "taxi", "seed": 3, "options": options, "players": players}),
    );
    let outcome = (0..15).map(|_| bot.act("lock")["outcome"].take()).find(Value::is_object);
    assert_eq!(outcome.unwrap()["winner"], 2);
}
