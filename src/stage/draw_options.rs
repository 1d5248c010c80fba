use crate::data::{Blend, Color, Rect, Region, Result, require};
use crate::record::{Rule, record};

record! {
    /// How [`Stage::draw`](super::Stage::draw) and [`Texture::draw_with`](crate::Texture::draw_with) draw.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct DrawOptions in "" {
        /// On a stage, the higher is drawn on top. Default 0.
        pub order: f64 = 0.0 => Rule::FINITE,
        /// The part of the source to draw, which must lie within it. Default: all of it.
        pub crop: Option<Rect> = None,
        /// In place of `crop`, a part such as an atlas's frame. Its pivot, if it has one, lands at (x, y).
        pub region: Option<Region> = None,
        /// The width to stretch to, by nearest texel. Default: the crop's.
        pub width: Option<u32> as Option<crate::embedding::Extent> = None,
        /// The height to stretch to. Default: the crop's.
        pub height: Option<u32> as Option<crate::embedding::Extent> = None,
        /// Swaps left and right, about the pivot or else the centre.
        pub flip_x: bool = false,
        /// Swaps top and bottom, likewise.
        pub flip_y: bool = false,
        /// Radians clockwise, about the pivot or else the centre, after stretching and flipping. Default 0.
        pub rotation: f64 = 0.0 => Rule::FINITE,
        /// From 0 to 1. It multiplies the source's alpha. Default 1.
        pub opacity: f64 = 1.0 => Rule::FRACTION,
        /// It multiplies each texel, alpha too. Default white.
        pub tint: Color = Color::hex(0xffffff),
        /// Each texel is then mixed toward it, by its alpha. Default transparent.
        pub flash: Color = Color::TRANSPARENT,
        /// Default [`Blend::Alpha`].
        pub blend: Blend = Blend::Alpha,
        /// Where a mask's left edge lies in the target. Default 0.
        pub mask_x: i32 as crate::embedding::Place = 0,
        /// Where its top edge lies. Default 0.
        pub mask_y: i32 as crate::embedding::Place = 0,
    }
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl DrawOptions {
    /// The part of the source that is drawn, unless that is all of it.
    #[inline(always)]
    pub(super) fn part(&self) -> Option<Rect> {
        self.region.map(|region| region.crop).or(self.crop)
    }

    /// `size` is the source's.
    pub(super) fn check_for(&self, (width, height): (usize, usize)) -> Result<()> {
        self.check()?;
        if let Some(Region { pivot, .. }) = self.region {
            require(self.crop.is_none(), &("crop", "left out where there is a region"))?;
            require(pivot.is_none_or(|(x, y)| x.is_finite() && y.is_finite()), &("region.pivot", "finite"))?;
        }
        require(self.part().is_none_or(|crop| crop.lies_within(width, height)), &("crop", "within the source"))
    }
}
