use retroraster::embedding;
use retroraster::{Affine, Color, Filter, Mode7, Outside};
use wasm_bindgen::prelude::*;

use crate::texture::RawTexture;
use crate::view::{RawView, Renderer};
use crate::{JsResult, address_of};

impl RawView {
    fn floor(&mut self) -> JsResult<&mut Mode7> {
        if let Renderer::Mode7(floor) = &mut self.renderer { Ok(floor) } else { Err(JsValue::UNDEFINED.into()) }
    }
}

#[wasm_bindgen]
impl RawView {
    pub fn mode7(width: u32, height: u32, map: &RawTexture) -> JsResult<Self> {
        Ok(Self::around(Renderer::Mode7(Mode7::new(width, height, &map.0)?)))
    }

    pub fn set_map(&mut self, map: &RawTexture) -> JsResult {
        self.floor().map(|floor| floor.set_map(&map.0))
    }

    /// `kind` counts the variants of [`Outside`] in their order. Those that need no more ignore the rest.
    pub fn set_outside(&mut self, kind: u8, first: u32, second: u32, size: f64) -> JsResult {
        let colors = [first, second].map(Color::from_pixel);
        Ok(self.floor()?.set_outside(match kind {
            0 => Outside::Wrap,
            1 => Outside::Clamp,
            2 => Outside::Transparent,
            3 => Outside::Color(colors[0]),
            _ => Outside::Checker { colors, size },
        })?)
    }

    pub fn set_outside_tile(&mut self, tile: &RawTexture) -> JsResult {
        Ok(self.floor()?.set_outside(Outside::Tile(tile.0.clone()))?)
    }

    pub fn set_smooth(&mut self, is_smooth: bool) -> JsResult {
        self.floor().map(|floor| floor.set_filter(if is_smooth { Filter::Smooth } else { Filter::Nearest }))
    }

    /// The fields in their order, or none at all.
    pub fn set_affine(&mut self, fields: &[f64]) -> JsResult {
        let affine = fields.first_chunk().map(|&[a, b, c, d, center_x, center_y, scroll_x, scroll_y]| Affine {
            a,
            b,
            c,
            d,
            center_x,
            center_y,
            scroll_x,
            scroll_y,
        });
        Ok(self.floor()?.set_affine(affine)?)
    }

    /// Makes room for a matrix a row, and returns its address.
    pub fn reserve_scanlines(&mut self, rows: usize) -> JsResult<usize> {
        if self.scanlines.len() != rows {
            self.scanlines = embedding::filled(rows, Affine::default())?;
        }
        Ok(address_of(&self.scanlines))
    }

    /// Writes the rows' matrices, and returns the first row of the floor.
    pub fn get_scanlines(&mut self) -> JsResult<usize> {
        let Renderer::Mode7(floor) = &self.renderer else { return Err(JsValue::UNDEFINED.into()) };
        Ok(floor.scanlines(&mut self.scanlines)?)
    }

    pub fn render_scanlines(&mut self) -> JsResult {
        let Renderer::Mode7(floor) = &mut self.renderer else { return Err(JsValue::UNDEFINED.into()) };
        Ok(floor.render_scanlines(&self.scanlines)?)
    }
}
