//! The keys and buttons on offer.

use quadrille_rogue::{Ending, FULL_HP, TELEPORT_COST, View};
use quadrille_screen::widgets::Speed;
use quadrille_screen::{Command, Key, Medium};

use crate::{tactics, words};

fn share() -> Command {
    Command::char('l', "share").icon("link")
}

fn daily() -> Command {
    Command::char('h', "daily").icon("star")
}

fn leave() -> Command {
    Command::char('q', "leave").icon("home").rare()
}

pub(crate) fn playing(view: &View, shows_tactics: bool, medium: Medium) -> Vec<Command> {
    let seeks_amulet = words::destination(view).is_some_and(|(_, name)| name == "Amulet");
    let (goal, icon) = match view.has_amulet() {
        _ if seeks_amulet => (medium.pick("Amulet", "to the Amulet"), "amulet"),
        true => (medium.pick("stairs", "to the stairs"), "stairs-up"),
        false => (medium.pick("stairs", "to the stairs"), "stairs-down"),
    };
    let teleport = Command::char('t', "teleport").icon("teleport").irreversible();
    let usable = |is_usable: bool| medium.is_terminal() || is_usable;
    let mut commands = vec![
        Command::group("wasd ←↑↓→", "move"),
        Command::group("Shift+→", "run"),
        Command::char('g', goal).icon(icon).repeatable().enabled(usable(!view.sealed())),
        Command::char('c', medium.pick("coin", "to a coin")).icon("coin").repeatable(),
        Command::char('r', "rest").icon("heart").enabled(usable(view.hp() < FULL_HP)),
        Command { primary: view.sealed(), ..teleport }
            .enabled(usable(view.sealed() || view.score() >= TELEPORT_COST)),
    ];
    commands.extend(medium.is_terminal().then(|| Command::char('.', "wait")));
    commands.extend([
        tactics::command(shows_tactics, medium),
        share().rare(),
        daily().rare(),
        leave(),
    ]);
    commands.extend([Command::menu(), Command::help()]);
    commands
}

pub(crate) fn watching(speed: &Speed) -> Vec<Command> {
    let take_over = Command::new(Key::Enter, "take over").icon("continue");
    speed.keys().into_iter().chain([take_over, leave(), Command::menu(), Command::help()]).collect()
}

/// The answers to the card that ends a game, and the other things that it offers.
pub(crate) fn ending(view: &View) -> (Vec<Command>, Vec<Command>) {
    let again = Command::char('n', "new game").icon("play").primary();
    let died = view.ending() == Some(Ending::Lose);
    let last_turns = died.then(|| Command::char('r', "last turns").icon("replay"));
    let others = [share(), Command::char('o', "same cave").icon("restart"), daily()];
    (
        vec![again, Command::new(Key::Enter, "leave").icon("home"), Command::menu()],
        last_turns.into_iter().chain(others).collect(),
    )
}
