//! Killing the program between writing a turn file and recording that it has.

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::players::{END, invitation};

#[test]
fn e73_a_kill_just_after_the_turn_file_is_written_loses_nothing() {
    let (ann, bob, first) = invitation();
    bob.open(&first, "").exits(0);
    let name = ann.files().pop().unwrap().replace("work/", "").replace("for-bob", "for-ann");
    let pipe = bob.folder().join(name);
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());

    // The program stops at the pipe. With its folder locked, it can then write the file but
    // cannot record that it did.
    let mut command = bob.command(&["empire", "mail", "open", "received.eml", "--keys", END]);
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let ended = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        bob.mail(&["list"]).out.contains("(file not written)")
    });
    let lock = File::open(bob.home().join("mail")).unwrap();
    lock.lock().unwrap();
    let sent = ended.then(|| std::fs::read_to_string(&pipe).unwrap());
    child.kill().unwrap();
    child.wait().unwrap();
    drop(lock);
    std::fs::remove_file(pipe).unwrap();
    assert!(bob.mail(&["list"]).exits(0).contains("it is Ann's go in turn 2 (file not written)"));

    let third = ann.answer(sent.as_ref().unwrap(), END);
    assert!(bob.twin().open(&third, "").exits(0).contains("Turn 2"));
    assert_eq!(Some(bob.answer(&first, "")), sent, "opening the old file writes the same reply");
    assert!(bob.open(&third, "").exits(0).contains("Turn 2"));
}
