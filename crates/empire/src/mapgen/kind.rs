//! The kinds of map that a game can be played on.

use std::fmt::{self, Display};
use std::str::FromStr;

use quadrille_core::{Invalid, text};
use serde::{Deserialize, Serialize};

use crate::{Geometry, Rules, names};

/// How land and sea are laid out. Its text and JSON form is its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MapKind {
    /// As the rule set's own program drew it (E3, E48).
    #[default]
    Original,
    /// One landmass.
    Continent,
    /// A home landmass for each player, with neutral islands between.
    Shores,
    /// Many small islands, with the players on two of them.
    Archipelago,
    /// One island in a small world.
    Skirmish,
}

impl MapKind {
    /// Every kind.
    pub const ALL: &[MapKind] = &[
        MapKind::Original,
        MapKind::Continent,
        MapKind::Shores,
        MapKind::Archipelago,
        MapKind::Skirmish,
    ];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            MapKind::Original => "original",
            MapKind::Continent => "continent",
            MapKind::Shores => "shores",
            MapKind::Archipelago => "archipelago",
            MapKind::Skirmish => "skirmish",
        }
    }

    /// What it is like, in a sentence for a menu.
    pub const fn description(self) -> &'static str {
        match self {
            MapKind::Original => "Land as the original drew it. In classic, you mostly share it.",
            MapKind::Continent => "One great landmass: a war of armies, with ships on its flanks.",
            MapKind::Shores => "A homeland each, and neutral islands in the sea between.",
            MapKind::Archipelago => "Many small islands. Whoever holds the sea wins.",
            MapKind::Skirmish => "One small island, for a lunch break or a game by mail.",
        }
    }

    /// The shape of such a map under these rules.
    #[inline]
    pub const fn geometry(self, rules: Rules) -> Geometry {
        match self {
            MapKind::Skirmish => rules.geometry().resized(36, 18),
            _ => rules.geometry(),
        }
    }
}

impl Display for MapKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for MapKind {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<MapKind, Invalid> {
        names::find(MapKind::ALL, MapKind::name, text).map_err(|names| {
            Invalid::new(format!("unknown map {}: choose from {names}", text::quote(text)))
        })
    }
}
