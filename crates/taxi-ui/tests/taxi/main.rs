//! Taxi through its real screens.

mod arcade;
mod browser;
mod campaign;
mod daily;
mod duel;
mod editor;
mod library;
mod looks;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use quadrille_core::{Invalid, Options};
use quadrille_driver::{Host, MemoryHost, Storage, link_at};
use quadrille_screen::game::GameUi;
use quadrille_screen::page::{Catalog, GameEntry};
use quadrille_screen::terminal::Painters;
use quadrille_screen::{Input, Medium, Opening, Settings, Terminal, parse_keys};
use quadrille_taxi::{List, Program};
use quadrille_taxi_ui as taxi;

const PAINTER: Painters = |_| quadrille_taxi_ui::TaxiUi::painter();
static CATALOG: Catalog = Catalog {
    games: &[GameEntry::of::<quadrille_taxi_ui::TaxiUi>()],
    file_openers: &[quadrille_taxi_ui::open_file],
    file_kinds: "",
    home: GameEntry::first_lobby,
};

/// Someone at a screen, with a data folder of their own.
struct Player {
    host: Rc<MemoryHost>,
    app: Terminal,
}

impl Player {
    fn with(settings: Settings, opening: Opening) -> Player {
        let host = Rc::new(MemoryHost::new(1));
        Player {
            app: Terminal::new(&crate::CATALOG, crate::PAINTER, host.clone(), settings, opening)
                .unwrap(),
            host,
        }
    }

    fn new(options: Options) -> Player {
        Player::with(Settings::new(80, 24), taxi::opening(options, Vec::new()))
    }

    /// Leaves the program and starts it again.
    fn restart(self, opening: Opening) -> Player {
        assert_eq!(self.app.close().unsaved, None);
        let app = Terminal::new(
            &crate::CATALOG,
            crate::PAINTER,
            self.host.clone(),
            Settings::new(80, 24),
            opening,
        )
        .unwrap();
        Player { host: self.host, app }
    }

    /// Presses keys, and lets whatever they start come to its end.
    fn keys(&mut self, keys: &str) -> &mut Player {
        self.app.type_keys(keys).unwrap();
        self
    }

    /// Presses keys with no time passing.
    fn press(&mut self, keys: &str) -> &mut Player {
        parse_keys(keys).unwrap().into_iter().for_each(|input| self.app.input(input));
        self
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Player {
        (0..milliseconds / 10).for_each(|_| self.app.tick(10));
        self
    }

    /// Types a program with the keys of `standard`, over a table that the cursor is at the top of.
    fn write(&mut self, program: &Program) -> &mut Player {
        for &list in List::ALL.iter().filter(|&&list| !program.rows(list).is_empty()) {
            for row in program.rows(list) {
                let guards = row.guard().map_or(0, |guard| guard as usize + 1);
                let command =
                    row.command().symbol().to_string().replace('A', "[").replace('B', "]");
                self.press(&command).press(&format!("{}{}a", row.count(), "g".repeat(guards)));
            }
            self.press("<Tab>");
        }
        self
    }

    /// Asks for hints and follows them, until one says to run the program.
    fn follow_hints(&mut self) -> &mut Player {
        let is_done = |player: &mut Player| {
            let (_, scene) = player.press("h").app.scenes(Medium::Terminal).remove(0);
            scene.message.iter().any(|text| text.plain().ends_with("Run it!"))
        };
        assert!((0..60).any(|_| is_done(self)), "{}", self.app.text());
        self
    }

    /// Clicks the first place on the screen that shows `text`.
    fn click(&mut self, text: &str) -> &mut Player {
        let screen = self.app.text();
        let find = |(y, line): (usize, &str)| Some((line[..line.find(text)?].chars().count(), y));
        let (x, y) = screen.lines().enumerate().find_map(find).expect("the text is on the screen");
        self.app.input(Input::Click(x as u16, y as u16));
        self
    }

    /// The screen, with each run of blanks and line breaks as one space.
    fn words(&mut self) -> String {
        self.app.text().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Player {
        assert!(self.words().contains(text), "{text:?} is not on:\n{}", self.app.text());
        self
    }

    #[track_caller]
    fn misses(&mut self, text: &str) -> &mut Player {
        assert!(!self.words().contains(text), "{text:?} is on:\n{}", self.app.text());
        self
    }

    /// Insists on the first rows of the leftmost table, such as `↑3 >1`.
    #[track_caller]
    fn has_rows(&mut self, rows: &str) -> &mut Player {
        let screen = self.app.text();
        let table = screen.lines().skip_while(|line| !line.starts_with('╭')).skip(1);
        let row =
            |line: &str| line.chars().skip(3).take(5).filter(|c| !" │".contains(*c)).collect();
        let shown: Vec<String> = table.take(rows.split(' ').count()).map(row).collect();
        assert_eq!(shown.join(" "), rows, "\n{screen}");
        self
    }
}

fn own(level: &str) -> Options {
    Options::new(0).with("level", level)
}

fn mode(name: &str) -> Options {
    Options::new(3).with("mode", name)
}

/// A host with an address, a clipboard and a calendar that a test turns.
struct Connected {
    memory: Rc<MemoryHost>,
    clipboard: RefCell<String>,
    days_later: Cell<u64>,
}

impl Connected {
    fn new() -> Rc<Connected> {
        let (clipboard, days_later) = Default::default();
        Rc::new(Connected { memory: Rc::new(MemoryHost::new(1)), clipboard, days_later })
    }

    fn open(self: &Rc<Self>, opening: Opening) -> Player {
        let app = Terminal::new(&CATALOG, PAINTER, self.clone(), Settings::new(80, 24), opening);
        Player { host: self.memory.clone(), app: app.unwrap() }
    }
}

impl Host for Connected {
    fn storage(&self) -> &dyn Storage {
        self.memory.storage()
    }

    fn entropy(&self) -> [u8; 32] {
        self.memory.entropy()
    }

    fn now(&self) -> u64 {
        self.memory.now() + self.days_later.get() * 86_400_000
    }

    fn export(&self, name: &str, bytes: &[u8]) -> Result<String, Invalid> {
        self.clipboard.replace(format!("{name}\n{}", String::from_utf8_lossy(bytes)));
        Ok(name.into())
    }

    fn link(&self, kind: &str, text: &str) -> Option<String> {
        Some(link_at("", kind, text))
    }

    fn copy(&self, text: &str) -> bool {
        self.clipboard.replace(text.into());
        true
    }
}

fn page(name: &'static str) -> Opening {
    Opening::new(move |cx| taxi::page(name, cx))
}
