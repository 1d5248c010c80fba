//! Chooses a palette: Wu's method proposes the colours, and k-means settles them.

use std::collections::BTreeSet;

use quantette::color_map::{IndexedColorMap, NearestNeighborColorMap};
use quantette::deps::palette::{Srgb, Srgba};
use quantette::kmeans::{Kmeans, KmeansOptions};
use quantette::wu::{BinnerU8x3, WuU8x3};
use quantette::{PaletteBuf, PaletteSize};

use super::PIXELS_A_STEP;
use super::shade::{Shade, color_of, least, mix, shade_of, squared_distance};
use crate::data::{Bitmap, Color, Error, IndexedBitmap, Result, limits, memory, require};

/// Pixels of like alpha share entries: band 0 is clear, the last is opaque, and four lie between.
const BANDS: usize = 6;
/// A smaller palette has no entries to spare for translucent pixels.
const TRANSLUCENT_FROM: usize = 16;
const SAMPLES: usize = 1 << 17;
const SAMPLES_FOR_GAPS: usize = 2048;

/// How to reduce a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QuantizeOptions {
    /// The most colours, from 2 to 256. The rest of the 256 entries stay free for flows.
    pub colors: usize,
    /// Whether to mix neighbouring colours in an ordered pattern. Default off.
    pub dither: bool,
}

impl QuantizeOptions {
    /// At most `colors` colours, with no dithering.
    pub fn new(colors: usize) -> Self {
        Self { colors, dither: false }
    }
}

/// The picture in a palette of its own, from dark to light. One that has few enough colours keeps them exactly.
pub fn quantize(bitmap: &Bitmap, options: QuantizeOptions) -> Result<IndexedBitmap> {
    let mut copy = Bitmap::new(bitmap.width(), bitmap.height(), Color::TRANSPARENT)?;
    copy.pixels_mut().copy_from_slice(bitmap.pixels());
    Quantizer::new(copy, options)?.finish()
}

/// The entries of one band: the first of them, and how to find the nearest.
struct Band {
    first: usize,
    nearest: NearestNeighborColorMap<Srgba<u8>, u8, 4>,
}

/// [`quantize`] in short steps, for a caller that shows progress or must stay responsive.
pub struct Quantizer {
    bitmap: Bitmap,
    options: QuantizeOptions,
    palette: Vec<Color>,
    bands: [Option<Band>; BANDS],
    indices: Vec<u8>,
}

impl Quantizer {
    /// Chooses the palette.
    pub fn new(mut bitmap: Bitmap, mut options: QuantizeOptions) -> Result<Self> {
        require((2..=limits::PALETTE_COLORS).contains(&options.colors), &("colors", "from 2 to 256"))?;
        let mut indices = Vec::new();
        memory::reserve(&mut indices, bitmap.pixels().len())?;
        bitmap.pixels_mut().iter_mut().filter(|pixel| band_of(**pixel) == 0).for_each(|pixel| *pixel = 0);
        let exact = distinct(bitmap.pixels(), options.colors);
        if exact.is_none() && options.colors < TRANSLUCENT_FROM {
            bitmap
                .pixels_mut()
                .iter_mut()
                .for_each(|pixel| *pixel = if *pixel >> 31 == 0 { 0 } else { *pixel | 0xff << 24 });
        }
        options.dither &= exact.is_none();
        let samples = samples_by_band(exact.as_deref().unwrap_or(bitmap.pixels()));
        let shares = shares(&samples, options.colors);
        let mut quantizer = Self { bitmap, options, palette: Vec::new(), bands: Default::default(), indices };
        for (band, samples) in samples.into_iter().enumerate().filter(|(_, samples)| !samples.is_empty()) {
            let mut colors = if exact.is_some() { samples } else { choose(&samples, shares[band])? };
            colors.sort_by_key(|color| {
                let [red, green, blue] = [color.red, color.green, color.blue].map(u32::from);
                (30 * red + 59 * green + 11 * blue, red, green, color.alpha)
            });
            colors.dedup();
            let first = quantizer.palette.len();
            quantizer.palette.extend(colors.iter().map(|&color| from_srgba(color)));
            quantizer.bands[band] = Some(Band { first, nearest: NearestNeighborColorMap::new(palette_of(colors)?) });
        }
        Ok(quantizer)
    }

    /// Does about a millisecond's work. Returns how much is done, which is 1 only when all is.
    pub fn step(&mut self) -> f64 {
        let (start, area) = (self.indices.len(), self.bitmap.pixels().len());
        for place in start..area.min(start + PIXELS_A_STEP) {
            self.indices.push(self.entry_at(place) as u8);
        }
        self.indices.len() as f64 / area as f64
    }

    /// Does whatever work is left.
    pub fn finish(mut self) -> Result<IndexedBitmap> {
        while self.step() < 1.0 {}
        IndexedBitmap::new(self.bitmap.width(), self.bitmap.height(), self.indices, self.palette, Vec::new())
    }

    fn entry_at(&self, place: usize) -> usize {
        let pixel = self.bitmap.pixels()[place];
        let Some(band) = &self.bands[band_of(pixel)] else { return 0 };
        let nearest = |color: Color| band.first + usize::from(band.nearest.palette_index(&to_srgba(color.pixel())));
        let entry = nearest(Color::from_pixel(pixel));
        if !self.options.dither {
            return entry;
        }
        // The other colour lies beyond the pixel's own, and gets the share of the pattern that restores the mean.
        let (wanted, near) = (shade_of(Color::from_pixel(pixel)), shade_of(self.palette[entry]));
        let other = nearest(color_of(mix(near, wanted, 4.0)));
        let far = shade_of(self.palette[other]);
        let span = squared_distance(near, far);
        let share = (span + squared_distance(near, wanted) - squared_distance(wanted, far)) / (2.0 * span.max(1.0));
        let width = self.bitmap.width() as usize;
        if share > bayer(place % width, place / width) { other } else { entry }
    }
}

