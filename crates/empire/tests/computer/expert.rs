//! What `expert` does that `hard` does not, and every level on the newer maps.

use quadrille_core::{Game, Seat};
use quadrille_empire::computer::{Computer, Idle, Level};
use quadrille_empire::{Empire, Event, Kind, MapKind};
use serde_json::json;

use crate::positions::{played_by, sketch};
use crate::{play, play_watched, start, start_on, winner};

#[test]
fn every_level_beats_an_idle_player_on_every_newer_map() {
    for (&level, &map) in
        Level::ALL.iter().flat_map(|it| MapKind::ALL[1..].iter().map(move |map| (it, map)))
    {
        let mut game = start_on(map, "classic", 1);
        play(&mut game, [&mut Computer::new(level), &mut Idle::new()], 900);
        assert_eq!(winner(&game), Some(Seat::ONE), "{level} on {map}");
    }
}

#[test]
fn nobody_builds_a_transport_for_a_skirmish() {
    for (rules, &level) in
        Empire::RULES.iter().flat_map(|it| Level::ALL.iter().map(move |level| (it, level)))
    {
        let [mut one, mut two] = [level; 2].map(Computer::new);
        let mut game = start_on(MapKind::Skirmish, rules, 2);
        play_watched(&mut game, [&mut one, &mut two], 400, |game, _| {
            assert!(game.view(Seat::ONE).cities().iter().all(|it| it.product != Kind::Transport));
        });
        assert!(game.view(Seat::ONE).turn() > 15);
    }
}

#[test]
fn a_skirmish_has_contact_by_turn_10_and_a_median_under_50_turns() {
    for rules in Empire::RULES {
        let (mut lengths, mut met) = (Vec::new(), 0);
        for seed in 0..31 {
            let [mut one, mut two] = [Level::Hard; 2].map(Computer::new);
            let (mut game, mut contact) = (start_on(MapKind::Skirmish, rules, seed), false);
            play_watched(&mut game, [&mut one, &mut two], 10, |game, _| {
                contact |= Seat::first(2).any(|it| game.view(it).sightings().next().is_some());
            });
            play(&mut game, [&mut one, &mut two], 50);
            met += usize::from(contact);
            lengths.push(game.view(Seat::ONE).turn());
        }
        lengths.sort_unstable();
        assert!(met >= 28 && lengths[15] < 50, "{rules}: {met} met, {lengths:?}");
    }
}

#[test]
fn expert_launches_by_turn_55_on_a_sea_map_and_crashes_no_fighter() {
    for (map, seed) in [MapKind::Shores, MapKind::Archipelago].into_iter().zip(1..) {
        let [mut expert, mut hard] = [Level::Expert, Level::Hard].map(Computer::new);
        let mut game = start_on(map, "classic", seed);
        play(&mut game, [&mut expert, &mut hard], 55);
        assert!(game.view(Seat::ONE).units().iter().any(|it| it.kind == Kind::Transport), "{map}");
        play_watched(&mut game, [&mut expert, &mut hard], 200, |game, _| {
            assert!(game.view(Seat::ONE).news().iter().all(|it| it.event != Event::Crashed));
        });
    }
}

#[test]
fn a_transport_lets_its_escort_catch_up_except_in_an_air_war() {
    let sea = ".".repeat(24);
    let picture = format!(".....O+AAA{sea}+++ ......+AT.{sea}+x+ ....D.+AA.{sea}+++");
    let gap = |rules| {
        let game = played_by(Level::Expert, 12, rules, &picture);
        let at = |kind| game.view(Seat::ONE).units().iter().find(|it| it.kind == kind).unwrap().at;
        at(Kind::Transport).distance(at(Kind::Destroyer))
    };
    let (classic, mainframe) = (gap("classic"), gap("mainframe"));
    assert!(classic <= 4 && mainframe > 4, "{classic}, {mainframe}");
}

