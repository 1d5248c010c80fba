//! One picture on a frame: where it lands, which texels each row shows, and how they meet what is under them.

use std::ops::Range;

use super::DrawOptions;
use super::shapes::Rect;
use crate::data::Blend;
use crate::pixel::{Frame, OPAQUE, Phase, Shader, Texels, Turn, at_most, hide, round_bits, stretch};

/// In wasm a copy is a call out of the module, so a row up to this long is blended sooner than copied.
const SHORT_ROW: usize = 64;

/// A part of a source, and where it goes.
pub(super) struct Placed<'a> {
    source: &'a Frame,
    mask: Option<&'a Frame>,
    options: &'a DrawOptions,
    crop: Rect,
    /// Before it is turned.
    target: Rect,
    /// From 0 to 256.
    opacity: u32,
    /// Whether its texels are just blended source-over.
    is_plain: bool,
}

impl<'a> Placed<'a> {
    /// `None` if the crop is not within the source.
    #[inline(never)]
    pub fn new(
        source: &'a Frame,
        mask: Option<&'a Frame>,
        (x, y): (i32, i32),
        options: &'a DrawOptions,
    ) -> Option<Self> {
        let crop = options.part().unwrap_or(Rect::all_of(source));
        let mut target = Rect::new(x, y, options.width.unwrap_or(crop.width), options.height.unwrap_or(crop.height));
        if let Some((across, down)) = options.region.and_then(|region| region.pivot) {
            let start = |at: i32, pivot: f64, texels: u32, pixels: u32, is_flipped: bool| {
                // It is rounded before the flip, so that a figure that turns round is its own mirror image.
                let lead = (pivot * f64::from(pixels) / f64::from(texels) + 0.5).floor();
                (f64::from(at) - if is_flipped { f64::from(pixels) - lead } else { lead }) as i32
            };
            target.x = start(x, across, crop.width, target.width, options.flip_x);
            target.y = start(y, down, crop.height, target.height, options.flip_y);
        }
        let is_plain = options.blend == Blend::Alpha && options.tint.pixel() == u32::MAX && options.flash.alpha() == 0;
        let opacity = (options.opacity * 256.0 + 0.5) as u32;
        let fits = crop.lies_within(source.width(), source.height());
        fits.then_some(Self { source, mask, options, crop, target, opacity, is_plain })
    }

    /// Whether it fills its rectangle with texels that need no more than copying.
    #[inline(always)]
    fn is_simple(&self) -> bool {
        self.is_plain && self.mask.is_none() && self.options.rotation == 0.0
    }

    /// Whether it is drawn from the source's own rows, and so needs no scratch.
    #[inline(always)]
    pub fn is_direct(&self) -> bool {
        self.is_simple() && self.target.width == self.crop.width && !self.options.flip_x && self.opacity == 256
    }

    pub fn is_opaque(&self) -> bool {
        self.is_simple() && self.opacity == 256 && self.source.is_opaque()
    }

    /// Whether it is opaque, and gains by being copied.
    #[inline(always)]
    pub fn is_worth_copying(&self) -> bool {
        self.target.width as usize > SHORT_ROW && self.is_opaque()
    }

    pub fn covers(&self, frame: &Frame) -> bool {
        self.is_simple() && self.target.clip(frame) == Rect::all_of(frame).clip(frame)
    }

