//! Aseprite sprites: the visible layers of the first frame, flattened.

mod sprite;

use std::borrow::Cow;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};

use super::{Parts, Picture, color_of, with_alpha};
use crate::data::{Bitmap, Color, memory};
use crate::formats::composite::{over, scale};
use crate::formats::error::{Code, Result};
use crate::formats::reading::Reading;
use crate::formats::text::quoted;
use sprite::{Sprite, damaged, inflate};

// A layer's flags. The crate's constant for a reference layer has the wrong bits.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
// The header's flags.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_HAVE_OPACITY: u32 = 2;
/// The most pixels in all the cels and tiles that are unpacked or drawn.
const CEL_PIXELS: u64 = 1 << 27;

/// A cel that shows.
struct Shown<'a> {
    cel: &'a CelChunk<'a>,
    layer: &'a LayerChunk<'a>,
    opacity: u8,
}

pub(super) fn read(bytes: &[u8], reading: &mut Reading) -> Result<Picture> {
    let sprite = Sprite::read(bytes)?;
    let (width, height) = (sprite.header.width.into(), sprite.header.height.into());
    let area = reading.admit(width, height)?;
    let (shown, mut budget) = (shown_cels(&sprite), CEL_PIXELS);

    if sprite.is_indexed() {
        // Aseprite itself ignores opacity and blend modes when it flattens to indices.
        let clear = sprite.header.transparent_index;
        let mut indices = memory::filled(area, clear)?;
        for shown in &shown {
            each_pixel(&sprite, shown, &mut budget, &mut |place, pixel| {
                if pixel[0] != clear {
                    indices[place] = pixel[0];
                }
            })?;
        }
        let mut palette = sprite.palette.clone();
        if !shown.iter().any(|shown| shown.layer.flags.bits() & BACKGROUND != 0) {
            palette.resize(palette.len().max(usize::from(clear) + 1), Color::BLACK);
            palette[usize::from(clear)] = with_alpha(palette[usize::from(clear)], 0);
        }
        return Parts { width, height, indices, palette, ranges: Vec::new() }.assemble(reading);
    }

    let mut bitmap = Bitmap::new(width, height, Color::TRANSPARENT)?;
    let pixels = bitmap.pixels_mut();
    for shown in &shown {
        let blend = blend_of(shown.layer)?;
        each_pixel(&sprite, shown, &mut budget, &mut |place, pixel| {
            let (below, above) = (Color::from_pixel(pixels[place]), color_of(pixel));
            let [red, green, blue] =
                [0, 1, 2].map(|channel| blend(below.channels()[channel], above.channels()[channel]));
            let blended = above.mix(Color::rgb(red, green, blue), f64::from(below.alpha()) / 255.0);
            pixels[place] = over(below, with_alpha(blended, scale(above.alpha(), shown.opacity))).pixel();
        })?;
    }
    Ok(Picture::TrueColor(bitmap))
}

/// From back to front.
fn shown_cels<'a>(sprite: &'a Sprite) -> Vec<Shown<'a>> {
    // Each layer's opacity within its groups, or none if it is hidden.
    let (mut opacities, mut ancestors) = (Vec::new(), Vec::new());
    for layer in &sprite.layers {
        ancestors.truncate(layer.child_level.into());
        let flag = if layer.layer_type == LayerType::Group { GROUPS_HAVE_OPACITY } else { LAYERS_HAVE_OPACITY };
        let own = if sprite.header.flags & flag == 0 { 255 } else { layer.opacity };
        let parent = ancestors.last().copied().unwrap_or(Some(255));
        let is_visible = layer.flags.bits() & (VISIBLE | REFERENCE) == VISIBLE;
        let opacity = parent.filter(|_| is_visible).map(|parent| scale(parent, own));
        ancestors.push(opacity);
        opacities.push(opacity);
    }
    let order = |cel: &CelChunk| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index);
    let mut shown: Vec<Shown> = Vec::new();
    for cel in &sprite.cels {
        let index = usize::from(cel.layer_index);
        if let Some(&Some(opacity)) = opacities.get(index) {
            let place = shown.partition_point(|other| order(other.cel) <= order(cel));
            shown.insert(place, Shown { cel, layer: &sprite.layers[index], opacity: scale(opacity, cel.opacity) });
        }
    }
    shown
}

