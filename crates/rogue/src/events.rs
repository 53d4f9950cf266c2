//! What happened in a turn, and how a game ends.

use serde::Serialize;

/// What happened in one turn. Its JSON leaves out whatever is zero or false.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Events {
    /// The player teleported.
    #[serde(skip_serializing_if = "is_default")]
    pub teleported: bool,
    /// That teleport took a sealed-in player straight to the goal.
    #[serde(skip_serializing_if = "is_default")]
    pub rescued: bool,
    /// The player asked to teleport and could not pay.
    #[serde(skip_serializing_if = "is_default")]
    pub teleport_refused: bool,
    /// The player regained a hit point.
    #[serde(skip_serializing_if = "is_default")]
    pub healed: bool,
    /// A wall or a monster stopped the player's step.
    #[serde(skip_serializing_if = "is_default")]
    pub blocked: bool,
    /// The player went down a floor.
    #[serde(skip_serializing_if = "is_default")]
    pub descended: bool,
    /// The player went up a floor.
    #[serde(skip_serializing_if = "is_default")]
    pub climbed: bool,
    /// The player stepped onto the up stairs without the Amulet.
    #[serde(skip_serializing_if = "is_default")]
    pub climb_refused: bool,
    /// The player picked up the Amulet.
    #[serde(skip_serializing_if = "is_default")]
    pub amulet_taken: bool,
    /// Coins picked up.
    #[serde(skip_serializing_if = "is_default")]
    pub coins: u8,
    /// The strength of all the bites together.
    #[serde(skip_serializing_if = "is_default")]
    pub damage: u8,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// How a game ended. Its JSON is `"lose"`, `"win"` or `"quit"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// The player ran out of hit points.
    Lose,
    /// The player reached floor 100 (`classic`), or brought the Amulet to floor 0.
    Win,
    /// The player quit a `classic` game.
    Quit,
}
