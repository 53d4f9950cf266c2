//! A fighter: it scouts and strikes, and never takes a step that it could not get home from.

use quadrille_core::{Dir, Pos};

use super::path_search;
use crate::computer::board::Board;
use crate::computer::memory::Missions;
use crate::computer::paths::Way;
use crate::computer::plan::ScoutValues;
use crate::computer::trails::Trails;
use crate::{Effect, Kind, Squares, Unit};

/// With this much fuel over the straight distance home, the way there needs no search.
const AMPLE_FUEL: i32 = 9;

pub(super) fn direct(
    board: &Board<'_>,
    fighter: &Unit,
    missions: &mut Missions,
    trails: &Trails,
) -> Option<Dir> {
    let fuel = i32::from(fighter.fuel);
    let refuel = board.option(fighter, |effect| effect == Effect::Refuel);
    if refuel.is_some() && fighter.fuel + 1 < Kind::Fighter.fuel() {
        return refuel;
    }
    let mut home = None;
    if fuel < board.distance_to_base(fighter.at) + AMPLE_FUEL {
        let open = board.open(Kind::Fighter);
        home = Way::to_any(board.map, fighter.at, Squares::of(board.bases()), &open, fuel);
        if home.is_none() {
            return stranded(board, fighter);
        }
    }
    let spare = home.as_ref().map_or(AMPLE_FUEL, |home| fuel - home.steps);
    if let Some((dir, _)) = board.attack(fighter).filter(|_| spare >= 2) {
        return Some(dir);
    }
    if board.rests(fighter) {
        return None;
    }
    if spare <= reserve(board) {
        return head_for(board, fighter, Squares::of(board.bases()), home);
    }
    let affords = |to| home.as_ref().is_none_or(|home| spare + home.progress(to) > reserve(board));
    outbound_step(board, fighter, missions, trails, affords)
}

/// The fuel kept for getting round whatever turns out to be in the way. Range limits an expansion,
/// so there it keeps none, and now and then must hover until the way clears or a nearer city falls.
fn reserve(board: &Board<'_>) -> i32 {
    if board.settings.expands { 0 } else { 2 }
}

/// A step towards an enemy or unseen squares, or towards the base from which they are within range.
fn outbound_step(
    board: &Board<'_>,
    fighter: &Unit,
    missions: &mut Missions,
    trails: &Trails,
    affords: impl Fn(Pos) -> bool,
) -> Option<Dir> {
    let fuel = i32::from(fighter.fuel);
    let in_range =
        |at| board.distance(fighter.at, at) + board.distance_to_base(at) + reserve(board) <= fuel;
    let target = strike_target(board, fighter, trails, in_range);
    let mut goal = target.or_else(|| board.scouting_goal(fighter, missions));
    if let Some(far) = goal.filter(|&goal| !in_range(goal)) {
        goal = refuelling_stop(board, fighter, far);
        if goal.is_none() {
            missions.clear(fighter.id);
        }
        let lands = |&(_, to, effect): &_| Some(to) == goal && matches!(effect, Effect::Land(_));
        if let Some((dir, ..)) = board.options(fighter).find(lands) {
            return Some(dir);
        }
    }
    let refuels = goal.is_some_and(|goal| board.distance_to_base(goal) == 0);
    if target.is_none()
        && !refuels
        && let Some(best) = searched_step(board, fighter, goal)
        && let Some(dir) =
            board.best_step(fighter, |dir, to| (dir == best && affords(to)).then_some(30))
    {
        return Some(dir);
    }
    let (scout_values, step_value) =
        (ScoutValues::new(board), if target.is_some() { 2000 } else { 26 });
    let nearer =
        |to| goal.map_or(0, |goal| board.distance(fighter.at, goal) - board.distance(to, goal));
    let merit = |dir, to| {
        board.scouting_value(&scout_values, fighter, dir, 8) / 4 + nearer(to) * step_value / 4
    };
    board.best_step(fighter, |dir, to| affords(to).then(|| merit(dir, to).max(-99) + 100))
}

