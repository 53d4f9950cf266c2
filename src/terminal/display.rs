//! The terminal's modes, and drawing only what has changed.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::{Hide, Show};
use crossterm::event::{
    DisableBracketedPaste, EnableBracketedPaste, KeyboardEnhancementFlags,
    PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};
use quadrille_ui::App;
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;

static ENTERED: AtomicBool = AtomicBool::new(false);

/// Asks for clicks, drags and the wheel. crossterm's own command also asks for every movement, which
/// would wake an idle game.
fn set_mouse(out: &mut impl Write, on: bool) -> io::Result<()> {
    match (cfg!(windows), on) {
        (true, true) => queue!(out, crossterm::event::EnableMouseCapture),
        (true, false) => queue!(out, crossterm::event::DisableMouseCapture),
        (false, true) => out.write_all(b"\x1b[?1000h\x1b[?1002h\x1b[?1006h"),
        (false, false) => out.write_all(b"\x1b[?1006l\x1b[?1002l\x1b[?1000l"),
    }
}

/// Whether the terminal is one that can report key releases. Asking it would hold up the first
/// frame on every terminal that does not answer.
fn reports_releases() -> bool {
    let names =
        ["TERM", "TERM_PROGRAM"].map(|name| std::env::var(name).unwrap_or_default().to_lowercase());
    let known = ["kitty", "foot", "alacritty", "ghostty", "wezterm", "iterm"];
    cfg!(unix) && names.iter().any(|name| known.iter().any(|known| name.contains(known)))
}

/// Gives the terminal back as it was found. Any thread may call it, any number of times.
pub(super) fn restore() {
    if !ENTERED.swap(false, Ordering::SeqCst) {
        return;
    }
    // If the terminal has gone, there is nothing to restore.
    let mut out = io::stdout();
    if reports_releases() {
        let _ = queue!(out, PopKeyboardEnhancementFlags);
    }
    let _ = set_mouse(&mut out, false);
    let _ = execute!(out, DisableBracketedPaste, LeaveAlternateScreen, Show);
    // In the background the modes are the shell's, and changing them would stop the program.
    #[cfg(unix)]
    if super::signals::in_background() {
        return;
    }
    let _ = terminal::disable_raw_mode();
}

pub(super) struct Display {
    out: BufWriter<Stdout>,
    /// What the terminal shows.
    shown: Buffer,
    mouse: bool,
}

impl Display {
    pub(super) fn enter() -> io::Result<Display> {
        // The screens have already dropped their colours under NO_COLOR. crossterm's own way of
        // doing so would cancel reverse and dim as well.
        crossterm::style::force_color_output(true);
        let out = BufWriter::with_capacity(1 << 16, io::stdout());
        let mut display = Display { out, shown: Buffer::default(), mouse: false };
        display.set_modes()?;
        Ok(display)
    }

    fn set_modes(&mut self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        ENTERED.store(true, Ordering::SeqCst);
        self.mouse = false;
        queue!(self.out, EnterAlternateScreen, Hide, EnableBracketedPaste)?;
        if reports_releases() {
            let flags = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
                | KeyboardEnhancementFlags::REPORT_EVENT_TYPES;
            queue!(self.out, PushKeyboardEnhancementFlags(flags))?;
        }
        self.out.flush()
    }

    /// Sets the terminal up again after the shell has had it.
    #[cfg(unix)]
    pub(super) fn take_back(&mut self, app: &mut App) -> io::Result<()> {
        restore();
        self.set_modes()?;
        self.fit(app);
        Ok(())
    }

    /// Tells `app` the terminal's size, and has the next frame drawn whole.
    pub(super) fn fit(&mut self, app: &mut App) {
        // A terminal that was never told its size reports none.
        let (width, height) =
            terminal::size().ok().filter(|&size| size != (0, 0)).unwrap_or((80, 24));
        app.resize(width, height);
        self.shown = Buffer::default();
    }

    pub(super) fn draw(&mut self, app: &mut App) -> io::Result<()> {
        if self.mouse == app.flags().selectable {
            self.mouse = !self.mouse;
            set_mouse(&mut self.out, self.mouse)?;
        }
        let frame = app.draw();
        if self.shown.area != frame.area {
            self.shown = Buffer::empty(frame.area);
            queue!(self.out, Clear(ClearType::All))?;
        }
        let changes = self.shown.diff(frame);
        if !changes.is_empty() {
            CrosstermBackend::new(&mut self.out).draw(changes.into_iter())?;
            self.shown.content.clone_from(&frame.content);
        }
        self.out.flush()
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        restore();
    }
}
