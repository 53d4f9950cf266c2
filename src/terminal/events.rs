//! Reading the keyboard and mouse.

use std::sync::mpsc::Sender;

use crossterm::event::{
    self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use quadrille_ui::{Input, Key};

pub(super) enum Event {
    Input(Input),
    /// The window has changed size, or the player wants it redrawn.
    Resize,
    Leave,
    /// Something has come over the network.
    Arrival,
    /// Ctrl-Z.
    #[cfg(unix)]
    Suspend,
    /// SIGTSTP.
    #[cfg(unix)]
    Stop,
    /// SIGCONT.
    #[cfg(unix)]
    Continued,
}

/// Sends the terminal's events from a thread that is never joined: crossterm can spin for ever
/// once the terminal has gone, and leaving must not wait for it.
pub(super) fn read(sender: Sender<Event>) {
    std::thread::spawn(move || {
        let send = |event| drop(sender.send(event));
        while let Ok(event) = event::read() {
            match event {
                event::Event::Key(key) => translate(key, send),
                event::Event::Mouse(mouse) => match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => {
                        send(Event::Input(Input::Click(mouse.column, mouse.row)))
                    }
                    MouseEventKind::Drag(MouseButton::Left) => {
                        send(Event::Input(Input::Drag(mouse.column, mouse.row)))
                    }
                    MouseEventKind::ScrollUp => send(Event::Input(Input::Scroll(-1))),
                    MouseEventKind::ScrollDown => send(Event::Input(Input::Scroll(1))),
                    _ => {}
                },
                event::Event::Paste(text) => send(Event::Input(Input::Paste(text))),
                event::Event::Resize(..) => send(Event::Resize),
                event::Event::FocusGained | event::Event::FocusLost => {}
            }
        }
        send(Event::Leave);
    });
}

fn translate(event: KeyEvent, send: impl Fn(Event)) {
    let pressed = event.kind == KeyEventKind::Press;
    let control = event.modifiers.contains(KeyModifiers::CONTROL);
    let alt = event.modifiers.contains(KeyModifiers::ALT);
    let shift = event.modifiers.contains(KeyModifiers::SHIFT);
    let key = match event.code {
        // Windows reports AltGr as Control and Alt.
        KeyCode::Char(c) if control && !alt => match c.to_ascii_lowercase() {
            'c' | '\\' | '4' if pressed => return send(Event::Leave),
            'l' if pressed => return send(Event::Resize),
            #[cfg(unix)]
            'z' if pressed => return send(Event::Suspend),
            'j' => Key::Enter,
            'h' => Key::Backspace,
            _ => return,
        },
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Insert => Key::Insert,
        KeyCode::Up if shift => Key::ShiftUp,
        KeyCode::Down if shift => Key::ShiftDown,
        KeyCode::Left if shift => Key::ShiftLeft,
        KeyCode::Right if shift => Key::ShiftRight,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::F(number) => Key::F(number),
        _ => return,
    };
    // Esc and then a quick key reach us as that key with Alt.
    if alt && !control && pressed && matches!(key, Key::Char(_) | Key::Enter) {
        send(Event::Input(Key::Esc.into()));
    }
    send(Event::Input(match event.kind {
        KeyEventKind::Press => Input::Key(key),
        KeyEventKind::Repeat => Input::Repeat(key),
        KeyEventKind::Release => Input::Release(key),
    }));
}
