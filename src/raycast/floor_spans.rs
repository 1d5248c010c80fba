//! The stretches of floor, ceiling and sky that a frame shows, and their painting.

use std::ops::Range;

use super::legend::SurfaceId;
use crate::data::{Result, memory};
use crate::pixel::{Background, Extras, SPILL, Sampler, Texture, Tint};
use crate::view::{FloorRow, Fog, Pass};

/// A longer list would save next to nothing.
const LISTED: usize = 256;

/// Part of one row that shows one level surface.
#[derive(Clone)]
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
            // Two surfaces are open at once, because a floor's and a ceiling's spans may come by turns.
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
        while let Some(span) = self.spans.get(place + count).cloned() {
            if span.surface != first && span.surface != second {
                break;
            }
            self.draw(&span, samplers[usize::from(span.surface != first)].as_ref(), None)?;
            count += 1;
        }
        Ok(count)
    }

    /// Paints a span at once, with its surface's sampler. A `twin` is a lower row that shows another surface at the
    /// same places.
    #[inline(never)]
    pub fn draw(&mut self, span: &FloorSpan, sampler: Option<&Sampler>, twin: Option<(usize, &Sampler)>) -> Result<()> {
        let &FloorSpan { y, columns: Range { start, end }, depth, light, .. } = span;
        let Pass { lens, fog, sky, lighting, line, .. } = &mut *self.pass;
        let (row, lower) = self.background.rows(y, twin.map(|(y, _)| y));
        let mut span = row.into_part(start, end);
        let Some(sampler) = sampler else { return sky.draw(span.pixels(), (start, y), lens, line) };
        let extras = &mut Extras { twin: lower.zip(twin).map(|(row, (_, other))| (row.into_part(start, end), other)) };
        let keeps_spill = end > self.harmless_end;
        if keeps_spill {
            self.kept = *extras.twin.as_mut().map_or(&mut span, |(span, _)| span).spill();
        }
        let line = lens.line_at(depth).skip(start as f64);
        let tint = &if lighting.is_some() { Tint::NONE } else { Fog::tint(*fog, light, depth) };
        let has_twin = extras.twin.is_some();
        if !sampler.draw_with(span.reborrow(), &line.in_texels(sampler.sides()), tint, has_twin.then_some(extras))
            && let Some((span, other)) = &mut extras.twin
        {
            other.draw(span.reborrow(), &line.in_texels(other.sides()), tint);
        }
        if let Some(lighting) = lighting {
            lighting.apply(span.reborrow(), (start, y), &FloorRow { depth, line }, light, &Fog::tint(*fog, 1.0, depth));
        }
        if keeps_spill {
            *extras.twin.as_mut().map_or(&mut span, |(span, _)| span).spill() = self.kept;
        }
        Ok(())
    }

    /// From now on rows may come in any order, so long as each goes from left to right.
    pub fn allow_rows_in_any_order(&mut self) {
        self.harmless_end = self.harmless_end.min(self.pass.lens.width.saturating_sub(SPILL));
    }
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
