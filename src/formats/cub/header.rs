//! The `IDENTIFIER value` lines.

use super::lines::{Line, extension_end};
use super::{CubScene, CubSurface, Judge, TexturePath};
use crate::data::Color;
use crate::data::limits::IMAGE_SIDE;
use crate::formats::error::{Code, Position, Result};
use crate::formats::text::quoted;

const REQUIRED: [&str; 6] = ["NO", "SO", "WE", "EA", "F", "C"];
/// The 2020 subject has these as well.
const OLD_SUBJECT: [&str; 2] = ["R", "S"];
const BONUS: [&str; 5] = ["FT", "FL", "CE", "D", "DO"];

pub fn is_identifier(word: &str) -> bool {
    REQUIRED.contains(&word) || OLD_SUBJECT.contains(&word) || BONUS.contains(&word)
}

#[derive(Default)]
pub struct Header {
    scene: CubScene,
    /// Each identifier so far, and where it stands.
    seen: Vec<(String, Position)>,
}

impl Header {
    pub fn read(&mut self, line: &Line, judge: &mut Judge) -> Result<()> {
        let (identifier, value) = line.words();
        let place = line.position_of(identifier);
        let is_digit = matches!(identifier.as_bytes(), [b'2'..=b'9']);
        if !is_identifier(identifier) && !is_digit {
            return judge
                .tolerate(Code::UnknownIdentifier.because(unknown(identifier)).at(place), "the line is skipped");
        }
        if judge.is_strict() && (is_digit || BONUS.contains(&identifier)) {
            return Err(Code::UnknownIdentifier.because(format!("{identifier} belongs to the bonus part")).at(place));
        }
        if value.is_empty() {
            return Err(Code::MissingValue.because(format!("{identifier} has no value")).at(line.position_of(value)));
        }
        match self.place_of(identifier) {
            Some(first) => {
                let message = format!("{identifier} is already given on line {}", first.line);
                judge.tolerate(Code::DuplicateIdentifier.because(message).at(place), "the later one is used")?;
            }
            None => self.seen.push((identifier.into(), place)),
        }

        let texture = |path: &str| TexturePath { path: path.into(), position: line.position_of(value) };
        let scene = &mut self.scene;
        match identifier {
            "NO" => scene.north = Some(texture(value)),
            "SO" => scene.south = Some(texture(value)),
            "EA" => scene.east = Some(texture(value)),
            "WE" => scene.west = Some(texture(value)),
            "D" | "DO" => scene.door = Some(texture(value)),
            "R" => scene.size = Some(size(line, value)?),
            "F" | "FT" | "FL" | "C" | "CE" => {
                let surface = if identifier.starts_with('F') { &mut scene.floor } else { &mut scene.ceiling };
                if !judge.is_strict() && is_path(value) {
                    *surface = Some(CubSurface::Texture(texture(value)));
                } else {
                    let color = color(line, value)?;
                    // A scene with both `FT` and `F` means the texture, whichever comes first.
                    if !matches!(surface, Some(CubSurface::Texture(_))) {
                        *surface = Some(CubSurface::Color(color));
                    }
                }
            }
            _ => {
                let digit = identifier.parse().ok().filter(|_| is_digit).unwrap_or('2');
                let first_frame = extension_end(value).filter(|_| is_digit).map_or(value, |end| &value[..end]);
                scene.sprites.retain(|(other, _)| *other != digit);
                scene.sprites.push((digit, texture(first_frame)));
            }
        }
        Ok(())
    }

    /// Checks that nothing is missing. `end` is where the grid starts.
    pub fn finish(self, end: Position, judge: &mut Judge) -> Result<CubScene> {
        let scene = &self.scene;
        let walls = [&scene.north, &scene.south, &scene.west, &scene.east].map(Option::is_some);
        let given = walls.into_iter().chain([scene.floor.is_some(), scene.ceiling.is_some()]);
        let missing: Vec<_> =
            REQUIRED.into_iter().zip(given).filter(|(_, given)| !given).map(|(name, _)| name).collect();
        if !missing.is_empty() {
            let message = format!("the header lacks {}", missing.join(", "));
            judge.tolerate(Code::MissingIdentifier.because(message).at(end), "placeholders stand in")?;
        }
        match OLD_SUBJECT.map(|identifier| self.place_of(identifier)) {
            [Some(place), None] | [None, Some(place)] if judge.is_strict() => {
                Err(Code::MissingIdentifier.because("R and S must come both or not at all").at(place))
            }
            _ => Ok(self.scene),
        }
    }

    fn place_of(&self, identifier: &str) -> Option<Position> {
        self.seen.iter().find(|(seen, _)| seen == identifier).map(|(_, place)| *place)
    }
}

fn unknown(word: &str) -> String {
    let is_glued = |name: &str| word.strip_prefix(name).is_some_and(|rest| rest.contains(['/', ',']));
    let hint = REQUIRED.into_iter().find_map(|name| {
        let capitals = name.eq_ignore_ascii_case(word).then(|| format!(" (write {name} in capitals)"));
        capitals.or_else(|| is_glued(name).then(|| format!(" (put a space after {name})")))
    });
    format!("{} is not an identifier{}", quoted(word), hint.unwrap_or_default())
}

fn is_path(value: &str) -> bool {
    let is_bare_name = !value.contains(',') && value.starts_with(char::is_alphabetic);
    value.contains('/') || extension_end(value).is_some() || is_bare_name
}

/// Digits of any length. What does not fit is the largest number.
fn natural(digits: &str) -> Option<u32> {
    (!digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit()))
        .then(|| digits.parse().unwrap_or(u32::MAX))
}

fn color(line: &Line, value: &str) -> Result<Color> {
    let fault = |message: String, part: &str| Code::BadColor.because(message).at(line.position_of(part));
    let parts: Vec<_> = value.splitn(4, ',').map(str::trim).collect();
    let [red, green, blue] = parts[..] else {
        return Err(fault(
            format!("a colour is three numbers with commas, such as 220,100,0, not {}", quoted(value)),
            value,
        ));
    };
    let channel = |part: &str| {
        let level = natural(part).and_then(|level| u8::try_from(level).ok());
        level.ok_or_else(|| fault(format!("{} is not a number from 0 to 255", quoted(part)), part))
    };
    Ok(Color::rgb(channel(red)?, channel(green)?, channel(blue)?))
}

fn size(line: &Line, value: &str) -> Result<(u32, u32)> {
    let mut sides = value.split_whitespace().map(|side| natural(side).filter(|&side| side > 0));
    match [sides.next(), sides.next(), sides.next()] {
        [Some(Some(width)), Some(Some(height)), None] => Ok((width.min(IMAGE_SIDE), height.min(IMAGE_SIDE))),
        _ => {
            let message = format!("R takes a width and a height above 0, such as 640 480, not {}", quoted(value));
            Err(Code::BadResolution.because(message).at(line.position_of(value)))
        }
    }
}
