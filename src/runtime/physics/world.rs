//! The rapier world of one row of an instance table.

use std::time::{Duration, Instant};

use glam::Vec3;
use rapier3d::prelude::*;

use super::body::{BodyEntry, get_collision_group};
use super::impacts::{InitialVelocities, update_impacts};
use super::obstacles::Obstacle;
use super::records::{BodyUpload, Reports};
use super::shapes::ShapeCache;
use crate::program::Program;
use crate::program::abi::{BODY_ALIVE, BODY_PAUSED, BodyReport, BodyTreeNode};
use crate::runtime::memory::InteractionLayout;

/// An estimate that includes its collider and its contacts.
const BYTES_PER_BODY: u64 = 4000;

pub struct World {
    rapier: PhysicsWorld,
    /// In order of birth, which does not depend on slots.
    entries: Vec<BodyEntry>,
    obstacles: Vec<Obstacle>,
    host_row: u32,
    /// Whether its instance skipped the last step, and so reported no obstacles.
    was_paused: bool,
}

impl Clone for World {
    fn clone(&self) -> Self {
        let source = &self.rapier;
        // The other fields are scratch memory.
        let rapier = PhysicsWorld {
            gravity: source.gravity,
            integration_parameters: source.integration_parameters,
            islands: source.islands.clone(),
            broad_phase: source.broad_phase.clone(),
            narrow_phase: source.narrow_phase.clone(),
            bodies: source.bodies.clone(),
            colliders: source.colliders.clone(),
            impulse_joints: source.impulse_joints.clone(),
            ccd_solver: source.ccd_solver.clone(),
            ..PhysicsWorld::new()
        };
        Self { rapier, entries: self.entries.clone(), obstacles: self.obstacles.clone(), ..*self }
    }
}

impl World {
    /// Creates an empty world whose tolerances suit the size of `first_body`.
    pub fn new(program: &Program, first_body: &BodyReport) -> Self {
        let length_unit = (6.0 * first_body.shape.dimensions.max_element()).clamp(0.05, 1.0);
        let defaults = IntegrationParameters::default();
        let integration_parameters = IntegrationParameters {
            dt: 1.0 / program.step_rate as f32,
            length_unit,
            // Stiff enough that the bottom of a pile is not compressed.
            contact_softness: defaults.static_contact_softness,
            normalized_max_linear_velocity: defaults.normalized_max_linear_velocity / length_unit,
            ..defaults
        };
        let rapier = PhysicsWorld { gravity: Vec3::ZERO, integration_parameters, ..PhysicsWorld::new() };
        Self {
            rapier,
            entries: Vec::new(),
            obstacles: Vec::new(),
            host_row: first_body.host_row,
            was_paused: false,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn estimate_bytes(&self) -> u64 {
        BYTES_PER_BODY * self.entries.len() as u64
    }

    pub fn insert_body(
        &mut self,
        layer: usize,
        group: Group,
        slot: u32,
        report: &BodyReport,
        shapes: &ShapeCache,
    ) {
        self.entries.push(BodyEntry::insert(&mut self.rapier, layer, group, slot, report, shapes));
    }

    /// Updates its bodies from the last step's reports, and removes those that have died.
    pub fn apply_body_reports(&mut self, reports: &Reports<'_>, shapes: &ShapeCache) {
        self.entries.retain_mut(|entry| {
            let report = reports.read_body(entry.layer, entry.slot);
            match report.state {
                BODY_ALIVE => entry.apply_report(
                    &mut self.rapier,
                    &report,
                    reports.read_fluid_response(entry.layer, entry.slot),
                    shapes,
                ),
                BODY_PAUSED => {}
                _ => return self.rapier.remove_body(entry.body).is_none(),
            }
            true
        });
    }

    /// Updates its obstacles from the last step's reports of `row` of `table`.
    pub fn apply_obstacle_reports(
        &mut self,
        program: &Program,
        reports: &Reports<'_>,
        table: usize,
        row: u32,
        shapes: &mut ShapeCache,
    ) {
        if self.was_paused {
            return;
        }
        let layers =
            program.body_layers().enumerate().filter(|(_, (layer, _))| program.table_of(*layer) == table);
        let obstacle_reports = layers.flat_map(|(body_layer_index, (layer, settings))| {
            let (group, count) = (get_collision_group(body_layer_index), settings.collider_count);
            (0..count).map(move |index| (group, reports.read_obstacle(layer, row * count + index)))
        });
        for (index, (group, report)) in obstacle_reports.enumerate() {
            if index == self.obstacles.len() {
                self.obstacles.push(Obstacle::insert(&mut self.rapier));
            }
            self.obstacles[index].apply_report(&mut self.rapier, index, group, report, shapes);
        }
    }

    pub fn shift_origin(&mut self, offset: Vec3) {
        for (_, body) in self.rapier.bodies.iter_mut() {
            let [pose, next_pose] =
                [*body.position(), *body.next_position()].map(|pose| pose.append_translation(offset));
            body.set_position(pose, false);
            body.set_next_kinematic_position(next_pose);
        }
        for Obstacle { report, .. } in &mut self.obstacles {
            report.pose.origin += offset;
            report.previous_pose.origin += offset;
        }
    }

    /// Takes one step, unless `is_paused` returns true for its host row. Returns the time spent in rapier.
    pub fn step(&mut self, program: &Program, is_paused: &dyn Fn(u32) -> bool) -> Duration {
        self.was_paused = is_paused(self.host_row);
        if self.was_paused {
            return Duration::ZERO;
        }
        let velocities = InitialVelocities::capture(&self.rapier.bodies);
        for entry in &mut self.entries {
            let body = &self.rapier.bodies[entry.body];
            entry.previous_pose = *body.position();
            // A body that drifts slowly with no contact must not fall asleep.
            let is_about_to_sleep = !body.is_sleeping()
                && body.activation().time_since_can_sleep > 0.5 * body.activation().time_until_sleep;
            if is_about_to_sleep
                && body.is_moving()
                && !self.rapier.contact_pairs_with(entry.collider).any(ContactPair::has_any_active_contact)
            {
                self.rapier.wake_up(entry.body, true);
            }
        }
        let start = Instant::now();
        self.rapier.step();
        let solving_time = start.elapsed();
        self.obstacles
            .iter()
            .for_each(|obstacle| obstacle.resolve_tunnelling(&mut self.rapier, &self.entries));
        update_impacts(&mut self.rapier, program, &mut self.entries, &self.obstacles, &velocities);
        solving_time
    }

    pub fn write_bodies(&self, upload: &mut BodyUpload<'_>) {
        for entry in &self.entries {
            upload.write_body(
                entry.layer,
                entry.slot,
                &entry.encode_state(&self.rapier, upload.layout.layers[entry.layer].hull),
            );
        }
    }

    /// Returns a tree leaf for each body, with the box that it swept in the last step.
    pub fn list_tree_leaves(&self, layout: &InteractionLayout) -> Vec<BodyTreeNode> {
        let to_leaf = |entry: &BodyEntry| {
            let swept = self.rapier.colliders[entry.collider].compute_swept_aabb(&entry.previous_pose);
            BodyTreeNode {
                min: swept.mins,
                end: 0,
                max: swept.maxs,
                body: layout.layers[entry.layer].first_body + entry.slot,
            }
        };
        self.entries.iter().map(to_leaf).collect()
    }
}
