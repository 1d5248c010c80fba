use std::borrow::Cow;
use std::rc::Rc;

use super::TextOptions;
use super::built_in::BUILT_IN;
use super::lines::Lines;
use crate::data::{Font, Glyph, Rect, Result, SortKey, memory, require};
use crate::pixel::Texels;
use crate::record::Rule;

/// What an offset, an advance or a kerning may be.
pub(crate) const METRIC: Rule =
    Rule { least: -32768.0, most: 32768.0, is_whole: true, wording: "a whole number from -32768 to 32768" };

/// Ink is read in fours.
pub(super) const INK_SLACK: usize = 3;

/// Characters that only steer others: the carriage return, the soft hyphen, joiners, variation selectors and the
/// byte order mark. Fonts seldom have them.
const UNSEEN: [char; 9] =
    ['\r', '\u{ad}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{fe0e}', '\u{fe0f}', '\u{feff}'];
/// Blanks, and how many spaces wide each is in a font that lacks it.
const BLANKS: [(char, i32); 4] = [(' ', 1), ('\u{a0}', 1), ('\u{3000}', 2), ('\t', 4)];

/// A [`Font`] made ready to draw. A clone is the same one, and the default is the built-in font.
///
/// ```
/// use retroraster::{Bitmap, Color, Font, Stage, TextOptions, Typeface};
///
/// let sheet = Bitmap::new(16, 8, Color::hex(0xffffff))?;
/// let typeface = Typeface::new(&Font::from_grid(sheet, 8, 8, "가나")?)?;
/// assert_eq!(typeface.measure("나가\n가", TextOptions::default())?, (16, 16));
///
/// let mut stage = Stage::new(32, 32)?;
/// stage.text_in(&typeface, "가나", 0, 0, Color::hex(0xff0000), TextOptions::default())?;
/// stage.render()?;
/// assert_eq!(stage.frame().get(15, 7), Some(Color::hex(0xff0000)));
/// # Ok::<(), retroraster::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Typeface(Option<Rc<Tables>>);

pub(super) struct Tables {
    /// [`INK_SLACK`] more follow the last glyph's.
    pub ink: Cow<'static, [u32]>,
    /// Whether every texel is either white or transparent.
    pub is_stencil: bool,
    /// Sorted by character.
    pub letters: Cow<'static, [Letter]>,
    pub missing: Letter,
    /// Sorted by [`pair_key`], with the bits of each amount. The stage sorts this type, so the wasm needs no other sort.
    pub kerning: Vec<SortKey>,
    pub line_height: i64,
    /// How much of a line's last advance, and of the last line's height, is known to be empty, and is not measured.
    pub gap: i64,
}

/// A glyph, with its place in the ink.
#[derive(Clone, Copy)]
pub(super) struct Letter {
    pub character: char,
    pub start: u32,
    pub pitch: u16,
    pub width: u16,
    pub height: u16,
    pub offset: (i32, i32),
    pub advance: i32,
}

impl Letter {
    pub const fn blank(character: char, advance: i32) -> Self {
        Self { character, start: 0, pitch: 0, width: 0, height: 0, offset: (0, 0), advance }
    }

    fn new(character: char, glyph: Glyph, (pitch, rows): (u32, u32)) -> Result<Self> {
        let Glyph { crop: Rect { x, y, width, height }, offset, advance } = glyph;
        let is_near = [offset.0, offset.1, advance].iter().all(|&metric| METRIC.holds(metric.into()));
        require(is_near, &("a glyph's offset and advance", METRIC.wording))?;
        if width == 0 || height == 0 {
            return Ok(Self::blank(character, advance));
        }
        require(glyph.crop.lies_within(pitch as usize, rows as usize), &("a glyph's crop", "within the font's image"))?;
        let (start, pitch) = (y as u32 * pitch + x as u32, pitch as u16);
        Ok(Self { character, start, pitch, width: width as u16, height: height as u16, offset, advance })
    }
}

