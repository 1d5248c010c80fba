//! Gives a region's pixels ramps of their own, one for each of its tones, and indices that count along the flow.

use super::PIXELS_A_STEP;
use super::course::{Bounds, Course, Direction};
use super::merge::{count_pixels, free_entries, group};
use super::noise::Noise;
use super::preset::{Pattern, Preset, STEPS};
use super::ramp::{Step, ramp};
use super::shade::{color_of, shade_of, squared_distance};
use crate::data::limits::PALETTE_COLORS;
use crate::data::{Color, CycleMode, CycleRange, Entries, Error, HourPalette, IndexedBitmap, Result, memory, require};

/// A pattern is made of grains, which are one pixel wide up to a picture of about this size.
const PIXELS_TO_A_GRAIN: f32 = 560.0;

/// How a region moves.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flow {
    /// The kind of flow.
    pub preset: Preset,
    /// Which way it goes.
    pub direction: Direction,
    /// How many times the preset's own length a streak is, from 0.25 to 8. Default 1.
    pub streak: f64,
    /// From 0, for even bands, to 1. Default 0.6.
    pub roughness: f64,
    /// How many times the preset's own contrast it has, from 0 to 4. Default 1.
    pub strength: f64,
    /// How many times the preset's own rate it turns at, from 0 to 16. Default 1.
    pub speed: f64,
    /// The most ramps, from 1 to 32. Each takes 8 entries, and more keep more of the painting. Default 6, or 12 for rain.
    pub ramps: usize,
    /// Another seed gives another pattern of the same kind. Default 0.
    pub seed: u32,
}

impl Flow {
    /// A preset with its usual settings.
    pub fn new(preset: Preset, direction: Direction) -> Self {
        // Rain falls across all of a painting's colours, and its long tracks show where one does not match.
        let ramps = if preset == Preset::Rain { 12 } else { 6 };
        Self { preset, direction, streak: 1.0, roughness: 0.6, strength: 1.0, speed: 1.0, ramps, seed: 0 }
    }

    fn check(&self) -> Result<()> {
        require((0.25..=8.0).contains(&self.streak), &("streak", "from 0.25 to 8"))?;
        require((0.0..=1.0).contains(&self.roughness), &("roughness", "from 0 to 1"))?;
        require((0.0..=4.0).contains(&self.strength), &("strength", "from 0 to 4"))?;
        require((0.0..=16.0).contains(&self.speed), &("speed", "from 0 to 16"))?;
        require((1..=PALETTE_COLORS / STEPS).contains(&self.ramps), &("ramps", "from 1 to 32"))
    }
}

/// The picture with a flow wherever `mask`, of one byte a pixel, is not 0. Its ranges come after the picture's own.
///
/// Pixels outside the mask keep their indices and their colours. If too few entries are free, the error is
/// [`Error::PaletteFull`], and [`merge_colors`](super::merge_colors) makes room.
pub fn flow(picture: &IndexedBitmap, mask: &[u8], flow: &Flow) -> Result<IndexedBitmap> {
    FlowPainter::new(picture, memory::collect(mask.iter().copied())?, flow)?.finish()
}

/// [`flow`] in short steps, for a caller that shows progress or must stay responsive.
pub struct FlowPainter {
    width: u32,
    indices: Vec<u8>,
    mask: Vec<u8>,
    done: usize,
    /// One pixel, with the palette, ranges and hours of the result.
    colors: IndexedBitmap,
    /// For each of the painting's entries, those of its ramp.
    ramps: Box<[Option<[u8; STEPS]>; PALETTE_COLORS]>,
    course: Course,
    pattern: Pattern,
    grain: f32,
}

