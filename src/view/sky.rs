use std::f64::consts::TAU;

use super::Lens;
use crate::data::{Color, Result, limits, require};
use crate::pixel::{Phase, Texture, blend, fill, stretch};

/// A gradient with panoramas in front of it.
#[derive(Clone, Debug)]
pub struct Sky {
    gradient: Vec<Color>,
    layers: Vec<SkyLayer>,
}

/// A panorama that stands on the horizon and scrolls as the camera turns. Its texels are square.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SkyLayer {
    /// The picture, blended by its alpha.
    pub image: Texture,
    /// How many times the picture fits into a full turn, from 0.01 to 1000.
    pub repeat: f64,
    /// Texels between the horizon and the picture's bottom edge.
    pub lift: f64,
    /// Texels that the picture has drifted to the left.
    pub offset: f64,
    /// How fast it scrolls as the camera turns. At 1 it keeps pace with the floor.
    pub parallax: f64,
}

impl SkyLayer {
    /// A layer that goes once round the horizon.
    pub fn new(image: Texture) -> Self {
        Self { image, repeat: 1.0, lift: 0.0, offset: 0.0, parallax: 1.0 }
    }

    #[inline(never)]
    fn draw(&self, span: &mut [u32], (x, y): (usize, usize), lens: &Lens, line: &mut [u32]) -> Result<()> {
        let image = self.image.read()?;
        let (width, height) = (image.width() as f64, image.height() as f64);
        let (turns_a_pixel, (level_row, spread)) = (1.0 / (lens.focal * TAU), lens.sky_row(y));
        let step = self.repeat * turns_a_pixel;
        let (row, step) = (height + self.lift - (lens.frame_horizon - level_row) * step * width, step * spread);
        if !(0.0..height).contains(&row) {
            return Ok(());
        }
        let center = lens.angle / TAU * self.parallax * self.repeat + self.offset / width;
        let u = Phase::repeating(center + (x as f64 + 0.5 - lens.center_column) * step, step, span.len());
        let line = &mut line[..span.len()];
        stretch(line, image.texels().row(row as usize), u);
        blend(span, line);
        Ok(())
    }
}

impl Sky {
    /// 1 to 256 colours, spread evenly from the top of the frame to the horizon, and at most 16 layers, back to front.
    pub fn new(gradient: Vec<Color>, layers: Vec<SkyLayer>) -> Result<Self> {
        require((1..=limits::SKY_COLORS).contains(&gradient.len()), &("sky.gradient", "1 to 256 colours long"))?;
        require(layers.len() <= limits::SKY_LAYERS, &("sky.layers", "at most 16 in number"))?;
        for layer in &layers {
            require(limits::SKY_REPEATS.contains(&layer.repeat), &("sky.layers: repeat", "from 0.01 to 1000"))?;
            let is_finite = (layer.lift + layer.offset + layer.parallax).is_finite();
            require(is_finite, &("sky.layers: lift, offset and parallax", "finite numbers"))?;
        }
        Ok(Self { gradient, layers })
    }

    /// A sky of one colour, which may be transparent.
    pub fn plain(color: Color) -> Self {
        Self { gradient: vec![color], layers: Vec::new() }
    }

    /// The colours from the top of the frame to the horizon.
    pub fn gradient(&self) -> &[Color] {
        &self.gradient
    }

    /// The panoramas, back to front.
    pub fn layers(&self) -> &[SkyLayer] {
        &self.layers
    }

    /// The one colour of row `y`, unless there are layers.
    #[inline(always)]
    pub(crate) fn plain_color(&self, y: usize, lens: &Lens) -> Option<u32> {
        if self.layers.is_empty() { Some(self.color_at(y, lens).pixel()) } else { None }
    }

    /// Draws the span that starts at pixel `at`. `line` is scratch.
    #[inline]
    pub(crate) fn draw(&self, span: &mut [u32], at: (usize, usize), lens: &Lens, line: &mut [u32]) -> Result<()> {
        fill(span, self.color_at(at.1, lens).pixel());
        self.layers.iter().try_for_each(|layer| layer.draw(span, at, lens, line))
    }

    #[inline]
    fn color_at(&self, row: usize, lens: &Lens) -> Color {
        let last = self.gradient.len() - 1;
        if last == 0 {
            return self.gradient[0];
        }
        // Where the horizon lies above the frame, the gradient is as tall as the camera's focal length.
        let (row, rows) = (lens.sky_row(row).0, lens.frame_horizon);
        if rows > 0.0 && row <= 0.0 {
            return self.gradient[0];
        }
        let place = if rows > 0.0 { row / rows } else { 1.0 + (row - rows) / lens.focal } * last as f64;
        let stop = (place as usize).min(last - 1);
        self.gradient[stop].mix(self.gradient[stop + 1], place - stop as f64)
    }
}

impl Default for Sky {
    fn default() -> Self {
        Self { gradient: vec![Color::hex(0x3c78e6), Color::hex(0x96d2ff)], layers: Vec::new() }
    }
}

impl Lens {
    /// The place down a frame without pitch, roll or a bend that shows the sky which row `y` shows, and how many of that
    /// frame's columns one of this row's covers.
    #[inline(always)]
    fn sky_row(&self, y: usize) -> (f64, f64) {
        let row = y as f64 + 0.5;
        if self.is_plain() {
            return (row - (self.horizon_row - self.frame_horizon), 1.0);
        }
        let (ahead, down) = self.ahead_and_down(row);
        let (spread, dip) = (self.focal / ahead.max(1e-9), 2.0 * (self.terrain.bend * self.eye.max(0.0)).sqrt());
        (self.frame_horizon + down * spread - dip * self.focal, spread)
    }
}
