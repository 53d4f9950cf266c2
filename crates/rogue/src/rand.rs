//! The generator behind glibc's `rand()`: each word is the sum of the 3rd and the 31st before it.

const LAG: usize = 31;
const SHORT_LAG: usize = 3;
const RING: usize = 32;
/// The number of the first word that is a sum.
const FIRST_SUM: u64 = 34;
/// The number of the word that gives the first draw.
const FIRST_DRAW: u64 = 344;

/// A stream of draws. Its seed and the count of [`draws`](Rand::draws) describe it fully.
#[derive(Clone, Debug)]
pub(crate) struct Rand {
    /// The latest words, each at its number modulo the ring's length.
    ring: [u32; RING],
    /// The number of the next word.
    next: u64,
}

impl Rand {
    pub(crate) fn new(seed: u32) -> Rand {
        let mut rand = Rand::following(first_words(seed), FIRST_SUM);
        for _ in FIRST_SUM..FIRST_DRAW {
            rand.draw();
        }
        rand
    }

    /// The stream of `seed` after `draws` draws, in time logarithmic in their number.
    pub(crate) fn after(seed: u32, draws: u64) -> Rand {
        let first = first_words(seed);
        let mut weights = Weights::of_word(FIRST_DRAW - FIRST_SUM + draws);
        let latest = std::array::from_fn(|_| {
            let word = weights.sum(&first);
            weights.advance();
            word
        });
        Rand::following(latest, FIRST_DRAW + draws)
    }

    /// The stream whose word number `next` comes straight after `latest`.
    fn following(latest: [u32; LAG], next: u64) -> Rand {
        let mut ring = [0; RING];
        for (number, word) in (next - LAG as u64..).zip(latest) {
            ring[number as usize % RING] = word;
        }
        Rand { ring, next }
    }

    /// How many draws have been taken since seeding.
    pub(crate) fn draws(&self) -> u64 {
        self.next - FIRST_DRAW
    }

    #[inline]
    pub(crate) fn draw(&mut self) -> u32 {
        let back = |lag: usize| (self.next as usize).wrapping_sub(lag) % RING;
        let word = self.ring[back(LAG)].wrapping_add(self.ring[back(SHORT_LAG)]);
        self.ring[back(0)] = word;
        self.next += 1;
        word >> 1
    }
}

/// The 31 words before the first sum.
fn first_words(seed: u32) -> [u32; LAG] {
    let mut words = [seed.max(1); LAG];
    for index in 1..LAG {
        let previous = words[index - 1].cast_signed();
        let word = 16807 * (previous % 127773) - 2836 * (previous / 127773);
        words[index] = (if word < 0 { word + i32::MAX } else { word }).cast_unsigned();
    }
    words.rotate_left(SHORT_LAG);
    words
}

/// A word of the stream as a weighted sum of 31 consecutive words: a polynomial modulo
/// x^31 - x^28 - 1, in which x^n stands for the nth word from the first of them.
#[derive(Clone, Copy)]
struct Weights([u32; LAG]);

impl Weights {
    fn of_word(number: u64) -> Weights {
        let mut weights = Weights(std::array::from_fn(|power| u32::from(power == 0)));
        for bit in (0..u64::BITS - number.leading_zeros()).rev() {
            weights = weights.squared();
            if number >> bit & 1 == 1 {
                weights.advance();
            }
        }
        weights
    }

    /// Multiplies by x, which gives the weights of the next word.
    fn advance(&mut self) {
        self.0.rotate_right(1);
        self.0[LAG - SHORT_LAG] = self.0[LAG - SHORT_LAG].wrapping_add(self.0[0]);
    }

    fn squared(self) -> Weights {
        let mut square = Weights([0; LAG]);
        for factor in self.0.into_iter().rev() {
            square.advance();
            for (total, weight) in square.0.iter_mut().zip(self.0) {
                *total = total.wrapping_add(weight.wrapping_mul(factor));
            }
        }
        square
    }

    fn sum(&self, words: &[u32; LAG]) -> u32 {
        let terms = self.0.iter().zip(words).map(|(weight, &word)| weight.wrapping_mul(word));
        terms.fold(0, u32::wrapping_add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take<const N: usize>(rand: &mut Rand) -> [u32; N] {
        std::array::from_fn(|_| rand.draw())
    }

    #[test]
    fn draws_are_those_of_glibc() {
        for (seed, draws) in [
            (0, [1804289383, 846930886, 1681692777]),
            (1, [1804289383, 846930886, 1681692777]),
            (0x69879ddb, [1144212155, 1367619056, 417760754]),
            (0xdeadbeef, [352217057, 918588210, 499345174]),
        ] {
            assert_eq!(take(&mut Rand::new(seed)), draws, "seed {seed:x}");
        }
    }

    #[test]
    fn jumping_ahead_agrees_with_drawing() {
        for seed in [0, 7, 0x7fff_ffff, 0x8000_0000, u32::MAX] {
            let mut walked = Rand::new(seed);
            for _ in 0..40 {
                let mut jumped = Rand::after(seed, walked.draws());
                assert_eq!(take::<77>(&mut jumped), take(&mut walked), "seed {seed:x}");
                assert_eq!(jumped.draws(), walked.draws());
            }
        }
    }
}
