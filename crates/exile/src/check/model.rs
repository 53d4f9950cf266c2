//! The game as a search sees it: keys, and the keys that follow each one.

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;
use quadrille_core::Dir;

use super::brief::Brief;
use super::codec::{Codec, Facing, Key};
use super::footprint::Footprint;
use super::intern::Mixed;
use super::player::Player;
use super::terrain::opened;
use crate::engine::{Control, Mode, Move, Reply, World};
use crate::model::{Claim, Race};

/// Which members a search takes to be interchangeable, from the coarsest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    /// All, although an assumption tells races apart: a member may do what any race may. That
    /// only adds behaviour.
    Guessed,
    All,
    /// Those of one race who are next to each other in the party's order.
    Race,
    None,
}

/// Whether the real game is sure to have an edge that a search found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Surety {
    Sure,
    /// It has one of the state's edges of this kind, depending on which way the party faces.
    OneOf,
    Unsure,
}

pub(super) struct Successor {
    pub(super) key: Key,
    pub(super) surety: Surety,
}

/// What came of expanding a state.
#[derive(Default)]
pub(super) struct Expansion {
    pub(super) successors: Vec<Successor>,
    /// A bit for each claim about moves that some move breaks.
    pub(super) broken: u32,
    /// Whether some move had too many outcomes to try them all.
    pub(super) sampled: bool,
}

/// Whether a search goes on from a state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Open,
    /// The game is won or lost.
    Over,
    /// A bound does not hold.
    Cut,
    /// The party is out of the scope.
    Outside,
}

pub(super) struct Model {
    pub(super) player: Player,
    pub(super) codec: Codec,
    facing: Facing,
    /// What ending combat leads to, by setting and the place of the member landed on.
    landings: HashMap<(u32, u16), Key, Mixed>,
    moves: Vec<Move>,
}

