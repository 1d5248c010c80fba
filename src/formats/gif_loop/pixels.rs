//! One frame's pixels, compressed a row at a time.

use weezl::encode::Encoder;
use weezl::{BitOrder, LzwStatus};

use crate::data::{Error, IndexedBitmap, Result, memory};

/// Which index of a frame's own palette each entry of the picture is written as.
pub type Remap = [u8; 256];

/// A rectangle of the picture, before scaling.
#[derive(Clone, Copy, PartialEq)]
pub struct Area {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Area {
    pub const NONE: Self = Self { left: usize::MAX, top: usize::MAX, right: 0, bottom: 0 };

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Where the pixels of each palette entry lie.
    pub fn of_entries(picture: &IndexedBitmap) -> Vec<Self> {
        let mut areas = vec![Self::NONE; 256];
        for (y, row) in picture.indices().chunks_exact(picture.width() as usize).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let area = &mut areas[usize::from(run[0])];
                *area = area.union(Self { left: x, top: y, right: x + run.len(), bottom: y + 1 });
                x += run.len();
            }
        }
        areas
    }
}

/// Pixels that any frame with the same remap and area can use again, under another palette.
pub struct Pixels {
    pub remap: Remap,
    pub area: Area,
    /// The LZW code size, and then the codes.
    pub data: Vec<u8>,
    next_row: usize,
    encoder: Option<Encoder>,
}

impl Pixels {
    pub fn new(remap: Remap, area: Area) -> Self {
        let bits = (u8::BITS - remap.into_iter().fold(0, u8::max).leading_zeros()).max(2) as u8;
        Self { remap, area, data: vec![bits], next_row: area.top, encoder: Some(Encoder::new(BitOrder::Lsb, bits)) }
    }

    /// How much is compressed, from 0 to 1.
    pub fn progress(&self) -> f64 {
        (self.next_row - self.area.top) as f64 / (self.area.bottom - self.area.top) as f64
    }

    pub fn is_complete(&self) -> bool {
        self.encoder.is_none()
    }

    /// Compresses rows until about `budget` scaled pixels are done.
    pub fn compress(&mut self, picture: &IndexedBitmap, scale: usize, budget: usize) -> Result<()> {
        let Some(encoder) = &mut self.encoder else { return Ok(()) };
        let mut strip = Vec::new();
        while strip.len() < budget && self.next_row < self.area.bottom {
            let row = &picture.indices()[self.next_row * picture.width() as usize..][self.area.left..self.area.right];
            let start = strip.len();
            strip.extend(row.iter().flat_map(|&index| std::iter::repeat_n(self.remap[usize::from(index)], scale)));
            (1..scale).for_each(|_| strip.extend_from_within(start..start + row.len() * scale));
            self.next_row += 1;
        }
        let is_last = self.next_row == self.area.bottom;
        if is_last {
            encoder.finish();
        }
        // The crate's `into_vec` never returns from a stream that is not finished, so the buffer is driven here.
        let (mut rest, mut codes) = (&strip[..], [0; 4096]);
        loop {
            let outcome = encoder.encode_bytes(rest, &mut codes);
            rest = &rest[outcome.consumed_in..];
            memory::reserve(&mut self.data, outcome.consumed_out)?;
            self.data.extend(&codes[..outcome.consumed_out]);
            let status = outcome.status.map_err(|_| Error::OutOfMemory)?;
            if matches!(status, LzwStatus::Done) || (rest.is_empty() && !is_last) {
                break;
            }
        }
        if is_last {
            self.encoder = None;
            self.data.shrink_to_fit();
        }
        Ok(())
    }
}
