//! What a player waits for: the first frame, and the frame after a key.

#[path = "../tests/support/mod.rs"]
mod support;

use std::rc::Rc;
use std::sync::LazyLock;

use divan::Bencher;
use quadrille_core::{Game, Options, Player, Record, Seat};
use quadrille_driver::{HUMAN, MemoryHost, Table};
use quadrille_empire::Empire;
use quadrille_empire::computer::{Computer, Level};
use quadrille_ui::{App, Opening, Settings, parse_keys};
use ratatui::backend::{Backend, CrosstermBackend};

fn main() {
    #[cfg(target_os = "linux")]
    report_memory();
    divan::main();
}

/// Times `keys` one at a time, round and round: the input, the drawing, and the bytes that a
/// terminal needs to show the difference.
fn key_to_frame(bencher: Bencher, (width, height): (u16, u16), opening: Opening, keys: &str) {
    let settings = Settings::new(width, height);
    let mut app = App::new(Rc::new(MemoryHost::new(1)), settings, opening).unwrap();
    app.settle();
    let mut keys = parse_keys(keys).unwrap().into_iter().cycle();
    let (mut shown, mut bytes) = (app.draw().clone(), Vec::new());
    bencher.bench_local(|| {
        bytes.clear();
        app.input(keys.next().unwrap());
        let frame = app.draw();
        CrosstermBackend::new(&mut bytes).draw(shown.diff(frame).into_iter()).unwrap();
        shown.content.clone_from(&frame.content);
    });
}

#[divan::bench(sample_count = 1000, sample_size = 1)]
fn rogue_key_at_80x24(bencher: Bencher) {
    // Hit points enough to outlast the samples.
    let options = Options::new(0).with("code", ":69879ddb:00:ffff:10:43:00:");
    key_to_frame(bencher, (80, 24), Opening::game("rogue", options, &[]), "da");
}

#[divan::bench(sample_count = 1000, sample_size = 1)]
fn taxi_key_at_200x60(bencher: Bencher) {
    key_to_frame(bencher, (200, 60), Opening::game("taxi", Options::new(1), &[]), "s3asq");
}

#[divan::bench(sample_count = 1000, sample_size = 1)]
fn exile_key_at_200x60(bencher: Bencher) {
    let options = Options::new(1).with("scenario", "register-repaired").with("party", "HHNNSS");
    key_to_frame(bencher, (200, 60), Opening::game("exile", options, &[]), "<Left><Right>");
}

/// A `mainframe` war after 200 turns, in which the computer has played both sides.
static LATE_EMPIRE: LazyLock<Record> = LazyLock::new(|| {
    let host = MemoryHost::new(1);
    let setup = Empire::setup(&Options::new(7).with_rules("mainframe")).unwrap();
    let mut table = Table::<Empire>::start(setup, &[HUMAN, "hard"], &host).unwrap();
    let mut computers = [Level::Hard; 2].map(Computer::new);
    for seat in [Seat::ONE, Seat::TWO].into_iter().cycle().take(2 * 200) {
        while table.awaiting().includes(seat) {
            let action = computers[seat.index()].choose(&table.view(seat));
            table.act(seat, &action).unwrap();
        }
    }
    assert!(!table.is_over(), "the war is over too soon");
    eprintln!("The player has {} units.", table.view(Seat::ONE).units().len());
    Record::read(table.to_text(&host).unwrap().as_bytes()).unwrap()
});

#[divan::bench(sample_count = 1000, sample_size = 1)]
fn empire_key_at_200x60(bencher: Bencher) {
    let keys = "<Tab>g<Right><Right><Down><Down><Left><Up><Esc>";
    key_to_frame(bencher, (200, 60), Opening::resume("", LATE_EMPIRE.clone()), keys);
}

/// From starting the program to the whole menu being on a terminal's screen.
#[cfg(unix)]
#[divan::bench(sample_count = 50, sample_size = 1)]
fn first_frame(bencher: Bencher) {
    let user = support::User::new();
    bencher.bench_local(|| {
        let mut terminal = support::pty::Terminal::start(&user, &[]);
        while !terminal.screen().cell(23, 2).is_some_and(|cell| cell.has_contents()) {}
        terminal
    });
}

#[cfg(target_os = "linux")]
fn report_memory() {
    let user = support::User::new();
    let mut terminal = support::pty::Terminal::start(&user, &["rogue", "--watch", "--seed", "5"]);
    terminal.wait_for("Autopilot");
    terminal.send("++++++");
    terminal.wait_for("Score: ");
    let status = std::fs::read_to_string(format!("/proc/{}/status", terminal.pid())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    println!("Peak resident memory over a whole game of Rogue: {}", peak.trim());
}
