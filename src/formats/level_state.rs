//! A level's saved state as JSON, the same as the npm package's `saveState` gives.

use super::error::{Code, Result};
use super::text;
use super::tree::{self, Value};
use crate::data::{LevelState, Part, Run, STATE_VERSION, limits};

/// A state as one line of JSON.
pub fn encode_level_state(state: &LevelState) -> String {
    let mut json = format!(r#"{{"version":{STATE_VERSION},"level":{},"check":{}"#, state.level, state.check);
    for (part, name, values) in Part::ALL {
        let runs = state.runs.iter().filter(|run| run[0] == f64::from(part as u8)).map(|run| {
            let mut items: Vec<_> = run[1..4 + values].iter().map(f64::to_string).collect();
            if part == Part::Cells {
                items[3] = quoted(char::from_u32(run[4] as u32).unwrap_or_default());
            }
            format!("[{}]", items.join(","))
        });
        json += &format!(r#","{name}":[{}]"#, runs.collect::<Vec<_>>().join(","));
    }
    json + "}"
}

/// Reads a state's JSON. Whether it is whole and fits a level is for [`Raycaster::restore_state`](crate::Raycaster::restore_state) to say.
pub fn decode_level_state(bytes: &[u8]) -> Result<LevelState> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(Code::TooLarge.because("the state is larger than 64 MB"));
    }
    let root = tree::read_json(text::decode_exactly(bytes)?)?;
    let version = root.positive("version")?;
    if version > STATE_VERSION {
        let message = format!("the state is of version {version}, and this release reads up to {STATE_VERSION}");
        return Err(Code::Unsupported.because(message).at(root.position_of("version")));
    }
    let mut runs = Vec::new();
    for (part, name, values) in Part::ALL {
        let damaged = || root.must_be(name, "a list of runs of cells");
        match root.get(name) {
            Some(Value::List(list)) => {
                for items in list {
                    runs.push(run_of(part, values, items).ok_or_else(damaged)?);
                }
            }
            Some(Value::Integers(list)) if list.is_empty() => {}
            _ => return Err(damaged()),
        }
    }
    if runs.len() > limits::STATE_RUNS {
        return Err(Code::TooLarge.because(format!("the state has more than {} runs of cells", limits::STATE_RUNS)));
    }
    Ok(LevelState { level: root.required_integer("level")?, check: root.required_integer("check")?, runs })
}

fn run_of(part: Part, values: usize, items: &Value) -> Option<Run> {
    let number = |item: &Value| match item {
        Value::Number(number) => Some(*number),
        Value::Text(text) if part == Part::Cells => Some(u32::from(text.parse::<char>().ok()?).into()),
        _ => None,
    };
    let numbers: Vec<f64> = match items {
        Value::Integers(items) => items.iter().copied().map(f64::from).collect(),
        Value::List(items) => items.iter().map(number).collect::<Option<_>>()?,
        _ => return None,
    };
    let mut run = [f64::from(part as u8), 0.0, 0.0, 0.0, 0.0, 0.0];
    (numbers.len() == 3 + values).then(|| run[1..4 + values].copy_from_slice(&numbers))?;
    Some(run)
}

fn quoted(character: char) -> String {
    match character {
        '"' | '\\' | '\0'..' ' => format!(r#""\u{:04x}""#, u32::from(character)),
        _ => format!(r#""{character}""#),
    }
}
