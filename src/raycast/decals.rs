//! Pictures that stick to a face: bullet holes, switches and posters.

use std::ops::Range;

use super::Raycaster;
use super::facet::{Facet, Part};
use super::grid::{Cell, Grid};
use super::legend::Form;
use super::trace::Panel;
use crate::data::{CellHeights, Error, Figure, Look, Result, Sprite, limits, memory, require};
use crate::pixel::Texture;
use crate::record::Rule;
use crate::view::{Billboard, Face, Hit};

pub(crate) const DEFAULT_DECAL_LIMIT: u32 = 256;

/// Where a picture sticks, and how it looks. It is cut off at the edges of its face.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decal {
    /// The cell whose wall, door, pane, step or lintel it is on.
    pub cell: Cell,
    /// The side of that.
    pub face: Face,
    /// Its centre's place across the face, from 0 at the left to 1.
    pub u: f64,
    /// Its centre's height above z = 0, at most 1e6 either way.
    pub z: f64,
    /// Its height in cells, 0.25 at first. Its width follows its picture's.
    pub height: f64,
    /// Whether it stays when newer ones come, and does not count toward their limit.
    pub keep: bool,
    /// As a sprite's. `flat` and `solid` mean nothing here.
    pub look: Look,
}

impl Decal {
    /// One with its centre `u` across a face, and at the height `z`.
    pub fn new(cell: Cell, face: Face, u: f64, z: f64) -> Self {
        Self { cell, face, u, z, height: 0.25, keep: false, look: Look::DEFAULT }
    }

    /// One at a hit's place, unless the hit has no face.
    pub fn at(hit: &Hit) -> Option<Self> {
        hit.face.map(|face| Self::new(hit.cell, face, hit.u, hit.z))
    }
}

/// Names one decal of a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DecalId(pub(crate) u64);

/// A decal in its place, which moves with its facet's picture.
pub(super) struct Stuck {
    id: DecalId,
    side: (Cell, u8),
    part: Part,
    keep: bool,
    u: f64,
    /// How far its left edge lies left of `u`, and how far its top edge lies below the picture's.
    left: f64,
    below: f64,
    width: f64,
    height: f64,
    pub image: Texture,
    pub look: Look,
}

impl Stuck {
    /// Where it lies, if it is on this part of its face. It does not repeat, as a leaf does not.
    pub fn on(&self, facet: &Facet) -> Option<Facet> {
        let (left, top) = (facet.foot().at(self.u * facet.width - self.left), facet.top - self.below);
        let Self { width, height, part, .. } = *self;
        (part == facet.part).then_some(Facet { part: Part::Leaf, left, width, top, height, ..*facet })
    }
}

pub(super) struct Decals {
    /// By cell and face, and then the oldest first.
    list: Vec<Stuck>,
    limit: u32,
    added: u64,
}

impl Decals {
    pub const NONE: Self = Self { list: Vec::new(), limit: DEFAULT_DECAL_LIMIT, added: 0 };

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn at(&self, place: usize) -> &Stuck {
        &self.list[place]
    }

    #[inline(never)]
    pub fn places_on(&self, cell: Cell, face: Face) -> Range<usize> {
        let side = (cell, face as u8);
        let first = self.list.partition_point(|stuck| stuck.side < side);
        first..first + self.list[first..].iter().take_while(|stuck| stuck.side == side).count()
    }

    /// Removes those whose cells are `gone`.
    pub fn remove_where(&mut self, gone: &dyn Fn(Cell) -> bool) {
        self.retain(&|stuck| !gone(stuck.side.0));
    }

    #[inline(never)]
    fn retain(&mut self, stays: &dyn Fn(&Stuck) -> bool) {
        self.list.retain(stays);
    }

    /// Removes the oldest until no more than the limit count toward it.
    #[inline(never)]
    fn trim(&mut self) {
        for _ in self.limit as usize..self.list.iter().filter(|stuck| !stuck.keep).count() {
            let oldest = self.list.iter().filter(|stuck| !stuck.keep).map(|stuck| stuck.id.0).min();
            self.retain(&|stuck| Some(stuck.id.0) != oldest);
        }
    }

