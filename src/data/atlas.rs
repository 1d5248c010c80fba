use std::collections::BTreeMap;

use super::{Bitmap, Error, Region, Result, require};

/// Puts a moment such as 0.3 after three frames of 0.1, however their sum was rounded.
const NUDGE: f64 = 1e-9;

/// Many frames in one picture, and the animations that they make.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Atlas {
    /// The picture. Every frame is upright in it.
    pub image: Bitmap,
    /// The frames, in the file's order.
    pub frames: Vec<AtlasFrame>,
    /// The animations, by name.
    pub tags: BTreeMap<String, AtlasTag>,
}

/// One frame of an [`Atlas`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AtlasFrame {
    /// Its name in the file, or else its index.
    pub name: String,
    /// Its part of the atlas's image, and its pivot.
    pub region: Region,
    /// How long it shows.
    pub seconds: f64,
}

/// An animation of an [`Atlas`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AtlasTag {
    /// Indices into the atlas's frames.
    pub frames: Vec<usize>,
    /// The order in which they play.
    pub direction: TagDirection,
    /// How many passes it plays before it rests on its last frame, or 0 for no end. There and back is two.
    pub repeat: u32,
}

/// The order in which a tag's frames play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TagDirection {
    /// First to last.
    #[default]
    Forward,
    /// Last to first.
    Reverse,
    /// First to last and back. The frame at a turn shows once.
    PingPong,
    /// Last to first and back.
    PingPongReverse,
}

impl AtlasFrame {
    /// A frame that shows for `seconds`.
    pub fn new(name: impl Into<String>, region: Region, seconds: f64) -> Self {
        Self { name: name.into(), region, seconds }
    }
}

impl AtlasTag {
    /// An animation that plays these frames forward, with no end.
    pub fn new(frames: impl IntoIterator<Item = usize>) -> Self {
        Self { frames: frames.into_iter().collect(), direction: TagDirection::Forward, repeat: 0 }
    }
}

impl Atlas {
    /// An atlas with no tags.
    pub fn new(image: Bitmap, frames: Vec<AtlasFrame>) -> Self {
        Self { image, frames, tags: BTreeMap::new() }
    }

    /// The frame that shows `seconds` after a tag began. With no tag, all frames play in order.
    ///
    /// `repeat` replaces the tag's own: `Some(1)` plays it once, and `Some(0)` for ever. Before 0 it is at its start.
    pub fn frame_at(&self, tag: Option<&str>, seconds: f64, repeat: Option<u32>) -> Result<&AtlasFrame> {
        use TagDirection::*;
        let tag = tag.map(|name| self.tags.get(name).ok_or(Error::Invalid(&("tag", "one of the atlas's tags"))));
        let tag = tag.transpose()?;
        require(seconds.is_finite(), &("seconds", "a finite number"))?;
        let count = tag.map_or(self.frames.len(), |tag| tag.frames.len());
        let in_atlas = tag.is_none_or(|tag| tag.frames.iter().all(|&index| index < self.frames.len()));
        require(count > 0 && in_atlas, &("frames", "one or more of the atlas's frames"))?;
        let direction = tag.map_or(Forward, |tag| tag.direction);
        let repeat = repeat.or(tag.map(|tag| tag.repeat)).unwrap_or(0);

        let last = count - 1;
        let frame = |step: usize| {
            let place = if matches!(direction, Reverse | PingPongReverse) { last - step } else { step };
            &self.frames[tag.map_or(place, |tag| tag.frames[place])]
        };
        let lasts = |step| (0.0..f64::INFINITY).contains(&frame(step).seconds);
        require((0..count).all(lasts), &("a frame's seconds", "a finite number, 0 or more"))?;

        // One round goes out to the last frame and, if it bounces, back to the one after the first.
        let bounces = matches!(direction, PingPong | PingPongReverse);
        let steps = if bounces { 2 * last } else { count };
        let step_at = |place: usize| if place <= last { place } else { steps - place };
        let round: f64 = (0..steps).map(|place| frame(step_at(place)).seconds).sum();
        if round == 0.0 {
            return Ok(frame(0));
        }
        let time = seconds.max(0.0) + NUDGE;
        let (mut left, mut place) = (time % round, 0);
        let rounds = libm::round((time - left) / round);
        while place + 1 < steps && left >= frame(step_at(place)).seconds {
            left -= frame(step_at(place)).seconds;
            place += 1;
        }
        let end = if bounces { f64::from(repeat) * last as f64 } else { f64::from(repeat) * count as f64 - 1.0 };
        let is_over = repeat > 0 && rounds * steps as f64 + place as f64 > end;
        Ok(frame(step_at(if is_over { (end % steps as f64) as usize } else { place })))
    }
}
