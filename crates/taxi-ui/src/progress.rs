//! The campaign's progress, kept from one game to the next.

use quadrille_core::Invalid;
use quadrille_driver::json_store::{self, JsonFile};
use quadrille_taxi::{Progress, Standing};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use quadrille_screen::page::Cx;
use quadrille_screen::widgets::sentence;

/// On file it is the JSON that is a [`Progress`]'s text.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
struct Stored(Progress);

impl JsonFile for Stored {
    const FILE: &'static str = "taxi-campaign.json";
}

impl TryFrom<Value> for Stored {
    type Error = Invalid;

    fn try_from(json: Value) -> Result<Stored, Invalid> {
        json.to_string().parse().map(Stored)
    }
}

impl From<Stored> for Value {
    fn from(stored: Stored) -> Value {
        stored.0.to_string().parse().unwrap_or_default()
    }
}

/// The saved progress. If it cannot be read, the player is told and starts without it.
pub(super) fn load(cx: &mut Cx) -> Progress {
    let stored = json_store::load::<Stored>(cx.storage());
    stored.inspect_err(|cause| cx.notice(sentence(cause))).unwrap_or_default().0
}

/// Saves the levels that differ between `before` and `now`, and leaves the rest to other games.
pub(super) fn store(before: &mut Progress, now: &Progress, cx: &Cx) -> Result<(), Invalid> {
    if before != now {
        json_store::update(cx.storage(), |Stored(stored)| {
            let levels = before.standings().iter().zip(now.standings()).enumerate();
            for (index, (_, standing)) in levels.filter(|(_, (old, new))| old != new) {
                stored.absorb(index, standing);
            }
        })?;
        before.clone_from(now);
    }
    Ok(())
}

/// Adds the records of a game that may have been played elsewhere to the saved progress, and gives
/// the result. A program is taken only for a level that has none.
pub(super) fn import(game: &Progress, cx: &Cx) -> Result<Progress, Invalid> {
    let add = |Stored(stored): &mut Stored| {
        for (index, standing) in game.standings().iter().enumerate() {
            let mut standing = standing.clone();
            let own = stored.standings().get(index).filter(|own| own.program.size() > 0);
            standing.program = own.map_or(standing.program, |own| own.program.clone());
            stored.absorb(index, &standing);
        }
    };
    let before: Stored = json_store::load(cx.storage())?;
    let mut after = before.clone();
    add(&mut after);
    Ok(if after.0 == before.0 { after } else { json_store::update(cx.storage(), add)? }.0)
}

/// Whether two games have the same levels, and the same records in them.
pub(super) fn has_same_records(one: &Progress, other: &Progress) -> bool {
    let records = |standing: &Standing| (standing.is_cleared(), standing.size, standing.steps);
    one.standings().iter().map(records).eq(other.standings().iter().map(records))
}
