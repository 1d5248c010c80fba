//! What an atlas's JSON says about runs of frames: Aseprite's tags and slices, and TexturePacker's animations.

use std::collections::HashMap;

use super::frames::pair;
use crate::data::{AtlasTag, TagDirection};
use crate::formats::atlas::slices::{Key, Slices};
use crate::formats::atlas::tags::Tags;
use crate::formats::error::{Code, Result};
use crate::formats::reading::Reading;
use crate::formats::text::quoted;
use crate::formats::tree::{Node, Spot, Value};

pub fn tags(root: &Node, frame_names: &[&str], reading: &mut Reading) -> Result<Tags> {
    let mut tags = Tags::new(frame_names.len());
    for tag in root.node("meta").iter().flat_map(|meta| meta.children("frameTags")) {
        let name = tag.text("name").ok_or_else(|| tag.must_be("name", "a string"))?;
        let (from, to) = (tag.required_integer("from")?, tag.required_integer("to")?);
        if to < from {
            return Err(tag.must_be("to", "no less than \"from\""));
        }
        let direction = match tag.get("direction").map(|_| tag.text("direction")) {
            None | Some(Some("forward")) => TagDirection::Forward,
            Some(Some("reverse")) => TagDirection::Reverse,
            Some(Some("pingpong")) => TagDirection::PingPong,
            Some(Some("pingpong_reverse")) => TagDirection::PingPongReverse,
            _ => return Err(tag.must_be("direction", "forward, reverse, pingpong or pingpong_reverse")),
        };
        let play = (direction, tag.integer("repeat")?.unwrap_or(0));
        tags.add_run(name, from..=to, play, Some(tag.spot("name")), reading)?;
    }

    let Some(animations) = root.node("animations") else { return Ok(tags) };
    let indices: HashMap<_, _> = frame_names.iter().copied().zip(0..).collect();
    for animation in &animations.fields {
        let spot = Spot::new(root.source, animation.offset);
        let fault = |problem: &str| {
            Code::Corrupt.because(format!("the animation {} {problem}", quoted(&animation.key))).at(spot.position())
        };
        let names = match &animation.value {
            Value::List(names) => names,
            Value::Integers(names) if names.is_empty() => continue,
            _ => return Err(fault("must be a list of frames' names")),
        };
        let (mut frames, mut lacking) = (Vec::new(), None);
        for name in names {
            let Value::Text(name) = name else { return Err(fault("must be a list of frames' names")) };
            match indices.get(&**name) {
                Some(&index) => frames.push(index),
                None => lacking = lacking.or(Some(name)),
            }
        }
        // The first of several sheets lists the animations of them all.
        if let Some(name) = lacking.filter(|_| reading.can_warn()) {
            let mut warning = fault(&format!("is left out, as its frame {} is not in this atlas", quoted(name)));
            warning.code = Code::Skipped;
            reading.warn(warning);
        }
        if lacking.is_none() {
            tags.add(&animation.key, AtlasTag::new(frames), Some(spot), reading)?;
        }
    }
    Ok(tags)
}

pub fn slices(root: &Node) -> Result<Slices> {
    let mut slices = Slices::default();
    for slice in root.node("meta").iter().flat_map(|meta| meta.children("slices")) {
        let keys = slice.children("keys").map(key).collect::<Result<_>>()?;
        slices.add(keys).map_err(|fault| fault.at(slice.position_of("keys")))?;
    }
    Ok(slices)
}

fn key(key: &Node) -> Result<Key> {
    let frame = key.integer("frame")?.unwrap_or(0);
    let Some((x, y)) = pair(key, "pivot", ["x", "y"])? else { return Ok((frame, None)) };
    let bounds = pair(key, "bounds", ["x", "y"])?.zip(pair(key, "bounds", ["w", "h"])?);
    let ((left, top), (width, height)) = bounds.ok_or_else(|| key.must_be("bounds", "an object with x, y, w and h"))?;
    Ok((frame, (width > 0.0 && height > 0.0).then_some((left + x, top + y))))
}
