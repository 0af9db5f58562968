//! Finds what each body has hit in a step.

use glam::Vec3;
use rapier3d::prelude::*;

use super::body::{BodyEntry, Impact};
use super::obstacles::{Obstacle, find_obstacle};
use crate::program::{Motion, Program};

/// A slower contact is resting or rolling, in m/s.
const MIN_IMPACT_SPEED: f32 = 0.5;

#[derive(Clone, Copy, Default)]
struct BodyVelocity {
    center_of_mass: Vec3,
    linear: Vec3,
    angular: Vec3,
}

/// The velocity of every body at the start of a step, by the index of its handle.
pub struct InitialVelocities(Vec<BodyVelocity>);

impl InitialVelocities {
    pub fn capture(bodies: &RigidBodySet) -> Self {
        let mut velocities = Vec::new();
        for (handle, body) in bodies.iter() {
            velocities.resize(handle.into_raw_parts().0 as usize, BodyVelocity::default());
            velocities.push(BodyVelocity {
                center_of_mass: body.center_of_mass(),
                linear: body.linvel(),
                angular: body.angvel(),
            });
        }
        Self(velocities)
    }

    fn get(&self, body: RigidBodyHandle) -> BodyVelocity {
        self.0[body.into_raw_parts().0 as usize]
    }

    fn compute_point_velocity(&self, collider: &Collider, point: Vec3) -> Vec3 {
        let velocity = collider.parent().map_or(BodyVelocity::default(), |body| self.get(body));
        velocity.linear + velocity.angular.cross(point - velocity.center_of_mass)
    }
}

/// Sets the impact of each body, and joins bodies to the obstacles that they stick to.
pub fn update_impacts(
    rapier: &mut PhysicsWorld,
    program: &Program,
    entries: &mut [BodyEntry],
    obstacles: &[Obstacle],
    velocities: &InitialVelocities,
) {
    let has_contact_effects = obstacles
        .iter()
        .any(|Obstacle { report, .. }| report.kills != 0 || report.sticks != 0 || report.life_lost > 0.0);
    for entry in entries {
        let is_reported =
            matches!(&program.layers[entry.layer].motion, Motion::Bodies(bodies) if bodies.reports_impacts);
        let body = &rapier.bodies[entry.body];
        let contact_velocity_change = body.linvel()
            - velocities.get(entry.body).linear
            - entry.acceleration * rapier.integration_parameters.dt;
        let can_have_impact =
            has_contact_effects || is_reported && contact_velocity_change.length() > 0.2 * MIN_IMPACT_SPEED;
        let (impact, sticky_body) = match can_have_impact && !body.is_sleeping() {
            true => find_strongest_impact(rapier, entry, obstacles, velocities),
            false => Default::default(),
        };
        if let Some(sticky_body) = sticky_body.filter(|_| !entry.is_stuck) {
            // It is joined at its pose before the step, since it can have slid or bounced after the contact.
            let relative_pose = rapier.bodies[sticky_body].position().inverse() * entry.previous_pose;
            let joint = FixedJointBuilder::new().local_frame1(relative_pose).contacts_enabled(false);
            rapier.insert_impulse_joint(sticky_body, entry.body, joint);
            entry.is_stuck = true;
        }
        entry.impact = impact;
    }
}

/// Also returns the body of an obstacle that `entry` touches and sticks to.
fn find_strongest_impact(
    rapier: &PhysicsWorld,
    entry: &BodyEntry,
    obstacles: &[Obstacle],
    velocities: &InitialVelocities,
) -> (Impact, Option<RigidBodyHandle>) {
    let (mut strongest, mut sticky_body) = (Impact::default(), None);
    for pair in rapier.contact_pairs_with(entry.collider).filter(|pair| pair.total_impulse_magnitude() > 0.0)
    {
        let is_first = pair.collider1 == entry.collider;
        let collider = &rapier.colliders[entry.collider];
        let other = &rapier.colliders[if is_first { pair.collider2 } else { pair.collider1 }];
        let obstacle = find_obstacle(obstacles, other).map(|obstacle| obstacle.report).unwrap_or_default();
        let kills = obstacle.kills != 0;
        sticky_body = sticky_body.or(other.parent().filter(|_| obstacle.sticks != 0));
        for manifold in pair.solver_manifolds() {
            let normal = manifold.data.normal * if is_first { -1.0 } else { 1.0 };
            for contact in manifold.points.iter().filter(|contact| contact.data.impulse > 0.0) {
                let point = entry.previous_pose * if is_first { contact.local_p1 } else { contact.local_p2 };
                let speed = (velocities.compute_point_velocity(other, point)
                    - velocities.compute_point_velocity(collider, point))
                .dot(normal);
                // One impact can last two steps: one closes the gap, and one stops the body.
                let is_new = speed > MIN_IMPACT_SPEED
                    && (entry.impact.speed == 0.0 || entry.impact.normal.dot(normal) < 0.9);
                if (kills, speed) > (strongest.kills, strongest.speed) && (is_new || kills) {
                    let position = point - normal * contact.dist;
                    strongest = Impact {
                        position,
                        normal,
                        speed: speed.max(1e-9),
                        life_lost: obstacle.life_lost,
                        kills,
                    };
                }
            }
        }
    }
    (strongest, sticky_body)
}
