//! A walk down a frame, a few neighbouring pixels of each row at a time.

/// `N` fours from each row. On a narrow frame they reach into the next row.
pub struct Lines<'a, const N: usize> {
    pixels: &'a mut [u32],
    /// Where the next row begins, and how far apart rows are.
    at: usize,
    pitch: usize,
}

impl<'a, const N: usize> Lines<'a, N> {
    /// Starts `skipped` rows into `pixels`.
    #[inline(always)]
    pub fn new(pixels: &'a mut [u32], pitch: usize, skipped: u32) -> Self {
        assert!(pitch <= u16::MAX.into() && skipped <= u16::MAX.into(), "out of bounds");
        Self { pixels, at: skipped as usize * pitch, pitch }
    }

    /// Calls `draw` with the next row for each of `items`.
    #[inline(always)]
    pub fn draw_each<T>(&mut self, items: &[T], mut draw: impl FnMut(&mut [[u32; 4]; N], &T)) {
        let mut item = items.as_ptr();
        self.draw(
            items.len() as u32,
            #[inline(always)]
            |line| {
                // SAFETY: there are no more lines than items.
                draw(line, unsafe { &*item });
                item = item.wrapping_add(1);
            },
        );
    }

    /// Calls `draw` with each of the next `count` rows. One check serves them all.
    #[inline(always)]
    pub fn draw(&mut self, count: u32, mut draw: impl FnMut(&mut [[u32; 4]; N])) {
        let Some(later) = count.checked_sub(1) else { return };
        let reach = self.at as u64 + u64::from(later) * self.pitch as u64 + 4 * N as u64;
        assert!(reach <= self.pixels.len() as u64, "out of bounds");
        let mut line = self.pixels.as_mut_ptr().wrapping_add(self.at);
        for _ in 0..count {
            // SAFETY: the last row was checked above, and no two rows are borrowed at once.
            draw(unsafe { &mut *line.cast() });
            line = line.wrapping_add(self.pitch);
        }
        self.at += count as usize * self.pitch;
    }
}