/// What a layer makes of one channel of the colour below and of its own.
fn blend_of(layer: &LayerChunk) -> Result<fn(u8, u8) -> u8> {
    fn hard_light(below: u8, above: u8) -> u8 {
        if above < 128 { scale(below, above * 2) } else { !scale(!below, !above * 2) }
    }
    Ok(match layer.blend_mode {
        BlendMode::Normal => |_, above| above,
        BlendMode::Multiply => scale,
        BlendMode::Screen => |below, above| !scale(!below, !above),
        BlendMode::Overlay => |below, above| hard_light(above, below),
        BlendMode::HardLight => hard_light,
        BlendMode::Darken => u8::min,
        BlendMode::Lighten => u8::max,
        BlendMode::Difference => u8::abs_diff,
        BlendMode::Addition => u8::saturating_add,
        BlendMode::Subtract => u8::saturating_sub,
        other => {
            let message = format!(
                "the layer {} has the blend mode {other:?}, which is not drawn: flatten it",
                quoted(layer.name)
            );
            return Err(Code::Unsupported.because(message));
        }
    })
}

/// Calls `draw` with the place on the canvas and the bytes of each of a cel's pixels that lies on it.
fn each_pixel(sprite: &Sprite, shown: &Shown, budget: &mut u64, draw: &mut dyn FnMut(usize, &[u8])) -> Result<()> {
    let size = sprite.pixel_bytes;
    let mut spend = |sides: [u64; 3]| {
        let pixels = sides.into_iter().fold(1, u64::saturating_mul);
        let too_large =
            || Code::TooLarge.because(format!("the sprite's layers have more than {CEL_PIXELS} pixels in all"));
        *budget = budget.checked_sub(pixels).ok_or_else(too_large)?;
        Result::Ok(pixels as usize)
    };
    let (canvas_width, canvas_height) = (usize::from(sprite.header.width), usize::from(sprite.header.height));
    let mut put = |x: usize, y: usize, pixel: &[u8]| {
        let (x, y) = (x.wrapping_add_signed(shown.cel.x.into()), y.wrapping_add_signed(shown.cel.y.into()));
        if x < canvas_width && y < canvas_height {
            draw(y * canvas_width + x, pixel);
        }
    };
    match shown.cel.content {
        CelContent::Image(ref image) => {
            let (width, length) =
                (usize::from(image.width), spend([image.width.into(), image.height.into(), 1])? * size);
            let pixels = if image.compressed { Cow::Owned(inflate(image.data, length)?) } else { image.data.into() };
            let pixels = pixels.get(..length).ok_or_else(|| damaged("a cel has too few pixels"))?;
            pixels.chunks_exact(size).enumerate().for_each(|(place, pixel)| put(place % width, place / width, pixel));
        }
        // The crate reads the masks of the two flips in the wrong order.
        CelContent::CompressedTilemap {
            width,
            height,
            bits_per_tile: 32,
            bitmask_tile_id: id_mask,
            bitmask_y_flip: flip_x,
            bitmask_x_flip: flip_y,
            bitmask_diagonal_flip: flip_diagonal,
            data,
        } => {
            let tileset = sprite.tilesets.iter().find(|tileset| Some(tileset.id) == shown.layer.tileset_index);
            let Some((tileset, Some(tiles))) = tileset.map(|tileset| (tileset, &tileset.tiles)) else {
                return Err(Code::Unsupported.because("a tilemap layer's tileset is not in the Aseprite file"));
            };
            let (tile_width, tile_height) = (usize::from(tileset.width), usize::from(tileset.height));
            let tile_area = tile_width * tile_height;
            let tiles = inflate(tiles.data, spend([tile_area as u64, tileset.number_of_tiles.into(), 1])? * size)?;
            spend([width.into(), height.into(), tile_area.max(1) as u64])?;
            let cells = inflate(data, usize::from(width) * usize::from(height) * 4)?;
            for (place, cell) in cells.as_chunks().0.iter().map(|&cell| u32::from_le_bytes(cell)).enumerate() {
                let Some(tile) = tiles.chunks_exact((tile_area * size).max(1)).nth((cell & id_mask) as usize) else {
                    continue;
                };
                let (left, top) = (place % usize::from(width) * tile_width, place / usize::from(width) * tile_height);
                for (place, pixel) in tile.chunks_exact(size).enumerate() {
                    let (x, y) = (place % tile_width, place / tile_width);
                    let (x, y) = if cell & flip_diagonal != 0 && tile_width == tile_height { (y, x) } else { (x, y) };
                    let x = if cell & flip_x == 0 { x } else { tile_width - 1 - x };
                    let y = if cell & flip_y == 0 { y } else { tile_height - 1 - y };
                    put(left + x, top + y, pixel);
                }
            }
        }
        _ => return Err(damaged("its first frame has a cel of an unknown kind")),
    }
    Ok(())
}
