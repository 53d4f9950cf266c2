//! Standard streams and named files, as every command uses them.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use quadrille_core::{Job, Progress, text};

use crate::cli::Failure;
use crate::disk;

static STDIN_WAS_A_FILE: AtomicBool = AtomicBool::new(false);

/// Whether `-` has used up standard input, so that keys must come from the terminal itself.
pub(crate) fn stdin_was_a_file() -> bool {
    STDIN_WAS_A_FILE.load(Ordering::Relaxed)
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file's name for messages.
pub(crate) fn name(path: &Path) -> String {
    match is_stdin(path) {
        true => "standard input".into(),
        false => text::clean(&path.to_string_lossy()).into_owned(),
    }
}

/// `cannot VERB FILE: CAUSE`.
pub(crate) fn cannot(verb: &str, path: &Path, cause: impl Display) -> Failure {
    Failure::new(format!("cannot {verb} {}: {cause}", name(path)))
}

/// Reads a file, or standard input for `-`, refusing more than `limit` bytes.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Failure> {
    let bytes = if is_stdin(path) {
        STDIN_WAS_A_FILE.store(true, Ordering::Relaxed);
        let mut bytes = Vec::new();
        io::stdin().take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    } else {
        disk::read_start(path, limit + 1)
    };
    let bytes = bytes.map_err(|cause| cannot("read", path, cause))?;
    text::check_size(bytes.len(), limit).map_err(|cause| cannot("read", path, cause))?;
    Ok(bytes)
}

/// As [`read`], decoded however an editor saved it.
pub(crate) fn read_text(path: &Path, limit: usize) -> Result<String, Failure> {
    let bytes = read(path, limit)?;
    Ok(text::decode(&bytes, limit).map_err(|cause| cannot("read", path, cause))?.into_owned())
}

/// Replaces a file wholly or not at all, making its folder if need be.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    disk::replace(path, bytes).map_err(|cause| cannot("write", path, cause))
}

/// Writes to standard output. A closed pipe is not an error.
pub(crate) fn print(text: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("cannot write to standard output: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Prints a value as one line of JSON.
pub(crate) fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    print(&(serde_json::to_string(value)? + "\n"))
}

/// Writes lines to standard error, less any control characters.
pub(crate) fn warn(message: &str) {
    let lines: String = message.lines().map(|line| format!("{}\n", text::clean(line))).collect();
    // With standard error gone too, there is nobody left to tell.
    let _ = io::stderr().write_all(lines.as_bytes());
}

/// Progress on standard error, shown only on a terminal and only once work has taken a second.
/// It can be shared between threads, and disappears when dropped.
pub(crate) struct Meter {
    began: Instant,
    bar: ProgressBar,
}

impl Meter {
    pub(crate) fn new() -> Meter {
        Meter { began: Instant::now(), bar: ProgressBar::no_length() }
    }

    pub(crate) fn show(&self, progress: Progress) {
        if self.began.elapsed() < Duration::from_secs(1) {
            return;
        }
        let template = match progress.total {
            Some(_) => "{bar:30} {human_pos}/{human_len} {msg}, {elapsed}",
            None => "{spinner} {human_pos} {msg}, {elapsed}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            self.bar.set_style(style.progress_chars("=> ").tick_chars("-\\|/ "));
        }
        self.bar.update(|state| {
            state.set_len(progress.total.unwrap_or(u64::MAX));
            state.set_pos(progress.done);
        });
        self.bar.set_message(progress.label);
    }

    /// Runs `print` with the meter off the screen.
    pub(crate) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        if self.began.elapsed() < Duration::from_secs(1) {
            print()
        } else {
            self.bar.suspend(print)
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// Runs a job to its end, with a [`Meter`].
pub(crate) fn run_job<J: Job + ?Sized>(job: &mut J) -> J::Output {
    let meter = Meter::new();
    loop {
        match job.advance(10_000) {
            Some(output) => return output,
            None => meter.show(job.progress()),
        }
    }
}
