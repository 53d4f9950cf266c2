//! Signals, job control, and noticing that the terminal has gone.

use std::io;
use std::sync::mpsc::Sender;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{Signal, getpgrp, kill_current_process_group};
use rustix::termios::tcgetpgrp;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;

use super::events::Event;

pub(super) fn watch(sender: &Sender<Event>) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
    let (on_signal, on_hangup) = (sender.clone(), sender.clone());
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let _ = on_signal.send(match signal {
                SIGTSTP => Event::Stop,
                SIGCONT => Event::Continued,
                _ => Event::Leave,
            });
        }
    });
    // SIGHUP does not reach a program whose terminal is not its controlling one.
    std::thread::spawn(move || {
        let out = io::stdout();
        let mut watched = [PollFd::new(&out, PollFlags::empty())];
        while poll(&mut watched, None) == Err(Errno::INTR) {}
        if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            let _ = on_hangup.send(Event::Leave);
        }
    });
    Ok(())
}

/// Sends SIGTSTP to the whole foreground job, as the terminal would outside raw mode, so that a
/// script that started us stops too. Says whether it did.
pub(super) fn suspend_job() -> bool {
    tcgetpgrp(io::stdout()) == Ok(getpgrp()) && kill_current_process_group(Signal::TSTP).is_ok()
}

/// Stops the process until it is continued.
pub(super) fn stop() {
    let _ = signal_hook::low_level::raise(SIGSTOP);
}
