//! CanvasCycle scenes: JSON, or the JavaScript object that its own scenes are. Nothing is evaluated.

use super::{Parts, Picture, first_ranges};
use crate::data::{Color, CycleMode, CycleRange};
use crate::formats::error::{Code, Result};
use crate::formats::reading::Reading;
use crate::formats::tree::{self, Node, Value};

/// A scene's rate for one step a second.
const UNIT_RATE: f64 = 280.0;

pub(super) fn read(text: &str, reading: &mut Reading) -> Result<Picture> {
    let scene = tree::read_json(text)?;
    let (width, height) = (scene.required_integer("width")?, scene.required_integer("height")?);
    let area = reading.admit(width, height).map_err(|error| error.at(scene.position_of("width")))?;

    let colors = scene.list("colors");
    let palette = colors.iter().take(257).map(|color| match bytes(color)?[..] {
        [red, green, blue] => Some(Color::rgb(red, green, blue)),
        _ => None,
    });
    let palette = palette.collect::<Option<Vec<_>>>().filter(|palette| (1..=256).contains(&palette.len()));
    let palette = palette.ok_or_else(|| scene.must_be("colors", "1 to 256 lists of three numbers from 0 to 255"))?;

    let indices = scene.get("pixels").and_then(bytes);
    let indices = indices.ok_or_else(|| scene.must_be("pixels", "a list of numbers from 0 to 255"))?;
    if indices.len() != area {
        let message = format!("there are {} pixels, but {width}×{height} needs {area}", indices.len());
        return Err(Code::Corrupt.because(message).at(scene.position_of("pixels")));
    }
    let ranges = scene.children("cycles").map(range).collect::<Result<Vec<_>>>()?;
    Parts { width, height, indices, palette, ranges: first_ranges(ranges.into_iter().flatten()) }.assemble(reading)
}

fn bytes(value: &Value) -> Option<Vec<u8>> {
    let Value::Integers(numbers) = value else { return None };
    numbers.iter().map(|&number| u8::try_from(number).ok()).collect()
}

fn range(cycle: &Node) -> Result<Option<CycleRange>> {
    let rate = cycle.number("rate")?.unwrap_or(0.0) / UNIT_RATE;
    if rate == 0.0 {
        return Ok(None);
    }
    let entry = |key| u8::try_from(cycle.required_integer(key)?).map_err(|_| cycle.must_be(key, "from 0 to 255"));
    let (low, high) = (entry("low")?, entry("high")?);
    let mode = match cycle.integer("reverse")?.unwrap_or(0) {
        0 | 1 => CycleMode::Forward,
        2 => CycleMode::Reverse,
        3 => CycleMode::PingPong,
        4 => CycleMode::HalfSine,
        5 => CycleMode::Sine,
        _ => return Err(cycle.must_be("reverse", "from 0 to 5")),
    };
    Ok((low < high).then(|| CycleRange { mode, ..CycleRange::new(low, high, rate) }))
}
