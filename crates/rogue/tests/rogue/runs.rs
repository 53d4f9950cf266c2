//! Games as a line of text.

use quadrille_core::{ErrorKind, Game, Options, Player, Rng, state_hash};
use quadrille_rogue::{Action, Autopilot, Ending, Rogue, Run};

use crate::support::{Erratic, PUBLISHED, act, start};

fn run_of(options: &Options, keys: &str) -> Run {
    let actions = keys.split_terminator("").skip(1);
    Run::new(&Rogue::setup(options).unwrap(), actions).unwrap()
}

/// A game of at most `turns`, and its run.
fn played(options: &Options, turns: u64, mut choose: impl FnMut(&Rogue) -> Action) -> (Rogue, Run) {
    let (mut game, mut keys) = (start(options), String::new());
    while game.overview().ending().is_none() && game.overview().turn() < turns {
        let action = choose(&game);
        act(&mut game, action);
        keys.push(action.key());
    }
    (game, run_of(options, &keys))
}

fn sample() -> Run {
    run_of(&Options::new(PUBLISHED.into()), "dasddsa.wddt")
}

#[test]
fn the_text_of_a_run_gives_the_very_same_game() {
    for seed in 0..60 {
        let options = match seed % 3 {
            0 => Options::new(seed * 7919),
            1 => Options::new(u64::from(u32::MAX) - seed).with_rules("classic"),
            _ => Options::new(0).with("code", ":69879df5:1a:ff:10:43:07:01:"),
        };
        let (mut player, mut rng) = (Erratic::default(), Rng::new(seed));
        let (game, run) = played(&options, seed * seed / 8, |game| player.choose(game, &mut rng));
        let read: Run = run.to_string().parse().unwrap();
        assert_eq!(read, run);
        assert_eq!(state_hash(&read.game_after(usize::MAX)), state_hash(&game));
    }
}

#[test]
fn a_whole_win_fits_a_chat_message() {
    for (rules, most) in [("amulet", 800), ("classic", 1900)] {
        let (options, mut pilot) = (Options::new(5).with_rules(rules), Autopilot::default());
        let (game, run) = played(&options, 20_000, |game| pilot.choose(&game.overview()));
        assert_eq!(game.overview().ending(), Some(Ending::Win));
        let length = run.to_string().len();
        assert!(length < most, "{length} characters for {} turns", run.actions().len());
    }
}

#[test]
fn a_run_is_found_however_it_was_sent() {
    let text = sample().to_string();
    let (head, tail) = text.split_at(20);
    for sent in [
        format!("https://example.org/#rogue={text}"),
        format!("Beat this (https://example.org/#rogue={text})... if you can - abcdef12"),
        format!("\u{feff}quadrille rogue '{text}'\r\n"),
        format!("> {head}\r\n> {tail}\r\n"),
        format!("{head}\u{200b}{tail}"),
    ] {
        assert_eq!(sent.parse(), Ok(sample()), "{sent}");
    }
}

#[test]
fn a_cut_or_changed_run_is_refused() {
    let text = sample().to_string();
    for end in 7..text.len() {
        let cause = text[..end].parse::<Run>().unwrap_err().to_string();
        assert!(cause.contains("cut short"), "{cause}");
        let other = if text.as_bytes()[end] == b'1' { "2" } else { "1" };
        let changed = format!("{}{other}{}", &text[..end], &text[end + 1..]);
        assert_eq!(changed.parse::<Run>().unwrap_err().kind(), ErrorKind::Damaged, "{changed}");
    }
    let kind = |text: &str| text.parse::<Run>().unwrap_err().kind();
    assert_eq!(kind(&text.replace("run1-a", "run1-c")), ErrorKind::Damaged);
    assert_eq!(kind(&text.replace("run1", "run2")), ErrorKind::Newer);
    assert_eq!(kind("hello"), ErrorKind::WrongFormat);
    assert_eq!(kind(&text.repeat(10_000)), ErrorKind::TooLarge);
}

#[test]
fn a_forger_with_the_right_checksum_gets_only_games_that_can_be_played() {
    let (mut rng, mut causes) = (Rng::new(1), String::new());
    for length in 0..120 {
        let digits: String =
            (0..length % 23).map(|_| char::from(*rng.pick(b"0123Zaz-.").unwrap())).collect();
        let start = ["1-", "-", "zz-", ".1.0.0.10.43.0.-", ""][length % 5];
        let body = format!("run1-a-{start}{digits}");
        match format!("{body}-{:08x}", Rng::derive(&body, &[]).word()).parse::<Run>() {
            Ok(run) => {
                assert_eq!(run.game_after(usize::MAX).overview().turn(), run.actions().len() as u64)
            }
            Err(cause) => causes += &cause.to_string(),
        }
    }
    for cause in ["was never played", "100,000 turns", "save string"] {
        assert!(causes.contains(cause), "{cause}");
    }
}

#[test]
fn a_death_is_explained_by_the_monsters_that_bit() {
    let mut piles = 0;
    for seed in 1..=100 {
        let (game, run) = played(&Options::new(seed * 1000), 300, |_| Action::Wait);
        let view = game.overview();
        let Some(turn) = run.fatal_turn() else {
            assert_eq!(view.ending(), None);
            continue;
        };
        let (biters, damage): (usize, u8) =
            (turn.biters.iter().map(|it| it.1).sum(), view.events().damage);
        assert!((biters..=2 * biters).contains(&damage.into()) && turn.hp <= damage.into());
        for escape in turn.escapes {
            let mut other = run.game_after(run.actions().len() - 1);
            act(&mut other, escape);
            assert_eq!(other.overview().ending(), None);
        }
        piles += usize::from(biters > 1);
    }
    assert!(piles > 1, "{piles}");
}
