//! Makes ordinary pictures cycle: [`quantize`] gives one a palette, and [`flow`] sets a part of it moving.
//!
//! ```
//! use retroraster::paint::{Direction, Flow, Preset, QuantizeOptions, flow, quantize};
//! use retroraster::{Bitmap, Color};
//!
//! let painting = Bitmap::from_fn(64, 64, |x, y| Color::rgb(x as u8, 2 * y as u8, 200))?;
//! let picture = quantize(&painting, QuantizeOptions::new(32))?;
//! let mask: Vec<u8> = (0..64 * 64).map(|at| u8::from(at % 64 < 20)).collect();
//! let downward = Direction::Path(vec![[10.0, 0.0], [10.0, 64.0]]);
//! let falls = flow(&picture, &mask, &Flow::new(Preset::Waterfall, downward))?;
//! assert!(!falls.ranges().is_empty());
//! # Ok::<(), retroraster::Error>(())
//! ```

#![forbid(unsafe_code)]

mod course;
mod flow;
mod merge;
mod noise;
mod preset;
mod quantize;
mod ramp;
mod shade;

pub use course::Direction;
pub use flow::{Flow, FlowPainter, flow};
pub use merge::{free_entries, merge_colors};
pub use preset::Preset;
pub use quantize::{QuantizeOptions, Quantizer, quantize};

/// About a millisecond's work.
const PIXELS_A_STEP: usize = 1 << 13;
