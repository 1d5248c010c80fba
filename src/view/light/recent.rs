//! The light of the last row of floor, which a row of ceiling can use too, and the other way round.
//!
//! A ceiling has the light of the floor under it. So a flat level's rows are lit from near to far, and many find their
//! light worked out. A row takes none from a further one, which may lie behind a wall, so none leaks.

use std::ops::Range;

use crate::pixel::Brightness;

/// Light is taken from at most this many cells nearer: a seventh of the way from one of a cell's points to the next.
const FURTHEST: f64 = 0.02;
/// Nor from more than about this much of a row away. More would show steps at a shadow's edge.
const ROWS: f64 = 0.9;
const STRETCHES: usize = 16;

#[derive(Clone, Copy)]
struct Stretch {
    start: usize,
    end: usize,
    base: Brightness,
    /// The least and the greatest depth that it serves.
    depths: (f64, f64),
}

/// What a row of brightnesses holds, from left to right.
pub struct Recent {
    stretches: [Stretch; STRETCHES],
    count: usize,
}

impl Recent {
    pub const NONE: Self = Self {
        stretches: [Stretch { start: 0, end: 0, base: Brightness::FULL, depths: (0.0, 0.0) }; STRETCHES],
        count: 0,
    };

    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Whether the row holds the light of `columns` at `depth`. If not, the caller must write it there, and may spoil
    /// what lies to the right.
    #[inline(always)]
    pub fn holds(&mut self, Range { start, end }: Range<usize>, base: Brightness, depth: f64, focal: f64) -> bool {
        let place = self.stretches.iter().take(self.count).take_while(|held| held.end <= start).count();
        if self.stretches[..self.count].get(place).is_some_and(|held| {
            held.start <= start
                && end <= held.end
                && held.base == base
                && (held.depths.0..=held.depths.1).contains(&depth)
        }) {
            return true;
        }
        // From one row to the next, the depth of a plane half a unit from the eye grows by 2 × depth² / focal.
        let (place, rows) = (place.min(STRETCHES - 1), 2.0 * ROWS * depth * depth / focal);
        let depths = (depth, depth + if rows < FURTHEST { rows } else { FURTHEST });
        (self.stretches[place], self.count) = (Stretch { start, end, base, depths }, place + 1);
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::test;

    #[test]
    fn light_comes_only_from_a_little_nearer_and_from_what_is_unspoilt() {
        let holds_after = |others: &[Range<usize>], columns, base, depth| {
            let mut recent = Recent::NONE;
            for columns in [0..16, 32..64].iter().chain(others) {
                assert!(!recent.holds(columns.clone(), Brightness::FULL, 2.0, 200.0));
            }
            recent.holds(columns, base, depth, 200.0)
        };
        let at = |depth| holds_after(&[], 40..64, Brightness::FULL, depth);
        assert_eq!([at(1.999), at(2.0), at(2.019), at(2.021)], [false, true, true, false]);
        assert!(!holds_after(&[], 40..64, Brightness::from_bits(0), 2.0));
        let after = |other, columns| holds_after(&[other], columns, Brightness::FULL, 2.0);
        assert_eq!([after(70..80, 32..64), after(70..80, 31..64), after(70..80, 32..65)], [true, false, false]);
        assert_eq!([after(16..20, 0..16), after(16..20, 32..64)], [true, false]);
    }
}
