//! 2D drawing in a virtual resolution: sprites, shapes and text, sorted by order and scaled to the frame.

mod draw_options;
mod image;
mod on_texture;
mod renderer;
mod scaler;
mod shapes;
mod text;

pub use draw_options::DrawOptions;
pub use renderer::Stage;
pub use shapes::Rect;
#[cfg(any(feature = "embedding", test))]
pub(crate) use text::METRIC;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub(crate) use text::{ADVANCE, LINE_HEIGHT};
pub use text::{Align, TextOptions, Typeface};
