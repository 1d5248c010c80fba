//! A tile layer's data. A cell is a global tile id, with flips in its top bits.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};

use super::{Budget, Grid};
use crate::data::memory;
use crate::formats::error::{Code, Result};
use crate::formats::picture::DEFLATE_RATIO;
use crate::formats::text::quoted;
use crate::formats::tree::{Node, Value};

pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const FLIP_DIAGONAL: u32 = 1 << 29;
/// The bit below the flips turns a hexagon.
pub const ID: u32 = (1 << 28) - 1;

pub fn read(layer: &Node, grid: Grid, budget: &mut Budget) -> Result<Vec<u32>> {
    let count = grid.columns as usize * grid.rows as usize;
    budget.keep(count * 4)?;
    let wrong = || layer.must_be("data", &format!("{count} tile ids, one for each cell of the map"));
    let unsupported = |key: &str, name: &str| {
        let message = format!(
            "the layer {key} {} is not read: choose CSV, or Base64 with zlib, in the map's properties",
            quoted(name)
        );
        Code::Unsupported.because(message).at(layer.position_of(key))
    };
    let cells = match (layer.get("data"), layer.text("encoding")) {
        (Some(Value::Integers(cells)), _) => cells.clone(),
        (Some(Value::Text(csv)), Some("csv")) => {
            let cells = csv.trim_end().trim_end_matches(',').split(',').map(|cell| cell.trim().parse().ok());
            cells.take(count + 1).collect::<Option<_>>().ok_or_else(wrong)?
        }
        (Some(Value::Text(base64)), Some("base64")) => {
            let digits: Vec<_> = base64.bytes().filter(|digit| !digit.is_ascii_whitespace()).collect();
            let packed = STANDARD.decode(digits).map_err(|_| layer.must_be("data", "valid Base64"))?;
            let mut stream: Box<dyn Read> = match layer.text("compression").unwrap_or_default() {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(GzDecoder::new(&packed[..])),
                other => return Err(unsupported("compression", other)),
            };
            if count * 4 / DEFLATE_RATIO > packed.len() {
                return Err(wrong());
            }
            let mut cells = memory::filled(count, 0_u32)?;
            stream.read_exact(bytemuck::cast_slice_mut(&mut cells)).map_err(|_| wrong())?;
            // Reading on finds surplus cells, and checks the checksum.
            if !matches!(stream.read(&mut [0]), Ok(0)) {
                return Err(wrong());
            }
            cells.into_iter().map(u32::from_le).collect()
        }
        (Some(Value::Text(_)), Some(other)) => return Err(unsupported("encoding", other)),
        _ => return Err(wrong()),
    };
    if cells.len() == count { Ok(cells) } else { Err(wrong()) }
}
