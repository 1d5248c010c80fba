//! Aseprite's 19 blend modes.
//!
//! The modes are those of the W3C's Compositing and Blending, with addition, subtraction and division. Every rounding
//! is the one that gives the pixels of Aseprite's own export.

use std::array::from_fn;

use aseprite_loader::binary::blend_mode::BlendMode;

use crate::data::Color;
use crate::formats::composite::scale;

/// Red, green and blue, from 0 to 1.
type Shade = [f64; 3];

/// How a cel or a group is laid on what is below it.
#[derive(Clone, Copy)]
pub struct Blend {
    pub mode: BlendMode,
    pub opacity: u8,
    /// Whether the file is from a version of Aseprite that has the fault told of at [`Blend::saturated`].
    pub is_old: bool,
}

impl Blend {
    pub fn apply(self, below: Color, above: Color) -> Color {
        let cover = scale(above.alpha(), self.opacity);
        let ([back @ .., backing], [front @ .., _]) = (below.channels(), above.channels());
        if cover == 0 {
            return below;
        }
        let alpha = cover + scale(backing, 255 - cover);
        let laid = |color: [u8; 3]| -> [i32; 3] {
            from_fn(|channel| {
                let (from, to) = (i32::from(back[channel]), i32::from(color[channel]));
                if cover == alpha { to } else { from + (to - from) * i32::from(cover) / i32::from(alpha) }
            })
        };
        let mut color = laid(front);
        if self.mode != BlendMode::Normal && backing != 0 {
            // A mode counts only as far as there is something below, and Aseprite weighs that in two steps.
            let blended = laid(self.mixed(back, front));
            for weight in [backing, scale(backing, cover)] {
                color = from_fn(|channel| color[channel] + share(blended[channel] - color[channel], weight));
            }
        }
        Color::rgba(color[0] as u8, color[1] as u8, color[2] as u8, alpha)
    }

    /// What the mode makes of two opaque colours.
    fn mixed(self, back: [u8; 3], front: [u8; 3]) -> [u8; 3] {
        let each = |mix: fn(u8, u8) -> u8| from_fn(|channel| mix(back[channel], front[channel]));
        let (below, above) = (|| back.map(unit), || front.map(unit));
        match self.mode {
            BlendMode::Normal | BlendMode::Unknown(_) => front,
            BlendMode::Multiply => each(scale),
            BlendMode::Screen => each(|below, above| !scale(!below, !above)),
            BlendMode::Overlay => each(|below, above| hard_light(above, below)),
            BlendMode::Darken => each(u8::min),
            BlendMode::Lighten => each(u8::max),
            BlendMode::ColorDodge => each(|below, above| divide(below, !above)),
            BlendMode::ColorBurn => each(|below, above| !divide(!below, above)),
            BlendMode::HardLight => each(hard_light),
            BlendMode::SoftLight => each(soft_light),
            BlendMode::Difference => each(u8::abs_diff),
            BlendMode::Exclusion => each(|below, above| (below - scale(below, above)) + (above - scale(below, above))),
            BlendMode::Hue => lit_as(self.saturated(above(), below()), below()),
            BlendMode::Saturation => lit_as(self.saturated(below(), above()), below()),
            BlendMode::Color => lit_as(above(), below()),
            BlendMode::Luminosity => lit_as(below(), above()),
            BlendMode::Addition => each(u8::saturating_add),
            BlendMode::Subtract => each(u8::saturating_sub),
            BlendMode::Divide => each(divide),
        }
    }

    /// The hue of `shade` with the saturation of `model`.
    ///
    /// Where green ties for the lowest channel, older versions of Aseprite leave one of the tied channels as it was.
    fn saturated(self, shade: Shade, model: Shade) -> Shade {
        let ((low, high), (model_low, model_high)) = (extremes(shade), extremes(model));
        let spread = model_high - model_low;
        let mut saturated = shade.map(|level| if high > low { (level - low) * spread / (high - low) } else { 0.0 });
        if self.is_old {
            // This differs only in the last bit, but the result is rounded down.
            if let Some(highest) = shade.iter().rposition(|&level| level == high && high > low) {
                saturated[highest] = spread;
            }
            match shade.map(|level| level == low) {
                [true, true, _] => saturated[0] = low,
                [false, true, true] => saturated[1] = low,
                _ => {}
            }
        }
        saturated
    }
}

/// `amount × weight`, where a weight of 255 stands for 1. The shifts round a negative amount as Aseprite does.
fn share(amount: i32, weight: u8) -> i32 {
    let product = amount * i32::from(weight) + 128;
    (product + (product >> 8)) >> 8
}

fn unit(level: u8) -> f64 {
    f64::from(level) / 255.0
}

/// At most 255, and 0 for 0 over 0.
fn divide(part: u8, whole: u8) -> u8 {
    let (part, whole) = (u32::from(part), u32::from(whole));
    ((part * 255 + whole / 2) / whole.max(1)).min(255) as u8
}

fn hard_light(below: u8, above: u8) -> u8 {
    if above < 128 { scale(below, above * 2) } else { !scale(!below, !above * 2) }
}

fn soft_light(below: u8, above: u8) -> u8 {
    let (below, push) = (unit(below), 2.0 * unit(above) - 1.0);
    let room = match below {
        _ if push <= 0.0 => below * (1.0 - below),
        ..=0.25 => ((16.0 * below - 12.0) * below + 3.0) * below,
        _ => below.sqrt() - below,
    };
    ((below + push * room) * 255.0).round() as u8
}

fn extremes([red, green, blue]: Shade) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn luminosity([red, green, blue]: Shade) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

/// `shade` with the luminosity of `model`. If that puts a channel out of range, it is drawn toward grey.
fn lit_as(shade: Shade, model: Shade) -> [u8; 3] {
    let lift = luminosity(model) - luminosity(shade);
    let shade = shade.map(|level| level + lift);
    let (grey, (low, high)) = (luminosity(shade), extremes(shade));
    let toward_grey = |level: f64, room: f64, reach: f64| grey + (level - grey) * room / reach;
    shade.map(|level| {
        let level = if low < 0.0 { toward_grey(level, grey, grey - low) } else { level };
        let level = if high > 1.0 { toward_grey(level, 1.0 - grey, high - grey) } else { level };
        (level * 255.0) as u8
    })
}
