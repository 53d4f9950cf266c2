//! What the player sees.

use std::fmt::{self, Debug, Write};

use quadrille_core::Pos;
use serde::ser::{Serialize, SerializeSeq, SerializeStruct, Serializer};

use crate::cell::WIDTH;
use crate::{Ending, Events, FULL_HP, Rogue, Rules, SaveCode};

/// The screen and the last turn's events. Once the game is over, it shows the final position.
///
/// Its JSON has `rules`, `turn`, `floor`, `hp`, `score`, `player` (`[x, y]`), `amulet`, `sealed`,
/// `no_way_up`, `ending`, `events`, and `rows`: 24 strings of 80 characters, the HUD first.
#[derive(Clone, Copy)]
pub struct View<'a> {
    game: &'a Rogue,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn of(game: &'a Rogue) -> View<'a> {
        View { game }
    }

    /// The picture's 24 rows of [`glyph`](crate::glyph)s. Row 0 is blank: [`hud`](View::hud) goes
    /// there.
    pub fn rows(&self) -> &'a [[u8; WIDTH]] {
        self.game.picture.glyphs.0.as_chunks().0
    }

    /// The top line of the screen, exactly 80 characters long.
    pub fn hud(&self) -> String {
        let (score, hp, floor) = (self.score(), self.hp(), self.floor());
        let mut hud = String::with_capacity(2 * WIDTH);
        let _ = write!(hud, "Score:{score}|hp:({hp}/{FULL_HP})|floor:{floor}|");
        let _ = write!(hud, "Argv{{{}}} {}", self.save_code(), self.notice());
        hud.extend(std::iter::repeat_n(' ', WIDTH.saturating_sub(hud.len())));
        hud.truncate(WIDTH);
        hud
    }

    fn notice(&self) -> &'static str {
        if self.sealed() {
            "Sealed: t"
        } else if self.events().climb_refused {
            "No way up"
        } else if self.has_amulet() {
            "Amulet!"
        } else {
            ""
        }
    }

    /// The whole screen as 24 lines of 80 characters, the HUD first.
    pub fn screen(&self) -> Vec<String> {
        std::iter::once(self.hud()).chain(self.map_lines().map(str::to_owned)).collect()
    }

    fn map_lines(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.rows()[1..].iter().map(|row| str::from_utf8(row).unwrap_or_default())
    }

    /// The save string in the HUD.
    pub fn save_string(&self) -> String {
        self.save_code().to_string()
    }

    pub(crate) fn save_code(&self) -> SaveCode {
        let Rogue { rules, ref level, hp, player, score, carrying, .. } = *self.game;
        let carrying = (rules == Rules::Amulet).then_some(carrying);
        SaveCode { seed: level.seed, floor: level.floor, hp, player, score, carrying }
    }

    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.game.rules
    }

    /// How many turns have been played. Monsters move on the odd ones.
    pub fn turn(&self) -> u64 {
        self.game.clock
    }

    /// The floor, from 0 at the top.
    pub fn floor(&self) -> u32 {
        self.game.level.floor
    }

    /// Hit points: 0 once the player is dead.
    pub fn hp(&self) -> u32 {
        self.game.hp
    }

    /// Coins held.
    pub fn score(&self) -> u32 {
        self.game.score
    }

    /// The player's square: `x` is the column and `y` the row.
    pub fn player(&self) -> Pos {
        self.game.player.pos()
    }

    /// Whether the player carries the Amulet.
    pub fn has_amulet(&self) -> bool {
        self.game.carrying
    }

    /// Whether rock cuts the player off from the goal, so that a teleport goes straight to it.
    /// Never so in `classic`.
    pub fn sealed(&self) -> bool {
        self.game.is_sealed()
    }

    /// Whether the player is on the up stairs without the Amulet. Never so in `classic`.
    pub fn no_way_up(&self) -> bool {
        let game = self.game;
        game.rules == Rules::Amulet && !game.carrying && game.player == game.level.up
    }

    /// What happened in the last turn, or in the opening turn if none has been played.
    pub fn events(&self) -> Events {
        self.game.events
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.game.ending
    }

    /// The line printed when the game has ended, such as `U lose! Score: 12`.
    pub fn closing_line(&self) -> Option<String> {
        let word = match self.ending()? {
            Ending::Lose => "lose",
            Ending::Win if self.has_amulet() => "win with the Amulet of Yendor",
            Ending::Win => "win",
            Ending::Quit => "",
        };
        Some(format!("U {word}! Score: {}", self.score()))
    }

    /// The line printed on leaving an unfinished `amulet` game: `Saved. Score: 12`.
    pub fn saved_line(&self) -> String {
        format!("Saved. Score: {}", self.score())
    }
}

impl Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.screen().join("\n"))
    }
}

impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = serializer.serialize_struct("View", 12)?;
        json.serialize_field("rules", &self.rules())?;
        json.serialize_field("turn", &self.turn())?;
        json.serialize_field("floor", &self.floor())?;
        json.serialize_field("hp", &self.hp())?;
        json.serialize_field("score", &self.score())?;
        json.serialize_field("player", &self.player())?;
        json.serialize_field("amulet", &self.has_amulet())?;
        json.serialize_field("sealed", &self.sealed())?;
        json.serialize_field("no_way_up", &self.no_way_up())?;
        json.serialize_field("ending", &self.ending())?;
        json.serialize_field("events", &self.events())?;
        json.serialize_field("rows", &Lines(*self))?;
        json.end()
    }
}

/// [`View::screen`], written without copying the rows.
struct Lines<'a>(View<'a>);

impl Serialize for Lines<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut lines = serializer.serialize_seq(Some(self.0.rows().len()))?;
        lines.serialize_element(&self.0.hud())?;
        self.0.map_lines().try_for_each(|line| lines.serialize_element(line))?;
        lines.end()
    }
}
