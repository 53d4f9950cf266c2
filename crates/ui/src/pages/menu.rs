//! The main menu.

use quadrille_core::Invalid;
use quadrille_driver::Place;
use quadrille_driver::shelf::{self, Item};
use ratatui::layout::{Margin, Rect};

use super::saved::{SavedGames, label};
use crate::opening::{FILE_LIMIT, continue_saved, open_file};
use crate::page::{Cx, Page};
use crate::registry::{Entry, GAMES};
use crate::screen::{Screen, above, after, below, centered, last_row, row};
use crate::theme::{BOLD, DIM, HEADING, KEY, PLAIN, SELECTED};
use crate::widgets::{Form, List, Reader};
use crate::{Hint, Input, Key};

const LOGO: [&str; 3] = [
    "┌───┬───┬───┬───┬───┬───┬───┬───┬───┐",
    "│ Q │ U │ A │ D │ R │ I │ L │ L │ E │",
    "└───┴───┴───┴───┴───┴───┴───┴───┴───┘",
];
const POSTER: (u16, u16) = (40, 11);
/// The width of the column of choices.
const COLUMN: u16 = 31;

#[derive(Clone, Copy)]
enum Does {
    Play(Entry),
    Continue,
    Saved,
    Mail,
    Replays,
    Scores,
    File,
    Leave,
}

impl Does {
    /// The item's name, and what it is for.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Does::Play(game) => (game.title, game.blurb),
            Does::Continue => ("Continue", "Go on with the game you played last."),
            Does::Saved => ("Saved games", "Every unfinished game, just as you left it."),
            Does::Mail => (
                "Empire by mail",
                "Play a friend anywhere, one turn file at a time. Start a game, open the turn you \
                 were sent, or see whose go it is.",
            ),
            Does::Replays => (
                "Replays",
                "Watch any game again, step through it, and take over where it went wrong.",
            ),
            Does::Scores => ("Best scores", "Your best results, for each game and rule set."),
            Does::File => (
                "Open a file",
                "A saved game, an Empire turn, a Taxi level, or an Exile scenario as text or .exs.",
            ),
            Does::Leave => ("Leave", "Your games are saved."),
        }
    }
}

pub(crate) struct Menu {
    items: Vec<(char, Does)>,
    list: List,
    /// The unfinished games with their labels, the latest first.
    unfinished: Vec<(Item, String)>,
}

impl Menu {
    pub(crate) fn open(cx: &Cx) -> Box<dyn Page> {
        let mut menu = Menu { items: Vec::new(), list: List::default(), unfinished: Vec::new() };
        menu.refresh(cx);
        Box::new(menu)
    }

    fn refresh(&mut self, cx: &Cx) {
        // The list of saved games explains a folder that cannot be read.
        let saved = shelf::list(cx.storage()).unwrap_or_default();
        let labelled = |item: Item| {
            let label = label(&item, cx);
            (item, label)
        };
        self.unfinished =
            saved.into_iter().filter(|item| !item.head.finished).map(labelled).collect();
        self.items = ('1'..).zip(GAMES.iter().copied().map(Does::Play)).collect();
        self.items.extend([
            ('c', Does::Continue),
            ('s', Does::Saved),
            ('m', Does::Mail),
            ('r', Does::Replays),
            ('b', Does::Scores),
            ('o', Does::File),
        ]);
        self.items.extend(cx.can_leave.then_some(('q', Does::Leave)));
    }

    fn choose(&self, does: Does, cx: &mut Cx) {
        let opened = match (does, self.unfinished.first()) {
            (Does::Play(game), _) => (game.lobby)(cx),
            (Does::Continue, Some((item, _))) => return continue_saved(&item.place, cx),
            (Does::Continue | Does::Saved, _) => SavedGames::open(false, cx),
            (Does::Mail, _) => crate::mail::lobby(cx),
            (Does::Replays, _) => SavedGames::open(true, cx),
            (Does::Scores, _) => super::scores::open(cx),
            (Does::File, _) => return ask_for_file(cx),
            (Does::Leave, _) => return cx.leave(),
        };
        cx.open(opened);
    }

