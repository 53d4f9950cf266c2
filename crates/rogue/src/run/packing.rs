//! Actions as short text, by arithmetic coding. This is a stored format, so it never changes.
//!
//! Each action, and an eighth symbol for the end, is three bits. Each bit is predicted from how
//! often it has been 0 and 1 after the same two actions and the same earlier bits.

use crate::Action;

/// Characters that neither a link, a shell nor a chat program's markup makes anything of.
pub(super) const DIGITS: &[u8; 64] =
    b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-.";
const END: usize = 7;
/// The interval has five digits, of which the first is this far up.
const FIRST: u32 = 24;
const REST: u32 = (1 << FIRST) - 1;

struct Coder {
    low: u32,
    high: u32,
    /// By the last two symbols and the bits so far of this one.
    counts: [[u32; 2]; 512],
    context: usize,
    /// The digits that `low` and `high` have come to share.
    settled: Vec<u8>,
}

impl Coder {
    fn new() -> Coder {
        let (high, counts) = (64 * REST + 63, [[1; 2]; 512]);
        Coder { low: 0, high, counts, context: 0, settled: Vec::new() }
    }

    /// Narrows the interval to one symbol. `bit` gives each of its bits, from the bit's place, the
    /// greatest number that stands for a 0, and how many digits are settled.
    fn symbol(&mut self, bit: &dyn Fn(u32, u32, usize) -> bool) -> usize {
        let mut node = 1;
        for place in [2, 1, 0] {
            let counts = &mut self.counts[8 * self.context + node];
            let [zeros, ones] = counts.map(u64::from);
            let split =
                self.low + (u64::from(self.high - self.low) * zeros / (zeros + ones)) as u32;
            let is_one = bit(place, split, self.settled.len());
            (self.low, self.high) = if is_one { (split + 1, self.high) } else { (self.low, split) };
            counts[usize::from(is_one)] += 2;
            node = 2 * node + usize::from(is_one);
            while self.low >> FIRST == self.high >> FIRST {
                self.settled.push((self.low >> FIRST) as u8);
                (self.low, self.high) = ((self.low & REST) << 6, (self.high & REST) << 6 | 63);
            }
        }
        self.context = self.context % 8 * 8 + node % 8;
        node % 8
    }
}

pub(super) fn pack(actions: &[Action]) -> String {
    let mut coder = Coder::new();
    for symbol in actions.iter().map(|&action| action as usize).chain([END]) {
        coder.symbol(&|place, _, _| symbol >> place & 1 == 1);
    }
    // With zeros after it, this digit lies in the last interval.
    coder.settled.push((coder.low >> FIRST) as u8 + 1);
    coder.settled.iter().map(|&digit| char::from(DIGITS[usize::from(digit)])).collect()
}

/// `None` if there are more than `most` actions.
pub(super) fn unpack(text: &str, most: usize) -> Option<Vec<Action>> {
    let value = |byte| DIGITS.iter().position(|&digit| digit == byte).unwrap_or(0) as u32;
    let digits: Vec<u32> = text.bytes().map(value).collect();
    let number = |from| (from..from + 5).fold(0, |sum, at| sum << 6 | digits.get(at).unwrap_or(&0));
    let (mut coder, mut actions) = (Coder::new(), Vec::new());
    while actions.len() <= most {
        match coder.symbol(&|_, split, settled| number(settled) > split) {
            END => return Some(actions),
            symbol => actions.push(Action::ALL[symbol]),
        }
    }
    None
}
