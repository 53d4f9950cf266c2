//! Steps, looks, time and towns.

use quadrille_core::Game;
use quadrille_exile_engine::{Mode, Prompt};

use crate::support::{Play, corridor, setup};

#[test]
fn a_chain_runs_before_the_move_and_a_refused_step_takes_no_time() {
    let blocked = Play::new(&corridor("go: Increment Flag 0:1\nCan't Enter"), "H").then("E E");
    assert_eq!((blocked.at(), blocked.flag("0:1"), blocked.view().age()), ((1, 1), 2, 0));
    let walled = Play::new(&corridor("go: Change Terrain 2,1 terrain=wall"), "H").then("E");
    assert_eq!(walled.at(), (1, 1));
    let cleared = Play::new(&corridor("go: Can't Enter\nCan't Enter block=no"), "H").then("E");
    assert_eq!((cleared.at(), cleared.view().age()), ((2, 1), 1));
}

#[test]
fn node_fifty_and_secret_passages_force_the_step() {
    for first in ["50 go: No Special", "go: Secret Passage"] {
        let text = corridor(&format!("{first}\nChange Terrain 2,1 terrain=wall"));
        assert_eq!(Play::new(&text, "H").then("E").at(), (2, 1), "{first}");
    }
}

#[test]
fn a_squares_later_spot_runs_after_stairs_only_if_they_lead_to_the_same_town() {
    let later = |town: u8, revision| {
        let text = corridor(&format!(
            "at 2,1 spot=later\ngo: Stairway to=1,1 town={town} forced=1\nlater: Set Flag 0:1
            town\nmap\n ...\n ...\nend"
        ));
        Play::under(&setup(&text, "H"), revision).then("E").flag("0:1")
    };
    assert_eq!([later(0, 2), later(1, 2), later(0, 1)], [1, 0, 0]);
}

#[test]
fn a_spot_in_a_wall_runs_only_when_looked_at() {
    let play = Play::new(&corridor("at 1,0 spot=go\ngo: Increment Flag 0:1"), "H").then("N");
    assert_eq!(play.flag("0:1"), 0);
    let play = play.then("look(1,0) look(2,1)");
    assert_eq!((play.flag("0:1"), play.view().age()), (2, 0));
}

#[test]
fn looks_in_combat_are_measured_from_where_it_began() {
    let play = Play::new(&corridor("at 5,1 spot=go\ngo: Increment Flag 0:1"), "H");
    let play = play.then("combat E E E look(5,1)");
    assert_eq!(play.flag("0:1"), 1);
    assert_eq!(play.then("look(2,1)").flag("0:1"), 2);
}

#[test]
fn doors_open_and_signs_are_read() {
    let text = "town\nmap\n @+.\n ?##\nlegend\n ? sign sign=\"Mind the door.\"\nend";
    let play = Play::new(text, "H").then("S");
    assert_eq!(play.said(), "Mind the door.");
    assert_eq!(play.refusal("look(2,0)"), "nobody can see that square");
    let play = play.then("E");
    assert_eq!((play.at(), play.terrain(1, 0)), ((0, 0), 129));
    assert_eq!(play.then("E").at(), (1, 0));
}

#[test]
fn a_conveyor_carries_and_cannot_be_walked_against() {
    let text = corridor("terrain belt property=conveyor-east\nat 3,1 belt\ngo: No Special");
    let play = Play::new(&text, "H").then("E E");
    assert_eq!(play.at(), (4, 1));
    assert_eq!(play.then("W").at(), (4, 1));
}

#[test]
fn timers_fire_in_order_and_a_countdown_counts_the_step_that_set_it() {
    let play = Play::new(
        &corridor(
            "timer every=2 run=local
            go: Start Town Timer 3 run=ring
            ring: Set Flag 0:1
            local: Increment Flag 0:2
            scenario
            timer every=2 run=global
            global: Copy Flag 0:3 from=0:2",
        ),
        "H",
    );
    let play = play.then("E pause");
    assert_eq!(play.row(3), [0, 1, 1]);
    assert_eq!(play.then("pause").row(3), [1, 1, 1]);
}

const TWO_TOWNS: &str = "
town upper
map
  @.>
legend
  > stairs spot=down
end
on-entry arrive
on-exit west=away
arrive: Increment Flag 0:1
away: Set Flag 0:2
down: Change Terrain 1,0 terrain=grass
      Generic Stairway to=1,0 town=1 -> 7
7: Set Flag 0:3
town lower
map
  ...
end
on-entry below
below: Copy Flag 0:5 from=0:4
7: Set Flag 0:4
";

#[test]
fn the_entry_node_runs_on_every_arrival_but_the_first() {
    let play = Play::new(TWO_TOWNS, "H");
    assert_eq!(play.flag("0:1"), 0);
    let play = play.then("W");
    assert_eq!((play.view().mode(), play.row(2)), (Mode::Outdoors, vec![0, 1]));
    assert!(matches!(play.view().prompt(), Some(Prompt::Towns { towns }) if towns.len() == 2));
    assert_eq!(play.then("town(0)").flag("0:1"), 1);

    let mut named = setup(TWO_TOWNS, "H");
    (named.town, named.set) = (Some("upper".into()), vec!["0:1=5".into()]);
    assert_eq!(Play::of(&named).flag("0:1"), 6);
}

#[test]
fn stairs_go_on_in_the_new_list_and_terrain_is_forgotten() {
    let play = Play::new(TWO_TOWNS, "H").then("E E answer(2)");
    assert_eq!((play.view().town(), play.at(), play.row(5)), (1, (1, 0), vec![0, 0, 0, 1, 1]));
    assert_eq!(play.then("N town(0)").terrain(1, 0), 170);
    let in_combat = Play::new(TWO_TOWNS, "H").then("E combat E");
    assert_eq!((in_combat.view().town(), in_combat.at()), (0, (1, 0)));
    assert!(in_combat.0.outcome().is_none());
}
