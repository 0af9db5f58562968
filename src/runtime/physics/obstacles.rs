//! rapier's copies of the colliders of one row, which follow the GPU's reports.

use rapier3d::prelude::*;

use super::body::BodyEntry;
use super::records::to_rigid_pose;
use super::shapes::{ShapeCache, get_main_shape};
use crate::program::abi::ObstacleReport;

/// How far a body can penetrate a half-space in one step, in metres.
const MAX_PENETRATION: f32 = 0.01;

#[derive(Clone)]
pub struct Obstacle {
    pub report: ObstacleReport,
    body: RigidBodyHandle,
    collider: Option<ColliderHandle>,
    /// The [`ShapeCache::revision`] at which its shape was created.
    shape_revision: u32,
}

/// Returns the obstacle that `collider` belongs to, or `None` for the collider of a body.
pub fn find_obstacle<'a>(obstacles: &'a [Obstacle], collider: &Collider) -> Option<&'a Obstacle> {
    obstacles.get((collider.user_data as usize).checked_sub(1)?)
}

impl Obstacle {
    /// Inserts an obstacle with no shape.
    pub fn insert(rapier: &mut PhysicsWorld) -> Self {
        let body = rapier.insert_body(RigidBodyBuilder::fixed());
        Self { report: ObstacleReport::default(), body, collider: None, shape_revision: 0 }
    }

    /// Updates the obstacle with `index` in its world, if `report` or its shape has changed.
    pub fn apply_report(
        &mut self,
        rapier: &mut PhysicsWorld,
        index: usize,
        group: Group,
        report: ObstacleReport,
        shapes: &mut ShapeCache,
    ) {
        let has_stale_shape = self.shape_revision != shapes.revision;
        if (self.report == report && !has_stale_shape) || !report.pose.origin.is_finite() {
            return;
        }
        let old = std::mem::replace(&mut self.report, report);
        let has_only_moved = old.pose.scale == report.pose.scale
            && report == ObstacleReport { pose: report.pose, previous_pose: report.previous_pose, ..old };
        if !has_only_moved || has_stale_shape {
            self.shape_revision = shapes.revision;
            self.collider.take().and_then(|collider| rapier.remove_collider(collider));
            self.collider = shapes.create_obstacle_shape(&report).map(|shape| {
                let collider = ColliderBuilder::new(shape)
                    .restitution(report.restitution.min(1.0))
                    .friction(report.friction)
                    .contact_skin(report.skin)
                    .collision_groups(InteractionGroups::all().with_filter(group))
                    .user_data(index as u128 + 1);
                rapier.insert_collider(collider, Some(self.body))
            });
        }
        self.update_motion(rapier);
    }

    /// The next step is not known yet, so the motion of the last one is extrapolated.
    fn update_motion(&self, rapier: &mut PhysicsWorld) {
        let (pose, body) = (to_rigid_pose(self.report.pose), &mut rapier.bodies[self.body]);
        let was_moving = body.is_kinematic();
        if self.report.pose == self.report.previous_pose {
            body.set_body_type(RigidBodyType::Fixed, true);
            body.set_position(pose, true);
            rapier.wake_up_all(true);
        } else {
            body.set_body_type(RigidBodyType::KinematicPositionBased, true);
            if !was_moving {
                body.set_position(pose, true);
            }
            let mut next_pose = pose * to_rigid_pose(self.report.previous_pose).inverse() * pose;
            next_pose.rotation = next_pose.rotation.normalize();
            body.set_next_kinematic_position(next_pose);
        }
    }

    /// If the obstacle is a half-space, moves back the bodies that have passed into it. rapier sweeps fast
    /// bodies against every other shape.
    pub fn resolve_tunnelling(&self, rapier: &mut PhysicsWorld, entries: &[BodyEntry]) {
        let PhysicsWorld { bodies, colliders, .. } = rapier;
        let Some(plane) = self.collider.and_then(|collider| colliders.get(collider)) else { return };
        let Some(normal) = plane.shape().as_halfspace().map(|space| plane.rotation() * space.normal) else {
            return;
        };
        for entry in entries {
            let (collider, pose) = (&colliders[entry.collider], *bodies[entry.body].position());
            let approach = (entry.previous_pose.translation - pose.translation).dot(normal);
            if approach < MAX_PENETRATION || !collider.collision_groups().test(plane.collision_groups()) {
                continue;
            }
            let Some(shape) = get_main_shape(collider).as_support_map() else { continue };
            let depth = (plane.translation() - shape.support_point(&pose, -normal)).dot(normal)
                + plane.contact_skin();
            if depth > MAX_PENETRATION {
                bodies[entry.body].set_translation(pose.translation + normal * depth.min(approach), true);
            }
        }
    }
}
