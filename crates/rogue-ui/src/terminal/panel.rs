//! What a larger window adds beside or below the cave: health, the goal, messages and keys.

use quadrille_rogue::{HEIGHT, WIDTH};
use quadrille_screen::Scene;
use quadrille_screen::scene::{Block, Row, Text, Tone};
use quadrille_screen::screen::{Screen, above, after, below, last_row, row};
use quadrille_screen::terminal::{style, wrap_text};
use quadrille_screen::theme::{BOLD, DIM, PLAIN};
use ratatui::layout::Rect;

use super::glyph_of;

/// The least and the most columns of a panel beside the cave.
const SIDE: (u16, u16) = (19, 44);

fn line(scene: &Scene, panel: &str) -> Option<String> {
    let Block::Prose(text) = scene.panel(panel)?.blocks.first()? else { return None };
    Some(text.plain())
}

fn rows<'a>(scene: &'a Scene, panel: &str) -> &'a [Row] {
    match scene.panel(panel).and_then(|panel| panel.blocks.first()) {
        Some(Block::List(list)) => &list.rows,
        _ => &[],
    }
}

fn draw_log(scene: &Scene, area: Rect, screen: &mut Screen) {
    rows(scene, "log").iter().fold(area, |rest, row| screen.lines(rest, &row.cells[0]));
}

/// Draws a row of hearts, and returns what is left of the row.
fn draw_health(scene: &Scene, area: Rect, screen: &mut Screen) -> Rect {
    let Some(health) = scene.status.first() else { return area };
    let (now, most) = health.meter.unwrap_or_default();
    let (hearts, lost) = ("♥".repeat(now as usize), "·".repeat((most - now) as usize));
    let number = format!(" {} hp  ", health.value.plain());
    screen.spans(area, &[(&hearts, style(health.value.0[0].tone)), (&lost, DIM), (&number, BOLD)])
}

fn draw_legend(scene: &Scene, mut area: Rect, screen: &mut Screen) {
    for row in rows(scene, "legend") {
        let glyph = glyph_of(row.icon.as_deref().unwrap_or_default());
        area = screen.text(
            area,
            &char::from(glyph).to_string(),
            super::style(glyph, screen.theme.color),
        );
        area = screen.text(area, &format!(" {}   ", row.cells[0].plain()), PLAIN);
    }
}

/// Fills whatever room `area` has beyond the cave, and says whether the keys found a place.
pub(super) fn draw(scene: &Scene, area: Rect, screen: &mut Screen) -> bool {
    let side = after(area, WIDTH as u16 + 1);
    let under = Rect { width: WIDTH as u16, ..below(area, HEIGHT as u16) };
    let (state, goal) = (line(scene, "state"), scene.tip.clone().unwrap_or_default());
    if side.width >= SIDE.0 {
        let side =
            Rect { width: side.width.min(SIDE.1), ..after(side, u16::from(side.width > 30)) }
                .intersection(area);
        let rest = draw_side(scene, &goal, side, screen);
        draw_legend(scene, row(under, 0), screen);
        let room = if under.height >= 6 { below(under, 2) } else { rest };
        let title = scene.panel("log").map(|log| log.title.plain()).unwrap_or_default();
        draw_log(scene, screen.heading(room, &title), screen);
    } else if under.height >= 3 {
        let rest = draw_health(scene, under, screen);
        screen.text(rest, &state.or_else(|| line(scene, "progress")).unwrap_or_default(), PLAIN);
        screen.lines(row(under, 1), &goal);
        screen.key_bar(row(under, 2), &scene.commands);
        draw_log(scene, below(under, 3 + u16::from(under.height > 6)), screen);
    } else if under.height > 0 {
        screen.lines(above(under, 1), &state.map_or(goal, Text::from));
        screen.key_bar(last_row(under), &scene.commands);
    }
    side.width >= SIDE.0 || under.height > 0
}

fn draw_side(scene: &Scene, goal: &Text, area: Rect, screen: &mut Screen) -> Rect {
    let mut rest = screen.heading(area, &scene.title.plain());
    draw_health(scene, rest, screen);
    rest = screen.paragraph(below(rest, 1), &line(scene, "progress").unwrap_or_default(), PLAIN);
    if let Some(state) = line(scene, "state") {
        rest = screen.paragraph(rest, &state, BOLD);
    }
    rest = screen.heading(below(rest, 1), "Goal");
    screen.lines(rest, goal);
    rest = below(rest, wrap_text(goal, rest.width).len().max(2) as u16 + 1);
    if !scene.commands.is_empty() {
        rest = screen.heading(rest, "Keys");
        // The menu and the help come last, and lead to whatever has no room.
        let mut commands = scene.commands.clone();
        let end = commands.len().saturating_sub(2);
        commands.drain(usize::from(rest.height).saturating_sub(2).min(end)..end);
        rest = below(screen.key_list(rest, &commands), 1);
    }
    rest
}

/// Writes on the cave's first and last rows, which are always solid rock: the greeting, the
/// autopilot's state or the facts; and the messages or the keys. A panel has some of these already.
pub(super) fn draw_over_rock(scene: &Scene, has_panel: bool, cave: Rect, screen: &mut Screen) {
    let unless_in_panel = |id| line(scene, id).filter(|_| !has_panel);
    let mut top = match (unless_in_panel("state"), unless_in_panel("greeting")) {
        (Some(state), _) => Text::toned(state + "   ", Tone::Heading),
        (None, Some(greeting)) => {
            Text::toned(greeting + " ", Tone::Heading).append(scene.tip.clone().unwrap_or_default())
        }
        (None, None) => Text::default(),
    };
    if let Some(Block::Facts(facts)) = scene.panel("facts").and_then(|panel| panel.blocks.first())
        && (unless_in_panel("greeting").is_none() || line(scene, "state").is_some())
    {
        for fact in facts {
            let label = Text::from(format!("{}: ", fact.label));
            top = top.append(label).append(fact.value.clone()).then("   ", Tone::Plain);
        }
    }
    if !top.is_empty() {
        screen.fill(row(cave, 1), PLAIN);
        screen.line(after(row(cave, 1), 1), &top);
    }
    let foot = last_row(cave);
    if !scene.message.is_empty() {
        screen.fill(foot, PLAIN);
        let join = |all: Text, one: &Text| all.then(" ", Tone::Plain).append(one.clone());
        screen.line(foot, &scene.message.iter().fold(Text::default(), join));
    } else if !top.is_empty() && !has_panel {
        screen.fill(foot, PLAIN);
        screen.key_bar(after(foot, 1), &scene.commands);
    }
}
