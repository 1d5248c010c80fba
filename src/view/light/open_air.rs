//! Brightness where nothing casts a shadow. It is worked out along each row, at places a few pixels apart.

use std::ops::Range;

use super::LightScratch;
use super::lamp::{Lamp, Sums};
use crate::pixel::{Baseline, Brightness, Floats, Knots, Vector, at_most, fill, round_bits, vectorized};
use crate::view::{Lens, MapLine, Point};

/// A light's radius has at least this many places on it, unless they would be less than a pixel apart.
const PLACES_A_RADIUS: f64 = 12.0;

pub fn at(lamps: &[Lamp], point: Point, base: Brightness) -> Brightness {
    let mut sums = Sums::default();
    for lamp in lamps {
        let (x, y) = (point.x - lamp.place.x, point.y - lamp.place.y);
        if x * x + y * y < lamp.radius * lamp.radius {
            let glow = lamp.glow::<Baseline>();
            sums.add(&glow, glow.falloff(Baseline::floats(x * x + y * y)));
        }
    }
    Brightness::from_bits(sums.take(base.bits(), Baseline::splat(0)).to_array()[0])
}

/// Writes the brightness of `length` pixels along `line` in the scratch row.
#[inline(never)]
pub fn along(lamps: &[Lamp], (line, length): (&MapLine, usize), base: Brightness, scratch: &mut LightScratch) {
    vectorized!(kernel(lamps, line, length, base, scratch));
}

#[inline(always)]
fn kernel<V: Vector>(
    lamps: &[Lamp],
    line: &MapLine,
    length: usize,
    base: Brightness,
    LightScratch { row: light, knots, sums }: &mut LightScratch,
) {
    let pace = (line.step.x * line.step.x + line.step.y * line.step.y).sqrt();
    let (mut lit, mut smallest) = (length..0, f64::INFINITY);
    for (lamp, Crossing { pixels, .. }) in crossings(lamps, line, pace, length) {
        (lit, smallest) = (lit.start.min(pixels.start)..lit.end.max(pixels.end), smallest.min(lamp.radius));
    }
    fill(&mut light[..length + 3], base.bits());
    if lit.is_empty() {
        return;
    }
    let apart = [16, 8, 4].into_iter().find(|&apart| apart as f64 * pace * PLACES_A_RADIUS <= smallest).unwrap_or(1);
    // The fours of places that bracket some pixels.
    let fours = |pixels: &Range<usize>| pixels.start / apart / 4..pixels.end.div_ceil(apart) / 4 + 1;
    for (lamp, Crossing { pixels, nearest, gap }) in crossings(lamps, line, pace, length) {
        let (fours, stride) = (fours(&pixels), apart as f64 * pace);
        let (first, gap) = (V::floats(4.0 * stride * fours.start as f64 - nearest), V::floats(gap * gap));
        let (mut places, glow) = (V::Floats::new([0.0, 1.0, 2.0, 3.0]), lamp.glow::<V>());
        for sums in &mut sums[fours] {
            let past = first + places * V::floats(stride);
            sums.add(&glow, glow.falloff(past * past + gap));
            places = places + V::floats(4.0);
        }
    }
    let (fours, light, zero) = (fours(&lit), light.as_chunks_mut().0, V::constant(0));
    let (light, count) = (&mut light[fours.start * apart..], fours.len());
    for (four, sums) in if apart == 1 { &mut *light } else { &mut *knots }.iter_mut().zip(&mut sums[fours]) {
        sums.take(base.bits(), zero).store(four);
    }
    if apart > 1 {
        Knots::new(knots[..count].as_flattened(), apart.ilog2()).write(light);
    }
}

/// The same for pixels that each have their own depth, from some column of the lens's picture on. Every one is worked out.
#[inline(never)]
pub fn over(lamps: &[Lamp], pixels: Uneven, base: Brightness, sums: &mut [Sums], light: &mut [u32]) {
    vectorized!(uneven_kernel(lamps, pixels, base, sums, light));
}

type Uneven<'a> = (&'a Lens, usize, &'a [[f32; 4]]);

#[inline(always)]
fn uneven_kernel<V: Vector>(
    lamps: &[Lamp],
    (lens, first, depths): Uneven,
    base: Brightness,
    sums: &mut [Sums],
    light: &mut [u32],
) {
    let (mut near, mut far) = (V::floats(f64::INFINITY), V::floats(0.0));
    for &depths in depths {
        (near, far) = (near.at_most(V::Floats::new(depths)), far.at_least(V::Floats::new(depths)));
    }
    let (left, step) = (first as f64 + 0.5 - lens.center_column, V::floats(4.0 / lens.focal));
    for lamp in lamps {
        let ((ahead, side), radius) = (lens.ahead_and_side(lamp.place.x, lamp.place.y), lamp.radius);
        let (ahead, side, reach) = (V::floats(ahead), V::floats(side), V::floats(radius));
        // A difference has its top bit set where the second is the greater.
        if !((near - ahead - reach).to_bits() & (ahead - reach - far).to_bits()).has_top_bit() {
            continue;
        }
        let glow = lamp.glow::<V>();
        let mut aside = (V::floats(left) + V::Floats::new([0.0, 1.0, 2.0, 3.0])) * V::floats(1.0 / lens.focal);
        for (sums, &depths) in sums.iter_mut().zip(depths) {
            let depths = V::Floats::new(depths);
            let (along, across) = (depths - ahead, depths * aside - side);
            let squared = along * along + across * across;
            if (squared - reach * reach).to_bits().has_top_bit() {
                sums.add(&glow, glow.falloff(squared));
            }
            aside = aside + step;
        }
    }
    let zero = V::constant(0);
    for (four, sums) in light.as_chunks_mut().0.iter_mut().zip(&mut sums[..depths.len()]) {
        sums.take(base.bits(), zero).store(four);
    }
}

/// Where a line runs through a lamp's circle.
struct Crossing {
    pixels: Range<usize>,
    /// How far along the line it comes nearest to the lamp, and how near that is.
    nearest: f64,
    gap: f64,
}

/// `pace` is the length of the line's step.
#[inline(always)]
fn crossings<'a>(
    lamps: &'a [Lamp],
    line: &MapLine,
    pace: f64,
    length: usize,
) -> impl Iterator<Item = (&'a Lamp, Crossing)> {
    // A line that stands still has any direction.
    let (start, per_unit) = (line.start, 1.0 / pace.max(1e-12));
    let heading = if pace > 1e-12 {
        Point { x: line.step.x * per_unit, y: line.step.y * per_unit }
    } else {
        Point { x: 1.0, y: 0.0 }
    };
    lamps.iter().filter_map(move |lamp| {
        let (nearest, gap) = heading.along_and_across(lamp.place.x - start.x, lamp.place.y - start.y);
        let half = Some(lamp.radius * lamp.radius - gap * gap).filter(|&squared| squared > 0.0)?.sqrt();
        let pixel = |along: f64| round_bits(at_most((along * per_unit).ceil(), length as f64)) as usize;
        let pixels = pixel(nearest - half)..pixel(nearest + half);
        (!pixels.is_empty()).then_some((lamp, Crossing { pixels, nearest, gap }))
    })
}
