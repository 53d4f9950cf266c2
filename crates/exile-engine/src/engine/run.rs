//! One move being played: its questions, its events and its writes to flags and terrain.

use quadrille_core::{Pos, Rng};
use quadrille_exile_scenario::model::{Flag, NodeRef, Town};

use super::{Config, Context, Event, Move, Question, Reply, World, prose, square_key};

/// A move reports no more events than this, other than messages.
const MAX_EVENTS: usize = 50_000;

/// The move needs a reply that it was not given.
pub(super) struct Halt;

pub(super) type Flow<T = ()> = Result<T, Halt>;

/// The interpreter's control state. With the world it determines the rest of the move, so the
/// checker can tell when two lists of replies lead to the same pause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Control {
    pub(super) context: Context,
    /// Which spot, timer or topic started the chain.
    pub(super) source: u16,
    pub(super) node: Option<NodeRef>,
    pub(super) nodes_run: u16,
    /// Questions asked since the node began.
    pub(super) asked: u16,
    pub(super) blocked: bool,
    pub(super) selected: Option<u8>,
    /// Whether an earlier chain has refused or forced the step.
    pub(super) refused: bool,
    pub(super) forced: bool,
    /// Whether the party has entered a town whose entry node has yet to run.
    pub(super) arrived: bool,
    /// A bit for each watched node that ran.
    pub ran: u64,
    pub erred: bool,
    /// Whether the move was a step that was refused with no chain run and nothing changed.
    pub idle: bool,
    /// Whether the move was a step or a swap that took place.
    pub stepped: bool,
    /// Whether the move was a step that set the party's facing, whether or not it took place.
    pub turned: bool,
}

/// What to record while a move is played.
#[derive(Default)]
pub struct Observers<'a> {
    pub events: Option<&'a mut Vec<Event>>,
    /// At most 64 nodes.
    pub watched: &'a [NodeRef],
}

pub struct Outcome {
    /// Why the move halted, if it did. The world is then as it was at that point.
    pub question: Option<Box<Question>>,
    pub control: Control,
}

/// Plays a move that `World::forbids` allows.
#[inline]
pub fn play(
    config: &Config,
    world: &mut World,
    play: Move,
    replies: &[Reply],
    observers: Observers<'_>,
) -> Outcome {
    play_traced(config, world, play, replies, observers, None)
}

/// As [`play`], adding each node that runs to a `trail`.
#[inline]
pub fn play_traced(
    config: &Config,
    world: &mut World,
    play: Move,
    replies: &[Reply],
    observers: Observers<'_>,
    trail: Option<&mut Vec<NodeRef>>,
) -> Outcome {
    let mut run = Run {
        trail,
        config,
        world,
        replies,
        observers,
        control: Control::default(),
        question: None,
        queued: Vec::new(),
        melee: None,
    };
    if run.play(play).is_ok() {
        run.question = None;
    }
    Outcome { question: run.question, control: run.control }
}

pub(super) struct Run<'a, 'b> {
    pub(super) config: &'a Config,
    pub(super) world: &'a mut World,
    pub(super) control: Control,
    pub(super) observers: Observers<'b>,
    pub(super) trail: Option<&'a mut Vec<NodeRef>>,
    replies: &'a [Reply],
    question: Option<Box<Question>>,
    /// The chains that were started during another, where the rules let them wait.
    pub(super) queued: Vec<(Context, NodeRef, Pos)>,
    /// The roll that decides the fight which is running by itself.
    pub(super) melee: Option<u8>,
}

