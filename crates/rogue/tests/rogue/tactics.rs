//! What the screen foretells, against what the rules then do.

use quadrille_core::{Game, Pos, Rng};
use quadrille_rogue::{Action, Rogue, Tactics};

use crate::support::{Erratic, Save, act, find};

const MOVES: [(Action, i16, i16); 5] = [
    (Action::Up, 0, -1),
    (Action::Left, -1, 0),
    (Action::Down, 0, 1),
    (Action::Right, 1, 0),
    (Action::Wait, 0, 0),
];

/// Calls `check` on each position of some erratic games, on shallow and deep floors.
pub(crate) fn positions(games: u32, mut check: impl FnMut(&Rogue, &Tactics)) {
    for number in 0..games {
        let (seed, floor) = (7000 + 211 * number, [0, 3, 24, 60, 97][number as usize % 5]);
        let save = match number % 3 {
            0 => Save::classic(seed, floor),
            kind => Save::amulet(seed, floor, kind == 2 && floor > 0),
        };
        let (mut game, mut rng) = (save.load(), Rng::new(seed.into()));
        let (mut tactics, mut player) = (Tactics::new(&game.overview()), Erratic::default());
        while game.overview().turn() < 250 && game.overview().ending().is_none() {
            check(&game, &tactics);
            let action = player.choose(&game, &mut rng);
            act(&mut game, action);
            tactics.update(&game.overview());
        }
    }
}

pub(crate) fn shown(game: &Rogue, at: Pos) -> u8 {
    game.overview().rows()[at.y as usize][at.x as usize]
}

pub(crate) fn shows_beside(game: &Rogue, at: Pos, glyphs: &[u8]) -> bool {
    MOVES[..4].iter().any(|&(_, dx, dy)| glyphs.contains(&shown(game, at.offset(dx, dy))))
}

#[test]
fn the_marked_squares_are_those_that_the_rules_bite_on() {
    let (mut moves, mut bites, mut unmarked, mut false_alarms, mut remembered) = (0, 0, 0, 0, 0);
    positions(120, |game, tactics| {
        for (action, ..) in MOVES {
            let mut after = game.clone();
            act(&mut after, action);
            let (view, is_foretold) = (after.overview(), tactics.foretells_bite(action));
            if view.floor() != game.overview().floor() {
                continue;
            }
            let (end, is_bitten) = (view.player(), view.events().damage > 0);
            assert_eq!(tactics.bite_squares().contains(&end), is_foretold, "{view:?}");
            if shows_beside(game, end, b"^") {
                assert!(is_bitten && is_foretold, "{action}\n{:?}", game.overview());
            } else if is_bitten || is_foretold {
                assert!(shows_beside(game, end, b"$<>@"), "{action}\n{:?}", game.overview());
                unmarked += u32::from(!is_foretold);
                false_alarms += u32::from(!is_bitten);
                remembered += u32::from(is_bitten && is_foretold);
            }
            (moves, bites) = (moves + 1, bites + u32::from(is_bitten));
        }
    });
    let counts = format!(
        "{moves} moves, {bites} bitten; of hidden monsters, {remembered} bites foretold, \
         {unmarked} not, and {false_alarms} false alarms"
    );
    println!("{counts}");
    assert!(bites > 3000 && remembered > 100, "{counts}");
    assert!(100 * (unmarked + false_alarms) < bites, "{counts}");
}

#[test]
fn monsters_move_when_they_are_said_to() {
    let mut moved = 0;
    positions(15, |game, tactics| {
        let mut after = game.clone();
        act(&mut after, Action::Wait);
        if after.overview().floor() == game.overview().floor()
            && find(&after, b'^') != find(game, b'^')
        {
            assert!(tactics.monsters_move(), "{:?}", game.overview());
            moved += 1;
        }
    });
    assert!(moved > 1000, "{moved}");
}
