use std::cell::RefCell;
use std::rc::Rc;

use crate::data::{Result, limits, memory, require};
use crate::pixel::Texture;

/// Where a sprite stands and which cell of its sheet it shows. Its anchor is its bottom centre.
#[derive(Clone, Copy, Debug, PartialEq)]
// The package writes these fields straight into memory, in this order.
#[repr(C)]
pub struct Sprite {
    /// Runs right on the map.
    pub x: f64,
    /// Runs down on the map.
    pub y: f64,
    /// How far its foot is above the floor.
    pub z: f64,
    /// Its height in the world's units. Its width follows the shape of a cell.
    pub height: f64,
    /// The way it faces, in radians as the camera's.
    pub angle: f64,
    /// The sheet's columns. Column 0 faces the viewer, and each next one is turned further toward growing angle.
    pub directions: u32,
    /// The sheet's rows.
    pub frames: u32,
    /// The row to show.
    pub frame: u32,
    /// Whether it is drawn, and hit by a cast.
    pub visible: bool,
    /// Whether it is mirrored.
    pub flip_x: bool,
}

impl Sprite {
    /// A sprite on the floor that shows its whole image.
    pub fn new(x: f64, y: f64, height: f64) -> Self {
        Self { x, y, z: 0.0, height, angle: 0.0, directions: 1, frames: 1, frame: 0, visible: true, flip_x: false }
    }

    fn check(&self) -> Result<()> {
        let is_finite = [self.x, self.y, self.z, self.angle].iter().all(|value| value.is_finite());
        require(is_finite, &("sprite: x, y, z and angle", "finite numbers"))?;
        require(self.height.is_finite() && self.height >= 0.0, &("sprite.height", "finite and at least 0"))?;
        require(self.directions >= 1, &("sprite.directions", "at least 1"))?;
        require(self.frame < self.frames, &("sprite.frame", "less than sprite.frames"))
    }
}

/// Names a sprite until it is removed. It never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpriteId {
    pub(crate) slot: u32,
    generation: u32,
}

pub(crate) struct Slot {
    /// `None` while the slot is free.
    pub image: Option<Texture>,
    generation: u32,
    /// How many sprites were added before this one.
    pub serial: u64,
}

#[derive(Default)]
pub(crate) struct SpriteList {
    pub sprites: Vec<Sprite>,
    pub slots: Vec<Slot>,
    free: Vec<u32>,
    added: u64,
    /// Scratch for sorting, with capacity for every slot: a rank by depth, the serial and the slot.
    pub order: Vec<(i64, u64, u32)>,
}

impl SpriteList {
    pub fn id_at(&self, slot: usize) -> Option<SpriteId> {
        let found = self.slots.get(slot).filter(|found| found.image.is_some())?;
        Some(SpriteId { slot: slot as u32, generation: found.generation })
    }

    fn slot_of(&self, id: SpriteId) -> Result<usize> {
        require(self.id_at(id.slot as usize) == Some(id), &("sprite", "one that has not been removed"))?;
        Ok(id.slot as usize)
    }
}

/// A world's sprites, at most 65,536. A clone is the same list.
#[derive(Clone)]
pub struct Sprites(pub(crate) Rc<RefCell<SpriteList>>);

impl Sprites {
    pub(super) fn new() -> Self {
        Self(Rc::default())
    }

    /// Adds a sprite whose sheet is `image`.
    pub fn add(&self, image: &Texture, sprite: Sprite) -> Result<SpriteId> {
        sprite.check()?;
        self.reserve(1)?;
        let list = &mut *self.0.borrow_mut();
        let slot = list.free.pop().unwrap_or_else(|| {
            list.sprites.push(sprite);
            list.slots.push(Slot { image: None, generation: 0, serial: 0 });
            list.slots.len() as u32 - 1
        });
        list.sprites[slot as usize] = sprite;
        list.slots[slot as usize].image = Some(image.clone());
        list.slots[slot as usize].serial = list.added;
        list.added += 1;
        Ok(SpriteId { slot, generation: list.slots[slot as usize].generation })
    }

    /// Makes sure that the next `more` sprites can be added.
    pub(crate) fn reserve(&self, more: usize) -> Result<()> {
        require(self.len() + more <= limits::SPRITES, &("sprites", "at most 65536 in number"))?;
        let list = &mut *self.0.borrow_mut();
        let new_slots = more.saturating_sub(list.free.len());
        let all_slots = list.slots.len() + new_slots;
        list.order.clear();
        memory::reserve(&mut list.order, all_slots)?;
        memory::reserve(&mut list.sprites, new_slots)?;
        memory::reserve(&mut list.slots, new_slots)
    }

    /// A sprite as it now is, or `None` once it has been removed.
    pub fn get(&self, id: SpriteId) -> Option<Sprite> {
        let list = self.0.borrow();
        list.slot_of(id).ok().map(|slot| list.sprites[slot])
    }

    /// Moves, turns or animates a sprite.
    pub fn set(&self, id: SpriteId, sprite: Sprite) -> Result<()> {
        sprite.check()?;
        let mut list = self.0.borrow_mut();
        list.slot_of(id).map(|slot| list.sprites[slot] = sprite)
    }

    /// Gives a sprite another sheet.
    pub fn set_image(&self, id: SpriteId, image: &Texture) -> Result<()> {
        let mut list = self.0.borrow_mut();
        list.slot_of(id).map(|slot| list.slots[slot].image = Some(image.clone()))
    }

    /// Removes a sprite. It is safe to repeat.
    pub fn remove(&self, id: SpriteId) {
        let list = &mut *self.0.borrow_mut();
        if let Ok(slot) = list.slot_of(id) {
            list.slots[slot] = Slot { image: None, generation: id.generation.wrapping_add(1), serial: 0 };
            list.sprites[slot].visible = false;
            list.free.push(id.slot);
        }
    }

    /// Every sprite's name. You may add and remove sprites while you go through them.
    pub fn ids(&self) -> impl Iterator<Item = SpriteId> + '_ {
        let slots = self.0.borrow().slots.len();
        (0..slots).filter_map(|slot| self.0.borrow().id_at(slot))
    }

    /// How many sprites there are.
    pub fn len(&self) -> usize {
        let list = self.0.borrow();
        list.slots.len() - list.free.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}
