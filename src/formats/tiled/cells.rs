//! A tile layer's data. A cell is a global tile id, with flips in its top bits.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::budget::Budget;
use super::grid::{Block, Grid};
use crate::data::{TileGrid, memory};
use crate::formats::error::{Code, FormatError, Result};
use crate::formats::picture::DEFLATE_RATIO;
use crate::formats::text::quoted;
use crate::formats::tree::{Node, Value};

pub const FLIP_X: u32 = TileGrid::FLIP_X;
pub const FLIP_Y: u32 = TileGrid::FLIP_Y;
pub const FLIP_DIAGONAL: u32 = TileGrid::FLIP_DIAGONAL;
/// The bit below the flips turns a hexagon.
pub const ID: u32 = (1 << 28) - 1;

/// Four bytes of Zstandard stand for at most a block of 128 KiB.
const ZSTANDARD_RATIO: usize = 1 << 15;

/// One cell for each of the map's.
pub fn read(layer: &Node, grid: Grid, budget: &mut Budget) -> Result<Vec<u32>> {
    let (coding, whole) = (Coding::of(layer), grid.cells);
    let pieces = if grid.is_infinite {
        chunks(layer)?
    } else {
        vec![(layer, Block { left: coordinate(layer, "x")?, top: coordinate(layer, "y")?, ..whole })]
    };
    if grid.is_infinite && pieces.is_empty() && has_data(layer) {
        return Err(layer.must_be("data", "in chunks, because the map is infinite"));
    }
    budget.keep_values::<u32>(count(whole))?;
    if let [(owner, block)] = pieces[..]
        && block == whole
    {
        return coding.decode(owner, count(whole));
    }
    let mut cells = memory::filled(count(whole), 0)?;
    for (owner, block) in pieces {
        budget.keep_values::<u32>(count(block))?;
        for (row, y) in
            coding.decode(owner, count(block))?.chunks_exact(block.columns as usize).zip(block.top - whole.top..)
        {
            for (&cell, x) in row.iter().zip(block.left - whole.left..) {
                if (0..whole.columns.into()).contains(&x) && (0..whole.rows.into()).contains(&y) {
                    cells[(y * i64::from(whole.columns) + x) as usize] = cell;
                }
            }
        }
    }
    Ok(cells)
}

/// The pieces that a layer of an infinite map is stored in.
pub fn chunks<'a, 's>(layer: &'a Node<'s>) -> Result<Vec<(&'a Node<'s>, Block)>> {
    let (left, top) =
        if layer.list("chunks").is_empty() { (0, 0) } else { (coordinate(layer, "x")?, coordinate(layer, "y")?) };
    let placed = |chunk: &'a Node<'s>| {
        let (left, top) = (left + coordinate(chunk, "x")?, top + coordinate(chunk, "y")?);
        Ok((chunk, Block { left, top, columns: chunk.positive("width")?, rows: chunk.positive("height")? }))
    };
    layer.children("chunks").map(placed).collect()
}

fn coordinate(node: &Node, key: &str) -> Result<i64> {
    Ok((node.number(key)?.unwrap_or(0.0) as i32).into())
}

fn count(block: Block) -> usize {
    block.columns as usize * block.rows as usize
}

fn has_data(layer: &Node) -> bool {
    match layer.get("data") {
        Some(Value::Text(text)) => !text.trim().is_empty(),
        Some(Value::Integers(cells)) => !cells.is_empty(),
        other => other.is_some(),
    }
}

/// How a layer, and each of its chunks, spells its cells.
struct Coding<'a> {
    layer: &'a Node<'a>,
    encoding: Option<&'a str>,
    compression: &'a str,
}

impl<'a> Coding<'a> {
    fn of(layer: &'a Node<'a>) -> Self {
        Self { layer, encoding: layer.text("encoding"), compression: layer.text("compression").unwrap_or_default() }
    }

    /// The cells of `owner`, which is the layer or one of its chunks.
    fn decode(&self, owner: &Node, count: usize) -> Result<Vec<u32>> {
        let cells = match (owner.get("data"), self.encoding) {
            (Some(Value::Integers(cells)), _) => Some(cells.clone()),
            (Some(Value::Text(csv)), Some("csv")) => {
                let cells = csv.trim_end().trim_end_matches(',').split(',').map(|cell| cell.trim().parse().ok());
                cells.take(count + 1).collect()
            }
            (Some(Value::Text(base64)), Some("base64")) => {
                let digits: Vec<_> = base64.bytes().filter(|digit| !digit.is_ascii_whitespace()).collect();
                self.unpack(&STANDARD.decode(digits).map_err(|_| owner.must_be("data", "valid Base64"))?, count)?
            }
            (Some(Value::Text(_)), Some(other)) => return Err(self.unsupported("encoding", other)),
            _ => None,
        };
        let wrong = || owner.must_be("data", &format!("{count} tile ids, one for each cell"));
        cells.filter(|cells| cells.len() == count).ok_or_else(wrong)
    }

    /// `None` unless the stream is sound and holds just `count` cells.
    fn unpack(&self, packed: &[u8], count: usize) -> Result<Option<Vec<u32>>> {
        let (mut stream, ratio): (Box<dyn Read>, _) = match self.compression {
            "" => (Box::new(packed), 1),
            "zlib" => (Box::new(ZlibDecoder::new(packed)), DEFLATE_RATIO),
            "gzip" => (Box::new(GzDecoder::new(packed)), DEFLATE_RATIO),
            "zstd" => match StreamingDecoder::new(packed) {
                Ok(decoder) => (Box::new(decoder), ZSTANDARD_RATIO),
                Err(_) => return Ok(None),
            },
            other => return Err(self.unsupported("compression", other)),
        };
        if count * 4 / ratio > packed.len() {
            return Ok(None);
        }
        let mut cells = memory::filled(count, 0_u32)?;
        // Reading on finds surplus cells, and checks the checksum.
        let is_whole =
            stream.read_exact(bytemuck::cast_slice_mut(&mut cells)).is_ok() && matches!(stream.read(&mut [0]), Ok(0));
        Ok(is_whole.then(|| cells.into_iter().map(u32::from_le).collect()))
    }

    fn unsupported(&self, key: &str, name: &str) -> FormatError {
        let remedy = "choose CSV, or Base64 with zlib, in the map's properties";
        let message = format!("the layer {key} {} is not read: {remedy}", quoted(name));
        Code::Unsupported.because(message).at(self.layer.position_of(key))
    }
}
