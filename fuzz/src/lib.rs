//! Joins the [`targets`] to libFuzzer.

mod targets;

use std::fs;
use std::path::Path;

pub use libfuzzer_sys;

/// Makes the target of this name the program.
#[macro_export]
macro_rules! target {
    ($name:literal) => {
        use $crate::libfuzzer_sys::{fuzz_mutator, fuzz_target};

        fuzz_target!(init: $crate::sow($name), |data: &[u8]| $crate::run($name, data));
        fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
            $crate::mutate(data, size, most, seed)
        });
    };
}

/// Writes a target's seeds into its corpus, which libFuzzer reads next.
pub fn sow(name: &str) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(name);
    fs::create_dir_all(&corpus).expect("the corpus can be made");
    for (index, seed) in (targets::named(name).seeds)().iter().enumerate() {
        fs::write(corpus.join(format!("seed-{index}")), seed).expect("the corpus is writable");
    }
}

/// Gives a target one input.
pub fn run(name: &str, data: &[u8]) {
    (targets::named(name).run)(data);
}

/// Half the time replaces a number, which leaves the text well formed, and otherwise does as
/// libFuzzer would.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut rng = quadrille_core::Rng::new(seed.into());
    match rng.coin().then(|| targets::renumber(&data[..size], &mut rng)).flatten() {
        Some(text) if text.len() <= most => {
            data[..text.len()].copy_from_slice(&text);
            text.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
}
