//! A pixel's colour as a terminal can show it.

/// The colours that a terminal has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TerminalColors {
    /// 24 bits a colour.
    #[default]
    True,
    /// The nearest of xterm's 6×6×6 cube and 24 greys. The first 16 entries differ by theme, and are not used.
    Xterm256,
}

/// `0xBBGGRR` or a palette entry, by the [`TerminalColors`] that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ink(pub u32);

impl Ink {
    /// The terminal's own colour.
    pub const DEFAULT: Self = Self(1 << 24);
    /// Whatever the terminal had before. It equals no pixel's ink.
    pub const UNKNOWN: Self = Self(2 << 24);

    pub fn of(pixel: u32, colors: TerminalColors) -> Self {
        let [red, green, blue, alpha] = pixel.to_le_bytes();
        match colors {
            _ if alpha < 128 => Self::DEFAULT,
            TerminalColors::True => Self(pixel & 0x00ff_ffff),
            TerminalColors::Xterm256 => Self(nearest_entry([red, green, blue].map(u32::from))),
        }
    }
}

#[inline(never)]
fn nearest_entry(rgb: [u32; 3]) -> u32 {
    // The cube's levels are 0, 95, 135, 175, 215 and 255. The greys are 8, 18, … 238.
    let steps = rgb.map(|value| if value < 48 { 0 } else { (value.max(75) - 35) / 40 });
    let cube = steps.map(|step| if step == 0 { 0 } else { 55 + 40 * step });
    let grey = ((rgb[0] + rgb[1] + rgb[2]).saturating_sub(9) / 30).min(23);
    let error = |shown: [u32; 3]| (0..3).map(|channel| rgb[channel].abs_diff(shown[channel]).pow(2)).sum::<u32>();
    if error([8 + 10 * grey; 3]) < error(cube) { 232 + grey } else { 16 + 36 * steps[0] + 6 * steps[1] + steps[2] }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(entry: u32) -> [u32; 3] {
        match entry {
            232.. => [8 + 10 * (entry - 232); 3],
            _ => [36, 6, 1].map(|place| [0, 95, 135, 175, 215, 255][((entry - 16) / place % 6) as usize]),
        }
    }

    #[test]
    fn no_entry_is_nearer_than_the_chosen_one() {
        let mut random = fastrand::Rng::with_seed(256);
        for round in 0..4000 {
            // Half of the colours are nearly grey, where the two parts of the palette compete.
            let (base, spread) = if round % 2 == 0 { (0, 256) } else { (random.u32(..240), 17) };
            let rgb = [(); 3].map(|()| base + random.u32(..spread));
            let error = |entry| shown(entry).iter().zip(rgb).map(|(a, b)| a.abs_diff(b).pow(2)).sum::<u32>();
            assert_eq!(Some(error(nearest_entry(rgb))), (16..256).map(error).min(), "{rgb:?}");
        }
    }
}
