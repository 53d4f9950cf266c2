//! The guards and counts that an unfinished row may still have.

use std::ops::{BitAnd, BitOr, Sub};

use crate::interpreter::Guards;
use crate::{Command, Guard, Row};

/// A set of pairs of a guard and a count: five bits for each count, the lowest count first.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Options(u64);

const GUARDS: u8 = 5;
/// The bit for no guard, at every count.
const EVERY_COUNT: u64 = Options::ALL.0 / ((1 << GUARDS) - 1);

impl Options {
    pub(super) const ALL: Options = Options((1 << (GUARDS * Row::MAX_COUNT)) - 1);
    pub(super) const UNGUARDED: Options = Options::guarded_by(Guards::only(None));

    #[inline]
    pub(super) const fn guarded_by(guards: Guards) -> Options {
        Options(EVERY_COUNT * guards.0 as u64)
    }

    #[inline]
    pub(super) fn counts_above(count: u8) -> Options {
        Options(Options::ALL.0 << (GUARDS * count)) & Options::ALL
    }

    pub(super) fn of(row: Row) -> Options {
        Options(u64::from(Guards::only(row.guard()).0) << (GUARDS * (row.count() - 1)))
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Every count with this set's guard, if all its pairs have the same one.
    #[inline]
    pub(super) fn single_guard(self) -> Option<Options> {
        let same = Options(EVERY_COUNT << (self.0.trailing_zeros() % u32::from(GUARDS)));
        (self - same).is_empty().then_some(same)
    }

    /// The row with the lowest count, which takes the least fuel and the fewest steps.
    pub(super) fn cheapest(self, command: Command) -> Row {
        let bit = self.0.trailing_zeros() as u8;
        let guard = (bit % GUARDS).checked_sub(1).map(|index| Guard::ALL[usize::from(index)]);
        Row::new(command, bit / GUARDS + 1).with_guard(guard)
    }
}

impl BitAnd for Options {
    type Output = Options;

    #[inline]
    fn bitand(self, other: Options) -> Options {
        Options(self.0 & other.0)
    }
}

impl BitOr for Options {
    type Output = Options;

    fn bitor(self, other: Options) -> Options {
        Options(self.0 | other.0)
    }
}

impl Sub for Options {
    type Output = Options;

    #[inline]
    fn sub(self, other: Options) -> Options {
        Options(self.0 & !other.0)
    }
}
