//! What sets the levels apart.

use super::Level;
use super::weights::Weights;
use crate::{MapKind, Rules};

/// A level's settings. Every level runs the same code.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    /// Out of every twelve goes, how many a unit spends without travelling.
    pub(super) rests: u32,
    /// Whether it weighs what a fight may cost, keeps out of danger, and escorts its transports.
    pub(super) wary: bool,
    /// Whether it looks ahead: builds transports before it needs them, plans their voyages beyond
    /// the next call, and plans again within a go.
    pub(super) foresight: bool,
    /// Whether it estimates where unseen land lies, and searches its scouts' paths over that.
    pub(super) searches_paths: bool,
    /// Whether its arms work together: convoys, feints, raids, blockades and carriers as bases.
    pub(super) combines_arms: bool,
    /// Whether it builds for a war across the sea, and no more armies than it can ship.
    pub(super) builds_for_sea: bool,
    /// Whether it puts growth before defence, since the enemy has yet to contest the map.
    pub(super) expands: bool,
    /// Whether its fighters go after the enemy's, and search the sea where a transport was lately
    /// seen, or raided a port.
    pub(super) air_war: bool,
    /// Transports that are sailing plan again once in this many turns, all together, so that they
    /// share their searches.
    pub(super) replan_period: u32,
    /// How many fighters and patrol boats it wants, as a percentage of the best number.
    pub(super) scouts: i32,
    /// The same for transports.
    pub(super) transports: i32,
    /// The same for warships.
    pub(super) navy: i32,
    pub(super) weights: &'static Weights,
}

impl Settings {
    /// The lower levels build a mixed force whatever the rules. That is too many ships and
    /// fighters for `classic`, which armies decide, and too few for `mainframe`. It is no handicap
    /// on the newer maps, so there `normal` is a little slow as well. A `mainframe` skirmish turns
    /// on a few tosses of the coin, and needs the widest gaps.
    pub(super) fn of(level: Level, rules: Rules, map: MapKind, contested: bool) -> Settings {
        let (expert, strong) =
            (level == Level::Expert, matches!(level, Level::Hard | Level::Expert));
        let air_war = expert && rules == Rules::Mainframe && !is_land_war(rules, map);
        let expands = air_war && !contested;
        let skirmish = map == MapKind::Skirmish;
        let [scouts, transports, navy] = match rules {
            _ if strong => [100; 3],
            Rules::Classic if skirmish && level == Level::Normal => [330, 200, 70],
            Rules::Mainframe if skirmish && level == Level::Normal => [400, 200, 140],
            Rules::Mainframe if skirmish => [800, 200, 600],
            _ if is_land_war(rules, map) || rules == Rules::Classic => [330, 200, 140],
            _ => [50, 50, 50],
        };
        let [easy_rests, normal_rests] = match (rules, map) {
            (_, MapKind::Original) => [6, 0],
            (Rules::Mainframe, MapKind::Skirmish) => [9, 6],
            (Rules::Mainframe, MapKind::Continent) => [7, 3],
            _ => [6, 2],
        };
        let rests = match level {
            Level::Easy => easy_rests,
            Level::Normal => normal_rests,
            _ => 0,
        };
        Settings {
            rests,
            wary: strong,
            foresight: strong,
            searches_paths: expert && !is_land_war(rules, map),
            combines_arms: expert,
            builds_for_sea: expert && !is_land_war(rules, map),
            expands,
            air_war,
            replan_period: match rules {
                _ if !expert => 3,
                Rules::Classic => 1,
                Rules::Mainframe if expands => 1,
                Rules::Mainframe => 2,
            },
            scouts,
            transports,
            navy,
            weights: match rules {
                Rules::Classic => &Weights::CLASSIC,
                _ if expands => &Weights::EXPANSION,
                _ if air_war => &Weights::AIR_WAR,
                _ if strong && skirmish => &Weights::SKIRMISH,
                Rules::Mainframe => &Weights::MAINFRAME,
            },
        }
    }
}

/// Whether the players are sure, or all but sure, to start on one landmass.
pub(super) fn is_land_war(rules: Rules, map: MapKind) -> bool {
    match map {
        MapKind::Original => rules == Rules::Classic,
        MapKind::Continent | MapKind::Skirmish => true,
        MapKind::Shores | MapKind::Archipelago => false,
    }
}
