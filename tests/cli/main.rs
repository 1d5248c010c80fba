//! The `retroraster` command, run as a user runs it.

mod check;
mod folder;
mod output;
#[cfg(unix)]
mod player;
mod render;
