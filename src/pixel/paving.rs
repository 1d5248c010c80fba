//! A line on a texture that a mask wraps, as most of a raycaster's floors are. Its light and a second row that shows the
//! same places are painted in the same pass.

use super::light::Brightness4;
use super::sample::{self, FRACTION_BITS, Offsets};
use super::{Coordinate, Knots, Line, Sampler, Span, Tint, Vector, magnify, vectorized};

/// What a line's kernel can do besides, for less than it would cost afterwards.
pub(crate) struct Extras<'a, 'b> {
    /// A span that shows the same places of its own texture.
    pub twin: Option<(Span<'a>, &'b Sampler<'b>)>,
    /// It comes before the tint.
    pub light: Option<&'b Knots<'b>>,
}

impl Sampler<'_> {
    /// Paints the texels that [`draw`](Self::draw) would, with the `extras`, or does nothing and returns false.
    #[inline(always)]
    pub fn pave(&self, mut span: Span, &Line { u, v }: &Line, tint: &Tint, extras: &mut Extras) -> bool {
        // The kernels' unchecked reads and writes of a twin rest on this.
        let fits = |(twin, other): &(Span, &Sampler)| (twin.len() == span.len()) & (other.masks == self.masks);
        if self.masks == 0 || tint.hides_all() || !extras.twin.as_ref().is_none_or(fits) {
            return false;
        }
        if magnify::pays(span.len(), &Line { u, v }) && self.pave_in_runs(span.reborrow(), &Line { u, v }, tint, extras)
        {
            return true;
        }
        let lead = sample::lead(span.len());
        // At this magnitude the last bit of an f64 is worth one of a place's, unless a number is so large that it leaves it.
        const WHOLE: f64 = (3u64 << (51 - FRACTION_BITS)) as f64;
        let fixed = |value: f64| (value + WHOLE).to_bits();
        let [left, top, across, down] = [fixed(u.start + lead), fixed(v.start + lead), fixed(u.step), fixed(v.step)];
        let whole = WHOLE.to_bits();
        let is_small = ((left ^ whole) | (top ^ whole) | (across ^ whole) | (down ^ whole)) >> 52 == 0;
        // The mask does what bringing the line onto the texture would. But `draw` keeps a start from rounding up to the
        // texture's end, and copies a line of whole texels.
        let is_inside = |place: u64| !place.is_multiple_of(1 << FRACTION_BITS);
        if !(is_small && is_inside(left) && is_inside(top) && across as u32 != 1 << FRACTION_BITS) {
            return false;
        }
        self.pave_each_pixel(span, (left as u32, across as u32), (top as u32, down as u32), tint, extras);
        true
    }

    #[inline(never)]
    fn pave_in_runs(&self, span: Span, line: &Line, tint: &Tint, extras: &mut Extras) -> bool {
        let is_gentle = extras.light.is_none_or(|light| light.is_gentle(line));
        if is_gentle {
            let on = |axis: usize, it: Coordinate| {
                it.brought_on((self.sides[axis], self.densities[axis]), true, magnify::LEAD, 1.0)
            };
            magnify::magnify(span, self, &Line { u: on(0, line.u), v: on(1, line.v) }, tint, Some(extras));
        }
        is_gentle
    }

    #[inline(never)]
    fn pave_each_pixel(&self, span: Span, u: (u32, u32), v: (u32, u32), tint: &Tint, extras: &mut Extras) {
        vectorized!(fetch_each(span, self, u, v, tint, extras));
    }
}

/// Places are worked out this many fours before they are fetched, and wait in the span, so that no fetch waits for them.
const AHEAD: usize = 2;

#[inline(always)]
fn fetch_each<V: Vector>(
    span: Span,
    sampler: &Sampler,
    u: (u32, u32),
    v: (u32, u32),
    tint: &Tint,
    extras: &mut Extras,
) {
    let (count, mut offsets) = (span.len().div_ceil(4), Offsets::<V, true>::masked(sampler, u, v));
    let fours = &mut span.with_spill().as_chunks_mut().0[..count + AHEAD];
    let (twins, other) =
        extras.twin.as_mut().map_or((&mut [][..], sampler), |(span, other)| (span.reborrow().fours(), other));
    let bases = [V::base(sampler.texels.raw().0.as_ptr()), V::base(other.texels.raw().0.as_ptr())];
    let apart = std::hint::black_box((V::splat(0).locate(bases[1]) - V::splat(0).locate(bases[0])).to_array()[0]);
    offsets.next().locate(bases[0]).store(&mut fours[0]);
    offsets.next().locate(bases[0]).store(&mut fours[1]);
    let (has_twin, at, twin) = (!twins.is_empty(), fours.as_mut_ptr(), twins.as_mut_ptr());
    let mut walk = Walk { offsets, bases, apart, at, twin, has_twin };
    if let Some(light) = extras.light.filter(|light| light.is_slow()) {
        light.for_each_four::<V, true>(
            count,
            // SAFETY: this is called at most `count` times.
            #[inline(always)]
            |_, light| unsafe { walk.draw(Some(light)) },
        );
    } else if let Some(light) = extras.light {
        light.for_each_four::<V, false>(
            count,
            // SAFETY: this is called at most `count` times.
            #[inline(always)]
            |_, light| unsafe { walk.draw(Some(light)) },
        );
    } else {
        while walk.at != at.wrapping_add(count) {
            // SAFETY: fewer than `count` have been drawn.
            unsafe { walk.draw(None) };
        }
    }
    tint.cover(&mut fours[..count]);
    tint.cover(twins);
}

