//! Billboard texels: opaque from alpha 128, and skipped below it.

use std::ops::Range;

use super::stretch::Stretched;
use super::tint::Tint4;
use super::{Canvas, OPAQUE, Phase, Texels, Tint, Vector, vectorized};

#[inline(always)]
pub(crate) fn is_solid(texel: u32) -> bool {
    texel >> 31 != 0
}

/// For each of some columns, rounded up to whole fours, the first row that may be drawn and the one past the last.
#[derive(Clone, Copy)]
pub(crate) struct RowLimits<'a> {
    pub tops: &'a [[u32; 4]],
    pub bottoms: &'a [[u32; 4]],
}

/// A texture stretched over a rectangle of a frame.
pub(crate) struct Cutout<'a> {
    pub texels: Texels<'a>,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    /// Present where something hides part of a column.
    pub limits: Option<RowLimits<'a>>,
    pub u: Phase,
    pub v: Phase,
    pub tint: Tint,
}

impl Cutout<'_> {
    /// `line` is scratch for a row of the frame, rounded up to whole fours.
    #[inline(never)]
    pub fn draw(&self, canvas: &mut Canvas, line: &mut [u32]) {
        let (pixels, pitch) = canvas.area(self.columns.clone(), self.rows.clone());
        vectorized!(draw(self, pixels, pitch, line.as_chunks_mut().0));
    }

    /// Fills `line` from one row of the texture, and gives the fours from the first to the last with a solid texel.
    #[inline(always)]
    fn stretch<V: Vector>(&self, row: usize, line: &mut [[u32; 4]], tint: Tint4<V>) -> Range<usize> {
        let (mut texels, mut solid) = (Stretched::<V>::new(self.texels.row(row), self.u), line.len()..0);
        let is_tinted = !self.tint.is_none();
        for (place, four) in line.iter_mut().enumerate() {
            let colors = texels.next();
            let has_solid = colors.has_top_bit();
            solid.start = solid.start.min(if has_solid { place } else { usize::MAX });
            solid.end = if has_solid { place + 1 } else { solid.end };
            if is_tinted { tint.apply(colors) } else { colors }.store(four);
        }
        solid
    }
}

/// Stretches each texture row once, and copies its solid part to every frame row that shows it.
#[inline(always)]
fn draw<V: Vector>(cutout: &Cutout, pixels: &mut [u32], pitch: usize, line: &mut [[u32; 4]]) {
    let width = cutout.columns.len();
    let line = &mut line[..width.div_ceil(4)];
    // The lanes of the last four that lie past the rectangle are made see-through.
    let inside = V::splat((width as u32).wrapping_sub(1) % 4 + 1).exceeds(V::new([0, 1, 2, 3]));
    let (opaque, tint) = (V::constant(OPAQUE), Tint4::<V>::splat(cutout.tint));
    let (mut v, mut stretched_row, mut solid, mut row_start) = (cutout.v, usize::MAX, 0..0, 0);
    for y in cutout.rows.clone() {
        let row = v.texel(cutout.texels.height());
        if row != stretched_row {
            (stretched_row, solid) = (row, cutout.stretch(row, line, tint));
            if let Some(last) = line.last_mut() {
                (V::load(last) & inside).store(last);
            }
        }
        if let Some(colors) = line.get(solid.clone()) {
            let fours = pixels[row_start + 4 * solid.start..].as_chunks_mut().0.iter_mut().zip(colors);
            if let Some(RowLimits { tops, bottoms }) = cutout.limits {
                let y = V::splat(y as u32);
                for ((four, colors), place) in fours.zip(solid.clone()) {
                    let is_open = V::load(&bottoms[place]).exceeds(y).without(V::load(&tops[place]).exceeds(y));
                    lay(V::load(colors) & is_open, four, opaque);
                }
            } else {
                for (four, colors) in fours {
                    lay(V::load(colors), four, opaque);
                }
            }
        }
        (v, row_start) = (v.skip(1), row_start + pitch);
    }
}

#[inline(always)]
fn lay<V: Vector>(colors: V, four: &mut [u32; 4], opaque: V) {
    colors.top_bit().choose(colors | opaque, V::load(four)).store(four);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{assert_paints, on_every_back_end, phase, pixels, test, tint};

    fn scalar(cutout: &Cutout, frame: &mut [u32], pitch: usize) {
        let Cutout { texels, u, v, .. } = *cutout;
        for (down, y) in cutout.rows.clone().enumerate() {
            for (across, x) in cutout.columns.clone().enumerate() {
                let texel = texels.at(u.skip(across).texel(texels.width()), v.skip(down).texel(texels.height()));
                let is_open = cutout.limits.is_none_or(|RowLimits { tops, bottoms }| {
                    (tops.as_flattened()[across]..bottoms.as_flattened()[across]).contains(&(y as u32))
                });
                if is_open && is_solid(texel) {
                    frame[y * pitch + x] = cutout.tint.apply(texel) | OPAQUE;
                }
            }
        }
    }

    #[test]
    fn agrees_with_the_plain_loop() {
        let mut random = fastrand::Rng::with_seed(2);
        on_every_back_end(|| {
            for (start, length) in (0..16).flat_map(|start| (0..=100).map(move |length| (start, length))) {
                let (across, down) = (random.usize(1..20), random.usize(1..4));
                let texture = pixels(&mut random, across * down);
                let [tops, bottoms] =
                    [0..4, 2..7].map(|rows| [[(); 4]; 25].map(|it| it.map(|()| random.u32(rows.clone()))));
                let cutout = Cutout {
                    texels: Texels::new(&texture, across, down),
                    columns: start..start + length,
                    rows: random.usize(..3)..6,
                    limits: random.bool().then_some(RowLimits { tops: &tops, bottoms: &bottoms }),
                    u: phase(&mut random),
                    v: phase(&mut random),
                    tint: tint(&mut random),
                };
                let width = (start + length + random.usize(..3)).max(1);
                assert_paints(
                    &mut random,
                    (width, 6),
                    |frame| scalar(&cutout, frame, width),
                    |canvas| cutout.draw(canvas, &mut [0; 100]),
                );
            }
        });
    }
}
