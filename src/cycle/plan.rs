//! Which pixels each range can change, worked out once, since the indices never change.

use crate::data::{IndexedBitmap, Result, memory};
use crate::pixel::{Planes, WINDOW, look_up, look_up_window};

/// A set of ranges, one bit each. Ranges from the 31st on share a bit, and the top bit is for entries in no range.
pub(super) type Causes = u32;

const STILL: Causes = 1 << 31;
pub(super) const EVERYTHING: Causes = Causes::MAX;

/// Neighbouring blocks of 16 pixels that the same ranges change.
struct Run {
    start: u32,
    end: u32,
    causes: Causes,
    /// The lowest and the highest index, if they are close enough for a swizzle.
    window: Option<(u8, u8)>,
}

pub(super) struct Plan {
    runs: Vec<Run>,
    /// The ranges that each palette entry is in.
    pub causes: [Causes; 256],
}

impl Plan {
    pub fn new(picture: &IndexedBitmap) -> Result<Self> {
        let mut causes = [STILL; 256];
        for (number, range) in picture.ranges().iter().enumerate() {
            for entry in range.entries.iter().map(usize::from) {
                causes[entry] = (causes[entry] & !STILL) | (1 << number.min(30));
            }
        }
        let narrow = |(low, high): (u8, u8)| (usize::from(high - low) < WINDOW).then_some((low, high));
        let mut runs: Vec<Run> = Vec::new();
        for (block, start) in picture.indices().as_chunks::<WINDOW>().0.iter().zip(0..) {
            let own = block.iter().fold(0, |own, &index| own | causes[usize::from(index)]);
            let bounds = block.iter().fold((255, 0), |(low, high), &index| (index.min(low), index.max(high)));
            // Still blocks are seldom drawn, so it is better that they join into few runs.
            let window = narrow(bounds).filter(|_| own != STILL);
            if let Some(run) = runs.last_mut().filter(|run| run.causes == own) {
                let joined = run.window.zip(window).and_then(|(a, b)| narrow((a.0.min(b.0), a.1.max(b.1))));
                if joined.is_some() || (run.window.is_none() && window.is_none()) {
                    (run.end, run.window) = (start + 1, joined);
                    continue;
                }
            }
            memory::reserve(&mut runs, 1)?;
            runs.push(Run { start, end: start + 1, causes: own, window });
        }
        Ok(Self { runs, causes })
    }

    /// Redraws the blocks that `changed` touches, and the few pixels after the last whole block.
    pub fn draw(&self, pixels: &mut [u32], indices: &[u8], palette: &[u32; 256], planes: &Planes, changed: Causes) {
        let ((blocks, rest), (index_blocks, index_rest)) = (pixels.as_chunks_mut(), indices.as_chunks());
        for run in self.runs.iter().filter(|run| run.causes & changed != 0) {
            let extent = run.start as usize..run.end as usize;
            let (blocks, indices) = (&mut blocks[extent.clone()], &index_blocks[extent]);
            match run.window {
                Some((low, _)) => look_up_window(blocks, indices, planes, low.min((256 - WINDOW) as u8)),
                None => look_up(blocks.as_flattened_mut(), indices.as_flattened(), palette),
            }
        }
        look_up(rest, index_rest, palette);
    }
}
