//! What changed between two scenarios, in the designer's terms.

mod conversion;
mod maps;
mod pair;
mod words;

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use quadrille_core::Pos;
use quadrille_core::text::{capital, clean, plural};
use quadrille_exile_scenario::model::{List, MonsterStats, Scenario, Spec};
use serde::Serialize;

use self::conversion::{Aligned, align};
use self::pair::{Comparison, Pair};
use super::contents::{Field, Form, Renumbering, Thing, contents, is_legacy_file};
use super::format::{WIDTH, list_id, list_title, tidy, wrap};

/// The differences between two scenarios. It displays as text and serialises to JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Diff {
    changes: Vec<Change>,
    /// What differs between the formats, and is not counted.
    ignored: Vec<String>,
}

/// One thing that was added, removed or changed.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Change {
    pub list: String,
    pub change: Verb,
    pub kind: &'static str,
    pub number: Option<i16>,
    pub at: Option<Pos>,
    place: String,
    fields: Vec<FieldChange>,
    /// For a map: the squares that changed from one terrain to another.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub squares: Vec<Pos>,
    #[serde(skip)]
    pub heading: String,
    #[serde(skip)]
    pub title: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Verb {
    Added,
    Removed,
    Changed,
}

#[derive(Clone, Debug, Serialize)]
struct FieldChange {
    field: &'static str,
    old: Option<String>,
    new: Option<String>,
    #[serde(skip)]
    is_text: bool,
}

/// Compares two scenarios by what they mean. Byte order, the slots in which things are kept and
/// fields that nothing reads make no difference. Nor does what Open Blades of Exile alters when it
/// converts a legacy scenario.
pub fn diff(old: &Scenario, new: &Scenario) -> Diff {
    let is_text = |it: &Scenario| it.modern.is_none() && !is_legacy_file(it);
    if is_text(old) == is_text(new) {
        return compare(old, new);
    }
    let Diff { changes, mut ignored } = compare(&common_part(old), &common_part(new));
    ignored.push("what only a text or only a real file holds, such as armour".into());
    Diff { changes, ignored }
}

/// A scenario less what only a text, or only a real file, can hold.
fn common_part(scenario: &Scenario) -> Scenario {
    let mut it = Scenario { spec: Spec::default(), ..scenario.clone() };
    (it.header, it.party, it.gold, it.food) = Default::default();
    it.monsters.iter_mut().for_each(|monster| monster.stats = MonsterStats::default());
    for item in &mut it.items {
        (item.stats, item.unidentified_name, item.description) = Default::default();
    }
    it
}

fn compare(old: &Scenario, new: &Scenario) -> Diff {
    match (&old.modern, &new.modern) {
        (None, Some(_)) => {
            let Aligned { legacy, modern, notes } = align(old, new);
            Diff { changes: changes(&legacy, &modern), ignored: notes }
        }
        (Some(_), None) => {
            let Aligned { legacy, modern, notes } = align(new, old);
            Diff { changes: changes(&modern, &legacy), ignored: notes }
        }
        _ => Diff { changes: changes(old, new), ignored: Vec::new() },
    }
}

fn changes(old: &Scenario, new: &Scenario) -> Vec<Change> {
    let comparison = Comparison::new(old, new);
    let (old_things, new_things) =
        (contents(old, &pair::renumbering(old, new)), contents(new, &Renumbering::new()));
    let mut lists = BTreeMap::<_, [Option<(List, &[Thing])>; 2]>::new();
    for (side, (scenario, things)) in
        [(old, &old_things), (new, &new_things)].into_iter().enumerate()
    {
        for (list, _) in scenario.scripts() {
            let from = &things[things.partition_point(|thing| thing.list < list)..];
            let own = &from[..from.partition_point(|thing| thing.list == list)];
            lists.entry(position(scenario, list)).or_default()[side] = Some((list, own));
        }
    }
    let mut changes = Vec::new();
    for sides in lists.into_values() {
        let (before, after) = (sides[0].unwrap_or(NO_LIST), sides[1].unwrap_or(NO_LIST));
        let (scenario, list) = if sides[1].is_some() { (new, after.0) } else { (old, before.0) };
        let pairs = comparison.pairs(before.1, after.1);
        changes
            .extend(pairs.into_iter().filter_map(|pair| change(&comparison, scenario, list, pair)));
        changes.extend(maps::changes(&comparison, before.0, after.0));
    }
    changes
}

const NO_LIST: (List, &[Thing]) = (List::Scenario, &[]);

/// What a list is known by in both scenarios. A section's index changes with the world's width.
fn position(scenario: &Scenario, list: List) -> (u8, i16, i16) {
    match list {
        List::Scenario => (0, 0, 0),
        List::Town(town) => (1, town.into(), 0),
        List::Section(index) => {
            let at = scenario.sections[usize::from(index)].at;
            (2, at.y, at.x)
        }
    }
}

