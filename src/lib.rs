//! Node-graph visual effects on wgpu.
//!
//! Data flows one way. A `document` is compiled, with the node kinds of the `catalog`, into a
//! [`program`], which the [`runtime`] plays on the host's device. The `preview`, the editor and
//! the command line are hosts like any game.
//!
//! | Feature | Adds |
//! |---|---|
//! | none | `bundle`, `program` and `runtime` |
//! | `rapier` (default) | rigid bodies and dynamic props |
//! | `compiler` | `document`, `catalog`, `compiler` and the built-in `presets` |
//! | `preview` | `preview`: a camera, bloom, tone mapping and capture |
//! | `app` (default) | `compiler`, `preview`, and the `faisca` program |

pub mod bundle;
pub mod capacity;
pub mod linker;
pub mod program;
pub mod runtime;

#[cfg(feature = "compiler")]
pub mod catalog;
#[cfg(feature = "compiler")]
pub mod compiler;
#[cfg(feature = "compiler")]
pub mod document;
#[cfg(feature = "compiler")]
pub mod presets;
#[cfg(feature = "compiler")]
pub mod source;
#[cfg(feature = "compiler")]
mod srgb;
#[cfg(feature = "compiler")]
mod text;
#[cfg(feature = "compiler")]
mod textures;

#[cfg(feature = "preview")]
pub mod preview;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod editor;
#[cfg(feature = "app")]
mod recording;

pub use {glam, wgpu};

/// The text of a file under `shaders/`.
macro_rules! shader {
    ($path:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $path, ".wgsl"))
    };
}
pub(crate) use shader;

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingGuide;
