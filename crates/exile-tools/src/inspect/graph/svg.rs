//! A graph as an SVG picture, with no script and no outside resource.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::unionfind::UnionFind;

use super::layout::{Layout, Link, layout};
use super::pack::pack;
use super::{Arrow, Card, Graph, Panel, Role, fitted};
use crate::inspect::svg::{
    MAX_SIDE, Point, Size, document, escape, heading, moved, text, text_width,
};

const MARGIN: i32 = 28;
const PADDING: i32 = 9;
const LINE_HEIGHT: i32 = 16;
const PORT_HEIGHT: i32 = 20;
/// How far a line that runs upwards swings out as it turns.
const TURN: i32 = 28;
const ARROWHEAD: i32 = 7;
const LINES: &str = "#555a63";

fn frame(size: Size, role: Role) -> String {
    let (Size { width, height }, (_, fill, outline)) = (size, role.style());
    let radius = if role == Role::Trigger { 13.min(height / 2) } else { 4 };
    let dashes = if role.is_dashed() { " stroke-dasharray=\"5 3\"" } else { "" };
    format!(
        "<rect width=\"{width}\" height=\"{height}\" rx=\"{radius}\" fill=\"{fill}\" \
         stroke=\"{outline}\"{dashes}/>\n"
    )
}

impl Graph {
    /// The graph laid out as an SVG picture of at most 16,000 pixels each way. Resting the pointer
    /// on a card shows all of its text.
    pub fn svg(&self) -> String {
        let (mut body, mut size) = self.draw();
        if size.width.max(size.height) > MAX_SIDE {
            (body, size) = self.abridged().draw();
        }
        document(&self.title, size, "#ffffff", &body)
    }

    /// The same graph with small cards, whose details are left to their tooltips.
    fn abridged(&self) -> Graph {
        let mut graph = self.clone();
        for card in graph.panels.iter_mut().flat_map(|panel| &mut panel.cards) {
            if card.role == Role::Trigger {
                card.lines = fitted(&card.lines.join(" "), 1);
            } else {
                let details = std::mem::take(&mut card.lines).join(" ");
                card.tooltip = format!("{details}\n{}", card.tooltip).trim().into();
                card.quote.clear();
            }
        }
        graph
    }

    fn draw(&self) -> (String, Size) {
        const TOP: i32 = 96;
        let (key, key_width) = self.key();
        let mut body = heading(Point { x: MARGIN, y: MARGIN + 14 }, 20, &self.title)
            + &moved(Point { x: MARGIN, y: 58 }, &key);
        let (drawings, sizes): (Vec<_>, Vec<_>) = self.panels.iter().map(Panel::framed).unzip();
        let (corners, size) = pack(&sizes);
        for (at, drawing) in corners.into_iter().zip(drawings) {
            body += &moved(Point { x: MARGIN + at.x, y: TOP + at.y }, &drawing);
        }
        let width = size.width.max(key_width).max(text_width(&self.title) * 20 / 12);
        (body, Size { width: width + 2 * MARGIN, height: TOP + size.height + MARGIN })
    }

    /// The key to the colours in use, and its width.
    fn key(&self) -> (String, i32) {
        let cards = self.panels.iter().flat_map(|panel| &panel.cards);
        let (mut key, mut x) = (String::new(), 0);
        for role in cards.map(|card| card.role).collect::<BTreeSet<_>>() {
            let name = role.style().0;
            let entry = frame(Size { width: 22, height: 13 }, role)
                + &text(Point { x: 28, y: 11 }, "", name);
            key += &moved(Point { x, y: 0 }, &entry);
            x += 48 + text_width(name);
        }
        (key, x)
    }
}

impl Panel {
    /// The panel in a box, under its title.
    fn framed(&self) -> (String, Size) {
        const INSET: i32 = 20;
        const TOP: i32 = 52;
        let (drawing, size) = self.draw();
        let title = self.title.clone() + if self.cards.is_empty() { ": no nodes" } else { "" };
        let width = size.width.max(text_width(&title) * 16 / 12) + 2 * INSET;
        let height = TOP + size.height + INSET;
        let frame = format!(
            "<rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"#fcfbf7\" stroke=\"#cfcabb\"/>\n"
        );
        let title = heading(Point { x: INSET, y: 32 }, 16, &title);
        (frame + &title + &moved(Point { x: INSET, y: TOP }, &drawing), Size { width, height })
    }

    fn draw(&self) -> (String, Size) {
        let mut joined = UnionFind::new(self.cards.len());
        for arrow in &self.arrows {
            joined.union(arrow.from, arrow.to);
        }
        let mut chains = BTreeMap::<usize, Vec<usize>>::new();
        (0..self.cards.len())
            .for_each(|card| chains.entry(joined.find(card)).or_default().push(card));
        let mut chains: Vec<Vec<usize>> = chains.into_values().collect();
        // Long chains go first, and the short ones fill in around them.
        chains.sort_by_key(|cards| (std::cmp::Reverse(cards.len()), cards[0]));
        let (drawings, sizes): (Vec<_>, Vec<_>) =
            chains.iter().map(|it| self.draw_chain(it)).unzip();
        let (corners, size) = pack(&sizes);
        (corners.into_iter().zip(drawings).map(|(at, drawing)| moved(at, &drawing)).collect(), size)
    }

