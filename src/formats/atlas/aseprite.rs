//! Every frame of an Aseprite file, with its tags and slices.

use aseprite_loader::binary::chunks::slice::{SliceKey, parse_slice_chunk};
use aseprite_loader::binary::chunks::tags::{AnimationDirection, parse_tags_chunk};

use super::slices::{Key, Slices};
use super::tags::Tags;
use super::{Untrimmed, in_frame, join, set_pivots};
use crate::data::{Atlas, TagDirection};
use crate::formats::error::{Code, Result};
use crate::formats::picture::aseprite::{Sprite, damaged, draw_frame};
use crate::formats::reading::Reading;
use crate::formats::text::quoted;

const TAGS: u16 = 0x2018;
const SLICE: u16 = 0x2022;

/// What it costs to pass a layer and to open a cel, in pixels, so that a host of empty ones meets the limit too.
const LAYER_COST: usize = 4;
const CEL_COST: usize = 256;

pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<Atlas> {
    let mut sprite = Sprite::open(bytes)?;
    let (width, height, count) = (sprite.header.width, sprite.header.height, usize::from(sprite.header.frames));
    if count == 0 {
        return Err(damaged("it has no frames"));
    }
    reading.foresee(width.into(), height.into(), count)?;
    let (mut tags, mut slices, mut tiles) = (Tags::new(count), Slices::default(), Vec::new());
    let mut next_frame = || {
        let milliseconds = sprite.next_frame(&mut |kind, data| match kind {
            TAGS => read_tags(data, &mut tags, reading),
            SLICE => {
                let (_, slice) = parse_slice_chunk(data).map_err(|_| damaged("a slice cannot be read"))?;
                slices.add(slice.slice_keys.iter().map(key).collect())
            }
            _ => Ok(()),
        })?;
        reading.admit_layer(sprite.layers.len(), LAYER_COST)?;
        reading.admit_layer(sprite.cels.len(), CEL_COST + sprite.tilesets.len())?;
        Ok((draw_frame(&sprite, &mut tiles, reading)?.into_bitmap()?, f64::from(milliseconds) / 1000.0))
    };
    let pictures = (0..count).map(|index| next_frame().map_err(|fault| in_frame(fault, index)));
    let mut atlas = join(pictures.collect::<Result<_>>()?)?;
    let whole = Untrimmed { corner: (0.0, 0.0), size: (width.into(), height.into()), pivot: None, is_trimmed: false };
    let mut wholes = vec![whole; count];
    slices.give_pivots(&mut wholes);
    set_pivots(&mut atlas.frames, &wholes);
    Ok(Atlas { tags: tags.by_name, ..atlas })
}

fn key(key: &SliceKey) -> Key {
    let pivot = key.pivot.filter(|_| key.width > 0 && key.height > 0);
    let on_canvas = |corner: i32, within: i32| f64::from(corner) + f64::from(within);
    (key.frame_number, pivot.map(|pivot| (on_canvas(key.x, pivot.x), on_canvas(key.y, pivot.y))))
}

fn read_tags(chunk: &[u8], tags: &mut Tags, reading: &mut Reading) -> Result<()> {
    for tag in parse_tags_chunk(chunk).map_err(|_| damaged("its tags cannot be read"))?.1.tags {
        let direction = match tag.animation_direction {
            AnimationDirection::Forward => TagDirection::Forward,
            AnimationDirection::Reverse => TagDirection::Reverse,
            AnimationDirection::PingPong => TagDirection::PingPong,
            AnimationDirection::PingPongReverse => TagDirection::PingPongReverse,
            AnimationDirection::Unknown(_) => {
                return Err(Code::Unsupported.because(format!("the tag {} has an unknown direction", quoted(tag.name))));
            }
        };
        let run = u32::from(*tag.frames.start())..=u32::from(*tag.frames.end());
        tags.add_run(tag.name, run, (direction, tag.animation_repeat.into()), None, reading)?;
    }
    Ok(())
}
