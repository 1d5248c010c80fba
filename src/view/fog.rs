use crate::data::{Color, Result, require};
use crate::pixel::{Floats, Span, Tint, Vector, haze};

/// Fog that grows linearly with depth. It covers all but the sky, and leaves alpha alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    color: Color,
    near: f64,
    far: f64,
    density: f64,
}

impl Fog {
    /// Fog that begins at depth `near` and hides all from `far`, which must be greater.
    pub fn new(color: Color, near: f64, far: f64) -> Result<Self> {
        require(near.is_finite(), &("fog.near", "a finite number"))?;
        require(far.is_finite() && far > near, &("fog.far", "finite and greater than fog.near"))?;
        Ok(Self { color, near, far, density: 1.0 / (far - near) })
    }

    /// The colour that things fade to.
    pub fn color(&self) -> Color {
        self.color
    }

    /// The depth at which it begins.
    pub fn near(&self) -> f64 {
        self.near
    }

    /// The depth from which it hides all.
    pub fn far(&self) -> f64 {
        self.far
    }

    /// The tint of something at `depth` whose brightness is `light`.
    #[inline(always)]
    pub(crate) fn tint(fog: Option<&Self>, light: f64, depth: f64) -> Tint {
        match fog {
            Some(fog) if depth > fog.near => {
                let haze = (depth - fog.near) * fog.density;
                Tint::new(light, fog.color, if haze < 1.0 { haze } else { 1.0 })
            }
            _ => Tint::new(light, Color::BLACK, 0.0),
        }
    }

    /// Fogs pixels that each lie at their own depth.
    pub(crate) fn cover(&self, span: Span, depths: &[[f32; 4]]) {
        haze(span, depths, self.color, self.near, self.density);
    }

    pub(crate) fn color_of(fog: Option<&Self>) -> Color {
        fog.map_or(Color::BLACK, |fog| fog.color)
    }
}

/// [`Fog::tint`] at four depths, for one brightness.
#[derive(Clone, Copy)]
pub(crate) struct Tints<V: Vector> {
    /// Where the fog begins, and its density.
    fog: Option<(V::Floats, V::Floats)>,
    light: V::Floats,
    clear: V,
}

impl<V: Vector> Tints<V> {
    #[inline(always)]
    pub fn new(fog: Option<&Fog>, light: f64) -> Self {
        let (near, density) = fog.map_or((0.0, 0.0), |fog| (fog.near, fog.density));
        let (fog, light) = (fog.and(Some((V::floats(near), V::floats(density)))), V::floats(light));
        Self { fog, light, clear: Tint::pack(light, V::floats(0.0)) }
    }

    /// They come packed.
    #[inline(always)]
    pub fn at(&self, depths: V::Floats) -> V {
        let Some((near, density)) = self.fog else { return self.clear };
        Tint::pack(self.light, ((depths - near) * density).within(V::floats(0.0), V::floats(1.0)))
    }
}
