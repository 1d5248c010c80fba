//! Frames as text for a terminal.

mod encoder;
mod ink;

pub use encoder::HalfBlockEncoder;
pub use ink::TerminalColors;
