//! 2D drawing in a virtual resolution: sprites, shapes and text, sorted by order and scaled to the frame.

mod font;
mod image;
mod renderer;
mod scaler;
mod shapes;
mod text;

#[cfg(all(test, not(target_arch = "wasm32")))]
pub(crate) use font::{ADVANCE, LINE_HEIGHT};
pub use image::DrawOptions;
pub use renderer::Stage;
pub use shapes::Rect;
pub use text::{Align, TextOptions};