    fn draw_items(&self, screen: &mut Screen, area: Rect) {
        let mut rest = area;
        for (index, &(key, does)) in self.items.iter().enumerate() {
            if matches!(does, Does::Continue | Does::Leave) {
                rest = below(rest, 1);
            }
            let (line, chosen) = (row(rest, 0), index == self.list.selected);
            let style = |usual| if chosen { SELECTED } else { usual };
            let is_game = matches!(does, Does::Play(_));
            screen.fill(line, style(PLAIN));
            screen.spans(
                line,
                &[
                    (if chosen { "▸ " } else { "  " }, style(PLAIN)),
                    (&format!("{key}  "), style(KEY)),
                    (does.words().0, style(if is_game { BOLD } else { PLAIN })),
                ],
            );
            match does {
                Does::Play(game) => _ = screen.text(after(line, 13), game.tagline, style(DIM)),
                Does::Saved if !self.unfinished.is_empty() => {
                    screen.text(
                        after(line, 17),
                        &format!("({})", self.unfinished.len()),
                        style(DIM),
                    );
                }
                _ => {}
            }
            screen.hotspot(line, Input::Pick(index));
            rest = below(rest, 1);
        }
    }

    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        let (_, does) = self.items[self.list.selected];
        let (title, about) = does.words();
        let mut rest = screen.frame(area, title);
        let latest = self.unfinished.first().filter(|_| matches!(does, Does::Continue));
        let pictured = match does {
            Does::Play(game) => Some(game),
            _ => latest.and_then(|(item, _)| crate::registry::find(&item.head.game).ok()),
        };
        if let Some(game) = pictured {
            (game.poster)(Rect { width: POSTER.0, height: POSTER.1, ..rest }, screen);
            rest = below(rest, POSTER.1);
        }
        rest = below(rest, 1);
        match (does, latest) {
            (Does::Continue, None) => {
                _ = screen.paragraph(rest, "There is no game to continue yet.", PLAIN)
            }
            (_, Some((_, label))) => _ = screen.paragraph(rest, label, PLAIN),
            _ => rest = below(screen.paragraph(rest, about, PLAIN), 1),
        }
        if matches!(does, Does::Saved) {
            for ((_, label), y) in self.unfinished.iter().zip(0..rest.height) {
                screen.text(row(rest, y), label, DIM);
            }
        }
    }
}

/// Has the host's picker, or else a prompt, ask for a file of any kind to open.
pub(crate) fn ask_for_file(cx: &mut Cx) {
    if cx.host.pick_file() {
        return;
    }
    let form = Form::new("Open a file", Does::File.words().1, |answers, cx| {
        let typed = answers.get("File");
        // Terminals put quotes round the name of a file that is dropped on them.
        let name = typed.trim_matches(['\'', '"']);
        Invalid::unless(!name.is_empty(), "type the name of a file")?;
        let place = Place::File(name.into());
        let bytes = cx.storage().load(&place, FILE_LIMIT)?;
        let bytes =
            bytes.ok_or_else(|| cx.storage().fault("open", &place, "there is no such file"))?;
        open_file(name, &bytes, cx)
    });
    let about = "Type its path, or drop the file on this window.";
    cx.open(form.text("File", "", about).verb("open").page());
}

impl Page for Menu {
    fn input(&mut self, input: Input, cx: &mut Cx) {
        let hot = self.items.iter().position(|(key, _)| input == Key::Char(*key).into());
        match &input {
            Input::Key(Key::Esc) if cx.can_leave => self.list.selected = self.items.len() - 1,
            Input::Paste(text) => {
                let opened = open_file("the pasted text", text.as_bytes(), cx);
                cx.open(opened);
            }
            _ => {}
        }
        if let Some(index) = self.list.input(&hot.map_or(input, Input::Pick), self.items.len()) {
            self.choose(self.items[index].1, cx);
        }
    }

    fn draw(&mut self, screen: &mut Screen) {
        let area = centered(screen.area().inner(Margin::new(1, 0)), 78, 26);
        for (line, y) in LOGO.iter().zip(0..) {
            for (glyph, x) in line.chars().zip(area.x..) {
                screen.cell(
                    x,
                    area.y + y,
                    glyph,
                    if glyph.is_alphabetic() { HEADING } else { DIM },
                );
            }
        }
        screen.right(row(area, 1), "four classic games on squared paper ", DIM);
        let body = above(below(area, 3 + u16::from(area.height > 24)), 1);
        self.draw_items(screen, Rect { width: COLUMN, ..below(body, 2) });
        self.draw_preview(screen, Rect { height: 20, ..after(body, area.width - POSTER.0 - 4) });
        screen.key_bar(after(last_row(area), 1), &self.keys());
    }

    fn keys(&self) -> Vec<Hint> {
        vec![Hint::group("↑↓", "choose"), Hint::new(Key::Enter, "open"), Hint::help()]
    }

    fn help(&self, _cx: &Cx) -> Option<Box<dyn Page>> {
        let general = include_str!("help.txt");
        Some(match self.items[self.list.selected].1 {
            Does::Play(game) => {
                Reader::help(game.title, &format!("{}\n# Quadrille\n{general}", game.help))
            }
            _ => super::general_help(),
        })
    }

    fn uncovered(&mut self, cx: &mut Cx) {
        self.refresh(cx);
    }
}
