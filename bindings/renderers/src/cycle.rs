use retroraster::embedding;
use retroraster::{Color, CycleMode, CycleRange, Entries, IndexedBitmap, PaletteCycle};
use wasm_bindgen::prelude::*;

use crate::texture::RawTexture;
use crate::{JsResult, address_of};

const MODES: [CycleMode; 5] =
    [CycleMode::Forward, CycleMode::Reverse, CycleMode::PingPong, CycleMode::Sine, CycleMode::HalfSine];

fn colors(rgba: &[u8]) -> Vec<Color> {
    rgba.as_chunks().0.iter().map(|&bytes| Color::from_pixel(u32::from_le_bytes(bytes))).collect()
}

#[wasm_bindgen]
pub struct RawCycle(PaletteCycle);

#[wasm_bindgen]
impl RawCycle {
    /// `indices` stays outside until there is room for it, so that a lack of memory is an error and not a trap.
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, indices: &js_sys::Uint8Array, palette: &[u8]) -> JsResult<Self> {
        let mut copy = embedding::filled(embedding::image_area(width, height)?, 0)?;
        indices.copy_to(&mut copy);
        Ok(Self(PaletteCycle::new(IndexedBitmap::new(width, height, copy, colors(palette), Vec::new())?)?))
    }

    pub fn frame(&self) -> RawTexture {
        RawTexture(self.0.frame().clone())
    }

    pub fn shown_palette_address(&self) -> usize {
        address_of(self.0.shown_palette())
    }

    pub fn set_palette(&mut self, rgba: &[u8]) -> JsResult {
        Ok(self.0.set_palette(&colors(rgba))?)
    }

    /// An empty palette is no fade.
    pub fn set_fade(&mut self, rgba: &[u8], amount: f64) -> JsResult {
        Ok(self.0.set_fade((!rgba.is_empty()).then(|| (colors(rgba), amount)))?)
    }

    /// `ranges` has a rate, a place in `MODES` and a length for each range; `entries` has all their entries in a row.
    pub fn set_ranges(&mut self, ranges: &[f64], mut entries: &[u8]) -> JsResult {
        let mut list = Vec::new();
        for &[rate, mode, length] in ranges.as_chunks().0 {
            let own = entries.split_off(..length as usize).unwrap_or_default();
            let entries = match *own {
                [low, .., high] if own.iter().copied().eq(low..=high) => Entries::Span { low, high },
                _ => Entries::List(own.to_vec()),
            };
            list.push(CycleRange { entries, rate, mode: MODES[mode as usize % MODES.len()] });
        }
        Ok(self.0.set_ranges(list)?)
    }

    pub fn render(&mut self, time: f64, blend: bool) -> JsResult<bool> {
        (self.0.time, self.0.blend) = (time, blend);
        Ok(self.0.render()?)
    }
}
