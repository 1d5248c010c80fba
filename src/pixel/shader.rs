//! A picture's look: what happens to each of its texels, and how the result meets the pixel under it.

use super::light::Brightness4;
use super::tint::{RED_BLUE, Tint4};
use super::{Brightness, OPAQUE, Tint, Vector, round_bits, vectorized};
use crate::data::{Blend, Color};

/// The cover of what hides all.
const WHOLE: u32 = 256;
const WHITE: u32 = Color::WHITE.pixel();

/// A texel is multiplied by `tint` and by `light`, and then mixed toward the colours in `fade`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shader {
    tint: u32,
    light: Brightness,
    fade: Tint,
    /// What a texel's alpha is multiplied by, in 256ths.
    cover: u32,
    blend: Blend,
}

impl Shader {
    /// The alpha of `tint` counts as `opacity` does, and that of `flash` says how far colours go toward it.
    #[inline]
    pub fn new(blend: Blend, opacity: f64, tint: Color, flash: Color) -> Self {
        let cover = round_bits(opacity * f64::from(tint.alpha()) * (f64::from(WHOLE) / 255.0)).min(WHOLE);
        let fade = Tint::new(1.0, flash, f64::from(flash.alpha()) * (1.0 / 255.0));
        Self { tint: tint.pixel() | OPAQUE, light: Brightness::FULL, fade, cover, blend }
    }

    /// Cut out, and changed only by `fade`.
    #[inline(always)]
    pub fn plain(fade: Tint) -> Self {
        Self { tint: WHITE, light: Brightness::FULL, fade, cover: WHOLE, blend: Blend::Cutout }
    }

    #[inline]
    pub fn lit(self, light: Brightness) -> Self {
        Self { light, ..self }
    }

    /// `fog` leaves brightness alone. What adds or multiplies does not take the fog's colour, but fades to nothing.
    #[inline(never)]
    pub fn fogged(self, fog: Tint) -> Self {
        match self.blend {
            Blend::Cutout | Blend::Alpha => Self { fade: self.fade.then(fog), ..self },
            Blend::Add | Blend::Multiply => Self { cover: (self.cover * fog.scale() + WHOLE / 2) / WHOLE, ..self },
        }
    }

    /// Its light and its fade, if those and cutting out are all that it does.
    #[inline(always)]
    pub fn as_cutout(&self) -> Option<(Brightness, Tint)> {
        (self.blend == Blend::Cutout && self.cover == WHOLE && self.tint == WHITE).then_some((self.light, self.fade))
    }

    /// Whether a texel covers at least half, and so can be hit.
    pub fn covers(&self, texel: u32) -> bool {
        let alpha = if self.blend == Blend::Cutout { 255 * (texel >> 31) } else { texel >> 24 };
        alpha * self.cover >= 255 * WHOLE / 2
    }

    /// Lays `texels` on `span`, which is as long.
    #[inline(never)]
    pub(super) fn draw(&self, span: &mut [u32], texels: &[u32]) {
        let ((fours, rest), (texel_fours, last_texels)) = (span.as_chunks_mut(), texels.as_chunks());
        self.draw_fours(fours, texel_fours);
        if !rest.is_empty() {
            let padded = |some: &[u32], padding| [std::array::from_fn(|lane| *some.get(lane).unwrap_or(&padding))];
            let mut four = padded(rest, OPAQUE);
            self.draw_fours(&mut four, &padded(last_texels, 0));
            rest.iter_mut().zip(four[0]).for_each(|(pixel, laid)| *pixel = laid);
        }
    }

    #[inline(never)]
    fn draw_fours(&self, fours: &mut [[u32; 4]], texels: &[[u32; 4]]) {
        vectorized!(draw(self, fours, texels));
    }
}

#[inline(always)]
fn draw<V: Vector>(shader: &Shader, fours: &mut [[u32; 4]], texels: &[[u32; 4]]) {
    let shader = Shader4::<V>::new(shader);
    for (four, texels) in fours.iter_mut().zip(texels) {
        let texels = V::load(texels);
        // Clouds and decals are mostly clear.
        if !(texels & shader.opaque).is_zero() {
            shader.lay(&shader.ink(shader.shade(texels)), four);
        }
    }
}

/// Four shaded texels, ready to lay. Whatever the blend, an opaque pixel becomes `under · keep / 256 + add`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ink {
    keep_red_blue: [u32; 4],
    keep_green_alpha: [u32; 4],
    add: [u32; 4],
    /// The texels, whose alpha is their cover, for pixels that are not opaque.
    colors: [u32; 4],
}

#[derive(Clone, Copy)]
pub(super) struct Shader4<V> {
    /// Red and blue, and green and alpha, in 256ths.
    tint: Option<(V, V)>,
    light: Option<Brightness4<V>>,
    fade: Option<Tint4<V>>,
    cover: V,
    blend: Blend,
    low_bytes: V,
    opaque: V,
    half: V,
    whole: V,
}

