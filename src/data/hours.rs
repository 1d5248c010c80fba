use super::{Color, Result, limits, require};

const DAY: f64 = 24.0;

/// A picture's colours at one hour of the day.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HourPalette {
    /// From 0 to 24, which are the same hour.
    pub hour: f64,
    /// As many colours as the picture has.
    pub palette: Vec<Color>,
}

impl HourPalette {
    /// The palette that shows unmixed at `hour`.
    pub fn new(hour: f64, palette: Vec<Color>) -> Self {
        Self { hour, palette }
    }
}

pub(super) fn check(hours: &[HourPalette], palette_length: usize) -> Result<()> {
    require(hours.len() <= limits::HOUR_PALETTES, &("hours", "at most 96 in number"))?;
    for (place, key) in hours.iter().enumerate() {
        require((0.0..=DAY).contains(&key.hour), &("hours: hour", "from 0 to 24"))?;
        require(key.palette.len() == palette_length, &("hours: palette", "as long as the picture's"))?;
        let is_new = hours[..place].iter().all(|earlier| earlier.hour % DAY != key.hour % DAY);
        require(is_new, &("hours: hour", "different for each palette, and 24 is 0"))?;
    }
    Ok(())
}

/// The blend of the palettes before and after `hour`, round the clock.
pub(super) fn blend(hours: &[HourPalette], hour: f64) -> Option<Vec<Color>> {
    let nearest = |sign: f64| {
        let gaps = hours.iter().map(|key| ((sign * (key.hour - hour)).rem_euclid(DAY), &key.palette));
        gaps.min_by(|one, other| one.0.total_cmp(&other.0))
    };
    let ((since, before), (until, after)) = (nearest(-1.0)?, nearest(1.0)?);
    let amount = if since > 0.0 { since / (since + until) } else { 0.0 };
    let channel = |from: u8, to: u8| (f64::from(from) + (f64::from(to) - f64::from(from)) * amount + 0.5) as u8;
    let mix = |(from, to): (&Color, &Color)| {
        Color::from_pixel(u32::from_le_bytes(std::array::from_fn(|at| channel(from.channels()[at], to.channels()[at]))))
    };
    Some(before.iter().zip(after).map(mix).collect())
}
