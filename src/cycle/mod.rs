//! Palette cycling.

mod plan;

use plan::{Causes, EVERYTHING, Plan};

use crate::data::{Color, CycleRange, IndexedBitmap, Result, require};
use crate::pixel::{OPAQUE, Planes, Texture, WINDOW};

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
    base: [Color; 256],
    shown: [u32; 256],
    planes: Planes,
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
            base: [Color::TRANSPARENT; 256],
            shown: [0; 256],
            planes: Planes::new(),
            used,
            is_opaque: false,
            is_drawn: false,
        };
        cycle.update_base();
        cycle.show(cycle.base.map(Color::pixel));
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
        require(palette.len() == self.picture.palette().len(), "palette", "as long as the picture's")?;
        self.picture.palette_mut().copy_from_slice(palette);
        self.update_base();
        Ok(())
    }

    /// Mixes the base palette toward another of the same length, by an amount from 0 to 1, before it cycles.
    pub fn set_fade(&mut self, fade: Option<(Vec<Color>, f64)>) -> Result<()> {
        if let Some((palette, amount)) = &fade {
            require(palette.len() == self.picture.palette().len(), "fade.palette", "as long as the picture's")?;
            require((0.0..=1.0).contains(amount), "fade.amount", "from 0 to 1")?;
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
        require(self.time.is_finite(), "time", "a finite number")?;
        let target = self.frame.clone();
        let mut frame = target.write()?;
        let mut colors = self.base;
        self.picture.cycle_palette(&mut colors, self.time, self.blend);
        let changed = self.show(colors.map(Color::pixel)) | if self.is_drawn { 0 } else { EVERYTHING };
        if changed != 0 {
            self.plan.draw(frame.pixels_mut(), self.picture.indices(), &self.shown, &self.planes, changed);
        }
        (frame.is_opaque, self.is_drawn) = (self.is_opaque, true);
        Ok(changed != 0)
    }

    /// Makes `pixels` the shown palette, and returns the ranges in which a used entry changed.
    fn show(&mut self, pixels: [u32; 256]) -> Causes {
        let mut changed = 0;
        for (group, new) in pixels.as_chunks::<WINDOW>().0.iter().enumerate() {
            let old = &mut self.shown.as_chunks_mut::<WINDOW>().0[group];
            if old.iter().zip(new).fold(0, |bits, (old, new)| bits | (old ^ new)) == 0 {
                continue;
            }
            for (place, entry) in (group * WINDOW..(group + 1) * WINDOW).enumerate() {
                changed |= if old[place] == new[place] { 0 } else { self.plan.causes[entry] & self.used[entry] };
            }
            *old = *new;
            self.planes.update(group, new);
        }
        changed
    }

    fn update_base(&mut self) {
        let palette = self.picture.palette();
        let base = &mut self.base[..palette.len()];
        base.copy_from_slice(palette);
        if let Some((target, amount)) = &self.fade {
            base.iter_mut().zip(target).for_each(|(color, &target)| *color = color.mix(target, *amount));
        }
        self.is_opaque = base.iter().all(|color| color.pixel() >= OPAQUE);
    }
}
