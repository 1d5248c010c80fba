//! Billboard texels: opaque from alpha 128, and skipped below it.

use std::ops::Range;

use super::{Frame, OPAQUE, Phase, Texels, Tint};

#[inline(always)]
pub(crate) fn is_solid(texel: u32) -> bool {
    texel >> 31 != 0
}

/// A texture stretched over a rectangle of a frame.
pub(crate) struct Cutout<'a> {
    pub texels: Texels<'a>,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    pub u: Phase,
    pub v: Phase,
    pub tint: Tint,
}

impl Cutout<'_> {
    /// `line` is working room for a row of the frame, rounded up to whole fours.
    pub fn draw(&self, frame: &mut Frame, line: &mut [u32]) {
        #[cfg(target_arch = "wasm32")]
        self.simd(frame, line.as_chunks_mut().0);
        #[cfg(not(target_arch = "wasm32"))]
        self.scalar(frame, line);
    }

    #[cfg(any(test, not(target_arch = "wasm32")))]
    fn scalar(&self, frame: &mut Frame, line: &mut [u32]) {
        let line = &mut line[..self.columns.len()];
        for (down, y) in self.rows.clone().enumerate() {
            super::stretch::scalar(line, self.texels.row(self.v.skip(down).texel(self.texels.height())), self.u);
            for (pixel, &texel) in frame.row_mut(y)[self.columns.clone()].iter_mut().zip(&*line) {
                if is_solid(texel) {
                    *pixel = self.tint.apply(texel) | OPAQUE;
                }
            }
        }
    }

    /// Stretches each texture row once, and copies its solid part to every frame row that shows it.
    #[cfg(target_arch = "wasm32")]
    #[inline(never)]
    fn simd(&self, frame: &mut Frame, line: &mut [[u32; 4]]) {
        use super::stretch::Phase4;
        use super::tint::Tint4;
        use super::vector::{address_of, constant, gather_from, load, store};
        use std::arch::wasm32::*;

        let (width, texels) = (self.columns.len(), self.texels);
        let line = &mut line[..width.div_ceil(4)];
        // The lanes of the last four that lie past the rectangle are made see-through.
        let inside = i32x4_gt(u32x4_splat((width as u32).wrapping_sub(1) % 4 + 1), u32x4(0, 1, 2, 3));
        let (offsets, opaque) = (Phase4::new(self.u, texels.width()), constant(OPAQUE));
        let (is_tinted, tint) = (!self.tint.is_none(), Tint4::splat(self.tint));
        let (mut v, mut stretched_row, mut solid) = (self.v, usize::MAX, 0..0);
        for y in self.rows.clone() {
            let row = v.texel(texels.height());
            if row != stretched_row {
                let (mut offsets, origin) = (offsets, u32x4_splat(address_of(texels.row(row))));
                (stretched_row, solid) = (row, line.len()..0);
                for (place, four) in line.iter_mut().enumerate() {
                    // SAFETY: the offsets lie within the row.
                    let colors = unsafe { gather_from(origin, offsets.next()) };
                    let has_solid = i32x4_bitmask(colors) != 0;
                    solid.start = solid.start.min(if has_solid { place } else { usize::MAX });
                    solid.end = if has_solid { place + 1 } else { solid.end };
                    store(four, if is_tinted { tint.apply(colors) } else { colors });
                }
                if let Some(last) = line.last_mut() {
                    store(last, v128_and(load(last), inside));
                }
            }
            if let Some(colors) = line.get(solid.clone()) {
                let fours = frame.spilling_from(self.columns.start + 4 * solid.start, y).as_chunks_mut().0;
                for (four, colors) in fours.iter_mut().zip(colors) {
                    let colors = load(colors);
                    store(four, v128_bitselect(v128_or(colors, opaque), load(four), i32x4_shr(colors, 31)));
                }
            }
            v = v.skip(1);
        }
    }
}

#[cfg(all(test, target_arch = "wasm32"))]
mod tests {
    use super::*;
    use crate::pixel::testing::{frames, phase, pixels, test, tint};

    #[test]
    fn twins_agree() {
        let mut random = fastrand::Rng::with_seed(2);
        for (start, length) in (0..16).flat_map(|start| (0..=100).map(move |length| (start, length))) {
            let (across, down) = (random.usize(1..20), random.usize(1..4));
            let texture = pixels(&mut random, across * down);
            let cutout = Cutout {
                texels: Texels::new(&texture, across, down),
                columns: start..start + length,
                rows: random.usize(..3)..6,
                u: phase(&mut random),
                v: phase(&mut random),
                tint: tint(&mut random),
            };
            let width = (start + length + random.usize(..3)).max(1);
            let [mut expected, mut actual] = frames(&mut random, width, 6);
            cutout.scalar(&mut expected, &mut [0; 100]);
            cutout.draw(&mut actual, &mut [0; 100]);
            assert_eq!(actual.pixels(), expected.pixels(), "length {length} at {start}");
        }
    }
}
