//! The stretches of floor, ceiling and sky that a frame shows, and their painting.

use std::ops::Range;

use super::legend::SurfaceId;
use crate::data::{Result, memory};
use crate::pixel::{Background, Bands, Extras, Knots, SPILL, Sampler, Span, Texture, Tint, copy_line};
use crate::view::{FloorRow, Fog, Lighting, MapLine, Pass};

/// A longer list would save next to nothing.
const LISTED: usize = 256;

/// Part of one row that shows one level surface.
pub(super) struct FloorSpan {
    pub y: usize,
    pub columns: Range<usize>,
    /// It follows from the surface's height, so the spans of one row may differ in it.
    pub depth: f64,
    /// `None` is the sky.
    pub surface: Option<SurfaceId>,
    pub light: f64,
}

/// The memory for a [`Floors`].
pub(super) struct FloorSpans(Vec<FloorSpan>);

impl FloorSpans {
    pub fn new() -> Result<Self> {
        let mut spans = Vec::new();
        memory::reserve(&mut spans, LISTED)?;
        Ok(Self(spans))
    }
}

/// One frame's spans. A full list is painted to make room, so there may be any number.
pub(super) struct Floors<'a, 'pass> {
    spans: &'a mut Vec<FloorSpan>,
    textures: &'a [Texture],
    /// A span that ends past this column may spill on what is painted already, which is kept and put back.
    harmless_end: usize,
    kept: [u32; SPILL],
    pub background: Background<'a>,
    pub pass: &'a mut Pass<'pass>,
}

impl<'a, 'pass> Floors<'a, 'pass> {
    /// Unless `is_unordered`, spans must come in reading order, and before all else is drawn.
    pub fn new(
        FloorSpans(spans): &'a mut FloorSpans,
        textures: &'a [Texture],
        background: Background<'a>,
        pass: &'a mut Pass<'pass>,
        is_unordered: bool,
    ) -> Self {
        spans.clear();
        let harmless_end = if is_unordered { 0 } else { usize::MAX };
        Self { spans, textures, harmless_end, kept: [0; SPILL], background, pass }
    }

    #[inline(always)]
    pub fn add(&mut self, span: FloorSpan) -> Result<()> {
        if self.spans.len() == self.spans.capacity() {
            self.paint()?;
        }
        self.spans.push(span);
        Ok(())
    }

    pub fn finish(mut self) -> Result<(Background<'a>, &'a mut Pass<'pass>)> {
        self.paint()?;
        Ok((self.background, self.pass))
    }

    #[inline(never)]
    fn paint(&mut self) -> Result<()> {
        let mut next = 0;
        while let Some(rest @ &[FloorSpan { surface: first, .. }, ..]) = self.spans.get(next..) {
            // Two surfaces are open at once, because the spans of two may come by turns.
            let second = rest.iter().map(|span| span.surface).find(|&surface| surface != first).unwrap_or(first);
            with_samplers(self.textures, [first, second], &mut |samplers| {
                self.paint_from(next, [first, second], samplers).map(|count| next += count)
            })?;
        }
        self.spans.clear();
        Ok(())
    }

    /// Paints spans until one has neither surface, and gives their number.
    #[inline(never)]
    fn paint_from(
        &mut self,
        place: usize,
        [first, second]: [Option<SurfaceId>; 2],
        samplers: &[Option<Sampler>; 2],
    ) -> Result<usize> {
        let mut count = 0;
        while let Some(&FloorSpan { y, columns: Range { start, end }, depth, surface, light }) =
            self.spans.get(place + count)
        {
            if surface != first && surface != second {
                break;
            }
            match &samplers[usize::from(surface != first)] {
                Some(sampler) => self.draw((y, sampler), None, (depth, light), &[[start, end]]),
                None => self.draw_sky(y, &[[start, end]])?,
            }
            count += 1;
        }
        Ok(count)
    }

