//! The solver at work behind the level editor.

use quadrille_core::Job;
use quadrille_core::text::plural;
use quadrille_screen::Medium;
use quadrille_screen::page::Cx;
use quadrille_screen::scene::{Text, Tone};
use quadrille_taxi::{Optimum, Program, Score, Solution, Solver, Stage};

use super::draft::Draft;
use crate::message;
use crate::solo::worded;

/// The milliseconds without a change after which the search begins.
const PAUSE: u64 = 350;
/// The solver's work in one tick, which takes a few milliseconds.
const SLICE: u32 = 1000;
/// The ticks that a search takes unasked: some seconds, or less where a script waits after each key.
const TICKS: u32 = 1500;
const SCRIPTED_TICKS: u32 = 100;
/// The ticks that each request to search further adds.
const MORE_TICKS: u32 = 15_000;

enum State {
    /// The draft is not a level yet.
    Idle,
    /// No street leads to a passenger on the map with this index.
    CutOff(usize),
    Searching {
        stage: Box<Stage>,
        solver: Box<Solver>,
        from: u64,
        ticks: u32,
    },
}

pub(super) struct Search {
    state: State,
    ticks: u32,
}

impl Search {
    pub(super) fn new(cx: &Cx) -> Search {
        Search { state: State::Idle, ticks: if cx.scripted { SCRIPTED_TICKS } else { TICKS } }
    }

    /// Starts afresh, unless `draft` sets the same problem as before.
    pub(super) fn follow(&mut self, draft: &Draft, now: u64) {
        let cut_off = draft.maps.iter().position(|map| !map.cut_off().is_empty());
        let stage = draft.file().ok().map(|file| Stage::own(file.maps.clone(), file.kit()));
        self.state = match (cut_off, stage, &self.state) {
            (Some(map), ..) => State::CutOff(map),
            (_, None, _) => State::Idle,
            (_, Some(new), State::Searching { stage, .. }) if new == **stage => return,
            (_, Some(stage), _) => State::Searching {
                solver: Solver::new(&stage).with_budget(u64::MAX).into(),
                stage: stage.into(),
                from: now + PAUSE,
                ticks: self.ticks,
            },
        };
    }

    pub(super) fn wake(&self) -> Option<u64> {
        let State::Searching { from, ticks: 1.., .. } = self.state else { return None };
        Some(from)
    }

    pub(super) fn tick(&mut self) {
        if let State::Searching { solver, ticks: ticks @ 1.., .. } = &mut self.state {
            *ticks = if solver.advance(SLICE).is_some() { 0 } else { *ticks - 1 };
        }
    }

    fn solution(&self) -> Option<Solution> {
        let State::Searching { solver, .. } = &self.state else { return None };
        Some(solver.solution())
    }

    /// Whether it has stopped without a proof.
    pub(super) fn can_go_on(&self) -> bool {
        self.wake().is_none() && self.solution().is_some_and(|solution| !solution.proved)
    }

    pub(super) fn go_on(&mut self) {
        if let (true, State::Searching { ticks, .. }) = (self.can_go_on(), &mut self.state) {
            *ticks = MORE_TICKS;
        }
    }

    pub(super) fn program(&self) -> Option<Program> {
        Some(self.solution()?.optimum?.program)
    }

    pub(super) fn score(&self) -> Option<Score> {
        self.solution()?.optimum.map(|Optimum { rows, steps, .. }| Score { rows, steps })
    }

    /// What is known, once there is something to solve.
    pub(super) fn report(&self, medium: Medium) -> Option<Text> {
        if let State::CutOff(map) = self.state {
            let text = format!("No street leads to a passenger on map {}.", map + 1);
            return Some(message("It cannot be won.", Tone::Bad, text));
        }
        let Solution { optimum, proved, at_least, .. } = self.solution()?;
        let (is_searching, least) = (self.wake().is_some(), plural(at_least, "row"));
        let found = self.score().zip(optimum).map(|(score, best)| {
            medium.pick(format!("{score}: `{}`", best.program), format!("{score}."))
        });
        let (lead, tone, text) = match found {
            Some(found) if proved => ("Shortest, proved:", Tone::Good, found),
            Some(found) if is_searching => ("Searching. So far:", Tone::Strong, found),
            Some(found) => {
                ("Best found:", Tone::Strong, format!("{found} (It takes at least {least}.)"))
            }
            None if proved => ("It cannot be won", Tone::Bad, "with these commands.".into()),
            None if is_searching => ("Searching", Tone::Strong, "for the shortest program…".into()),
            None => ("No solution found.", Tone::Strong, format!("It takes at least {least}.")),
        };
        Some(message(lead, tone, worded(&text, medium)))
    }
}
