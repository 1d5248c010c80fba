//! Compression, templates and overlapping tiles let a small file ask for a great deal. This bounds it.

use crate::formats::error::{Code, Result};

const BYTES: u64 = 256 << 20;
const PIXELS: u64 = 1 << 29;

#[derive(Default)]
pub struct Budget {
    bytes: u64,
    pixels: u64,
}

impl Budget {
    pub fn keep(&mut self, bytes: u64) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        let too_large = || Code::TooLarge.because("the map's cells, objects and properties take more than 256 MiB");
        (self.bytes <= BYTES).then_some(()).ok_or_else(too_large)
    }

    /// Pays for `count` values of a type.
    pub fn keep_values<T>(&mut self, count: usize) -> Result<()> {
        self.keep(size_of::<T>() as u64 * count as u64)
    }

    pub fn text(&mut self, text: &str) -> Result<String> {
        self.keep((size_of::<String>() + text.len()) as u64).map(|()| text.into())
    }

    /// The bytes so far, by which a caller can tell what a copy of its result will cost.
    pub fn kept(&self) -> u64 {
        self.bytes
    }

    pub fn draw(&mut self, pixels: u64) -> Result<()> {
        self.pixels += pixels;
        let too_large = || Code::TooLarge.because(format!("the map's layers draw more than {PIXELS} pixels"));
        (self.pixels <= PIXELS).then_some(()).ok_or_else(too_large)
    }
}
