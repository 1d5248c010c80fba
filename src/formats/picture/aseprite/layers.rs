//! Where each layer of a sprite shows, for choosing a part of a painting.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::CelChunk;

use super::cels::Cels;
use super::sprite::Sprite;
use super::stack::{self, Content, Item};
use crate::data::memory;
use crate::formats::detect::{Format, detect_format};
use crate::formats::error::Result;
use crate::formats::picture::color_of;
use crate::formats::reading::{Reading, check_file};
use crate::formats::sort;

/// The pixels of one layer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayerMask {
    /// The layer's name.
    pub name: String,
    /// One byte for each pixel of the picture: 1 where the layer is, and otherwise 0.
    pub mask: Vec<u8>,
}

/// The layers of an Aseprite file's first frame, from the top, hidden ones too. Any other picture has none.
///
/// A visible layer's mask leaves out what opaque layers above it cover.
pub fn decode_layers(bytes: &[u8]) -> Result<Vec<LayerMask>> {
    check_file(bytes)?;
    if detect_format(bytes) != Some(Format::Aseprite) {
        return Ok(Vec::new());
    }
    let mut sprite = Sprite::open(bytes)?;
    sprite.next_frame(&mut |_, _| Ok(()))?;
    let (mut reading, mut tiles) = (Reading::default(), Vec::new());
    let (width, height) = (sprite.header.width.into(), sprite.header.height.into());
    reading.foresee(width, height, sprite.cels.len())?;
    let mut covered = memory::filled(reading.admit(width, height)?, false)?;
    let shown = stack::read(&sprite)?;
    let mut cels = Cels::new(&sprite, &mut tiles, &mut reading);
    let canvas = cels.canvas();

    let from_top =
        sort::by_rank(sprite.cels.iter().collect(), |cel| -(i64::from(cel.layer_index) + i64::from(cel.z_index)));
    let mut layers = Vec::new();
    for cel in from_top {
        let Some(layer) = sprite.layers.get(usize::from(cel.layer_index)) else { continue };
        let item = find(&shown, cel);
        let is_solid = item.is_some_and(|Item { blend, .. }| {
            sprite.is_indexed() || (blend.opacity == 255 && blend.mode == BlendMode::Normal)
        });
        let clear = Some(sprite.header.transparent_index).filter(|_| !item.is_some_and(Item::is_background));
        let mut mask = memory::filled(covered.len(), 0)?;
        cels.each_pixel(layer, cel, &canvas, &mut |place, pixel| {
            let alpha = if sprite.is_indexed() && Some(pixel[0]) == clear { 0 } else { color_of(pixel).alpha() };
            mask[place] = u8::from(alpha > 0 && !(item.is_some() && covered[place]));
            covered[place] |= is_solid && alpha == 255;
        })?;
        layers.push(LayerMask { name: layer.name.into(), mask });
    }
    Ok(layers)
}

fn find<'a>(items: &'a [Item<'a>], wanted: &CelChunk) -> Option<&'a Item<'a>> {
    items.iter().find_map(|item| match &item.content {
        Content::Cel(cel) => (cel.layer_index == wanted.layer_index).then_some(item),
        Content::Group(members) => find(members, wanted),
    })
}
