//! Where an item or a special item comes from, and what looks for it or takes it away.

use std::fmt::{self, Display};

use quadrille_core::Invalid;
use quadrille_core::text::{capital, quote};
use quadrille_exile_scenario::model::{
    Family, Field, Kind, List, Node, Op, Scenario, Topic, topic_kind,
};
use serde::Serialize;

use super::format::{join, list_id, list_title, named, tidy};
use super::index::Subject;
use super::links::{Links, Site};
use super::triggers::Origin;
use super::uses::{Use, summary, write_uses};

/// The uses of an item or a special item. It displays as text and serialises to JSON.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ItemUses {
    /// `item` or `special item`.
    kind: &'static str,
    number: i16,
    name: String,
    /// The special class by which nodes know an item, if it has one.
    class: Option<u8>,
    /// The scenario node that using a special item runs.
    use_node: Option<i16>,
    pub(super) given: Vec<Use>,
    pub(super) tested: Vec<Use>,
    pub(super) taken: Vec<Use>,
}

/// Finds where the item with this number or name lies, is given, sold or dropped, and the nodes
/// that test for its special class or take it.
pub fn item_uses(scenario: &Scenario, item: &str) -> Result<ItemUses, Invalid> {
    uses_of_item(&Links::new(scenario), item)
}

pub(super) fn uses_of_item(links: &Links, item: &str) -> Result<ItemUses, Invalid> {
    let scenario = links.scenario;
    let (number, name) = find("item", scenario.items.iter().map(|it| &it.name), item)?;
    let class = Some(scenario.items[number as usize].class).filter(|&class| class > 0);
    let mut uses = ItemUses { kind: "item", number, name, class, ..ItemUses::default() };
    uses.add_nodes(links, |node| {
        let has = |field: &Field| match field.kind {
            Kind::Item => node[field.slot] == number,
            _ => field.name == "class" && class.is_some_and(|it| node[field.slot] == i16::from(it)),
        };
        node.read_fields().any(has) || store_sells(scenario, node, number)
    });
    uses.add_topics(links, |topic| shop_sells(scenario, topic, number));
    for (index, town) in (0..=u8::MAX).zip(&scenario.towns) {
        let squares = town.items.iter().filter(|it| it.item == number).map(|it| it.at);
        if let Some(first) = squares.clone().next() {
            let how = format!("lying at {}", join(squares, " "));
            let square = Subject::Place(List::Town(index), Some(first));
            uses.add_source(scenario, List::Town(index), how).subject = Some(square);
        }
    }
    for (index, monster) in scenario.monsters.iter().enumerate() {
        if let Some((_, chance)) = monster.stats.drops.filter(|drops| drops.0 == number) {
            let monster = named(format!("monster {index}"), Some(&monster.name));
            uses.add_source(
                scenario,
                List::Scenario,
                format!("left by {monster}, {chance}% of the time"),
            );
        }
    }
    Ok(uses)
}

/// Finds what gives, sells, tests for and takes the special item with this number or name.
pub fn special_item_uses(scenario: &Scenario, item: &str) -> Result<ItemUses, Invalid> {
    uses_of_special_item(&Links::new(scenario), item)
}

pub(super) fn uses_of_special_item(links: &Links, item: &str) -> Result<ItemUses, Invalid> {
    let (scenario, kind) = (links.scenario, "special item");
    let (number, name) = find(kind, scenario.special_items.iter().map(|it| &it.name), item)?;
    let special = &scenario.special_items[number as usize];
    let use_node = special.use_node.filter(|&node| node >= 0);
    let mut uses = ItemUses { kind, number, name, use_node, ..ItemUses::default() };
    if special.held_at_start {
        uses.add_source(scenario, List::Scenario, "held from the start".into());
    }
    uses.add_nodes(links, |node| {
        node.read_fields()
            .any(|field| field.kind == Kind::SpecialItem && node[field.slot] == number)
    });
    uses.add_topics(links, |it| {
        it.kind == topic_kind::SELL_SPECIAL_ITEM && it.arguments[0] == number
    });
    Ok(uses)
}

