//! Which cels show, in what order, and which groups are flattened before they are blended.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::CelChunk;
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};

use super::blend::Blend;
use super::sprite::Sprite;
use crate::formats::composite::scale;
use crate::formats::error::{Code, Result};
use crate::formats::sort;
use crate::formats::text::quoted;
use crate::formats::tree::DEPTH;

// A layer's flags. The crate's constant for a reference layer has the wrong bits.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
// The header's flags.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_COMPOSITED: u32 = 2;

pub struct Item<'a> {
    pub layer: &'a LayerChunk<'a>,
    pub blend: Blend,
    pub content: Content<'a>,
    /// Its place among its layer's neighbours, and then the shift that brought it there.
    order: (i32, i16),
}

pub enum Content<'a> {
    Cel(&'a CelChunk<'a>),
    /// From back to front.
    Group(Vec<Item<'a>>),
}

impl Item<'_> {
    pub fn is_background(&self) -> bool {
        self.layer.flags.bits() & BACKGROUND != 0
    }
}

/// From back to front. Indices cannot be blended, so an indexed sprite has no groups.
pub fn read<'a>(sprite: &'a Sprite) -> Result<Vec<Item<'a>>> {
    let mut cels = vec![Vec::new(); sprite.layers.len()];
    for cel in &sprite.cels {
        cels.get_mut(usize::from(cel.layer_index)).into_iter().for_each(|of_layer| of_layer.push(cel));
    }
    Stack { sprite, cels, next: 0 }.items(0)
}

struct Stack<'a> {
    sprite: &'a Sprite<'a>,
    /// By layer.
    cels: Vec<Vec<&'a CelChunk<'a>>>,
    /// The first layer that is not yet taken.
    next: usize,
}

impl<'a> Stack<'a> {
    /// Takes the layers that follow, as far as they lie at `level` or deeper.
    fn items(&mut self, level: u16) -> Result<Vec<Item<'a>>> {
        let has_groups = self.sprite.header.flags & GROUPS_ARE_COMPOSITED != 0 && !self.sprite.is_indexed();
        let mut items = Vec::new();
        for neighbour in 0.. {
            let Some((index, layer)) = self.take(level.into()) else { break };
            // A cel's shift counts layers: those of its own group if that is composited, and otherwise all.
            let place = if has_groups { neighbour } else { index as i32 };
            if layer.flags.bits() & (VISIBLE | REFERENCE) != VISIBLE {
                while self.take(u32::from(layer.child_level) + 1).is_some() {}
            } else if layer.layer_type != LayerType::Group {
                for &cel in &self.cels[index] {
                    let order = (place + i32::from(cel.z_index), cel.z_index);
                    items.push(Item {
                        layer,
                        blend: self.blend(layer, cel.opacity)?,
                        content: Content::Cel(cel),
                        order,
                    });
                }
            } else if has_groups {
                if usize::from(layer.child_level) >= DEPTH {
                    return Err(Code::TooLarge.because(format!("the sprite's groups are more than {DEPTH} deep")));
                }
                let content = Content::Group(self.items(layer.child_level + 1)?);
                items.push(Item { layer, blend: self.blend(layer, 255)?, content, order: (place, 0) });
            }
        }
        Ok(sort::by_rank(items, |Item { order: (place, z), .. }| (i64::from(*place) << 16) + i64::from(*z)))
    }

    fn take(&mut self, level: u32) -> Option<(usize, &'a LayerChunk<'a>)> {
        let layer = self.sprite.layers.get(self.next).filter(|layer| u32::from(layer.child_level) >= level)?;
        self.next += 1;
        Some((self.next - 1, layer))
    }

    fn blend(&self, layer: &LayerChunk, cel_opacity: u8) -> Result<Blend> {
        if matches!(layer.blend_mode, BlendMode::Unknown(_)) && !self.sprite.is_indexed() {
            let message = format!("the layer {} has an unknown blend mode: flatten it", quoted(layer.name));
            return Err(Code::Unsupported.because(message));
        }
        let opacity = if self.sprite.header.flags & LAYERS_HAVE_OPACITY == 0 { 255 } else { layer.opacity };
        let is_old = self.sprite.is_from_old_version() && self.sprite.pixel_bytes == 4;
        Ok(Blend { mode: layer.blend_mode, opacity: scale(opacity, cel_opacity), is_old })
    }
}
