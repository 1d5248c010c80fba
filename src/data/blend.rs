/// How a picture's texels meet the pixels under them. A texel's *cover* is its alpha times the picture's opacity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// As `Alpha`, once the texel's alpha has been rounded to 0 or 1.
    #[default]
    Cutout,
    /// `under + (texel − under) · cover`: smoke, glass.
    Alpha,
    /// `under + texel · cover`, at most 255: fire, sparks.
    Add,
    /// `under · (1 + (texel / 255 − 1) · cover)`: shadows, stains.
    Multiply,
}
