//! The stretches of floor, ceiling and sky that a frame shows, and their painting.

use std::ops::Range;

use super::legend::SurfaceId;
use crate::data::{Result, memory};
use crate::pixel::{Background, Sampler, Texture, Tint};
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
    /// Whether spans may come in any order. If not, they must come in reading order, and before all else is drawn.
    is_unordered: bool,
    pub background: Background<'a>,
    pub pass: &'a mut Pass<'pass>,
}

impl<'a, 'pass> Floors<'a, 'pass> {
    pub fn new(
        FloorSpans(spans): &'a mut FloorSpans,
        textures: &'a [Texture],
        background: Background<'a>,
        pass: &'a mut Pass<'pass>,
        is_unordered: bool,
    ) -> Self {
        spans.clear();
        Self { spans, textures, is_unordered, background, pass }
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
        let (Pass { lens, fog, sky, lighting, line, .. }, spans) = (&mut *self.pass, &self.spans[place..]);
        for (count, &FloorSpan { y, columns: Range { start, end }, depth, light, surface }) in spans.iter().enumerate()
        {
            if surface != first && surface != second {
                return Ok(count);
            }
            let mut row = self.background.row(y);
            let mut span = row.part(start, end);
            let Some(sampler) = &samplers[usize::from(surface != first)] else {
                sky.draw(span.pixels(), (start, y), lens, line)?;
                continue;
            };
            let kept = self.is_unordered.then(|| *span.spill());
            let line = lens.line_at(depth).skip(start as f64);
            if let Some(lighting) = lighting {
                sampler.draw(span.reborrow(), &line.in_texels(sampler.sides()), &Tint::NONE);
                lighting.apply(
                    span.reborrow(),
                    (start, y),
                    &FloorRow { depth, line },
                    light,
                    &Fog::tint(*fog, 1.0, depth),
                );
            } else {
                sampler.draw(span.reborrow(), &line.in_texels(sampler.sides()), &Fog::tint(*fog, light, depth));
            }
            if let Some(kept) = kept {
                *span.spill() = kept;
            }
        }
        Ok(spans.len())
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
