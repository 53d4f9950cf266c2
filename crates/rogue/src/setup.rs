//! The rule sets, and what a game begins from.

use std::fmt::{self, Display};

use quadrille_core::{Game, Invalid, Options};
use serde::{Deserialize, Serialize};

use crate::{Rogue, SaveCode};

/// A rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rules {
    /// Fetch the Amulet of Yendor from floor 26 and bring it back to floor 0.
    Amulet,
    /// The original, turn for turn: reach floor 100.
    Classic,
}

impl Rules {
    /// `amulet` or `classic`.
    pub const fn name(self) -> &'static str {
        match self {
            Rules::Amulet => "amulet",
            Rules::Classic => "classic",
        }
    }

    /// The floor that has no stairs down.
    pub const fn deepest_floor(self) -> u32 {
        match self {
            Rules::Amulet => 99,
            Rules::Classic => 100,
        }
    }
}

impl Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A rule set, with a seed or a save string.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "SetupFile", into = "SetupFile")]
pub struct Setup {
    pub(crate) rules: Rules,
    pub(crate) origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Seed(u32),
    Code(SaveCode),
}

impl Setup {
    pub(crate) fn new(options: &Options) -> Result<Setup, Invalid> {
        options.allow_only(&["code"])?;
        let code = options.get("code").map(str::parse::<SaveCode>).transpose()?;
        let rules = match code {
            Some(code) if options.rules.is_none() => code.rules(),
            _ if options.rules_among(Rogue::RULES)? == Rules::Classic.name() => Rules::Classic,
            _ => Rules::Amulet,
        };
        match code {
            Some(code) => Setup::loading(rules, code),
            None => Ok(Setup { rules, origin: Origin::Seed(narrow_seed(options.seed)?) }),
        }
    }

    pub(crate) fn loading(rules: Rules, code: SaveCode) -> Result<Setup, Invalid> {
        code.check_for(rules)?;
        Ok(Setup { rules, origin: Origin::Code(code) })
    }

    /// Whether the game begins from a save string, which anyone can edit.
    pub fn from_code(&self) -> bool {
        matches!(self.origin, Origin::Code(_))
    }

    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The seed of the first floor played.
    pub fn seed(&self) -> u32 {
        match self.origin {
            Origin::Seed(seed) => seed,
            Origin::Code(code) => code.seed,
        }
    }
}

fn narrow_seed(seed: u64) -> Result<u32, Invalid> {
    seed.try_into().map_err(|_| {
        Invalid::new(format!(
            "the seed {seed} is too large: Rogue's seeds have 32 bits, up to {0} ({0:#x})",
            u32::MAX
        ))
    })
}

/// A setup in a record. It has a seed or a code, never both.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SetupFile {
    rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<String>,
}

impl From<Setup> for SetupFile {
    fn from(Setup { rules, origin }: Setup) -> SetupFile {
        match origin {
            Origin::Seed(seed) => SetupFile { rules, seed: Some(seed), code: None },
            Origin::Code(code) => SetupFile { rules, seed: None, code: Some(code.to_string()) },
        }
    }
}

impl TryFrom<SetupFile> for Setup {
    type Error = Invalid;

    fn try_from(SetupFile { rules, seed, code }: SetupFile) -> Result<Setup, Invalid> {
        match (seed, code) {
            (Some(seed), None) => Ok(Setup { rules, origin: Origin::Seed(seed) }),
            (None, Some(code)) => Setup::loading(rules, code.parse()?),
            _ => Err(Invalid::new("a setup needs either a seed or a save string")),
        }
    }
}