    /// Blends over `frame`. One that is opaque or covers it may `replace` its pixels instead.
    ///
    /// Unless it is direct, `scratch` is longer than `frame` is wide by a span's spill.
    #[inline(never)]
    pub fn draw(&self, frame: &mut Frame, scratch: &mut [u32], replace: bool) {
        if !self.is_simple() {
            return self.draw_in_full(frame, scratch);
        }
        let Some((columns, rows)) = self.target.clip(frame) else { return };
        if self.is_direct() && self.target.height == self.crop.height && !self.options.flip_y {
            let (x, y) = (self.first(&columns) as usize, self.source_row(rows.start));
            let seen = Rect::new(0, 0, columns.len() as u32, rows.len() as u32);
            if replace && seen == Rect::all_of(frame) && seen == Rect::all_of(self.source) {
                return frame.copy_from(self.source);
            }
            return lay(
                frame,
                (columns.start, rows.start),
                &self.texels().part(x, y, columns.len(), rows.len()),
                replace,
            );
        }
        let (source, first, is_direct, mut sampled) = (self.texels(), self.first(&columns), self.is_direct(), None);
        for row in rows {
            let source_row = self.source_row(row);
            let texels = if is_direct {
                &source.row(source_row)[first as usize..][..columns.len()]
            } else {
                let span = &mut scratch[..columns.len()];
                if sampled.replace(source_row) != Some(source_row) {
                    self.sample(span, source.row(source_row), first);
                    self.fade(span);
                }
                &*span
            };
            if replace {
                frame.row_mut(row)[columns.clone()].copy_from_slice(texels);
            } else {
                frame.blend(columns.start, row, texels);
            }
        }
    }

    #[inline(never)]
    fn draw_in_full(&self, frame: &mut Frame, scratch: &mut [u32]) {
        let DrawOptions { blend, opacity, tint, flash, .. } = *self.options;
        // A mask's soft edge must not be rounded with the texel's alpha, so that comes first.
        let rounds_early = blend == Blend::Cutout && self.mask.is_some();
        let shader = Shader::new(if rounds_early { Blend::Alpha } else { blend }, opacity, tint, flash);
        let (source, turn) = (self.texels(), self.turn(frame.height()));
        let Some((upright, rows)) = turn.as_ref().map(|(_, rows)| (0..0, rows.clone())).or(self.target.clip(frame))
        else {
            return;
        };
        for row in rows {
            let columns = match &turn {
                Some((turn, _)) => turn.sample(source, row, frame.width(), scratch),
                None => {
                    self.sample(&mut scratch[..upright.len()], source.row(self.source_row(row)), self.first(&upright));
                    upright.clone()
                }
            };
            if columns.is_empty() {
                continue;
            }
            let span = &mut scratch[..columns.len()];
            if rounds_early {
                span.iter_mut().for_each(|texel| *texel = if *texel >> 31 == 0 { 0 } else { *texel | OPAQUE });
            }
            self.hide(span, columns.start, row);
            if self.is_plain {
                self.fade(span);
                frame.blend(columns.start, row, span);
            } else {
                frame.shade(columns.start, row, span, &shader);
            }
        }
    }

    /// How it is turned, and the rows that it may reach. `None` if it is upright or empty.
    fn turn(&self, height: usize) -> Option<(Turn, Range<usize>)> {
        let Self { crop, target, options, .. } = *self;
        let (sin, cos) = match (options.rotation != 0.0).then(|| libm::sincos(options.rotation))? {
            // Quarter turns are exact, so that they neither lose a texel nor repeat one.
            (sin, cos) if (sin * cos).abs() < 1e-9 => (sin.round_ties_even(), cos.round_ties_even()),
            pair => pair,
        };
        if (sin, cos) == (0.0, 1.0) || target.width == 0 || target.height == 0 {
            return None;
        }
        let middle = (f64::from(crop.width) / 2.0, f64::from(crop.height) / 2.0);
        let pivot = options.region.and_then(|region| region.pivot).unwrap_or(middle);
        // The pivot's place, texels a pixel, and how far the picture reaches from the pivot.
        let axis = |start: i32, pixels: u32, texels: u32, pivot: f64, is_flipped: bool| {
            let (pixels, texels) = (f64::from(pixels), f64::from(texels));
            let lead = if is_flipped { texels - pivot } else { pivot } * pixels / texels;
            let density = if is_flipped { -texels } else { texels } / pixels;
            (f64::from(start) + lead, density, lead.abs().max((pixels - lead).abs()))
        };
        let (x, across, wide) = axis(target.x, target.width, crop.width, pivot.0, options.flip_x);
        let (y, down, high) = axis(target.y, target.height, crop.height, pivot.1, options.flip_y);
        let reach = wide * sin.abs() + high * cos.abs() + 1.0;
        let rows = at_most(y - reach, height as f64) as usize..at_most(y + reach, height as f64) as usize;
        let (right, down) = ([cos * across, -sin * down], [sin * across, cos * down]);
        Some((Turn { center: [x, y], pivot: pivot.into(), right, down }, rows))
    }

