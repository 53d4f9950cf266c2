//! Choosing a scenario and a party.

use quadrille_core::text::{capital, clean};
use quadrille_core::{Game, Invalid, Options};
use quadrille_driver::fresh_seed;
use quadrille_exile::{Exile, Party, Race, RuleSet, Setup, Source};
use quadrille_screen::game::GameUi;
use quadrille_screen::page::{Cx, Opened, Page};
use quadrille_screen::pages::Play;
use quadrille_screen::scene::{
    self, Block, Field, FieldKind, List, ListStyle, Row, Text, Tone, Trigger,
};
use quadrille_screen::widgets::{Answers, Form};
use quadrille_screen::{Command, Help, Input, Key, Medium, Opening, Scene};

use crate::menus::numbered;
use crate::{ExileUi, tiles};

const SLOTS: usize = 6;
/// The bundled scenarios: a name, and what each is.
pub const SCENARIOS: [(&str, &str); 6] = [
    ("demo", "The Tongueless Bell: a short adventure in which it matters who you are. Start here."),
    (
        "register",
        "A room that counts any party by race under both rule sets, to put in a scenario.",
    ),
    (
        "register-1.0",
        "Skyle's room for counting a party by race, as first written. Try backing off the entry rune.",
    ),
    ("register-1.01", "The listing of 1998, flaws and all. Try ending combat half way through."),
    ("register-repaired", "The same idea, mended so that nobody can be locked out or miscounted."),
    (
        "levers",
        "A puzzle of levers and gates with a way to get stuck in it: the checker's tutorial.",
    ),
];
const RULES: [(RuleSet, &str); 2] = [
    (RuleSet::Classic, "As in the game of 1997."),
    (RuleSet::Open, "As in Open Blades of Exile, whose timers and blocks differ."),
];
const PEOPLES: [&str; 3] = [
    "Humans: numerous, busy, and fond of having things in writing.",
    "Nephilim: a cat-like people, light of foot and long of memory.",
    "Sliths: a lizard people of the marshes, slow to trust and slower to forget.",
];

/// Plays `setup`. With `ask`, a person first chooses the party.
pub fn opening(setup: Setup, ask: bool) -> Opening {
    Opening::new(move |cx| match ask && !cx.scripted {
        true => choose_party(setup),
        false => Play::<ExileUi>::from_setup(setup, &[], cx),
    })
}

/// As [`opening`], for the JSON of a setup, with fresh luck.
pub fn opening_of_json(setup: String, ask: bool) -> Opening {
    Opening::new(move |cx| {
        let setup = serde_json::from_str(&setup).map_err(|cause| Invalid::new(cause.to_string()));
        let mut setup: Setup = setup?;
        setup.seed = fresh_seed::<Exile>(cx.host.as_ref());
        if ask { choose_party(setup) } else { Play::<ExileUi>::from_setup(setup, &[], cx) }
    })
}

/// Whether a file is one for the browser's workbench.
pub fn is_scenario(bytes: &[u8]) -> bool {
    Source::may_be(bytes)
}

/// The demo, with its own party.
pub(crate) fn demo(cx: &mut Cx) -> Opened {
    let options = Options::new(fresh_seed::<Exile>(cx.host.as_ref())).with("scenario", "demo");
    Play::<ExileUi>::start(&options, &[], cx)
}

pub(crate) fn open() -> Opened {
    let intro = "Choose a scenario. To play a file of your own, or a real .exs scenario, \
        open it from the main menu.";
    Form::new("Exile", intro, pick)
        .options("Scenario", &SCENARIOS)
        .seed()
        .of_game(Exile::NAME)
        .verb("choose the party")
        .with_help(ExileUi::HELP)
        .page()
}

fn pick(answers: &Answers, cx: &mut Cx) -> Opened {
    let source = Source::bundled(&answers.get("Scenario"));
    let source = source.ok_or_else(|| Invalid::new("this release lacks that scenario"))?;
    let page = PartyPage::new(Setup::with_options(source, &answers.options::<Exile>(cx)?)?)?;
    // It takes the lobby's place and its address, so that a reload comes back to the lobby.
    Ok(Box::new(PartyPage { route: Some(format!("new-{}", Exile::NAME)), ..page }))
}

/// The same scenario with other luck, and perhaps another party.
pub(crate) fn again(setup: &Setup, cx: &Cx) -> Opened {
    let mut setup = setup.clone();
    setup.seed = fresh_seed::<Exile>(cx.host.as_ref());
    choose_party(setup)
}

/// Lets the player change the party of `setup`, and then plays it.
pub(crate) fn choose_party(setup: Setup) -> Opened {
    Ok(Box::new(PartyPage::new(setup)?))
}

struct PartyPage {
    setup: Setup,
    title: String,
    credits: Vec<String>,
    slots: [Option<Race>; SLOTS],
    cursor: usize,
    route: Option<String>,
}

impl PartyPage {
    fn new(setup: Setup) -> Result<PartyPage, Invalid> {
        let (scenario, party) = setup.load().map_err(|error| Invalid::new(error.to_string()))?;
        let mut slots = [None; SLOTS];
        slots.iter_mut().zip(party.races()).for_each(|(slot, &race)| *slot = Some(race));
        let title = format!("{}: the party", clean(scenario.title.trim()));
        Ok(PartyPage { setup, title, credits: scenario.credits, slots, cursor: 0, route: None })
    }

