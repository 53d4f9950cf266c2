//! Turns, production, movement and victory.

use quadrille_core::{Awaiting, Dir, Game, Options, Pos, Seat};
use quadrille_empire::{Action, Blocked, Empire, Id, Kind, Link, Loss};

use crate::board::{Board, board, classic, log_of};

/// The turns, up to `last`, in which player 1 gets a unit.
fn deliveries(board: &mut Board, last: u32) -> Vec<u32> {
    board.wait(last - board.view().turn());
    let view = board.view();
    view.log()
        .iter()
        .filter(|entry| entry.to_string().ends_with("ready."))
        .map(|e| e.turn())
        .collect()
}

#[test]
fn e6_the_unit_table() {
    let row = |k: Kind| format!("{}{} {} {}", k.letter(), k.moves(), k.cost(), k.first_cost());
    let table = "A1 5 6|F8 10 12|P4 15 18|D2 20 24|S2 20 24|T2 30 36|C2 30 36|B2 40 48|Z10 50 60";
    assert_eq!(Kind::ALL.map(row).join("|"), table);
}

#[test]
fn e10_e11_players_alternate_and_both_first_armies_appear_in_turn_6() {
    let mut board = classic("O+.x+");
    assert!(board.game.apply(Seat::TWO.into(), &Action::End).is_err());
    board.wait(4).play("end");
    assert_eq!((board.view().turn(), board.game.awaiting()), (5, Awaiting::Seat(Seat::TWO)));
    board.shows("O+.x+");
    board.play("end").shows("OA.x+");
    board.play("end").shows("OA.xa");
}

#[test]
fn e11_e18_e20_moves_are_spent_singly_and_do_not_carry_over() {
    let mut board = classic("P+ +. ..");
    board.play("move 2 SE;select 1;move 2 S");
    assert_eq!((board.at(2), board.unit(2).moves), ((1, 2), 2));
    board.play("next;move 2 E;move 2 E;move 2 E;move 2 E");
    assert_eq!(board.refusal("move 2 E"), "it has no moves left");
}

#[test]
fn e13_e14_a_new_product_costs_more_the_first_time() {
    let mut board = classic("+++ +O+ +++").after("build 1 fighter;next;build 1 army;next");
    board.play("build 1 army");
    assert_eq!(deliveries(&mut board, 20), [8, 13, 18]);
    assert_eq!(board.refusal("build 1 destroyer"), "only a port can build ships");
    let army = board.unit(4);
    assert_eq!((army.hits, army.moves, army.scanned), (1, 1, true));
}

#[test]
fn e15_units_appear_on_the_first_neighbour_that_suits_them() {
    classic("A.+ aO+ .++").wait(5).shows("A.+ aO+ .A+");
    classic("A.+ aO+ .++").play("build 1 patrol boat").wait(18).shows("A.+ aO+ P++");
    let mut board = classic("A.+ aO+ .++");
    assert_eq!(board.play("build 1 satellite").wait(60).at(3), (1, 1));
}

#[test]
fn e16_e17_a_blocked_city_says_why_once_and_stockpiles_nothing() {
    let mut board = classic("OA");
    board.wait(12);
    assert_eq!(board.log(), "City 1 cannot deliver: no square beside it is free.");
    board.play("disband 2;next;disband 3");
    assert_eq!(deliveries(&mut board, 20), [14, 19]);
}

#[test]
fn e7_e49_only_classic_limits_pieces_and_ids_are_never_reused() {
    let picture = format!("O+ {}", "P".repeat(49));
    let mut board = classic(&picture);
    assert_eq!(board.wait(7).view().cities()[0].blocked, Some(Blocked::PieceLimit));
    assert_eq!(board.play("disband 50;next").unit(51).kind, Kind::Army);
    assert_eq!(crate::board::mainframe(&picture).wait(5).view().piece_count(), 51);
}

#[test]
fn e8_e19_e44_e51_what_directing_a_unit_does() {
    let mut table = String::new();
    for (rules, neighbour) in
        Empire::RULES.iter().flat_map(|r| "+.OTCAap*x".chars().map(move |n| (r, n)))
    {
        table += &format!("{rules} {neighbour}");
        for unit in ['A', 'F', 'D'] {
            let board = board(&Options::new(1).with_rules(*rules), &format!("{unit}{neighbour}"));
            table += &match board.view().prospect(Id(2), Dir::E) {
                Ok(it) => format!(" | {:?}{}", it.effect, it.loss.map_or("", |_| ", lost")),
                Err(_) => format!(" | no: {}", board.refusal("move 2 E")),
            };
        }
        table.push('\n');
    }
    insta::assert_snapshot!(table);
    let low = classic("F.").with_fuel(2, 1);
    assert_eq!(low.view().prospect(Id(2), Dir::E).unwrap().loss, Some(Loss::Crashes));
}

#[test]
fn e37_e38_the_last_city_or_unit_decides_and_satellites_do_not_count() {
    let taken = |picture| classic(picture).logging("move 2 E", "is yours");
    assert_eq!(taken("Ax.p").game.outcome(), None);
    let won = taken("Ax.z");
    assert_eq!(won.game.outcome().unwrap().text, "Player 1 wins: player 2 was defeated in turn 1.");
    assert_eq!(won.refusal("look"), "the game is over");
    assert_eq!(won.enemy().square(Pos::new(45, 20)).terrain, quadrille_empire::Terrain::EnemyCity);
    assert_eq!(won.enemy().opponent().unwrap().history()[0].cities, 2);

    let own_goal = taken("Ax.p").after("end;look;disband 2");
    assert_eq!(own_goal.game.outcome().unwrap().winner, Some(Seat::ONE));
    assert!(log_of(&own_goal.enemy()).ends_with("You are defeated."));
}

#[test]
fn e38_a_player_may_resign() {
    let board = classic("O").after("next;resign");
    assert_eq!(board.game.summary(), "player 2 won in turn 2");
    assert_eq!(log_of(&board.enemy()), "The enemy resigned: you have won.");
    assert_eq!(board.view().history().len(), 2);
}

fn link(secret: u8, next: u8) -> String {
    format!("link {} {}", Link::new([secret; 32]), Link::new([next; 32]).commitment())
}

#[test]
fn e75_a_go_by_mail_begins_with_the_promised_link() {
    let mut board = board(&Options::new(1).with("mail", true), "O");
    assert_eq!(board.refusal("look"), "a go by mail begins with a link");
    board.play(&link(1, 3));
    assert_eq!(board.refusal(&link(3, 5)), "a link is played only to begin a go by mail");
    board.play(&format!("end;{};end", link(2, 4)));
    assert_eq!(board.refusal(&link(9, 5)), "that is not the link that was promised");
    assert_eq!(log_of(&board.clone().after(&link(3, 5)).enemy()), "");
    let relinked = board.after(&format!("re{}", link(9, 5)));
    assert!(log_of(&relinked.enemy()).starts_with("Your opponent lost their secret link"));
}

#[test]
fn e75_the_dice_by_mail_depend_on_both_links_and_not_on_the_seed() {
    let fights = |seed, first, second| {
        let mut board = board(&Options::new(seed).with("mail", true), &"aA ".repeat(18));
        board.play(&format!("{};end;{};look", link(first, 0), link(second, 0)));
        (2..20).for_each(|id| _ = board.play(&format!("move {id} E")));
        board.log()
    };
    assert_eq!(fights(1, 1, 2), fights(2, 1, 2));
    assert_ne!(fights(1, 1, 2), fights(1, 3, 2));
    assert_ne!(fights(1, 1, 2), fights(1, 1, 3));
}
