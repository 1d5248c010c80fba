//! What has changed in a level, as plain numbers.

/// It goes up when an older release could not read what a newer one saves.
#[cfg(any(test, feature = "formats"))]
pub(crate) const STATE_VERSION: u32 = 1;

/// What has changed in a level since it was set: cells, doors, slid walls, heights, cells' light and what has been seen.
///
/// With the feature `formats`, it goes to and from the same JSON as the npm package's.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelState {
    /// A digest of the level as it was set.
    pub(crate) level: u32,
    /// A digest of all the rest.
    pub(crate) check: u32,
    /// By part, and then in reading order.
    pub(crate) runs: Vec<Run>,
}

/// Cells side by side that are alike: a [`Part`]'s number, x, y, how many, and two values. One that is not used is 0.
pub(crate) type Run = [f64; 6];

/// One list of a state. Saved states depend on the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Cells,
    Doors,
    Slides,
    Heights,
    Lights,
    Seen,
}

impl Part {
    /// Each with its name in JSON, and how many values its runs have there.
    pub const ALL: [(Self, &str, usize); 6] = [
        (Self::Cells, "cells", 1),
        (Self::Doors, "doors", 1),
        (Self::Slides, "slides", 2),
        (Self::Heights, "heights", 2),
        (Self::Lights, "lights", 1),
        (Self::Seen, "seen", 0),
    ];
}

/// Tells numbers apart, against accidents and not against cheats. Saved states depend on every step of it.
#[derive(Default)]
pub(crate) struct Digest(u64);

impl Digest {
    #[inline(never)]
    pub fn add(&mut self, numbers: &[f64]) {
        for number in numbers {
            // JSON does not keep the sign of a zero.
            let mixed = (self.0 ^ (number + 0.0).to_bits()).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            self.0 = mixed ^ (mixed >> 32);
        }
    }

    pub fn finish(&self) -> u32 {
        self.0 as u32
    }
}

impl LevelState {
    /// What `check` should be.
    pub(crate) fn digest(&self) -> u32 {
        let mut digest = Digest::default();
        digest.add(&[self.level.into()]);
        digest.add(self.runs.as_flattened());
        digest.finish()
    }
}
