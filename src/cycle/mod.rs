//! Palette cycling.

mod plan;

use plan::{Causes, EVERYTHING, Plan};

use crate::data::{Color, CycleRange, IndexedBitmap, Result, require};
use crate::pixel::{OPAQUE, Texture, U32x4};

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
    /// The palette after fading and before cycling.
    base: [u32; 256],
    shown: [u32; 256],
    /// Which entries some pixel has: all ones or 0.
    used: [Causes; 256],
    is_opaque: bool,
    is_drawn: bool,
}

impl PaletteCycle {
    /// A renderer as large as `picture`, at time 0.
    pub fn new(picture: IndexedBitmap) -> Result<Self> {
        let mut used = [0; 256];
        picture.indices().iter().for_each(|&index| used[usize::from(index)] = EVERYTHING);
        let mut cycle = Self {
            time: 0.0,
            speed: 1.0,
            playing: true,
            blend: false,
            plan: Plan::new(&picture)?,
            frame: Texture::blank(picture.width(), picture.height())?,
            picture,
            fade: None,
            base: [0; 256],
            shown: [0; 256],
            used,
            is_opaque: false,
            is_drawn: false,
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
        let before = self.picture.ranges().to_vec();
        self.picture.set_ranges(ranges)?;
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
        let target = self.frame.clone();
        let mut frame = target.write()?;
        let mut colors = self.base;
        self.picture.cycle_palette(&mut colors, self.time, self.blend);
        let changed = self.show(&colors) | if self.is_drawn { 0 } else { EVERYTHING };
        if changed != 0 {
            self.plan.draw(frame.pixels_mut(), self.picture.indices(), &self.shown, changed);
        }
        (frame.is_opaque, self.is_drawn) = (self.is_opaque, true);
        Ok(changed != 0)
    }

    /// Makes `pixels` the shown palette, and returns the ranges in which a used entry changed.
    fn show(&mut self, pixels: &[u32; 256]) -> Causes {
        let mut changed = U32x4::splat(0);
        let (old, new) = (self.shown.as_chunks_mut().0, pixels.as_chunks().0);
        let (causes, used) = (self.plan.causes.as_chunks().0, self.used.as_chunks().0);
        for four in 0..256 / 4 {
            let differ = U32x4::new(std::mem::replace(&mut old[four], new[four])).differs_from(U32x4::new(new[four]));
            changed = changed | (differ & U32x4::new(causes[four]) & U32x4::new(used[four]));
        }
        changed.to_array().into_iter().fold(0, |all, lane| all | lane)
    }

    fn update_base(&mut self) {
        self.is_opaque = true;
        for (entry, (pixel, &color)) in self.base.iter_mut().zip(self.picture.palette()).enumerate() {
            *pixel = self.fade.as_ref().map_or(color, |(target, amount)| color.mix(target[entry], *amount)).pixel();
            self.is_opaque &= *pixel >= OPAQUE;
        }
    }
}
