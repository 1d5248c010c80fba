//! Aseprite sprites: the visible layers of a frame, flattened.

mod blend;
mod cels;
mod layers;
mod sprite;
mod stack;

use super::{Parts, Picture, color_of, with_alpha};
use crate::data::{Bitmap, Color, memory};
use crate::formats::error::Result;
use crate::formats::reading::Reading;
use blend::Blend;
use cels::{Cels, Part};
pub use layers::{LayerMask, decode_layers};
pub use sprite::{Sprite, damaged};
use stack::{Content, Item};

pub(super) fn read(bytes: &[u8], reading: &mut Reading) -> Result<Picture> {
    let mut sprite = Sprite::open(bytes)?;
    sprite.next_frame(&mut |_, _| Ok(()))?;
    draw_frame(&sprite, &mut Vec::new(), reading)
}

/// The frame that the sprite has come to. `tiles` keeps the tilesets' pixels from one frame to the next.
pub fn draw_frame(sprite: &Sprite, tiles: &mut Vec<Option<Vec<u8>>>, reading: &mut Reading) -> Result<Picture> {
    let (width, height) = (sprite.header.width.into(), sprite.header.height.into());
    let area = reading.admit(width, height)?;
    let (items, mut cels) = (stack::read(sprite)?, Cels::new(sprite, tiles, reading));
    let canvas = cels.canvas();
    if !sprite.is_indexed() {
        let mut bitmap = Bitmap::new(width, height, Color::TRANSPARENT)?;
        flatten(&items, &mut cels, &canvas, bitmap.pixels_mut())?;
        return Ok(Picture::TrueColor(bitmap));
    }

    // Aseprite itself ignores opacity and blend modes when it flattens to indices.
    let clear = sprite.header.transparent_index;
    let mut indices = memory::filled(area, clear)?;
    for item in &items {
        let Content::Cel(cel) = item.content else { continue };
        cels.each_pixel(item.layer, cel, &canvas, &mut |place, pixel| {
            if pixel[0] != clear {
                indices[place] = pixel[0];
            }
        })?;
    }
    let mut palette = sprite.palette().to_vec();
    if !items.iter().any(Item::is_background) {
        palette.resize(palette.len().max(usize::from(clear) + 1), Color::BLACK);
        palette[usize::from(clear)] = with_alpha(palette[usize::from(clear)], 0);
    }
    Parts { width, height, indices, palette, ranges: Vec::new() }.assemble(reading)
}

/// Blends `items` into the `pixels` of a part of the canvas.
fn flatten(items: &[Item], cels: &mut Cels, part: &Part, pixels: &mut [u32]) -> Result<()> {
    let mut lay = |place: usize, blend: Blend, color: Color| {
        pixels[place] = blend.apply(Color::from_pixel(pixels[place]), color).pixel();
    };
    for item in items {
        match &item.content {
            Content::Cel(cel) => {
                cels.each_pixel(item.layer, cel, part, &mut |place, pixel| lay(place, item.blend, color_of(pixel)))?;
            }
            Content::Group(members) => {
                let own = extent(members, cels)?;
                let area = cels.reading.admit_layer(own.columns.len(), own.rows.len())?;
                let mut flat = memory::filled(area, Color::TRANSPARENT.pixel())?;
                flatten(members, cels, &own, &mut flat)?;
                for (row, y) in flat.chunks_exact(own.columns.len().max(1)).zip(own.rows) {
                    let Some(start) = part.place(own.columns.start, y) else { continue };
                    row.iter()
                        .zip(start..)
                        .for_each(|(&pixel, place)| lay(place, item.blend, Color::from_pixel(pixel)));
                }
            }
        }
    }
    Ok(())
}

/// The part of the canvas that some items lie on, so that a group of small cels costs little.
fn extent(items: &[Item], cels: &Cels) -> Result<Part> {
    items.iter().try_fold(Part::default(), |so_far, item| {
        Ok(so_far.with(match &item.content {
            Content::Cel(cel) => cels.extent(item.layer, cel)?,
            Content::Group(members) => extent(members, cels)?,
        }))
    })
}
