//! One rigid body: its rapier handles, and what the GPU last reported of it.

use glam::{Quat, Vec3};
use rapier3d::prelude::*;

use super::records::normalize_rotation;
use super::shapes::{ShapeCache, get_main_shape};
use crate::program::MAX_BODY_LAYERS;
use crate::program::abi::{BodyReport, BodyShape, BodyState, FluidResponse, PhysicsMaterial};

/// A sleeping body wakes when its acceleration has changed by this many m/s².
const WAKE_THRESHOLD: f32 = 0.5;

/// The strongest impact of a body in one step. `speed` is 0 if there was none.
#[derive(Clone, Copy, Default)]
pub struct Impact {
    pub position: Vec3,
    pub normal: Vec3,
    pub speed: f32,
    pub life_lost: f32,
    pub kills: bool,
}

#[derive(Clone)]
pub struct BodyEntry {
    pub layer: usize,
    pub slot: u32,
    pub body: RigidBodyHandle,
    pub collider: ColliderHandle,
    /// What its collider was created from. The last is the reported mass.
    properties: (BodyShape, PhysicsMaterial, f32),
    tag: u32,
    /// From its force nodes.
    pub acceleration: Vec3,
    /// The acceleration that was reported when it was last awake.
    acceleration_when_awake: Vec3,
    /// The fluid's accelerations in the last step, which are assumed to continue.
    fluid_acceleration: Vec3,
    fluid_angular_acceleration: Vec3,
    pub previous_pose: Pose,
    pub impact: Impact,
    pub is_stuck: bool,
}

/// Returns the collision group of the rigid-body layer with this index among such layers. An obstacle
/// collides only with the layer that it is wired to.
pub fn get_collision_group(body_layer_index: usize) -> Group {
    Group::from_bits_retain(1 << (body_layer_index % MAX_BODY_LAYERS))
}

fn apply_material(body: &mut RigidBody, collider: &mut Collider, report: &BodyReport) {
    let PhysicsMaterial { restitution, friction, density, angular_damping } = report.material;
    collider.set_restitution(restitution);
    collider.set_friction(friction);
    let mut properties = get_main_shape(collider).mass_properties(1.0);
    properties.set_mass(
        if density > 0.0 { density * properties.mass() } else { report.mass }.clamp(1e-6, 1e12),
        true,
    );
    collider.set_mass_properties(properties);
    body.set_angular_damping(angular_damping);
}

impl BodyEntry {
    /// Inserts the newborn body of `report` into `rapier`.
    pub fn insert(
        rapier: &mut PhysicsWorld,
        layer: usize,
        group: Group,
        slot: u32,
        report: &BodyReport,
        shapes: &ShapeCache,
    ) -> Self {
        // Spheres that are born at exactly one point would separate only vertically.
        let jitter = (Vec3::from_slice(&report.key.to_le_bytes().map(f32::from)) / 128.0 - 1.0)
            * 1e-3
            * report.shape.dimensions.min_element();
        let pose = Pose::from_parts(report.position + jitter, normalize_rotation(report.rotation));
        let mut body = RigidBodyBuilder::dynamic()
            .pose(pose)
            .linvel(report.velocity)
            .angvel(report.angular_velocity)
            .build();
        let mut collider = ColliderBuilder::new(shapes.create_body_shape(layer, report.shape))
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .friction_combine_rule(CoefficientCombineRule::Max)
            .collision_groups(InteractionGroups::all().with_memberships(group))
            .build();
        apply_material(&mut body, &mut collider, report);
        let (body, collider) = rapier.insert(body, collider);
        let entry = Self {
            layer,
            slot,
            body,
            collider,
            properties: (report.shape, report.material, report.mass),
            tag: report.tag,
            acceleration: report.acceleration,
            acceleration_when_awake: report.acceleration,
            fluid_acceleration: Vec3::ZERO,
            fluid_angular_acceleration: Vec3::ZERO,
            previous_pose: pose,
            impact: Impact::default(),
            is_stuck: false,
        };
        entry.apply_forces(rapier);
        entry
    }

