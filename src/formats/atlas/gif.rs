//! Every frame of a GIF, as a browser shows it.

use gif::{Decoder, DisposalMethod, Frame};

use super::{ATLAS_FRAMES, USUAL_SECONDS, in_frame, join, too_many_frames};
use crate::data::{Atlas, Bitmap, Color, Rect, memory};
use crate::formats::error::{Code, FormatError, Result};
use crate::formats::picture::gif::{LZW_RATIO, open, refusal};
use crate::formats::reading::Reading;
use crate::formats::sheet::rows_mut;

pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<Atlas> {
    let mut decoder = open(bytes)?;
    let mut player = Player { screen: None, pictures: Vec::new(), file_bytes: bytes.len() };
    loop {
        let index = player.pictures.len();
        let frame = match decoder.next_frame_info().map_err(refusal) {
            Ok(Some(frame)) => frame.clone(),
            Ok(None) if index == 0 => return Err(FormatError::damaged("GIF", &"it has no picture")),
            Ok(None) => break,
            Err(fault) if fault.code == Code::Truncated && index > 0 => {
                reading.warn(Code::Truncated.because(format!("the GIF file has no end mark after frame {index}")));
                break;
            }
            Err(fault) => return Err(in_frame(fault, index)),
        };
        if index == ATLAS_FRAMES {
            return Err(too_many_frames());
        }
        player.show(&frame, &mut decoder, reading).map_err(|fault| in_frame(fault, index))?;
    }
    join(player.pictures)
}

struct Player {
    /// What the next frame is drawn over.
    screen: Option<Bitmap>,
    pictures: Vec<(Bitmap, f64)>,
    file_bytes: usize,
}

impl Player {
    fn show(&mut self, frame: &Frame, decoder: &mut Decoder<&[u8]>, reading: &mut Reading) -> Result<()> {
        let [left, top, columns, rows] = [frame.left, frame.top, frame.width, frame.height].map(u32::from);
        // The screen grows to hold a first frame that overhangs it. Later ones are clipped.
        let first = (u32::from(decoder.width()).max(left + columns), u32::from(decoder.height()).max(top + rows));
        let (width, height) = self.screen.as_ref().map_or(first, |screen| (screen.width(), screen.height()));
        reading.admit(width, height)?;
        let area = reading.admit_layer(columns as usize, rows as usize)?;
        if area / LZW_RATIO > self.file_bytes {
            return Err(FormatError::truncated("GIF"));
        }
        let mut indices = memory::filled(area, 0)?;
        if area > 0 {
            decoder.read_into_buffer(&mut indices).map_err(refusal)?;
        }
        let screen = match &mut self.screen {
            Some(screen) => screen,
            none => none.insert(Bitmap::new(width, height, Color::TRANSPARENT)?),
        };

        let (left, top) = (left.min(width), top.min(height));
        let part = Rect::new(left as i32, top as i32, columns.min(width - left), rows.min(height - top));
        let (palette, _) = decoder.palette().map_err(refusal)?.as_chunks();
        let mut picture = Bitmap::from_rgba(width, height, screen.rgba())?;
        for (row, indices) in rows_mut(&mut picture, part).zip(indices.chunks_exact(columns.max(1) as usize)) {
            for (pixel, &index) in row.iter_mut().zip(indices).filter(|&(_, &index)| Some(index) != frame.transparent) {
                let [red, green, blue] = palette.get(usize::from(index)).copied().unwrap_or_default();
                *pixel = Color::rgb(red, green, blue).pixel();
            }
        }
        if frame.dispose != DisposalMethod::Previous {
            screen.pixels_mut().copy_from_slice(picture.pixels());
        }
        if frame.dispose == DisposalMethod::Background {
            rows_mut(screen, part).for_each(|row| row.fill(Color::TRANSPARENT.pixel()));
        }
        // Browsers slow down a frame of no more than a hundredth of a second.
        self.pictures.push((picture, if frame.delay > 1 { f64::from(frame.delay) / 100.0 } else { USUAL_SECONDS }));
        Ok(())
    }
}
