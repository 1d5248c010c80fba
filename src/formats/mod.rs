//! Bytes to plain data and back: pictures, atlases, fonts, cub3D scenes and Tiled maps.
//!
//! A file's format is told by its content. A refusal is a [`FormatError`] that says what is wrong and where.
//!
//! ```
//! use retroraster::formats::{decode_bitmap, encode_png};
//! use retroraster::{Bitmap, Color};
//!
//! let bitmap = Bitmap::new(4, 4, Color::hex(0xff8800))?;
//! assert_eq!(decode_bitmap(&encode_png(&bitmap)?)?, bitmap);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod atlas;
mod composite;
mod cub;
mod detect;
mod error;
mod font;
mod gif_loop;
mod level_state;
mod named;
mod picture;
mod reading;
mod sheet;
mod sort;
mod text;
mod tiled;
mod tree;

pub use atlas::load_atlas;
pub use cub::{CubOptions, CubScene, CubSurface, LoadedCub, Strictness, TexturePath, WallNames, load_cub, parse_cub};
pub use detect::{Format, detect_format};
pub use error::{Code, FormatError, Position, Warning};
pub use font::load_font;
pub use gif_loop::{GifEncoder, GifOptions, LoopPlan, encode_gif, plan_loop};
pub use level_state::{decode_level_state, encode_level_state};
pub use picture::{
    LayerMask, decode_bitmap, decode_indexed, decode_layers, encode_bmp, encode_indexed_png, encode_png, pixel_aspect,
};
pub use tiled::{
    TiledFrame, TiledLayer, TiledLevel, TiledMap, TiledObject, TiledProperties, TiledProperty, TiledShape, TiledSprite,
    TiledStart, TiledTile, is_tiled_level, load_large_tiled, load_tiled, load_tiled_level,
};
