//! `retroraster render` and `--save`.

use std::error::Error;
use std::path::Path;

use retroraster::formats::{self, GifOptions, Warning};
use retroraster::paint::{QuantizeOptions, quantize};
use retroraster::{Bitmap, HalfBlockEncoder, IndexedBitmap};

use crate::args::{Look, Pose};
use crate::document::{Content, Document};
use crate::output::{check_apart, replace};
use crate::player;
use crate::report::{self, Refusal, Source};
use crate::scene::{self, Scene};

#[derive(Clone, Copy)]
enum Output {
    Png,
    Bmp,
    Gif,
}

/// Writes the first frame of `file` to `output`, which is `-` for half blocks on standard output.
pub fn export(file: &Path, output: &Path, size: Option<(u32, u32)>, look: &Look) -> Result<(), Refusal> {
    if output == Path::new("-") {
        return print_frame(file, size, look);
    }
    let format = match output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => Output::Png,
        Some("bmp") => Output::Bmp,
        Some("gif") => Output::Gif,
        _ => return Err(Refusal::about(output, "the output must end in .png, .bmp or .gif, or be -")),
    };
    let Document { content, inputs, warnings, .. } = Document::open(file, look)?;
    check_apart(output, &inputs).map_err(|error| Refusal::about(output, error))?;
    let (bytes, losses) = match (content, format) {
        (Content::Cycling(picture), Output::Gif | Output::Png) if look.pose == Pose::default() => {
            encode_cycling(picture, size, format)
        }
        (content, _) => {
            let mut scene = scene::of(content, None)?;
            scene.take_pose(look.pose)?;
            encode_frame(&mut *scene, size, format)
        }
    }
    .map_err(|error| Refusal::about(output, error))?;
    replace(output, &bytes).map_err(|error| Refusal::about(output, error))?;
    report::warn(&(warnings + &Source { path: output, bytes: &[] }.describe("warning", &losses)));
    Ok(())
}

fn print_frame(file: &Path, size: Option<(u32, u32)>, look: &Look) -> Result<(), Refusal> {
    let Document { content, pixel_aspect, warnings, .. } = Document::open(file, look)?;
    let mut scene = scene::of(content, pixel_aspect)?;
    scene.take_pose(look.pose)?;
    scene.resize(size.unwrap_or_else(|| scene.size_within(player::room())))?;
    let mut text = Vec::new();
    HalfBlockEncoder::new(look.colors()).lines(scene.render()?, &mut text)?;
    report::print(&text)?;
    report::warn(&warnings);
    Ok(())
}

type Encoded = Result<(Vec<u8>, Vec<Warning>), Box<dyn Error>>;

fn encode_cycling(picture: IndexedBitmap, size: Option<(u32, u32)>, format: Output) -> Encoded {
    let picture = resized(picture, size)?;
    Ok(match format {
        Output::Gif => formats::encode_gif(&picture, GifOptions::default())?,
        _ => formats::encode_indexed_png(&picture)?,
    })
}

fn encode_frame(scene: &mut dyn Scene, size: Option<(u32, u32)>, format: Output) -> Encoded {
    if let Some(size) = size {
        scene.resize(size)?;
    }
    let frame = scene.render()?.snapshot()?;
    let bytes = match format {
        Output::Png => formats::encode_png(&frame)?,
        Output::Bmp => formats::encode_bmp(&frame)?,
        Output::Gif => still_gif(&frame)?,
    };
    Ok((bytes, Vec::new()))
}

/// By nearest pixel, because an average of indices would not cycle.
fn resized(picture: IndexedBitmap, size: Option<(u32, u32)>) -> retroraster::Result<IndexedBitmap> {
    let Some((width, height)) = size else { return Ok(picture) };
    let nearest = |at: u32, from: u32, to: u32| (2 * at + 1) * from / (2 * to);
    let index_at = |x, y| {
        let (x, y) = (nearest(x, picture.width(), width), nearest(y, picture.height(), height));
        picture.indices()[(y * picture.width() + x) as usize]
    };
    let indices = (0..width * height).map(|at| index_at(at % width, at / width)).collect();
    let mut resized =
        IndexedBitmap::new(width, height, indices, picture.palette().to_vec(), picture.ranges().to_vec())?;
    resized.set_hours(picture.hours().to_vec())?;
    Ok(resized)
}

/// A frame of more than 256 colours is reduced to that many.
fn still_gif(frame: &Bitmap) -> retroraster::Result<Vec<u8>> {
    Ok(formats::encode_gif(&quantize(frame, QuantizeOptions::new(256))?, GifOptions::default())?.0)
}
