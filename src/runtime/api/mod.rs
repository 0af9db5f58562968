//! The [`Runtime`] and its methods, grouped by topic. They delegate to the modules beside this one.

mod drawing;
mod frame;
mod inspection;
mod instances;
mod loading;
mod runtime;
mod scene;

pub use runtime::Runtime;
