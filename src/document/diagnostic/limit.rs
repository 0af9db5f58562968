//! The error for a size that exceeds one of the maxima in `docs/limits.md`.

use std::fmt;

/// A quantity that has a fixed maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    Nodes,
    Wires,
    Layers,
    Renderers,
    Subsystems,
    NestingDepth,
    Cues,
    ExpressionBytes,
    ExpressionDepth,
    ShaderValues,
    ShaderBytes,
    RendererTextures,
    MaterialVaryings,
    RigidBodyLayers,
    Triangles,
    Vertices,
    FaceCorners,
    ModelImages,
    ModelBytes,
    FieldVectors,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{limit} exceeds the maximum of {maximum} (found {actual})")]
pub struct LimitExceeded {
    pub limit: Limit,
    /// A lower bound, where counting stops as soon as `maximum` is exceeded.
    pub actual: usize,
    pub maximum: usize,
}

impl Limit {
    /// Returns an error if `actual` is greater than `maximum`.
    pub(crate) fn check(self, actual: usize, maximum: usize) -> Result<(), LimitExceeded> {
        if actual > maximum { Err(LimitExceeded { limit: self, actual, maximum }) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Nodes => "the node count, including sub-systems,",
            Self::Wires => "the wire count",
            Self::Layers => "the layer count, including sub-systems,",
            Self::Renderers => "the renderer count, including sub-systems,",
            Self::Subsystems => "the total sub-system count",
            Self::NestingDepth => "the sub-system nesting depth",
            Self::Cues => "the cue count",
            Self::ExpressionBytes => "the expression length in bytes",
            Self::ExpressionDepth => "the bracket depth of the expression",
            Self::ShaderValues => "the value count of one shader, with 128 for each curve or gradient,",
            Self::ShaderBytes => "the WGSL size of one shader in bytes",
            Self::RendererTextures => "the texture count of the renderer and its materials",
            Self::MaterialVaryings => {
                "the count of four-component vectors for non-constant material inputs and scrolling textures"
            }
            Self::RigidBodyLayers => "the count of rigid-body layers and dynamic props",
            Self::Triangles => "the triangle count",
            Self::Vertices => "the vertex count",
            Self::FaceCorners => "the corner count of a face",
            Self::ModelImages => "the image count of the model",
            Self::ModelBytes => "the total size of the model's files in bytes",
            Self::FieldVectors => "the vector count of the field",
        })
    }
}
