//! A file, read and decoded.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use retroraster::formats::{self, CubOptions, Format, FormatError, TiledLevel, TiledMap, Warning};
use retroraster::limits::IMAGE_SIDE;
use retroraster::{Bitmap, IndexedBitmap, Level, TileGrid};

use crate::args::{Kind, Look};
use crate::files;
use crate::report::{Refusal, Source};

/// The longest side, in pixels, of a Tiled map that is drawn into one picture to be a floor.
const LARGEST_BAKED: u32 = 4096;

pub enum Content {
    /// A level, and the size that its file asks for.
    Maze(Level<Rc<Bitmap>>, Option<(u32, u32)>),
    TiledMaze(Box<TiledLevel>),
    Cycling(IndexedBitmap),
    Still(Bitmap),
    Floor(Bitmap),
    /// A tileset, and the grid of a map that is too large to draw into one picture.
    TileFloor(Bitmap, TileGrid),
}

pub struct Document {
    pub content: Content,
    /// A picture's pixel's width divided by its height, if that is not 1.
    pub pixel_aspect: Option<f64>,
    /// The file itself, and then each that it named.
    pub inputs: Vec<PathBuf>,
    /// Whole lines, safe to print.
    pub warnings: String,
}

impl Document {
    pub fn open(path: &Path, look: &Look) -> Result<Self, Refusal> {
        let bytes = files::read(path).map_err(|error| Refusal::about(path, error))?;
        let source = Source { path, bytes: &bytes };
        let mut inputs = vec![path.to_owned()];
        let (content, warnings) = decode(&source, look, &mut inputs)?;
        Ok(Self {
            content,
            pixel_aspect: formats::pixel_aspect(&bytes),
            inputs,
            warnings: source.describe("warning", &warnings),
        })
    }
}

/// Adds to `named` each other file that it reads.
pub fn decode(source: &Source, look: &Look, named: &mut Vec<PathBuf>) -> Result<(Content, Vec<Warning>), Refusal> {
    let &Source { path, bytes } = source;
    let refuse = |error: FormatError| source.refuse(&error);
    let read_named = |name: &str| files::read(named.push_mut(files::find_named(path, name)?));
    let is_named_cub = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("cub"));
    // A scene too broken to be recognised still deserves the scene reader's message.
    let format = formats::detect_format(bytes).or(is_named_cub.then_some(Format::Cub));
    let (bitmap, warnings) = match format {
        Some(Format::Cub) => {
            let mut options = CubOptions::default();
            options.walls = look.walls();
            let scene = formats::load_cub(bytes, read_named, options).map_err(refuse)?;
            return Ok((Content::Maze(scene.level, scene.size), scene.warnings));
        }
        Some(Format::Tiled) if look.kind.map_or_else(|| formats::is_tiled_level(bytes), |kind| kind == Kind::Level) => {
            let mut tiled = formats::load_tiled_level(bytes, read_named).map_err(refuse)?;
            let warnings = std::mem::take(&mut tiled.warnings);
            return Ok((Content::TiledMaze(Box::new(tiled)), warnings));
        }
        _ if look.kind == Some(Kind::Level) => {
            return Err(Refusal::about(path, "only a Tiled map or a scene can be a level"));
        }
        Some(Format::Tiled) if look.kind == Some(Kind::Picture) => {
            let tiled = formats::load_tiled(bytes, read_named).map_err(refuse)?;
            (tiled.map, tiled.warnings)
        }
        Some(Format::Tiled) => match formats::load_large_tiled(bytes, read_named, LARGEST_BAKED).map_err(refuse)? {
            TiledMap { map, grid: Some(grid), warnings, .. } => return Ok((Content::TileFloor(map, grid), warnings)),
            TiledMap { map, warnings, .. } => (map, warnings),
        },
        Some(Format::Jpeg | Format::Webp) => {
            (decode_photo(bytes).map_err(|error| Refusal::about(path, error))?, Vec::new())
        }
        _ => {
            // If the file is at fault, and not merely true colour, `decode_bitmap` says so.
            if let Ok((picture, warnings)) = formats::decode_indexed(bytes) {
                let is_painting = !picture.ranges().is_empty() || format == Some(Format::Iff);
                if look.kind.map_or(is_painting, |kind| kind == Kind::Picture) {
                    return Ok((Content::Cycling(picture), warnings));
                }
            }
            (formats::decode_bitmap(bytes).map_err(refuse)?, Vec::new())
        }
    };
    let is_picture = look.kind.map_or(format == Some(Format::Iff), |kind| kind == Kind::Picture);
    Ok((if is_picture { Content::Still(bitmap) } else { Content::Floor(bitmap) }, warnings))
}

/// The library leaves these formats to the browser, and here there is none.
fn decode_photo(bytes: &[u8]) -> Result<Bitmap, Box<dyn std::error::Error>> {
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(IMAGE_SIDE), Some(IMAGE_SIDE));
    let mut reader = image::ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);
    let photo = reader.decode()?.into_rgba8();
    Ok(Bitmap::from_rgba(photo.width(), photo.height(), &photo)?)
}