fn change(comparison: &Comparison, scenario: &Scenario, list: List, pair: Pair) -> Option<Change> {
    let (verb, thing) = match pair {
        (Some(_), Some(new)) => (Verb::Changed, new),
        (Some(old), None) => (Verb::Removed, old),
        (None, new) => (Verb::Added, new?),
    };
    let shown = |field: &Field| field.shown.as_ref().unwrap_or(&field.value).clone();
    let fields = comparison.differences(pair).into_iter().filter_map(|(old, new)| {
        let Field { name, form, .. } = *new.or(old)?;
        let is_text = matches!(form, Form::Text | Form::Message(_));
        Some(FieldChange { field: name, old: old.map(shown), new: new.map(shown), is_text })
    });
    let fields: Vec<_> = fields.collect();
    (!fields.is_empty()).then(|| Change {
        change: verb,
        number: thing.number,
        at: thing.at,
        fields,
        ..Change::new(scenario, list, thing.kind, thing.title.clone())
    })
}

impl Change {
    fn new(scenario: &Scenario, list: List, kind: &'static str, title: String) -> Change {
        let heading = list_title(scenario, list);
        let is_whole = matches!(kind, "scenario" | "town" | "section");
        Change {
            list: list_id(scenario, list),
            change: Verb::Changed,
            kind,
            number: None,
            at: None,
            place: if is_whole { heading.clone() } else { format!("{heading}, {title}") },
            fields: Vec::new(),
            squares: Vec::new(),
            heading,
            title,
        }
    }

    /// What is printed under the title.
    pub fn lines(&self) -> Vec<String> {
        if self.change == Verb::Changed {
            return self.fields.iter().map(FieldChange::describe).collect();
        }
        // The title has the square, and a node's type.
        let is_news = |it: &&FieldChange| {
            let is_square = self.at.is_some() && matches!(it.field, "square" | "squares");
            !is_square && (self.kind, it.field) != ("node", "type")
        };
        let (mut facts, mut lines) = (Vec::new(), Vec::new());
        for it in self.fields.iter().filter(is_news) {
            let value = tidy(it.new.as_ref().or(it.old.as_ref()).map_or("", String::as_str));
            match (it.is_text, it.field) {
                (true, "text") => lines.push(value),
                (true, name) => lines.push(format!("{name}: {value}")),
                (false, name) => facts.push(format!("{name}: {value}")),
            }
        }
        (!facts.is_empty()).then(|| facts.join("; ")).into_iter().chain(lines).collect()
    }
}

impl FieldChange {
    fn describe(&self) -> String {
        let [old, new] = [&self.old, &self.new].map(|it| it.as_deref().map(clean));
        if self.is_text {
            let marked = words::marked(&old.unwrap_or_default(), &new.unwrap_or_default());
            let marked = if marked.is_empty() { "a blank message, or none".into() } else { marked };
            return if self.field == "text" { marked } else { format!("{}: {marked}", self.field) };
        }
        let is_switch = [&old, &new].iter().any(|it| it.as_deref() == Some("yes"));
        let [old, new] =
            [old, new].map(|it| it.unwrap_or(if is_switch { "no" } else { "none" }.into()));
        match old == new {
            true => format!("{}: {new} (changed)", self.field),
            false => format!("{}: {old} -> {new}", self.field),
        }
    }
}

impl Diff {
    /// The changes, and what was not counted.
    #[doc(hidden)]
    pub fn parts(&self) -> (&[Change], &[String]) {
        (&self.changes, &self.ignored)
    }

    /// Whether the scenarios mean the same.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }
}

impl Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for changes in self.changes.chunk_by(|a, b| a.list == b.list) {
            writeln!(f, "{} [{}]", capital(&changes[0].heading), changes[0].list)?;
            for change in changes {
                writeln!(f, "  {} {}", ['+', '-', '~'][change.change as usize], change.title)?;
                for line in change.lines() {
                    writeln!(f, "      {}", wrap(&line, WIDTH - 8).join("\n        "))?;
                }
            }
            writeln!(f)?;
        }
        self.ignored.iter().try_for_each(|note| writeln!(f, "Not counted: {note}."))?;
        if self.changes.is_empty() {
            return writeln!(f, "No differences.");
        }
        let count = |verb| self.changes.iter().filter(|it| it.change == verb).count();
        let [added, removed, changed] = [Verb::Added, Verb::Removed, Verb::Changed].map(count);
        let total = plural(self.changes.len(), "difference");
        writeln!(f, "{total}: {added} added, {removed} removed, {changed} changed")
    }
}
