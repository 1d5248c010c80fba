//! The mean of several lines across squares of two colours. Counting the odd squares is quicker than drawing each line.

use super::tint::RED_BLUE as LOW_BYTES;
use super::{Average, Baseline, Phase, Span, Vector, vectorized};

/// For each of up to [`Average::MOST`] lines: `u` at four pixels, what takes it to the next four, and the same of `v`.
#[derive(Default)]
pub(crate) struct CheckerMean([[[u32; 4]; 4]; Average::MOST]);

impl CheckerMean {
    /// Sets a line, as [`checker`](super::checker) takes it.
    #[inline(always)]
    pub fn set(&mut self, index: usize, u: Phase, v: Phase) {
        let places = |phase: Phase| Baseline::ramp(phase.start, phase.step).to_array();
        let step = |phase: Phase| Baseline::splat(phase.step.wrapping_mul(4)).to_array();
        self.0[index] = [places(u), step(u), places(v), step(v)];
    }

    /// Writes the mean of the first `2^doublings` lines, which must then be set again. The colours are opaque.
    #[inline(never)]
    pub fn finish(&mut self, span: Span, doublings: u32, colors: [u32; 2]) {
        vectorized!(kernel(&mut self.0[..1 << doublings], span, doublings, colors));
    }
}

/// The counts stay in registers, for 16 pixels at a time. Each stands in both halves of its lane.
#[inline(always)]
fn kernel<V: Vector>(lines: &mut [[[u32; 4]; 4]], span: Span, doublings: u32, [even, odd]: [u32; 2]) {
    let (low_bytes, zero) = (V::constant(LOW_BYTES), V::constant(0));
    // Two channels in 256ths: with no odd square, and what each one adds.
    let channels = |even: u32, odd: u32| {
        let (even, odd) = (even & LOW_BYTES, odd & LOW_BYTES);
        let change = V::splat(odd << 8 >> doublings).sub_pairs(V::splat(even << 8 >> doublings));
        (V::splat(even << 8 | 0x0080_0080), change)
    };
    let (low, high) = (channels(even, odd), channels(even >> 8, odd >> 8));
    for sixteen in span.lines() {
        let (mut a, mut b, mut c, mut d) = (zero, zero, zero, zero);
        for [us, step_u, vs, step_v] in &mut *lines {
            let mut walk = Walk { u: V::load(us), v: V::load(vs), step_u: V::load(step_u), step_v: V::load(step_v) };
            (a, b, c, d) = (walk.count(a), walk.count(b), walk.count(c), walk.count(d));
            walk.u.store(us);
            walk.v.store(vs);
        }
        let mix = Mix { low, high, low_bytes };
        *sixteen = [mix.of(a), mix.of(b), mix.of(c), mix.of(d)];
    }
}

struct Walk<V> {
    u: V,
    v: V,
    step_u: V,
    step_v: V,
}

impl<V: Vector> Walk<V> {
    /// Adds the next four pixels to `counts`.
    #[inline(always)]
    fn count(&mut self, counts: V) -> V {
        let is_odd = (self.u ^ self.v).top_bit();
        (self.u, self.v) = (self.u + self.step_u, self.v + self.step_v);
        counts.sub_pairs(is_odd)
    }
}

struct Mix<V> {
    low: (V, V),
    high: (V, V),
    low_bytes: V,
}

impl<V: Vector> Mix<V> {
    #[inline(always)]
    fn of(&self, counts: V) -> [u32; 4] {
        let low = self.low.0.add_pairs(self.low.1.mul_pairs(counts));
        let high = self.high.0.add_pairs(self.high.1.mul_pairs(counts));
        (low.shr_pairs(8) | high.without(self.low_bytes)).to_array()
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::pixel::testing::{assert_spans_agree, phase, test};
    use crate::pixel::{OPAQUE, checker};

    fn draw(span: Span, random: &mut Rng, is_counted: bool) {
        let (doublings, colors) = (random.u32(1..=4), [random.u32(..) | OPAQUE, random.u32(..) | OPAQUE]);
        let (mut average, mut mean) = (Average::new(span.len()).unwrap(), CheckerMean::default());
        for index in 0..1 << doublings {
            let (u, v) = (phase(random), phase(random));
            checker(average.sampling(index, span.len()), u, v, colors);
            mean.set(index, u, v);
        }
        if is_counted { mean.finish(span, doublings, colors) } else { average.finish(span, 0, doublings, true) }
    }

    #[test]
    fn agrees_with_drawing_each_line() {
        assert_spans_agree(|span, random| draw(span, random, false), |span, random| draw(span, random, true));
    }
}
