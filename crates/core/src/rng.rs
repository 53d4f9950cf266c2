//! Seeded randomness that is the same on every platform.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// A ChaCha8 stream. Ranges and shuffles are worked out here from 32-bit words, so no
/// dependency's update or pointer width can change what a seed generates.
///
/// A game need not store one: it can [`derive`](Rng::derive) a fresh stream for each purpose from
/// its seed and counters.
#[derive(Clone, Debug)]
pub struct Rng(ChaCha8Rng);

impl Rng {
    /// The stream for `seed`.
    pub fn new(seed: u64) -> Rng {
        Rng::derive("", &[seed])
    }

    /// An independent stream for each `purpose` and list of `numbers`.
    pub fn derive(purpose: &str, numbers: &[u64]) -> Rng {
        let mut hasher = blake3::Hasher::new();
        hasher.update(purpose.as_bytes()).update(&[0]);
        for number in numbers {
            hasher.update(&number.to_le_bytes());
        }
        Rng::from_key(*hasher.finalize().as_bytes())
    }

    /// The stream for a full-size key.
    pub fn from_key(key: [u8; 32]) -> Rng {
        Rng(ChaCha8Rng::from_seed(key))
    }

    /// The next 32 bits.
    #[inline]
    pub fn word(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A uniform number below `bound`, or 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            // Lemire's method: reject the few words that would favour low results.
            let product = u64::from(self.word()) * u64::from(bound);
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// A fair coin.
    #[inline]
    pub fn coin(&mut self) -> bool {
        self.word() & 1 == 1
    }

    /// A uniformly chosen item, unless there is none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts `items` in a uniformly chosen order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_even_and_total() {
        let mut rng = Rng::new(3);
        let mut counts = [0; 3];
        (0..30_000).for_each(|_| counts[rng.below(3) as usize] += 1);
        assert!(counts.iter().all(|count| (9_700..10_300).contains(count)), "{counts:?}");
        assert_eq!(rng.below(0), 0);
        assert_eq!(rng.pick::<u8>(&[]), None);
    }

    #[test]
    fn purposes_get_their_own_streams() {
        assert_ne!(Rng::derive("map", &[1]).word(), Rng::derive("fight", &[1]).word());
        assert_eq!(Rng::derive("map", &[1]).word(), Rng::derive("map", &[1]).word());
    }
}
