//! A sprite list whose fields JavaScript changes in place.

use super::{Form, Rare, fields};
use crate::data::{Error, Figure, require};
use crate::view::Slot;
use crate::{Look, Result, Sprite, SpriteId, Sprites, Texture};

fields!(SpriteId in "" { slot: u32, generation: u32, });

/// In the place of a record's last number, which says whether its look is given: it has the default look, and the
/// sprite has been set from it. Neither side then needs to touch it until the sprite changes.
pub(super) const READ: f64 = -1.0;

type Record = [f64; Figure::LENGTH];

/// A world's sprites by slot, each with a record that JavaScript writes before the sprites are drawn or shot at.
#[derive(Debug)]
pub struct SharedSprites {
    sprites: Sprites,
    /// Whether a sprite is as high as its picture unless told otherwise, and not one unit.
    is_in_texels: bool,
}

impl SharedSprites {
    /// Gives every slot of `sprites` a record, now and as it grows.
    pub fn new(sprites: &Sprites, is_in_texels: bool) -> Result<Self> {
        sprites.0.borrow_mut().record_length = Figure::LENGTH;
        sprites.reserve(0)?;
        Ok(Self { sprites: sprites.clone(), is_in_texels })
    }

    /// Where the records lie in memory, until a sprite is added.
    pub fn address(&self) -> usize {
        self.sprites.0.borrow().records.as_ptr().expose_provenance()
    }

    /// Sets every sprite whose record is new, and refuses the first that breaks a rule.
    pub fn read_records(sprites: &Sprites) -> Result<()> {
        let list = &mut *sprites.0.borrow_mut();
        let records = list.records.as_chunks_mut::<{ Figure::LENGTH }>().0;
        for ((figure, slot), record) in list.sprites.iter_mut().zip(&list.slots).zip(records) {
            if record[Figure::LENGTH - 1] != READ && slot.image.is_some() {
                read_record(figure, slot, record)?;
            }
        }
        Ok(())
    }

    /// Adds a sprite from a record, and gives its slot. What the caller left out follows the sheet.
    pub fn add(&self, sheet: &Texture, record: &[f64], [has_frame, has_frames, has_height]: [bool; 3]) -> Result<u32> {
        let mut figure = Figure::read(record)?;
        let texels_high = fit_to_sheet(&mut figure, sheet, has_frame && !has_frames)?;
        if self.is_in_texels && !has_height {
            figure.sprite.height = f64::from(texels_high);
        }
        let id = self.sprites.add_figure(sheet, figure)?;
        self.take_change();
        Ok(id.slot)
    }

    /// Writes the record of the sprite in a slot. False if there is none.
    pub fn describe(&self, slot: usize, record: &mut [f64]) -> bool {
        self.id_at(slot).inspect(|_| Figure::write(&self.sprites.0.borrow().sprites[slot], record)).is_some()
    }

    /// The entry of the legend that placed the sprite in a slot.
    pub fn character(&self, slot: usize) -> Option<char> {
        self.sprites.0.borrow().slots.get(slot)?.character
    }

    /// Gives the sprite in a slot another sheet.
    pub fn set_image(&self, slot: usize, sheet: &Texture) -> Result<()> {
        self.id_at(slot).map_or(Ok(()), |id| self.sprites.set_image(id, sheet))
    }

    /// Removes the sprite in a slot.
    pub fn remove(&self, slot: usize) {
        if let Some(id) = self.id_at(slot) {
            self.sprites.remove(id);
            self.take_change();
        }
    }

    /// The next slot that the world itself has filled, emptied or raised, as a legend does.
    pub fn take_change(&self) -> Option<u32> {
        self.sprites.0.borrow_mut().take_change()
    }

    /// How far the world has raised the sprite in a slot that has changed, if it is still the same one.
    pub fn rise(&self, slot: usize) -> Option<f64> {
        self.sprites.0.borrow().slots.get(slot)?.rise
    }

    fn id_at(&self, slot: usize) -> Option<SpriteId> {
        self.sprites.0.borrow().id_at(slot)
    }
}

/// Most sprites have the default look. Reading only the rest of their fields keeps those in registers.
#[inline(always)]
fn read_record(figure: &mut Figure, slot: &Slot, record: &mut Record) -> Result<()> {
    if Rare::<Look>::is_given(&record[Sprite::LENGTH..]) {
        return read_with_look(figure, slot, record);
    }
    let sprite = Sprite::read(record)?;
    sprite.check_frame()?;
    (*figure, record[Figure::LENGTH - 1]) = (Figure { sprite, look: Look::DEFAULT }, READ);
    Ok(())
}

#[inline(never)]
fn read_with_look(figure: &mut Figure, slot: &Slot, record: &Record) -> Result<()> {
    let read = Figure::read(record)?;
    read.check_together(|| slot.size()).map(|()| *figure = read)
}

/// Checks that the sheet divides into the sprite's cells, which may be taken to be square. Gives a cell's height.
pub(super) fn fit_to_sheet(figure: &mut Figure, sheet: &Texture, has_square_cells: bool) -> Result<u32> {
    let crop = figure.look.crop_of(sheet.width(), sheet.height());
    let crop = crop.ok_or(Error::Invalid(&("sprite.region.crop", "within the image")))?;
    let Sprite { directions, frames, .. } = &mut figure.sprite;
    require(crop.width.is_multiple_of(*directions), &("sprite.directions", "a divisor of the image's width"))?;
    let cell_width = crop.width / *directions;
    if has_square_cells && cell_width > 0 && crop.height > 0 && crop.height.is_multiple_of(cell_width) {
        *frames = crop.height / cell_width;
    }
    require(crop.height.is_multiple_of(*frames), &("sprite.frames", "a divisor of the image's height"))?;
    Ok(crop.height / *frames)
}
