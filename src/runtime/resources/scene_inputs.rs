//! The camera, wind and colliders that the host gives to every effect's simulation.

use std::mem::offset_of;

use glam::{Vec3, Vec4};
use wgpu::BindingResource;

use crate::program::abi::bindings::{BindGroup, Resource};
use crate::program::abi::{FORM_BALL, FORM_BOX, FORM_CAPSULE, FORM_HALF_SPACE, Game, GameSolid, Observer};
use crate::runtime::error::Error;
use crate::runtime::gpu;
use crate::runtime::pipelines::GpuContext;
use crate::runtime::types::{Camera, Collider, Shape};

pub struct SceneInputs {
    pub bind_group: wgpu::BindGroup,
    /// The position of the observer's camera.
    pub eye: Option<Vec3>,
    observer: wgpu::Buffer,
    game: wgpu::Buffer,
    depth: Option<wgpu::TextureView>,
}

fn create_bind_group(
    context: &GpuContext,
    observer: &wgpu::Buffer,
    game: &wgpu::Buffer,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::BindGroup {
    context.create_bind_group("faisca", BindGroup::Observer, |resource| match resource {
        Resource::Observer => Some(observer.as_entire_binding()),
        Resource::Game => Some(game.as_entire_binding()),
        _ => depth.map(BindingResource::TextureView),
    })
}

/// A collider with a value that is not finite becomes an empty one.
fn encode_collider(collider: &Collider) -> GameSolid {
    let (kind, dimensions) = match collider.shape {
        Shape::Sphere { radius } => (FORM_BALL, Vec3::splat(radius)),
        Shape::Box { size } => (FORM_BOX, size / 2.0),
        Shape::Plane => (FORM_HALF_SPACE, Vec3::Y),
        Shape::Capsule { radius, height } => {
            (FORM_CAPSULE, Vec3::new(0.0, (height / 2.0 - radius).max(0.0), radius))
        }
    };
    let solid = GameSolid {
        place: collider.position.extend(kind as f32),
        turn: Vec4::from(collider.rotation).normalize_or(Vec4::W),
        measures: dimensions.abs().extend(0.0),
        velocity: collider.velocity.extend(0.0),
    };
    if [solid.place, solid.measures, solid.velocity].iter().all(|vector| vector.is_finite()) {
        solid
    } else {
        GameSolid::default()
    }
}

impl SceneInputs {
    pub fn new(context: &GpuContext) -> Self {
        let observer = gpu::create_uniform_buffer::<Observer>(&context.device, "faisca observer");
        let game = gpu::create_uniform_buffer::<Game>(&context.device, "faisca wind and colliders");
        Self {
            bind_group: create_bind_group(context, &observer, &game, None),
            eye: None,
            observer,
            game,
            depth: None,
        }
    }

    pub fn set_observer(
        &mut self,
        context: &GpuContext,
        camera: &Camera,
        depth: Option<&wgpu::TextureView>,
    ) -> Result<(), Error> {
        if self.depth.as_ref() != depth {
            self.bind_group = gpu::capture_errors(&context.device, || {
                create_bind_group(context, &self.observer, &self.game, depth)
            })?;
            self.depth = depth.cloned();
        }
        let observer = Observer {
            world_to_clip: camera.world_to_clip(),
            clip_to_world: camera.world_to_clip().as_dmat4().inverse().as_mat4(),
            eye: *self.eye.insert(camera.position()),
            sees: 1 + u32::from(depth.is_some()),
        };
        context.queue.write_buffer(&self.observer, 0, bytemuck::bytes_of(&observer));
        Ok(())
    }

    pub fn set_wind(&self, context: &GpuContext, velocity: Vec3) {
        let velocity = if velocity.is_finite() { velocity } else { Vec3::ZERO };
        context.queue.write_buffer(&self.game, offset_of!(Game, wind) as u64, bytemuck::bytes_of(&velocity));
    }

    pub fn set_colliders(&self, context: &GpuContext, colliders: &[Collider]) -> Result<(), Error> {
        let mut game = Game { count: colliders.len() as u32, ..Game::default() };
        if colliders.len() > game.solids.len() {
            return Err(Error::TooMany { what: "colliders", limit: game.solids.len() });
        }
        game.solids
            .iter_mut()
            .zip(colliders)
            .for_each(|(solid, collider)| *solid = encode_collider(collider));
        let offset = offset_of!(Game, count);
        context.queue.write_buffer(&self.game, offset as u64, &bytemuck::bytes_of(&game)[offset..]);
        Ok(())
    }
}