impl Model {
    /// A model that can judge `claims`. Unless it is to be `exact`, it also forgets facing in
    /// combat and the state of plain doors, and so may allow more than the game does.
    pub(super) fn new(
        brief: &Arc<Brief>,
        footprint: &Arc<Footprint>,
        likeness: Likeness,
        exact: bool,
        claims: &[&Claim],
    ) -> Model {
        let exact = exact || !brief.reduce;
        let facing = match (brief.spreads() || !brief.reduce, exact) {
            (false, _) => Facing::Dropped,
            (true, false) => Facing::InTown,
            (true, true) => Facing::Exact,
        };
        let mut stage = brief.stage.clone();
        let mut open_doors = false;
        for (layout, ignorable) in stage
            .layouts
            .iter_mut()
            .zip(&footprint.towns)
            .filter(|it| !exact && !it.1.doors.is_empty())
        {
            for at in layout.map.positions().filter(|&at| ignorable.doors.contains(at)) {
                layout.map[at] = opened(&brief.stage, layout.map[at]).unwrap_or(layout.map[at]);
                open_doors = true;
            }
        }
        let mut watched: Vec<_> = claims.iter().flat_map(|claim| claim.watched()).collect();
        watched.sort_unstable();
        watched.dedup();
        let afters = claims.iter().filter_map(|claim| match claim {
            Claim::After { when, then } => Some((when.clone(), then.clone())),
            _ => None,
        });
        let guessed = |race: &Race| likeness == Likeness::Guessed && stage.races.contains(race);
        Model {
            codec: Codec::new(
                footprint.clone(),
                facing,
                classes(&stage.races, likeness),
                open_doors,
            ),
            player: Player {
                brief: brief.clone(),
                footprint: footprint.clone(),
                guessed_races: Race::ALL.into_iter().filter(guessed).collect(),
                stage,
                open_doors,
                watched,
                afters: afters.collect(),
            },
            facing,
            landings: HashMap::default(),
            moves: Vec::new(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.codec.bytes() + self.landings.allocation_size()
    }

    #[inline]
    pub(super) fn standing(&self, world: &World) -> Standing {
        let (brief, facts) = (&self.player.brief, self.player.facts(world));
        if brief.scope.excludes(world) {
            Standing::Outside
        } else if world.scene.is_over() {
            Standing::Over
        } else if brief.bounds.iter().all(|bound| facts.hold(bound)) {
            Standing::Open
        } else {
            Standing::Cut
        }
    }

    /// The states in which the game can begin.
    pub(super) fn begin(&mut self, out: &mut Expansion) {
        let (base, play) = (self.player.brief.world.clone(), self.player.brief.begin);
        *out = Expansion::default();
        self.follow(None, &base, &mut base.clone(), (play, &[]), Surety::Sure, out);
    }

    /// The states that follow `key`, which was decoded into `base`.
    pub(super) fn expand(&mut self, key: Key, base: &World, out: &mut Expansion) {
        out.successors.clear();
        (out.broken, out.sampled) = (0, false);
        let mut moves = std::mem::take(&mut self.moves);
        self.player.moves(base, |member| self.codec.is_twin(base, member), &mut moves);
        let work = &mut base.clone();
        for &play in &moves {
            match play {
                Move::StartCombat if !key.knows_facing() => {
                    let mut turned = base.clone();
                    for facing in Dir::ALL {
                        turned.places.iter_mut().for_each(|place| place.facing = facing);
                        self.follow(Some(key), &turned, work, (play, &[]), Surety::OneOf, out);
                    }
                }
                Move::EndCombat if self.player.afters.is_empty() => self.land(key, base, work, out),
                // From afar, a door that the real party has not opened may be in the way.
                Move::Look(at) if self.player.open_doors && base.places[0].at.distance(at) > 1 => {
                    self.follow(Some(key), base, work, (play, &[]), Surety::Unsure, out);
                }
                _ => self.follow(Some(key), base, work, (play, &[]), Surety::Sure, out),
            }
        }
        self.moves = moves;
    }

    #[inline]
    fn follow(
        &mut self,
        from: Option<Key>,
        base: &World,
        work: &mut World,
        (play, given): (Move, &[Reply]),
        surety: Surety,
        out: &mut Expansion,
    ) {
        let Model { player, codec, facing, .. } = self;
        let knew = *facing != Facing::InTown
            || from.is_none_or(|key| key.knows_facing() && base.scene.mode != Mode::Combat);
        let mut visit = |world: &mut World, control: &Control, _: &[Reply]| {
            if control.idle {
                return;
            }
            out.broken |= player.breaks(base, play, world, control);
            let key = codec.encode(
                &player.stage,
                world,
                from.map(|key| key.setting),
                knew || control.stepped,
            );
            if from != Some(key) {
                out.successors.push(Successor { key, surety });
            }
        };
        let whole = player.outcomes(base, work, play, given, &mut visit);
        out.sampled |= !whole;
    }

    /// Ends combat. Where the others stood makes no difference to what follows a landing, so that
    /// is worked out once.
    fn land(&mut self, key: Key, base: &World, work: &mut World, out: &mut Expansion) {
        for member in base.scene.present.iter() {
            let landing = (key.setting, key.places[member]);
            if member > 0
                && base.scene.present.contains(member - 1)
                && key.places[member - 1] == landing.1
            {
                continue;
            }
            if let Some(&key) = self.landings.get(&landing) {
                out.successors.push(Successor { key, surety: Surety::Sure });
                continue;
            }
            let (known, given) = (out.successors.len(), [Reply::Number(member as u8)]);
            self.follow(Some(key), base, work, (Move::EndCombat, &given), Surety::Sure, out);
            if let ([only], false) = (&out.successors[known..], out.sampled) {
                self.landings.insert(landing, only.key);
            }
        }
    }
}

fn classes(races: &[Race], likeness: Likeness) -> Vec<Range<usize>> {
    let alike =
        |a: &Race, b: &Race| likeness < Likeness::Race || likeness == Likeness::Race && a == b;
    let runs = races.chunk_by(alike).scan(0, |start, run| {
        *start += run.len();
        Some(*start - run.len()..*start)
    });
    runs.filter(|run| run.len() > 1).collect()
}
