//! Which pixels each range can change, worked out once, since the indices never change.

use crate::data::{IndexedBitmap, Result, memory};
use crate::pixel::{BLOCK, look_up, look_up_window};

/// A set of ranges, one bit each. Ranges from the 31st on share a bit, and the top bit is for entries in no range.
pub(super) type Causes = u32;

const STILL: Causes = 1 << 31;
pub(super) const EVERYTHING: Causes = Causes::MAX;
/// The last entry at which 16 neighbouring ones can begin.
const LAST_WINDOW: u8 = (256 - BLOCK) as u8;

/// Blocks of 16 pixels that one loop draws.
struct Batch {
    /// The first of 16 entries that hold all of its indices, so that a swizzle can draw it.
    window: Option<u8>,
    causes: Causes,
    starts: Vec<u32>,
}

pub(super) struct Plan {
    /// Between them they hold every pixel that is in a range.
    batches: Vec<Batch>,
    /// The ranges that each palette entry is in.
    pub causes: [Causes; 256],
}

impl Plan {
    #[inline(never)]
    pub fn new(picture: &IndexedBitmap) -> Result<Self> {
        let mut plan = Self { batches: Vec::new(), causes: [STILL; 256] };
        for (number, range) in picture.ranges().iter().enumerate() {
            for entry in range.entries.iter().map(usize::from) {
                plan.causes[entry] = (plan.causes[entry] & !STILL) | (1 << number.min(30));
            }
        }
        let indices = picture.indices();
        let Some(last) = indices.len().checked_sub(BLOCK) else { return Ok(plan) };
        // Each window's batch, and then that of the other blocks for each range that comes first in them.
        let (mut places, mut pixel) = ([usize::MAX; 256 + 32], 0);
        while pixel < indices.len() {
            let own = plan.causes[usize::from(indices[pixel])];
            if own == STILL {
                pixel += 1;
                continue;
            }
            let (start, window) = plan.block_over(indices, pixel, last);
            let place = &mut places[window.map_or(256 + own.trailing_zeros() as usize, usize::from)];
            if *place == usize::MAX {
                *place = plan.batches.len();
                plan.batches.push(Batch { window, causes: 0, starts: Vec::new() });
            }
            let batch = &mut plan.batches[*place];
            indices[start..start + BLOCK].iter().for_each(|&index| batch.causes |= plan.causes[usize::from(index)]);
            memory::reserve(&mut batch.starts, 1)?;
            batch.starts.push(start as u32);
            pixel = start + BLOCK;
        }
        Ok(plan)
    }

    /// Redraws the blocks that `changed` touches.
    #[inline(never)]
    pub fn draw(&self, pixels: &mut [u32], indices: &[u8], palette: &[u32; 256], changed: Causes) {
        if changed & STILL != 0 || pixels.len() < BLOCK {
            return look_up(pixels, indices, palette);
        }
        for Batch { window, starts, .. } in self.batches.iter().filter(|batch| batch.causes & changed != 0) {
            match *window {
                Some(first) => look_up_window(pixels, indices, palette, starts, first),
                None => {
                    for start in starts.iter().map(|&start| start as usize) {
                        look_up(&mut pixels[start..][..BLOCK], &indices[start..][..BLOCK], palette);
                    }
                }
            }
        }
    }

    /// The best block that holds `pixel`. It would rather fit a window, and then rather start on a whole vector.
    fn block_over(&self, indices: &[u8], pixel: usize, last: usize) -> (usize, Option<u8>) {
        let first = self.window_of(indices[pixel]);
        let fits = |index: &&u8| usize::from(index.wrapping_sub(first)) < BLOCK;
        let end = pixel + indices[pixel..].iter().take(BLOCK).take_while(fits).count();
        // At the end of a stretch, a block reaches back over pixels that are drawn already.
        let starts = [last.min(pixel & !3), end.saturating_sub(BLOCK)];
        let start = starts.into_iter().find(|&start| indices[start..start + BLOCK].iter().all(|index| fits(&index)));
        (start.unwrap_or(starts[0]), start.map(|_| first))
    }

    /// Windows are laid end to end over each stretch of entries that are in the same ranges.
    fn window_of(&self, index: u8) -> u8 {
        let own = self.causes[usize::from(index)];
        let alike = self.causes[..usize::from(index)].iter().rev().take_while(|&&causes| causes == own).count();
        (index - (alike % BLOCK) as u8).min(LAST_WINDOW)
    }
}
