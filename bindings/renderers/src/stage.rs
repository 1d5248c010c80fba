use retroraster::embedding::{self, round_bits};
use retroraster::{Align, Color, DrawOptions, Rect, Result, Stage, TextOptions, Texture};
use wasm_bindgen::prelude::*;

use crate::texture::RawTexture;
use crate::{JsResult, address_of};

// js/stage.ts writes a record for each call: its kind, its order, x and y, and then what `queue_next` takes.
const RECT: u32 = 0;
const LINE: u32 = 1;
const TEXT: u32 = 2;
const SHORTEST_RECORD: usize = 7;

#[wasm_bindgen]
pub struct RawStage {
    stage: Stage,
    records: Vec<f64>,
    /// The textures that records name by place.
    sources: Vec<Option<Texture>>,
}

#[wasm_bindgen]
impl RawStage {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32) -> JsResult<Self> {
        Ok(Self { stage: Stage::new(width, height)?, records: Vec::new(), sources: Vec::new() })
    }

    pub fn frame(&self) -> RawTexture {
        RawTexture(self.stage.frame().clone())
    }

    pub fn resize(&mut self, width: u32, height: u32) -> JsResult {
        Ok(self.stage.resize(width, height)?)
    }

    /// A width of 0 is none.
    pub fn set_virtual_size(&mut self, width: u32, height: u32) -> JsResult {
        Ok(self.stage.set_virtual_size((width > 0).then_some((width, height)))?)
    }

    /// Lengthens the records and gives their address. It also makes all the room that `render` will need for them.
    pub fn grow(&mut self, more: usize) -> JsResult<usize> {
        let length = self.records.len() + more;
        embedding::reserve_calls(&mut self.stage, length / SHORTEST_RECORD, length)?;
        embedding::reserve(&mut self.records, more)?;
        self.records.resize(length, 0.0);
        Ok(address_of(&self.records))
    }

    /// `place` is one that was released, or the next new one.
    pub fn hold(&mut self, place: usize, texture: &RawTexture) -> JsResult {
        if place == self.sources.len() {
            embedding::reserve(&mut self.sources, 1)?;
            self.sources.push(None);
        }
        self.sources[place] = Some(texture.0.clone());
        Ok(())
    }

    pub fn release(&mut self, place: usize) {
        self.sources[place] = None;
    }

    pub fn render(&mut self, length: usize, background: u32) -> JsResult {
        self.stage.background = Color::from_pixel(background);
        let mut records = Records(&self.records[..length]);
        while !records.0.is_empty() {
            // js/ has checked each call, so all that can fail is a crop whose source has shrunk since. It is left out.
            let _ = queue_next(&mut records, &self.sources, &mut self.stage);
        }
        Ok(self.stage.render()?)
    }
}

struct Records<'a>(&'a [f64]);

impl Records<'_> {
    fn number(&mut self) -> f64 {
        self.0.split_off_first().copied().unwrap_or_default()
    }

    fn signed(&mut self) -> i32 {
        self.unsigned() as i32
    }

    #[inline(never)]
    fn unsigned(&mut self) -> u32 {
        round_bits(self.number())
    }

    fn color(&mut self) -> Color {
        Color::from_pixel(self.unsigned())
    }
}

fn queue_next(record: &mut Records, sources: &[Option<Texture>], stage: &mut Stage) -> Result<()> {
    let (kind, order, x, y) = (record.unsigned(), record.number(), record.signed(), record.signed());
    match kind {
        RECT => stage.fill_rect(Rect::new(x, y, record.unsigned(), record.unsigned()), record.color(), order),
        LINE => stage.line((x, y), (record.signed(), record.signed()), record.color(), order),
        TEXT => {
            let (color, outline, scale) = (record.color(), record.color(), record.unsigned());
            let align = [Align::Left, Align::Center, Align::Right][record.unsigned() as usize];
            let length = record.unsigned() as usize;
            let codes = record.0.split_off(..length).unwrap_or_default();
            let text = codes.iter().map(|&code| char::from_u32(round_bits(code)).unwrap_or_default());
            let mut options = TextOptions::default();
            (options.order, options.scale, options.align, options.outline) = (order, scale, align, outline);
            embedding::queue_text(stage, text, (x, y), color, options)
        }
        _ => {
            let source = &sources[record.unsigned() as usize];
            let crop = Rect::new(record.signed(), record.signed(), record.unsigned(), record.unsigned());
            // A crop of width 0 is none, and a negative size is the crop's.
            let [width, height] = [record.signed(), record.signed()].map(|side| u32::try_from(side).ok());
            let (flips, opacity) = (record.unsigned(), record.number());
            let (crop, flip_x, flip_y) = ((crop.width > 0).then_some(crop), flips & 1 != 0, flips & 2 != 0);
            let mut options = DrawOptions::default();
            (options.order, options.crop, options.width, options.height) = (order, crop, width, height);
            (options.flip_x, options.flip_y, options.opacity) = (flip_x, flip_y, opacity);
            source.as_ref().map_or(Ok(()), |source| stage.draw(source, x, y, options))
        }
    }
}
