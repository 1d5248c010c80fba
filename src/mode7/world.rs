//! What all views of one floor share.

use std::cell::RefCell;

use super::hills::{self, Relief, SightLine};
use super::{Filter, Heights, Outside, Plane};
use crate::data::{Result, limits, memory, require};
use crate::view::{Attitude, Fog, Ground, Point, Sight, Terrain};

pub(super) struct World {
    pub floor: Plane,
    /// From the lowest up.
    planes: Vec<Plane>,
    pub heights: Option<Heights>,
    pub filter: Filter,
    pub curvature: f64,
    pub wraps_sprites: bool,
}

impl World {
    pub fn new(floor: Plane) -> Self {
        Self {
            floor,
            planes: Vec::new(),
            heights: None,
            filter: Filter::default(),
            curvature: 0.0,
            wraps_sprites: false,
        }
    }

    pub fn set_planes(&mut self, planes: &[Plane]) -> Result<()> {
        require(planes.len() <= limits::PLANES, &("planes", "at most 8 in number"))?;
        planes.iter().try_for_each(Plane::check)?;
        let more = planes.len().saturating_sub(self.planes.len());
        memory::reserve(&mut self.planes, more)?;
        self.planes.clear();
        for plane in planes {
            let place = self.planes.iter().take_while(|lower| lower.placing.z <= plane.placing.z).count();
            self.planes.insert(place, plane.clone());
        }
        Ok(())
    }

    /// The floor and the planes, in an order in which each comes after those that lie behind it.
    pub fn layers(&self, eye: f64) -> impl Iterator<Item = &Plane> {
        let under = self.planes.iter().take_while(|plane| plane.placing.z < 0.0).count();
        let from_below = move |place: usize| match place.checked_sub(under) {
            Some(0) => &self.floor,
            Some(_) => &self.planes[place - 1],
            None => &self.planes[place],
        };
        let count = self.planes.len() + 1;
        let below = (0..count).take_while(|&place| from_below(place).placing.z < eye).count();
        // On a curved world, a roof comes down behind the planes that lie between the floor and the eye.
        let lowest = below.min(under + 1);
        (0..lowest).chain((below..count).rev()).chain(lowest..below).map(from_below)
    }

    pub fn is_floor(&self, plane: &Plane) -> bool {
        std::ptr::eq(plane, &self.floor)
    }

    /// Whether nothing can lie behind the floor, which is then painted first, and keeps its alpha.
    pub fn has_floor_last(&self, eye: f64) -> bool {
        eye > 0.0 && self.planes.first().is_none_or(|lowest| lowest.placing.z >= 0.0)
    }

    pub fn has_planes(&self) -> bool {
        !self.planes.is_empty()
    }

    pub fn has_hills(&self) -> bool {
        self.heights.as_ref().is_some_and(|heights| heights.scale > 0.0)
    }

    /// Lends `work` the ground's shape, unless that is flat.
    #[inline(always)]
    pub fn with_relief<T>(&self, work: impl FnOnce(Option<&Relief>) -> Result<T>) -> Result<T> {
        let heights = self.heights.as_ref().filter(|_| self.has_hills());
        let image = heights.map(|heights| heights.image.read()).transpose()?;
        let relief = |(heights, image)| Relief::new(heights, image, self.floor.map.size(), self.wraps());
        work(heights.zip(image.as_deref()).map(relief).as_ref())
    }

    pub fn terrain(&self) -> Terrain {
        let period = (self.wraps_sprites && self.wraps()).then(|| self.floor.map.size());
        Terrain {
            is_uneven: self.has_hills(),
            has_depths: self.heights.is_some() || self.has_planes(),
            bend: self.curvature / 2.0,
            period: period.map(|(width, height)| Point { x: width.into(), y: height.into() }),
        }
    }

    fn wraps(&self) -> bool {
        matches!(self.floor.outside, Outside::Wrap)
    }
}

impl Ground for RefCell<World> {
    fn terrain(&self, attitude: &Attitude) -> Result<Terrain> {
        let terrain = self.borrow().terrain();
        require(
            attitude.pitch == 0.0 || !terrain.is_uneven,
            &("camera.pitch", "0 over heights, where camera.horizon looks up and down"),
        )?;
        Ok(terrain)
    }

    fn depth_along(&self, sight: &Sight, fog: Option<&Fog>) -> Result<Option<f64>> {
        let &Sight { direction, slope, bend, ref lens, .. } = sight;
        let line = SightLine { origin: lens.origin, direction, height: lens.eye, slope, bend };
        self.borrow().with_relief(|relief| Ok(relief.and_then(|relief| relief.meet(&line, hills::reach(fog)))))
    }
}
