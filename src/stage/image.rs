use super::shapes::Rect;
use crate::pixel::{Frame, OPAQUE, Phase, round_bits, stretch};

/// How [`Stage::draw`](super::Stage::draw) draws.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawOptions {
    /// The higher is drawn on top. Default 0.
    pub order: f64,
    /// The part of the source to draw, which must lie within it. Default: all of it.
    pub crop: Option<Rect>,
    /// The width to stretch to, by nearest texel. Default: the crop's.
    pub width: Option<u32>,
    /// The height to stretch to. Default: the crop's.
    pub height: Option<u32>,
    /// Swaps left and right.
    pub flip_x: bool,
    /// Swaps top and bottom.
    pub flip_y: bool,
    /// From 0 to 1. It multiplies the source's alpha. Default 1.
    pub opacity: f64,
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self { order: 0.0, crop: None, width: None, height: None, flip_x: false, flip_y: false, opacity: 1.0 }
    }
}

/// A part of a source, and where it goes.
pub(super) struct Placed<'a> {
    source: &'a Frame,
    crop: Rect,
    target: Rect,
    flip_x: bool,
    flip_y: bool,
    /// From 0 to 256.
    opacity: u32,
}

impl<'a> Placed<'a> {
    /// `None` if the crop is not within the source.
    #[inline(never)]
    pub fn new(source: &'a Frame, (x, y): (i32, i32), options: &DrawOptions) -> Option<Self> {
        let crop = options.crop.unwrap_or(Rect::all_of(source));
        let target = Rect::new(x, y, options.width.unwrap_or(crop.width), options.height.unwrap_or(crop.height));
        let (flip_x, flip_y, opacity) = (options.flip_x, options.flip_y, (options.opacity * 256.0 + 0.5) as u32);
        crop.lies_within(source).then_some(Self { source, crop, target, flip_x, flip_y, opacity })
    }

    pub fn is_opaque(&self) -> bool {
        self.opacity == 256 && self.source.is_opaque()
    }

    pub fn covers(&self, frame: &Frame) -> bool {
        self.target.clip(frame) == Rect::all_of(frame).clip(frame)
    }

    /// Blends over `frame`, or replaces its pixels. `scratch` is at least as wide as `frame`.
    #[inline(never)]
    pub fn draw(&self, frame: &mut Frame, scratch: &mut [u32], replace: bool) {
        let Self { crop, target, .. } = *self;
        let Some((columns, rows)) = target.clip(frame) else { return };
        let scratch = &mut scratch[..columns.len()];
        // The first column to sample, counted before the flip.
        let hidden_left = (columns.start as i32).abs_diff(target.x);
        let first = if self.flip_x { target.width - hidden_left - columns.len() as u32 } else { hidden_left };
        let is_plain = target.width == crop.width && !self.flip_x && self.opacity == 256;
        let (source, mut sampled, replace) = (self.source.texels(), None, replace || self.is_opaque());
        for row in rows {
            let down = (row as i32).abs_diff(target.y);
            let down = if self.flip_y { target.height - 1 - down } else { down };
            let down =
                if crop.height == target.height { down as usize } else { nearest(down, crop.height, target.height) };
            let source_row = crop.y as usize + down;
            let texels = if is_plain {
                &source.row(source_row)[crop.x as usize + first as usize..][..columns.len()]
            } else {
                if sampled.replace(source_row) != Some(source_row) {
                    self.sample(scratch, source_row, first);
                }
                &*scratch
            };
            if replace {
                frame.row_mut(row)[columns.clone()].copy_from_slice(texels);
            } else {
                frame.blend(columns.start, row, texels);
            }
        }
    }

    fn sample(&self, span: &mut [u32], row: usize, first: u32) {
        let texels = &self.source.texels().row(row)[self.crop.x as usize..][..self.crop.width as usize];
        let step = 1.0 / f64::from(self.target.width);
        let u = Phase::confined((f64::from(first) + 0.5) * step, step, span.len());
        stretch(span, texels, u);
        if self.flip_x {
            span.reverse();
        }
        if self.opacity < 256 {
            for pixel in span {
                *pixel = (*pixel & !OPAQUE) | (((*pixel >> 24) * self.opacity + 128) >> 8 << 24);
            }
        }
    }
}

/// Which of `from` texels lies under the centre of pixel `at` of `to`.
pub(super) fn nearest(at: u32, from: u32, to: u32) -> usize {
    round_bits(((f64::from(at) + 0.5) * f64::from(from) / f64::from(to)).floor()) as usize
}
