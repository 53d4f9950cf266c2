//! A game being played. It gives out views and takes actions, and never shows the state.

mod owner;
mod undo;

use std::collections::VecDeque;

use quadrille_core::text::plural;
use quadrille_core::{
    Actor, Awaiting, Game, Head, Invalid, Mark, Outcome, Record, RecordError, Recording, Refusal,
    Rng, Seat, draw_chance,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::remote_seat::RemoteSeat;
use crate::{Host, Occupant, fresh_id};

/// The note that says why a game's score is not a plain one.
const MARK: &str = "mark";

/// Where a game is run.
enum Source<G: Game> {
    Local(Recording<G>),
    Referee(RemoteSeat<G>),
}

/// A game with its players, its record and its undo stack. Chance is drawn here, from the seed and
/// the number of the action, so reloading or undoing does not roll again.
pub struct Table<G: Game> {
    source: Source<G>,
    /// By seat.
    occupants: Vec<Occupant>,
    checkpoints: VecDeque<Mark<G>>,
    unsaved: bool,
}

impl<G: Game> Table<G> {
    /// Starts a game. `players` names who sits in each seat; none at all means people in every one.
    pub fn start(setup: G::Setup, players: &[&str], host: &dyn Host) -> Result<Table<G>, Invalid> {
        let mut recording = Recording::<G>::start(setup)?;
        let seats = recording.game().seats();
        if !players.is_empty() && players.len() != usize::from(seats) {
            let cause =
                format!("this game takes {}, not {}", plural(seats, "player"), players.len());
            return Err(Invalid::new(cause));
        }
        for (seat, player) in Seat::first(seats).zip(players) {
            recording.set_player(seat, *player);
        }
        recording.set_id(fresh_id(host));
        Ok(Table::new(recording))
    }

    /// As [`start`](Table::start), with the players as values.
    pub fn start_with(
        setup: G::Setup,
        occupants: &[Occupant],
        host: &dyn Host,
    ) -> Result<Table<G>, Invalid> {
        Table::start(setup, &occupants.iter().map(|it| it.name()).collect::<Vec<_>>(), host)
    }

    /// Continues a saved game.
    pub fn resume(record: Record) -> Result<Table<G>, RecordError> {
        let actions = record.head().actions;
        let mut table = Table::new(Recording::resume(record)?);
        table.unsaved = table.action_count() != actions;
        Ok(table)
    }

    /// Plays on from `recording`, which counts as not yet saved.
    pub fn new(recording: Recording<G>) -> Table<G> {
        let seats = Seat::first(recording.game().seats());
        let occupants = seats.map(|seat| Occupant::named::<G>(recording.player(seat))).collect();
        let source = Source::Local(recording);
        let mut table = Table { source, occupants, checkpoints: VecDeque::new(), unsaved: true };
        table.draw_chances();
        table
    }

    /// One seat at a game for two that a referee runs.
    #[doc(hidden)]
    pub fn refereed(remote: RemoteSeat<G>) -> Table<G> {
        let occupant = |seat| if seat == remote.seat { Occupant::Local } else { Occupant::Remote };
        let occupants = Seat::first(2).map(occupant).collect();
        let source = Source::Referee(remote);
        Table { source, occupants, checkpoints: VecDeque::new(), unsaved: false }
    }

    /// Whether a referee runs the game.
    #[doc(hidden)]
    pub fn is_refereed(&self) -> bool {
        self.local().is_none()
    }

    /// The seat, if a referee runs the game. No game's page calls it.
    #[doc(hidden)]
    pub fn remote_seat(&mut self) -> Option<&mut RemoteSeat<G>> {
        let Source::Referee(remote) = &mut self.source else { return None };
        Some(remote)
    }

    fn local(&self) -> Option<&Recording<G>> {
        let Source::Local(recording) = &self.source else { return None };
        Some(recording)
    }

    fn local_mut(&mut self) -> Option<&mut Recording<G>> {
        let Source::Local(recording) = &mut self.source else { return None };
        Some(recording)
    }

    /// What `seat` may know. Through a referee, there is only the view of the seat that is here.
    pub fn view(&self, seat: Seat) -> G::View<'_> {
        match &self.source {
            Source::Local(recording) => recording.game().view(seat),
            Source::Referee(remote) => remote.known().knowledge.view(),
        }
    }

    /// The view with nothing hidden, unless someone still playing must not see it.
    pub fn overview(&self) -> Option<G::View<'_>> {
        Some(self.open()?.game().overview())
    }

    /// The setup, unless it would give away secrets.
    pub fn setup(&self) -> Option<&G::Setup> {
        Some(self.open()?.setup())
    }

    /// The seed, unless it would give away secrets.
    pub fn seed(&self) -> Option<u64> {
        self.setup().map(G::seed)
    }

    /// The text of each action so far, or of none if they would give away secrets.
    #[doc(hidden)]
    pub fn actions(&self) -> impl Iterator<Item = &str> {
        self.open().into_iter().flat_map(|recording| recording.actions().map(|(_, text)| text))
    }

    /// The whole game, if it keeps no secret from anyone here.
    fn open(&self) -> Option<&Recording<G>> {
        let watched = || self.occupants.iter().all(|it| it.computer_level().is_some());
        self.local().filter(|_| !G::SECRETS || self.is_over() || watched())
    }

    /// The record's head, as it would be written now.
    pub fn head(&self) -> Head {
        match &self.source {
            Source::Local(recording) => recording.head(),
            Source::Referee(remote) => remote.head.clone(),
        }
    }

    /// What tells this game from all others.
    pub fn id(&self) -> &str {
        match &self.source {
            Source::Local(recording) => recording.id(),
            Source::Referee(remote) => &remote.head.id,
        }
    }

    pub(crate) fn set_id(&mut self, id: String) {
        self.unsaved = true;
        self.local_mut().into_iter().for_each(|recording| recording.set_id(&id));
    }

    /// The game's seats.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<G> {
        Seat::first(self.occupants.len() as u8)
    }

    /// Who sits in `seat`.
    pub fn occupant(&self, seat: Seat) -> Occupant {
        self.occupants.get(seat.index()).copied().unwrap_or(Occupant::Other)
    }

    /// Who sits in each seat, in order.
    pub fn occupants(&self) -> &[Occupant] {
        &self.occupants
    }

    /// Gives `seat` to somebody else.
    pub fn set_occupant(&mut self, seat: Seat, occupant: Occupant) {
        self.set_player(seat, occupant.name());
    }

    /// Whether a seat is played at another machine.
    pub fn has_remote_seat(&self) -> bool {
        self.occupants.contains(&Occupant::Remote)
    }

    /// The name that the record has for the [occupant](Table::occupant) of `seat`.
    pub fn player(&self, seat: Seat) -> &str {
        match &self.source {
            Source::Local(recording) => recording.player(seat),
            Source::Referee(remote) => {
                remote.head.players.get(seat.index()).map_or("", String::as_str)
            }
        }
    }

    /// Whether a person at this machine sits in `seat`.
    pub fn is_human(&self, seat: Seat) -> bool {
        self.occupant(seat) == Occupant::Local
    }

    /// Gives `seat` to the player with this name.
    pub fn set_player(&mut self, seat: Seat, player: &str) {
        let Some(recording) = self.local_mut() else { return };
        recording.set_player(seat, player);
        if let Some(occupant) = self.occupants.get_mut(seat.index()) {
            *occupant = Occupant::named::<G>(player);
        }
        self.unsaved = true;
    }

    /// Who acts next. It is never chance.
    pub fn awaiting(&self) -> Awaiting {
        match &self.source {
            Source::Local(recording) => recording.game().awaiting(),
            Source::Referee(remote) => remote.known().awaiting,
        }
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.awaiting() == Awaiting::Nobody
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match &self.source {
            Source::Local(recording) => recording.game().outcome(),
            Source::Referee(remote) => remote.known().outcome.clone(),
        }
    }

    /// Actions that `seat` could play now. None are listed through a referee.
    pub fn legal_actions(&self, seat: Seat) -> Vec<G::Action> {
        self.local().map_or_else(Vec::new, |recording| recording.game().legal_actions(seat))
    }

    /// How many actions have been played, those of chance included. A referee does not tell, so
    /// through one this counts the changes to the view.
    pub fn action_count(&self) -> usize {
        match &self.source {
            Source::Local(recording) => recording.action_count(),
            Source::Referee(remote) => remote.changes(),
        }
    }

    /// Plays an action, and then whatever falls to chance. A refusal changes nothing.
    pub fn act(&mut self, seat: Seat, action: &G::Action) -> Result<(), Refusal> {
        match &mut self.source {
            Source::Local(recording) => recording.apply(seat, action)?,
            Source::Referee(remote) => return remote.act(seat, action),
        }
        self.unsaved = true;
        self.draw_chances();
        Ok(())
    }

    fn draw_chances(&mut self) {
        let Some(recording) = self.local_mut() else { return };
        while recording.game().awaiting() == Awaiting::Chance {
            let counters = [G::seed(recording.setup()), recording.action_count() as u64];
            let drawn = draw_chance(recording.game(), &mut Rng::derive("chance", &counters));
            if drawn.is_none_or(|action| recording.apply(Actor::Chance, &action).is_err()) {
                break;
            }
        }
    }

    /// What `look` makes of the view after `action`, which is not really played. A game with
    /// secrets refuses.
    pub fn try_out<T>(
        &self,
        seat: Seat,
        action: &G::Action,
        look: impl FnOnce(&G::View<'_>) -> T,
    ) -> Result<T, Refusal> {
        let Some(recording) = self.local().filter(|_| !G::SECRETS) else {
            return Err(Refusal::new("a game with secrets cannot be rehearsed"));
        };
        let mut game = recording.game().clone();
        game.apply(seat.into(), action)?;
        Ok(look(&game.view(seat)))
    }

    /// The unhashed data that `seat` keeps under `name`. It comes from a file, so check it.
    pub fn note<T: DeserializeOwned>(&self, seat: Seat, name: &str) -> Option<T> {
        match &self.source {
            Source::Local(recording) => recording.note(seat, name),
            Source::Referee(remote) => {
                serde_json::from_str(remote.notes.get(name).filter(|_| seat == remote.seat)?).ok()
            }
        }
    }

    /// Keeps unhashed data for `seat` in the record, such as a cursor or a computer's memory.
    pub fn set_note(&mut self, seat: Seat, name: &str, value: &impl Serialize) {
        match &mut self.source {
            Source::Local(recording) => self.unsaved |= recording.set_note(seat, name, value),
            Source::Referee(remote) => {
                let json = serde_json::to_string(value).ok().filter(|_| seat == remote.seat);
                remote.notes.extend(json.map(|json| (name.into(), json)));
            }
        }
    }

    /// Why this game's score is not a plain one, such as `taken over from a replay`.
    pub fn mark(&self) -> Option<String> {
        self.note(Seat::ONE, MARK)
    }

    /// Sets the [`mark`](Table::mark).
    pub fn set_mark(&mut self, why: &str) {
        self.set_note(Seat::ONE, MARK, &why);
    }

    /// Whether anything has changed since the last save.
    pub fn is_unsaved(&self) -> bool {
        self.unsaved
    }

    /// The record as the text of a `.qdr` file, dated by `host`.
    pub fn to_text(&mut self, host: &dyn Host) -> Result<String, Invalid> {
        match &mut self.source {
            Source::Local(recording) => {
                recording.set_saved(host.now() / 1000);
                recording.to_text()
            }
            Source::Referee(remote) => {
                let missing = || Invalid::new("the referee has yet to hand over the record");
                remote.record.clone().ok_or_else(missing)
            }
        }
    }

    #[doc(hidden)]
    pub fn set_saved(&mut self) {
        self.unsaved = false;
    }

    /// The whole state, secrets included, for code that stores or sends a game. No page calls it.
    ///
    /// Panics if a referee runs the game, since the state is not here.
    #[doc(hidden)]
    pub fn recording(&self) -> &Recording<G> {
        self.local().expect("the game is run here")
    }
}