impl<'a> Run<'a, '_> {
    #[inline]
    fn play(&mut self, play: Move) -> Flow {
        match play {
            Move::MemberStep(member, dir) => self.member_step(member.into(), dir)?,
            Move::Step(dir) if self.in_combat() => {
                self.member_step(self.world.active.into(), dir)?
            }
            Move::Step(dir) if self.outdoors() => self.outdoor_step(dir)?,
            Move::Step(dir) => self.party_step(dir)?,
            Move::Pause if self.in_combat() => self.end_round()?,
            Move::Pause => self.pause()?,
            Move::Wait => self.pass_turn(),
            Move::Ready => self.spend(self.world.active.into(), u8::MAX)?,
            Move::StartCombat => self.start_combat(),
            Move::EndCombat => self.end_combat()?,
            Move::Look(at) if self.outdoors() => self.look_outdoors(at),
            Move::Look(at) => self.look(at)?,
            Move::MemberLook(member, at) => self.member_look(member.into(), at)?,
            Move::Use(at) => self.use_square(at)?,
            Move::Talk(at) => self.talk(at)?,
            Move::Get => self.pick_up()?,
            Move::Drop(item) => self.put_down(item, self.world.party_square()),
            Move::Put(item, at) => self.put_down(item, at),
            Move::UseItem(item) => self.use_item(item)?,
            Move::Enter(town) => self.walk_in(town)?,
            Move::Cast(spell, at) => self.cast(spell, at)?,
            Move::Fly => self.fly(),
            Move::Rest => self.rest()?,
            Move::Fight => self.fight_it_out()?,
            Move::Slay(at) => self.slay(at)?,
            Move::Hunt(slot) => self.hunt(slot)?,
            Move::Earn => self.earn(),
            Move::Begin { .. } if let Some(square) = self.config.outdoor_beginning => {
                self.relocate(square);
                self.arrive_outdoors(square);
            }
            Move::Begin { town, at, entry } => {
                if let Some(square) = self.config.outdoor_square_of(town, entry) {
                    self.relocate(square);
                }
                self.enter(town, at);
                if let Some(start) = self.config.scenario.start_node().filter(|_| !entry) {
                    self.control.arrived = false;
                    self.chain(Context::Start, 0, start, Pos::new(0, 0))?;
                } else {
                    self.control.arrived = entry;
                }
            }
            Move::Set(flag, value) => self.set_flag(flag, value.into()),
        }
        if self.world.situation.present.0 == 0 {
            self.regroup();
        }
        self.run_entry_node()
    }

    #[inline]
    pub(super) fn town(&self) -> &'a Town {
        self.config.town(self.world.situation.town)
    }

    #[inline]
    pub(super) fn in_combat(&self) -> bool {
        self.world.situation.mode == super::Mode::Combat
    }

    pub(super) fn outdoors(&self) -> bool {
        self.world.situation.mode == super::Mode::Outdoors
    }

    #[inline]
    pub(super) fn emit(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = self.observers.events.as_mut().filter(|it| it.len() < MAX_EVENTS) {
            events.push(event());
        }
    }

    #[inline]
    pub(super) fn log(&mut self, text: impl FnOnce() -> String) {
        self.emit(|| Event::Log { text: text() });
    }

    pub(super) fn error(&mut self, text: impl FnOnce() -> String) {
        self.control.erred = true;
        self.emit(|| Event::Error { text: text() });
    }

    /// Shows those of a scenario's strings that are not blank, as one message.
    pub(super) fn show<'t>(&mut self, strings: impl IntoIterator<Item = &'t str>) {
        if let Some(events) = &mut self.observers.events {
            let paragraphs: Vec<String> = strings.into_iter().filter_map(prose).collect();
            if !paragraphs.is_empty() {
                events.push(Event::Message { paragraphs });
            }
        }
    }

    /// The next reply, or a halt with the question. The question is only built for a halt, since
    /// each reply was checked against it when given.
    pub(super) fn ask(&mut self, question: impl FnOnce(&Self) -> Question) -> Flow<&'a Reply> {
        self.control.asked = self.control.asked.saturating_add(1);
        let Some((reply, rest)) = self.replies.split_first() else {
            self.question = Some(Box::new(question(self)));
            return Err(Halt);
        };
        self.replies = rest;
        Ok(reply)
    }

    pub(super) fn ask_number(&mut self, question: impl FnOnce(&Self) -> Question) -> Flow<usize> {
        match self.ask(question)? {
            Reply::Number(number) => Ok(usize::from(*number)),
            Reply::Text(_) => Ok(0),
        }
    }

    /// Whether the player picks the second of two buttons under a stock text.
    pub(super) fn confirm(&mut self, text: &str, buttons: [&str; 2]) -> Flow<bool> {
        let question = |_: &Self| Question::Choice {
            paragraphs: vec![text.into()],
            options: buttons.map(String::from).into(),
        };
        Ok(self.ask_number(question)? == 1)
    }

    /// Whether an event with a probability of `chances` in `of` happens.
    pub(super) fn odds(&mut self, chances: i32, of: u8) -> Flow<bool> {
        if chances <= 0 || chances >= of.into() {
            return Ok(chances > 0);
        }
        Ok(self.ask_number(|_| Question::Odds { chances: chances as u8, of })? == 1)
    }

    /// A stream of dice that one chance outcome decides.
    pub(super) fn dice(&mut self, question: Question) -> Flow<Rng> {
        // A pattern must not depend on anything that the checker leaves out of its states.
        let moment = match question {
            Question::Wounds => {
                u64::from(self.world.situation.age) << 8 | u64::from(self.world.active)
            }
            _ => 0,
        };
        let roll = match self.melee.filter(|_| question == Question::Wounds) {
            Some(roll) => roll.into(),
            None => self.ask_number(|_| question)? as u64,
        };
        Ok(Rng::derive("exile dice", &[roll, moment]))
    }

    #[inline]
    pub(super) fn flag(&self, flag: Flag) -> Option<u8> {
        self.world.script_state.flag(flag).filter(|_| self.config.scenario.has_flag(flag))
    }

    /// Stores the low eight bits of `value`.
    pub(super) fn set_flag(&mut self, flag: Flag, value: i32) {
        let (Some(index), Some(from)) = (flag.key(), self.flag(flag)) else {
            return self.error(|| format!("There is no flag {flag} to write."));
        };
        let to = value as u8;
        if from != to {
            self.world.script_state_mut().flags.set(index, to, 0);
            self.emit(|| Event::Flag { flag, from, to });
        }
    }

    #[inline]
    pub(super) fn terrain(&self, at: Pos) -> Option<u8> {
        self.world.terrain(self.config, at)
    }

    /// Whether a square that a node names is on the map. If not, that is an error.
    pub(super) fn on_map(&mut self, at: Pos) -> bool {
        let found = self.terrain(at).is_some();
        if !found {
            self.error(|| format!("Square {at} is off the map."));
        }
        found
    }

    pub(super) fn set_terrain(&mut self, at: Pos, to: u8) {
        let Some(from) = self.terrain(at).filter(|&from| from != to) else { return };
        let drawn = self.config.layout(self.world.situation.town).map[at];
        self.world.script_state_mut().terrain.set(square_key(at), to, drawn);
        self.emit(|| Event::Terrain { at, from, to });
    }
}
