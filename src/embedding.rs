//! What the npm package's bindings need of the crate's private parts.
//!
//! This is not part of the Rust API: any release may change it.

use crate::data::{self, limits};
use crate::{Color, Result, SpriteId, Sprites, Stage, TextOptions, Texture, pixel};

pub use crate::data::memory::{filled, reserve};

/// Refuses a value unless its `rule` holds.
pub fn require(holds: bool, rule: &'static (&'static str, &'static str)) -> Result<()> {
    data::require(holds, rule)
}

/// How many pixels an image has, if its sides are within the limits.
pub fn image_area(width: u32, height: u32) -> Result<usize> {
    limits::image_area(width, height)
}

/// The low 32 bits of the whole number nearest to `value`.
#[inline(always)]
pub fn round_bits(value: f64) -> u32 {
    pixel::round_bits(value)
}

/// A transparent texture.
pub fn blank_texture(width: u32, height: u32) -> Result<Texture> {
    Texture::blank(width, height)
}

/// A texture of one texel.
pub fn plain_texture(color: Color) -> Result<Texture> {
    Texture::plain(color)
}

/// Says that the pixels may be written from outside at any time.
pub fn expose(texture: &Texture) -> Result<()> {
    texture.write()?.expose();
    Ok(())
}

/// Makes room for a frame's calls and their characters.
pub fn reserve_calls(stage: &mut Stage, calls: usize, characters: usize) -> Result<()> {
    stage.reserve(calls, characters)
}

/// [`Stage::text`] for text that is no string.
pub fn queue_text(
    stage: &mut Stage,
    text: impl Iterator<Item = char>,
    place: (i32, i32),
    color: Color,
    options: TextOptions,
) -> Result<()> {
    stage.queue_text(text, place, color, options)
}

/// A sprite's place in its list.
pub fn slot_of(id: SpriteId) -> u32 {
    id.slot
}

/// The sprite that has a slot, if any has.
pub fn sprite_at(sprites: &Sprites, slot: usize) -> Option<SpriteId> {
    sprites.0.borrow().id_at(slot)
}

/// The sheet of the sprite that has a slot, if any has.
pub fn sprite_image(sprites: &Sprites, slot: usize) -> Option<Texture> {
    sprites.0.borrow().slots.get(slot)?.image.clone()
}

/// Where the sprites lie in memory, by slot.
pub fn sprites_address(sprites: &Sprites) -> usize {
    sprites.0.borrow().sprites.as_ptr().expose_provenance()
}