/// The entry of a table with this number or name, or the only one whose name contains `wanted`.
fn find<'a>(
    kind: &str,
    names: impl Iterator<Item = &'a String>,
    wanted: &str,
) -> Result<(i16, String), Invalid> {
    let all: Vec<(i16, String)> = (0..=i16::MAX).zip(names.map(|name| tidy(name))).collect();
    Invalid::unless(!all.is_empty(), &format!("the scenario has no {kind}s"))?;
    // A scenario's text writes `old-key` for the Old key.
    let fold = |name: &str| tidy(&name.replace(['-', '_'], " ")).to_lowercase();
    let (words, number) = (fold(wanted), wanted.trim().parse::<i64>().ok());
    let mut found: Vec<_> = match number {
        Some(number) => all.iter().filter(|it| i64::from(it.0) == number).collect(),
        None => all.iter().filter(|it| fold(&it.1).contains(&words)).collect(),
    };
    if found.iter().any(|it| fold(&it.1) == words) {
        found.retain(|it| fold(&it.1) == words);
    }
    Err(Invalid::new(match found[..] {
        [one] => return Ok(one.clone()),
        [] if number.is_none() => format!("no {kind} is called {}", quote(wanted)),
        [] => format!("there is no {kind} {}: they run from 0 to {}", quote(wanted), all.len() - 1),
        _ => {
            let some = found.iter().take(6).map(|it| named(it.0, Some(&it.1)));
            let more = if found.len() > 6 { " or others" } else { "" };
            format!("{} could be {kind} {}{more}: give its number", quote(wanted), join(some, ", "))
        }
    }))
}

fn is_among(item: i16, first: i16, count: i16) -> bool {
    (first..first.saturating_add(count)).contains(&item)
}

fn modern_shop_sells(scenario: &Scenario, shop: i16, item: i16) -> bool {
    let shop = scenario.modern.as_ref().and_then(|it| it.shops.get(shop as usize));
    shop.is_some_and(|shop| shop.items.contains(&item))
}

fn store_sells(scenario: &Scenario, node: &Node, item: i16) -> bool {
    match node.op() {
        Some(Op::OutdoorStore) => node.ex1b == 0 && is_among(item, node.ex1a, node.ex2a),
        Some(Op::StartShopping) => modern_shop_sells(scenario, node.ex1a, item),
        _ => false,
    }
}

fn shop_sells(scenario: &Scenario, topic: &Topic, item: i16) -> bool {
    let [_, first, count, _] = topic.arguments;
    match topic.kind {
        topic_kind::SHOP => is_among(item, first, count),
        topic_kind::MODERN_SHOP => modern_shop_sells(scenario, first, item),
        _ => false,
    }
}

impl ItemUses {
    fn add_nodes(&mut self, links: &Links, concerns: impl Fn(&Node) -> bool) {
        for (at, node) in links.nodes().filter(|(_, node)| concerns(node)) {
            let tests = node.node_type().is_some_and(|it| it.family() == Family::IfThen);
            let group = match node.op() {
                Some(Op::TakeItem | Op::TakeItemThere | Op::TakeEquipped | Op::BuyItems) => {
                    &mut self.taken
                }
                Some(Op::GiveSpecialItem) if node.ex1b != 0 => &mut self.taken,
                Some(Op::IfItemClass) if node.ex2a > 0 => &mut self.taken,
                Some(Op::AppendItem) => continue,
                _ if tests => &mut self.tested,
                _ => &mut self.given,
            };
            group.push(Use::new(links, Site::Node(at), summary(links.scenario, at)));
        }
    }

    fn add_topics(&mut self, links: &Links, sells: impl Fn(&Topic) -> bool) {
        for (index, town) in (0..=u8::MAX).zip(&links.scenario.towns) {
            for topic in town.topics.iter().filter(|topic| sells(topic)) {
                let site = Site::Origin(List::Town(index), Origin::Topic(index, topic));
                self.given.push(Use::new(links, site, "for sale".into()));
            }
        }
    }

    fn add_source(&mut self, scenario: &Scenario, list: List, how: String) -> &mut Use {
        let (place, list) = (list_title(scenario, list), list_id(scenario, list));
        self.given.push_mut(Use { list, node: None, subject: None, place, how, reachable: true })
    }
}

impl Display for ItemUses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&capital(&named(format!("{} {}", self.kind, self.number), Some(&self.name))))?;
        match (self.class, self.use_node) {
            (Some(class), _) => writeln!(f, ", of special class {class}"),
            (_, Some(node)) => writeln!(f, ", which runs scenario node {node} when used"),
            _ => writeln!(f),
        }?;
        write_uses(f, "Comes from", &self.given)?;
        write_uses(f, "Tested by", &self.tested)?;
        write_uses(f, "Taken by", &self.taken)
    }
}