impl Typeface {
    /// A copy of `font`. Its line height is from 1 to 32768, and no other distance in it is longer.
    pub fn new(font: &Font) -> Result<Self> {
        let glyphs = font.glyphs.iter().map(|(&character, &glyph)| Ok((character, glyph)));
        let kerning = font.kerning.iter().map(|(&pair, &amount)| Ok((pair, amount)));
        Self::from_parts(font.image.pixels(), font.image.width(), font.line_height, glyphs, kerning)
    }

    /// `pixels` are rows of `width`. The glyphs and the pairs may come in any order.
    pub(crate) fn from_parts(
        pixels: &[u32],
        width: u32,
        line_height: u32,
        glyphs: impl Iterator<Item = Result<(char, Glyph)>>,
        pairs: impl Iterator<Item = Result<((char, char), i32)>>,
    ) -> Result<Self> {
        require(line_height > 0 && METRIC.holds(line_height.into()), &("line_height", "from 1 to 32768"))?;
        let (mut letters, mut kerning) = (Vec::new(), Vec::new());
        for glyph in glyphs {
            let (character, glyph) = glyph?;
            memory::push(&mut letters, Letter::new(character, glyph, (width, pixels.len() as u32 / width))?)?;
        }
        for pair in pairs {
            let ((first, second), amount) = pair?;
            require(METRIC.holds(amount.into()), &("kerning", METRIC.wording))?;
            memory::push(&mut kerning, (pair_key(first, second), u64::from(amount.cast_unsigned())))?;
        }
        let (ink, drawn_box) = with_box(pixels, line_height)?;
        let own = |letters: &[Letter], character| letters.iter().find(|letter| letter.character == character).copied();
        let missing = own(&letters, char::REPLACEMENT_CHARACTER).unwrap_or(drawn_box);
        let space = own(&letters, ' ').map_or(line_height.div_ceil(3) as i32, |space| space.advance);
        for (character, spaces) in BLANKS.into_iter().chain(UNSEEN.map(|character| (character, 0))) {
            // A font that has a picture for one of the unseen means it for a chart of characters.
            letters.retain(|letter| spaces > 0 || letter.character != character);
            if own(&letters, character).is_none() {
                memory::push(&mut letters, Letter::blank(character, space * spaces))?;
            }
        }
        let mut order =
            memory::collect(letters.iter().enumerate().map(|(at, letter)| (letter.character as i64, at as u64)))?;
        order.sort_unstable();
        kerning.sort_unstable();
        let letters = memory::collect(order.iter().map(|&(_, at)| letters[at as usize]))?;
        let (ink, letters, line_height) = (ink.into(), letters.into(), line_height.into());
        let is_stencil = pixels.iter().all(|&texel| texel == u32::MAX || texel >> 24 == 0);
        Ok(Self(Some(Rc::new(Tables { ink, is_stencil, letters, missing, kerning, line_height, gap: 0 }))))
    }

    /// The width of the longest line of `text`, and the height of all its lines, without an outline.
    pub fn measure(&self, text: &str, options: TextOptions) -> Result<(u64, u64)> {
        self.measure_characters(text.chars(), options)
    }

    pub(crate) fn measure_characters(
        &self,
        text: impl Iterator<Item = char>,
        options: TextOptions,
    ) -> Result<(u64, u64)> {
        options.check()?;
        let (tables, mut characters) = (self.tables(), Vec::new());
        self.spell(text, &mut characters)?;
        let (width, height) = Lines::new(tables, &characters, &options)
            .fold((0, -tables.gap), |(width, height), line| (line.width.max(width), height + tables.line_height));
        Ok((width as u64 * u64::from(options.scale), height as u64 * u64::from(options.scale)))
    }

