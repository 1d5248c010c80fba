//! Plain values that the renderers and the file formats share.

mod bitmap;
mod blend;
mod color;
mod cycle_range;
mod error;
mod indexed;
mod level;
pub mod limits;
pub(crate) mod memory;
mod rect;

pub use bitmap::Bitmap;
pub use blend::Blend;
pub use color::Color;
pub use cycle_range::{CycleMode, CycleRange, Entries};
pub(crate) use error::require;
pub use error::{Error, Result};
pub use indexed::IndexedBitmap;
pub use level::{Faces, Level, Shape, Surface, Tile};
pub use rect::{Rect, Region};
