//! How reports name things, and lay out their text.

use quadrille_core::text::clean;
use quadrille_exile_scenario::model::{Flag, List, NodeRef, Scenario};

/// The width to which reports wrap.
pub(super) const WIDTH: usize = 79;

/// A list's name in JSON, which also selects it: `scen`, `town3` or `out1~0`.
pub fn list_id(scenario: &Scenario, list: List) -> String {
    match list {
        List::Scenario => "scen".into(),
        List::Town(town) => format!("town{town}"),
        List::Section(index) => {
            let at = scenario.sections[usize::from(index)].at;
            format!("out{}~{}", at.x, at.y)
        }
    }
}

/// `scenario`, `town 3` or `section 1,0`.
pub(super) fn list_name(scenario: &Scenario, list: List) -> String {
    match list {
        List::Scenario => "scenario".into(),
        List::Town(town) => format!("town {town}"),
        List::Section(index) => format!("section {}", scenario.sections[usize::from(index)].at),
    }
}

/// The list's name with the designer's: `town 3 (Old Mill)`.
pub fn list_title(scenario: &Scenario, list: List) -> String {
    named(list_name(scenario, list), Some(list_own_name(scenario, list)))
}

/// The designer's name for a town or a section, as it is stored.
pub(super) fn list_own_name(scenario: &Scenario, list: List) -> &str {
    match list {
        List::Scenario => "",
        List::Town(town) => &scenario.towns[usize::from(town)].name,
        List::Section(index) => &scenario.sections[usize::from(index)].name,
    }
}

/// `node 12`, with its label if it has one.
pub fn node_name(scenario: &Scenario, at: NodeRef) -> String {
    named(format!("node {}", at.number), scenario.label(at))
}

/// `town 3 (Old Mill), node 12`.
pub fn node_place(scenario: &Scenario, at: NodeRef) -> String {
    format!("{}, {}", list_title(scenario, at.list), node_name(scenario, at))
}

/// `2:5`, with its name if it has one.
pub fn flag_name(scenario: &Scenario, flag: Flag) -> String {
    named(flag, scenario.flag_names.get(&flag).map(String::as_str))
}

/// `thing (name)`, or just `thing` if the name is missing or blank.
pub fn named(thing: impl ToString, name: Option<&str>) -> String {
    match name.map(tidy).filter(|name| !name.is_empty()) {
        Some(name) => format!("{} ({name})", thing.to_string()),
        None => thing.to_string(),
    }
}

/// Text from a file as one safe line, with single spaces.
pub fn tidy(text: &str) -> String {
    let text = clean(text);
    text.split([' ', '|']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// `text` with the quotation marks, dashes and spaces of a typewriter. The game prints `_` as `"`.
pub(super) fn plain_marks(text: &str) -> String {
    let plain = |c| match c {
        '_' | '\u{201c}' | '\u{201d}' => '"',
        '\u{2018}' | '\u{2019}' => '\'',
        '\u{2013}' | '\u{2014}' => '-',
        _ if char::is_whitespace(c) => ' ',
        _ => c,
    };
    text.chars().map(plain).collect::<String>().replace('\u{2026}', "...")
}

/// Whether a string is an unused slot.
pub(super) fn is_blank(text: &str) -> bool {
    text.trim().is_empty() || text.starts_with('*')
}

/// `text`, cut to `width` characters with an ellipsis.
pub fn shorten(text: &str, width: usize) -> String {
    if text.chars().count() <= width {
        return text.into();
    }
    let kept: String = text.chars().take(width.saturating_sub(3)).collect();
    format!("{}...", kept.trim_end_matches([' ', '.', ',']))
}

/// The start of a message in quotation marks, of which it may have its own.
pub(super) fn excerpt(text: &str, width: usize) -> String {
    format!("\"{}\"", shorten(&text.trim_matches('"').replace('"', "'"), width))
}

/// `text` in lines of at most `width` characters, unless a word is longer.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + word.chars().count() <= width => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// `text` wrapped after `lead`, its later lines indented as far, and each ending in a newline.
pub(crate) fn hanging(lead: &str, text: &str) -> String {
    let indent = lead.chars().count();
    let lines = wrap(text, WIDTH.saturating_sub(indent));
    format!("{lead}{}\n", lines.join(&format!("\n{:indent$}", "")))
}

/// Rising numbers with their runs collapsed: `1, 4-7, 9`.
pub(super) fn runs(numbers: &[i16]) -> String {
    let runs = numbers.chunk_by(|a, b| a.checked_add(1) == Some(*b)).map(|run| match run {
        [first, _, .., last] => format!("{first}-{last}"),
        _ => join(run, ", "),
    });
    join(runs, ", ")
}

pub(crate) fn join(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_made_to_fit() {
        assert_eq!(tidy("  a|b \x1b[2J  c "), "a b [2J c");
        assert_eq!(shorten("éééééé", 5), "éé...");
        assert_eq!(wrap("aa bb cc ddddddd", 5), ["aa bb", "cc", "ddddddd"]);
        assert_eq!(runs(&[1, 3, 4, 6, 7, 8, i16::MAX]), "1, 3, 4, 6-8, 32767");
    }
}
