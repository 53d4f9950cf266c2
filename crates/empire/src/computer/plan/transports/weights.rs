//! What the parts of a voyage count for, on the scale of the tasks' worths. Times are in the ship's
//! steps. The figures are tuned by matches.

use crate::computer::plan::Plan;
use crate::computer::settings::Settings;

pub(super) struct VoyageWeights {
    /// How many tasks and how many depots a ship considers.
    pub(super) shortlist: [u8; 2],
    /// Voyages whose loads differ by less than this many armies compete for a place in the beam.
    pub(super) load_step: usize,
    /// A ship claims the calls that it will make within this time.
    pub(super) claim: i32,
    /// Armies start for a ship this many turns before it is launched.
    pub(super) boarding_lead: u8,
    /// The worth of keeping to the same first call.
    pub(super) same_call: i32,
    /// The worth of loading an army.
    pub(super) loading: i32,
    /// The worth of landing one.
    pub(super) landing: i32,
    /// The worth of the ship's time, when voyages are compared in mid-course.
    pub(super) time_left: i32,
    /// The same when they are over.
    pub(super) time_beyond: i32,
    /// How fast worth fades with time, as a percentage of halving in ten turns.
    pub(super) haste: i32,
    /// The time that an army's step on land counts for, in tenths.
    pub(super) walk: i32,
    /// How much sooner than another an army must arrive for that to count.
    pub(super) lead: i32,
    /// What an army that assaults from the deck earns, as a percentage of what four would.
    pub(super) from_deck: i32,
    /// A loaded ship scouts if its best voyage earns less than this for a wholly unseen map.
    pub(super) scouting: i32,
    /// What a landing to explore counts for, as a percentage.
    pub(super) exploring: i32,
    /// What a landing gains, in percent of the worths of the other tasks on its island.
    pub(super) island: i32,
    /// The most that it gains by other tasks.
    pub(super) most_nearby: i32,
    /// The percentage of that gain that is left where the player already has a city.
    pub(super) settled: i32,
    /// What it gains for an inland city, which no ship can assault in passing.
    pub(super) inland: i32,
    /// What it gains where everything round it is unseen.
    pub(super) unseen: i32,
    /// What it gains for each other ship that is bound for somewhere near.
    pub(super) company: i32,
}

impl VoyageWeights {
    const USUAL: VoyageWeights = VoyageWeights {
        shortlist: [10, 5],
        load_step: 3,
        claim: 19,
        boarding_lead: 14,
        same_call: 17,
        loading: 9,
        landing: -4,
        time_left: 262,
        time_beyond: 52,
        haste: 100,
        walk: 20,
        lead: 10,
        from_deck: 58,
        scouting: 40,
        exploring: 131,
        island: 17,
        most_nearby: 94,
        settled: 50,
        inland: 0,
        unseen: 0,
        company: 0,
    };

    /// Fighters sink a ship that is long at sea, and beat off a small landing. So crossings are
    /// short, and ships make for the same coast.
    const AIR_WAR: VoyageWeights =
        VoyageWeights { haste: 143, from_deck: 49, inland: 22, company: 18, ..Self::USUAL };

    /// An empire grows at its edge, so landings next to the unknown come first, and ships spread out.
    const EXPANSION: VoyageWeights = VoyageWeights {
        shortlist: [14, 7],
        load_step: 1,
        claim: 25,
        boarding_lead: 18,
        same_call: 9,
        loading: 14,
        landing: 4,
        time_left: 221,
        time_beyond: 53,
        haste: 152,
        walk: 29,
        lead: 1,
        from_deck: 49,
        scouting: 15,
        exploring: 161,
        island: 21,
        most_nearby: 119,
        settled: 49,
        inland: 22,
        unseen: 148,
        company: -14,
    };

    pub(super) fn of(plan: &Plan<'_>) -> &'static VoyageWeights {
        match plan.board.settings {
            Settings { expands: true, .. } => &Self::EXPANSION,
            Settings { air_war: true, .. } => &Self::AIR_WAR,
            _ => &Self::USUAL,
        }
    }
}
