//! A sprite's texels, stretched over a rectangle of a frame.

use std::ops::Range;

use super::brush::{Brush, Cutout, Translucent};
use super::shader::Ink;
use super::stretch::{ColumnPicks, Picks};
use super::{Brightness, Canvas, Lines, Phase, Shader, Texels, Tint, Vector, vectorized};
use crate::data::{Result, memory};

/// More rows than this would not stay in the cache from one four of columns to the next.
const SMALL_ROWS: usize = 128;
/// Setting up a row's loops takes about as long as fetching this many texels.
const ROW_COST: usize = 32;

/// Whether a texel is left by cutting out.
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

/// Scratch for one stretched row, and for where a small stamp's rows start.
pub(crate) struct StampRow {
    offsets: Vec<[u32; 4]>,
    texels: Vec<[u32; 4]>,
    inks: Vec<Ink>,
    starts: Vec<[u32; 4]>,
}

impl StampRow {
    pub fn new(frame_width: usize) -> Result<Self> {
        let fours = frame_width.div_ceil(4);
        Ok(Self {
            offsets: memory::filled(fours, [0; 4])?,
            texels: memory::filled(fours, [0; 4])?,
            inks: memory::filled(fours, Ink::default())?,
            starts: memory::filled(SMALL_ROWS / 4, [0; 4])?,
        })
    }
}

pub(crate) struct Stamp<'a> {
    pub texels: Texels<'a>,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    /// Present where something hides part of a column.
    pub limits: Option<RowLimits<'a>>,
    pub u: Phase,
    pub v: Phase,
    pub shader: Shader,
}

impl Stamp<'_> {
    /// Leaves out what lies outside some columns and rows, and tells whether anything is left.
    #[inline(always)]
    pub fn crop(&mut self, [columns, rows]: [Range<usize>; 2]) -> bool {
        let cut = |all: &mut Range<usize>, kept: Range<usize>, phase: &mut Phase| {
            *phase = phase.skip(kept.start.saturating_sub(all.start));
            *all = all.start.max(kept.start)..all.end.min(kept.end);
        };
        // Limits come in fours from the first column on.
        let first = if self.limits.is_some() { 0 } else { columns.start };
        cut(&mut self.columns, first..columns.end, &mut self.u);
        cut(&mut self.rows, rows, &mut self.v);
        !self.columns.is_empty() && !self.rows.is_empty()
    }

    #[inline(always)]
    pub fn draw(&self, canvas: &mut Canvas, row: &mut StampRow) {
        let area = canvas.area(self.columns.clone(), self.rows.clone());
        match self.shader.as_cutout() {
            Some((light, fade)) if self.limits.is_none() && self.is_small() => self.draw_small(light, fade, area, row),
            Some((light, fade)) => self.draw_cutout(light, fade, area, row),
            None => self.draw_translucent(area, row),
        }
    }

    /// Whether it has few rows, and stretching each of the texture's once would save less than its loops cost.
    #[inline(always)]
    fn is_small(&self) -> bool {
        let (rows, stretched) = (self.rows.len(), self.rows.len().min(self.texels.height()));
        rows <= SMALL_ROWS && (rows - stretched) * self.columns.len() <= ROW_COST * stretched
    }

    #[inline(never)]
    fn draw_small(&self, light: Brightness, fade: Tint, area: Area, row: &mut StampRow) {
        #[inline(always)]
        fn kernel<V: Vector>(stamp: &Stamp, light: Brightness, fade: Tint, area: Area, row: &mut StampRow) {
            stamp.run_down(Cutout::<V>::new(light, fade), area, &mut row.starts);
        }
        vectorized!(kernel(self, light, fade, area, row));
    }

    /// Goes down four columns at a time, so that there is one loop for each four, and not several for each row.
    #[inline(always)]
    fn run_down<V: Vector>(&self, brush: Cutout<V>, (pixels, pitch): Area, starts: &mut [[u32; 4]]) {
        let (width, height) = (self.columns.len(), self.rows.len());
        let mut picks = ColumnPicks::<V>::new(starts, self.texels, [self.u, self.v], height);
        for x in (0..width).step_by(4) {
            let inside = V::first_lanes(width - x);
            let lines = Lines::new(&mut pixels[x..], pitch, 0);
            if brush.shades() {
                picks.take_next(
                    lines,
                    #[inline(always)]
                    |texels, four| brush.lay_lanes(brush.shaded(texels), inside, four),
                );
            } else {
                picks.take_next(
                    lines,
                    #[inline(always)]
                    |texels, four| brush.lay_lanes(texels, inside, four),
                );
            }
        }
    }

    #[inline(never)]
    fn draw_cutout(&self, light: Brightness, fade: Tint, area: Area, row: &mut StampRow) {
        #[inline(always)]
        fn kernel<V: Vector>(stamp: &Stamp, light: Brightness, fade: Tint, area: Area, row: &mut StampRow) {
            let brush = Cutout::<V>::new(light, fade);
            stamp.run(brush, area, [&mut row.offsets, &mut row.texels]);
        }
        vectorized!(kernel(self, light, fade, area, row));
    }

    #[inline(never)]
    fn draw_translucent(&self, area: Area, row: &mut StampRow) {
        #[inline(always)]
        fn kernel<V: Vector>(stamp: &Stamp, area: Area, row: &mut StampRow) {
            let brush = Translucent::<V>::new(&stamp.shader, &mut row.inks);
            stamp.run(brush, area, [&mut row.offsets, &mut row.texels]);
        }
        vectorized!(kernel(self, area, row));
    }

    /// Stretches each texture row once, and lays the part of it that shows on every frame row that has it. Each
    /// inner loop does one thing, which keeps it in registers.
    #[inline(always)]
    fn run<V: Vector, B: Brush<V>>(&self, mut brush: B, (pixels, pitch): Area, [offsets, line]: [&mut [[u32; 4]]; 2]) {
        let width = self.columns.len();
        let line = &mut line[..width.div_ceil(4)];
        let picks = Picks::new::<V>(&mut offsets[..line.len()], self.texels.width(), self.u);
        // The lanes of the last four that lie past the rectangle are made see-through.
        let inside = V::first_lanes(width.wrapping_sub(1) % 4 + 1);
        let (mut v, mut y, mut row_start, height) = (self.v, self.rows.start, 0, self.texels.height());
        while y < self.rows.end {
            let row = v.texel(height);
            picks.take::<V>(self.texels.row(row), line);
            if let Some(last) = line.last_mut() {
                (V::load(last) & inside).store(last);
            }
            let (first, shown) = brush.trim(line);
            brush.prepare(shown);
            let prepared = brush.prepared(shown);
            loop {
                let fours = &mut pixels[row_start + 4 * first..][..4 * prepared.len()];
                let fours = fours.as_chunks_mut().0.iter_mut().zip(prepared);
                if let Some(RowLimits { tops, bottoms }) = self.limits {
                    let y = V::splat(y as u32);
                    for ((four, prepared), place) in fours.zip(first..) {
                        let is_open = V::load(&bottoms[place]).exceeds(y).without(V::load(&tops[place]).exceeds(y));
                        let under = V::load(four);
                        brush.lay(prepared, four);
                        is_open.choose(V::load(four), under).store(four);
                    }
                } else {
                    for (four, prepared) in fours {
                        brush.lay(prepared, four);
                    }
                }
                (v, y, row_start) = (v.skip(1), y + 1, row_start + pitch);
                if y == self.rows.end || v.texel(height) != row {
                    break;
                }
            }
        }
    }
}

