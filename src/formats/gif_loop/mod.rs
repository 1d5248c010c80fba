//! A cycling picture as a GIF that loops without a seam.
//!
//! After the first, a frame holds only the pixels whose colour changes. The indices never move, so frames that change
//! the same entries have the same compressed pixels and differ only in their palettes.

mod pixels;
mod timing;

use gif::{AnyExtension, DisposalMethod, Extension, Frame, Repeat};

use super::error::Warning;
use super::picture::{crng, extras, palette_to_rgb, with_alpha};
use crate::data::{Color, Error, IndexedBitmap, Result, limits, memory, require};
use pixels::{Area, Pixels, Remap};
use timing::TICKS_A_SECOND;
pub use timing::{LoopPlan, plan_loop};

/// Browsers slow a shorter frame down to a tenth of a second.
const SHORTEST_FRAME: u32 = 2;
/// Blended colours change all the time, so their frames are rationed.
const BLENDED_FRAME: u32 = 4;
const PIXELS_A_STEP: usize = 1 << 16;
const TICKS_A_STEP: u32 = 16;
const LARGEST_FILE: usize = 256 << 20;

type Palette = [Color; 256];

/// How to write a GIF.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GifOptions {
    /// How many times larger to draw the picture. The GIF may be 8192 pixels a side. Default 1.
    pub scale: u32,
    /// The longest loop, from 0.1 to 120. Rates are nudged to fit it. Default 10.
    pub max_seconds: f64,
    /// Whether colours fade from step to step, at 25 frames a second. Default off.
    pub blend: bool,
}

impl Default for GifOptions {
    fn default() -> Self {
        Self { scale: 1, max_seconds: 10.0, blend: false }
    }
}

/// A looping GIF of a cycling picture, and a warning for each rate that was nudged to close the loop.
pub fn encode_gif(picture: &IndexedBitmap, options: GifOptions) -> Result<(Vec<u8>, Vec<Warning>)> {
    GifEncoder::new(picture.clone(), options)?.finish()
}

/// [`encode_gif`] in short steps, for a caller that shows progress or must stay responsive.
pub struct GifEncoder {
    /// With the rates that close the loop.
    picture: IndexedBitmap,
    options: GifOptions,
    warnings: Vec<Warning>,
    areas: Vec<Area>,
    /// A GIF cannot draw transparency over a colour. If that is needed, each frame is cleared and the next drawn whole.
    clears: bool,
    seconds: f64,
    ticks: u32,
    /// The frame being made: its first tick, the tick that it is known to last until, and its palette.
    start: u32,
    end: u32,
    palette: Palette,
    /// The palette of the frame before.
    previous: Option<Palette>,
    compressed: Vec<Pixels>,
    file: gif::Encoder<Vec<u8>>,
}

impl GifEncoder {
    /// Plans the loop.
    pub fn new(mut picture: IndexedBitmap, options: GifOptions) -> Result<Self> {
        let [width, height] = [picture.width(), picture.height()].map(|side| side.saturating_mul(options.scale));
        let fits = (1..=limits::IMAGE_SIDE).contains(&width.max(height));
        require(fits, &("scale", "a whole number from 1 that keeps the picture within 8192 pixels a side"))?;
        let timing = plan_loop(&picture, options.max_seconds)?;
        let areas = Area::of_entries(&picture);
        let own_ranges = picture.replace_ranges(timing.ranges)?;
        let cycled = || picture.ranges().iter().flat_map(|range| range.entries.iter());
        let clears = cycled().any(|entry| is_clear(picture.palette()[usize::from(entry)]));

        let palette = palette_at(&picture, 0.0, options.blend);
        let colors = palette_to_rgb(&palette[..picture.palette().len()]);
        let mut file = gif::Encoder::new(Vec::new(), width as u16, height as u16, &colors).map_err(out_of_memory)?;
        file.set_repeat(Repeat::Infinite).map_err(out_of_memory)?;
        let played_ranges = picture.replace_ranges(own_ranges)?;
        write_ranges(&mut file, &picture, &palette)?;
        picture.set_ranges(played_ranges)?;
        Ok(Self {
            picture,
            options,
            warnings: timing.warnings,
            areas,
            clears,
            seconds: timing.seconds,
            ticks: (timing.seconds * TICKS_A_SECOND).round() as u32,
            start: 0,
            end: 0,
            palette,
            previous: None,
            compressed: Vec::new(),
            file,
        })
    }

    /// Does about a millisecond's work. Returns how much is done, which is 1 only when all is.
    pub fn step(&mut self) -> Result<f64> {
        if self.start == self.ticks {
            return Ok(1.0);
        }
        let (remap, area, mut frame) = self.plan_frame();
        let known = self.compressed.iter().position(|pixels| pixels.remap == remap && pixels.area == area);
        let index = known.unwrap_or_else(|| {
            self.compressed.push(Pixels::new(remap, area));
            self.compressed.len() - 1
        });
        let mut frame_progress = 1.0;
        if !self.compressed[index].is_complete() {
            self.compressed[index].compress(&self.picture, self.options.scale as usize, PIXELS_A_STEP)?;
            frame_progress = self.compressed[index].progress();
        } else if let Some(next) = self.find_next_frame() {
            let data = &self.compressed[index].data;
            let fits = self.file.get_ref().len() + data.len() <= LARGEST_FILE;
            require(fits, &("scale and the longest loop", "small enough for a GIF of at most 256 MiB"))?;
            memory::reserve(self.file.get_mut(), data.len() + data.len() / 128 + 1024)?;
            (frame.delay, frame.buffer) = ((self.end - self.start) as u16, data.into());
            self.file.write_lzw_pre_encoded_frame(&frame).map_err(out_of_memory)?;
            self.previous = Some(std::mem::replace(&mut self.palette, next));
            self.start = self.end;
        }
        // The first frame is whole, and so a good part of the work.
        let first = if self.previous.is_none() { frame_progress } else { 1.0 };
        Ok((first + 3.0 * f64::from(self.start) / f64::from(self.ticks)) / 4.0)
    }

