//! The squares on which play can arrive in each town.

use std::collections::BTreeSet;

use quadrille_core::{Dir, Pos};
use quadrille_exile_engine::engine::{Config, OutdoorSquare, side_entered};
use quadrille_exile_scenario::model::{
    Family, Flag, List, Node, NodeRef, Op, Slot, Topic, Town, topic_kind, trait_of,
};

use super::call_graph::{CallGraph, Trigger};
use super::narrator::heading;
use super::problem::Problem;

/// The towns that entering `town` can lead to, by the values that nodes give its flag.
pub(super) fn variants(config: &Config, town: i16) -> Vec<u8> {
    let scenario = &config.scenario;
    let mut offsets = BTreeSet::from([0]);
    let rule = scenario.variable_towns.iter().find(|it| it.town == town);
    if let Some(flag) = rule.map(|it| it.flag).filter(|&it| scenario.has_flag(it)) {
        let is_set_to_1 = |town: &Town| {
            let sets = |it: &Topic| {
                it.kind == topic_kind::SET_FLAG && it.arguments[..2] == [flag.row, flag.column]
            };
            town.creatures.iter().any(|it| it.life_flag == flag) || town.topics.iter().any(sets)
        };
        offsets.extend(scenario.towns.iter().any(is_set_to_1).then_some(1));
        let topics = scenario.towns.iter().flat_map(|it| &it.topics);
        offsets.extend(topics.filter_map(|it| match (it.kind, it.arguments) {
            (topic_kind::SELL_FLAG, [_, a, b, value])
            | (topic_kind::SET_FLAG_TO, [a, b, value, _]) => {
                (Flag::new(a, b) == flag).then_some(value & 255)
            }
            _ => None,
        }));
        let nodes = scenario.scripts().flat_map(|it| &it.1.nodes);
        for node in nodes.filter(|it| it.flags().any(|it| it.flag == flag && it.access.writes())) {
            match node.op() {
                Some(Op::SetFlag | Op::SetManyFlags) => offsets.extend([node.ex1a & 255]),
                Some(Op::FlipFlag) => offsets.extend([1]),
                Some(op) if op.node_type().family() == Family::OneShot => {}
                _ => offsets.extend(0..=255),
            }
        }
    }
    let towns = offsets.into_iter().map(|offset| town.saturating_add(offset));
    towns.take_while(|_| town >= 0).filter_map(|town| config.town_number(town)).collect()
}

/// The ways into towns, and the endings, that some trigger leads to.
pub(super) struct Ways {
    /// By town: first those from outdoors, then those by stairs.
    pub(super) entrances: Vec<Vec<Pos>>,
    pub(super) endings: usize,
}

impl Ways {
    pub(super) fn new(problem: &Problem) -> Ways {
        let (config, scenario) = (&problem.config, &problem.config.scenario);
        let mut ways = Ways { entrances: vec![Vec::new(); config.layouts.len()], endings: 0 };
        ways.add_outdoor_entrances(config);
        let from_outdoors = Vec::from_iter(ways.entrances.iter().map(|it| !it.is_empty()));
        let call_graph = CallGraph::whole(&problem.unconfined());
        let mut nodes = Vec::from_iter(call_graph.rules.iter().filter_map(|rule| rule.node));
        nodes.sort_by_key(|it| it.0);
        ways.endings = nodes.iter().filter(|it| it.1.op() == Some(Op::EndScenario)).count();
        // Only a step in town takes stairs.
        let is_step = |&&(trigger, root): &&(Trigger, usize)| match (
            trigger,
            call_graph.rules[root].node.map(|it| it.0),
        ) {
            (Trigger::Other, Some(NodeRef { list: List::Town(town), number })) => {
                !config.town(town).exit_nodes.contains(&number)
            }
            (Trigger::Other, Some(at)) => at.list == List::Scenario,
            _ => matches!(trigger, Trigger::Spot { .. }),
        };
        let stepped =
            call_graph.reach(call_graph.roots.iter().filter(is_step).map(|it| it.1), |_| true);
        let stepped = BTreeSet::from_iter(
            stepped.into_iter().filter_map(|it| Some(call_graph.rules[it].node?.0)),
        );
        nodes.retain(|it| climbs(&it.1) && stepped.contains(&it.0));
        // Stairs count once their own town has a way in.
        let is_open = |ways: &Ways, list| match list {
            List::Town(town) => {
                !ways.entrances[usize::from(town)].is_empty()
                    || scenario.start_town == i16::from(town)
            }
            _ => true,
        };
        while let Some(index) = nodes.iter().position(|it| is_open(&ways, it.0.list)) {
            let (from, node) = nodes.remove(index);
            for town in variants(config, node.ex2a).into_iter().take(MAX_VARIANTS) {
                // Stairs may be gone by the time that a variant with ways of its own stands.
                let is_meant = i16::from(town) == node.ex2a || !from_outdoors[usize::from(town)];
                if is_meant && from.list != List::Town(town) {
                    ways.add(
                        config,
                        town,
                        node.square_at(Slot::Ex1a),
                        i16::from(town) != node.ex2a,
                    );
                }
            }
        }
        ways
    }

