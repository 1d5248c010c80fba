//! The ways in which a stamp's texels are laid on a frame.

use super::light::Brightness4;
use super::shader::{Ink, Shader4};
use super::tint::Tint4;
use super::{Brightness, OPAQUE, Shader, Tint, Vector};

/// One way to lay texels, in two halves: the first is done once for a row of the texture.
pub(super) trait Brush<V: Vector> {
    type Four;

    fn shows(&self, texels: V) -> bool;
    /// May change the texels, which `prepared` must then be given.
    fn prepare(&mut self, texels: &mut [[u32; 4]]);
    fn prepared<'a>(&'a self, texels: &'a [[u32; 4]]) -> &'a [Self::Four];
    fn lay(&self, prepared: &Self::Four, four: &mut [u32; 4]);

    /// The texels without the fours at either end that do not show, and the place of the first that is left.
    #[inline(always)]
    fn trim<'a>(&self, texels: &'a mut [[u32; 4]]) -> (usize, &'a mut [[u32; 4]]) {
        let (mut start, mut end) = (0, texels.len());
        while start < end && !self.shows(V::load(&texels[start])) {
            start += 1;
        }
        while start < end && !self.shows(V::load(&texels[end - 1])) {
            end -= 1;
        }
        (start, &mut texels[start..end])
    }
}

/// For texels that either replace a pixel or leave it alone, and are only lit and fogged, as most sprites' are.
pub(super) struct Cutout<V> {
    is_lit: bool,
    light: Brightness4<V>,
    is_faded: bool,
    fade: Tint4<V>,
    opaque: V,
}

impl<V: Vector> Cutout<V> {
    #[inline(always)]
    pub fn new(light: Brightness, fade: Tint) -> Self {
        Self {
            is_lit: light != Brightness::FULL,
            light: Brightness4::new(V::splat(light.bits()), V::constant(0)),
            is_faded: !fade.is_none(),
            fade: Tint4::splat(fade),
            opaque: V::constant(OPAQUE),
        }
    }

    /// Whether `prepare` changes texels.
    #[inline(always)]
    pub fn shades(&self) -> bool {
        self.is_lit | self.is_faded
    }

    /// What it then makes of four.
    #[inline(always)]
    pub fn shaded(&self, texels: V) -> V {
        let texels = self.light.apply(texels);
        if self.is_faded { self.fade.apply(texels) } else { texels }
    }

    /// Lays only those of four that a mask has. Masking the texels instead would lose wasm's loads into a lane.
    #[inline(always)]
    pub fn lay_lanes(&self, texels: V, lanes: V, four: &mut [u32; 4]) {
        (texels.top_bit() & lanes).choose(texels | self.opaque, V::load(four)).store(four);
    }
}

impl<V: Vector> Brush<V> for Cutout<V> {
    type Four = [u32; 4];

    #[inline(always)]
    fn shows(&self, texels: V) -> bool {
        texels.has_top_bit()
    }

    #[inline(always)]
    fn prepare(&mut self, texels: &mut [[u32; 4]]) {
        if self.is_lit {
            for four in &mut *texels {
                self.light.apply(V::load(four)).store(four);
            }
        }
        if self.is_faded {
            for four in texels {
                self.fade.apply(V::load(four)).store(four);
            }
        }
    }

    #[inline(always)]
    fn prepared<'a>(&'a self, texels: &'a [[u32; 4]]) -> &'a [[u32; 4]] {
        texels
    }

    #[inline(always)]
    fn lay(&self, colors: &[u32; 4], four: &mut [u32; 4]) {
        self.lay_lanes(V::load(colors), V::splat(u32::MAX), four);
    }
}

pub(super) struct Translucent<'a, V> {
    inks: &'a mut [Ink],
    shader: Shader4<V>,
    opaque: V,
}

impl<'a, V: Vector> Translucent<'a, V> {
    /// `inks` is scratch for a row.
    #[inline(always)]
    pub fn new(shader: &Shader, inks: &'a mut [Ink]) -> Self {
        Self { inks, shader: Shader4::new(shader), opaque: V::constant(OPAQUE) }
    }
}

impl<V: Vector> Brush<V> for Translucent<'_, V> {
    type Four = Ink;

    #[inline(always)]
    fn shows(&self, texels: V) -> bool {
        !(texels & self.opaque).is_zero()
    }

    #[inline(always)]
    fn prepare(&mut self, texels: &mut [[u32; 4]]) {
        for (ink, four) in self.inks.iter_mut().zip(texels) {
            *ink = self.shader.ink(self.shader.shade(V::load(four)));
        }
    }

    #[inline(always)]
    fn prepared<'a>(&'a self, texels: &'a [[u32; 4]]) -> &'a [Ink] {
        &self.inks[..texels.len()]
    }

    #[inline(always)]
    fn lay(&self, ink: &Ink, four: &mut [u32; 4]) {
        self.shader.lay(ink, four);
    }
}
