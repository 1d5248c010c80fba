use super::{Bitmap, Color, CycleRange, Result, limits, require};

/// A picture of palette indices, with the ranges of the palette that cycle.
#[derive(Clone, Debug, PartialEq)]
pub struct IndexedBitmap {
    width: u32,
    height: u32,
    indices: Vec<u8>,
    palette: Vec<Color>,
    ranges: Vec<CycleRange>,
}

impl IndexedBitmap {
    /// Takes 1 to 256 colours. Every index and every range must lie within them.
    pub fn new(
        width: u32,
        height: u32,
        indices: Vec<u8>,
        palette: Vec<Color>,
        ranges: Vec<CycleRange>,
    ) -> Result<Self> {
        require(indices.len() == limits::image_area(width, height)?, "indices", "width × height bytes long")?;
        require((1..=256).contains(&palette.len()), "palette", "1 to 256 colours long")?;
        let highest = indices.iter().fold(0, |highest, &index| index.max(highest));
        require(usize::from(highest) < palette.len(), "indices", "within the palette, which has 4 bytes a colour")?;
        let mut picture = Self { width, height, indices, palette, ranges: Vec::new() };
        picture.set_ranges(ranges)?;
        Ok(picture)
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// One palette index a pixel, row by row from the top.
    pub fn indices(&self) -> &[u8] {
        &self.indices
    }

    /// The colours before any cycling.
    pub fn palette(&self) -> &[Color] {
        &self.palette
    }

    /// The colours, to change.
    pub fn palette_mut(&mut self) -> &mut [Color] {
        &mut self.palette
    }

    /// The ranges, in the order that they apply.
    pub fn ranges(&self) -> &[CycleRange] {
        &self.ranges
    }

    /// Replaces the ranges with at most 256 others.
    pub fn set_ranges(&mut self, ranges: Vec<CycleRange>) -> Result<()> {
        require(ranges.len() <= limits::CYCLE_RANGES, "ranges", "at most 256 in number")?;
        ranges.iter().try_for_each(|range| range.check(self.palette.len()))?;
        self.ranges = ranges;
        Ok(())
    }

    /// Writes the palette as it stands `time` seconds in over `colors`, which holds the base palette.
    pub(crate) fn cycle_palette(&self, colors: &mut [Color; 256], time: f64, blend: bool) {
        let mut before = [Color::TRANSPARENT; 256];
        for range in &self.ranges {
            let (turn, count) = (range.turn_at(time), range.entries.count());
            for (color, entry) in before.iter_mut().zip(range.entries.iter()) {
                *color = colors[usize::from(entry)];
            }
            let source =
                |place: usize, shift| before[if place < shift { place + count - shift } else { place - shift }];
            for (place, entry) in range.entries.iter().enumerate() {
                let color = source(place, turn.shift);
                colors[usize::from(entry)] =
                    if blend { color.mix(source(place, turn.next_shift), turn.fraction) } else { color };
            }
        }
    }

    /// The picture in its base palette.
    pub fn to_bitmap(&self) -> Result<Bitmap> {
        let mut bitmap = Bitmap::new(self.width, self.height, Color::TRANSPARENT)?;
        for (pixel, &index) in bitmap.pixels_mut().iter_mut().zip(&self.indices) {
            *pixel = self.palette[usize::from(index)].pixel();
        }
        Ok(bitmap)
    }
}
