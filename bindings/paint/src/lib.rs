//! The bindings behind `retroraster/paint`.

#![cfg(target_arch = "wasm32")]
#![allow(missing_docs, reason = "js/ is the documented face")]

#[macro_use]
#[path = "../../shared/values.rs"]
mod values;
#[path = "../../shared/picture.rs"]
mod picture;

use js_sys::Uint8Array;
use retroraster::Error;
use retroraster::paint::{self, Direction, Flow, FlowPainter, Preset, QuantizeOptions, Quantizer};
use wasm_bindgen::prelude::*;

use picture::{Picture, bitmap_of, copy_of};
use values::{Outcome, ToJs, range_error};

const PRESETS: [Preset; 6] =
    [Preset::Waterfall, Preset::Ripples, Preset::Fire, Preset::Rain, Preset::Snow, Preset::Glitter];

/// For `wasm-pack build --dev`. The package leaves the messages of panics out.
#[cfg(debug_assertions)]
#[wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen]
pub struct Reducing(Quantizer);

#[wasm_bindgen]
impl Reducing {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, data: &Uint8Array, colors: usize, dither: bool) -> Outcome<Reducing> {
        let mut options = QuantizeOptions::new(colors);
        options.dither = dither;
        Quantizer::new(bitmap_of(width, height, data)?, options).map(Self).map_err(range_error)
    }

    pub fn step(&mut self) -> f64 {
        self.0.step()
    }

    pub fn finish(self) -> Outcome {
        Ok(self.0.finish().map_err(range_error)?.to_js())
    }
}

#[wasm_bindgen]
pub struct Flowing(FlowPainter);

#[wasm_bindgen]
impl Flowing {
    pub fn step(&mut self) -> f64 {
        self.0.step()
    }

    pub fn finish(self) -> Outcome {
        Ok(self.0.finish().map_err(range_error)?.to_js())
    }
}

#[wasm_bindgen]
impl Picture {
    /// `preset` counts through `PRESETS`, and `settings` through the numbers of a `Flow`, where NaN keeps the default.
    /// One place is a point to flow out from. A full palette is thrown as a plain object.
    pub fn flow(&self, mask: &Uint8Array, preset: usize, places: &[f64], settings: &[f64]) -> Outcome<Flowing> {
        let direction = match places.as_chunks().0 {
            &[center] => Direction::Outward(center),
            path => Direction::Path(path.to_vec()),
        };
        let mut flow = Flow::new(PRESETS[preset % PRESETS.len()], direction);
        let given = |at: usize, usual: f64| settings.get(at).copied().filter(|value| !value.is_nan()).unwrap_or(usual);
        (flow.streak, flow.roughness) = (given(0, flow.streak), given(1, flow.roughness));
        (flow.strength, flow.speed) = (given(2, flow.strength), given(3, flow.speed));
        (flow.ramps, flow.seed) = (given(4, flow.ramps as f64) as usize, given(5, flow.seed.into()) as u32);
        FlowPainter::new(&self.0, copy_of(mask)?, &flow).map(Flowing).map_err(|error| match error {
            Error::PaletteFull { needed, free } => {
                object! { message: error.to_string(), needed: u32::from(needed), free: u32::from(free) }
            }
            _ => range_error(error),
        })
    }

    pub fn merge(&self, free: usize) -> Outcome {
        Ok(paint::merge_colors(&self.0, free).map_err(range_error)?.to_js())
    }
}