/// The frame's pixels from the rectangle's corner on, and the distance from one row to the next.
type Area<'a> = (&'a mut [u32], usize);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::OPAQUE;
    use crate::pixel::testing::{assert_paints, on_every_back_end, phase, pixels, shader, test, tint};

    fn scalar(stamp: &Stamp, frame: &mut [u32], pitch: usize) {
        let Stamp { texels, u, v, shader, .. } = *stamp;
        for (down, y) in stamp.rows.clone().enumerate() {
            for (across, x) in stamp.columns.clone().enumerate() {
                let texel = texels.at(u.skip(across).texel(texels.width()), v.skip(down).texel(texels.height()));
                let is_open = stamp.limits.is_none_or(|RowLimits { tops, bottoms }| {
                    (tops.as_flattened()[across]..bottoms.as_flattened()[across]).contains(&(y as u32))
                });
                match shader.as_cutout() {
                    Some((Brightness::FULL, fade)) if is_open && is_solid(texel) => {
                        frame[y * pitch + x] = fade.apply(texel) | OPAQUE
                    }
                    _ if is_open => shader.draw(&mut frame[y * pitch + x..][..1], &[texel]),
                    _ => {}
                }
            }
        }
    }

    #[test]
    fn agrees_with_the_plain_loop() {
        let (mut random, mut row) = (fastrand::Rng::with_seed(2), StampRow::new(100).unwrap());
        on_every_back_end(|| {
            for (start, length) in (0..16).flat_map(|start| (0..=100).map(move |length| (start, length))) {
                let (across, down) = (random.usize(1..20), random.usize(1..4));
                let texture = pixels(&mut random, across * down);
                let [tops, bottoms] =
                    [0..4, 2..7].map(|rows| [[(); 4]; 25].map(|it| it.map(|()| random.u32(rows.clone()))));
                let stamp = Stamp {
                    texels: Texels::new(&texture, across, down),
                    columns: start..start + length,
                    rows: random.usize(..3)..6,
                    limits: random.bool().then_some(RowLimits { tops: &tops, bottoms: &bottoms }),
                    u: phase(&mut random),
                    v: phase(&mut random),
                    shader: if random.bool() { Shader::plain(tint(&mut random)) } else { shader(&mut random) },
                };
                let width = (start + length + random.usize(..3)).max(1);
                assert_paints(
                    &mut random,
                    (width, 6),
                    |frame| scalar(&stamp, frame, width),
                    |canvas| stamp.draw(canvas, &mut row),
                );
            }
        });
    }
}
