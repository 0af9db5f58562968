//! The viewport: the rendered effect, its gizmos, the toolbar and the transport bar.

mod drag;
mod figure;
mod gizmos;
mod handle;
mod overlays;
mod pane;
mod projection;
mod spatial_node;
mod toolbar;
mod transport_bar;
mod wireframe;

pub use pane::ViewportPane;