#[test]
fn in_an_air_war_a_fighter_goes_after_one_that_it_can_reach_in_this_go() {
    let fought = |level, gap: usize| {
        let (sea, far) = (".".repeat(gap - 1), ".".repeat(40));
        let picture = format!("{far}x+++x {}. {}O..F{sea}f", ". ".repeat(20), ".".repeat(60));
        let game = played_by(level, 1, "mainframe", &picture);
        game.view(Seat::ONE).log().iter().any(|it| matches!(it.event, Event::Fought { .. }))
    };
    assert!(fought(Level::Expert, 8));
    assert!(!fought(Level::Expert, 9) && !fought(Level::Hard, 8));
}

#[test]
fn the_further_ahead_it_is_the_more_ports_build_transports() {
    let building = |enemy_cities: usize| {
        let (own, sea) = ("O+..".repeat(24), ". ".repeat(30));
        let picture = format!("{own} T {sea} {}", "x+..".repeat(enemy_cities));
        let game = played_by(Level::Expert, 1, "mainframe", &picture);
        game.view(Seat::ONE).cities().iter().filter(|it| it.product == Kind::Transport).count()
    };
    let ports = [24, 12, 2].map(building);
    assert!(ports[0] < ports[1] && ports[1] < ports[2], "{ports:?}");
}

#[test]
fn two_experts_decide_most_mainframe_games_by_turn_400() {
    let decided = |&seed: &u64| {
        let [mut one, mut two] = [Level::Expert; 2].map(Computer::new);
        let mut game = start("mainframe", seed);
        play(&mut game, [&mut one, &mut two], 400);
        winner(&game).is_some()
    };
    assert!((0..6).filter(decided).count() >= 5);
}

#[test]
fn a_fighter_strikes_from_a_carrier_beyond_the_range_of_any_city() {
    let picture = format!("O{}CF.......t{}x", ".".repeat(26), ".".repeat(40));
    let fought = |level| {
        let game = played_by(level, 1, "mainframe", &picture);
        game.view(Seat::ONE).log().iter().any(|it| matches!(it.event, Event::Fought { .. }))
    };
    assert!(fought(Level::Expert) && !fought(Level::Hard));
}

/// Its lead is about a tenth, and one game's luck is twice that, so this takes many games.
#[test]
fn unopposed_in_mainframe_expert_outgrows_hard() {
    let cities = |level| -> usize {
        let held = |seed| {
            let mut game = start("mainframe", seed);
            play(&mut game, [&mut Computer::new(level), &mut Idle::new()], 150);
            game.view(Seat::ONE).cities().len()
        };
        (0..48).map(held).sum()
    };
    let (expert, hard) = (cities(Level::Expert), cities(Level::Hard));
    assert!(expert > hard, "{expert} cities against {hard}");
}

/// Its fighters keep no fuel in reserve all this while.
#[test]
fn expert_finishes_a_mainframe_game_that_the_enemy_never_contests_and_crashes_no_fighter() {
    for seed in 0..4 {
        let mut game = start("mainframe", seed);
        let mut expert = Computer::new(Level::Expert);
        play_watched(&mut game, [&mut expert, &mut Idle::new()], 400, |game, _| {
            assert!(game.view(Seat::ONE).news().iter().all(|it| it.event != Event::Crashed));
        });
        assert_eq!(winner(&game), Some(Seat::ONE), "seed {seed}");
    }
}

#[test]
fn expert_turns_to_war_on_a_second_sign_of_the_enemy_and_remembers_it() {
    let is_contested = |level, picture: &str| {
        let (mut game, mut computer) = (sketch("mainframe", picture), Computer::new(level));
        play(&mut game, [&mut computer, &mut Idle::new()], 3);
        json!(computer)["memory"]["contested"] == true
    };
    assert!(!is_contested(Level::Expert, "O+........+xa"));
    assert!(is_contested(Level::Expert, "O+........+x+++x"));
    // The battleship sinks the transport, which leaves one sign.
    assert!(is_contested(Level::Expert, "O+.Bt.....+x"));
    assert!(!is_contested(Level::Hard, "O+........+x+++x"));
}
