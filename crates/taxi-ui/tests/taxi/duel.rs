//! The duel's keys, its computer opponents and its clock.

use quadrille_core::Options;
use quadrille_screen::{Input, Key, Opening, Settings};
use quadrille_taxi_ui as taxi;

use crate::{Player, mode};

fn street() -> Options {
    mode("duel").with("level", ">##P##<")
}

fn against(settings: Settings, options: Options, players: [&str; 2]) -> Player {
    Player::with(settings, taxi::opening(options, players.map(String::from).into()))
}

#[test]
fn two_players_edit_at_once_and_a_tie_goes_to_the_first_lock() {
    let mut player = Player::new(street());
    player.keys("z.x<Down>a<Right>s<Right>,5^").has_rows("↑2 <1").misses("↑ 5");
    player.sees("▸ 2 > 1").keys("sss<Right><Right><Enter>").sees("Player 2 has locked");
    player.keys("<Right>").misses("2 < 1").press("<Tab>").wait(300).sees("Step 1");
    assert_eq!(player.words().matches("0 points").count(), 2, "the score waits for the race");
    player.keys("").sees("A tie! Player 2 locked first, and takes 1 point.");
    player
        .keys("<Enter>")
        .sees("round 2 of 15")
        .sees("0 points")
        .misses("Locked")
        .has_rows("↑1 ↑1");
}

#[test]
fn a_held_lock_key_does_not_lock_the_next_round() {
    let mut player = Player::new(street());
    player.keys("<Tab><Enter> ").sees("round 2");
    player.app.input(Input::Repeat(Key::Enter));
    player.misses("Locked");
}

#[test]
fn a_match_is_played_to_seven_and_offers_a_rematch() {
    let mut player = Player::new(street());
    player.keys(&"<Tab><Enter> ".repeat(7)).sees("Player 1 wins the duel, 7 to 0.");
    player.sees("The last fare went to player 1, who locked first.").misses("tie");
    player.keys("n").sees("round 1 of 15").misses("7 points");
}

#[test]
fn the_clock_locks_the_late_table_as_it_stands() {
    let mut player = Player::new(street().with("clock", true));
    player
        .wait(30_000)
        .press("s<Tab>")
        .sees("20 seconds left!")
        .wait(19_000)
        .sees("1 second left!");
    player.press(".").wait(1_000).sees("Step 0").keys("").sees("Player 2 arrives first");
    Player::new(street()).press("<Tab>").wait(30_000).sees("Player 1 has locked").misses("left!");
}

#[test]
fn the_loser_of_a_tie_stops_short_and_both_tables_show_what_was_written() {
    for (locks, loser) in [("<Tab><Enter>", "CAB2"), ("<Enter><Tab>", "CAB1")] {
        let mut player = Player::new(street());
        player.keys("xx..").keys(locks).sees("A tie!").sees("FARE").sees(loser).has_rows("↑3 ↑1");
    }
}

#[test]
fn the_clock_and_the_computer_go_on_from_where_they_were_left() {
    let mut player = Player::new(street().with("clock", true));
    player.wait(5_000).press("s<Tab>").wait(12_000).sees("8 seconds left!");
    let mut player = player.restart(Opening::saved(None));
    player.sees("8 seconds left!").wait(7_000).sees("1 second left!").wait(1_100).sees("Step 0");

    let mut player = against(Settings::new(80, 24), street(), ["human", "easy"]);
    player.wait(20_000).press("2").misses("Locked");
    player.restart(Opening::saved(None)).wait(20_000).sees("Player 2 has locked");
}

#[test]
fn stronger_computers_lock_sooner() {
    let seconds = ["hard", "normal", "easy"].map(|level| {
        let mut player = against(Settings::new(80, 24), mode("duel"), ["human", level]);
        (1..100).find(|_| player.wait(1000).words().contains("Player 2 has locked")).unwrap()
    });
    assert!(seconds[0] > 8 && seconds.is_sorted_by(|a, b| a + 8 < *b), "{seconds:?}");
}

#[test]
fn against_the_computer_every_key_is_the_players_and_a_script_locks_first() {
    let mut player = against(Settings::scripted(80, 24), street(), ["human", "hard"]);
    player.keys("-2<Down>x^").has_rows("─2 ↑2").keys("uuu").has_rows("↑1 ↑1").keys("3<Enter>");
    player.sees("A tie! Player 1 locked first").sees("2: hard");
}

#[test]
fn two_computers_play_a_match_by_themselves() {
    let mut watcher = against(Settings::scripted(80, 24), mode("duel"), ["easy", "hard"]);
    watcher.keys("").sees("Player 2 wins the duel");
}

#[test]
fn a_duel_resumes_with_its_lock_and_its_computer() {
    let mut player = against(Settings::new(80, 24), street(), ["hard", "human"]);
    player.keys("2").sees("Player 1 has locked");
    let mut player = player.restart(Opening::saved(None));
    player.sees("1: hard").sees("▸ 1 ↑ 2").keys("<Enter>").sees("A tie! Player 1 locked first");
}

#[test]
fn a_double_press_after_a_round_does_not_lock_the_next() {
    for key in ["<Enter>", "<Tab>"] {
        let mut player = Player::new(street());
        player
            .keys("<Tab><Enter>")
            .press(key)
            .wait(200)
            .press(key)
            .sees("round 2")
            .misses("Locked");
        player.wait(600).press(key).sees("Locked");
    }
}
