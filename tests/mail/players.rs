//! A user who plays by mail.

use quadrille_core::{Record, Recording};
use quadrille_empire::Empire;

use crate::support::{Ran, User};

/// The keys that end a go.
pub(crate) const END: &str = "ey";

impl User {
    /// Runs `quadrille empire mail`.
    pub(crate) fn mail(&self, args: &[&str]) -> Ran {
        self.run(&[&["empire", "mail"], args].concat())
    }

    /// Starts a game as Ann against Bob, with further arguments.
    pub(crate) fn invite(&self, args: &[&str]) -> Ran {
        self.mail(&[&["new", "--name", "Ann", "--opponent", "Bob", "--seed", "7"], args].concat())
    }

    /// Opens a turn file and presses keys.
    pub(crate) fn open(&self, turn: &str, keys: &str) -> Ran {
        self.write("received.eml", turn);
        self.mail(&["open", "received.eml", "--keys", keys])
    }

    /// Plays a go and returns its turn file.
    #[track_caller]
    pub(crate) fn answer(&self, turn: &str, keys: &str) -> String {
        self.open(turn, keys).exits(0);
        self.last_turn()
    }

    /// The latest turn file in the working folder.
    #[track_caller]
    pub(crate) fn last_turn(&self) -> String {
        let files = self.files();
        let name = files.iter().filter_map(|path| path.strip_prefix("work/empire-")).next_back();
        self.read(&format!("empire-{}", name.expect("a turn file was written")))
    }

    /// Each file in the data folder, with its contents.
    pub(crate) fn data(&self) -> Vec<(String, Vec<u8>)> {
        let read = |path: &String| {
            let name = path.strip_prefix("home/")?;
            Some((name.to_owned(), std::fs::read(self.home().join(name)).ok()?))
        };
        self.files().iter().filter_map(read).collect()
    }

    /// Another user, with a copy of this one's data folder.
    pub(crate) fn twin(&self) -> User {
        let twin = User::new();
        std::fs::create_dir_all(twin.home().join("mail")).unwrap();
        for (name, bytes) in self.data() {
            std::fs::write(twin.home().join(name), bytes).unwrap();
        }
        twin
    }

    /// The path of the only game's record.
    pub(crate) fn record_path(&self) -> std::path::PathBuf {
        self.home()
            .join(self.data().into_iter().find(|(name, _)| name.ends_with(".qdr")).unwrap().0)
    }

    /// The only game, with nothing hidden.
    pub(crate) fn game(&self) -> Empire {
        let record = Record::read(&std::fs::read(self.record_path()).unwrap()).unwrap();
        Recording::<Empire>::resume(record).unwrap().game().clone()
    }
}

/// Ann, Bob, and Ann's first file.
pub(crate) fn invitation() -> (User, User, String) {
    let ann = User::new();
    ann.invite(&["--keys", END]).exits(0);
    let first = ann.last_turn();
    (ann, User::new(), first)
}

/// A turn as it arrives after two people have quoted it.
pub(crate) fn emailed(turn: &str) -> String {
    let quoted: String = turn.lines().map(|line| format!("> > {line}\r\n")).collect();
    format!("Hello!\r\n\r\n{quoted}\r\n-- \r\nA friend\r\n")
}
