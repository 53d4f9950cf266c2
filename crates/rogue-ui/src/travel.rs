//! Travel on the screen: setting off, playing its turns one by one, and saying why it stopped.

use quadrille_core::text::plural;
use quadrille_core::{Pos, Seat};
use quadrille_driver::Table;
use quadrille_rogue::{Action, Plan, Rogue, Stop, Travel, View};
use quadrille_screen::page::Cx;
use quadrille_screen::scene::{Mark, Text, Tone};
use quadrille_screen::{Key, Medium, Scene};

use crate::RogueUi;

/// Milliseconds to a step, and to a turn of rest.
const STEP_TIME: u16 = 45;
const REST_TIME: u16 = 16;

#[derive(Clone, Copy, Default)]
pub(crate) enum Journey {
    #[default]
    None,
    /// A square was touched. Its route is shown, and a second touch sets off.
    Previewed(Pos),
    Going {
        plan: Plan,
        travel: Travel,
        next: Action,
        due: u64,
    },
    Stopped(Plan, Stop),
}

impl Journey {
    /// What is under way.
    pub(crate) fn plan(self) -> Option<Plan> {
        if let Journey::Going { plan, .. } = self { Some(plan) } else { None }
    }

    pub(crate) fn wake(self) -> Option<u64> {
        if let Journey::Going { due, .. } = self { Some(due) } else { None }
    }

    /// The square that was chosen and has not been reached.
    pub(crate) fn square(self) -> Option<Pos> {
        match self {
            Journey::Previewed(at)
            | Journey::Going { plan: Plan::Square(at), .. }
            | Journey::Stopped(Plan::Square(at), Stop::BiteNext | Stop::BiteAhead) => Some(at),
            _ => None,
        }
    }
}

/// The travel that a key asks for.
pub(crate) fn plan(key: Key, shifted: bool) -> Option<Plan> {
    match key {
        _ if shifted => crate::keys::action(key).map(Plan::Run),
        Key::Char('g') => Some(Plan::Goal),
        Key::Char('>') => Some(Plan::StairsDown),
        Key::Char('<') => Some(Plan::StairsUp),
        Key::Char('c' | '$') => Some(Plan::Coin),
        Key::Char('r') => Some(Plan::Rest),
        _ => None,
    }
}

/// Why travel stopped, unless the turn's own messages say so.
fn reason(plan: Plan, stop: Stop, view: &View, medium: Medium) -> Option<Text> {
    let words = match (stop, plan) {
        (Stop::Arrived, Plan::Square(_)) => "You are there.",
        (Stop::Healed, _) if !view.events().healed => "You need no rest.",
        (Stop::Arrived | Stop::NewFloor | Stop::Healed, _) => return None,
        (Stop::BiteNext, Plan::Rest | Plan::Run(Action::Wait)) => {
            "Stopped: you would be bitten here. Step away."
        }
        (Stop::BiteNext, _) => "Stopped: going on means a bite. Dodge.",
        (Stop::BiteAhead, Plan::Rest) => "Stopped: a monster is about to reach you.",
        (Stop::BiteAhead, _) => "Stopped: a monster is in the way.",
        (Stop::Bitten, _) => "Stopped: that monster could not be seen.",
        (Stop::Rock, _) => "Stopped at rock.",
        (Stop::Landmark, _) => "Stopped beside something worth a look.",
        (Stop::OnStairs, _) => "Step off the stairs first: waiting here takes them.",
        (Stop::NotInSight, Plan::Goal) => "The Amulet is out of sight, under a monster.",
        (Stop::NotInSight, _) => "This floor has no such stairs.",
        (Stop::NoCoin, _) => "No coin can be walked to.",
        (Stop::NoWay, Plan::Square(_)) => "There is no way there.",
        (Stop::NoWay, _) if view.sealed() => {
            medium.pick("Rock blocks the way. Press `t` to slip through.", "Rock blocks the way.")
        }
        (Stop::NoWay, _) => "Rock or other stairs block the way. A teleport may help.",
    };
    let is_warning = matches!(stop, Stop::BiteNext | Stop::BiteAhead | Stop::Bitten);
    Some(Text::prose(words, if is_warning { Tone::Bad } else { Tone::Plain }))
}

impl RogueUi {
    /// Plays the first turn at once.
    pub(crate) fn set_off(&mut self, plan: Plan, table: &mut Table<Rogue>, cx: &Cx) {
        self.greeting = false;
        match Travel::new(plan, &self.tactics) {
            Ok(travel) => self.choose_turn(plan, travel, table, cx),
            Err(stop) => self.journey = Journey::Stopped(plan, stop),
        }
        self.travel_on(table, cx);
    }

    pub(crate) fn travel_on(&mut self, table: &mut Table<Rogue>, cx: &Cx) {
        if let Journey::Going { plan, travel, next, .. } = self.journey {
            self.act(next, table, cx);
            self.choose_turn(plan, travel, table, cx);
        }
    }

    fn choose_turn(&mut self, plan: Plan, mut travel: Travel, table: &Table<Rogue>, cx: &Cx) {
        let due = cx.now + u64::from(if plan == Plan::Rest { REST_TIME } else { STEP_TIME });
        self.journey = match travel.next(&self.tactics, &table.view(Seat::ONE)) {
            _ if table.is_over() => Journey::None,
            Ok(next) => Journey::Going { plan, travel, next, due },
            Err(stop) => Journey::Stopped(plan, stop),
        };
    }

    pub(crate) fn show_journey(&self, view: &View, medium: Medium, scene: &mut Scene) {
        let board = &mut scene.boards[0];
        match self.journey {
            Journey::Going { .. } => board.pace = STEP_TIME,
            Journey::Stopped(plan, stop) => scene.message.extend(reason(plan, stop, view, medium)),
            _ => {}
        }
        let Some(target) = self.journey.square() else { return };
        let travel = Travel::new(Plan::Square(target), &self.tactics);
        let route = travel.map(|travel| travel.route(&self.tactics)).unwrap_or_default();
        let advice = match route.len() {
            _ if target == view.player() => "Once more to wait a turn.".into(),
            0 => "There is no way there.".into(),
            squares => format!("Once more to walk there: {}.", plural(squares - 1, "step")),
        };
        let end = Mark::new(if route.is_empty() { "cursor" } else { "goal" }, [target]);
        board.marks.extend([Mark::new("route", route), end]);
        if matches!(self.journey, Journey::Previewed(_)) {
            scene.tip = Some(String::into(advice));
        }
    }
}
