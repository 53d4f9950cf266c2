//! Runs, walks and rests.

use std::collections::BTreeSet;

use quadrille_core::{Game, Pos, Rng};
use quadrille_rogue::{Action, Ending, Plan, Rogue, Stop, Tactics, Travel};

use crate::support::{PUBLISHED, Save, act, find, new_game};
use crate::tactics::{positions, shown, shows_beside};
use crate::traveller::Traveller;

/// Travels to the end, checking each turn against the picture before it.
fn travel(game: &mut Rogue, mut tactics: Tactics, plan: Plan) -> Stop {
    let mut travel = match Travel::new(plan, &tactics) {
        Ok(travel) => travel,
        Err(stop) => return stop,
    };
    for _ in 0..1000 {
        let before = game.clone();
        let action = match travel.next(&tactics, &before.overview()) {
            Ok(action) => action,
            Err(stop) => return stop,
        };
        assert!(!tactics.foretells_bite(action) && action != Action::Teleport);
        act(game, action);
        let view = game.overview();
        if view.floor() == before.overview().floor() {
            assert!(!shows_beside(&before, view.player(), b"^"), "{plan:?}\n{view:?}");
        } else {
            assert!(!matches!(plan, Plan::Coin | Plan::Rest), "{plan:?}\n{view:?}");
        }
        if view.ending().is_some() {
            return Stop::NewFloor;
        }
        tactics.update(&view);
    }
    panic!("{plan:?} does not end");
}

fn travel_afresh(game: &mut Rogue, plan: Plan) -> Stop {
    let tactics = Tactics::new(&game.overview());
    travel(game, tactics, plan)
}

#[test]
fn travel_never_takes_a_bite_that_the_screen_foretold() {
    let (mut rng, mut stops, mut turns) = (Rng::new(1), BTreeSet::new(), 0);
    positions(30, |game, tactics| {
        if rng.below(4) > 0 {
            return;
        }
        let square = Pos::new(rng.below(84) as i16 - 2, rng.below(28) as i16 - 2);
        let run = Plan::Run(Action::from_key(char::from(*rng.pick(b"wasd").unwrap())).unwrap());
        let plans = [Plan::Goal, Plan::StairsUp, Plan::Coin, Plan::Square(square), run];
        let (plan, mut after) = (*rng.pick(&plans).unwrap(), game.clone());
        let stop = travel(&mut after, tactics.clone(), plan);
        let (from, to) = (game.overview(), after.overview());
        match (plan, stop) {
            (Plan::Square(at), Stop::Arrived) => assert_eq!(to.player(), at),
            (Plan::Square(at), Stop::NewFloor) => assert!(b"<>@".contains(&shown(game, at))),
            (Plan::Coin, Stop::Arrived) => assert!(to.score() > from.score()),
            _ => {}
        }
        stops.insert(format!("{stop:?}"));
        turns += to.turn() - from.turn();
    });
    assert!(turns > 10_000 && stops.len() >= 9, "{turns} turns: {stops:?}");
}

#[test]
fn rest_heals_or_stops_before_the_bite() {
    let (mut healed, mut warned) = (0, 0);
    for seed in 1..=200 {
        let at = new_game("amulet", 1000 * seed).overview().player();
        let at = (at.y as usize, at.x as usize);
        let mut game = Save { hp: 8, at, ..Save::amulet(1000 * seed, 0, false) }.load();
        let hp = game.overview().hp();
        match travel_afresh(&mut game, Plan::Rest) {
            Stop::Healed => healed += u32::from(game.overview().hp() == 10),
            Stop::BiteAhead => warned += u32::from(game.overview().hp() >= hp),
            stop => assert!(matches!(stop, Stop::BiteNext | Stop::Bitten), "{stop:?}"),
        }
    }
    assert!(healed > 30 && warned > 30 && healed + warned > 185, "{healed}, {warned}");
}

#[test]
fn stairs_underfoot_are_taken_by_stepping_off_and_on_and_are_no_place_to_rest() {
    let mut game = Save::amulet(PUBLISHED, 0, false).on(b'>').load();
    assert_eq!(travel_afresh(&mut game, Plan::Goal), Stop::NewFloor);
    assert_eq!((game.overview().floor(), game.overview().turn()), (1, 2));

    let mut game = Save { hp: 5, ..Save::classic(PUBLISHED, 0) }.step_onto(b'>');
    assert_eq!(travel_afresh(&mut game, Plan::Rest), Stop::OnStairs);
    assert_eq!(game.overview().floor(), 1);
}

#[test]
fn a_run_stops_short_of_stairs() {
    let save = Save::amulet(PUBLISHED, 0, false);
    let (row, column) = find(&save.load(), b'>')[0];
    let mut game = Save { at: (row, column - 2), ..save }.load();
    assert_eq!(travel_afresh(&mut game, Plan::Run(Action::Right)), Stop::Landmark);
    assert_eq!(game.overview().player(), Pos::new(column as i16 - 1, row as i16));
    assert_eq!(travel_afresh(&mut game, Plan::Run(Action::Right)), Stop::NewFloor);
}

#[test]
fn a_traveller_wins_with_a_fraction_of_the_keys() {
    for seed in [1000, 2000] {
        let it = Traveller::play(new_game("amulet", seed), false);
        let (view, keys) = (it.game.overview(), it.visits.iter().map(|visit| visit.keys));
        assert_eq!(view.ending(), Some(Ending::Win));
        assert!(3 * keys.sum::<u32>() < it.actions.len() as u32);
        assert!(it.foretold_bites == 0 && 100 * it.other_bites < it.travelled);
        let quiet = it.visits.iter().filter(|visit| visit.interruptions == 0);
        assert!(quiet.map(|visit| visit.keys).max().unwrap() < 10);
    }
}
