//! Items, hidden creatures and hidden towns that a script counts on, and that nothing supplies.

use std::collections::BTreeSet;

use quadrille_exile_scenario::model::{Kind, List, Node, NodeRef, Op, Slot, Topic, topic_kind};

use super::Linter;
use super::rules::*;
use crate::inspect::format::{list_title, named};
use crate::inspect::links::Site;
use crate::inspect::reach::Place;
use crate::inspect::triggers::Origin;

/// The modern variety of item that stands for the special item which its level names.
const SPECIAL_ITEM_TOKEN: i16 = 26;

/// What the editor calls a special item that has not been made.
const UNUSED_NAME: &str = "Unused Special Item";

/// A list that asks for this many things that nothing supplies holds a scene that was cut or never
/// finished, rather than a slip.
const UNFINISHED: usize = 3;

/// A test for something that nothing supplies.
struct Want<'a> {
    at: NodeRef,
    node: &'a Node,
    thing: Thing,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Thing {
    SpecialItem(i16),
    Class(i16),
}

impl<'a> Linter<'a> {
    pub(super) fn things(&mut self) {
        let mut wants = self.special_items_never_given();
        wants.extend(self.classes_never_given());
        wants.iter().for_each(|want| self.never_given(want, &wants));
        self.hidden_towns();
        for &(at, node) in self.live {
            if !self.has_pointer(node) {
                self.town_encounter(at, node);
            }
        }
    }

    /// The dialogue entries of one type, each with the town that keeps it.
    pub(super) fn topics(&self, kind: i16) -> impl Iterator<Item = (u8, &'a Topic)> + use<'a> {
        let towns = (0..=u8::MAX).zip(&self.scenario.towns);
        let topics = towns.flat_map(|(index, town)| town.topics.iter().map(move |it| (index, it)));
        topics.filter(move |(_, topic)| topic.kind == kind)
    }

    fn special_items_never_given(&self) -> Vec<Want<'a>> {
        let items = &self.scenario.special_items;
        let by_nodes = self.live.iter().filter_map(|(_, node)| {
            let field = node.read_fields().find(|field| field.kind == Kind::SpecialItem)?;
            let gives =
                field.slot == Slot::M2 || node.op() == Some(Op::GiveSpecialItem) && node.ex1b == 0;
            gives.then_some(node[field.slot])
        });
        let sold = self.topics(topic_kind::SELL_SPECIAL_ITEM).map(|it| it.1.arguments[0]);
        let held = (0..).zip(items).filter(|it| it.1.held_at_start).map(|it| it.0);
        let tokens = self.scenario.items.iter().filter(|it| it.kind == SPECIAL_ITEM_TOKEN);
        let found = tokens.map(|item| item.level);
        let given: BTreeSet<i16> = by_nodes.chain(sold).chain(held).chain(found).collect();
        // A pointer may name any of them.
        if self.is_modern() && given.first().is_some_and(|&it| it <= -10) {
            return Vec::new();
        }
        let is_wanting = |node: &Node| {
            node.op() == Some(Op::IfSpecialItem)
                && items.get(node.ex1a as usize).is_some()
                && !given.contains(&node.ex1a)
        };
        let tests = self.live.iter().filter(|it| is_wanting(it.1));
        tests.map(|&(at, node)| Want { at, node, thing: Thing::SpecialItem(node.ex1a) }).collect()
    }

