//! Each file that must be refused (E73, E74), and adoption.

use crate::players::{END, invitation};
use crate::support::User;

/// Insists that opening `turn` fails for `cause` and touches nothing.
#[track_caller]
fn refuses(user: &User, turn: &str, cause: &str) {
    user.write("received.eml", turn);
    let before = (user.data(), user.files());
    user.open(turn, END).refused(&format!("cannot open received.eml: {cause}"));
    assert!((user.data(), user.files()) == before);
}

#[test]
fn e73_each_wrong_file_has_its_own_message_and_changes_nothing() {
    let (ann, bob, first) = invitation();
    let early_ann = ann.twin();
    let second = bob.answer(&first, END);
    let other_ann = ann.twin();
    other_ann.answer(&second, &format!("<Tab><Del>y{END}"));
    let third = ann.answer(&second, END);
    let fourth = bob.answer(&third, END);

    refuses(&ann, "Dear Ann,", "it holds no Empire turn");
    refuses(&ann, &fourth[..600], "it is damaged: the turn is cut short");
    let altered =
        format!("{}{}", &fourth[..600], fourth[600..].replacen(char::is_alphanumeric, "", 1));
    refuses(&ann, &altered, "it is damaged: its checksum does not match");
    refuses(&invitation().0, &fourth, "it is from another game");
    refuses(&ann, &third, "it is your own turn 2: send it to Bob");
    refuses(&ann, &second, "you have already played it");
    refuses(&early_ann, &fourth, "it is too far ahead");
    refuses(&other_ann, &fourth, "it answers some other file");
    refuses(&ann, &User::new().answer(&first, END), "it is a second version of Bob's turn 1");
    ann.mail(&["open", "nowhere.txt", "--keys", ""]).refused("cannot read nowhere.txt");
    assert!(ann.open(&fourth, "").exits(0).contains("Turn 3"));
}

#[test]
fn e74_a_go_played_from_an_edited_record_is_refused() {
    let (ann, bob, first) = invitation();
    bob.open(&first, "").exits(0);
    let record = std::fs::read_to_string(bob.record_path()).unwrap();
    let (body, _) = record.rsplit_once("\nchecksum ").unwrap();
    let cheat = quadrille_core::Record::seal(body.replace(r#""A",5,"#, r#""A",1,"#));
    std::fs::write(bob.record_path(), cheat).unwrap();
    refuses(
        &ann,
        &bob.answer(&first, END),
        "it does not replay: its commands do not lead to the state",
    );
}

#[test]
fn e73_e75_a_player_who_lost_everything_adopts_after_a_warning() {
    let (ann, bob, first) = invitation();
    let third = ann.answer(&bob.answer(&first, END), END);
    let new_bob = User::new();
    let advice = new_bob.open(&third, END).refused("add --adopt");
    assert!(advice.contains("cannot be checked"));

    let adopted = new_bob.mail(&["open", "received.eml", "--adopt", "--keys", END]);
    assert!(adopted.err.contains("cannot be checked"));
    adopted.exits(0);
    assert!(
        ann.open(&new_bob.last_turn(), "")
            .exits(0)
            .contains("Your opponent lost their secret link")
    );
}
