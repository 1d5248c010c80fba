//! The colour of one line of an XPM's colour table.

use std::sync::LazyLock;

use crate::data::Color;

/// The values of the X Window System's `rgb.txt`, and two names that ImageMagick writes.
/// A line is a name, its colour, and then the colours of that name with 1 to 4 after it. They are sorted.
static NAMED: LazyLock<Vec<(&str, &str)>> =
    LazyLock::new(|| include_str!("x11_colors.txt").lines().filter_map(|line| line.split_once(' ')).collect());

/// The words that say which kind of screen a colour is for, best first. `s` gives a symbol, not a colour.
const SCREENS: [&str; 5] = ["c", "g", "g4", "m", "s"];

/// The colour that `c light blue m white` gives for the best screen, as one word in lower case.
pub fn choose(definition: &str) -> Option<String> {
    let mut colors: [String; SCREENS.len()] = Default::default();
    let mut screen: Option<usize> = None;
    for word in definition.split_ascii_whitespace() {
        let awaits_color = screen.is_some_and(|screen| colors[screen].is_empty());
        match SCREENS.iter().position(|&key| key == word) {
            Some(next) if !awaits_color => {
                screen = Some(next);
                colors[next].clear();
            }
            _ => colors[screen?].push_str(&word.to_ascii_lowercase()),
        }
    }
    let [colors @ .., symbol] = colors;
    colors.into_iter().find(|color| !color.is_empty()).or((symbol == "none").then_some(symbol))
}

pub fn parse(word: &str) -> Option<Color> {
    if let Some(digits) = word.strip_prefix('#') {
        hex(digits)
    } else if let Some(channels) = word.strip_prefix("rgb:") {
        let mut channels = channels.splitn(3, '/').map(level);
        Some(Color::rgb(channels.next()??, channels.next()??, channels.next()??))
    } else if word == "none" || word == "transparent" {
        Some(Color::TRANSPARENT)
    } else {
        named(&word.replace("grey", "gray"))
    }
}

fn hex(digits: &str) -> Option<Color> {
    let each = digits.len() / 3;
    let channel = |place: usize| level(digits.get(place * each..(place + 1) * each)?);
    Some(Color::rgb(channel(0)?, channel(1)?, channel(2)?)).filter(|_| digits.len() == each * 3)
}

/// One channel of 1 to 4 hex digits.
fn level(digits: &str) -> Option<u8> {
    if digits.len() > 4 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let (value, most) = (u32::from_str_radix(digits, 16).ok()?, (1 << (4 * digits.len())) - 1);
    Some(((value * 255 + most / 2) / most) as u8)
}

fn named(word: &str) -> Option<Color> {
    let name = word.trim_end_matches(|character: char| character.is_ascii_digit());
    let number = if name == word { None } else { Some(word[name.len()..].parse::<u8>().ok()?) };
    let place = match (name, number) {
        // The rounding of 2.55 is what makes gray50 and gray90 the 127 and 229 of X11.
        ("gray", Some(percent @ ..=100)) => {
            return Some(Color::hex((f64::from(percent) * 2.55 + 0.5) as u32 * 0x01_0101));
        }
        (_, Some(shade @ 1..=4)) => shade,
        (_, Some(_)) => return None,
        (_, None) => 0,
    };
    let (_, colors) = NAMED[NAMED.binary_search_by_key(&name, |&(name, _)| name).ok()?];
    hex(colors.split(' ').nth(place.into())?)
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    #[test]
    fn every_name_is_found() {
        assert!(super::NAMED.len() > 140 && super::NAMED.iter().all(|(name, _)| super::parse(name).is_some()));
    }
}