    /// Paints stretches of a row at once, from left to right. A `twin` is a lower row that shows the same places.
    #[inline(never)]
    pub fn draw(
        &mut self,
        (y, sampler): (usize, &Sampler),
        twin: Option<(usize, &Sampler)>,
        (depth, light): (f64, f64),
        stretches: &[[usize; 2]],
    ) {
        let (pass, &[.., [_, last]]) = (&mut *self.pass, stretches) else { return };
        let (mut row, mut lower) = self.background.rows(y, twin.map(|(y, _)| y));
        if last > self.harmless_end {
            copy_line(lower.as_mut().unwrap_or(&mut row).part(last, last).spill(), &mut self.kept);
        }
        let (line, mut tint) = (pass.lens.line_at(depth), Tint::NONE);
        if pass.fog.is_some() || light != 1.0 {
            tint = Fog::tint(pass.fog, if pass.lighting.is_some() { 1.0 } else { light }, depth);
        }
        let is_banded = pass.lighting.is_some_and(|lighting| lighting.bands != Bands(0));
        for &[start, end] in stretches {
            let (mut span, line) = (row.part(start, end), line.skip(start as f64));
            let second = lower.as_mut().zip(twin).map(|(row, (_, other))| (row.part(start, end), other));
            let room = pass.line.as_chunks_mut().0;
            let knots =
                pass.lighting.map(|lighting| lighting.on_floor(&FloorRow { depth, line }, end - start, light, room));
            let extras = &mut Extras { twin: second, light: knots.as_ref() };
            if is_banded || !sampler.pave(span.reborrow(), &line.in_texels(sampler.sides()), &tint, extras) {
                paint_alone((span, sampler), (start, y), line, (pass.lighting, extras.light), &tint);
                if let Some((span, (y, _))) = extras.twin.take().zip(twin) {
                    paint_alone(span, (start, y), line, (pass.lighting, None), &tint);
                }
            }
        }
        if last > self.harmless_end {
            copy_line(&self.kept, lower.as_mut().unwrap_or(&mut row).part(last, last).spill());
        }
    }

    #[inline(never)]
    pub fn draw_sky(&mut self, y: usize, stretches: &[[usize; 2]]) -> Result<()> {
        let (Pass { lens, sky, line, .. }, mut row) = (&mut *self.pass, self.background.row(y));
        stretches.iter().try_for_each(|&[start, end]| sky.draw(row.part(start, end).pixels(), (start, y), lens, line))
    }

    /// From now on rows may come in any order, so long as each goes from left to right.
    pub fn allow_rows_in_any_order(&mut self) {
        self.harmless_end = self.harmless_end.min(self.pass.lens.width.saturating_sub(SPILL));
    }
}

/// Paints a span that starts at the frame's pixel `at`, on any texture, and lights it afterwards.
#[inline(never)]
fn paint_alone(
    (mut span, sampler): (Span, &Sampler),
    at: (usize, usize),
    line: MapLine,
    (lighting, knots): (Option<&Lighting>, Option<&Knots>),
    tint: &Tint,
) {
    sampler.draw(
        span.reborrow(),
        &line.in_texels(sampler.sides()),
        if lighting.is_some() { &Tint::NONE } else { tint },
    );
    lighting.inspect(|lighting| lighting.apply_knots(span, at, knots, tint));
}

/// Lends `work` the samplers of two surfaces. The sky has none.
#[inline(never)]
pub(super) fn with_samplers(
    textures: &[Texture],
    surfaces: [Option<SurfaceId>; 2],
    work: &mut dyn FnMut(&[Option<Sampler>; 2]) -> Result<()>,
) -> Result<()> {
    let (mut frames, mut samplers) = ([None, None], [None, None]);
    for ((surface, frame), sampler) in surfaces.iter().zip(&mut frames).zip(&mut samplers) {
        if let Some(surface) = *surface {
            *sampler = Some(Sampler::new(frame.insert(textures[usize::from(surface)].read()?), true));
        }
    }
    work(&samplers)
}
