//! Running the real binary in folders of its own, with or without a terminal.
// Each test binary uses its own part of this.
#![allow(dead_code)]

#[cfg(unix)]
pub(crate) mod pty;

use std::path::{Path, PathBuf};

use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_quadrille");

/// A user: a working folder and a data folder.
pub(crate) struct User {
    root: TempDir,
}

/// How a run ended.
#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Ran {
    /// Standard output, insisting on this exit status.
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> String {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self.out
    }

    /// Insists on exit status 2, no output, and an error that mentions `cause`.
    #[track_caller]
    pub(crate) fn refused(self, cause: &str) -> String {
        assert_eq!((self.code, self.out.as_str()), (2, ""), "{}", self.err);
        assert!(self.err.contains(cause), "{cause:?} is not in: {}", self.err);
        self.err
    }
}

impl User {
    pub(crate) fn new() -> User {
        let user = User { root: TempDir::new().unwrap() };
        std::fs::create_dir(user.folder()).unwrap();
        user
    }

    /// The working folder.
    pub(crate) fn folder(&self) -> PathBuf {
        self.root.path().join("work")
    }

    /// The data folder.
    pub(crate) fn home(&self) -> PathBuf {
        self.root.path().join("home")
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.folder().join(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder().join(name)).unwrap()
    }

    /// Every file in both folders, as `work/NAME` or `home/NAME`, in order.
    pub(crate) fn files(&self) -> Vec<String> {
        fn walk(folder: &Path) -> Vec<PathBuf> {
            let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
            entries.flat_map(|path| if path.is_dir() { walk(&path) } else { vec![path] }).collect()
        }
        let relative = |path: &PathBuf| {
            path.strip_prefix(self.root.path()).unwrap().to_string_lossy().replace('\\', "/")
        };
        let mut files: Vec<String> = walk(self.root.path()).iter().map(relative).collect();
        files.sort();
        files
    }

    pub(crate) fn command(&self, args: &[&str]) -> std::process::Command {
        let mut command = std::process::Command::new(BINARY);
        command
            .args(args)
            .current_dir(self.folder())
            .env("QUADRILLE_HOME", self.home())
            .env_remove("NO_COLOR");
        command
    }

    pub(crate) fn run(&self, args: &[&str]) -> Ran {
        self.pipe("", args)
    }

    /// Runs with `input` on standard input.
    pub(crate) fn pipe(&self, input: impl AsRef<[u8]>, args: &[&str]) -> Ran {
        let mut command = assert_cmd::Command::from_std(self.command(args));
        let output = command.write_stdin(input.as_ref()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}
