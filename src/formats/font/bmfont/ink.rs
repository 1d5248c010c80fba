//! From the channels of a BMFont's page to ink with alpha.

use crate::data::{Bitmap, Color};
use crate::formats::font::white;

const ALPHA: usize = 3;

/// What a channel holds.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Content {
    #[default]
    Glyph,
    /// The glyph grown by its outline.
    Outline,
    /// The outline's cover in the lower half of the values, and the glyph's in the upper.
    Both,
    Nothing,
}

#[derive(Default)]
pub struct Channels {
    /// Red, green, blue and alpha.
    pub contents: [Content; 4],
    /// Whether each channel has glyphs of its own. All then hold what alpha is said to.
    pub is_packed: bool,
    /// Whether the glyphs have an outline, if the file says.
    pub outline: Option<bool>,
}

/// What a page's pixels show. Many programs write the same four contents whatever they export.
pub struct Survey {
    has_alpha: bool,
    is_grey: bool,
    /// By channel. The descriptor does not say.
    is_inverted: [bool; 4],
}

impl Survey {
    /// `blank` is a pixel that no glyph lies on.
    pub fn new(page: &Bitmap, blank: Option<u32>, channels: &Channels) -> Self {
        let (pixels, _) = page.rgba().as_chunks::<4>();
        // That pixel is not enough: games keep a white dot, or other art, beside their glyphs.
        let is_inverted = |channel: usize| {
            (channel != ALPHA || channels.is_packed)
                && blank.is_some_and(|pixel| pixel.to_le_bytes()[channel] == 255)
                && 2 * pixels.iter().filter(|pixel| pixel[channel] == 255).count() >= pixels.len()
        };
        Self {
            has_alpha: pixels.iter().any(|pixel| pixel[ALPHA] != pixels[0][ALPHA]),
            is_grey: pixels.iter().all(|[red, green, blue, _]| red == green && green == blue),
            is_inverted: std::array::from_fn(is_inverted),
        }
    }
}

/// How to read one glyph's pixels.
#[derive(Clone, Copy)]
pub enum Ink {
    /// As they are.
    Colors,
    /// One channel is the cover. Where another has the glyph alone, the rest is a black outline.
    Cover { cover: usize, glyph: Option<usize> },
    /// One channel has [`Content::Both`].
    Both(usize),
}

impl Ink {
    /// `mask` is the glyph's `chnl`, and `pixels` are its own.
    pub fn choose<'a>(channels: &Channels, page: &Survey, mask: u32, pixels: impl Iterator<Item = &'a u32>) -> Self {
        let Channels { contents, is_packed, outline } = *channels;
        let alone = |channel, content| match content {
            Content::Both if outline != Some(false) => Self::Both(channel),
            _ => Self::Cover { cover: channel, glyph: None },
        };
        if is_packed {
            let channel = [4, 2, 1, 8].iter().position(|&bit| bit == mask);
            return channel.map_or(Self::Colors, |channel| alone(channel, contents[ALPHA]));
        }
        if !page.has_alpha && page.is_grey {
            // An 8-bit page holds what alpha is said to.
            return alone(0, if contents[ALPHA] == Content::Nothing { contents[0] } else { contents[ALPHA] });
        }
        let colors_agree = contents[0] == contents[1] && contents[1] == contents[2];
        if !colors_agree {
            let usable = if page.has_alpha { &contents[..] } else { &contents[..ALPHA] };
            let find = |wanted| usable.iter().rposition(|&content| content == wanted);
            match (find(Content::Outline), find(Content::Both), find(Content::Glyph)) {
                (Some(cover), _, glyph @ Some(_)) if outline != Some(false) => return Self::Cover { cover, glyph },
                (_, Some(channel), _) | (_, _, Some(channel)) | (Some(channel), _, _) => {
                    return alone(channel, contents[channel]);
                }
                _ => {}
            }
        }
        // Colour that only copies alpha, or is the one black or white that it is said to be, is not the font's own.
        let (mut copies_alpha, mut is_black, mut is_white) = (true, true, true);
        for [red, green, blue, alpha] in pixels.map(|pixel| pixel.to_le_bytes()).filter(|pixel| pixel[ALPHA] > 0) {
            copies_alpha &= [red, green, blue] == [alpha; 3];
            is_black &= [red, green, blue] == [0; 3];
            is_white &= [red, green, blue] == [255; 3];
        }
        let is_plain = copies_alpha || contents[0] == Content::Nothing && (is_black || is_white);
        if page.has_alpha && is_plain { alone(ALPHA, contents[ALPHA]) } else { Self::Colors }
    }

    pub fn read(self, pixel: u32, page: &Survey) -> u32 {
        let value = |channel: usize| {
            let value = pixel.to_le_bytes()[channel];
            if page.is_inverted[channel] { 255 - value } else { value }
        };
        let grey = |level, alpha| if alpha == 0 { white(0) } else { Color::rgba(level, level, level, alpha).pixel() };
        match self {
            Self::Colors => pixel,
            Self::Cover { cover, glyph: None } => white(value(cover)),
            Self::Cover { cover, glyph: Some(glyph) } => grey(value(glyph), value(cover)),
            Self::Both(channel) => match value(channel) {
                low @ ..128 => grey(0, (u32::from(low) * 255 / 127) as u8),
                high => grey((u32::from(high - 128) * 255 / 127) as u8, 255),
            },
        }
    }
}
