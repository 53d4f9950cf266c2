//! The goal, the last turns' events and the surroundings, in words.

use std::collections::VecDeque;

use quadrille_core::Pos;
use quadrille_core::text::plural;
use quadrille_rogue::{AMULET_FLOOR, Action, FULL_HP, Rules, View, glyph};
use quadrille_screen::Medium;
use quadrille_screen::scene::{Text, Tone};

use crate::board::{distance, find, glyph_at};

const REMEMBERED: usize = 40;
/// How the message about a coin begins. A run of them is folded into the last.
const COINS: &str = "A coin! You have";

/// The latest messages, newest first, each with its turn.
#[derive(Default)]
pub(crate) struct Log(VecDeque<(u64, String, Tone)>);

impl Log {
    /// Puts the last turn's events into words.
    pub(crate) fn note(&mut self, view: &View) {
        let events = view.events();
        if events.coins > 0 {
            self.0.pop_front_if(|(_, words, _)| words.starts_with(COINS));
        }
        let mut say = |happened: bool, tone: Tone, words: &dyn Fn() -> String| {
            if happened {
                self.0.push_front((view.turn(), words(), tone));
            }
        };
        say(events.teleport_refused, Tone::Plain, &|| "A teleport costs 3 coins.".into());
        say(events.rescued, Tone::Plain, &|| "You slip through the rock.".into());
        say(events.teleported && !events.rescued, Tone::Plain, &|| {
            "You blink across the cave.".into()
        });
        say(events.descended, Tone::Strong, &|| format!("Down to floor {}.", view.floor()));
        say(events.climbed, Tone::Strong, &|| format!("Up to floor {}.", view.floor()));
        say(events.climb_refused, Tone::Plain, &|| "No way up without the Amulet.".into());
        say(events.amulet_taken, Tone::Good, &|| "You take the Amulet of Yendor!".into());
        say(events.coins > 0, Tone::Plain, &|| format!("{COINS} {}.", view.score()));
        say(events.damage > 0, Tone::Bad, &|| format!("You are bitten for {}.", events.damage));
        say(events.healed && view.hp() == FULL_HP, Tone::Good, &|| "You are whole again.".into());
        self.0.truncate(REMEMBERED);
    }

    /// Every message, newest first. Old ones are dim.
    pub(crate) fn lines(&self, view: &View) -> impl Iterator<Item = Text> {
        let now = view.turn();
        self.0.iter().map(move |(turn, words, tone)| {
            Text::toned(words, if now.saturating_sub(*turn) < 5 { *tone } else { Tone::Dim })
        })
    }

    /// The messages of the last turn, in order.
    pub(crate) fn latest(&self, view: &View) -> Vec<Text> {
        let count = self.0.iter().take_while(|(turn, ..)| *turn == view.turn()).count();
        self.0.range(..count).rev().map(|(_, words, tone)| Text::toned(words, *tone)).collect()
    }
}

/// The glyph that the player is making for, and its name.
fn objective(view: &View) -> (u8, &'static str) {
    match view.rules() {
        _ if view.has_amulet() => (glyph::UP, "stairs up"),
        Rules::Amulet if view.floor() >= AMULET_FLOOR => (glyph::AMULET, "Amulet"),
        _ => (glyph::DOWN, "stairs down"),
    }
}

/// Where the player should go next, if it is in sight, and its name.
pub(crate) fn destination(view: &View) -> Option<(Pos, &'static str)> {
    let (wanted, name) = objective(view);
    Some((find(view, wanted).next()?, name))
}

pub(crate) fn goal(view: &View, medium: Medium) -> Text {
    let with = |before: &str, tile, glyph: &str, after: &str| {
        Text::from(before).then_tile(tile, glyph).then(after, Tone::Plain)
    };
    let descend = |after: &str| {
        with("Take the stairs ", "stairs-down", ">", after)
            .then_tile("monster", "^")
            .then(".", Tone::Plain)
    };
    match (view.rules(), objective(view).0) {
        (Rules::Classic, _) => descend(" down to floor 100. Avoid "),
        _ if view.sealed() => Text::prose(
            medium.pick(
                "Rock blocks the way. Press `t` to slip through.",
                "Rock blocks the way. Teleport to slip through.",
            ),
            Tone::Plain,
        ),
        (_, glyph::UP) => with("Carry the Amulet up the stairs ", "stairs-up", "<", " to floor 0."),
        (_, glyph::AMULET) => with("The Amulet ", "amulet", ",", " lies on this floor. Take it!"),
        _ => descend(&format!(" down to the Amulet on floor {AMULET_FLOOR}. Avoid ")),
    }
}

/// One thing that a newcomer in a browser has not tried or met yet, on the first floor.
pub(crate) fn lesson(view: &View, shows_tactics: bool, medium: Medium) -> Option<Text> {
    let chased = find(view, glyph::MONSTER).any(|it| distance(it, view.player()) <= 4);
    let words = match medium {
        _ if medium.is_terminal() || view.floor() > 0 || view.sealed() => return None,
        _ if chased && shows_tactics => {
            "You cannot fight, but you are twice as fast. Keep off the hatched squares."
        }
        _ if chased => "You cannot fight, but you are twice as fast. Never stop right beside one.",
        Medium::Touch if view.turn() == 0 => {
            "Swipe or use the pad to step, and swipe far to run. Tap a square to walk there."
        }
        _ if view.turn() == 0 => {
            "Step with the arrow keys, and run with Shift. Click a square to walk there."
        }
        _ if view.turn() < 8 && view.score() == 0 => {
            "Walk over coins. They are your score, and pay for teleports."
        }
        _ => return None,
    };
    Some(words.into())
}

pub(crate) fn progress(view: &View) -> String {
    format!("Floor {}, {}, turn {}", view.floor(), plural(view.score(), "coin"), view.turn())
}

/// A step or a wait, in a word.
pub(crate) fn way(action: Action) -> &'static str {
    match action {
        Action::Up => "up",
        Action::Left => "left",
        Action::Down => "down",
        Action::Right => "right",
        _ => "waiting",
    }
}

/// Such as `3 up and 2 left`.
fn offset(from: Pos, to: Pos) -> String {
    let along = |steps: i16, less, more| {
        (steps != 0).then(|| format!("{} {}", steps.abs(), if steps < 0 { less } else { more }))
    };
    let parts = [along(to.y - from.y, "up", "down"), along(to.x - from.x, "left", "right")];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" and ")
}

pub(crate) fn nearby(view: &View) -> String {
    let here = view.player();
    let sides = [("up", 0, -1), ("left", -1, 0), ("down", 0, 1), ("right", 1, 0)];
    let is_rock = |&(_, dx, dy): &(_, i16, i16)| {
        glyph_at(view, Pos::new(here.x + dx, here.y + dy)) == glyph::WALL
    };
    let rock: Vec<_> = sides.into_iter().filter(is_rock).map(|(name, ..)| name).collect();
    let mut sentences =
        Vec::from_iter((!rock.is_empty()).then(|| format!("Rock: {}.", rock.join(", "))));
    for (wanted, name, most) in [(glyph::MONSTER, "Monster", 3), (glyph::COIN, "Coin", 1)] {
        let mut near: Vec<Pos> = find(view, wanted).filter(|&it| distance(it, here) <= 8).collect();
        near.sort_by_key(|&it| distance(it, here));
        sentences
            .extend(near.iter().take(most).map(|&it| format!("{name}: {}.", offset(here, it))));
    }
    sentences
        .extend(destination(view).map(|(at, name)| format!("The {name}: {}.", offset(here, at))));
    sentences.join(" ")
}
