//! A stage whose drawing calls JavaScript writes down, to be made all at once.

use super::typeface::character;
use super::{Extent, Form, Options, Place, choices, fields};
use crate::data::memory;
use crate::record::{Check, Rule};
use crate::{Align, Color, DrawOptions, Rect, Result, Stage, TextOptions, Texture, Typeface};

choices!(Align as "ALIGNMENTS" { Left = "left", Center = "center", Right = "right", });
choices! {
    /// What stands before each call's record.
    enum Call as "CALLS" { Rect = "rect", Line = "line", Text = "text", Image = "image", PlainImage = "plainImage", }
}

/// [`DrawOptions`], whose reader is too long to have a copy in each of its callers.
#[derive(Debug)]
pub struct OutOfLine;

impl Form for OutOfLine {
    type Value = DrawOptions;
    const LENGTH: usize = DrawOptions::LENGTH;

    #[inline(never)]
    fn read_field(numbers: &[f64], _: &'static Check) -> Result<DrawOptions> {
        DrawOptions::read(numbers)
    }

    fn write(value: &DrawOptions, numbers: &mut [f64]) {
        DrawOptions::write(value, numbers);
    }

    #[cfg(test)]
    fn kind() -> super::typescript::Kind {
        DrawOptions::kind()
    }
}

fields!(Rect in "crop." { x: i32, y: i32, width: u32, height: u32, });

fields! {
    /// [`Stage::fill_rect`].
    struct RectCall in "" { x: Place, y: Place, width: Extent, height: Extent, color: Color, order: f64 => Rule::FINITE, }
}
fields! {
    /// [`Stage::line`].
    struct LineCall in "" { x0: Place, y0: Place, x1: Place, y1: Place, color: Color, order: f64 => Rule::FINITE, }
}
fields! {
    /// [`Stage::text`]. Its `length` code points follow the record. Its font is a place among the frame's, counted from
    /// 1, or 0 for the built-in one.
    struct TextCall in "" { length: u32, font: u32, x: Place, y: Place, color: Color, options: Options<TextOptions>, }
}
fields! {
    /// [`Stage::draw`]. Its source is a place among those held, and so is its mask.
    struct ImageCall in "" { source: u32, mask: Option<u32>, x: Place, y: Place, options: Options<OutOfLine>, }
}
fields! {
    /// The same with no options, in a tenth of the room.
    struct PlainImageCall in "" { source: u32, x: Place, y: Place, }
}
fields! {
    /// [`Texture::draw_with`].
    struct TextureCall in "" { x: i32, y: i32, options: Options<OutOfLine>, }
}

/// Makes the [`TextureCall`] in `numbers`.
pub fn draw_on_texture(target: &Texture, source: &Texture, mask: Option<&Texture>, numbers: &[f64]) -> Result<()> {
    let TextureCall { x, y, options } = TextureCall::read(numbers)?;
    target.draw_behind(source, mask, (x, y), &options)
}

/// A stage, with the records of a frame's calls and the sources that they name.
#[derive(Debug)]
pub struct RecordedStage {
    /// The stage.
    pub stage: Stage,
    records: Vec<f64>,
    sources: Vec<Option<Texture>>,
    typefaces: Vec<Typeface>,
}

impl RecordedStage {
    /// A stage with no room for records yet.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Ok(Self { stage: Stage::new(width, height)?, records: Vec::new(), sources: Vec::new(), typefaces: Vec::new() })
    }

    /// Lengthens the records and gives their address. It also makes all the room that `render` will need for them.
    pub fn grow(&mut self, more: usize) -> Result<usize> {
        let length = self.records.len() + more;
        // No call is shorter than a plain image's.
        let most = |record: usize| length / (Call::LENGTH + record);
        self.stage.reserve(most(PlainImageCall::LENGTH), most(ImageCall::LENGTH), length)?;
        memory::reserve(&mut self.records, more)?;
        self.records.resize(length, 0.0);
        Ok(self.records.as_ptr().expose_provenance())
    }

    /// Holds a source at a place that was released, or else at the next new one.
    pub fn hold(&mut self, place: usize, source: &Texture) -> Result<()> {
        match self.sources.get_mut(place) {
            Some(held) => *held = Some(source.clone()),
            None => memory::push(&mut self.sources, Some(source.clone()))?,
        }
        Ok(())
    }

    /// The source at a place.
    pub fn source(&self, place: usize) -> Option<&Texture> {
        self.sources.get(place)?.as_ref()
    }

    /// Lets go of the source at a place.
    pub fn release(&mut self, place: usize) {
        self.sources.get_mut(place).and_then(Option::take);
    }

    /// Holds a font until the frame is drawn, at the next place.
    pub fn hold_typeface(&mut self, typeface: &Typeface) -> Result<()> {
        memory::push(&mut self.typefaces, typeface.clone())
    }

    /// Makes the calls in the first `length` doubles of the records, and draws them.
    pub fn render(&mut self, length: usize) -> Result<()> {
        let mut records = self.records.get(..length).unwrap_or_default();
        while !records.is_empty() {
            // Each call was checked as it was written, so all that can fail is a crop whose source has shrunk since.
            let _ = queue_next(&mut records, &self.sources, &self.typefaces, &mut self.stage);
        }
        self.typefaces.clear();
        self.stage.render()
    }
}

/// Takes `length` doubles, or all that are left if they are too few.
#[inline(always)]
fn take<'a>(records: &mut &'a [f64], length: usize) -> Option<&'a [f64]> {
    let taken;
    (taken, *records) = records.split_at(length.min(records.len()));
    (taken.len() == length).then_some(taken)
}

#[inline(always)]
fn next<T: Form>(records: &mut &[f64]) -> Option<T::Value> {
    T::read(take(records, T::LENGTH)?).ok()
}

fn queue_next(
    records: &mut &[f64],
    sources: &[Option<Texture>],
    typefaces: &[Typeface],
    stage: &mut Stage,
) -> Option<Result<()>> {
    let held = |place: u32| sources.get(place as usize)?.as_ref();
    Some(match next::<Call>(records)? {
        Call::Rect => {
            let RectCall { x, y, width, height, color, order } = next::<RectCall>(records)?;
            stage.fill_rect(Rect::new(x, y, width, height), color, order)
        }
        Call::Line => {
            let LineCall { x0, y0, x1, y1, color, order } = next::<LineCall>(records)?;
            stage.line((x0, y0), (x1, y1), color, order)
        }
        Call::Text => {
            let TextCall { length, font, x, y, color, options } = next::<TextCall>(records)?;
            let text = take(records, length as usize)?.iter().copied().map(character);
            let built_in = Typeface::default();
            let typeface = typefaces.get((font as usize).wrapping_sub(1)).unwrap_or(&built_in);
            stage.queue_text(typeface, text, (x, y), color, options)
        }
        Call::Image => {
            let ImageCall { source, mask, x, y, options } = next::<ImageCall>(records)?;
            stage.queue_image(held(source)?, mask.and_then(held), (x, y), &options)
        }
        Call::PlainImage => {
            let PlainImageCall { source, x, y } = next::<PlainImageCall>(records)?;
            stage.queue_plain_image(held(source)?, (x, y))
        }
    })
}
