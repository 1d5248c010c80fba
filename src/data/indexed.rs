use super::{Bitmap, Color, CycleRange, Entries, HourPalette, Result, hours, limits, require};

/// A picture of palette indices, with the ranges of the palette that cycle.
#[derive(Clone, Debug, PartialEq)]
pub struct IndexedBitmap {
    width: u32,
    height: u32,
    indices: Vec<u8>,
    palette: Vec<Color>,
    ranges: Vec<CycleRange>,
    hours: Vec<HourPalette>,
    attachment: Vec<u8>,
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
        require(indices.len() == limits::image_area(width, height)?, &("indices", "width × height bytes long"))?;
        check_palette(&palette, &indices)?;
        let mut picture =
            Self { width, height, indices, palette, ranges: Vec::new(), hours: Vec::new(), attachment: Vec::new() };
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
        self.replace_ranges(ranges).map(drop)
    }

    /// The same, and gives the old ones.
    pub(crate) fn replace_ranges(&mut self, ranges: Vec<CycleRange>) -> Result<Vec<CycleRange>> {
        check_ranges(&ranges, self.palette.len())?;
        Ok(std::mem::replace(&mut self.ranges, ranges))
    }

    /// The palettes for some hours of the day.
    pub fn hours(&self) -> &[HourPalette] {
        &self.hours
    }

    /// Replaces them with at most 96 others, each for a different hour.
    pub fn set_hours(&mut self, hours: Vec<HourPalette>) -> Result<()> {
        hours::check(&hours, self.palette.len())?;
        self.hours = hours;
        Ok(())
    }

    /// The blend of the palettes before and after an hour, round the clock. With no hours it is the base palette.
    pub fn palette_at(&self, hour: f64) -> Vec<Color> {
        hours::blend(&self.hours, hour).unwrap_or_else(|| self.palette.clone())
    }

    /// An editor's own data about these very pixels, which a PNG keeps.
    pub fn attachment(&self) -> &[u8] {
        &self.attachment
    }

    /// Replaces it with at most 32 MiB.
    pub fn set_attachment(&mut self, attachment: Vec<u8>) -> Result<()> {
        require(attachment.len() <= limits::ATTACHMENT_BYTES, &("attachment", "at most 32 MiB"))?;
        self.attachment = attachment;
        Ok(())
    }

    /// Replaces all three, or none.
    #[cfg(feature = "formats")]
    pub(crate) fn recolor(
        &mut self,
        palette: Vec<Color>,
        ranges: Vec<CycleRange>,
        hours: Vec<HourPalette>,
    ) -> Result<()> {
        check_palette(&palette, &self.indices)?;
        check_ranges(&ranges, palette.len())?;
        hours::check(&hours, palette.len())?;
        (self.palette, self.ranges, self.hours) = (palette, ranges, hours);
        Ok(())
    }

    /// Writes the palette as it stands `time` seconds in over `pixels`, which holds the base palette.
    pub(crate) fn cycle_palette(&self, pixels: &mut [u32; 256], time: f64, blend: bool) {
        // A range's colours twice over, so that any turn of them lies in one piece.
        let mut twice = [0; 512];
        for range in &self.ranges {
            let (turn, count) = (range.turn_at(time), range.entries.count());
            match &range.entries {
                Entries::Span { low, .. } => twice[..count].copy_from_slice(&pixels[usize::from(*low)..][..count]),
                Entries::List(list) => {
                    twice.iter_mut().zip(list).for_each(|(to, &entry)| *to = pixels[usize::from(entry)])
                }
            }
            twice.copy_within(..count, count);
            let (turned, next) = (&twice[count - turn.shift..][..count], &twice[count - turn.next_shift..][..count]);
            match range.entries {
                Entries::Span { low, .. } if !blend => pixels[usize::from(low)..][..count].copy_from_slice(turned),
                _ => {
                    let fraction = if blend { turn.fraction } else { 0.0 };
                    for ((entry, &from), &to) in range.entries.iter().zip(turned).zip(next) {
                        pixels[usize::from(entry)] =
                            Color::from_pixel(from).mix(Color::from_pixel(to), fraction).pixel();
                    }
                }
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

fn check_palette(palette: &[Color], indices: &[u8]) -> Result<()> {
    require((1..=limits::PALETTE_COLORS).contains(&palette.len()), &("palette", "1 to 256 colours long"))?;
    let highest = indices.iter().fold(0, |highest, &index| index.max(highest));
    require(usize::from(highest) < palette.len(), &("indices", "within the palette, which has 4 bytes a colour"))
}

fn check_ranges(ranges: &[CycleRange], palette_length: usize) -> Result<()> {
    require(ranges.len() <= limits::CYCLE_RANGES, &("ranges", "at most 256 in number"))?;
    ranges.iter().try_for_each(|range| range.check(palette_length))
}
