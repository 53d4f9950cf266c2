//! Where enemy transports have lately been, so that fighters can search the water round there.
//!
//! The map forgets a ship as soon as its square is seen empty, and never shows one that takes a
//! port from the deck, since the port's sight is lost with it.

use quadrille_core::Pos;
use serde::{Deserialize, Serialize};

use crate::{Entry, Event, Kind, Terrain, View};

/// For how many of its goes a ship is searched for. After that it may be almost anywhere.
const LIFE: u32 = 2;

/// How far a fighter flies to search.
const SEARCH_RANGE: i32 = 16;

/// A transport was at or beside `at` in the go `go`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Trail {
    at: Pos,
    go: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Trails(Vec<Trail>);

impl Trail {
    /// How far from `at` the ship may be by now.
    fn radius(self, view: &View<'_>) -> i16 {
        let goes = view.go().saturating_sub(self.go).div_ceil(2).min(LIFE + 1);
        goes as i16 * i16::from(Kind::Transport.moves())
    }

    /// Whether the ship has probably been seen again since, or sunk.
    fn is_ended(self, view: &View<'_>) -> bool {
        let near = |at| view.geometry().distance(at, self.at) <= self.radius(view) as u16 + 1;
        let sank = |entry: &Entry| {
            matches!(entry.event, Event::Fought { enemy: Kind::Transport, hits: 1.. })
                && entry.at.is_some_and(near)
        };
        view.log().iter().rev().take_while(|entry| entry.go >= self.go).any(sank)
            || transports(view).any(|seen| seen.go > self.go && near(seen.at))
    }
}

/// The enemy transports on the map.
fn transports(view: &View<'_>) -> impl Iterator<Item = Trail> {
    let ships = view.sightings().filter(|(_, square)| square.enemy == Some(Kind::Transport));
    ships.map(|(at, square)| Trail { at, go: square.go })
}

/// The ports assaulted since the last go, with no enemy army seen near that could have done it.
fn raided_ports(view: &View<'_>) -> impl Iterator<Item = Trail> {
    let map = view.geometry();
    view.news().iter().filter_map(move |entry| {
        let assault =
            matches!(entry.event, Event::CityLost { .. } | Event::CityHeld { enemy: Kind::Army });
        let at = entry.at.filter(|_| assault)?;
        let port = map.neighbours(at).any(|(_, near)| view.square(near).terrain == Terrain::Sea);
        let overland = map.within(at, 2).any(|near| view.square(near).enemy == Some(Kind::Army));
        (port && !overland).then_some(Trail { at, go: entry.go })
    })
}

impl Trails {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds what the map and the news show, and drops the trails that are old or have ended.
    pub(super) fn refresh(&mut self, view: &View<'_>) {
        for trail in transports(view).chain(raided_ports(view)) {
            if !self.0.contains(&trail) {
                self.0.push(trail);
            }
        }
        let recent =
            |trail: &Trail| (trail.go..=trail.go.saturating_add(2 * LIFE)).contains(&view.go());
        self.0.retain(|it| view.geometry().contains(it.at) && recent(it) && !it.is_ended(view));
    }

    /// The sea that may hold one of the ships near `from`, and has not been seen in this go.
    /// Near squares and fresh trails come first.
    pub(super) fn squares_to_search(&self, view: &View<'_>, from: Pos) -> Vec<Pos> {
        let map = view.geometry();
        let distance = |one, other| i32::from(map.distance(one, other));
        let near = |it: &&Trail| map.contains(it.at) && distance(from, it.at) <= SEARCH_RANGE;
        let mut squares = Vec::new();
        for trail in self.0.iter().filter(near).filter(|it| !it.is_ended(view)) {
            let radius = trail.radius(view);
            let unwatched = map.within(trail.at, radius).filter(|&at| {
                view.square(at).terrain == Terrain::Sea && view.is_stale(view.square(at))
            });
            let cost = |at| distance(from, at) + distance(trail.at, at) / 2 + 2 * i32::from(radius);
            squares.extend(unwatched.map(|at| (cost(at), at)));
        }
        squares.sort_unstable();
        squares.into_iter().map(|(_, at)| at).collect()
    }
}

#[cfg(test)]
mod tests {
    use quadrille_core::{Dir, Game, Options, Seat};

    use super::*;
    use crate::{Action, Empire, Setup};

    fn sketch(picture: &str) -> Empire {
        let setup = Setup::sketch(&Options::new(1).with_rules("mainframe"), picture).unwrap();
        let mut game = Empire::start(&setup, Empire::REVISION).unwrap();
        game.lift_fog(Seat::ONE);
        game
    }

    /// Plays a turn in which the first player does nothing, and the second steps units of these
    /// types west.
    fn enemy_goes_west(game: &mut Empire, kinds: &[Kind]) {
        game.apply(Seat::ONE.into(), &Action::End).unwrap();
        for &kind in kinds {
            let id = game.view(Seat::TWO).units().iter().find(|it| it.kind == kind).unwrap().id;
            game.apply(Seat::TWO.into(), &Action::Move(id, Dir::W)).unwrap();
        }
        game.apply(Seat::TWO.into(), &Action::End).unwrap();
    }

    #[test]
    fn the_search_covers_wherever_the_ship_has_sailed_until_the_trail_is_old() {
        let (mut game, mut trails) = (sketch("O...........t......x"), Trails::default());
        for turn in 1..=LIFE + 1 {
            enemy_goes_west(&mut game, &[Kind::Transport; 2]);
            let (view, ship) = (game.view(Seat::ONE), game.view(Seat::TWO).units()[0].at);
            trails.refresh(&view);
            let squares = trails.squares_to_search(&view, Pos::new(0, 0));
            assert_eq!(squares.contains(&ship), turn <= LIFE, "turn {turn}");
            assert_eq!(squares.is_empty(), turn > LIFE, "turn {turn}");
        }
    }

    #[test]
    fn an_assault_from_the_deck_leaves_a_trail_and_one_by_land_does_not() {
        let ports = |game: &Empire| -> Vec<Pos> {
            raided_ports(&game.view(Seat::ONE)).map(|trail| trail.at).collect()
        };
        let mut game = sketch("O.ta+x.........O");
        enemy_goes_west(&mut game, &[Kind::Army, Kind::Transport]);
        enemy_goes_west(&mut game, &[Kind::Army]);
        assert_eq!(ports(&game), [Pos::new(0, 0)]);

        let mut game = sketch("Oaa+x.........O");
        enemy_goes_west(&mut game, &[Kind::Army]);
        assert!(game.view(Seat::ONE).news().iter().any(|it| it.event.is_attack()));
        assert_eq!(ports(&game), []);
    }
}
