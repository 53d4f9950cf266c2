//! What fixes a game before its first action.

use std::fmt::{self, Display, Write};
use std::str::FromStr;
use std::sync::Arc;

use quadrille_core::text::quote;
use quadrille_core::{Invalid, Options, Pos};
use quadrille_exile_scenario::Source;
use quadrille_exile_scenario::model::{Flag, Race, Scenario};
use serde::{Deserialize, Serialize};

use crate::engine::{Config, MAX_MEMBERS, Move, OutdoorSquare, RuleSet, Rules, World};

/// One to six members in marching order. The text form is a letter each, such as `HHNS`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Party(Vec<Race>);

impl Party {
    /// A party of these members, if there are one to six.
    pub fn new(races: Vec<Race>) -> Result<Party, Invalid> {
        let fits = (1..=MAX_MEMBERS).contains(&races.len());
        Invalid::unless(fits, "a party has 1 to 6 members, such as HHNS")?;
        Ok(Party(races))
    }

    /// The members' races.
    pub fn races(&self) -> &[Race] {
        &self.0
    }

    /// How many members there are.
    pub fn size(&self) -> u8 {
        self.0.len() as u8
    }
}

impl FromStr for Party {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Party, Invalid> {
        let letters = text.chars().filter(|&c| c != ',' && !c.is_whitespace());
        Party::new(letters.map(Race::from_letter).collect::<Option<_>>().ok_or_else(|| {
            Invalid::new(format!(
                "{} is not a party: write a letter for each member, H (human), N (nephil) or \
                 S (slith), such as HHNS",
                quote(text)
            ))
        })?)
    }
}

impl Display for Party {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|race| f.write_char(race.letter()))
    }
}

impl From<Party> for String {
    fn from(party: Party) -> String {
        party.to_string()
    }
}

impl TryFrom<String> for Party {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Party, Invalid> {
        text.parse()
    }
}

/// A scenario, a party, and where and how it starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// The seed from which the driver draws chance outcomes.
    pub seed: u64,
    /// The party, or `None` for the scenario's own, or failing that `HHNS`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub party: Option<Party>,
    /// A town, by number or name, to enter instead of the first. Its entry node runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub town: Option<String>,
    /// A square to start on instead of the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Pos>,
    /// An outdoor section's column and row, and a square of it, to start on instead of in a town.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outdoors: Option<(Pos, Pos)>,
    /// Flags to preset, each as `0:5=3` or `name=3`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub set: Vec<String>,
    /// Leaves fighting out, as the checker does: hostile creatures stand aside, wounds never kill
    /// and packs never fill.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub truce: bool,
    /// Plays with the solver's party. It is under a truce, starts with 25,000 gold and food, has
    /// any Mage Lore, walks past friends who can move, and can [slay](crate::Action::Slay),
    /// [hunt](crate::Action::Hunt) and [earn](crate::Action::Earn).
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub strong: bool,
    /// Whose behaviour the engine follows.
    #[serde(default, skip_serializing_if = "RuleSet::is_classic")]
    pub rules: RuleSet,
    /// The scenario.
    pub source: Source,
}

/// A setup that has been loaded and checked.
#[doc(hidden)]
pub struct InitialState {
    pub config: Config,
    /// The world before `begin`.
    pub world: World,
    pub begin: Move,
}

impl Setup {
    const OPTIONS: [&str; 8] =
        ["scenario", "source", "party", "town", "start", "set", "truce", "strong"];

    /// The scenario as its author meant it to start.
    pub fn new(source: Source) -> Setup {
        Setup {
            seed: 0,
            party: None,
            town: None,
            start: None,
            outdoors: None,
            set: Vec::new(),
            truce: false,
            strong: false,
            rules: RuleSet::of(&source),
            source,
        }
    }

    /// Plays `source` under named options, whatever scenario they name.
    pub fn with_options(source: Source, options: &Options) -> Result<Setup, Invalid> {
        options.allow_only(&Setup::OPTIONS)?;
        let presets = options.get("set").unwrap_or_default().split([',', ';']);
        Ok(Setup {
            seed: options.seed,
            party: options.parse("party")?,
            town: options.get("town").map(String::from),
            start: options.parse("start")?,
            outdoors: None,
            set: presets.map(str::trim).filter(|it| !it.is_empty()).map(String::from).collect(),
            truce: options.parse("truce")?.unwrap_or(false),
            strong: options.parse("strong")?.unwrap_or(false),
            rules: match options.rules {
                Some(_) => options.rules_among(&RuleSet::NAMES)?.parse()?,
                None => RuleSet::of(&source),
            },
            source,
        })
    }

    pub(super) fn from_options(options: &Options) -> Result<Setup, Invalid> {
        let source = match (options.get("source"), options.get("scenario")) {
            (Some(text), _) => Source::text(text),
            (None, name) => {
                let name = name.unwrap_or("demo");
                Source::bundled(name).ok_or_else(|| {
                    Invalid::new(format!("no bundled scenario is called {}", quote(name)))
                })?
            }
        };
        Setup::with_options(source, options)
    }

