//! Ambient light and lights. Surfaces are painted without them, and then each pixel is multiplied by its brightness.

mod lamp;
mod lattice;
mod lighting;
mod open_air;
mod patch;
mod shadow;
mod track;

use std::cell::RefCell;

use lamp::Lamp;
use lattice::Lattice;
pub(crate) use lighting::{LightScratch, Lighting};
pub(crate) use shadow::{Bounds, Casters, Way};
pub(crate) use track::Track;

use crate::data::{Color, Light, Result, limits, memory, require};
use crate::pixel::Bands;

/// A world's light.
pub(crate) struct Lights {
    pub ambient: Color,
    bands: Bands,
    list: Vec<Light>,
    /// Scratch, with room for every light.
    lamps: Vec<Lamp>,
    has_shadows: bool,
    /// In a world with shadows, from its first light on.
    lattice: Option<RefCell<Lattice>>,
}

impl Lights {
    pub fn new(has_shadows: bool) -> Self {
        Self { ambient: Color::WHITE, bands: Bands(0), list: Vec::new(), lamps: Vec::new(), has_shadows, lattice: None }
    }

    pub fn list(&self) -> &[Light] {
        &self.list
    }

    /// If it fails, nothing changes.
    pub fn set_list(&mut self, lights: &[Light]) -> Result<()> {
        self.reserve(lights.len())?;
        lights.iter().try_for_each(|light| self.check(light))?;
        self.list.clear();
        self.list.extend_from_slice(lights);
        Ok(())
    }

    pub fn check(&self, light: &Light) -> Result<()> {
        light.check()?;
        let is_near = !self.has_shadows || light.radius <= limits::MAZE_LIGHT_RADIUS;
        require(is_near, &("light.radius", "at most 64 in a raycaster"))
    }

    /// Makes all the room that `count` lights need.
    pub fn reserve(&mut self, count: usize) -> Result<()> {
        require(count <= limits::LIGHTS, &("lights", "at most 1024 in number"))?;
        let more = count.saturating_sub(self.list.len());
        self.lamps.clear();
        memory::reserve(&mut self.list, more).and(memory::reserve(&mut self.lamps, count))?;
        if self.has_shadows && count > 0 && self.lattice.is_none() {
            self.lattice = Some(RefCell::new(Lattice::new()?));
        }
        Ok(())
    }

    pub fn bands(&self) -> u32 {
        self.bands.0
    }

    pub fn set_bands(&mut self, bands: u32) -> Result<()> {
        require(bands <= limits::LIGHT_BANDS, &("light_bands", "a whole number from 0 to 64"))?;
        self.bands = Bands(bands);
        Ok(())
    }
}
