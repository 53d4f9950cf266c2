//! Fights and assaults.

use quadrille_core::{Dir, Pos, Seat};
use quadrille_empire::{Id, Kind, Odds};
use serde::Deserialize;

use crate::board::{Board, classic, log_of};

#[derive(Debug, Deserialize)]
struct Row {
    attacker: Kind,
    attacker_hits: u8,
    defender: Kind,
    defender_hits: u8,
    win_numerator: u32,
    win_denominator: u32,
    #[serde(default)]
    attacker_drowns_on_win: bool,
}

fn reference_rows() -> Vec<Row> {
    let lines = include_str!("../data/combat-odds.jsonl").lines();
    let rows: Vec<Row> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(rows.len() > 64);
    rows
}

#[test]
fn e26_the_odds_shown_are_exact() {
    for row in reference_rows() {
        let odds =
            Odds::of_fight((row.attacker, row.attacker_hits), (row.defender, row.defender_hits));
        assert_eq!((odds.wins, odds.out_of), (row.win_numerator, row.win_denominator), "{row:?}");
    }
    let board = classic("Db").with(Seat::TWO, 2, &[("damage", 9)]);
    let odds = board.view().prospect(Id(2), Dir::E).unwrap().odds.unwrap();
    assert_eq!((odds.wins, odds.out_of, odds.per_mille()), (3, 512, 6), "damage is hidden");
}

#[test]
fn e26_fights_are_won_as_often_as_the_odds_say() {
    const PAIRS: u32 = 48;
    const SEEDS: u64 = 16;
    for row in reference_rows() {
        let (own, enemy) = (row.attacker.letter(), row.defender.letter().to_ascii_lowercase());
        let line = |letter: char| letter.to_string().repeat(PAIRS as usize);
        let hurt = |json: &mut serde_json::Value| {
            let damage =
                [row.attacker.hits() - row.attacker_hits, row.defender.hits() - row.defender_hits];
            for (side, damage) in damage.into_iter().enumerate() {
                let units = json["sides"][side]["units"].as_array_mut().unwrap();
                units.iter_mut().for_each(|unit| unit[4]["damage"] = damage.into());
            }
        };
        let board = classic(&format!("{} {}", line(own), line(enemy))).edited(hurt).unwrap();
        let attacks: Vec<_> = (2..PAIRS + 2).map(|id| format!("move {id} S")).collect();
        let (mut wins, mut drowned) = (0, 0);
        for seed in 0..SEEDS {
            let fought = board.reseeded(seed).after(&attacks.join(";"));
            wins += PAIRS as usize - fought.enemy().units().len();
            drowned += fought.log().matches("drowned").count();
        }
        let chance = f64::from(row.win_numerator) / f64::from(row.win_denominator);
        let expected = f64::from(PAIRS) * SEEDS as f64 * chance;
        let tolerance = 4.0 * (expected * (1.0 - chance)).sqrt() + 1.0;
        assert!((wins as f64 - expected).abs() < tolerance, "{wins} wins for {row:?}");
        assert_eq!(drowned, if row.attacker_drowns_on_win { wins } else { 0 }, "{row:?}");
    }
}

fn won(picture: &str) -> Board {
    classic(picture).logging("move 2 E", "destroyed an enemy")
}

#[test]
fn e26_a_winner_advances_drowns_or_stays() {
    for (before, after) in [("Aa", "+A"), ("Fa", ".F"), ("Ap", "+."), ("Pa", "P+"), ("Af", "A.")] {
        let board = won(before);
        board.shows(after);
        assert_eq!(board.view().sightings().count(), 0, "{before}");
    }
    let fighter = won("Fpp");
    assert_eq!((fighter.unit(2).moves, fighter.unit(2).fuel), (7, 31));
    fighter.lucky("move 2 E", |board| board.enemy().units().is_empty()).shows("..F");
    assert_eq!(won("Pa").unit(2).moves, 3);
}

#[test]
fn e26_the_defender_stays_and_the_winner_keeps_its_damage() {
    let board = classic("Sb").lucky("move 2 E", |board| {
        board.enemy().units().first().is_some_and(|ship| ship.hits == 4)
    });
    board.shows(".b");
    assert_eq!(board.log(), "Submarine 2 was lost attacking an enemy battleship.");
    assert_eq!(
        log_of(&board.enemy()),
        "Battleship 2 destroyed an attacking submarine, 4 hits left."
    );
    assert_eq!(board.after("end").enemy().units()[0].moves, 2, "E20: damage does not slow it");
}

#[test]
fn e27_an_assault_is_an_even_chance_and_the_army_survives_it() {
    let board = classic("A*");
    let outcomes: Vec<_> = (0..400).map(|seed| board.reseeded(seed).after("move 2 E")).collect();
    assert!(outcomes.iter().all(|board| board.at(2) == (0, 0) && board.unit(2).moves == 0));
    let taken = outcomes.iter().filter(|board| board.view().cities().len() == 2).count();
    assert!((165..235).contains(&taken), "{taken}");
}

#[test]
fn e27_a_taken_city_starts_afresh_on_armies() {
    let board = classic("Ax+p").after("end;look;build 1 fighter;rally 1 5,5;end;look");
    let board = board.logging("move 2 E", "is yours");
    let city = board.view().city_at(Pos::new(1, 0)).unwrap();
    assert_eq!((city.id, city.product, city.countdown), (Id(3), Kind::Army, 6));
    assert_eq!(city.rally_point(Kind::Fighter), None);
    assert!(board.view().seen().contains(Pos::new(2, 0)));
}

#[test]
fn e27_at_the_piece_limit_the_army_makes_room_for_the_city() {
    let board = classic(&format!("A* {}", "P".repeat(48))).logging("move 2 E", "is yours");
    board.shows("+O");
    assert_eq!(board.view().piece_count(), 50);
}

#[test]
fn e19_a_fighter_at_an_enemy_city_is_shot_down() {
    let board = classic("Fx").after("move 2 E");
    board.shows(".x");
    assert_eq!(log_of(&board.enemy()), "City 1 held against an enemy fighter.");
}

#[test]
fn e39_reordering_units_does_not_reroll_a_fight() {
    let board = classic("Dd. Dd. P..");
    let fates: std::collections::BTreeSet<_> = (0..40)
        .map(|seed| {
            let hits = |commands| {
                let board = board.reseeded(seed).after(commands);
                [2, 3].map(|id| board.view().unit(Id(id)).map(|unit| unit.hits))
            };
            assert_eq!(hits("move 2 E;move 3 E"), hits("move 3 E;move 4 E;look;move 2 E"));
            hits("move 2 E;move 3 E")
        })
        .collect();
    assert!(fates.len() > 8, "{fates:?}");
}
