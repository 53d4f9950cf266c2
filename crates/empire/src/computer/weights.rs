//! What targets and risks count for. The figures are tuned by matches.

/// Worths of tasks are on the scale of a neutral city's usual 100, and those of kills are in
/// tenths of a turn's production.
#[derive(Debug)]
pub(super) struct Weights {
    /// The worth of the first army sent to a neutral city that no enemy is near.
    pub(super) neutral_city: i32,
    /// Each further one's, as a percentage of the one before.
    pub(super) neutral_city_fade: i32,
    /// The worth of exploring the most promising edge of the known land.
    pub(super) frontier: i32,
    /// What an edge that promises nothing counts for, in 36ths of that.
    pub(super) frontier_floor: i32,
    /// The lowest bid that is accepted. An army that has no better use is spare, and may be shipped.
    pub(super) reserve_price: i32,
    /// How far a spare army walks to the coast on which it waits for a ship.
    pub(super) gathering_walk: u16,
    /// The percentage of its winning bid at which a city prices its next army.
    pub(super) army_bid: i32,
    /// The percentage at which a city prices its present product, since a change costs extra.
    pub(super) same_product: i32,
    /// The worth of the first army sent to an enemy city.
    pub(super) enemy_city: i32,
    /// Each further one's, as a percentage of the one before.
    pub(super) enemy_city_fade: i32,
    /// The percentage that the city gains with each step nearer to one of the player's own.
    pub(super) enemy_city_nearness: i32,
    /// The worth of meeting an enemy army, before that is divided by its distance from a city.
    pub(super) intercept: i32,
    /// How far from a city an enemy army is met.
    pub(super) intercept_distance: i32,
    /// The worth of an exposed city's first guard.
    pub(super) guard: i32,
    /// How many armies an enemy transport counts for, besides its own price.
    pub(super) transport_kill: i32,
    /// What an enemy army counts for besides its price at 1, 2, and 3 or 4 squares from a city.
    pub(super) army_kill: [i32; 3],
    /// The percentages of its price that a fighter stakes on attacking an army and a fighter.
    pub(super) fighter_stake: [i32; 2],
    /// The same for a ship with several hits, whatever it attacks.
    pub(super) warship_stake: i32,
    /// The percentage at which a fighter takes the danger of ending its go on a square.
    pub(super) fighter_caution: i32,
    /// The same for a transport.
    pub(super) transport_caution: i32,
    /// How many times less an enemy fighter threatens, since it has usually flown on.
    pub(super) fighter_doubt: i32,
    /// How far a fighter flies to attack.
    pub(super) strike_range: i32,
    /// An enemy that may have taken more steps than this since it was seen is not chased.
    pub(super) longest_trail: i32,
    /// Scouts favour the squares within this distance of an enemy city.
    pub(super) front_radius: u16,
    /// What those squares count for, in tenths.
    pub(super) front_watch: i32,
    /// What the squares near the player's cities count for to a fighter, in tenths.
    pub(super) home_watch: i32,
    /// The same for those near its transports and their goals.
    pub(super) transport_watch: i32,
    /// The worth of looking again at sea that has long been unwatched.
    pub(super) sea_watch: i32,
    /// The same for land.
    pub(super) land_watch: i32,
    /// A place is worth less to a scout for each other that is bound there, up to this many.
    pub(super) most_rival_scouts: i32,
}

impl Weights {
    pub(super) const CLASSIC: Weights = Weights {
        neutral_city: 100,
        neutral_city_fade: 15,
        frontier: 60,
        frontier_floor: 3,
        reserve_price: 270,
        gathering_walk: 8,
        army_bid: 80,
        same_product: 167,
        enemy_city: 150,
        enemy_city_fade: 80,
        enemy_city_nearness: 0,
        intercept: 450,
        intercept_distance: 6,
        guard: 8,
        transport_kill: 3,
        army_kill: [200, 100, 30],
        fighter_stake: [100, 100],
        warship_stake: 100,
        fighter_caution: 100,
        transport_caution: 100,
        fighter_doubt: 6,
        strike_range: 12,
        longest_trail: 8,
        front_radius: 16,
        front_watch: 20,
        home_watch: 12,
        transport_watch: 11,
        sea_watch: 8,
        land_watch: 8,
        most_rival_scouts: 1,
    };

    pub(super) const MAINFRAME: Weights = Weights {
        neutral_city_fade: 53,
        frontier: 93,
        enemy_city: 100,
        enemy_city_fade: 88,
        intercept: 300,
        guard: 16,
        ..Self::CLASSIC
    };

    /// A `mainframe` skirmish has too few armies to leave any on guard, and one fighter to scout.
    pub(super) const SKIRMISH: Weights =
        Weights { guard: 0, fighter_stake: [150, 100], ..Self::MAINFRAME };

    /// In a `mainframe` war across the sea, most cities are too far from the front for their armies
    /// to get there, but their fighters can. So fighters watch the front and are spent freely, on
    /// transports above all. No city is guarded, and armies go for those that can be held.
    pub(super) const AIR_WAR: Weights = Weights {
        army_bid: 105,
        same_product: 235,
        enemy_city: 200,
        enemy_city_fade: 84,
        enemy_city_nearness: 7,
        intercept: 560,
        intercept_distance: 8,
        guard: 0,
        transport_kill: 20,
        army_kill: [260, 65, 30],
        fighter_stake: [25, 80],
        warship_stake: 45,
        fighter_caution: 700,
        transport_caution: 250,
        fighter_doubt: 8,
        strike_range: 20,
        longest_trail: 10,
        front_radius: 11,
        front_watch: 55,
        home_watch: 4,
        transport_watch: 16,
        sea_watch: 9,
        land_watch: 10,
        most_rival_scouts: 20,
        ..Self::MAINFRAME
    };

    /// Until the enemy stirs there is nothing to guard or watch, and one of its cities is only a
    /// city that may be defended. Fighters look for the transports' next landings.
    pub(super) const EXPANSION: Weights = Weights {
        neutral_city: 130,
        neutral_city_fade: 50,
        frontier_floor: 1,
        reserve_price: 320,
        gathering_walk: 14,
        army_bid: 119,
        same_product: 186,
        enemy_city: 100,
        enemy_city_fade: 53,
        enemy_city_nearness: 0,
        intercept: 300,
        fighter_stake: [100, 80],
        front_watch: 10,
        home_watch: 12,
        transport_watch: 28,
        sea_watch: 0,
        land_watch: 0,
        most_rival_scouts: 1,
        ..Self::AIR_WAR
    };
}