    fn classes_never_given(&self) -> Vec<Want<'a>> {
        let want = |&(at, node): &(NodeRef, &'a Node)| {
            let class = node[node.read_fields().find(|field| field.name == "class")?.slot];
            let exists = self.scenario.items.iter().any(|item| item.class == class as u8);
            (!exists && !self.has_pointer(node)).then_some(Want {
                at,
                node,
                thing: Thing::Class(class),
            })
        };
        self.live.iter().filter_map(want).collect()
    }

    fn never_given(&mut self, &Want { at, node, thing }: &Want, all: &[Want]) {
        let nearby = all.iter().filter(|it| it.at.list == at.list).map(|it| it.thing);
        let is_unfinished = nearby.collect::<BTreeSet<_>>().len() >= UNFINISHED;
        let lost = NodeRef::new(at.list, node.ex1b);
        let only_takes_it = self.node(lost).is_some_and(|it| {
            it.op() == Some(Op::GiveSpecialItem) && it.ex1a == node.ex1a && it.jumpto < 0
        });
        let is_harmful = !is_unfinished
            && node.ex1b != node.jumpto
            && self.is_in_use(lost)
            && !only_takes_it
            && self.is_missed(lost, node.jumpto);
        let (site, effect) = (Site::Node(at), "the test always fails");
        match thing {
            Thing::SpecialItem(number) => {
                let name = &self.scenario.special_items[number as usize].name;
                let rule = NEVER_GIVEN.defect_if(is_harmful && name.trim() != UNUSED_NAME);
                let item = named(format!("special item {number}"), Some(name));
                let problem = format!("{item} is asked for but never given");
                self.report(rule, site, problem, effect).caused_by(item);
            }
            Thing::Class(class) => {
                let problem = format!("no item has the special class {class}");
                let note = self.report(NEVER_GIVEN.defect_if(is_harmful), site, problem, effect);
                note.caused_by(at.list).about_one_of("class", class);
            }
        }
    }

    /// A town that was copied or cleared often keeps such a node, so it is a defect only if the
    /// town has hidden creatures that nothing brings out.
    fn town_encounter(&mut self, at: NodeRef, node: &Node) {
        if node.op() != Some(Op::OnceTownEncounter) {
            return;
        }
        let groups = |town: u8| {
            let creatures = self.scenario.towns[usize::from(town)].creatures.iter();
            creatures.map(|it| i16::from(it.group)).filter(|&group| group > 0)
        };
        let has_group = |place| match place {
            Place::Town(town) => groups(town).any(|group| group == node.ex1a),
            Place::Outdoors => false,
            Place::Anywhere => true,
        };
        if self.links.reach.visits(at).any(|it| has_group(it.0.place)) {
            return;
        }
        let is_called = |group| {
            let lists = [at.list, List::Scenario].map(|list| self.scenario.script(list));
            let mut nodes = lists.into_iter().flatten().flat_map(|script| &script.nodes);
            nodes.any(|it| it.op() == Some(Op::OnceTownEncounter) && it.ex1a == group)
        };
        let mut problem = format!("no creature here belongs to encounter group {}", node.ex1a);
        let (is_outdoors, waiting) = match at.list {
            List::Town(town) => {
                let creatures = self.scenario.towns[usize::from(town)].creatures.iter();
                let absent = creatures.filter(|it| !self.is_placed_in(at.list, it.monster.into()));
                let mut groups = absent.map(|it| i16::from(it.group));
                (false, groups.find(|&group| group > 0 && !is_called(group)))
            }
            list => (list != List::Scenario, None),
        };
        problem.extend(waiting.map(|group| format!(", and nothing brings out group {group}")));
        let rule = EMPTY_ENCOUNTER.defect_if(is_outdoors || waiting.is_some());
        self.report(rule, Site::Node(at), problem, "nobody appears");
    }

    fn hidden_towns(&mut self) {
        let scenario = self.scenario;
        let switches = self.live.iter().filter(|it| it.1.op() == Some(Op::ShowTown));
        let switches = switches.map(|&(at, node)| (node.ex1a, node.ex2a != 0, Site::Node(at)));
        let sales = self.topics(topic_kind::SELL_TOWN).map(|(town, topic)| {
            (topic.arguments[1], true, Site::Origin(List::Town(town), Origin::Topic(town, topic)))
        });
        let switches = Vec::from_iter(switches.chain(sales));
        let entrances = scenario.sections.iter().flat_map(|section| &section.entrances);
        let entered: BTreeSet<i16> = entrances.map(|it| it.1).collect();
        for (number, town) in (0..=u8::MAX).zip(&scenario.towns) {
            let (list, own) =
                (List::Town(number), switches.iter().filter(|it| it.0 == i16::from(number)));
            if town.hidden && entered.contains(&number.into()) && !own.clone().any(|it| it.1) {
                let problem = "the town starts hidden, and nothing shows it";
                let effect = "it cannot be entered from outdoors";
                self.report_at(NEVER_SHOWN, list, "its entrance".into(), problem, effect);
            } else if !town.hidden && own.clone().all(|it| it.1) {
                for &(_, _, site) in own {
                    let problem =
                        format!("it shows {}, which is never hidden", list_title(scenario, list));
                    let effect = match self.node_at(site) {
                        Some((_, node)) if node.ex1b == 0 => {
                            "a 0 in 1B does not hide it, as the game reads 2A"
                        }
                        _ => "the town can be found without it",
                    };
                    self.report(NEVER_HIDDEN, site, problem, effect).caused_by(number);
                }
            }
        }
    }
}