    /// Changes the slot under the cursor to the choice that is `steps` further on.
    fn cycle(&mut self, steps: usize) {
        let slot = &mut self.slots[self.cursor];
        let now = slot.map_or(Race::ALL.len(), |race| race as usize);
        *slot = Race::ALL.get((now + steps) % (Race::ALL.len() + 1)).copied();
    }

    fn fill(&mut self, race: Option<Race>) {
        self.slots[self.cursor] = race;
        self.cursor = (self.cursor + 1).min(SLOTS - 1);
    }

    fn begin(&self, cx: &mut Cx) {
        let Ok(party) = self.party() else {
            return cx.notice("Somebody has to go. Press h, n or s.");
        };
        let mut setup = self.setup.clone();
        setup.party = Some(party);
        match Play::<ExileUi>::from_setup(setup, &[], cx) {
            Ok(page) => cx.replace(page),
            failed => cx.open(failed),
        }
    }

    fn party(&self) -> Result<Party, Invalid> {
        Party::new(self.slots.iter().flatten().copied().collect())
    }

    fn card(&self, index: usize, medium: Medium) -> Row {
        let row = match self.slots[index] {
            Some(race) => {
                let number = self.slots[..=index].iter().flatten().count();
                numbered(number, capital(race.name()), medium).icon(tiles::member(race))
            }
            None => Row::new(Text::toned("nobody", Tone::Dim)).icon("nobody"),
        };
        row.trigger(Trigger::Pick(index))
    }

    fn rules(&self) -> Block {
        let chosen = RULES.iter().position(|it| it.0 == self.setup.rules).unwrap_or(0);
        let kind =
            FieldKind::Options { options: RULES.map(|it| it.0.name().into()).into(), chosen };
        let field = Field {
            label: "Rules".into(),
            about: RULES[chosen].1.into(),
            rare: false,
            kind,
            pictures: Vec::new(),
        };
        Block::Form(scene::Form { fields: vec![field], ..Default::default() })
    }

    fn commands(&self, medium: Medium) -> Vec<Command> {
        let begin = Command::new(Key::Enter, "begin").icon("play").primary();
        let mut commands = vec![begin.enabled(medium.is_terminal() || self.party().is_ok())];
        if medium.is_terminal() {
            commands.push(Command::group("←→", "place"));
            commands.extend(
                Race::ALL
                    .map(|race| Command::char(race.letter().to_ascii_lowercase(), race.name())),
            );
            commands.push(Command::char('x', "nobody"));
        }
        commands.extend([Command::back(), Command::help()]);
        commands
    }
}

impl Page for PartyPage {
    fn input(&mut self, input: Input, cx: &mut Cx) {
        match input {
            Input::Key(Key::Esc) => cx.pop(),
            Input::Key(Key::Enter) => self.begin(cx),
            Input::Key(Key::Left | Key::BackTab) => self.cursor = (self.cursor + SLOTS - 1) % SLOTS,
            Input::Key(Key::Right | Key::Tab) => self.cursor = (self.cursor + 1) % SLOTS,
            Input::Key(Key::Down | Key::Char(' ')) => self.cycle(1),
            Input::Key(Key::Up) => self.cycle(Race::ALL.len()),
            Input::Key(Key::Backspace | Key::Delete | Key::Char('x')) => self.fill(None),
            Input::Key(Key::Char('r')) => {
                let other = RULES.iter().find(|it| it.0 != self.setup.rules);
                self.setup.rules = other.map_or(self.setup.rules, |it| it.0);
            }
            Input::Field(_, name) => self.setup.rules = name.parse().unwrap_or(self.setup.rules),
            Input::Key(Key::Char(letter)) => {
                Race::from_letter(letter).into_iter().for_each(|race| self.fill(Some(race)))
            }
            Input::Pick(index) if index < SLOTS => {
                self.cursor = index;
                self.cycle(1);
            }
            _ => {}
        }
    }

    fn scene(&mut self, medium: Medium) -> Scene {
        let mut intro = "Who goes? Take up to six, of any of the three peoples. All fight alike, \
            but a scenario may not welcome them alike."
            .to_owned();
        let about = match (medium, self.slots[self.cursor]) {
            (Medium::Terminal, Some(race)) => &PEOPLES[race as usize..][..1],
            (Medium::Terminal, None) => &["An empty place."],
            _ => {
                intro += &format!(" {} a place to change who is in it.", medium.tap());
                &PEOPLES
            }
        };
        let rows = (0..SLOTS).map(|index| self.card(index, medium)).collect();
        let cards = List {
            style: ListStyle::Cards,
            rows,
            selected: Some(self.cursor),
            columns: Vec::new(),
        };
        let mut blocks = vec![Block::prose(&intro), Block::List(cards)];
        blocks.extend(about.iter().map(|line| Block::prose(line)));
        blocks.insert(medium.pick(blocks.len(), 2), self.rules());
        let credits = self.credits.iter().map(|line| Text::toned(clean(line), Tone::Dim));
        blocks.extend(credits.map(Block::Prose));
        let page = Scene::page(self.title.as_str(), blocks, self.commands(medium));
        Scene { game: Some(Exile::NAME), layout: "party", ..page }
    }

    fn route(&self) -> Option<String> {
        self.route.clone()
    }

    fn help(&self, _cx: &Cx) -> Option<Help> {
        Some(Help::new(ExileUi::TITLE, ExileUi::HELP))
    }
}