    /// Does whatever work is left, and returns the file and a warning for each rate that was nudged.
    pub fn finish(mut self) -> Result<(Vec<u8>, Vec<Warning>)> {
        while self.step()? < 1.0 {}
        Ok((self.file.into_inner().map_err(out_of_memory)?, self.warnings))
    }

    /// Moves `end` on. Once it reaches a change or the loop's end, returns the palette that follows.
    fn find_next_frame(&mut self) -> Option<Palette> {
        let shortest = if self.options.blend { BLENDED_FRAME } else { SHORTEST_FRAME };
        for _ in 0..TICKS_A_STEP {
            self.end = (self.end + 1).max(self.start + shortest);
            if self.end + SHORTEST_FRAME > self.ticks {
                self.end = self.ticks;
                return Some(self.palette);
            }
            // The middle of the tick, so that each change lands on the nearest one.
            let time = (f64::from(self.end) + 0.5) * self.seconds / f64::from(self.ticks);
            let next = palette_at(&self.picture, time, self.options.blend);
            if self.changes(&self.palette, &next).next().is_some() {
                return Some(next);
            }
        }
        None
    }

    /// The entries that show and look different in two palettes.
    fn changes(&self, before: &Palette, after: &Palette) -> impl Iterator<Item = usize> {
        let look = |color: Color| (!is_clear(color)).then_some(color.pixel() << 8);
        (0..256).filter(move |&entry| self.areas[entry] != Area::NONE && look(before[entry]) != look(after[entry]))
    }

    /// The frame being made, without its delay and its pixels.
    fn plan_frame<'a>(&self) -> (Remap, Area, Frame<'a>) {
        let dispose = if self.clears { DisposalMethod::Background } else { DisposalMethod::Keep };
        let mut frame = Frame { dispose, ..Frame::default() };
        let mut remap = [0; 256];
        let mut area =
            Area { left: 0, top: 0, right: self.picture.width() as usize, bottom: self.picture.height() as usize };
        if let Some(previous) = self.previous.as_ref().filter(|_| !self.clears) {
            let changed: Vec<_> = self.changes(previous, &self.palette).collect();
            let mut colors: Vec<_> = changed.iter().map(|&entry| self.palette[entry]).collect();
            frame.transparent = u8::try_from(changed.len()).ok();
            colors.extend(frame.transparent.map(|_| Color::BLACK));
            remap.fill(frame.transparent.unwrap_or(0));
            changed.iter().zip(0..=255).for_each(|(&entry, index)| remap[entry] = index);
            area = changed.iter().fold(Area::NONE, |area, &entry| area.union(self.areas[entry]));
            frame.palette = Some(palette_to_rgb(&colors));
        } else {
            let colors = &self.palette[..self.picture.palette().len()];
            frame.transparent = colors.iter().position(|&color| is_clear(color)).map(|entry| entry as u8);
            for ((index, &color), entry) in remap.iter_mut().zip(colors).zip(0..=255) {
                *index = frame.transparent.filter(|_| is_clear(color)).unwrap_or(entry);
            }
            frame.palette = self.previous.map(|_| palette_to_rgb(colors));
        }
        [frame.left, frame.top, frame.width, frame.height] =
            [area.left, area.top, area.right - area.left, area.bottom - area.top]
                .map(|length| (length * self.options.scale as usize) as u16);
        (remap, area, frame)
    }
}

/// With its ranges in it, the GIF opens again as a cycling picture, here and in GrafX2.
fn write_ranges(file: &mut gif::Encoder<Vec<u8>>, picture: &IndexedBitmap, first: &Palette) -> Result<()> {
    let all = picture.ranges().iter().map(crng::write).collect::<Option<Vec<_>>>();
    let records = all.filter(|records| records.len() <= crng::GRAFX2_RANGES).unwrap_or_default().concat();
    let first = &first[..picture.palette().len()];
    let clear = first.iter().position(|&color| is_clear(color));
    let as_read = |(entry, &color)| with_alpha(color, if Some(entry) == clear { 0 } else { 255 });
    let shown: Vec<_> = first.iter().enumerate().map(as_read).collect();
    let extras = extras::write(picture, &[], &records, &shown)?.unwrap_or_default();
    for (name, data) in [(crng::GIF_APPLICATION, records), (extras::GIF_APPLICATION, extras)] {
        if !data.is_empty() {
            let application = AnyExtension(Extension::Application as u8);
            file.write_raw_extension(application, &[name, &data]).map_err(out_of_memory)?;
        }
    }
    Ok(())
}

fn palette_at(picture: &IndexedBitmap, time: f64, blend: bool) -> Palette {
    let mut pixels = std::array::from_fn(|entry| picture.palette().get(entry).unwrap_or(&Color::BLACK).pixel());
    picture.cycle_palette(&mut pixels, time, blend);
    pixels.map(Color::from_pixel)
}

/// A GIF's pixel is either opaque or not there.
fn is_clear(color: Color) -> bool {
    color.alpha() < 128
}

/// Every frame is valid by construction, so only memory can fail.
fn out_of_memory(_: gif::EncodingError) -> Error {
    Error::OutOfMemory
}
