//! What can be done to a table, and the keys that do it.

use quadrille_screen::{Command as Button, Input, Key};
use quadrille_taxi::{Action, Command, Guard, Place, Table};

use crate::cards;

/// Something done to a table, whichever key does it.
#[derive(Clone, Debug)]
pub(super) enum Edit {
    Up,
    Down,
    /// On by this many lists.
    List(isize),
    Go(Place),
    NextCommand,
    Command(Command),
    Count(u8),
    CountBy(i8),
    NextGuard,
    Guard(Option<Guard>),
    /// Adds a card after the one at the cursor, or else in the free place there.
    Add(Command),
    AddAt(Place, Command),
    /// Takes a card from one place, and leaves it at another.
    Move(Place, Place),
    /// Deletes a card, and goes to the one before it.
    Remove(Place),
    Insert,
    Delete,
    Undo,
    Paste(String),
    Play(Action),
}

impl Edit {
    /// What an input does under `classic`, in `table`.
    pub(super) fn classic(input: &Input, table: &Table) -> Option<Edit> {
        Some(match *input {
            Input::Key(Key::Up | Key::Char('q')) | Input::Scroll(..=0) => Edit::Up,
            Input::Key(Key::Down | Key::Char('a')) | Input::Scroll(1..) => Edit::Down,
            Input::Key(Key::Char(' ')) => Edit::NextCommand,
            Input::Key(Key::Char(digit @ '1'..='9')) => Edit::Count(digit as u8 - b'0'),
            _ => return cards::edit_for(input, table),
        })
    }

    /// What an input does under `standard`, in `table`.
    pub(super) fn standard(input: &Input, table: &Table) -> Option<Edit> {
        let key = match input {
            Input::Key(key) => *key,
            Input::Paste(text) => return Some(Edit::Paste(text.clone())),
            _ => return Edit::classic(input, table),
        };
        // The rules say why a turn that the level lacks is refused.
        let has_key =
            |command: &&Command| command.callee().is_none() || table.kit.allows(**command);
        let typed = Command::ALL.iter().filter(has_key).find(|&&command| key == key_for(command));
        Some(match key {
            Key::Char(' ') => return None,
            Key::Char('s') => Edit::NextCommand,
            Key::Char('g') if table.kit.guards => Edit::NextGuard,
            Key::Char('u') => Edit::Undo,
            Key::Insert | Key::Char('i') => Edit::Insert,
            Key::Delete | Key::Backspace => Edit::Delete,
            Key::Tab if table.elastic => Edit::List(1),
            Key::BackTab if table.elastic => Edit::List(-1),
            _ => {
                return typed
                    .map(|&command| Edit::Command(command))
                    .or_else(|| Edit::classic(input, table));
            }
        })
    }
}

fn key_for(command: Command) -> Key {
    Key::Char(match command {
        Command::CallA => '[',
        Command::CallB => ']',
        other => other.symbol(),
    })
}

/// The keys that type each command that `table` allows.
pub(super) fn command_keys(table: &Table) -> Vec<Button> {
    let hint = |&command: &Command| Button::new(key_for(command), cards::verb(command));
    table.kit.commands().iter().map(hint).collect()
}
