//! The characters of the picture.

/// Rock.
pub const WALL: u8 = b'#';
/// Open ground.
pub const GROUND: u8 = b'.';
/// A coin.
pub const COIN: u8 = b'$';
/// A monster.
pub const MONSTER: u8 = b'^';
/// The stairs down.
pub const DOWN: u8 = b'>';
/// The stairs up.
pub const UP: u8 = b'<';
/// The Amulet of Yendor.
pub const AMULET: u8 = b',';
/// The player.
pub const PLAYER: u8 = b'@';
