//! Rigid bodies, on rapier.
//!
//! Their layers are spawned, accelerated and aged on the GPU like any other, and each step ends with a
//! report of the births and forces. Before the next step, rapier applies that report and moves the bodies,
//! and their poses are uploaded. So each step needs the readback of the previous one.

#[cfg(feature = "rapier")]
mod body;
#[cfg(not(feature = "rapier"))]
mod disabled;
#[cfg(feature = "rapier")]
mod exchange;
#[cfg(feature = "rapier")]
mod impacts;
#[cfg(feature = "rapier")]
mod obstacles;
#[cfg(feature = "rapier")]
mod records;
#[cfg(feature = "rapier")]
mod shapes;
#[cfg(feature = "rapier")]
mod tree;
#[cfg(feature = "rapier")]
mod world;

#[cfg(not(feature = "rapier"))]
pub use disabled::Physics;
#[cfg(feature = "rapier")]
pub use exchange::Physics;
