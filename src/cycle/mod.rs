//! Palette cycling.

mod plan;

use plan::{EVERYTHING, Plan};

use crate::data::{Color, CycleRange, IndexedBitmap, Result, require};
use crate::pixel::{OPAQUE, Texture};

/// An indexed picture whose palette turns with time. Only pixels that can change are redrawn.
pub struct PaletteCycle {
    /// The moment to show, in seconds. It may be negative.
    pub time: f64,
    /// What [`advance`](Self::advance) multiplies by. 1 at first.
    pub speed: f64,
    /// Whether [`advance`](Self::advance) moves the time. On at first.
    pub playing: bool,
    /// Whether colours mix from one step to the next. Off at first.
    pub blend: bool,
    picture: IndexedBitmap,
    plan: Plan,
    frame: Texture,
    fade: Option<(Vec<Color>, f64)>,
    /// The palette after fading and before cycling. Entries past its end are opaque, so that they slow nothing.
    base: [u32; 256],
    shown: [u32; 256],
}

impl PaletteCycle {
    /// A renderer as large as `picture`, at time 0.
    pub fn new(picture: IndexedBitmap) -> Result<Self> {
        let mut cycle = Self {
            time: 0.0,
            speed: 1.0,
            playing: true,
            blend: false,
            plan: Plan::new(&picture)?,
            frame: Texture::blank(picture.width(), picture.height())?,
            picture,
            fade: None,
            base: [OPAQUE; 256],
            shown: [0; 256],
        };
        cycle.update_base();
        cycle.shown = cycle.base;
        Ok(cycle)
    }

    /// The last rendered frame. It stays live when another renderer uses it as a texture.
    pub fn frame(&self) -> &Texture {
        &self.frame
    }

    /// The picture, with its base palette and its ranges.
    pub fn picture(&self) -> &IndexedBitmap {
        &self.picture
    }

    /// The palette of the last rendered frame, as pixels.
    pub fn shown_palette(&self) -> &[u32] {
        &self.shown[..self.picture.palette().len()]
    }

    /// Replaces the base palette with another of the same length.
    pub fn set_palette(&mut self, palette: &[Color]) -> Result<()> {
        require(palette.len() == self.picture.palette().len(), &("palette", "as long as the picture's"))?;
        self.picture.palette_mut().copy_from_slice(palette);
        self.update_base();
        Ok(())
    }

    /// Mixes the base palette toward another of the same length, by an amount from 0 to 1, before it cycles.
    pub fn set_fade(&mut self, fade: Option<(Vec<Color>, f64)>) -> Result<()> {
        if let Some((palette, amount)) = &fade {
            require(palette.len() == self.picture.palette().len(), &("fade.palette", "as long as the picture's"))?;
            require((0.0..=1.0).contains(amount), &("fade.amount", "from 0 to 1"))?;
        }
        self.fade = fade;
        self.update_base();
        Ok(())
    }

    /// Replaces the ranges.
    pub fn set_ranges(&mut self, ranges: Vec<CycleRange>) -> Result<()> {
        let before = self.picture.replace_ranges(ranges)?;
        match Plan::new(&self.picture) {
            Ok(plan) => self.plan = plan,
            Err(error) => return self.picture.set_ranges(before).and(Err(error)),
        }
        Ok(())
    }

    /// Moves the time on by `seconds × speed`, if playing.
    pub fn advance(&mut self, seconds: f64) {
        if self.playing {
            self.time += seconds * self.speed;
        }
    }

    /// Draws the frame for `time`, and allocates nothing. Returns whether any pixel changed.
    pub fn render(&mut self) -> Result<bool> {
        require(self.time.is_finite(), &("time", "a finite number"))?;
        let (mut frame, is_as_left) = self.frame.resume()?;
        let mut colors = self.base;
        self.picture.cycle_palette(&mut colors, self.time, self.blend);
        let changed = if is_as_left { self.plan.changes(&self.shown, &colors) } else { EVERYTHING };
        self.shown = colors;
        if changed != 0 {
            self.plan.draw(&mut frame, self.picture.indices(), &self.shown, changed);
        }
        Ok(changed != 0)
    }

    fn update_base(&mut self) {
        for (entry, (pixel, &color)) in self.base.iter_mut().zip(self.picture.palette()).enumerate() {
            *pixel = self.fade.as_ref().map_or(color, |(target, amount)| color.mix(target[entry], *amount)).pixel();
        }
    }
}

impl std::fmt::Debug for PaletteCycle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut cycle = f.debug_struct("PaletteCycle");
        cycle.field("time", &self.time).field("speed", &self.speed).field("playing", &self.playing);
        cycle.field("blend", &self.blend).field("frame", &self.frame).field("ranges", &self.picture.ranges());
        cycle.finish_non_exhaustive()
    }
}