impl FlowPainter {
    /// Chooses the ramps.
    pub fn new(picture: &IndexedBitmap, mask: Vec<u8>, flow: &Flow) -> Result<Self> {
        flow.check()?;
        require(mask.len() == picture.indices().len(), &("mask", "width × height bytes long"))?;
        let course = Course::new(&flow.direction, bounds_of(&mask, picture.width() as usize))?;
        let (character, palette) = (flow.preset.character(), picture.palette());

        let masked = picture.indices().iter().zip(&mask).filter(|(_, inside)| **inside != 0);
        let mut pixels = count_pixels(masked.map(|(&index, _)| index));
        // Rain may fall through thin air, but thin air does not flow.
        for (count, _) in pixels.iter_mut().zip(palette).filter(|(_, color)| color.alpha() == 0) {
            *count *= u32::from(character.is_sparse());
        }
        let (free, wanted) = (free_entries(picture), pixels.iter().filter(|&&count| count > 0).count().min(flow.ramps));
        if free.len() / STEPS < wanted.div_ceil(2) {
            return Err(Error::PaletteFull { needed: (wanted * STEPS) as u16, free: free.len() as u16 });
        }

        let mut ramps = Box::new([None; PALETTE_COLORS]);
        let (mut steps, mut ranges) = (Vec::new(), picture.ranges().to_vec());
        for (tone, entries) in group(&[palette], &pixels, wanted.min(free.len() / STEPS)).iter().zip(free.as_chunks().0)
        {
            // A speck's track hides best in a colour that much of the tone has.
            let has_main = character.is_sparse() && pixels[tone.entries[0]] as f32 > tone.pixels / 4.0;
            let shade = if has_main { shade_of(palette[tone.entries[0]]) } else { tone.shades[0] };
            for &entry in &tone.entries {
                let gap = squared_distance(shade_of(palette[entry]), shade);
                ramps[entry] = character.unseen.is_none_or(|unseen| gap <= unseen * unseen).then_some(*entries);
            }
            steps.extend(entries.iter().copied().zip(ramp(shade, &pixels, palette, &character, flow.strength as f32)));
            ranges.push(range_of(entries, character.rate * flow.speed));
        }

        let mut colors =
            IndexedBitmap::new(1, 1, vec![0], with_steps(palette, &steps, |step| color_of(step.shade)), ranges)?;
        let hours = picture.hours().iter().map(|HourPalette { hour, palette: other }| {
            HourPalette::new(*hour, with_steps(other, &steps, |step| step.recolored(palette, other)))
        });
        colors.set_hours(hours.collect())?;
        let (streak, roughness) = (character.streak * flow.streak as f32, flow.roughness as f32);
        Ok(Self {
            width: picture.width(),
            indices: memory::collect(picture.indices().iter().copied())?,
            mask,
            done: 0,
            colors,
            ramps,
            course,
            pattern: Pattern { preset: flow.preset, streak, roughness, noise: Noise(flow.seed) },
            grain: (picture.width().max(picture.height()) as f32 / PIXELS_TO_A_GRAIN).round().max(1.0),
        })
    }

    /// Does about a millisecond's work. Returns how much is done, which is 1 only when all is.
    pub fn step(&mut self) -> f64 {
        let (width, end) = (self.width as usize, self.indices.len().min(self.done + PIXELS_A_STEP));
        for place in (self.done..end).filter(|&place| self.mask[place] != 0) {
            let Some(ramp) = &self.ramps[usize::from(self.indices[place])] else { continue };
            let located = self.course.locate([place % width, place / width].map(|side| side as f32 + 0.5));
            if let Some(step) = self.pattern.step_at(located.map(|length| length / self.grain)) {
                self.indices[place] = ramp[step];
            }
        }
        self.done = end;
        end as f64 / self.indices.len() as f64
    }

    /// Does whatever work is left.
    pub fn finish(mut self) -> Result<IndexedBitmap> {
        while self.step() < 1.0 {}
        let (colors, height) = (self.colors, self.indices.len() as u32 / self.width);
        let mut picture =
            IndexedBitmap::new(self.width, height, self.indices, colors.palette().to_vec(), colors.ranges().to_vec())?;
        picture.set_hours(colors.hours().to_vec())?;
        Ok(picture)
    }
}

/// Neighbours become a span, which other programs' files can store.
fn range_of(entries: &[u8; STEPS], rate: f64) -> CycleRange {
    let are_neighbours = entries.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    let span = Entries::Span { low: entries[0], high: entries[STEPS - 1] };
    let entries = if are_neighbours { span } else { Entries::List(entries.to_vec()) };
    CycleRange { entries, rate, mode: CycleMode::Forward }
}

fn with_steps(palette: &[Color], steps: &[(u8, Step)], color: impl Fn(Step) -> Color) -> Vec<Color> {
    let mut palette = palette.to_vec();
    for &(entry, step) in steps {
        palette.resize(palette.len().max(usize::from(entry) + 1), Color::BLACK);
        palette[usize::from(entry)] = color(step);
    }
    palette
}

fn bounds_of(mask: &[u8], width: usize) -> Bounds {
    let (mut least, mut most) = ([usize::MAX; 2], [0; 2]);
    for (y, row) in mask.chunks(width).enumerate() {
        let Some(first) = row.iter().position(|&inside| inside != 0) else { continue };
        let last = row.iter().rposition(|&inside| inside != 0).unwrap_or(first);
        (least, most) = ([least[0].min(first), least[1].min(y)], [most[0].max(last), y]);
    }
    let corner = [0, 1].map(|axis| least[axis].min(most[axis]));
    Bounds { corner: corner.map(|side| side as f32), size: [0, 1].map(|axis| (most[axis] - corner[axis] + 1) as f32) }
}