impl<V: Vector> Shader4<V> {
    #[inline(always)]
    pub fn new(&Shader { tint, light, fade, cover, blend }: &Shader) -> Self {
        let (low_bytes, is_tinted, tint) = (V::constant(RED_BLUE), tint != WHITE, V::splat(tint));
        Self {
            tint: is_tinted.then_some((in_256ths(tint & low_bytes), in_256ths(tint.shr_pairs(8)))),
            light: (light != Brightness::FULL).then_some(Brightness4::new(V::splat(light.bits()), V::constant(0))),
            fade: (!fade.is_none()).then_some(Tint4::splat(fade)),
            cover: V::pairs(0, cover),
            blend,
            low_bytes,
            opaque: V::constant(OPAQUE),
            half: V::constant(0x0080_0080),
            whole: V::constant(WHOLE * 0x0001_0001),
        }
    }

    /// The texels' final colours, with their own alpha.
    #[inline(always)]
    pub fn shade(&self, mut texels: V) -> V {
        if let Some((red_blue, green_alpha)) = self.tint {
            texels = self.scale(texels, (red_blue, green_alpha), self.half);
        }
        if let Some(light) = self.light {
            texels = light.apply(texels);
        }
        if let Some(fade) = self.fade {
            texels = fade.apply(texels);
        }
        texels
    }

    #[inline(always)]
    pub fn ink(&self, colors: V) -> Ink {
        let alpha = if self.blend == Blend::Cutout { colors.top_bit() } else { colors }.shr_pairs(8);
        let cover = alpha.mul_pairs(self.cover).add_pairs(self.half) & self.opaque;
        let weight = in_256ths((cover >> 8) | (cover >> 24));
        let (solid, weights) = (colors | self.opaque, (weight, weight));
        let (keep_red_blue, keep_green_alpha, add) = match self.blend {
            // Rounded up, because `lay` rounds down.
            Blend::Cutout | Blend::Alpha => {
                (self.whole - weight, self.whole - weight, self.scale(solid, weights, self.low_bytes))
            }
            Blend::Add => (self.whole, self.whole, self.scale(solid, weights, self.half)),
            Blend::Multiply => {
                let lost = self.scale((self.low_bytes | (self.low_bytes << 8)) ^ solid, weights, self.half);
                let keep = (self.whole - in_256ths(lost & self.low_bytes), self.whole - in_256ths(lost.shr_pairs(8)));
                (keep.0, keep.1, V::splat(0))
            }
        };
        Ink {
            keep_red_blue: keep_red_blue.to_array(),
            keep_green_alpha: keep_green_alpha.to_array(),
            add: add.to_array(),
            colors: (colors.without(self.opaque) | cover).to_array(),
        }
    }

    #[inline(always)]
    pub fn lay(&self, ink: &Ink, four: &mut [u32; 4]) {
        let under = V::load(four);
        let red_blue = (under & self.low_bytes).mul_pairs(V::load(&ink.keep_red_blue)).shr_pairs(8);
        let green_alpha = under.shr_pairs(8).mul_pairs(V::load(&ink.keep_green_alpha)).without(self.low_bytes);
        (red_blue | green_alpha).add_bytes(V::load(&ink.add)).store(four);
        if !self.opaque.without(under).is_zero() {
            lay_on_see_through(self.blend, ink, under.to_array(), four);
        }
    }

    /// `(channel · factor + rounding) / 256`.
    #[inline(always)]
    fn scale(&self, pixels: V, (red_blue, green_alpha): (V, V), rounding: V) -> V {
        let red_blue = (pixels & self.low_bytes).mul_pairs(red_blue).add_pairs(rounding);
        red_blue.shr_pairs(8) | pixels.shr_pairs(8).mul_pairs(green_alpha).add_pairs(rounding).without(self.low_bytes)
    }
}

/// From 255ths, in each half.
#[inline(always)]
fn in_256ths<V: Vector>(pairs: V) -> V {
    pairs + pairs.shr_pairs(7)
}

/// Does again those of four pixels that were not opaque. Multiplying was right for them already.
#[cold]
#[inline(never)]
fn lay_on_see_through(blend: Blend, ink: &Ink, under: [u32; 4], four: &mut [u32; 4]) {
    for lane in (0..4).filter(|&lane| under[lane] < OPAQUE) {
        let (color, under) = (Color::from_pixel(ink.colors[lane]), Color::from_pixel(under[lane]));
        four[lane] = match blend {
            Blend::Cutout | Blend::Alpha => color.over(under).pixel(),
            Blend::Add => glow(Color::from_pixel(ink.add[lane]), under).pixel(),
            Blend::Multiply => four[lane],
        };
    }
}

