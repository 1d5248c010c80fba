//! The custom properties that a level takes its numbers and choices from.

use std::ops::RangeInclusive;

use crate::data::{Blend, Color, Look};
use crate::formats::error::{Code, FormatError, Result};
use crate::formats::text::quoted;
use crate::formats::tiled::{TiledProperty, color_of};

const BLENDS: [(&str, Blend); 4] =
    [("cutout", Blend::Cutout), ("alpha", Blend::Alpha), ("add", Blend::Add), ("multiply", Blend::Multiply)];

/// A list of properties, and what a refusal calls their owner.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub owner: Owner<'a>,
    /// A class counts as a property of that name that is true.
    pub class: &'a str,
    pub properties: &'a [(String, TiledProperty)],
}

#[derive(Clone, Copy)]
pub enum Owner<'a> {
    Map,
    Layer(&'a str),
    /// A global id, and the one that Tiled shows.
    Tile(u32, u32),
    Object(u32),
}

/// Sources of which the first that has a property decides it. Names and words may be in any letter case, and a number
/// or a flag may be typed as a string, which is what Tiled makes a new property.
pub struct Settings<'a>(pub Vec<Source<'a>>);

impl Settings<'_> {
    pub fn number(&self, name: &str, range: RangeInclusive<f64>) -> Result<Option<f64>> {
        self.read(name, &format!("a number from {} to {}", range.start(), range.end()), &|value| {
            let number = match value {
                TiledProperty::Number(number) => *number,
                TiledProperty::Text(text) => text.trim().parse().ok()?,
                _ => return None,
            };
            range.contains(&number).then_some(number)
        })
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        let flag = self.read(name, "true or false", &|value| match value {
            TiledProperty::Bool(flag) => Some(*flag),
            TiledProperty::Text(text) => text.trim().to_ascii_lowercase().parse().ok(),
            _ => None,
        })?;
        Ok(flag.or(self.0.iter().any(|source| source.class.eq_ignore_ascii_case(name)).then_some(true)))
    }

    pub fn color(&self, name: &str) -> Result<Option<Color>> {
        self.read(name, "a colour such as #ff8800", &|value| text_of(value).and_then(color_of))
    }

    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
        let place = self.place_among(name, &words)?;
        Ok(place.map(|place| choices[place].1))
    }

    /// What sprites and thin walls share.
    pub fn look(&self) -> Result<Look> {
        let plain = Look::DEFAULT;
        Ok(Look {
            opacity: self.number("opacity", 0.0..=1.0)?.unwrap_or(plain.opacity),
            blend: self.choice("blend", &BLENDS)?.unwrap_or(plain.blend),
            tint: self.color("tint")?.unwrap_or(plain.tint),
            lit: self.flag("lit")?.unwrap_or(plain.lit),
            ..plain
        })
    }

    /// Whose property decides.
    pub fn owner_of(&self, name: &str) -> Option<Owner<'_>> {
        self.find(name).map(|(owner, _)| owner)
    }

    pub fn refusal(&self, name: &str, expected: &str) -> FormatError {
        let owner = match self.owner_of(name) {
            Some(Owner::Layer(layer)) => format!("the layer {}", quoted(layer)),
            Some(Owner::Tile(_, index)) => format!("the tile with ID {index}"),
            Some(Owner::Object(id)) => format!("the object with ID {id}"),
            _ => "the map".into(),
        };
        Code::Corrupt.because(format!("the property {} of {owner} must be {expected}", quoted(name)))
    }

    fn place_among(&self, name: &str, words: &[&str]) -> Result<Option<usize>> {
        self.read(name, &format!("one of {}", words.join(", ")), &|value| {
            words.iter().position(|word| text_of(value).is_some_and(|text| text.eq_ignore_ascii_case(word)))
        })
    }

    fn read<T>(&self, name: &str, expected: &str, convert: &dyn Fn(&TiledProperty) -> Option<T>) -> Result<Option<T>> {
        self.find(name).map(|(_, value)| convert(value).ok_or_else(|| self.refusal(name, expected))).transpose()
    }

    /// A property that was left empty is not there.
    fn find(&self, name: &str) -> Option<(Owner<'_>, &TiledProperty)> {
        let mut all =
            self.0.iter().flat_map(|source| source.properties.iter().map(|(key, value)| (source.owner, key, value)));
        all.find(|(_, key, value)| key.trim().eq_ignore_ascii_case(name) && text_of(value) != Some(""))
            .map(|(owner, _, value)| (owner, value))
    }
}

fn text_of(value: &TiledProperty) -> Option<&str> {
    if let TiledProperty::Text(text) = value { Some(text.trim()) } else { None }
}