    fn add(&mut self, grid: &Grid, image: &Texture, decal: &Decal) -> Result<DecalId> {
        let Decal { cell, face, u, z, height, keep, look } = *decal;
        require(Rule::FRACTION.holds(u), &("decal.at.u", Rule::FRACTION.wording))?;
        require(z.abs() <= 1e6, &("decal.at.z", "from -1e6 to 1e6"))?;
        require(Rule::NOT_NEGATIVE.holds(height), &("decal.height", Rule::NOT_NEGATIVE.wording))?;
        // A flat sprite's picture is centred on its place, unless it has a pivot.
        let figure = Figure { sprite: Sprite::new(0.0, 0.0, height), look: Look { flat: true, ..look } };
        figure.check_all((image.width(), image.height()))?;
        require(grid.contains(cell), &("decal.at.cell", "within the level"))?;
        let kept = self.list.iter().filter(|stuck| stuck.keep).count();
        require(!keep || kept < limits::DECALS, &("the decals to keep", "at most 4096 in number"))?;
        let picture = Billboard::new(&figure, &*image.read()?)
            .ok_or(Error::Invalid(&("decal.region.crop", "at least one texel")))?;
        let (CellHeights { floor, ceiling }, form) = (grid.heights(cell), grid.kind(cell).form);
        let part = match form {
            Form::Wall => Part::Wall,
            Form::Door | Form::Thin if (floor..=ceiling).contains(&z) => Part::Leaf,
            _ if z <= floor => Part::Step,
            _ if z >= ceiling => Part::Lintel,
            _ => return Err(Error::Invalid(&("a decal", "on a wall, a door, a pane, a step or a lintel"))),
        };
        let (Billboard { width, height, .. }, pivot) = (&picture, picture.place_at(&figure, 0.0, 0.0));
        let below = grid.facet(&Panel::side(cell, face), part).top - z - height * pivot.y;
        memory::reserve(&mut self.list, 1)?;
        self.added += 1;
        let (id, side, image) = (DecalId(self.added), (cell, face as u8), image.clone());
        let stuck = Stuck {
            id,
            side,
            part,
            keep,
            u,
            left: width * pivot.x,
            below,
            width: *width,
            height: *height,
            image,
            look,
        };
        self.list.insert(self.places_on(cell, face).end, stuck);
        self.trim();
        Ok(id)
    }
}

impl Raycaster {
    /// Sticks a picture to a face. It is lit with the face, moves with it, and goes when the cell or the level is set.
    pub fn add_decal(&mut self, image: &Texture, decal: &Decal) -> Result<DecalId> {
        let world = &mut *self.world.borrow_mut();
        world.decals.add(&world.grid, image, decal)
    }

    /// Whether a decal is still there.
    pub fn has_decal(&self, id: DecalId) -> bool {
        self.world.borrow().decals.list.iter().any(|stuck| stuck.id == id)
    }

    /// Takes a decal away, if it is still there.
    pub fn remove_decal(&mut self, id: DecalId) {
        self.world.borrow_mut().decals.retain(&|stuck| stuck.id != id);
    }

    /// Takes every decal away.
    pub fn clear_decals(&mut self) {
        self.world.borrow_mut().decals.remove_where(&|_| true);
    }

    /// How many decals there are.
    pub fn decal_count(&self) -> usize {
        self.world.borrow().decals.list.len()
    }

    /// Sets how many decals there may be before the oldest go, at most 4096. It is 256 at first.
    pub fn set_decal_limit(&mut self, limit: u32) -> Result<()> {
        require(limit as usize <= limits::DECALS, &("decals.limit", "a whole number from 0 to 4096"))?;
        let decals = &mut self.world.borrow_mut().decals;
        decals.limit = limit;
        decals.trim();
        Ok(())
    }
}