fn bayer(x: usize, y: usize) -> f32 {
    let quarter = |shift: usize| ((x ^ y) >> shift & 1) * 2 + (y >> shift & 1);
    ((quarter(0) * 4 + quarter(1)) as f32 + 0.5) / 16.0
}

fn band_of(pixel: u32) -> usize {
    match pixel >> 24 {
        0 => 0,
        255 => BANDS - 1,
        alpha => 1 + alpha as usize / 64,
    }
}

fn to_srgba(pixel: u32) -> Srgba<u8> {
    pixel.to_le_bytes().into()
}

fn from_srgba(color: Srgba<u8>) -> Color {
    Color::rgba(color.red, color.green, color.blue, color.alpha)
}

fn palette_of(colors: Vec<Srgba<u8>>) -> Result<PaletteBuf<Srgba<u8>>> {
    PaletteBuf::new(colors).map_err(|_| Error::Invalid(&("colors", "from 2 to 256")))
}

/// The different pixels, if there are at most `most`.
fn distinct(pixels: &[u32], most: usize) -> Option<Vec<u32>> {
    let mut seen = BTreeSet::new();
    for run in pixels.chunk_by(u32::eq) {
        seen.insert(run[0]);
        if seen.len() > most {
            return None;
        }
    }
    Some(seen.into_iter().collect())
}

fn samples_by_band(pixels: &[u32]) -> [Vec<Srgba<u8>>; BANDS] {
    let mut samples: [Vec<_>; BANDS] = Default::default();
    let mut waits = [0; BANDS];
    let stride = pixels.len().div_ceil(SAMPLES);
    for (place, &pixel) in pixels.iter().enumerate() {
        let band = band_of(pixel);
        if waits[band] == 0 {
            samples[band].push(to_srgba(pixel));
            // Uneven gaps, or the samples would fall in columns.
            waits[band] = 1 + ((place as u32).wrapping_mul(0x9e37_79b1) >> 12) as usize % (2 * stride - 1);
        }
        waits[band] -= 1;
    }
    samples
}

/// How many entries each band gets. The clear one needs just one.
fn shares(samples: &[Vec<Srgba<u8>>; BANDS], colors: usize) -> [usize; BANDS] {
    let mut shares = samples.each_ref().map(|samples| usize::from(!samples.is_empty()));
    for _ in shares.iter().sum()..colors {
        let present = (1..BANDS).filter(|&band| shares[band] > 0);
        let neediest = least(present, |band| shares[band] as f32 / (band * samples[band].len()) as f32);
        neediest.into_iter().for_each(|band| shares[band] += 1);
    }
    shares
}

fn choose(samples: &[Srgba<u8>], count: usize) -> Result<Vec<Srgba<u8>>> {
    let too_many = |_| Error::OutOfMemory;
    let plain: Vec<Srgb<u8>> = samples.iter().map(|sample| sample.color).collect();
    let boxes = WuU8x3::run_slice(&plain, BinnerU8x3::rgb()).map_err(too_many)?;
    let proposed = boxes.palette(PaletteSize::from_usize_clamped(count)).into_vec();
    let mut colors: Vec<_> = proposed.into_iter().map(|color| Srgba { color, alpha: samples[0].alpha }).collect();
    fill_gaps(&mut colors, samples, count);
    // As floats, because the crate rounds bytes down.
    let as_floats = |colors: &[Srgba<u8>]| -> Vec<Srgba<f32>> {
        colors.iter().map(|&color| shade_of(from_srgba(color)).into()).collect()
    };
    let seeds = PaletteBuf::new(as_floats(&colors)).map_err(|_| Error::OutOfMemory)?;
    let passes = (SAMPLES / samples.len()).clamp(1, 8) as f32;
    let settled = Kmeans::run_slice(&as_floats(samples), seeds, KmeansOptions::new().sampling_factor(passes));
    let colors = settled.map_err(too_many)?.into_palette().into_vec();
    Ok(colors.into_iter().map(|color| to_srgba(color_of(color.into()).pixel())).collect())
}

/// Wu's method tells only 32 levels of a channel apart, and so proposes too few colours for a soft gradient.
fn fill_gaps(colors: &mut Vec<Srgba<u8>>, samples: &[Srgba<u8>], count: usize) {
    let few = samples.iter().step_by(samples.len().div_ceil(SAMPLES_FOR_GAPS) | 1);
    let mut gaps: Vec<(Shade, f32)> = few.map(|&sample| (shade_of(from_srgba(sample)), f32::MAX)).collect();
    for known in 0..count - 1 {
        let newest = shade_of(from_srgba(colors[known]));
        gaps.iter_mut().for_each(|(sample, gap)| *gap = gap.min(squared_distance(*sample, newest)));
        if known + 1 == colors.len() {
            let Some((worst, 1.0..)) = least(gaps.iter().copied(), |(_, gap)| -gap) else { return };
            colors.push(to_srgba(color_of(worst).pixel()));
        }
    }
}
