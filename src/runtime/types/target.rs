//! The host's render targets.

/// The formats of the host's render targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TargetFormat {
    /// Colours are linear and can exceed 1, so a float or sRGB format is best.
    pub color: wgpu::TextureFormat,
    pub depth: Option<wgpu::TextureFormat>,
    /// Whether nearer surfaces have greater depth values.
    pub reversed_z: bool,
    pub samples: u32,
}

impl TargetFormat {
    /// Returns a format with no depth and no multisampling.
    pub fn new(color: wgpu::TextureFormat) -> Self {
        Self { color, depth: None, reversed_z: false, samples: 1 }
    }

    pub fn with_depth(self, depth: wgpu::TextureFormat) -> Self {
        Self { depth: Some(depth), ..self }
    }
}

/// The attachments of a draw, in the view's formats. They are loaded, not cleared.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    /// A view of mip level 0. Heat haze and refraction are drawn only if its texture has `COPY_SRC` usage,
    /// a filterable format and one sample.
    pub color: &'a wgpu::TextureView,
    /// The scene's depth. Particles are tested against it, and opaque ones write to it. Soft edges and the
    /// compute path for small sprites need its texture to have `TEXTURE_BINDING` usage.
    pub depth: Option<&'a wgpu::TextureView>,
    /// A depth or float texture of any size that soft edges read instead of `depth`, such as a resolved
    /// copy of a multisampled one. It covers the whole target.
    pub scene_depth: Option<&'a wgpu::TextureView>,
}

impl<'a> Target<'a> {
    /// Returns a target with no depth.
    pub fn new(color: &'a wgpu::TextureView) -> Self {
        Self { color, depth: None, scene_depth: None }
    }

    pub fn with_depth(self, depth: &'a wgpu::TextureView) -> Self {
        Self { depth: Some(depth), ..self }
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        [self.color.texture().width(), self.color.texture().height()]
    }
}

/// A rectangle of a target, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// The top-left corner.
    pub origin: [u32; 2],
    pub size: [u32; 2],
}

impl Viewport {
    /// Returns the part that lies within a target of `target_size`, or `None` if that is empty.
    pub(crate) fn clamp_to(self, target_size: [u32; 2]) -> Option<Self> {
        let size =
            [0, 1].map(|axis| self.size[axis].min(target_size[axis].saturating_sub(self.origin[axis])));
        (!size.contains(&0)).then_some(Self { size, ..self })
    }
}
