//! Wall columns, drawn a strip at a time so that the frame is written along its rows.

use std::ops::Range;

use super::{Frame, OPAQUE, Texture, Tint, U32x4, is_solid};
use crate::data::{Color, Result, memory};

#[cfg(target_arch = "wasm32")]
mod gather;
#[cfg(target_arch = "wasm32")]
mod strip;
#[cfg(target_arch = "wasm32")]
mod sweep;

/// Columns in a strip: one cache line of a row.
pub(crate) const STRIP: usize = 16;
/// The fraction bits of a texture row.
pub(crate) const ROW_BITS: u32 = 18;

/// What four neighbouring columns show: one column of a texture each, stretched over the frame's rows `top..bottom`.
pub(crate) struct FourSlices {
    pub top: U32x4,
    pub bottom: U32x4,
    /// The texture's place in a list, and its column.
    pub texture: U32x4,
    pub column: U32x4,
    /// The texture's row at `top`, below 2³¹, and what each frame row adds.
    pub row: U32x4,
    pub step: U32x4,
    /// As [`Tint::pack`] gives it.
    pub tint: U32x4,
}

#[derive(Clone, Copy)]
enum Field {
    Top,
    Bottom,
    Texture,
    Column,
    Row,
    Step,
    Tint,
}

/// A slice for each column of a frame. Whatever they hold, the kernels stay on the frame and on the textures.
pub(crate) struct Walls {
    /// Each field for every column, then the next field.
    fields: Vec<u32>,
    width: usize,
    pitch: usize,
    #[cfg(target_arch = "wasm32")]
    sweep: sweep::Sweep,
}

impl Walls {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let pitch = width.next_multiple_of(STRIP) + STRIP;
        #[cfg(not(target_arch = "wasm32"))]
        let _ = height;
        Ok(Self {
            fields: memory::filled(pitch * (Field::Tint as usize + 1), 0)?,
            width,
            pitch,
            #[cfg(target_arch = "wasm32")]
            sweep: sweep::Sweep::new(height)?,
        })
    }

    /// The columns that fill up the last strip. They must be set to show nothing.
    pub fn padding(&self) -> Range<usize> {
        self.width..self.width.next_multiple_of(STRIP)
    }

    /// A column that no strip has, in which to work out a pane.
    pub fn spare(&self) -> usize {
        self.pitch - 4
    }

    /// Sets the columns from `x` on.
    #[inline(always)]
    pub fn set(&mut self, x: usize, FourSlices { top, bottom, texture, column, row, step, tint }: FourSlices) {
        assert!(x <= self.spare(), "out of bounds");
        let mut set = |field: Field, values: U32x4| {
            // SAFETY: each field has four columns from the spare one on.
            unsafe { *self.fields.as_mut_ptr().add(field as usize * self.pitch + x).cast() = values.to_array() }
        };
        set(Field::Top, top);
        set(Field::Bottom, bottom);
        set(Field::Texture, texture);
        set(Field::Column, column);
        set(Field::Row, row);
        set(Field::Step, step);
        set(Field::Tint, tint);
    }

    /// The rows that every column of the strip at `x` covers, and the rows that any does.
    #[inline(never)]
    pub fn rows_of_strip(&self, x: usize) -> [Range<usize>; 2] {
        let [highest_top, lowest_top] = extremes(self.strip(Field::Top, x));
        let [highest_bottom, lowest_bottom] = extremes(self.strip(Field::Bottom, x));
        [lowest_top..highest_bottom.max(lowest_top), highest_top..lowest_bottom]
    }

    /// The rows that the spare column covers.
    pub fn rows_of_pane(&self) -> Range<usize> {
        self.field(Field::Top, self.spare()) as usize..self.field(Field::Bottom, self.spare()) as usize
    }

    /// Draws every column, opaque. `frame` is as large as the walls were made for.
    pub fn draw(&mut self, frame: &mut Frame, textures: &[Texture], fog: Color) -> Result<()> {
        #[cfg(target_arch = "wasm32")]
        return self.simd(frame, textures, fog);
        #[cfg(not(target_arch = "wasm32"))]
        self.scalar(frame, textures, fog)
    }

    /// Draws the solid texels of the spare column into column `x`.
    pub fn draw_pane(&self, frame: &mut Frame, x: usize, textures: &[Texture], fog: Color) -> Result<()> {
        self.draw_column(frame, (self.spare(), x), textures, fog, 0)
    }

    #[cfg(any(test, not(target_arch = "wasm32")))]
    fn scalar(&self, frame: &mut Frame, textures: &[Texture], fog: Color) -> Result<()> {
        (0..self.width).try_for_each(|x| self.draw_column(frame, (x, x), textures, fog, OPAQUE))
    }

    /// Skips the texels that are not solid even with `alpha` added.
    #[inline(always)]
    fn draw_column(
        &self,
        frame: &mut Frame,
        (slice, x): (usize, usize),
        textures: &[Texture],
        fog: Color,
        alpha: u32,
    ) -> Result<()> {
        let field = |field: Field| self.field(field, slice);
        let texture = textures[field(Field::Texture) as usize].read()?;
        let (texels, tint) = (texture.texels(), Tint::unpack(field(Field::Tint), fog));
        let (column, step) = ((field(Field::Column) as usize).min(texels.width() - 1), field(Field::Step));
        let (width, pixels, mut row) = (frame.width(), frame.pixels_mut(), field(Field::Row));
        for y in field(Field::Top)..field(Field::Bottom) {
            let texel = texels.at(column, ((row >> ROW_BITS) as usize).min(texels.height() - 1));
            if is_solid(texel | alpha) {
                pixels[y as usize * width + x] = tint.apply(texel) | OPAQUE;
            }
            row = row.wrapping_add(step);
        }
        Ok(())
    }

    fn field(&self, field: Field, x: usize) -> u32 {
        self.fields[field as usize * self.pitch + x]
    }

    #[inline(always)]
    fn strip(&self, field: Field, x: usize) -> &[u32; STRIP] {
        self.fields[field as usize * self.pitch + x..].first_chunk().unwrap_or(&[0; STRIP])
    }

    /// Gathers each pixel where walls are small, and sweeps where texels are tall.
    #[cfg(target_arch = "wasm32")]
    #[inline(never)]
    fn simd(&mut self, frame: &mut Frame, textures: &[Texture], fog: Color) -> Result<()> {
        let (width, height) = (frame.width(), frame.height());
        let mut strip = strip::Strip::new(textures, fog);
        for x in (0..self.width).step_by(STRIP) {
            strip.load(self, x, height)?;
            let pixels = frame.spilling_from(x, 0);
            if sweep::pays(&strip) {
                self.sweep.draw(pixels, width, &strip);
            } else {
                for (place, group) in strip.groups().iter().enumerate() {
                    gather::draw(&mut pixels[4 * place..], width, group, fog);
                }
            }
        }
        Ok(())
    }
}

