//! What the host and the effects know of each other's scene.

use glam::Vec3;

use super::runtime::Runtime;
use crate::runtime::error::Error;
use crate::runtime::types::{Camera, Collider, Light};

impl Runtime {
    /// WGSL that declares the type of the [`lights`](Self::lights) buffer, `PointLights`, and the function
    /// `light_reaching`.
    pub const LIGHTS_WGSL: &str = crate::linker::LIGHTS_WGSL;

    /// Returns the particles' lights as of the last update, for the host's shaders to bind as a uniform or as
    /// storage. It is the same buffer until [`rebuild`](Self::rebuild).
    pub fn lights(&self) -> &wgpu::Buffer {
        &self.resources.lights.buffer
    }

    /// Sets up to 16 of the host's point lights, which light meshes, lit sprites and liquids from the next
    /// update on. They reduce the number of the particles' lights, and are not counted among those.
    pub fn set_lights(&mut self, lights: &[Light]) -> Result<(), Error> {
        self.resources.lights.set_host_lights(lights)
    }

    /// Sets the camera that camera volumes, depth colliders and levels of detail use, from the next update on.
    /// Until it is set, they have no effect.
    ///
    /// `depth` is the scene as `camera` last drew it: a depth-only view of a single-sampled texture with
    /// `TEXTURE_BINDING` usage. Any other view is refused.
    pub fn observe(&mut self, camera: &Camera, depth: Option<&wgpu::TextureView>) -> Result<(), Error> {
        self.resources.scene_inputs.set_observer(&self.loader.context, camera, depth)
    }

    /// Sets the wind of Game Wind nodes, in m/s, from the next update on.
    pub fn set_wind(&mut self, velocity: Vec3) {
        self.resources.scene_inputs.set_wind(self.context(), velocity);
    }

    /// Replaces the colliders of Game Colliders nodes, from the next update on. The maximum is 32. Keep each at
    /// the same index from frame to frame, so that rigid bodies can track it.
    ///
    /// ```no_run
    /// # use faisca::runtime::{Collider, Shape};
    /// # fn play(runtime: &mut faisca::runtime::Runtime) -> Result<(), faisca::runtime::Error> {
    /// let player = Collider::new(Shape::Capsule { radius: 0.3, height: 1.8 }, [2.0, 0.9, 0.0]);
    /// runtime.set_colliders(&[Collider::new(Shape::Plane, [0.0; 3]), player])
    /// # }
    /// ```
    pub fn set_colliders(&mut self, colliders: &[Collider]) -> Result<(), Error> {
        self.resources.scene_inputs.set_colliders(self.context(), colliders)
    }

    /// Adds `offset` to the position of every instance, particle, trail and rigid body. Set the camera, lights
    /// and colliders again in the new coordinates. A position in a custom attribute is not changed.
    pub fn shift_origin(&mut self, offset: Vec3) {
        if offset.is_finite() {
            self.effects.values_mut().for_each(|entry| entry.shift_origin(offset));
        }
    }
}
