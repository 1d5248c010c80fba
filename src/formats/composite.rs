//! Laying one colour over another, for files that have layers.

use crate::data::Color;

/// `a × b`, where 255 stands for 1.
pub fn scale(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// The product of two colours, channel by channel.
pub fn multiply(a: Color, b: Color) -> Color {
    let (a, b) = (a.channels(), b.channels());
    Color::from_pixel(u32::from_le_bytes(std::array::from_fn(|channel| scale(a[channel], b[channel]))))
}

/// Source-over, with straight alpha.
pub fn over(below: Color, above: Color) -> Color {
    match (below.alpha(), above.alpha()) {
        (_, 0) => below,
        (0, _) | (_, 255) => above,
        (below_alpha, above_alpha) => {
            let alpha = above_alpha + scale(below_alpha, 255 - above_alpha);
            let [red, green, blue, _] = below.mix(above, f64::from(above_alpha) / f64::from(alpha)).channels();
            Color::rgba(red, green, blue, alpha)
        }
    }
}
