//! Ground that is not flat.
//!
//! A [`survey`] finds the depth of the ground at every pixel. All else reads those depths: the painting of the ground,
//! the flat sprites that lie on it, and the hiding of sprites and planes.

mod paint;
mod relief;
mod survey;

pub(super) use paint::{HillScratch, Hills};
pub(super) use relief::{Relief, SightLine};
pub(super) use survey::Depths;

use crate::data::{Result, require};
use crate::pixel::Texture;
use crate::record::{Rule, record};
use crate::view::Fog;

/// How far hills are drawn without fog, and at most.
const CLEAR_DISTANCE: f64 = 2000.0;
const LONGEST_DISTANCE: f64 = 1e6;

/// The heights of a floor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Heights {
    /// It is stretched over the map. At each texel's centre the ground is `red / 255 × scale` high, and between centres
    /// it is bilinear.
    pub image: Texture,
    /// From 0, which is the flat floor, to 100,000.
    pub scale: f64,
    /// Without one, slopes are as bright as level ground.
    pub sun: Option<Sun>,
}

record! {
    /// Light that brightens the slopes which face it, and darkens the others. Level ground keeps its colour.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Sun in "heights.sun." {
        /// The way toward it on the map, in radians as the camera's.
        pub angle: f64 = 0.0 => Rule::FINITE,
        /// From 0 to 1: how much brighter or darker a cliff is. 0.6 at first.
        pub strength: f64 = 0.6 => Rule::FRACTION,
    }
}

impl Default for Sun {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Heights {
    /// Heights with no sun.
    pub fn new(image: &Texture, scale: f64) -> Self {
        Self { image: image.clone(), scale, sun: None }
    }

    pub(super) fn check(&self) -> Result<()> {
        require((0.0..=1e5).contains(&self.scale), &("heights.scale", "from 0 to 100000"))?;
        self.sun.iter().try_for_each(Sun::check)
    }
}

/// The depth to which hills are drawn.
pub(super) fn reach(fog: Option<&Fog>) -> f64 {
    fog.map_or(CLEAR_DISTANCE, |fog| fog.far().min(LONGEST_DISTANCE))
}
