//! Playing a level whose program and results are kept with it, and not in a saved game.

use quadrille_core::{Game as _, Invalid, Options, Seat};
use quadrille_screen::page::{Cx, Opened};
use quadrille_screen::pages::Play;
use quadrille_screen::widgets::sentence;
use quadrille_taxi::{Action, Day, LevelFile, Mode, Program, Rules, Score, Taxi};
use serde::{Deserialize, Serialize};

use super::{DAILY, Entry, Results, Source, key, list, load, update};
use crate::{Game, TaxiUi};

/// The name of the note that keeps a [`Kept`].
const NOTE: &str = "level";

/// What ties a game to its level's entry.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Kept {
    id: String,
    key: String,
    pub(crate) results: Results,
    /// The level's own score to beat. In a test, that is the solver's.
    target: Option<Score>,
    /// Whether the page that opened the game lies under it, so that `Esc` goes back there.
    pub(crate) returns: bool,
    /// Whether it is a saved game too, as one on a plain map is.
    pub(crate) is_saved: bool,
    /// The results and the program as they were last stored.
    #[serde(skip)]
    stored: Option<(Results, Program)>,
}

impl Kept {
    /// A game that somebody else began has none, so that their results never become the player's.
    pub(crate) fn of(game: &Game) -> Option<Kept> {
        game.note(Seat::ONE, NOTE).filter(|_| game.mark().is_none())
    }

    /// The score to beat.
    pub(crate) fn beat(&self) -> Option<Score> {
        self.target.into_iter().chain(self.results.beat).min()
    }

    pub(crate) fn win(&mut self, score: Score) {
        self.results.absorb(&Results { best: Some(score), ..Results::default() });
    }

    pub(crate) fn store(
        &mut self,
        program: Program,
        game: &mut Game,
        cx: &Cx,
    ) -> Result<(), Invalid> {
        game.set_note(Seat::ONE, NOTE, self);
        let now = Some((self.results.clone(), program.clone()));
        if now != self.stored && game.action_count() > 0 {
            let daily = || self.id.starts_with(DAILY).then(|| Entry::new(Source::Daily));
            // A level that has been deleted meanwhile stays so.
            update(&self.id, cx, |entry| {
                let mut entry = Entry { program: program.to_string(), ..entry.or_else(daily)? };
                if self.results != Results::default() {
                    entry.absorb(&self.key, &self.results);
                }
                Some(entry)
            })?;
            self.stored = now;
        }
        Ok(())
    }

    /// Opens the game, with `program` or else the one that was left in the level.
    fn play(mut self, options: &Options, program: Option<Program>, cx: &mut Cx) -> Opened {
        let mut game = Game::start(Taxi::setup(options)?, &[], cx.host.as_ref())?;
        // If the entry cannot be read, the first save says so.
        let entry = load(&self.id, cx).ok().flatten();
        self.results
            .absorb(&entry.as_ref().map(|it| it.results_under(&self.key)).unwrap_or_default());
        let left = entry.filter(|_| !self.is_saved && !cx.scripted).map(|entry| entry.program);
        let program = program.or_else(|| Program::parse_campaign(&left?).ok());
        if let Some(program) = program.filter(|program| program.size() > 0) {
            // The level may no longer allow it.
            let _ = game.act(Seat::ONE, &Action::Program(program));
        }
        game.set_note(Seat::ONE, NOTE, &self);
        Play::<TaxiUi>::saved_locally(game, None, cx)
    }
}

impl Entry {
    /// Opens it over the list of levels.
    pub(super) fn play(&self, id: &str, cx: &mut Cx) -> Opened {
        let file = self.file()?;
        let kept =
            Kept { id: id.into(), key: self.key_of(&file), returns: true, ..Kept::default() };
        // Nine rows have always begun afresh, as a saved game.
        let is_saved = self.mode_and_rules().0 == Mode::Arcade;
        Kept { is_saved, returns: !is_saved, ..kept }.play(&self.options(&file), None, cx)
    }
}

/// Opens the draft with this id over its editor.
pub(crate) fn test(id: &str, file: &LevelFile, program: Option<Program>, cx: &mut Cx) -> Opened {
    let key = key(file, Mode::Campaign, Rules::Standard);
    let kept = Kept { id: id.into(), key, target: file.best, returns: true, ..Kept::default() };
    kept.play(&Options::new(0).with("mode", Mode::Campaign).with("level", file), program, cx)
}

/// Opens a day's puzzle, in which a friend may have scored `beat`.
pub(crate) fn play_daily(day: Day, beat: Option<Score>, returns: bool, cx: &mut Cx) -> Opened {
    let (id, results) =
        (format!("{DAILY}{}", day.number()), Results { beat, ..Results::default() });
    let kept = Kept { id, results, returns, ..Kept::default() };
    kept.play(&Options::new(0).with("daily", day), None, cx)
}

/// Opens the level in `options`, and lists it. One that is listed already keeps its results.
pub(crate) fn receive(options: &Options, mode: Mode, cx: &mut Cx) -> Opened {
    Taxi::setup(options)?;
    let file: LevelFile = options.get("level").unwrap_or_default().parse()?;
    let rules = options.rules.as_deref().map_or(Ok(Rules::default()), str::parse)?;
    let key = key(&file, mode, rules);
    let is_same = |entry: &Entry| entry.file().is_ok_and(|file| entry.key_of(&file) == key);
    let mut listed = list(cx).unwrap_or_default().into_iter();
    let known = listed.find(|(_, entry)| entry.as_ref().is_ok_and(is_same));
    let id = known.map_or_else(|| key.clone(), |(id, _)| id);

    let results = Results { beat: file.best, ..Results::default() };
    let stored = update(&id, cx, |entry| {
        let source = Source::Received { level: file.to_string(), mode, rules };
        let mut entry = entry.unwrap_or_else(|| Entry::new(source));
        entry.absorb(&key, &results);
        Some(entry)
    });
    if let Err(cause) = stored {
        cx.notice(format!("The level is not in your list. {}", sentence(&cause)));
    }
    let is_saved = file.is_plain() || mode == Mode::Arcade;
    Kept { id, key, results, is_saved, ..Kept::default() }.play(options, None, cx)
}
