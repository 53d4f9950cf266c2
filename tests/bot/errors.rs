//! Bad lines.

use serde_json::json;

use crate::client::Bot;

#[test]
fn a_bad_line_gets_an_error_and_changes_nothing() {
    let mut bot = Bot::new();
    bot.refused(r#"{"cmd":"observe"}"#, "no_game", "send `start`");
    bot.ask(json!({"cmd": "start", "game": "rogue", "seed": 1}));
    bot.user.write("notes.txt", "precious");
    let before = bot.observe();
    for (line, code, cause) in [
        ("hello", "bad_request", "JSON object"),
        (r#"["act"]"#, "bad_request", "JSON object"),
        (r#"{"cmd":"act""#, "bad_request", "EOF"),
        (r#"{"cmd":"fly"}"#, "bad_request", "`observe`"),
        (r#"{"cmd":"act"}"#, "bad_request", "`action`"),
        (r#"{"cmd":"act","action":"d","shw":[]}"#, "bad_request", "`shw`"),
        (r#"{"cmd":"act","action":"d","show":["map"]}"#, "bad_request", "`screen`"),
        (r#"{"cmd":"act","action":"d","protocol":2}"#, "protocol", "protocol 1"),
        (r#"{"cmd":"act","action":"d","seat":2}"#, "seat", "seat 2"),
        (r#"{"cmd":"act","action":"d","table":1}"#, "no_game", "table 1"),
        (r#"{"cmd":"act","action":"jump"}"#, "invalid", "`jump`"),
        (r#"{"cmd":"act","action":"q"}"#, "refused", "amulet"),
        (r#"{"cmd":"start","game":"chess"}"#, "invalid", "rogue, taxi"),
        (r#"{"cmd":"start","game":"taxi","seed":-1}"#, "invalid", "not a seed"),
        (r#"{"cmd":"start","game":"taxi","seat":2}"#, "seat", "seat 2"),
        (r#"{"cmd":"start","game":"taxi","rules":"x"}"#, "invalid", "standard"),
        (r#"{"cmd":"start","game":"taxi","options":{"x":1}}"#, "invalid", "`x`"),
        (r#"{"cmd":"start","game":"empire","players":["bot"]}"#, "invalid", "2 players"),
        (r#"{"cmd":"start","game":"empire","players":["bot","x"]}"#, "invalid", "bot, easy"),
        (r#"{"cmd":"start","game":"empire","players":["easy","easy"]}"#, "invalid", "no seat"),
        (r#"{"cmd":"load"}"#, "bad_request", "`record` or `file`"),
        (r#"{"cmd":"load","record":"x"}"#, "invalid", "not a Quadrille record"),
        (r#"{"cmd":"load","file":"none.qdr"}"#, "invalid", "none.qdr"),
        (r#"{"cmd":"save","file":"notes.txt"}"#, "invalid", "not a Quadrille record"),
    ] {
        bot.refused(line, code, cause);
    }
    bot.refused(b"{\"cmd\":\"\xff\"}", "bad_request", "unicode");
    assert_eq!(bot.observe(), before);
    assert_eq!(bot.user.read("notes.txt"), "precious");
    assert_eq!(bot.send(r#"{"cmd":"fly","id":7}"#)["id"], 7);
}

#[test]
fn a_line_may_be_as_long_as_the_limit_and_no_longer() {
    let (mut bot, hello) = (Bot::new(), r#"{"cmd":"hello"}"#);
    let padded = |length: usize| hello.to_owned() + &" ".repeat(length - hello.len());
    bot.refused(padded((8 << 20) + 1), "too_long", "8 MiB");
    assert_eq!(bot.send(padded(8 << 20))["ok"], true);
}
