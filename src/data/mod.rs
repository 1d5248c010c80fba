//! Plain values that the renderers and the file formats share.

mod atlas;
mod bitmap;
mod blend;
mod color;
mod cycle_range;
mod error;
mod font;
mod hours;
mod indexed;
mod level;
mod level_state;
mod light;
pub mod limits;
pub(crate) mod memory;
mod rect;
mod sprite;
mod tile_grid;

pub use atlas::{Atlas, AtlasFrame, AtlasTag, TagDirection};
pub use bitmap::Bitmap;
pub use blend::Blend;
pub use color::Color;
pub use cycle_range::{CycleMode, CycleRange, Entries};
pub(crate) use error::require;
pub use error::{Error, Result};
pub use font::{Font, Glyph};
pub use hours::HourPalette;
pub use indexed::IndexedBitmap;
pub use level::{Axis, CellHeights, Corner, Faces, Level, Opens, Shape, Surface, Tile};
pub use level_state::LevelState;
#[cfg(any(test, feature = "formats"))]
pub(crate) use level_state::STATE_VERSION;
pub(crate) use level_state::{Digest, Part, Run};
pub use light::Light;
pub use rect::{Rect, Region};
pub(crate) use sprite::Figure;
pub use sprite::{Look, Sprite};

/// A rank, and what breaks a tie. All that is sorted has this one type, because each would bring its own copy of the sort.
pub(crate) type SortKey = (i64, u64);
pub use tile_grid::{TileFrame, TileGrid};
