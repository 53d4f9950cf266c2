//! The manual's conversation, and the man pages and completions.

use serde_json::Value;

use crate::client::Bot;
use crate::support::User;

#[test]
fn the_conversation_in_the_manual_is_real() {
    let lines: Vec<&str> = include_str!("../../docs/bots.md").lines().collect();
    let (mut bot, mut exchanges) = (Bot::new(), 0);
    for pair in lines.windows(2) {
        if let (Some(request), Some(reply)) =
            (pair[0].strip_prefix("> {"), pair[1].strip_prefix("< "))
        {
            assert_eq!(bot.send(format!("{{{request}")), reply.parse::<Value>().unwrap());
            exchanges += 1;
        }
    }
    assert!(exchanges >= 4);
}

#[test]
fn man_pages_and_completions_reach_the_deepest_commands() {
    let user = User::new();
    user.run(&["manual", "man"]).exits(0);
    assert!(user.read("man/quadrille.1").contains("QUADRILLE_HOME"));
    assert!(user.read("man/quadrille-exile-check.1").contains("assume"));
    for shell in ["bash", "zsh", "fish"] {
        assert!(user.run(&["completions", shell]).exits(0).contains("assume"));
    }
}
