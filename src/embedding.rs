//! The crate as the npm package sees it: the values that cross, and what the bindings need of the private parts.
//!
//! `js/generated` is written from what is declared here and by `record!`, so JavaScript matches nothing by hand.
//!
//! This is not part of the Rust API: any release may change it.

mod cycle;
mod floor;
mod form;
mod level;
mod lights;
mod play;
mod sprites;
mod stage;
mod typeface;
#[cfg(test)]
pub(crate) mod typescript;
mod view;

pub use cycle::{colors, indexed_picture, ranges};
pub use floor::{OutsideName, Scanlines, heights, tile_grid};
pub use form::{Choice, Extent, Flat, Form, Options, Place, Rare, RoundedDown};
pub(crate) use form::{choices, fields, first};
pub use level::{LevelParts, row_of};
pub use lights::SharedLights;
pub use play::{decal, decal_id, level_state, marks, number_of, numbers_of};
pub use sprites::SharedSprites;
pub use stage::{RecordedStage, draw_on_texture};
pub use typeface::{measure, typeface};
pub use view::{Viewer, Viewpoint, ray, sky};

pub use crate::data::memory::{filled, push, require_slack};
use crate::{Color, Error, Result, Texture};

/// How many doubles the mailbox holds, in which one value at a time crosses.
pub const MAILBOX: usize = 64;

/// A texture of one texel.
pub fn plain_texture(color: Color) -> Result<Texture> {
    Texture::plain(color)
}

/// Says that the pixels may be written from outside at any time.
pub fn expose(texture: &Texture) -> Result<()> {
    texture.write()?.expose();
    Ok(())
}

/// An error's message, with the field named as JavaScript names it.
pub fn message(error: &Error) -> String {
    match error {
        Error::Invalid((field, expected)) => format!("{} must be {expected}", camel_case(field)),
        _ => error.to_string(),
    }
}

fn camel_case(name: &str) -> String {
    let before = std::iter::once(' ').chain(name.chars());
    let letters = name.chars().zip(before).filter(|&(letter, _)| letter != '_');
    letters.map(|(letter, before)| if before == '_' { letter.to_ascii_uppercase() } else { letter }).collect()
}
