//! The errors of loading an image, a model or a vector field.

use super::limit::LimitExceeded;
use crate::text::FileError;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AssetError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    LimitExceeded(#[from] LimitExceeded),
    #[error("the file is empty")]
    Empty,
    /// A file that the asset references, such as a glTF buffer, failed to load.
    #[error("{name}: {cause}")]
    Dependency { name: String, cause: Box<AssetError> },
    /// `message` is the decoding library's.
    #[error("invalid {format}: {message}")]
    Decode { format: &'static str, message: String },

    #[error("unsupported image format; expected PNG, JPEG, TGA or EXR")]
    UnsupportedImageFormat,
    #[error("the image width or height exceeds the maximum of {maximum} pixels")]
    ImageTooLarge { maximum: u32 },
    #[error("the image width or height is 0")]
    EmptyImage,

    #[error("unsupported model extension {extension:?}; expected obj, gltf or glb")]
    UnsupportedModelFormat { extension: String },
    #[error("the model has no triangle with a non-zero area")]
    NoTriangles,
    #[error("a face has the vertex indices {indices:?}; the vertex count is {vertex_count}")]
    VertexIndexOutOfRange { indices: [u32; 3], vertex_count: usize },
    #[error("a vertex is not finite, or has a coordinate of magnitude {maximum:e} or more")]
    InvalidVertex { maximum: f32 },
    #[error("the GLB header is truncated, or declares a length below 12 bytes")]
    InvalidGlbHeader,
    #[error("buffer {buffer} references the GLB binary chunk, which is missing")]
    MissingBinaryChunk { buffer: usize },
    #[error("accessor {accessor} has an unsupported type, or extends past its buffer view")]
    InvalidAccessor { accessor: usize },

    #[error("line {line}: expected a finite number, found {token:?}")]
    InvalidNumber { line: usize, token: String },
    #[error("the header has {actual} numbers; expected 9: the resolution and two corners")]
    TruncatedFieldHeader { actual: usize },
    #[error("the resolution is {resolution:?}; expected positive integers")]
    InvalidFieldResolution { resolution: [f32; 3] },
    #[error("the file has {actual} vector components; its resolution requires {expected}")]
    FieldLengthMismatch { expected: usize, actual: usize },
    #[error("the maximum corner {max:?} must exceed the minimum corner {min:?} on every axis")]
    InvalidFieldBounds { min: [f32; 3], max: [f32; 3] },
}
