//! The shape of a picture's pixels, as its header states it.

use super::{bmp, iff, png};
use crate::formats::detect::{Format, detect_format};

/// Resolutions are rounded when they are stored, so a shape this near to square means square.
const ROUNDING: f64 = 0.01;
/// No screen has had pixels longer than this, so such a header holds junk.
const LONGEST: f64 = 8.0;

/// A pixel's width divided by its height, from 1/8 to 8. It is `None` if pixels are square or the file does not say.
///
/// IFF, PNG, GIF, BMP and Aseprite files can say. No pixels are decoded.
pub fn pixel_aspect(bytes: &[u8]) -> Option<f64> {
    let aspect = match detect_format(bytes)? {
        Format::Iff => iff::pixel_aspect(bytes)?,
        Format::Png => png::pixel_aspect(bytes)?,
        Format::Bmp => bmp::pixel_aspect(bytes)?,
        Format::Gif => (f64::from(*bytes.get(12).filter(|&&stated| stated != 0)?) + 15.0) / 64.0,
        Format::Aseprite => f64::from(*bytes.get(34)?) / f64::from(*bytes.get(35)?),
        _ => return None,
    };
    ((1.0 / LONGEST..=LONGEST).contains(&aspect) && (aspect - 1.0).abs() > ROUNDING).then_some(aspect)
}