    /// The scenario, compiled for the party that plays it, and that party.
    #[doc(hidden)]
    pub fn load(&self) -> Result<(Scenario, Party), quadrille_exile_scenario::LoadError> {
        self.load_or(&[Race::Human, Race::Human, Race::Nephil, Race::Slith])
    }

    /// As `load`, with the party to use if nobody names one.
    #[doc(hidden)]
    pub fn load_or(
        &self,
        usual: &[Race],
    ) -> Result<(Scenario, Party), quadrille_exile_scenario::LoadError> {
        let party = self.party.clone().unwrap_or_else(|| Party(usual.to_vec()));
        let scenario = self.source.load(party.size())?;
        match Party::new(scenario.party.clone()) {
            Ok(own) if self.party.is_none() => Ok((self.source.load(own.size())?, own)),
            _ => Ok((scenario, party)),
        }
    }

    #[doc(hidden)]
    pub fn open(&self, revision: u32) -> Result<InitialState, Invalid> {
        let (scenario, party) = self.load().map_err(|error| Invalid::new(error.to_string()))?;
        self.open_with(scenario, party, revision)
    }

    #[doc(hidden)]
    pub fn open_with(
        &self,
        scenario: Scenario,
        party: Party,
        revision: u32,
    ) -> Result<InitialState, Invalid> {
        let flags = self.set.iter().map(|preset| read_preset(&scenario, preset));
        let flags = flags.collect::<Result<Vec<_>, _>>()?;
        let mut rules = Rules::new(self.rules, revision);
        rules.water_spots_ask_for_boats &= self.source.as_package().is_none();
        let mut config =
            Config::new(Arc::new(scenario), party.0, self.truce || self.strong, rules)?;
        config.strong = self.strong && rules.whole_world;
        config.outdoor_beginning = self.outdoor_square(&config)?;
        let begin = self.begin(&config)?;
        Ok(InitialState { world: World::new(&config, &flags), config, begin })
    }

    fn outdoor_square(&self, config: &Config) -> Result<Option<OutdoorSquare>, Invalid> {
        let Some((place, at)) = self.outdoors else { return Ok(None) };
        let square = config.section_at(place).map(|section| OutdoorSquare { section, at });
        let square = square.filter(|&it| config.is_outdoor_square(it)).ok_or_else(|| {
            Invalid::new(format!(
                "square {at} of section {place} is not in a world to walk through"
            ))
        })?;
        Ok(Some(square))
    }

    fn begin(&self, config: &Config) -> Result<Move, Invalid> {
        let scenario = &config.scenario;
        let town = match &self.town {
            Some(name) => find_town(scenario, name)?,
            None => config.town_number(scenario.start_town).unwrap_or(0),
        };
        let on_map = |at: &Pos| config.town(town).map.get(*at).is_some();
        let own = (self.town.is_none() && scenario.start_town == i16::from(town))
            .then_some(scenario.start);
        let at = match self.start {
            Some(at) if on_map(&at) && config.town(town).boundary.encloses(at) => at,
            Some(at) => return Err(Invalid::new(format!("square {at} is not inside town {town}"))),
            None => own
                .filter(on_map)
                .or_else(|| config.entrance(town))
                .ok_or_else(|| Invalid::new(format!("town {town} has no square to stand on")))?,
        };
        Ok(Move::Begin { town, at, entry: self.town.is_some() })
    }
}

fn find_town(scenario: &Scenario, name: &str) -> Result<u8, Invalid> {
    let name = name.trim();
    let is_it = |(number, town): &(u8, &quadrille_exile_scenario::model::Town)| {
        name.parse() == Ok(*number)
            || town.label.iter().chain([&town.name]).any(|it| it.trim().eq_ignore_ascii_case(name))
    };
    (0..=u8::MAX).zip(&scenario.towns).find(is_it).map(|found| found.0).ok_or_else(|| {
        let last = scenario.towns.len().saturating_sub(1);
        Invalid::new(format!("there is no town {}: they are numbered 0 to {last}", quote(name)))
    })
}

/// Reads `0:5=3`, or the same with the flag's name.
pub fn read_preset(scenario: &Scenario, preset: &str) -> Result<(Flag, u8), Invalid> {
    let malformed = || {
        Invalid::new(format!("{} does not set a flag: write 0:5=3, with 0 to 255", quote(preset)))
    };
    let (name, value) = preset.split_once('=').ok_or_else(malformed)?;
    let named = scenario.flag_names.iter().find(|(_, it)| it.eq_ignore_ascii_case(name.trim()));
    let flag = named.map_or_else(|| scenario.parse_flag(name), |(flag, _)| Ok(*flag))?;
    Ok((flag, value.trim().parse().map_err(|_| malformed())?))
}
