//! What each key does while the player plays, watches, or looks at the ending.

use quadrille_core::{Options, Record, Seat};
use quadrille_driver::{Occupant, Table, fresh_seed};
use quadrille_rogue::{Action, Plan, Rogue, Stop};
use quadrille_screen::Key;
use quadrille_screen::page::{Cx, Opened};
use quadrille_screen::pages::{Play, replay_ending};

use crate::daily::HistoryPage;
use crate::travel::{self, Journey};
use crate::{RogueUi, race, share, tactics};

/// How many turns before a death are shown again.
const LAST_TURNS: usize = 12;

pub(crate) fn action(key: Key) -> Option<Action> {
    match key {
        Key::Up => Some(Action::Up),
        Key::Left => Some(Action::Left),
        Key::Down => Some(Action::Down),
        Key::Right => Some(Action::Right),
        Key::Char(' ') => Some(Action::Wait),
        Key::Char(c) => Action::from_key(c),
        _ => None,
    }
}

impl RogueUi {
    /// Takes a key, and says whether it meant anything.
    pub(crate) fn key(&mut self, key: Key, table: &mut Table<Rogue>, cx: &mut Cx) -> bool {
        let (plan, going) = (travel::plan(key, cx.shifted), self.journey.plan());
        // The key that began travel may be held. Any other only stops it, since it was not meant
        // for the square that travel has come to.
        if going.is_some() && (plan == going || cx.repeated) {
            return true;
        }
        self.journey = Journey::None;
        let rules = table.view(Seat::ONE).rules();
        match (action(key), plan) {
            _ if key == Key::Char('l') && (self.pilot.is_none() || table.is_over()) => {
                share::share(table, cx);
            }
            _ if key == Key::Char('h') && !cx.scripted => {
                let opened = HistoryPage::open(rules.name(), cx);
                cx.open(opened);
            }
            _ if table.is_over() => return self.ending_key(key, table, cx),
            (Some(Action::Quit), _) => cx.request_save(),
            _ if key == Key::Char(tactics::KEY) => {
                (self.shows_tactics, self.greeting) = (!self.shows_tactics, false);
                if let Err(cause) = tactics::remember(rules, self.shows_tactics, cx) {
                    cx.notice(format!("Not remembered: {cause}."));
                }
            }
            _ if self.pilot.is_some() => return self.watch_key(key, table, cx),
            _ if going.is_some() => {}
            (_, Some(plan)) => self.set_off(plan, table, cx),
            (Some(held), _)
                if cx.repeated && self.shows_tactics && self.tactics.foretells_bite(held) =>
            {
                self.journey = Journey::Stopped(Plan::Run(held), Stop::BiteNext);
            }
            (Some(action), _) => self.act(action, table, cx),
            (None, None) => return false,
        }
        true
    }

    fn watch_key(&mut self, key: Key, table: &mut Table<Rogue>, cx: &mut Cx) -> bool {
        let Some((_, speed)) = &mut self.pilot else { return false };
        match key {
            Key::Char('.') | Key::Right => {
                speed.paused = true;
                self.step_autopilot(table, cx);
            }
            Key::Enter => {
                table.set_occupant(Seat::ONE, Occupant::Local);
                table.set_mark("begun by the autopilot");
                (self.pilot, self.greeting) = (None, !cx.scripted);
            }
            _ => return speed.key(key, cx.now),
        }
        true
    }

    fn ending_key(&self, key: Key, table: &mut Table<Rogue>, cx: &mut Cx) -> bool {
        match key {
            // A script's further keys must not start another game.
            _ if cx.scripted => {}
            Key::Char(again @ ('n' | 'o')) => {
                let opened =
                    if again == 'n' { new_cave(table, cx) } else { self.same_cave(table, cx) };
                cx.pop();
                cx.open(opened);
            }
            Key::Char('r') => {
                let opened = last_turns(table, cx);
                cx.open(opened);
            }
            Key::Enter | Key::Char('q') => cx.pop(),
            _ => return false,
        }
        true
    }

    /// The same game again, against the same ghost, or else against the one of this game.
    fn same_cave(&self, table: &Table<Rogue>, cx: &mut Cx) -> Opened {
        let run =
            self.race.as_ref().map_or_else(|| share::run_of(table), |it| Ok(it.run.clone()))?;
        race::start(&run, cx)
    }
}

fn new_cave(table: &Table<Rogue>, cx: &mut Cx) -> Opened {
    let options = Options::new(fresh_seed::<Rogue>(cx.host.as_ref()));
    let options = options.with_rules(table.view(Seat::ONE).rules().name());
    Play::<RogueUi>::start(&options, table.occupants(), cx)
}

fn last_turns(table: &mut Table<Rogue>, cx: &Cx) -> Opened {
    let record = Record::read(table.to_text(cx.host.as_ref())?.as_bytes());
    let replay = record.and_then(|record| replay_ending::<RogueUi>(record, LAST_TURNS, cx));
    replay.map_err(|cause| cause.to_invalid())
}
