//! The display settings of a preview.

/// The background behind the particles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Backdrop {
    /// A dark sky over a ground grid.
    Night,
    /// A bright sky over a ground grid.
    Day,
    /// A solid colour, in linear RGB.
    Color([f32; 3]),
    Transparent,
}

impl Backdrop {
    pub(super) fn has_ground(self) -> bool {
        matches!(self, Self::Night | Self::Day)
    }
}

/// The backdrop and the post-processing of an image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub backdrop: Backdrop,
    /// Enables bloom and tone mapping.
    pub has_bloom: bool,
}

impl Look {
    /// The night backdrop, with bloom and tone mapping.
    pub const STUDIO: Self = Self { backdrop: Backdrop::Night, has_bloom: true };
    /// A black backdrop, with no post-processing.
    pub const PLAIN: Self = Self { backdrop: Backdrop::Color([0.0; 3]), has_bloom: false };
}

/// The sRGB colours of the overdraw heat map, for 1, 4, 16, 64 and 256 fragments per pixel.
pub const OVERDRAW_COLORS: [[u8; 3]; 5] =
    [[30, 60, 160], [20, 170, 150], [235, 215, 60], [235, 60, 40], [255, 255, 255]];
