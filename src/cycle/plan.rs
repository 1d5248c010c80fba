//! Which pixels each range can change, worked out once, since the indices never change.

use crate::data::{IndexedBitmap, Result, memory};
use crate::pixel::{BLOCK, Baseline, Frame, LookUp, Vector, Window};

/// A set of ranges, one bit each. Ranges from the 31st on share a bit, and the top bit is for entries in no range.
pub(super) type Causes = u32;

const STILL: Causes = 1 << 31;
pub(super) const EVERYTHING: Causes = Causes::MAX;
/// The last entry at which 16 neighbouring ones can begin.
const LAST_WINDOW: u8 = (256 - BLOCK) as u8;
/// Past this many batches, no more get a window in two parts, so that a batch is quick to find and worth its set-up.
const MANY_BATCHES: usize = 64;

/// Blocks of 16 pixels that one loop draws.
struct Batch {
    /// Entries that hold all of its indices, so that swizzles can draw it.
    window: Option<Window>,
    causes: Causes,
    starts: Vec<u32>,
}

pub(super) struct Plan {
    /// Between them they hold every pixel that is in a range.
    batches: Vec<Batch>,
    /// The ranges that each palette entry is in.
    causes: [Causes; 256],
    /// The same, but none for an entry that no pixel has.
    used_causes: [Causes; 256],
}

impl Plan {
    #[inline(never)]
    pub fn new(picture: &IndexedBitmap) -> Result<Self> {
        let mut plan = Self { batches: Vec::new(), causes: [STILL; 256], used_causes: [0; 256] };
        for (number, range) in picture.ranges().iter().enumerate() {
            for entry in range.entries.iter().map(usize::from) {
                plan.causes[entry] = (plan.causes[entry] & !STILL) | (1 << number.min(30));
            }
        }
        let indices = picture.indices();
        indices.iter().for_each(|&index| plan.used_causes[usize::from(index)] = plan.causes[usize::from(index)]);
        let Some(last) = indices.len().checked_sub(BLOCK) else { return Ok(plan) };
        let mut pixel = 0;
        while pixel < indices.len() {
            let own = plan.causes[usize::from(indices[pixel])];
            if own == STILL {
                pixel += 1;
                continue;
            }
            let (start, window) = plan.block_over(indices, pixel, last);
            let batch = plan.batch_for(window, own);
            let batch = &mut plan.batches[batch];
            indices[start..start + BLOCK].iter().for_each(|&index| batch.causes |= plan.causes[usize::from(index)]);
            memory::reserve(&mut batch.starts, 1)?;
            batch.starts.push(start as u32);
            pixel = start + BLOCK;
        }
        Ok(plan)
    }

    /// The ranges in which an entry that some pixel has differs between two palettes.
    pub fn changes(&self, old: &[u32; 256], new: &[u32; 256]) -> Causes {
        causes_of_changes(old, new, &self.used_causes)
    }

    /// Redraws the blocks that `changed` touches.
    #[inline(never)]
    pub fn draw(&self, frame: &mut Frame, indices: &[u8], palette: &[u32; 256], changed: Causes) {
        let mut look_up = LookUp::new(frame, indices, palette);
        if changed & STILL != 0 || indices.len() < BLOCK {
            return look_up.all();
        }
        for Batch { window, starts, .. } in self.batches.iter().filter(|batch| batch.causes & changed != 0) {
            look_up.blocks(starts, *window);
        }
    }

    /// The place of the window's batch or, without one, of a batch that the ranges `own` redraw already.
    fn batch_for(&mut self, window: Option<Window>, own: Causes) -> usize {
        let suits = |batch: &Batch| batch.window == window && (window.is_some() || batch.causes & own != 0);
        if let Some(place) = self.batches.iter().rposition(suits) {
            return place;
        }
        if window.is_some_and(|window| window.low != window.high) && self.batches.len() >= MANY_BATCHES {
            return self.batch_for(None, own);
        }
        self.batches.push(Batch { window, causes: 0, starts: Vec::new() });
        self.batches.len() - 1
    }

    /// The best block that holds `pixel`. It would rather fit 16 entries, and then rather start on a whole vector.
    fn block_over(&self, indices: &[u8], pixel: usize, last: usize) -> (usize, Option<Window>) {
        let own = self.window_of(indices[pixel]);
        let is_in = |first: u8, index: u8| usize::from(index.wrapping_sub(first)) < BLOCK;
        let end = pixel + indices[pixel..].iter().take(BLOCK).take_while(|&&index| is_in(own, index)).count();
        let strays = |start: usize| indices[start..start + BLOCK].iter().copied().filter(|&index| !is_in(own, index));
        // At the end of a stretch, a block reaches back over pixels that are drawn already.
        let (aligned, reaching) = (last.min(pixel & !3), end.saturating_sub(BLOCK));
        let (start, other) = match strays(aligned).next() {
            None => (aligned, own),
            Some(_) if strays(reaching).next().is_none() => (reaching, own),
            Some(stray) => (aligned, self.window_of(stray)),
        };
        let window = Window { low: own.min(other), high: own.max(other) };
        (start, strays(start).all(|index| is_in(other, index)).then_some(window))
    }

    /// Windows are laid end to end over each stretch of entries that are in the same ranges.
    fn window_of(&self, index: u8) -> u8 {
        let own = self.causes[usize::from(index)];
        let alike = self.causes[..usize::from(index)].iter().rev().take_while(|&&causes| causes == own).count();
        (index - (alike % BLOCK) as u8).min(LAST_WINDOW)
    }
}

fn causes_of_changes(old: &[u32; 256], new: &[u32; 256], causes: &[Causes; 256]) -> Causes {
    let (old, new, causes) = (old.as_chunks().0, new.as_chunks().0, causes.as_chunks().0);
    let mut changed = Baseline::splat(0);
    for four in 0..256 / 4 {
        changed = changed
            | Baseline::load(&causes[four]).without(Baseline::load(&old[four]).equals(Baseline::load(&new[four])));
    }
    changed.to_array().into_iter().fold(0, |all, lane| all | lane)
}
