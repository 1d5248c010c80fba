//! Products of colours and opacities, for files that have layers.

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
