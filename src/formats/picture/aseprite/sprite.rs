//! An Aseprite file, frame by frame and chunk by chunk.
//!
//! The crate's parsers read each chunk but the palette, which they refuse past 256 entries. Its whole-file loader gives no indices and refuses tilemaps.

use std::collections::HashMap;
use std::io::Read;

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerChunk, parse_layer_chunk};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, parse_tileset_chunk};
use aseprite_loader::binary::header::{Header, parse_header};

use crate::data::{Color, memory};
use crate::formats::error::{Code, FormatError, Result};
use crate::formats::picture::DEFLATE_RATIO;

const HEADER_BYTES: usize = 128;
const FRAME_HEADER_BYTES: usize = 16;
/// The most layers, tilesets and cels of one frame together.
const PARTS: usize = 8192;

const OLD_PALETTE: u16 = 0x0004;
const SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const PALETTE: u16 = 0x2019;
const TILESET: u16 = 0x2023;

pub struct Sprite<'a> {
    pub header: Header,
    pub pixel_bytes: usize,
    palette: Vec<Color>,
    old_palette: Vec<Color>,
    pub layers: Vec<LayerChunk<'a>>,
    /// Those of the frame that was read last.
    pub cels: Vec<CelChunk<'a>>,
    pub tilesets: Vec<TilesetChunk<'a>>,
    /// By frame and layer, the chunk that has a cel's pixels, for later frames to link to.
    linkable: HashMap<(u16, u16), &'a [u8]>,
    frames_read: u16,
    unread: &'a [u8],
}

impl<'a> Sprite<'a> {
    /// A sprite that stands before its first frame.
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let unread = bytes.get(HEADER_BYTES..).ok_or_else(|| FormatError::truncated("Aseprite"))?;
        let (_, header) = parse_header(bytes).map_err(|_| damaged("its header cannot be read"))?;
        let pixel_bytes = header.color_depth.pixel_size().ok_or_else(|| damaged("its colour depth is unknown"))?;
        Ok(Self {
            header,
            pixel_bytes,
            palette: Vec::new(),
            old_palette: Vec::new(),
            layers: Vec::new(),
            cels: Vec::new(),
            tilesets: Vec::new(),
            linkable: HashMap::new(),
            frames_read: 0,
            unread,
        })
    }

    /// Reads a frame, shows `see` the type and data of each of its chunks, and gives its length in milliseconds.
    pub fn next_frame(&mut self, see: &mut dyn FnMut(u16, &'a [u8]) -> Result<()>) -> Result<u16> {
        let frame = sized(self.unread).ok_or_else(|| FormatError::truncated("Aseprite"))?;
        let (head, mut rest) =
            frame.split_first_chunk::<FRAME_HEADER_BYTES>().ok_or_else(|| damaged("a frame is too short"))?;
        self.unread = &self.unread[frame.len()..];
        self.cels.clear();
        while !rest.is_empty() {
            let Some(chunk @ [_, _, _, _, low, high, data @ ..]) = sized(rest) else {
                return Err(damaged("a chunk does not fit its frame"));
            };
            rest = &rest[chunk.len()..];
            let kind = u16::from_le_bytes([*low, *high]);
            see(kind, data)?;
            let added = self.add(kind, data);
            // A colour sprite does not need its palette.
            if added.is_none() && (self.is_indexed() || !matches!(kind, PALETTE | OLD_PALETTE | SIX_BIT_PALETTE)) {
                return Err(damaged(&format!("a chunk of type {kind:#06x} cannot be read")));
            }
            if self.layers.len() + self.cels.len() + self.tilesets.len() > PARTS {
                return Err(
                    Code::TooLarge.because(format!("the sprite has more than {PARTS} layers, cels and tilesets"))
                );
            }
        }
        self.frames_read += 1;
        // The oldest files have one speed for all frames.
        #[allow(deprecated)]
        Ok(Some(u16::from_le_bytes([head[8], head[9]])).filter(|&length| length > 0).unwrap_or(self.header.speed))
    }

    pub fn palette(&self) -> &[Color] {
        if self.palette.is_empty() { &self.old_palette } else { &self.palette }
    }

    pub fn is_indexed(&self) -> bool {
        self.pixel_bytes == 1
    }

    /// A file names no version, but only those before 1.3.5 write the palette in both the new chunk and the old.
    pub fn is_from_old_version(&self) -> bool {
        !self.old_palette.is_empty() && !self.palette.is_empty()
    }

    fn add(&mut self, kind: u16, data: &'a [u8]) -> Option<()> {
        match kind {
            LAYER => self.layers.push(parse_layer_chunk(data).ok()?.1),
            CEL => {
                let (mut cel, mut with_pixels) = (parse_cel_chunk(data).ok()?.1, data);
                if let CelContent::LinkedCel { frame_position } = cel.content {
                    with_pixels = self.linkable.get(&(frame_position, cel.layer_index))?;
                    cel.content = parse_cel_chunk(with_pixels).ok()?.1.content;
                }
                self.linkable.insert((self.frames_read, cel.layer_index), with_pixels);
                self.cels.push(cel);
            }
            TILESET => self.tilesets.push(parse_tileset_chunk(data).ok()?.1),
            PALETTE => read_palette(data, &mut self.palette)?,
            OLD_PALETTE | SIX_BIT_PALETTE => {
                let level = |value: u8| if kind == OLD_PALETTE { value } else { value << 2 | value >> 4 };
                let mut index = 0;
                for packet in parse_old_palette_chunk(data).ok()?.1.packets {
                    index += usize::from(packet.entries_to_skip);
                    for color in packet.colors {
                        set(
                            &mut self.old_palette,
                            index,
                            Color::rgb(level(color.red), level(color.green), level(color.blue)),
                        );
                        index += 1;
                    }
                }
            }
            _ => {}
        }
        Some(())
    }
}

fn read_palette(chunk: &[u8], palette: &mut Vec<Color>) -> Option<()> {
    const HAS_NAME: u8 = 1;
    let (head, mut entries) = chunk.split_first_chunk::<20>()?;
    let [_size, first, last] = head.as_chunks().0.first_chunk()?.map(u32::from_le_bytes);
    // A pixel is one byte, so no later entry can show.
    for index in first..=last.min(255) {
        let [flags, _, red, green, blue, alpha] = *entries.split_off(..6)?.first_chunk()?;
        if flags & HAS_NAME != 0 {
            entries = entries.get(2 + usize::from(u16::from_le_bytes(*entries.first_chunk()?))..)?;
        }
        set(palette, index as usize, Color::rgba(red, green, blue, alpha));
    }
    Some(())
}

/// A frame or a chunk, which starts with its own length.
fn sized(bytes: &[u8]) -> Option<&[u8]> {
    bytes.get(..u32::from_le_bytes(*bytes.first_chunk()?) as usize)
}

fn set(palette: &mut Vec<Color>, index: usize, color: Color) {
    if index < 256 {
        palette.resize(palette.len().max(index + 1), Color::BLACK);
        palette[index] = color;
    }
}

pub fn inflate(packed: &[u8], length: usize) -> Result<Vec<u8>> {
    let too_few = || damaged("a cel or a tileset has too few pixels");
    if length / DEFLATE_RATIO > packed.len() {
        return Err(too_few());
    }
    let mut bytes = memory::filled(length, 0)?;
    flate2::bufread::ZlibDecoder::new(packed).read_exact(&mut bytes).map_err(|_| too_few())?;
    Ok(bytes)
}

pub fn damaged(cause: &str) -> FormatError {
    FormatError::damaged("Aseprite", &cause)
}
