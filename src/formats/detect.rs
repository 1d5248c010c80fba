use super::error::{Code, FormatError};
use super::{cub, text};
use crate::data::limits::FILE_BYTES;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A PNG picture.
    Png,
    /// A GIF picture.
    Gif,
    /// A Windows or OS/2 bitmap.
    Bmp,
    /// An IFF file, such as an ILBM or PBM picture.
    Iff,
    /// An X PixMap, or MLX42's XPM42.
    Xpm,
    /// An Aseprite sprite.
    Aseprite,
    /// A CanvasCycle scene.
    CanvasCycle,
    /// A cub3D scene.
    Cub,
    /// A Tiled map, as XML or JSON.
    Tiled,
    /// A Tiled tileset, which is read only as part of a map.
    TiledTileset,
    /// A JPEG picture, which is recognised but not read.
    Jpeg,
    /// A WebP picture, which is recognised but not read.
    Webp,
    /// The JSON of an atlas, as Aseprite and TexturePacker write it.
    Atlas,
    /// A BMFont font. Its binary form is recognised but not read.
    BmFont,
    /// A BDF font.
    Bdf,
}

impl Format {
    /// The format as the npm package spells it, such as `canvas-cycle`.
    pub fn as_str(self) -> &'static str {
        self.names().0
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Png => ("png", "a PNG picture"),
            Self::Gif => ("gif", "a GIF picture"),
            Self::Bmp => ("bmp", "a BMP picture"),
            Self::Iff => ("iff", "an IFF file"),
            Self::Xpm => ("xpm", "an XPM picture"),
            Self::Aseprite => ("aseprite", "an Aseprite sprite"),
            Self::CanvasCycle => ("canvas-cycle", "a CanvasCycle scene"),
            Self::Cub => ("cub", "a cub3D scene"),
            Self::Tiled => ("tiled", "a Tiled map"),
            Self::TiledTileset => ("tiled-tileset", "a Tiled tileset"),
            Self::Jpeg => ("jpeg", "a JPEG picture"),
            Self::Webp => ("webp", "a WebP picture"),
            Self::Atlas => ("atlas", "the JSON of an atlas"),
            Self::BmFont => ("bmfont", "a BMFont font"),
            Self::Bdf => ("bdf", "a BDF font"),
        }
    }

    pub(super) fn instead_of(self, wanted: &str) -> FormatError {
        Code::UnknownFormat.because(format!("the file is {}, not {wanted}", self.names().1))
    }
}

/// What kind of file this is, by its content. The file may still turn out to be damaged.
pub fn detect_format(bytes: &[u8]) -> Option<Format> {
    Some(match bytes {
        [0x89, b'P', b'N', b'G', ..] => Format::Png,
        [b'G', b'I', b'F', b'8', ..] => Format::Gif,
        [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, _, 12..=124, 0, 0, 0, ..] => Format::Bmp,
        [b'B', b'M', b'F', ..8, ..] => Format::BmFont,
        [b'F', b'O', b'R', b'M', ..8, ..] => Format::Iff,
        [_, _, _, ..8, 0xe0, 0xa5, ..] => Format::Aseprite,
        [0xff, 0xd8, 0xff, ..] => Format::Jpeg,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Format::Webp,
        _ => return detect_text(text::decode(&bytes[..bytes.len().min(FILE_BYTES)]).ok()?.trim_start()),
    })
}

fn detect_text(text: &str) -> Option<Format> {
    let has = |word: &str| text.contains(word);
    if text.starts_with('<') {
        let has_tag = |tag: &str| text.split(tag).skip(1).any(|rest| rest.starts_with(char::is_whitespace));
        return if has_tag("<map") && has("tilewidth") {
            Some(Format::Tiled)
        } else if has("<font") && (has_tag("<common") || has_tag("<info")) {
            Some(Format::BmFont)
        } else {
            has_tag("<tileset").then_some(Format::TiledTileset)
        };
    }
    let mut first_words = text.lines().filter_map(|line| line.split_whitespace().next());
    match first_words.find(|&word| word != "COMMENT") {
        Some("STARTFONT") => return Some(Format::Bdf),
        Some("info" | "common") if has("face=") || has("lineHeight=") => return Some(Format::BmFont),
        _ => {}
    }
    let before_brace = text.split_once('{').map(|(before, _)| before);
    let declares_strings =
        before_brace.is_some_and(|head| head.contains("char") && head.contains('*') && head.contains('['));
    if declares_strings
        || (text.starts_with('/') && has("/* XPM"))
        || text.starts_with("! XPM")
        || text.starts_with("!XPM42")
    {
        return Some(Format::Xpm);
    }
    if before_brace.is_some() {
        if has("\"layers\"") && (has("\"tilewidth\"") || has("\"tilelayer\"")) {
            return Some(Format::Tiled);
        } else if has("\"tilewidth\"") {
            return Some(Format::TiledTileset);
        } else if has("\"frames\"") && has("\"frame\"") {
            return Some(Format::Atlas);
        } else if has("colors") && (has("pixels") || has("cycles")) {
            return Some(Format::CanvasCycle);
        }
    }
    cub::looks_like_scene(text).then_some(Format::Cub)
}
