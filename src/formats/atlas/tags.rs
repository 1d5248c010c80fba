//! The animations of an atlas, as its file lists them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::data::{AtlasTag, TagDirection};
use crate::formats::error::{Code, FormatError, Result};
use crate::formats::reading::Reading;
use crate::formats::text::quoted;
use crate::formats::tree::Spot;

const TAGS: usize = 4096;
/// The most frames in all tags together.
const TAGGED_FRAMES: usize = 1 << 20;

pub struct Tags {
    pub by_name: BTreeMap<String, AtlasTag>,
    atlas_frames: usize,
    listed: usize,
    tagged_frames: usize,
}

fn placed(fault: FormatError, spot: Option<Spot>) -> FormatError {
    FormatError { position: spot.map(Spot::position), ..fault }
}

fn warn(name: &str, problem: &str, spot: Option<Spot>, reading: &mut Reading) {
    if reading.can_warn() {
        reading.warn(placed(Code::Skipped.because(format!("the tag {} {problem}", quoted(name))), spot));
    }
}

impl Tags {
    pub fn new(atlas_frames: usize) -> Self {
        Self { by_name: BTreeMap::new(), atlas_frames, listed: 0, tagged_frames: 0 }
    }

    /// A run of frames. Aseprite lets one reach past the end, as when empty frames were not exported.
    pub fn add_run(
        &mut self,
        name: &str,
        run: RangeInclusive<u32>,
        (direction, repeat): (TagDirection, u32),
        spot: Option<Spot>,
        reading: &mut Reading,
    ) -> Result<()> {
        let (from, to) = (*run.start() as usize, *run.end() as usize);
        if to >= self.atlas_frames {
            let problem = format!("reaches past the last of {} frames, so that part is left out", self.atlas_frames);
            warn(name, &problem, spot, reading);
        }
        let frames = (from..to.saturating_add(1).min(self.atlas_frames)).collect();
        self.add(name, AtlasTag { frames, direction, repeat }, spot, reading)
    }

    pub fn add(&mut self, name: &str, tag: AtlasTag, spot: Option<Spot>, reading: &mut Reading) -> Result<()> {
        self.listed += 1;
        self.tagged_frames += tag.frames.len();
        if self.listed > TAGS || self.tagged_frames > TAGGED_FRAMES {
            let message = format!("the atlas has more than {TAGS} tags, or more than {TAGGED_FRAMES} frames in them");
            return Err(placed(Code::TooLarge.because(message), spot));
        }
        if self.by_name.contains_key(name) {
            warn(name, "has the name of an earlier one, and is left out", spot, reading);
        } else if !tag.frames.is_empty() {
            self.by_name.insert(name.into(), tag);
        }
        Ok(())
    }
}
