use std::f64::consts::{FRAC_2_PI, FRAC_PI_2, FRAC_PI_4, TAU};

/// A quarter turn in two parts. The first is short enough to multiply exactly.
const QUARTER: f64 = FRAC_PI_2 as f32 as f64;
const QUARTER_REST: f64 = (FRAC_PI_2 - QUARTER) + 6.123233995736766e-17;

/// The sine and the cosine, with the same bits on every target.
///
/// libm gets only an eighth of a turn either way, because its own way of taking turns off is bulky.
#[inline(never)]
pub(crate) fn sin_cos(angle: f64) -> (f64, f64) {
    let turns = angle / TAU;
    let angle = if angle.abs() < 1e8 { angle } else { (turns - turns.floor()) * TAU };
    let quarters = (angle * FRAC_2_PI).round_ties_even();
    let rest = (angle - quarters * QUARTER - quarters * QUARTER_REST).to_bits();
    // This bounds it in the form that libm tests, which lets the optimiser drop the other cases.
    let magnitude = ((rest >> 32) as u32 & 0x7fff_ffff).min((FRAC_PI_4.to_bits() >> 32) as u32);
    let (sine, cosine) = libm::sincos(f64::from_bits((rest & 0x8000_0000_ffff_ffff) | (u64::from(magnitude) << 32)));
    match quarters as i32 & 3 {
        0 => (sine, cosine),
        1 => (cosine, -sine),
        2 => (-sine, -cosine),
        _ => (-cosine, sine),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_libm() {
        let eighths = (-4000..4000).map(|step| f64::from(step) * FRAC_PI_4 / 25.0);
        for angle in eighths.chain([1e-300, 1e6, -3e7, 1e9]) {
            let ((sine, cosine), exact) = (sin_cos(angle), libm::sincos(angle));
            assert!((sine - exact.0).hypot(cosine - exact.1) < 4e-16 * angle.abs().max(1.0), "{angle}");
        }
        assert_eq!([sin_cos(0.0), sin_cos(FRAC_PI_2)].map(|(sine, _)| sine), [0.0, 1.0]);
    }
}
