use crate::data::{Bitmap, Font, Glyph, Rect, Result, require};

impl Font {
    /// The font of an image that is a grid of cells of `width` by `height`, with `characters` in reading order.
    ///
    /// A line break skips the rest of a row. A character that comes twice keeps its first cell.
    pub fn from_grid(image: Bitmap, width: u32, height: u32, characters: &str) -> Result<Self> {
        require((1..=image.width()).contains(&width), &("width", "from 1 to the image's"))?;
        require((1..=image.height()).contains(&height), &("height", "from 1 to the image's"))?;
        let (columns, rows) = (image.width() / width, image.height() / height);
        let (mut font, mut cell) = (Self::new(image, height, []), 0u32);
        for line in characters.lines() {
            let first = cell;
            for character in line.chars() {
                require(cell < columns * rows, &("characters", "no more than the image has cells"))?;
                let crop = Rect::new((cell % columns * width) as i32, (cell / columns * height) as i32, width, height);
                font.glyphs.entry(character).or_insert(Glyph::new(crop, (0, 0), width as i32));
                cell += 1;
            }
            cell = cell.max(first + 1).next_multiple_of(columns).min(columns * rows);
        }
        Ok(font)
    }
}
