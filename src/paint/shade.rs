//! Colours as numbers to measure and mix.

use crate::data::Color;

/// Red, green, blue and alpha, each from 0 to 255.
pub type Shade = [f32; 4];

pub fn shade_of(color: Color) -> Shade {
    color.channels().map(f32::from)
}

pub fn color_of(shade: Shade) -> Color {
    Color::from_pixel(u32::from_le_bytes(shade.map(|channel| (channel + 0.5) as u8)))
}

pub fn brightness([red, green, blue, _]: Shade) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

pub fn squared_distance(one: Shade, other: Shade) -> f32 {
    one.iter().zip(other).map(|(one, other)| (one - other) * (one - other)).sum()
}

pub fn mix(from: Shade, to: Shade, amount: f32) -> Shade {
    std::array::from_fn(|at| from[at] + (to[at] - from[at]) * amount)
}

/// The item that costs least.
pub fn least<T: Copy>(items: impl IntoIterator<Item = T>, cost: impl Fn(T) -> f32) -> Option<T> {
    let costed = items.into_iter().map(|item| (cost(item), item));
    costed.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, item)| item)
}
