use retroraster::{HalfBlockEncoder, TerminalColors};
use wasm_bindgen::prelude::*;

use crate::texture::RawTexture;
use crate::{JsResult, address_of};

#[wasm_bindgen]
pub struct RawEncoder {
    encoder: HalfBlockEncoder,
    text: Vec<u8>,
}

#[wasm_bindgen]
impl RawEncoder {
    #[wasm_bindgen(constructor)]
    pub fn new(has_only_256: bool) -> JsResult<Self> {
        retroraster::embedding::require_slack()?;
        let colors = if has_only_256 { TerminalColors::Xterm256 } else { TerminalColors::True };
        Ok(Self { encoder: HalfBlockEncoder::new(colors), text: Vec::new() })
    }

    /// Gives the length of the text, which is then at `text_address`.
    pub fn encode(&mut self, frame: &RawTexture, as_lines: bool) -> JsResult<usize> {
        self.text.clear();
        if as_lines {
            self.encoder.lines(&frame.0, &mut self.text)?;
        } else {
            self.encoder.changes(&frame.0, &mut self.text)?;
        }
        Ok(self.text.len())
    }

    pub fn text_address(&self) -> usize {
        address_of(&self.text)
    }

    pub fn reset(&mut self) {
        self.encoder.reset();
    }
}