/// The least and the greatest.
#[inline(always)]
fn extremes(values: &[u32; STRIP]) -> [usize; 2] {
    let [a, b, c, d]: [[u32; 4]; 4] = bytemuck::cast(*values);
    let [a, b, c, d] = [U32x4::new(a), U32x4::new(b), U32x4::new(c), U32x4::new(d)];
    let (low, high) = (a.min(b).min(c.min(d)).to_array(), a.max(b).max(c.max(d)).to_array());
    [low[0].min(low[1]).min(low[2].min(low[3])) as usize, high[0].max(high[1]).max(high[2].max(high[3])) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::F32x4;
    use crate::pixel::testing::{frames, pixels, test};

    fn texture(width: u32, texels: &[u32]) -> Texture {
        Texture::written(width, texels.len() as u32 / width, |pixels| pixels.copy_from_slice(texels)).unwrap()
    }

    #[test]
    fn a_column_stays_on_its_texture() {
        let (mut walls, mut frame) = (Walls::new(1, 6).unwrap(), Frame::new(1, 6).unwrap());
        let first = |value| U32x4::new([value, 0, 0, 0]);
        let [top, bottom, none, column, step, tint] = [2, 6, 0, 99, 1 << ROW_BITS, 256].map(first);
        walls.set(0, FourSlices { top, bottom, texture: none, column, row: none, step, tint });
        walls.draw(&mut frame, &[texture(1, &[1, 2, 3])], Color::BLACK).unwrap();
        assert_eq!(frame.pixels().iter().map(|pixel| pixel & 255).collect::<Vec<_>>(), [0, 0, 1, 2, 3, 3]);
    }

    #[test]
    fn twins_agree() {
        let mut random = fastrand::Rng::with_seed(3);
        for case in 0..1500 {
            let (width, height, rows) = (case % 50 + 1, random.u32(1..120), random.u32(1..70));
            let textures = [3, 5].map(|across| texture(across, &pixels(&mut random, (across * rows) as usize)));
            let (fastest, margin, fog) = (1 << random.u32(11..22), random.u32(1..=height), Color::hex(random.u32(..)));
            let mut walls = Walls::new(width, height as usize).unwrap();
            let [mut expected, mut actual] = frames(&mut random, width, height as usize);
            // The second frame shows whether the first left marks behind.
            for _ in 0..2 {
                let (mut texture, mut tint) = (0, U32x4::splat(256));
                for x in 0..walls.padding().end {
                    if random.u8(..6) == 0 {
                        let light = [1.0, 0.5, random.f64()][random.usize(..3)];
                        let haze = if random.bool() { 0.0 } else { random.f64() };
                        (texture, tint) = (random.u32(..2), Tint::pack(F32x4::splat(light), F32x4::splat(haze)));
                    }
                    let bottom = if x < width { height - random.u32(..margin) } else { 0 };
                    let line = [random.u32(..rows << ROW_BITS), random.u32(..fastest)];
                    let [top, bottom, texture, column, row, step] =
                        [random.u32(..margin), bottom, texture, x as u32 / 3 % 6, line[0], line[1]].map(U32x4::splat);
                    walls.set(x, FourSlices { top, bottom, texture, column, row, step, tint });
                }
                walls.scalar(&mut expected, &textures, fog).unwrap();
                walls.draw(&mut actual, &textures, fog).unwrap();
            }
            assert!(actual.pixels() == expected.pixels(), "case {case}");
        }
    }
}
