//! A world's sprites.

use std::cell::RefCell;
use std::rc::Rc;

use crate::data::{Figure, Look, Result, SortKey, Sprite, limits, memory, require};
use crate::pixel::Texture;

/// Names a sprite until it is removed. It never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpriteId {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

#[derive(Default)]
pub(crate) struct Slot {
    /// `None` while the slot is free.
    pub image: Option<Texture>,
    generation: u32,
    /// How many sprites were added before this one.
    pub serial: u64,
    /// The entry of a legend that placed it.
    pub character: Option<char>,
    /// Whether it is among the list's changes.
    has_changed: bool,
    /// How far the world has raised it, if that is its only change.
    pub rise: Option<f64>,
}

impl Slot {
    /// Its sheet's width and height.
    pub fn size(&self) -> (u32, u32) {
        self.image.as_ref().map_or((0, 0), |image| (image.width(), image.height()))
    }
}

#[derive(Default)]
pub(crate) struct SpriteList {
    pub sprites: Vec<Figure>,
    pub slots: Vec<Slot>,
    free: Vec<u32>,
    added: u64,
    /// Scratch for sorting, with capacity for every slot: a rank by depth, and the serial above the slot.
    pub order: Vec<SortKey>,
    /// The slots that were filled, emptied or raised, for whoever has a handle for each sprite.
    changes: Vec<u32>,
    /// `record_length` doubles a slot, in which the package writes the sprites. They grow with the slots, so that a
    /// change of the level cannot succeed and leave no room for them.
    pub records: Vec<f64>,
    pub record_length: usize,
}

impl SpriteList {
    /// The key that sorts a slot after those of a lower rank, and after those of its own that were added before it.
    #[inline(always)]
    pub fn key_of(&self, slot: usize, rank: i64) -> SortKey {
        (rank, self.slots[slot].serial * limits::SPRITES as u64 + slot as u64)
    }

    /// The slots that `order` lists.
    pub fn ordered(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.order.iter().map(|&(_, turn)| turn as usize % limits::SPRITES)
    }

    pub fn id_at(&self, slot: usize) -> Option<SpriteId> {
        let found = self.slots.get(slot).filter(|found| found.image.is_some())?;
        Some(SpriteId { slot: slot as u32, generation: found.generation })
    }

    #[cfg(any(feature = "embedding", test))]
    pub fn take_change(&mut self) -> Option<u32> {
        self.changes.pop().inspect(|&slot| self.slots[slot as usize].has_changed = false)
    }

    fn note_change(&mut self, slot: u32) {
        self.slots[slot as usize].rise = None;
        // Its record no longer describes it.
        self.records[slot as usize * self.record_length..][..self.record_length].fill(0.0);
        if !std::mem::replace(&mut self.slots[slot as usize].has_changed, true) {
            self.changes.push(slot);
        }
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
        self.add_figure(image, Figure { sprite, look: Look::DEFAULT })
    }

    pub(crate) fn add_figure(&self, image: &Texture, figure: Figure) -> Result<SpriteId> {
        figure.check_all((image.width(), image.height()))?;
        self.add_checked(image, figure, None)
    }

    /// For a figure that has been checked. `character` is the entry of a legend that places it.
    pub(crate) fn add_checked(&self, image: &Texture, figure: Figure, character: Option<char>) -> Result<SpriteId> {
        self.reserve(1)?;
        let list = &mut *self.0.borrow_mut();
        let slot = list.free.pop().unwrap_or_else(|| {
            list.sprites.push(figure);
            list.slots.push(Slot::default());
            list.slots.len() as u32 - 1
        });
        list.note_change(slot);
        list.sprites[slot as usize] = figure;
        let place = &mut list.slots[slot as usize];
        (place.image, place.serial, place.character) = (Some(image.clone()), list.added, character);
        list.added += 1;
        Ok(SpriteId { slot, generation: place.generation })
    }

    /// Makes sure that the next `more` sprites can be added, and that any can be removed, with no allocation.
    pub(crate) fn reserve(&self, more: usize) -> Result<()> {
        fn room<T>(items: &mut Vec<T>, length: usize) -> Result<()> {
            memory::reserve(items, length.saturating_sub(items.len()))
        }

        require(self.len() + more <= limits::SPRITES, &("sprites", "at most 65536 in number"))?;
        let list = &mut *self.0.borrow_mut();
        let slots = list.slots.len() + more.saturating_sub(list.free.len());
        room(&mut list.sprites, slots)?;
        room(&mut list.slots, slots)?;
        room(&mut list.free, slots)?;
        room(&mut list.order, slots)?;
        room(&mut list.changes, slots)?;
        room(&mut list.records, slots * list.record_length)?;
        list.records.resize(slots * list.record_length, 0.0);
        Ok(())
    }

    /// A sprite as it now is, or `None` once it has been removed.
    pub fn get(&self, id: SpriteId) -> Option<Sprite> {
        let list = self.0.borrow();
        list.slot_of(id).ok().map(|slot| list.sprites[slot].sprite)
    }

    /// Moves, turns or animates a sprite.
    pub fn set(&self, id: SpriteId, sprite: Sprite) -> Result<()> {
        sprite.check().and(sprite.check_frame())?;
        let mut list = self.0.borrow_mut();
        list.slot_of(id).map(|slot| list.sprites[slot].sprite = sprite)
    }

    /// The world's own move of a sprite that is there.
    pub(crate) fn raise(&self, id: SpriteId, by: f64) {
        let (list, slot) = (&mut *self.0.borrow_mut(), id.slot as usize);
        let earlier = if list.slots[slot].has_changed { list.slots[slot].rise } else { Some(0.0) };
        list.note_change(id.slot);
        list.slots[slot].rise = earlier.map(|earlier| earlier + by);
        list.sprites[slot].sprite.z += by;
    }

    /// How a sprite is drawn, or `None` once it has been removed.
    pub fn look(&self, id: SpriteId) -> Option<Look> {
        let list = self.0.borrow();
        list.slot_of(id).ok().map(|slot| list.sprites[slot].look)
    }

    /// Changes how a sprite is drawn.
    pub fn set_look(&self, id: SpriteId, look: Look) -> Result<()> {
        let mut list = self.0.borrow_mut();
        let slot = list.slot_of(id)?;
        let figure = Figure { look, ..list.sprites[slot] };
        figure.check_all(list.slots[slot].size()).map(|()| list.sprites[slot] = figure)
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
            (list.slots[slot].image, list.slots[slot].generation) = (None, id.generation.wrapping_add(1));
            list.sprites[slot].sprite.visible = false;
            list.note_change(id.slot);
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

impl std::fmt::Debug for Sprites {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.ids().filter_map(|id| self.get(id))).finish()
    }
}
