//! Mode 7 floors, palette cycling and raycasting, drawn into a linear pixel buffer.
//!
//! [`Mode7`], [`PaletteCycle`], [`Raycaster`] and [`Stage`] each draw into a [`Texture`], which any other can use.
//! The feature `formats` adds readers and writers for pictures, maps and levels, and `paint` makes ordinary
//! pictures cycle.
//!
//! ```
//! use retroraster::{Bitmap, Color, Mode7, Outside, Texture};
//!
//! let mut floor = Mode7::new(160, 100, &Texture::new(&Bitmap::new(8, 8, Color::hex(0xe8434f))?)?)?;
//! floor.set_outside(Outside::Wrap)?;
//! floor.render()?;
//! assert_eq!(floor.frame().get(80, 99), Some(Color::hex(0xe8434f)));
//! # Ok::<(), retroraster::Error>(())
//! ```

#[cfg(all(target_arch = "wasm32", not(target_feature = "simd128")))]
compile_error!(
    "retroraster needs wasm SIMD: add `-C target-feature=+simd128` to RUSTFLAGS, which overrides .cargo/config.toml"
);

mod cycle;
mod data;
#[cfg(any(feature = "embedding", test))]
#[doc(hidden)]
pub mod embedding;
#[cfg(feature = "formats")]
pub mod formats;
mod mode7;
#[cfg(feature = "paint")]
pub mod paint;
mod pixel;
mod raycast;
mod record;
mod stage;
mod terminal;
mod view;

pub use cycle::PaletteCycle;
pub use data::{
    Atlas, AtlasFrame, AtlasTag, Axis, Bitmap, Blend, CellHeights, Color, Corner, CycleMode, CycleRange, Entries,
    Error, Faces, Font, Glyph, HourPalette, IndexedBitmap, Level, LevelState, Light, Look, Opens, Region, Result,
    Shape, Sprite, Surface, TagDirection, Tile, TileFrame, TileGrid, limits,
};
pub use mode7::{Affine, Filter, Heights, Map, Mode7, Outside, Placing, Plane, Sun, TileMap};
pub use pixel::Texture;
pub use raycast::{AutomapColors, AutomapOptions, Body, Decal, DecalId, Footing, Raycaster};
pub use stage::{Align, DrawOptions, Rect, Stage, TextOptions, Typeface};
pub use terminal::{HalfBlockEncoder, TerminalColors};
pub use view::{
    Attitude, Camera, Cell, Face, Fog, Hit, Point, Projection, Ray, Sky, SkyLayer, SpriteId, Sprites, Target, View,
};
