//! A piece at a gentle slant, where most texels lie beside the one before.

use super::{PIECE, Pattern};
use crate::pixel::{Baseline, Vector};

/// The runs of up to four texels that lie side by side in a pattern.
#[derive(Clone, Copy)]
pub struct Runs {
    /// Each one's offset in the piece, in the low half, and in the picture. One load brings both.
    list: [u64; PIECE + 3],
    count: usize,
}

impl Runs {
    pub const NONE: Self = Self { list: [0; PIECE + 3], count: 0 };

    pub fn find(&mut self, pattern: &Pattern) {
        let (mut count, mut follows, mut room) = (0, 0, 0);
        for (x, &offset) in (0..).zip(bytemuck::cast_slice::<_, u32>(pattern)) {
            self.list[count] = (4 * x) | (u64::from(offset) << 32);
            let is_new = (offset != follows) | (room == 0);
            (count, follows) = (count + usize::from(is_new), offset.wrapping_add(4));
            room = if is_new { 3 } else { room - 1 };
        }
        // The last is repeated up to a whole number of fours.
        let last = self.list[count - 1];
        self.list[count..count + 3].fill(last);
        self.count = count.next_multiple_of(4);
    }

    /// Copies four texels for each run, and the next covers the excess.
    ///
    /// # Safety
    /// `piece` must have three pixels to spare, and each offset must lead from `first` to four texels of a live picture.
    #[inline(never)]
    pub unsafe fn copy(&self, piece: &mut [u32], first: *const u32) {
        let piece = piece.as_mut_ptr();
        // SAFETY: a run starts within the piece, and the caller vouches for the rest.
        let copy = |run: u64| unsafe {
            Baseline::load(&*first.byte_offset((run >> 32) as i32 as isize).cast())
                .store(&mut *piece.byte_add(run as u32 as usize).cast());
        };
        for &[a, b, c, d] in self.list[..self.count].as_chunks().0 {
            copy(a);
            copy(b);
            copy(c);
            copy(d);
        }
    }
}