/// Adds `light` to what `under` gives off, and makes it just opaque enough to show the sum.
fn glow(light: Color, under: Color) -> Color {
    let [light, colors] = [light, under].map(|color| color.channels().map(u32::from));
    let sums = [0, 1, 2].map(|channel| (colors[channel] * colors[3] + light[channel] * 255).min(255 * 255));
    let alpha = sums.iter().fold(colors[3], |alpha, sum| alpha.max(sum.div_ceil(255)));
    let Some([red, green, blue]) = (alpha > 0).then(|| sums.map(|sum| ((sum + alpha / 2) / alpha) as u8)) else {
        return under;
    };
    Color::rgba(red, green, blue, alpha as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{on_every_back_end, pixels, shader, test};

    const NO_FLASH: Color = Color::TRANSPARENT;
    const NO_TINT: Color = Color::from_pixel(WHITE);

    fn laid(shader: Shader, texel: Color, under: Color) -> [u8; 4] {
        let mut pixel = [under.pixel()];
        shader.draw(&mut pixel, &[texel.pixel()]);
        pixel[0].to_le_bytes()
    }

    #[test]
    fn gives_worked_values() {
        let (under, texel) = (Color::rgb(100, 200, 40), Color::rgba(200, 100, 0, 128));
        let with = |blend, opacity| laid(Shader::new(blend, opacity, NO_TINT, NO_FLASH), texel, under);
        assert_eq!([with(Blend::Cutout, 1.0), with(Blend::Cutout, 0.5)], [[200, 100, 0, 255], [150, 150, 19, 255]]);
        assert_eq!([with(Blend::Alpha, 1.0), with(Blend::Alpha, 0.5)], [[150, 150, 19, 255], [125, 175, 30, 255]]);
        assert_eq!([with(Blend::Add, 1.0), with(Blend::Multiply, 1.0)], [[201, 250, 40, 255], [89, 139, 19, 255]]);

        let look = Shader::new(Blend::Cutout, 1.0, Color::rgb(255, 128, 0), Color::rgba(0, 0, 255, 64));
        assert_eq!(laid(look.lit(Brightness::new([1.5; 3])), texel, under), [191, 56, 63, 255]);
    }

    #[test]
    fn fog_colors_what_covers_and_takes_away_what_adds_or_multiplies() {
        let (under, fog) = (Color::rgb(100, 200, 40), Tint::new(1.0, Color::rgb(9, 8, 7), 1.0));
        let with = |blend| laid(Shader::new(blend, 1.0, NO_TINT, NO_FLASH).fogged(fog), Color::hex(0x804020), under);
        assert_eq!(
            [Blend::Alpha, Blend::Add, Blend::Multiply].map(with),
            [[9, 8, 7, 255], under.channels(), under.channels()]
        );
    }

    #[test]
    fn keeps_straight_alpha_on_a_see_through_frame() {
        let with = |blend, under| laid(Shader::new(blend, 0.5, NO_TINT, NO_FLASH), Color::rgb(200, 100, 0), under);
        assert_eq!(with(Blend::Alpha, Color::TRANSPARENT), [200, 100, 0, 128]);
        assert_eq!(with(Blend::Add, Color::TRANSPARENT), [255, 126, 0, 101]);
        assert_eq!(with(Blend::Multiply, Color::rgba(100, 100, 100, 9)), [89, 69, 49, 9]);
    }

    #[test]
    fn stays_near_the_formulas() {
        let mut random = fastrand::Rng::with_seed(9);
        on_every_back_end(|| {
            for length in (0..40).cycle().take(800) {
                let (shader, texels) = (shader(&mut random), pixels(&mut random, length));
                let under: Vec<_> = (0..length).map(|_| random.u32(..) | OPAQUE).collect();
                let mut span = under.clone();
                shader.draw(&mut span, &texels);
                for ((texel, under), pixel) in texels.into_iter().zip(under).zip(span) {
                    let [texel, under, pixel, tint, light] = [texel, under, pixel, shader.tint, shader.light.bits()]
                        .map(|it| it.to_le_bytes().map(f64::from));
                    let alpha =
                        if shader.blend == Blend::Cutout { (texel[3] / 255.0).round() } else { texel[3] / 255.0 };
                    let cover = alpha * f64::from(shader.cover) / 256.0;
                    let lit = [0, 1, 2, 3].map(|it| (texel[it] * tint[it] / 255.0 * light[it] / 128.0).round() as u8);
                    let color = shader.fade.apply(u32::from_le_bytes(lit)).to_le_bytes().map(f64::from);
                    for it in 0..3 {
                        let expected = match shader.blend {
                            Blend::Cutout | Blend::Alpha => under[it] + (color[it] - under[it]) * cover,
                            Blend::Add => (under[it] + color[it] * cover).min(255.0),
                            Blend::Multiply => under[it] * (1.0 + (color[it] / 255.0 - 1.0) * cover),
                        };
                        assert!(
                            (pixel[it] - expected).abs() <= 3.5 && pixel[3] == 255.0,
                            "{pixel:?} for {expected} by {shader:?}"
                        );
                    }
                }
            }
        });
    }
}