    /// Appends `text` to `characters`, with Hangul letters joined into the syllables that the font has.
    pub(in crate::stage) fn spell(&self, text: impl Iterator<Item = char>, characters: &mut Vec<char>) -> Result<()> {
        let start = characters.len();
        for character in text {
            memory::push(characters, character)?;
            // A font that is cut down may have a syllable and lack the one that it begins with.
            let (length, syllable) = match characters[start..] {
                _ if !('\u{1161}'..='\u{11c2}').contains(&character) => continue,
                [.., first, second, third] if let Some(open) = join(first, second) => (3, join(open, third)),
                [.., first, second] => (2, join(first, second)),
                _ => continue,
            };
            if let Some(syllable) = syllable.filter(|&syllable| self.tables().letter(syllable).character == syllable) {
                characters.truncate(characters.len() - length);
                characters.push(syllable);
            }
        }
        Ok(())
    }

    pub(super) fn tables(&self) -> &Tables {
        self.0.as_deref().unwrap_or(&BUILT_IN)
    }
}

impl std::fmt::Debug for Typeface {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Typeface").field("line_height", &self.tables().line_height).finish_non_exhaustive()
    }
}

impl Tables {
    /// A character's place among the letters.
    #[inline(always)]
    fn find(&self, character: char) -> Option<usize> {
        // Most fonts begin with all of ASCII.
        let guess = (character as usize).wrapping_sub(' ' as usize);
        if self.letters.get(guess).is_some_and(|letter| letter.character == character) {
            return Some(guess);
        }
        self.letters.binary_search_by_key(&character, |letter| letter.character).ok()
    }

    #[inline(never)]
    pub fn letter(&self, character: char) -> &Letter {
        self.find(character).map_or(&self.missing, |place| &self.letters[place])
    }

    #[inline(always)]
    pub fn kerning(&self, before: Option<char>, character: char) -> i64 {
        before.filter(|_| !self.kerning.is_empty()).map_or(0, |before| self.kerning_of(before, character))
    }

    #[inline(never)]
    fn kerning_of(&self, first: char, second: char) -> i64 {
        let place = self.kerning.binary_search_by_key(&pair_key(first, second), |pair| pair.0);
        place.map_or(0, |place| (self.kerning[place].1 as i32).into())
    }

    #[inline(always)]
    pub fn texels(&self, letter: &Letter) -> Texels<'_> {
        let Letter { start, width, height, pitch, .. } = *letter;
        Texels::with_pitch(&self.ink[start as usize..], width.into(), height.into(), pitch.into())
    }
}

fn pair_key(first: char, second: char) -> i64 {
    ((first as i64) << 32) | second as i64
}

/// `pixels`, followed by a box that suits the line height, and that box.
fn with_box(pixels: &[u32], line_height: u32) -> Result<(Vec<u32>, Letter)> {
    let height = (line_height * 2 / 3).clamp(1, 64) as u16;
    let (width, mut ink) = ((height * 2).div_ceil(3), Vec::new());
    memory::reserve(&mut ink, pixels.len() + usize::from(width * height) + INK_SLACK)?;
    ink.extend_from_slice(pixels);
    let is_edge = |at: u16| [0, width - 1].contains(&(at % width)) || [0, height - 1].contains(&(at / width));
    ink.extend((0..width * height).map(|at| if is_edge(at) { u32::MAX } else { 0 }));
    ink.extend_from_slice(&[0; INK_SLACK]);
    let (start, offset) = (pixels.len() as u32, (0, (line_height - u32::from(height)) as i32 / 2));
    let blank = Letter::blank(char::REPLACEMENT_CHARACTER, i32::from(width) + 1);
    Ok((ink, Letter { start, pitch: width, width, height, offset, ..blank }))
}

/// The Hangul syllable of a first consonant and a vowel, or of such a syllable and a last consonant.
fn join(first: char, second: char) -> Option<char> {
    const VOWELS: u32 = 21;
    const ENDINGS: u32 = 28;
    let (first, second) = (u32::from(first), u32::from(second));
    char::from_u32(match (first, second) {
        (0x1100..=0x1112, 0x1161..=0x1175) => 0xac00 + ((first - 0x1100) * VOWELS + second - 0x1161) * ENDINGS,
        (0xac00..=0xd7a3, 0x11a8..=0x11c2) if (first - 0xac00).is_multiple_of(ENDINGS) => first + second - 0x11a7,
        _ => return None,
    })
}