    /// A variant that would put the party in a wall is taken to be one that play never brings about.
    fn add(&mut self, config: &Config, number: u8, at: Pos, is_variant: bool) {
        let (town, known) = (config.town(number), &mut self.entrances[usize::from(number)]);
        let fits = |&terrain: &u8| !is_variant || config.ground(terrain).passable();
        if town.map.get(at).is_some_and(fits) && town.boundary.encloses(at) && !known.contains(&at)
        {
            known.push(at);
        }
    }

    fn add_outdoor_entrances(&mut self, config: &Config) {
        for it in approaches(config) {
            self.add(config, it.town, it.arrival, it.is_variant);
        }
        // With no outdoors, a party that leaves a town picks the next from a list.
        for town in (0..config.layouts.len() as u8).filter(|_| config.outdoors.is_none()) {
            config.entrance(town).into_iter().for_each(|at| self.add(config, town, at, false));
        }
    }
}

/// A step outdoors that leads into a town.
struct Approach {
    from: OutdoorSquare,
    dir: Dir,
    town: u8,
    is_variant: bool,
    arrival: Pos,
}

fn approaches(config: &Config) -> Vec<Approach> {
    let is_gateway = |terrain| config.ground(terrain).property == trait_of::TOWN_ENTRANCE;
    let mut found = Vec::new();
    for (index, section) in (0..=u8::MAX).zip(&config.scenario.sections) {
        for &(at, number) in &section.entrances {
            let opens = |node: &Node| {
                node.op() == Some(Op::ChangeOutTerrain)
                    && node.square_at(Slot::Ex1a) == at
                    && node.ex2a.try_into().is_ok_and(is_gateway)
            };
            let is_drawn = section.map.get(at).is_some_and(|&it| is_gateway(it));
            if !is_drawn && !section.script.nodes.iter().any(opens) {
                continue;
            }
            let step = |dir: Dir| {
                let from = config.locate(index, at.step(dir.turned(4)))?;
                let terrain = config.section(from.section).map[from.at];
                (config.ground(terrain).passable() && !is_gateway(terrain)).then_some((from, dir))
            };
            for (from, dir) in Dir::ALL.into_iter().filter_map(step) {
                for town in variants(config, number).into_iter().take(MAX_VARIANTS) {
                    let own = config.town(town).side_entrances[side_entered(dir)];
                    let own = own.filter(|&at| config.town(town).map.get(at).is_some());
                    let (arrival, is_variant) =
                        (own.or_else(|| config.entrance(town)), i16::from(town) != number);
                    found.extend(arrival.map(|arrival| Approach {
                        from,
                        dir,
                        town,
                        is_variant,
                        arrival,
                    }));
                }
            }
        }
    }
    found
}

/// A sentence on how a party comes from outdoors to a square of a town, if one does. Designers
/// often leave a side's entrance in the rock, forgetting that a diagonal step uses it.
pub(super) fn describe_approach(config: &Config, town: u8, at: Pos) -> Option<String> {
    let way = approaches(config).into_iter().find(|it| (it.town, it.arrival) == (town, at))?;
    let (dir, section) = (heading(way.dir), config.section(way.from.section).at);
    Some(format!("A step {dir} from {} in section {section} arrives there.", way.from.at))
}

/// How many of a variable town's variants are taken to be meant.
const MAX_VARIANTS: usize = 3;

fn climbs(node: &Node) -> bool {
    match node.op() {
        Some(Op::Stairway) => node.m1 >= 0 || node.ex2b == 1,
        op => op == Some(Op::GenericStairway),
    }
}