/// Goes along a span and its twin.
struct Walk<V: Vector> {
    offsets: Offsets<V, true>,
    bases: [V::Bases; 2],
    /// What turns a place in the first texture into one in the second.
    apart: u32,
    /// The next four, which holds its places, as do the rest of those `AHEAD`.
    at: *mut [u32; 4],
    twin: *mut [u32; 4],
    has_twin: bool,
}

impl<V: Vector> Walk<V> {
    /// # Safety
    /// The span must have a four left.
    #[inline(always)]
    unsafe fn draw(&mut self, light: Option<Brightness4<V>>) {
        // SAFETY: the span spills by more than `AHEAD` fours, and a twin is as long. `Offsets` stays within the texture,
        // and the twin's has the same shape.
        unsafe {
            self.offsets.next().locate(self.bases[0]).store(&mut *self.at.add(AHEAD));
            let ([a, b, c, d], moved) = (*self.at, |place: u32| place.wrapping_add(self.apart));
            lit(V::fetch([a, b, c, d], self.bases[0]), light).store(&mut *self.at);
            if self.has_twin {
                lit(V::fetch([moved(a), moved(b), moved(c), moved(d)], self.bases[1]), light).store(&mut *self.twin);
            }
        }
        (self.at, self.twin) = (self.at.wrapping_add(1), self.twin.wrapping_add(1));
    }
}

#[inline(always)]
fn lit<V: Vector>(texels: V, light: Option<Brightness4<V>>) -> V {
    if let Some(light) = light { light.apply(texels) } else { texels }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::pixel::testing::{on_every_back_end, pixels, test, tint};
    use crate::pixel::{Bands, Brightness, Rises, SPILL, Texels, illuminate};

    /// Paints two rows by `pave`, and each by itself in two passes. Gives the most that a channel differs, unless it refused.
    fn difference(random: &mut Rng, line: &Line, length: usize, light: Option<&Knots>) -> Option<u8> {
        let ((width, height), tint) = ((1 << random.u32(..7), 1 << random.u32(..7)), &tint(random));
        let textures = [pixels(random, width * height), pixels(random, width * height)];
        let [own, other] = [0, 1].map(|row| Sampler::of_texels(Texels::new(&textures[row], width, height), true));
        let ([mut first, mut second], has_twin) = ([(); 2].map(|()| vec![0; length + SPILL]), random.bool());
        let twin = has_twin.then(|| (Span::new(&mut second, length), &other));
        own.pave(Span::new(&mut first, length), line, tint, &mut Extras { twin, light }).then_some(())?;
        let mut most = 0;
        for (sampler, actual) in [(own, first), (other, second)].iter().take(1 + usize::from(has_twin)) {
            let (mut expected, mut levels) = (vec![0; length + SPILL], vec![[0; 4]; length.div_ceil(4)]);
            sampler.draw(Span::new(&mut expected, length), line, if light.is_some() { &Tint::NONE } else { tint });
            if let Some(light) = light {
                light.write(&mut levels);
                illuminate(Span::new(&mut expected, length), (0, 0), levels.as_flattened(), Bands(0), tint);
            }
            let [expected, actual]: [&[u8]; 2] = [&expected, actual].map(|row| bytemuck::cast_slice(&row[..length]));
            most = expected.iter().zip(actual).fold(most, |most, (a, b)| most.max(a.abs_diff(*b)));
        }
        Some(most)
    }

    #[test]
    fn shows_the_texels_that_draw_does() {
        let random = &mut Rng::with_seed(2);
        on_every_back_end(|| {
            let painted = (0..3000).filter_map(|_| {
                let (length, speed) = (random.usize(..700), [0.02, 0.3, 2.0, 300.0][random.usize(..4)]);
                let lead = sample::lead(length);
                let [u, v] = [(); 2].map(|()| Coordinate {
                    start: [64.0 - lead - 1e-7, 3.0, 1e12, (random.f64() - 0.3) * 1e3][random.usize(..12).min(3)],
                    step: [0.0, 1.0, (random.f64() - 0.5) * speed][random.usize(..8).min(2)],
                });
                difference(random, &Line { u, v }, length, None).inspect(|&most| assert_eq!(most, 0, "{u:?} {v:?}"))
            });
            assert!(painted.count() > 1500);
        });
    }

    #[test]
    fn light_is_exact_where_it_is_steep_and_close_elsewhere() {
        let random = &mut Rng::with_seed(3);
        on_every_back_end(|| {
            for _ in 0..1500 {
                let (length, bits, rise) = (random.usize(..700), random.u32(2..8), [0, 2, 9, 255][random.usize(..4)]);
                let mut level = random.u32(..).to_le_bytes();
                let mut next = |_| {
                    level = level.map(|it| (i32::from(it) + random.i32(-rise..=rise)).clamp(0, 255) as u8);
                    Brightness::from_bits(u32::from_le_bytes(level)).bits()
                };
                let levels: Vec<u32> = (0..Knots::count(length, bits).next_multiple_of(4)).map(&mut next).collect();
                // No pixel lies within a hair of a texel's edge.
                let fastest = [20, 100, 3000][random.usize(..3)];
                let [u, v] = [(); 2].map(|()| Coordinate {
                    start: 5.0 + 1.0 / 512.0,
                    step: f64::from(random.i32(-fastest..fastest) / 4) / 256.0,
                });
                let (line, light) =
                    (&Line { u, v }, &Knots::new(&levels, bits).with_rises(Rises::of(levels.as_chunks().0)));
                let allowed = if magnify::pays(length, line) && light.is_gentle(line) {
                    20
                } else {
                    2 * u8::from(light.is_slow())
                };
                assert!(difference(random, line, length, Some(light)).is_none_or(|most| most <= allowed), "{line:?}");
            }
        });
    }
}
