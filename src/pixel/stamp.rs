//! A sprite's texels, stretched over a rectangle of a frame.

use std::ops::Range;

use super::light::Brightness4;
use super::shader::{Ink, Shader4};
use super::stretch::Stretched;
use super::tint::Tint4;
use super::{Brightness, Canvas, OPAQUE, Phase, Shader, Texels, Tint, Vector, vectorized};
use crate::data::{Result, memory};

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

/// Scratch for one stretched row.
pub(crate) struct StampRow {
    colors: Vec<[u32; 4]>,
    inks: Vec<Ink>,
}

impl StampRow {
    pub fn new(frame_width: usize) -> Result<Self> {
        let fours = frame_width.div_ceil(4);
        Ok(Self { colors: memory::filled(fours, [0; 4])?, inks: memory::filled(fours, Ink::default())? })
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
    #[inline(always)]
    pub fn draw(&self, canvas: &mut Canvas, row: &mut StampRow) {
        let area = canvas.area(self.columns.clone(), self.rows.clone());
        match self.shader.as_cutout() {
            Some((light, fade)) => self.draw_cutout(light, fade, area, &mut row.colors),
            None => self.draw_translucent(area, &mut row.inks),
        }
    }

    #[inline(never)]
    fn draw_cutout(&self, light: Brightness, fade: Tint, area: Area, line: &mut [[u32; 4]]) {
        #[inline(always)]
        fn kernel<V: Vector>(stamp: &Stamp, light: Brightness, fade: Tint, area: Area, line: &mut [[u32; 4]]) {
            let brush = Cutout {
                is_lit: light != Brightness::FULL,
                light: Brightness4::new(V::splat(light.bits()), V::constant(0)),
                is_faded: !fade.is_none(),
                fade: Tint4::splat(fade),
                opaque: V::constant(OPAQUE),
            };
            stamp.run(brush, area, line);
        }
        vectorized!(kernel(self, light, fade, area, line));
    }

    #[inline(never)]
    fn draw_translucent(&self, area: Area, line: &mut [Ink]) {
        #[inline(always)]
        fn kernel<V: Vector>(stamp: &Stamp, area: Area, line: &mut [Ink]) {
            stamp.run(
                Translucent { shader: Shader4::<V>::new(&stamp.shader), opaque: V::constant(OPAQUE) },
                area,
                line,
            );
        }
        vectorized!(kernel(self, area, line));
    }

    /// Stretches each texture row once, and lays the part of it that shows on every frame row that has it.
    #[inline(always)]
    fn run<V: Vector, B: Brush<V>>(&self, brush: B, (pixels, pitch): Area, line: &mut [B::Four]) {
        let width = self.columns.len();
        let line = &mut line[..width.div_ceil(4)];
        // The lanes of the last four that lie past the rectangle are made see-through.
        let inside = V::splat((width as u32).wrapping_sub(1) % 4 + 1).exceeds(V::new([0, 1, 2, 3]));
        let (mut v, mut stretched_row, mut shown, mut row_start) = (self.v, usize::MAX, 0..0, 0);
        for y in self.rows.clone() {
            let row = v.texel(self.texels.height());
            if row != stretched_row {
                (stretched_row, shown) = (row, line.len()..0);
                let (mut stretched, last) =
                    (Stretched::<V>::new(self.texels.row(row), self.u), line.len().wrapping_sub(1));
                for (place, four) in line.iter_mut().enumerate() {
                    let texels = stretched.next();
                    let texels = if place == last { texels & inside } else { texels };
                    let shows = brush.shows(texels);
                    shown.start = shown.start.min(if shows { place } else { usize::MAX });
                    shown.end = if shows { place + 1 } else { shown.end };
                    brush.prepare(texels, four);
                }
            }
            if let Some(prepared) = line.get(shown.clone()) {
                let fours = pixels[row_start + 4 * shown.start..].as_chunks_mut().0.iter_mut().zip(prepared);
                if let Some(RowLimits { tops, bottoms }) = self.limits {
                    let y = V::splat(y as u32);
                    for ((four, prepared), place) in fours.zip(shown.clone()) {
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
            }
            (v, row_start) = (v.skip(1), row_start + pitch);
        }
    }
}

/// The frame's pixels from the rectangle's corner on, and the distance from one row to the next.
type Area<'a> = (&'a mut [u32], usize);

/// One way to lay texels, in two halves: the first is done once for a row of the texture.
trait Brush<V> {
    type Four;

    fn shows(&self, texels: V) -> bool;
    fn prepare(&self, texels: V, four: &mut Self::Four);
    fn lay(&self, prepared: &Self::Four, four: &mut [u32; 4]);
}

/// For texels that either replace a pixel or leave it alone, and are only lit and fogged, as most sprites' are.
struct Cutout<V> {
    is_lit: bool,
    light: Brightness4<V>,
    is_faded: bool,
    fade: Tint4<V>,
    opaque: V,
}

impl<V: Vector> Brush<V> for Cutout<V> {
    type Four = [u32; 4];

    #[inline(always)]
    fn shows(&self, texels: V) -> bool {
        texels.has_top_bit()
    }

    #[inline(always)]
    fn prepare(&self, texels: V, four: &mut [u32; 4]) {
        let texels = if self.is_lit { self.light.apply(texels) } else { texels };
        if self.is_faded { self.fade.apply(texels) } else { texels }.store(four);
    }

    #[inline(always)]
    fn lay(&self, colors: &[u32; 4], four: &mut [u32; 4]) {
        let colors = V::load(colors);
        colors.top_bit().choose(colors | self.opaque, V::load(four)).store(four);
    }
}

struct Translucent<V> {
    shader: Shader4<V>,
    opaque: V,
}

impl<V: Vector> Brush<V> for Translucent<V> {
    type Four = Ink;

    #[inline(always)]
    fn shows(&self, texels: V) -> bool {
        !(texels & self.opaque).is_zero()
    }

    #[inline(always)]
    fn prepare(&self, texels: V, ink: &mut Ink) {
        *ink = self.shader.ink(self.shader.shade(texels));
    }

    #[inline(always)]
    fn lay(&self, ink: &Ink, four: &mut [u32; 4]) {
        self.shader.lay(ink, four);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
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
