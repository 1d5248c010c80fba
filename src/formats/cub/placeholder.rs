//! Pictures that stand in for textures that a scene lacks, so that it can still be walked.

use crate::data::{Bitmap, Color, Result};

const SIDE: u32 = 32;

#[derive(Clone, Copy)]
pub enum Placeholder {
    Bricks(Color),
    Tiles(Color),
    Door,
    Gem,
}

impl Placeholder {
    pub fn draw(self) -> Result<Bitmap> {
        let darken = |color: Color, amount: f64| color.mix(Color::BLACK, amount);
        Bitmap::from_fn(SIDE, SIDE, |x, y| match self {
            Self::Bricks(color) => {
                let along = x + y / 8 % 2 * 8;
                let is_mortar = y % 8 == 7 || along % 16 == 15;
                darken(color, if is_mortar { 0.55 } else { f64::from((along / 16 % 2 + y / 8) % 3) * 0.08 })
            }
            Self::Tiles(color) => darken(color, if (x / 16 + y / 16) % 2 == 0 { 0.0 } else { 0.2 }),
            Self::Door if (25..28).contains(&x) && (15..18).contains(&y) => Color::hex(0xf0c850),
            Self::Door => darken(Color::hex(0x9a6434), if x % 8 == 0 || y % 24 == 4 { 0.45 } else { 0.0 }),
            Self::Gem => match (2 * x).abs_diff(SIDE - 1) * 3 / 2 + (2 * y).abs_diff(43) {
                ..20 => {
                    darken(Color::hex(0xff5ad2), if x < SIDE / 2 { 0.0 } else { 0.2 } + if y < 22 { 0.0 } else { 0.2 })
                }
                _ => Color::TRANSPARENT,
            },
        })
    }
}
