//! What a BMFont's descriptor says.

use std::collections::BTreeMap;

use super::ink::{Channels, Content};
use super::tags;
use crate::formats::error::{Code, Result};
use crate::formats::font::charset::{Charset, warn_of_strays};
use crate::formats::font::{FARTHEST, FONT_GLYPHS, too_many_glyphs};
use crate::formats::named::{self, Named};
use crate::formats::reading::Reading;
use crate::formats::tree::{Node, Spot, Value};

const FONT_KERNING: usize = 1 << 18;
const PAGES: u32 = 1024;

pub struct Listed<'a> {
    pub character: char,
    pub spot: Spot<'a>,
    pub page: u32,
    /// The x, y, width and height of its texels in the page.
    pub stored: [u32; 4],
    /// A bit for each channel that it lies in.
    pub channels: u32,
    pub offset: (i32, i32),
    pub advance: i32,
}

#[derive(Default)]
pub struct Descriptor<'a> {
    pub line_height: u32,
    pub page_size: (Option<f64>, Option<f64>),
    pub channels: Channels,
    pub pages: BTreeMap<u32, Named<'a>>,
    pub glyphs: Vec<Listed<'a>>,
    pub kerning: BTreeMap<(char, char), i32>,
    charset: Charset,
    stray: Option<(u32, Spot<'a>)>,
    /// Of glyphs and of kerning pairs: how many the file says that it has, and how many have come.
    counts: [(Option<(f64, Spot<'a>)>, usize); 2],
}

impl<'a> Descriptor<'a> {
    pub fn read(source: &'a str, reading: &mut Reading) -> Result<Self> {
        let mut descriptor = Self::default();
        tags::each(source, &mut |name, tag| descriptor.take(name, tag))?;
        let lacks = |what| Code::Corrupt.because(what).at(Spot::new(source, source.len()).position());
        if descriptor.line_height == 0 {
            return Err(lacks("the font has no \"common\" tag, which gives its lineHeight"));
        }
        if descriptor.glyphs.is_empty() {
            return Err(lacks("the font has no \"char\" tag"));
        }
        warn_of_strays(descriptor.stray, reading);
        for ((said, count), things) in descriptor.counts.into_iter().zip(["glyphs", "kerning pairs"]) {
            if let Some((said, spot)) = said.filter(|&(said, _)| said > count as f64) {
                let message = format!("the font lists only {count} of its {said} {things}");
                reading.warn(Code::Truncated.because(message).at(spot.position()));
            }
        }
        Ok(descriptor)
    }

    fn take(&mut self, name: &str, tag: &Node<'a>) -> Result<()> {
        let refuse = |code: Code, message: &str| Err(code.because(message).at(tag.position_of("")));
        match name {
            "info" => {
                // Many programs write Unicode under unicode=0, but they name no charset, or list its characters.
                let is_name = |name: &&str| name.len() < 32 && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
                let charset = tag.text("charset").filter(is_name).filter(|_| tag.text("unicode") != Some("1"));
                self.charset = Charset::named(charset.unwrap_or_default());
                self.channels.outline = tag.get("outline").and_then(Value::as_number).map(|thickness| thickness > 0.0);
            }
            "common" => self.take_common(tag)?,
            "page" => {
                let id = tag.integer("id")?.unwrap_or(0);
                let file = tag.text("file").filter(|file| !file.is_empty());
                let path = named::join("", file.ok_or_else(|| tag.must_be("file", "the name of a picture"))?);
                if id >= PAGES {
                    return refuse(Code::TooLarge, &format!("the font has more than {PAGES} pages"));
                }
                if [".tga", ".dds"].iter().any(|ending| path.to_ascii_lowercase().ends_with(ending)) {
                    return refuse(Code::Unsupported, "TGA and DDS pages are not read: export the textures as PNG");
                }
                if self.pages.insert(id, (path, tag.spot("file"))).is_some() {
                    return Err(tag.must_be("id", "different for each page"));
                }
            }
            "chars" | "kernings" => {
                self.counts[usize::from(name == "kernings")].0 = tag.number("count")?.zip(Some(tag.spot("count")));
            }
            "char" => self.take_glyph(tag)?,
            "kerning" => {
                self.counts[1].1 += 1;
                if self.counts[1].1 > FONT_KERNING {
                    return refuse(Code::TooLarge, &format!("the font has more than {FONT_KERNING} kerning pairs"));
                }
                let pair = self.character(tag, "first")?.zip(self.character(tag, "second")?);
                self.kerning.extend(pair.zip(Some(pixels(tag, "amount")?).filter(|&amount| amount != 0)));
            }
            "distanceField" => {
                return refuse(Code::Unsupported, "distance field fonts are not read: export a plain one");
            }
            _ => {}
        }
        Ok(())
    }

    fn take_common(&mut self, tag: &Node) -> Result<()> {
        let line_height = pixels(tag, "lineHeight")?;
        if line_height < 1 {
            return Err(tag.must_be("lineHeight", "above 0"));
        }
        self.line_height = line_height as u32;
        self.page_size = (tag.number("scaleW")?, tag.number("scaleH")?);
        self.channels.is_packed = tag.flag("packed")?.unwrap_or(false);
        for (content, key) in self.channels.contents.iter_mut().zip(["redChnl", "greenChnl", "blueChnl", "alphaChnl"]) {
            *content = match tag.integer(key)? {
                None | Some(0) => Content::Glyph,
                Some(1) => Content::Outline,
                Some(2) => Content::Both,
                Some(3 | 4) => Content::Nothing,
                Some(_) => return Err(tag.must_be(key, "from 0 to 4")),
            };
        }
        Ok(())
    }

    fn take_glyph(&mut self, tag: &Node<'a>) -> Result<()> {
        self.counts[0].1 += 1;
        if self.counts[0].1 > FONT_GLYPHS {
            return Err(too_many_glyphs().at(tag.position_of("")));
        }
        let Some(character) = self.character(tag, "id")? else { return Ok(()) };
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| tag.required_integer(key));
        self.glyphs.push(Listed {
            character,
            spot: tag.spot(""),
            stored: [x?, y?, width?, height?],
            offset: (pixels(tag, "xoffset")?, pixels(tag, "yoffset")?),
            advance: pixels(tag, "xadvance")?,
            page: tag.integer("page")?.unwrap_or(0),
            channels: tag.integer("chnl")?.unwrap_or(0),
        });
        Ok(())
    }

    fn character(&mut self, tag: &Node<'a>, key: &str) -> Result<Option<char>> {
        // The glyph for characters that the font lacks.
        if tag.text(key) == Some("-1") {
            return Ok(Some(char::REPLACEMENT_CHARACTER));
        }
        let (code, spot) = (tag.required_integer(key)?, tag.spot(key));
        let character = self.charset.character(code, spot)?;
        self.stray = self.stray.or(character.is_none().then_some((code, spot)));
        Ok(character)
    }
}

/// Some programs write fractions, and text is drawn on whole texels.
fn pixels(tag: &Node, key: &str) -> Result<i32> {
    let number = Some(tag.required_number(key)?.round()).filter(|number| number.abs() <= FARTHEST.into());
    Ok(number.ok_or_else(|| tag.must_be(key, &format!("within ±{FARTHEST}")))? as i32)
}