    fn apply_forces(&self, rapier: &mut PhysicsWorld) {
        let (body, properties) =
            (&mut rapier.bodies[self.body], rapier.colliders[self.collider].mass_properties());
        let rotation = *body.rotation();
        body.reset_forces(false);
        body.reset_torques(false);
        body.add_force((self.acceleration + self.fluid_acceleration) * properties.mass(), false);
        let local_torque =
            properties.reconstruct_inertia_matrix() * (rotation.inverse() * self.fluid_angular_acceleration);
        body.add_torque(rotation * local_torque, false);
    }

    /// Applies what nodes and the fluid did in the last step. It does not touch a body for which nothing has
    /// changed, so that the body can sleep.
    pub fn apply_report(
        &mut self,
        rapier: &mut PhysicsWorld,
        report: &BodyReport,
        fluid: FluidResponse,
        shapes: &ShapeCache,
    ) {
        let properties = (report.shape, report.material, report.mass);
        let has_new_properties = std::mem::replace(&mut self.properties, properties) != properties;
        if has_new_properties {
            let collider = &mut rapier.colliders[self.collider];
            collider.set_shape(shapes.create_body_shape(self.layer, report.shape));
            apply_material(&mut rapier.bodies[self.body], collider, report);
        }
        let displacement = report.position + fluid.displacement;
        let (velocity, angular_velocity) =
            (report.velocity + fluid.velocity, report.angular_velocity + fluid.angular_velocity);
        if [displacement, velocity, angular_velocity, fluid.rotation] != [Vec3::ZERO; 4] {
            let body = &mut rapier.bodies[self.body];
            let (rotation, center) = (Quat::from_scaled_axis(fluid.rotation), body.center_of_mass());
            let position = center + rotation * (body.translation() - center) + displacement;
            body.set_position(Pose::from_parts(position, (rotation * *body.rotation()).normalize()), true);
            body.set_linvel(body.linvel() + velocity, true);
            body.set_angvel(body.angvel() + angular_velocity, true);
        }
        let is_asleep = rapier.bodies[self.body].is_sleeping();
        if is_asleep
            && !has_new_properties
            && report.acceleration.distance(self.acceleration_when_awake) < WAKE_THRESHOLD
        {
            return;
        }
        self.acceleration_when_awake = report.acceleration;
        let accelerations = (report.acceleration, fluid.acceleration, fluid.angular_acceleration);
        if has_new_properties
            || accelerations != (self.acceleration, self.fluid_acceleration, self.fluid_angular_acceleration)
        {
            (self.acceleration, self.fluid_acceleration, self.fluid_angular_acceleration) = accelerations;
            self.apply_forces(rapier);
            if is_asleep {
                rapier.bodies[self.body].wake_up(true);
            }
        }
    }

    /// Returns its record for the GPU. `hull` is the offset of its layer's hull.
    pub fn encode_state(&self, rapier: &PhysicsWorld, hull: u32) -> BodyState {
        let (body, (shape, material, _)) = (&rapier.bodies[self.body], self.properties);
        let properties = &body.mass_properties().local_mprops;
        BodyState {
            position: body.translation(),
            shape_kind: shape.kind,
            rotation: (*body.rotation()).into(),
            previous_position: self.previous_pose.translation,
            hull,
            previous_rotation: self.previous_pose.rotation.into(),
            dimensions: shape.dimensions,
            tag: self.tag,
            velocity: body.linvel(),
            friction: material.friction,
            angular_velocity: body.angvel(),
            impact_life_lost: self.impact.life_lost,
            impact_position: self.impact.position,
            impact_speed: self.impact.speed,
            impact_normal: self.impact.normal,
            impact_kills: self.impact.kills.into(),
            center_of_mass: body.center_of_mass(),
            mass: properties.mass(),
            acceleration: self.acceleration,
            squared_gyration_radius: properties.principal_inertia().element_sum()
                / (3.0 * properties.mass()).max(1e-12),
            fluid_acceleration: self.fluid_acceleration,
            density: rapier.colliders[self.collider].density(),
            fluid_angular_acceleration: self.fluid_angular_acceleration,
            ..BodyState::default()
        }
    }
}
