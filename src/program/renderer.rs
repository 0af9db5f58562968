//! Renderers and their textures.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::kernel::Kernel;

/// Draws a layer, or lights the scene from its particles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Renderer {
    /// The id of its node, in the form of [`Layer::id`](super::Layer::id).
    pub id: String,
    /// Whether it reads the particle's size.
    pub reads_size: bool,
    pub layer: usize,
    pub primitive: PrimitiveKind,
    pub blend: Blend,
    /// A higher value is drawn later.
    pub order: f32,
    pub sorting: Sorting,
    /// Whether it samples the scene's colour behind it.
    pub refracts: bool,
    #[serde(skip)]
    pub textures: Vec<Arc<Texture>>,
    #[serde(skip)]
    pub kernel: Kernel,
}

/// The geometry that is drawn for each particle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PrimitiveKind {
    /// Quads parallel to the image plane.
    Billboards {
        /// The number of vectors that its materials pass to the fragment stage. `None` without materials.
        material_varyings: Option<u32>,
    },
    /// Quads of any orientation.
    Cards,
    Models {
        #[serde(skip)]
        indices: Arc<[u32]>,
    },
    /// A triangle strip.
    Strips { kind: StripKind, segment_count: u32 },
    /// Spheres that are merged into one liquid surface.
    Droplets,
    /// Point lights: the brightest `max_count` for each instance.
    Lights { max_count: u32 },
}

/// The path that a strip follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StripKind {
    /// The particle's positions over the last `history_steps` steps.
    Trail { history_steps: u32 },
    /// The particles of a strand, in order of age.
    Ribbon,
    /// A path that the node computes.
    Beam,
}

/// Which slots are drawn, and in what order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sorting {
    /// No draw list: an empty slot costs a few vertices.
    EverySlot,
    /// The live slots, in slot order.
    Unsorted,
    ByKey,
    /// By strand, and then by age.
    ByStrand,
}

/// How a renderer's colour is combined with the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Blend {
    /// Premultiplied alpha blending, which depends on the draw order.
    Over,
    /// Addition, which does not depend on the draw order.
    Additive,
    /// Replaces the colour and writes depth.
    Opaque,
}

/// RGBA pixels with premultiplied alpha, and their mipmaps.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Texture {
    pub width: u32,
    pub height: u32,
    /// The number of mip levels.
    pub levels: u32,
    pub encoding: Encoding,
    /// Every mip level in turn, the largest first.
    #[serde(skip)]
    pub pixels: Vec<u8>,
}

/// The encoding of each of a pixel's four channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Encoding {
    Srgb,
    Linear,
    /// A little-endian 16-bit float.
    Half,
}

impl Renderer {
    /// Returns true if a compute pass can draw its small sprites.
    pub(crate) fn can_splat(&self) -> bool {
        matches!(self.primitive, PrimitiveKind::Billboards { .. }) && self.is_additive()
    }

    /// Returns true if its result does not depend on the order among other such renderers.
    pub(crate) fn is_additive(&self) -> bool {
        self.blend == Blend::Additive && !self.refracts
    }

    pub(crate) fn is_light(&self) -> bool {
        matches!(self.primitive, PrimitiveKind::Lights { .. })
    }

    pub(crate) fn is_liquid(&self) -> bool {
        self.primitive == PrimitiveKind::Droplets
    }
}
