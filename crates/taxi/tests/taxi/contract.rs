//! The shared contract in every mode, and setups and snapshots that cannot be trusted.

use quadrille_core::{Actor, Game, Options, Player, Rng, Seat, conformance, random_move};
use quadrille_taxi::{Action, Computer, Taxi, View};
use serde_json::{Value, json};

use crate::{mode, start};

fn every_kind_of_game() -> [Options; 8] {
    [
        mode("arcade"),
        mode("arcade").with_rules("classic"),
        mode("arcade").with("level", ">##\n..P"),
        mode("arcade").with("level", "P.<").with_rules("classic"),
        mode("campaign"),
        mode("campaign").with("level", ">#P\n..P"),
        mode("duel").with("clock", true),
        mode("duel").with("level", ">#P#<"),
    ]
}

/// Plays well most of the time, so that levels are won and rounds are scored.
fn skilled(game: &Taxi, rng: &mut Rng) -> Option<(Actor, Action)> {
    let (actor, random) = random_move(game, rng)?;
    let Actor::Seat(seat) = actor else { return None };
    let legal = game.legal_actions(seat);
    let desk = match game.view(seat) {
        _ if rng.below(12) == 0 => return Some((actor, random)),
        View::Arcade(arcade) if legal.contains(&Action::Hint) => &arcade.desk,
        View::Campaign(campaign) if !campaign.own && campaign.standing().is_cleared() => {
            return Some((actor, legal.into_iter().rfind(|next| matches!(next, Action::Open(_)))?));
        }
        View::Campaign(campaign) if !campaign.own => &campaign.desk,
        view @ View::Duel { .. } => return Some((actor, Computer::Easy.choose(&view))),
        _ => return Some((actor, random)),
    };
    Some((actor, desk.hint.clone().unwrap_or(Action::Hint)))
}

#[test]
fn every_mode_keeps_the_contract() {
    let mut finished = 0;
    for options in every_kind_of_game() {
        let setup = || Taxi::setup(&options).unwrap();
        conformance::check_revisions::<Taxi>(&setup()).unwrap();
        let random = conformance::check::<Taxi>(setup(), 1, 400).unwrap();
        let guided = conformance::check_with::<Taxi>(setup(), 2, 400, skilled).unwrap();
        assert!(random.refused + guided.refused > 0 && random.accepted > 0, "{options:?}");
        finished += usize::from(random.finished) + usize::from(guided.finished);
    }
    assert!(finished >= 8, "{finished}");
}

#[test]
fn options_that_do_not_go_together_are_refused() {
    for (options, cause) in [
        (mode("duel").with_rules("classic"), "the duel has no classic rules: only the arcade does"),
        (mode("campaign").with("clock", true), "only a duel has a clock"),
        (
            mode("duel").with("level", ">P"),
            "option `level`: a duel needs two taxis, and there is one",
        ),
        (mode("race"), "option `mode`: unknown mode `race`: choose from arcade, campaign, duel"),
    ] {
        assert_eq!(Taxi::setup(&options).err().unwrap().to_string(), cause);
    }
}

/// The JSON pointer of every value in `value`.
fn pointers(value: &Value, at: String) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), field)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(at, v)| (at.to_string(), v)).collect()
        }
        _ => Vec::new(),
    };
    let below =
        children.into_iter().flat_map(|(name, child)| pointers(child, format!("{at}/{name}")));
    below.chain([at.clone()]).collect()
}

fn play_on(game: &mut Taxi, moves: usize, rng: &mut Rng) {
    for _ in 0..moves {
        let Some((actor, action)) = skilled(game, rng) else { break };
        // A forged hint may be any action.
        let _ = game.apply(actor, &action);
    }
}

#[test]
fn a_tampered_snapshot_is_refused_or_plays_on() {
    let odd = json!([0, 3, 8, 255, u32::MAX, true, false, null, "", "B9", "A1; A: A1", "open 99"]);
    let (mut rng, mut accepted, mut refused) = (Rng::new(1), 0, 0);
    for options in every_kind_of_game() {
        let mut game = start(&options);
        play_on(&mut game, 30, &mut rng);
        let (setup, honest) = (Taxi::setup(&options).unwrap(), json!(game.snapshot()));
        for pointer in pointers(&honest, String::new()) {
            for value in odd.as_array().unwrap() {
                let mut forged = honest.clone();
                *forged.pointer_mut(&pointer).unwrap() = value.clone();
                let Ok(snapshot) = serde_json::from_value(forged) else { continue };
                let Ok(mut game) = Taxi::restore(&setup, Taxi::REVISION, snapshot) else {
                    refused += 1;
                    continue;
                };
                play_on(&mut game, 20, &mut rng);
                assert!(json!(game.view(Seat::TWO)).is_object() && !game.summary().is_empty());
                accepted += 1;
            }
        }
    }
    assert!(accepted > 100 && refused > 100, "{accepted} accepted, {refused} refused");
}
