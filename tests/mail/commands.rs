//! The flags and the smaller commands.

use quadrille_core::{Game, Seat};

use crate::players::{END, invitation};
use crate::support::User;

#[test]
fn a_go_writes_only_its_turn_file_and_its_record() {
    let ann = User::new();
    let screen = ann
        .invite(&["--out", "post", "--save", "copy.qdr", "--size", "200x30", "--keys", END])
        .exits(0);
    let files = ann.files();
    let turn = files.last().unwrap().strip_prefix("work/").unwrap();
    assert!(
        turn.starts_with("post/empire-") && turn.ends_with("-turn-001-for-bob.txt"),
        "{files:?}"
    );
    assert!(
        screen.contains("It is Bob's go in turn 1.") && screen.contains(&turn[5..]),
        "{screen}"
    );
    let others =
        files.iter().filter(|path| !path.starts_with("home/mail/") && !path.ends_with(turn));
    assert!(others.eq(["work/copy.qdr"]), "{files:?}");
    ann.run(&["replay", "--verify", "copy.qdr"]).exits(0);
}

#[test]
fn e73_an_unfinished_go_resumes_by_its_file_or_by_name() {
    let (_, bob, first) = invitation();
    bob.open(&first, "<Tab><Del>y").exits(0);
    bob.mail(&["write"]).refused("has no turn file to write: it is your go in turn 1");
    bob.pipe(&first, &["empire", "mail", "open", "-", "--keys", "<Tab><Del>y"]).exits(0);
    let listed = bob.mail(&["list"]).exits(0);
    assert_eq!(&listed[6..], "  Bob v Ann, classic: it is your go in turn 1\n");
    bob.mail(&["resume", &listed[..6], "--keys", "<Tab><Del>y"]).exits(0);
    bob.run(&["resume", "--keys", END]).exits(0);
    assert_eq!(bob.game().view(Seat::TWO).units().len(), 1);
    assert!(bob.last_turn().contains("from Bob to Ann"));
    bob.mail(&["resume", "zzz", "--keys", ""]).refused("there is no mail game `zzz`");
}

#[test]
fn e73_a_finished_go_is_written_again_byte_for_byte_or_with_a_note() {
    let (ann, bob, first) = invitation();
    let again =
        |args: &[&str]| std::fs::read_to_string(ann.mail(args).exits(0).trim_end()).unwrap();
    assert_eq!(again(&["write", "--out", "again"]), first);
    let annotated = again(&["write", "--note", "-- and good luck"]);
    assert!(bob.open(&annotated, "").exits(0).contains("Ann writes: -- and good luck"));
}

#[test]
fn a_folder_that_cannot_be_written_fails_the_script_but_keeps_the_go() {
    let ann = User::new();
    ann.write("post", "a file, not a folder");
    let failed = ann.invite(&["--out", "post", "--keys", END]);
    assert!(failed.err.contains("cannot write"), "{failed:?}");
    assert!(failed.exits(2).contains("Your go is safe"));
    ann.mail(&["write"]).exits(0);
    User::new().answer(&ann.last_turn(), END);
}

#[test]
fn bad_options_start_no_game() {
    let ann = User::new();
    ann.invite(&["--rules", "modern", "--keys", ""]).refused("unknown rule set `modern`");
    ann.invite(&["--cities", "99", "--keys", ""]).refused("`cities` must be from 2 to 20");
    ann.invite(&["--note", &"x".repeat(501), "--keys", ""]).refused("at most 500 characters");
    ann.mail(&["new", "--name", "player 2", "--keys", ""]).refused("different names");
    ann.mail(&["write"]).refused("there is no game by mail here");
    assert_eq!(ann.files(), [""; 0]);
}

#[test]
fn e76_the_help_says_what_is_not_protected() {
    let ann = User::new();
    assert!(ann.mail(&["--help"]).exits(0).contains("not secrecy"));
    assert!(ann.mail(&["--keys", "?"]).exits(0).contains("What is not protected"));
    assert!(
        ann.invite(&["--size", "100x50", "--keys", "?<End>"])
            .exits(0)
            .contains("What is not protected")
    );
}