    /// Draws some connected cards, given in rising order.
    fn draw_chain(&self, cards: &[usize]) -> (String, Size) {
        let (Layout { size, corners, routes }, arrows) = self.lay_out(cards);
        let arrows = routes.iter().zip(arrows).map(|(route, arrow)| draw_arrow(route, arrow));
        let cards =
            cards.iter().zip(corners).map(|(&card, at)| moved(at, &self.cards[card].draw()));
        (arrows.chain(cards).collect(), size)
    }

    /// Places some cards, given in rising order, and gives the arrow of each route.
    pub(super) fn lay_out(&self, cards: &[usize]) -> (Layout, Vec<Arrow>) {
        let link = |arrow: &Arrow| {
            let card = &self.cards[arrow.from];
            let middle = |(left, right): (i32, i32)| left.midpoint(right) - card.size().width / 2;
            let (from, to) =
                (cards.binary_search(&arrow.from).ok()?, cards.binary_search(&arrow.to).ok()?);
            // An arrow that leads one way starts clear of the heads of those that lead back.
            let is_shared = || self.arrows.iter().any(|it| it.both && it.from == arrow.from);
            let foot = if !arrow.both && is_shared() { 18 } else { 0 };
            let offset = arrow.port.map_or(foot, |port| middle(card.port_spans()[port]));
            Some((Link { from, offset, to }, *arrow))
        };
        let (links, arrows): (Vec<_>, Vec<_>) = self.arrows.iter().filter_map(link).unzip();
        let sizes: Vec<Size> = cards.iter().map(|&card| self.cards[card].size()).collect();
        (layout(&sizes, &links), arrows)
    }
}

/// A route's path: straight within rows, curving between them, and looping round to change way.
pub(super) fn path_of(route: &[Point]) -> String {
    let [start, middle @ .., tip] = route else { return String::new() };
    let end = Point { y: tip.y - ARROWHEAD, ..*tip };
    let mut path = format!("M{} {}", start.x, start.y);
    let (mut from, mut downwards) = (*start, true);
    for (index, &to) in middle.iter().chain([&end]).enumerate() {
        if index % 2 == 0 {
            path += &format!("V{}", to.y);
        } else {
            let turns = to.y == from.y || (to == end && !downwards);
            let turn = if downwards { from.y + TURN } else { from.y - TURN };
            let y = if turns { turn } else { from.y.midpoint(to.y) };
            path += &format!("C{} {y} {} {y} {} {}", from.x, to.x, to.x, to.y);
            downwards ^= turns;
        }
        from = to;
    }
    path
}

fn draw_arrow(route: &[Point], arrow: Arrow) -> String {
    let ([start, .., tip], path) = (route, path_of(route)) else { return String::new() };
    let tail = if arrow.both {
        format!("M{} {}l-4 {ARROWHEAD}h8z", start.x, start.y)
    } else {
        String::new()
    };
    let dashes = if arrow.later { " stroke-dasharray=\"6 4\"" } else { "" };
    format!(
        "<path d=\"{path}\" fill=\"none\" stroke=\"{LINES}\" stroke-width=\"1.3\"{dashes}/>\n\
         <path d=\"M{} {}l-4 -{ARROWHEAD}h8z{tail}\" fill=\"{LINES}\"/>\n",
        tip.x, tip.y
    )
}

impl Card {
    /// Each line of text with its style.
    fn rows(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let title = Some((" font-weight=\"bold\"", &self.title)).filter(|_| !self.title.is_empty());
        let quote = self.quote.iter().map(|line| (" font-style=\"italic\" fill=\"#50555e\"", line));
        title.into_iter().chain(self.lines.iter().map(|line| ("", line))).chain(quote)
    }

    fn port_widths(&self) -> impl Iterator<Item = i32> {
        self.ports.iter().map(|port| text_width(port) + 2 * PADDING)
    }

    pub(super) fn size(&self) -> Size {
        let widest = self.rows().map(|(_, line)| text_width(line) + 2 * PADDING).max().unwrap_or(0);
        let foot = if self.ports.is_empty() { 0 } else { PORT_HEIGHT };
        let height = self.rows().count() as i32 * LINE_HEIGHT + PADDING + 2 + foot;
        Size { width: widest.max(self.port_widths().sum()), height }
    }

    /// The left and right edges of each port. They share out the card's spare width.
    pub(super) fn port_spans(&self) -> Vec<(i32, i32)> {
        let spare = self.size().width - self.port_widths().sum::<i32>();
        let mut right = 0;
        let span = |width| {
            let left = right;
            right += width + spare / self.ports.len() as i32;
            (left, right)
        };
        self.port_widths().map(span).collect()
    }

    fn draw(&self) -> String {
        let (size, (_, _, outline)) = (self.size(), self.role.style());
        let tooltip = Some(escape(&self.tooltip)).filter(|it| !it.is_empty());
        let mut card = tooltip.map(|it| format!("<title>{it}</title>\n")).unwrap_or_default();
        card += &frame(size, self.role);
        for (row, (style, line)) in (1..).zip(self.rows()) {
            card += &text(Point { x: PADDING, y: row * LINE_HEIGHT + 2 }, style, line);
        }
        let top = size.height - PORT_HEIGHT;
        for ((left, right), port) in self.port_spans().into_iter().zip(&self.ports) {
            let rule =
                if left == 0 { format!("h{}", size.width) } else { format!("v{PORT_HEIGHT}") };
            card += &format!("<path d=\"M{left} {top}{rule}\" stroke=\"{outline}\"/>\n");
            card += &text(
                Point { x: left.midpoint(right), y: top + 14 },
                " text-anchor=\"middle\"",
                port,
            );
        }
        card
    }
}
