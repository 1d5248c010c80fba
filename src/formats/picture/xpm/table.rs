//! The colours, and which of them each key stands for.

use std::collections::HashMap;

use super::Source;
use crate::data::{Bitmap, Color, memory};
use crate::formats::error::{Code, Result};
use crate::formats::picture::{Parts, Picture};
use crate::formats::reading::Reading;
use crate::formats::text::quoted;

pub struct Table {
    key_bytes: usize,
    colors: Vec<Color>,
    /// Keys of one or two characters, which nearly every file has, need no hashing.
    short_keys: Vec<Option<u32>>,
    long_keys: HashMap<u128, u32>,
}

impl Table {
    pub fn new(key_bytes: usize) -> Self {
        let short_keys = if key_bytes <= 2 { vec![None; 1 << (8 * key_bytes)] } else { Vec::new() };
        Self { key_bytes, colors: Vec::new(), short_keys, long_keys: HashMap::new() }
    }

    pub fn add(&mut self, key: &[u8], color: Color) {
        let entry = self.colors.len() as u32;
        self.colors.push(color);
        if self.key_bytes <= 2 {
            self.short_keys[packed(key) as usize] = Some(entry);
        } else {
            self.long_keys.insert(packed(key), entry);
        }
    }

    /// The entry of a key, which ends in spaces if it is short.
    pub fn entry(&self, key: &[u8]) -> Option<u32> {
        match (self.key_bytes, key) {
            (1, &[only]) => self.short_keys[usize::from(only)],
            (2, &[first, second]) => self.short_keys[usize::from(u16::from_be_bytes([first, second]))],
            _ => {
                let padded = (key.len()..self.key_bytes).fold(packed(key), |packed, _| packed << 8 | u128::from(b' '));
                if self.key_bytes <= 2 {
                    self.short_keys[padded as usize]
                } else {
                    self.long_keys.get(&padded).copied()
                }
            }
        }
    }

    /// The picture of these rows. A short one ends in the key of spaces.
    pub fn paint(self, rows: &[&[u8]], width: u32, source: Source, reading: &mut Reading) -> Result<Picture> {
        let height = rows.len() as u32;
        let area = reading.admit(width, height)?;
        if self.colors.len() > 256 {
            let mut bitmap = Bitmap::new(width, height, Color::TRANSPARENT)?;
            self.fill(bitmap.pixels_mut(), rows, source, |entry| self.colors[entry as usize].pixel())?;
            return Ok(Picture::TrueColor(bitmap));
        }
        let mut indices = memory::filled(area, 0)?;
        self.fill(&mut indices, rows, source, |entry| entry as u8)?;
        Parts { width, height, indices, palette: self.colors, ranges: Vec::new() }.assemble(reading)
    }

    fn fill<T: Copy>(&self, pixels: &mut [T], rows: &[&[u8]], source: Source, of: impl Fn(u32) -> T) -> Result<()> {
        let blank = of(self.entry(&[]).unwrap_or(0));
        for (pixels, row) in pixels.chunks_exact_mut(pixels.len() / rows.len()).zip(rows) {
            pixels.fill(blank);
            for (pixel, key) in pixels.iter_mut().zip(row.chunks(self.key_bytes)) {
                *pixel = of(self.entry(key).ok_or_else(|| {
                    let shown = quoted(&String::from_utf8_lossy(key));
                    source.fault(Code::Corrupt, key, format!("the pixel {shown} is not in the colour table"))
                })?);
            }
        }
        Ok(())
    }
}

fn packed(key: &[u8]) -> u128 {
    key.iter().fold(0, |packed, &byte| packed << 8 | u128::from(byte))
}
