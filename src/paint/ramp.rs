//! The colours that turn in a flow, taken from the painting's own.

use super::preset::{Character, STEPS};
use super::shade::{Shade, brightness, color_of, least, mix, shade_of, squared_distance};
use crate::data::Color;

/// One entry of a ramp: its colour, and the painting's entry that it takes after.
#[derive(Clone, Copy)]
pub struct Step {
    pub shade: Shade,
    source: usize,
}

impl Step {
    /// Its colour at another hour, where it changes as its source does.
    pub fn recolored(self, base: &[Color], other: &[Color]) -> Color {
        let (from, to) = (shade_of(base[self.source]), shade_of(other[self.source]));
        let gain = ((brightness(to) + 8.0) / (brightness(from) + 8.0)).clamp(0.4, 1.0);
        color_of(std::array::from_fn(|at| to[at] + (self.shade[at] - from[at]) * if at < 3 { gain } else { 1.0 }))
    }
}

/// The ramp for pixels of about the colour `tone`. `pixels` counts those that the region has of each entry.
pub fn ramp(tone: Shade, pixels: &[u32], palette: &[Color], character: &Character, strength: f32) -> [Step; STEPS] {
    let own = || (0..palette.len()).filter(|&entry| pixels[entry] > 0);
    let usual = own().map(|entry| pixels[entry] as f32).sum::<f32>() / own().count() as f32;
    let nearest = |cost: &dyn Fn(Shade, f32) -> f32| {
        let source = least(own(), |entry| cost(shade_of(palette[entry]), usual / pixels[entry] as f32)).unwrap_or(0);
        Step { shade: shade_of(palette[source]), source }
    };
    let middle = nearest(&|shade, _| squared_distance(shade, tone));
    character.wave.map(|lift| {
        let lift = lift * strength;
        if character.is_sparse() {
            return Step { shade: mix(middle.shade, [255.0; 4], (lift / 255.0 * 1.2).min(1.0)), ..middle };
        }
        // Dark water moves less than foam does, so shadows stay shadows.
        let lift = lift * (0.35 + brightness(tone) / 200.0).min(1.0);
        let wanted = (brightness(tone) + lift).clamp(0.0, 255.0);
        let miss = |shade: Shade| wanted - brightness(shade);
        // A rare colour, such as grass that the lasso caught, must be all the closer to get into the water.
        let own =
            nearest(&|shade, rarity| 8.0 * miss(shade) * miss(shade) + squared_distance(shade, tone) * (0.5 + rarity));
        // Where the painting has no such colour, as in a flat patch, its nearest is lightened or darkened.
        let (short, level) = (miss(own.shade), brightness(own.shade));
        let (end, room) = if short > 0.0 { (255.0, 255.0 - level) } else { (0.0, level) };
        let amount = if short.abs() > 2.0 + lift.abs() * 0.4 { (short.abs() / room.max(1.0)).min(1.0) } else { 0.0 };
        Step { shade: mix(own.shade, [end, end, end, own.shade[3]], amount), ..own }
    })
}
