//! A sprite's fields, with their defaults and their rules. They stand here alone, for Rust and for the package.

use std::ops::Deref;

use super::{Blend, Color, Rect, Region, Result, require};
use crate::record::{Rule, record};

record! {
    /// Where a sprite stands and which cell of its sheet it shows. Its [`Look`] has the rest.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Sprite in "sprite." {
        /// Runs right on the map.
        pub x: f64 = 0.0 => Rule::FINITE,
        /// Runs down on the map.
        pub y: f64 = 0.0 => Rule::FINITE,
        /// How far its foot is above z = 0.
        pub z: f64 = 0.0 => Rule::FINITE,
        /// Its height in the world's units. Its width follows the shape of a cell.
        pub height: f64 = 1.0 => Rule::NOT_NEGATIVE,
        /// The way it faces, in radians as the camera's.
        pub angle: f64 = 0.0 => Rule::FINITE,
        /// The sheet's columns. Column 0 faces the viewer, and each next one is turned further toward growing angle.
        pub directions: u32 = 1 => Rule::COUNT,
        /// The sheet's rows.
        pub frames: u32 = 1 => Rule::COUNT,
        /// The row to show.
        pub frame: u32 as crate::embedding::RoundedDown = 0,
        /// Whether it is drawn, and hit by a cast.
        pub visible: bool = true,
        /// Whether it is mirrored.
        pub flip_x: bool = false,
    }
}

impl Sprite {
    /// A sprite on the floor that shows its whole image.
    pub fn new(x: f64, y: f64, height: f64) -> Self {
        Self { x, y, height, ..Self::DEFAULT }
    }

    /// The one rule that takes two fields.
    #[inline]
    pub(crate) fn check_frame(&self) -> Result<()> {
        require(self.frame < self.frames, &("sprite.frame", "below sprite.frames, the sheet's rows"))
    }
}

record! {
    /// How a sprite or a thin wall is drawn. Start from `Look::default()`.
    ///
    /// A texel is multiplied by `tint`, then by the light, then mixed toward `flash`, and then fogged.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Look in "sprite." {
        /// From 0 to 1. It multiplies each texel's alpha.
        pub opacity: f64 = 1.0 => Rule::FRACTION,
        /// How its texels meet what is behind them.
        pub blend: Blend = Blend::Cutout,
        /// It multiplies each texel, alpha too. White at first.
        pub tint: Color = Color::WHITE,
        /// Each texel goes toward this colour, as far as its alpha says. Transparent at first.
        pub flash: Color = Color::TRANSPARENT,
        /// Whether the light where it stands falls on it. Fire and sparks give their own.
        pub lit: bool = true,
        /// The part of its image to show, and the point that lies at its place. At first that is all of the image, and
        /// its bottom centre, or its centre if it is flat.
        pub region: Option<Region> = None,
        /// A texel's side in the world's units, which then decides the size in place of the sprite's height.
        pub texel_size: Option<f64> = None,
        /// Whether it lies level at its `z`, with its picture's top toward its `angle`. It is then under all that stands.
        pub flat: bool = false,
        /// Whether it stops a cast. A flat one never does.
        pub solid: bool = true,
    }
}

impl Default for Look {
    #[inline]
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Look {
    /// Whether its texels are only cut out, and lit.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        let colors = (self.tint, self.flash.alpha()) == (Color::WHITE, 0);
        colors && self.blend == Blend::Cutout && self.opacity == 1.0 && self.lit
    }

    /// The texels that it shows of an image, or `None` if they are not all within it.
    #[inline]
    pub(crate) fn crop_of(&self, width: u32, height: u32) -> Option<Rect> {
        let Some(Region { crop, .. }) = self.region else { return Some(Rect::new(0, 0, width, height)) };
        let fits = |start: i32, length: u32, side: u32| start >= 0 && length <= side && start as u32 <= side - length;
        (fits(crop.x, crop.width, width) && fits(crop.y, crop.height, height)).then_some(crop)
    }
}

record! {
    /// All of a sprite but its sheet. Callers build a [`Sprite`] by literal, so any further field goes in [`Look`].
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Figure in "sprite." {
        pub sprite: Sprite as crate::embedding::Flat<Sprite> = Sprite::DEFAULT,
        pub look: Look as crate::embedding::Rare<Look> = Look::DEFAULT,
    }
}

impl Figure {
    /// Every rule, for a sheet of this size.
    pub(crate) fn check_all(&self, size: (u32, u32)) -> Result<()> {
        self.sprite.check().and(self.look.check()).and(self.check_together(|| size))
    }

    /// The rules that no one field can state.
    #[inline(always)]
    pub(crate) fn check_together(&self, sheet_size: impl FnOnce() -> (u32, u32)) -> Result<()> {
        self.check_frame()?;
        let is_sized = self.look.texel_size.is_none_or(|size| Rule::NOT_NEGATIVE.holds(size));
        require(is_sized, &("sprite.texel_size", Rule::NOT_NEGATIVE.wording))?;
        let Some(Region { pivot, .. }) = self.look.region else { return Ok(()) };
        require(pivot.is_none_or(|(x, y)| (x + y).is_finite()), &("sprite.region.pivot", "two finite numbers"))?;
        let (width, height) = sheet_size();
        require(self.look.crop_of(width, height).is_some(), &("sprite.region.crop", "within the image"))
    }
}

impl Deref for Figure {
    type Target = Sprite;

    #[inline(always)]
    fn deref(&self) -> &Sprite {
        &self.sprite
    }
}
