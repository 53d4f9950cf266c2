//! Proves what the campaign says about its levels, and times each proof. It fails if one is wrong.
//!
//! With no argument it solves every level whose par is at most six rows. With `pars` it shows that
//! nothing beats any proved par, and with `needs` that no program of par size dodges a level's
//! ideas. Numbers choose levels.

use std::time::Instant;

use quadrille_core::Job;
use quadrille_taxi::{Solver, Stage};

/// Runs a search to its end, which must find a program of `rows`, or none.
fn expect(what: &str, solver: Solver, rows: Option<usize>) {
    let (began, mut solver) = (Instant::now(), solver.with_budget(u64::MAX));
    let solution = std::iter::repeat_with(|| solver.advance(u32::MAX)).flatten().next();
    let found = solution.and_then(|solution| solution.optimum);
    let (seconds, work) = (began.elapsed().as_secs_f32(), solver.progress().done);
    println!("{what:60} {seconds:7.2} s {work:10} units");
    assert_eq!(found.as_ref().map(|best| best.rows), rows, "{found:?}");
}

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let has = |word: &str| args.iter().any(|arg| arg == word);
    let numbers: Vec<usize> = args.iter().filter_map(|arg| arg.parse().ok()).collect();
    let is_chosen = |(_, number): &(_, usize)| numbers.is_empty() || numbers.contains(number);
    // `cargo test --benches` runs this too, without `--bench`.
    for (stage, number) in Stage::all().iter().zip(1..).filter(is_chosen).filter(|_| has("--bench"))
    {
        let par = stage.par.expect("a level of the campaign has a par");
        let what = |claim: String| format!("{number}. {}: {claim}", stage.name);
        if has("pars") && stage.proved {
            expect(
                &what(format!("nothing beats {par} rows")),
                Solver::new(stage).up_to(par - 1),
                None,
            );
        }
        for &idea in stage.needs.iter().filter(|_| has("needs")) {
            expect(
                &what(format!("needs {idea}")),
                Solver::new(stage).avoiding(idea).up_to(par),
                None,
            );
        }
        if !has("pars") && !has("needs") && par <= 6 {
            expect(&what(format!("the optimum has {par} rows")), Solver::new(stage), Some(par));
        }
    }
}
