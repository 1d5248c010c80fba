//! A scene and its textures as a level.

use std::io;
use std::rc::Rc;

use super::placeholder::Placeholder;
use super::{CubSurface, Judge, Strictness, TexturePath, in_file_order, parse_cub};
use crate::data::{Bitmap, Color, Faces, Level, Shape, Surface, Tile};
use crate::formats::error::{Code, Result, Warning};
use crate::formats::picture::read_texture;
use crate::formats::reading::{ReadFile, Reading, fetch};

/// What `NO`, `SO`, `EA` and `WE` name. Students disagree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WallNames {
    /// `NO` is what you see when you look north.
    #[default]
    Looking,
    /// `NO` covers the side of a wall that faces north, which you see when you look south.
    Facing,
}

/// How to load a scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CubOptions {
    /// When strict, a texture that is absent or cannot be decoded is an error too.
    pub strictness: Strictness,
    /// Which sides the four wall textures cover.
    pub walls: WallNames,
}

/// A scene that is ready to walk through.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LoadedCub {
    /// `1` is a wall, `D` and `d` are doors, and other digits are sprites. Uses of one path share one bitmap.
    pub level: Level<Rc<Bitmap>>,
    /// `R`: the width and the height, each at most 8192.
    pub size: Option<(u32, u32)>,
    /// What was guessed, skipped or replaced by a placeholder, in the file's order.
    pub warnings: Vec<Warning>,
}

/// Reads a scene and its textures. `read_file` is asked once for each path, as it is written.
pub fn load_cub(
    bytes: &[u8],
    mut read_file: impl FnMut(&str) -> io::Result<Vec<u8>>,
    options: CubOptions,
) -> Result<LoadedCub> {
    load(bytes, &mut read_file, options)
}

fn load(bytes: &[u8], read_file: ReadFile, options: CubOptions) -> Result<LoadedCub> {
    let scene = parse_cub(bytes, options.strictness)?;
    let named = [&scene.north, &scene.south, &scene.east, &scene.west, &scene.door].into_iter().flatten();
    let planes = [&scene.floor, &scene.ceiling].into_iter().flatten().filter_map(|surface| match surface {
        CubSurface::Texture(texture) => Some(texture),
        CubSurface::Color(_) => None,
    });
    let mut judge = Judge { strictness: options.strictness, reading: Reading::default() };
    let textures =
        read_textures(named.chain(planes).chain(scene.sprites.iter().map(|sprite| &sprite.1)), read_file, &mut judge)?;

    let image = |texture: Option<&TexturePath>, placeholder: Placeholder| {
        let found = textures.iter().find(|(path, _)| texture.is_some_and(|texture| texture.path == *path));
        found.map_or_else(|| placeholder.draw().map(Rc::new), |(_, bitmap)| Ok(bitmap.clone()))
    };
    let wall = |texture: &Option<TexturePath>, tint| {
        image(texture.as_ref(), Placeholder::Bricks(Color::hex(tint))).map(Surface::Image)
    };
    let plane = |surface: &Option<CubSurface>, tint| match surface {
        Some(CubSurface::Texture(texture)) => {
            image(Some(texture), Placeholder::Tiles(Color::hex(tint))).map(Surface::Image)
        }
        Some(CubSurface::Color(color)) => Ok(Surface::Color(*color)),
        None => Ok(Surface::Color(Color::hex(tint))),
    };

    let (north, south) = (wall(&scene.north, 0xc8705a)?, wall(&scene.south, 0xd2b064)?);
    let (east, west) = (wall(&scene.east, 0x6ea878)?, wall(&scene.west, 0x6e8cc0)?);
    let faces = match options.walls {
        WallNames::Looking => Faces { north, south, east, west },
        WallNames::Facing => Faces { north: south, south: north, east: west, west: east },
    };
    let mut legend = vec![('1', Tile::new(Shape::Wall(faces)))];
    if scene.door.is_some() || scene.rows.iter().any(|row| row.contains(['D', 'd'])) {
        let door = Tile::new(Shape::Door(Surface::Image(image(scene.door.as_ref(), Placeholder::Door)?)));
        legend.extend([('D', door.clone()), ('d', door)]);
    }
    for (digit, texture) in &scene.sprites {
        let sprite = cut_out(image(Some(texture), Placeholder::Gem)?, &mut judge.reading);
        legend.push((*digit, Tile::new(Shape::Sprite(sprite.map_err(|fault| fault.at(texture.position))?))));
    }
    let (floor, ceiling) = (plane(&scene.floor, 0x70706a)?, Some(plane(&scene.ceiling, 0x3a3e4a)?));
    let warnings = in_file_order([&scene.warnings[..], &judge.reading.warnings].concat());
    Ok(LoadedCub { level: Level { rows: scene.rows, legend, floor, ceiling }, size: scene.size, warnings })
}

/// MiniLibX draws no alpha, so students paint a sprite on black and skip that colour.
fn cut_out(sprite: Rc<Bitmap>, reading: &mut Reading) -> Result<Rc<Bitmap>> {
    let (pixels, black) = (sprite.pixels(), Color::BLACK.pixel());
    if pixels[0] != black || pixels.iter().any(|&pixel| Color::from_pixel(pixel).alpha() < 255) {
        return Ok(sprite);
    }
    // A copy, because a wall may use the same picture.
    reading.admit(sprite.width(), sprite.height())?;
    let mut copy = Bitmap::from_rgba(sprite.width(), sprite.height(), sprite.rgba())?;
    copy.pixels_mut().iter_mut().filter(|pixel| **pixel == black).for_each(|pixel| *pixel = Color::TRANSPARENT.pixel());
    Ok(Rc::new(copy))
}

/// Each path that gives a picture, with the picture.
fn read_textures<'a>(
    textures: impl Iterator<Item = &'a TexturePath>,
    read_file: ReadFile,
    judge: &mut Judge,
) -> Result<Vec<(String, Rc<Bitmap>)>> {
    let mut textures: Vec<_> = textures.collect();
    let mut files: Vec<(&TexturePath, _)> = Vec::new();
    // In the file's order, and all before any is judged, so that a caller who fetches them can do so at once.
    while let Some(first) = textures.iter().copied().min_by_key(|texture| texture.position) {
        files.push((first, fetch(read_file, &first.path)));
        textures.retain(|texture| texture.path != first.path);
    }
    let mut bitmaps = Vec::new();
    for (TexturePath { path, position }, bytes) in files {
        match bytes.and_then(|bytes| read_texture(&bytes, path, &mut judge.reading)) {
            Ok(bitmap) => bitmaps.push((path.clone(), Rc::new(bitmap))),
            Err(fault) if fault.code == Code::TooLarge => return Err(fault.at(*position)),
            Err(fault) => judge.tolerate(fault.at(*position), "a placeholder stands in")?,
        }
    }
    Ok(bitmaps)
}