/// The square of the enemy to attack. Searching for a transport comes before any lesser target.
fn strike_target(
    board: &Board<'_>,
    fighter: &Unit,
    trails: &Trails,
    in_range: impl Fn(Pos) -> bool,
) -> Option<Pos> {
    let first = |squares: Vec<Pos>| squares.into_iter().find(|&at| in_range(at));
    let best = first(board.attack_targets(fighter, board.settings.weights.strike_range));
    best.filter(|&at| board.view.square(at).enemy == Some(Kind::Transport))
        .or_else(|| first(trails.squares_to_search(&board.view, fighter.at)))
        .or(best)
}

/// The step that begins the flight that should show the most, while much is still unseen.
fn searched_step(board: &Board<'_>, fighter: &Unit, goal: Option<Pos>) -> Option<Dir> {
    let seen = board.view.seen().len() * 100 / board.map.area();
    if !board.settings.searches_paths || seen >= board.by_rules(85, 60) {
        return None;
    }
    let fuel = i32::from(fighter.fuel);
    let near = |&base: &Pos| board.distance(fighter.at, base) <= fuel;
    let bases: Vec<Pos> = board.bases().filter(near).collect();
    let affords = |at, steps| {
        bases.iter().any(|&base| steps + board.distance(at, base) + reserve(board) <= fuel)
    };
    path_search::first_step(board, fighter, goal, affords)
}

/// The base to refuel at on the way to `goal`, unless none would help.
fn refuelling_stop(board: &Board<'_>, fighter: &Unit, goal: Pos) -> Option<Pos> {
    let bases = board.bases().map(|base| (board.distance(fighter.at, base), base));
    let reachable = bases.filter(|&(distance, _)| distance + reserve(board) <= fighter.fuel.into());
    let (distance, base) =
        reachable.min_by_key(|&(distance, at)| 3 * board.distance(at, goal) + distance)?;
    (distance > 1 || fighter.fuel + 1 < Kind::Fighter.fuel()).then_some(base)
}

/// A step on a shortest way to one of `bases`. It waits, which burns nothing, rather than take a
/// way round that is too long. `known` is that way, if it has been searched for.
fn head_for(board: &Board<'_>, fighter: &Unit, bases: Squares, known: Option<Way>) -> Option<Dir> {
    let lands = |&(_, to, effect): &_| bases.contains(to) && matches!(effect, Effect::Land(_));
    if let Some((dir, ..)) = board.options(fighter).find(lands) {
        return Some(dir);
    }
    let (open, fuel) = (board.open(Kind::Fighter), fighter.fuel.into());
    let mut way =
        known.or_else(|| Way::to_any(board.map, fighter.at, bases.clone(), &open, fuel))?;
    if board.is_blocked(fighter, &way) {
        way = Way::to_any(board.map, fighter.at, bases, &(open - &board.occupied()), fuel)?;
    }
    let scout_values = ScoutValues::new(board);
    let best = searched_step(board, fighter, None);
    let merit = |dir| {
        1000 + 200 * i32::from(Some(dir) == best)
            + board.scouting_value(&scout_values, fighter, dir, 3) / 4
    };
    board.best_step(fighter, |dir, to| (way.progress(to) > 0 && fuel > 1).then(|| merit(dir)))
}

/// With no city in range it makes for a carrier, or hovers as a lookout until one of them is.
fn stranded(board: &Board<'_>, fighter: &Unit) -> Option<Dir> {
    let takes_it = |carrier: &&Unit| board.view.effect(fighter, carrier.at).is_ok();
    let carriers = Squares::of(board.units(Kind::Carrier).filter(takes_it).map(|unit| unit.at));
    let strike = || board.attack(fighter).filter(|_| fighter.fuel > 1).map(|(dir, _)| dir);
    if fighter.aboard.is_some() {
        return None;
    }
    head_for(board, fighter, carriers, None).or_else(strike)
}