    #[inline(always)]
    fn texels(&self) -> Texels<'a> {
        let Rect { x, y, width, height } = self.crop;
        self.source.texels().part(x as usize, y as usize, width as usize, height as usize)
    }

    /// The first of the visible columns to sample, counted before the flip.
    #[inline(always)]
    fn first(&self, columns: &Range<usize>) -> u32 {
        let hidden_left = (columns.start as i32).abs_diff(self.target.x);
        if self.options.flip_x { self.target.width - hidden_left - columns.len() as u32 } else { hidden_left }
    }

    #[inline(always)]
    fn source_row(&self, row: usize) -> usize {
        let (down, from, to) = ((row as i32).abs_diff(self.target.y), self.crop.height, self.target.height);
        let down = if self.options.flip_y { to - 1 - down } else { down };
        if from == to { down as usize } else { nearest(down, from, to) }
    }

    #[inline]
    fn sample(&self, span: &mut [u32], texels: &[u32], first: u32) {
        if self.target.width == self.crop.width {
            span.copy_from_slice(&texels[first as usize..][..span.len()]);
        } else {
            let step = 1.0 / f64::from(self.target.width);
            stretch(span, texels, Phase::confined((f64::from(first) + 0.5) * step, step, span.len()));
        }
        if self.options.flip_x {
            span.reverse();
        }
    }

    #[inline]
    fn fade(&self, span: &mut [u32]) {
        if self.opacity < 256 {
            for pixel in span {
                *pixel = (*pixel & !OPAQUE) | (((*pixel >> 24) * self.opacity + 128) >> 8 << 24);
            }
        }
    }

    /// `span` starts at (x, y) of the frame.
    fn hide(&self, span: &mut [u32], x: usize, y: usize) {
        let Some(mask) = self.mask else { return };
        let left = (x as i32).saturating_sub(self.options.mask_x);
        let top = (y as i32).saturating_sub(self.options.mask_y);
        if let Some((columns, rows)) = Rect::new(left, top, span.len() as u32, 1).clip(mask) {
            let behind = &mut span[(columns.start as i32).abs_diff(left) as usize..][..columns.len()];
            hide(behind, &mask.texels().row(rows.start)[columns]);
        }
    }
}

/// Draws all of `source` as it is at each of `places`, which takes none of a [`Placed`]'s setting up.
#[inline(never)]
pub(super) fn draw_plain(frame: &mut Frame, source: &Frame, places: &[(i32, i32)]) {
    let solid = source.solid_part();
    let part = solid.unwrap_or(Rect::all_of(source));
    let whole = source.texels().part(part.x as usize, part.y as usize, part.width as usize, part.height as usize);
    for &(x, y) in places {
        let (x, y) = (x.saturating_add(part.x), y.saturating_add(part.y));
        let target = Rect { x, y, ..part };
        let (mut texels, mut corner) = (whole, (x as usize, y as usize));
        if !target.lies_within(frame.width(), frame.height()) {
            let Some((columns, rows)) = target.clip(frame) else { continue };
            let (left, top) = ((columns.start as i32).abs_diff(x), (rows.start as i32).abs_diff(y));
            texels = whole.part(left as usize, top as usize, columns.len(), rows.len());
            corner = (columns.start, rows.start);
        } else if solid.is_some() {
            frame.stick(corner.0, corner.1, &whole);
            continue;
        }
        lay(frame, corner, &texels, texels.width() > SHORT_ROW && source.is_opaque());
    }
}

#[inline(always)]
fn lay(frame: &mut Frame, (x, y): (usize, usize), texels: &Texels, may_replace: bool) {
    if may_replace { frame.copy_rows(x, y, texels) } else { frame.blend_rows(x, y, texels) }
}

/// Which of `from` texels lies under the centre of pixel `at` of `to`.
fn nearest(at: u32, from: u32, to: u32) -> usize {
    round_bits(((f64::from(at) + 0.5) * f64::from(from) / f64::from(to)).floor()) as usize
}
