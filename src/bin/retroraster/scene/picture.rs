use retroraster::{Bitmap, DrawOptions, IndexedBitmap, PaletteCycle, Result, Stage, Texture};

use super::{Controls, Scene};

/// A picture on a stage of its size, which scales it.
pub struct Picture {
    cycle: Option<PaletteCycle>,
    image: Texture,
    pixel_aspect: f64,
    stage: Stage,
    is_stale: bool,
}

impl Picture {
    pub fn cycling(picture: IndexedBitmap, pixel_aspect: Option<f64>) -> Result<Self> {
        let cycle = PaletteCycle::new(picture)?;
        Self::new(cycle.frame().clone(), Some(cycle), pixel_aspect)
    }

    pub fn still(bitmap: &Bitmap, pixel_aspect: Option<f64>) -> Result<Self> {
        Self::new(Texture::new(bitmap)?, None, pixel_aspect)
    }

    fn new(image: Texture, cycle: Option<PaletteCycle>, pixel_aspect: Option<f64>) -> Result<Self> {
        let mut stage = Stage::new(image.width(), image.height())?;
        stage.set_virtual_size(Some((image.width(), image.height())))?;
        Ok(Self { cycle, image, pixel_aspect: pixel_aspect.unwrap_or(1.0), stage, is_stale: true })
    }
}

impl Scene for Picture {
    fn size_within(&self, (columns, rows): (u32, u32)) -> (u32, u32) {
        let (width, height) = (f64::from(self.image.width()) * self.pixel_aspect, f64::from(self.image.height()));
        let (fitted_columns, fitted_rows) = (f64::from(rows) * width / height, f64::from(columns) * height / width);
        ((fitted_columns as u32).clamp(1, columns), (fitted_rows as u32).clamp(1, rows))
    }

    fn resize(&mut self, (width, height): (u32, u32)) -> Result<()> {
        self.is_stale = true;
        self.stage.resize(width, height)
    }

    fn advance(&mut self, controls: &Controls, seconds: f64) -> Result<()> {
        if let Some(cycle) = &mut self.cycle {
            cycle.playing ^= controls.toggle;
            cycle.speed = (cycle.speed + controls.forward * seconds).clamp(0.0, 4.0);
            cycle.advance(seconds);
        }
        Ok(())
    }

    fn render(&mut self) -> Result<&Texture> {
        let has_changed = self.cycle.as_mut().map_or(Ok(false), PaletteCycle::render)?;
        if std::mem::take(&mut self.is_stale) || has_changed {
            self.stage.draw(&self.image, 0, 0, DrawOptions::default())?;
            self.stage.render()?;
        }
        Ok(self.stage.frame())
    }

    fn status(&self) -> String {
        match self.cycle.as_ref().filter(|cycle| !cycle.picture().ranges().is_empty()) {
            Some(cycle) => {
                format!("↑↓ speed {:.1}  Space {}", cycle.speed, if cycle.playing { "pause" } else { "play" })
            }
            None => "no cycling".into(),
        }
    }
}
