//! Exchanges the rigid bodies of one effect between the GPU and rapier.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use glam::Vec3;

use super::body::get_collision_group;
use super::records::{BodyUpload, Reports};
use super::shapes::ShapeCache;
use super::tree::write_tree;
use super::world::World;
use crate::program::Program;
use crate::program::abi::{BODY_BORN, Vector};
use crate::runtime::gpu::{Readback, TransferStage, lock, vectors_to_bytes};
use crate::runtime::memory::BufferLayout;
use crate::runtime::resources::Storage;
use crate::runtime::types::BodyTimes;

enum ReportState {
    Pending(Readback),
    Arrived(Vec<Vector>),
    /// The device was lost.
    Failed,
}

/// The report of one step. Checkpoints share it.
struct StepReport {
    state: Mutex<ReportState>,
    /// The layout at the time of the step.
    layout: Arc<BufferLayout>,
}

#[derive(Clone, Default)]
pub struct Physics {
    /// By table and row. Each row has its own world, so that no instance changes another's result.
    worlds: BTreeMap<(usize, u32), World>,
    report: Option<Arc<StepReport>>,
    /// The origin shifts that were made after `report`, and are applied after it.
    pending_shifts: Vec<Vec3>,
    shapes: ShapeCache,
    upload_vectors: Vec<Vector>,
}

impl Physics {
    /// Returns true if the report of the last step has arrived, or there is none. It does not block.
    pub fn poll_report(&self) -> bool {
        let Some(report) = &self.report else { return true };
        let mut state = lock(&report.state);
        if let ReportState::Pending(readback) = &*state {
            let Some(result) = readback.poll() else { return false };
            *state = result.map_or(ReportState::Failed, ReportState::Arrived);
        }
        true
    }

    /// Blocks until the GPU has finished the last step, and returns the time that took.
    pub fn wait_for_report(&self) -> Duration {
        let start = Instant::now();
        if let Some(mut state) = self.report.as_ref().map(|report| lock(&report.state))
            && matches!(&*state, ReportState::Pending(readback) if readback.wait_for_submission().is_err())
        {
            *state = ReportState::Failed;
        }
        start.elapsed()
    }

    /// Records that `submission` contains the last step, unless an earlier one is known to.
    pub fn set_submission(&self, submission: &wgpu::SubmissionIndex) {
        if let Some(ReportState::Pending(readback)) =
            self.report.as_ref().map(|report| lock(&report.state)).as_deref()
        {
            readback.set_submission(submission.clone());
        }
    }

    /// Moves the bodies through the next step and uploads them. [`poll_report`](Self::poll_report) must have
    /// returned true. The bodies of the host rows for which `is_paused` returns true do not move.
    pub fn step(
        &mut self,
        program: &Program,
        storage: &Storage,
        is_paused: &dyn Fn(u32) -> bool,
        transfers: &mut TransferStage<'_>,
    ) -> BodyTimes {
        let start = Instant::now();
        self.shapes.update(program);
        if let Some(report) = self.report.take()
            && let ReportState::Arrived(vectors) = &*lock(&report.state)
        {
            self.apply_readback(program, vectors, &report.layout);
        }
        for offset in self.pending_shifts.drain(..) {
            self.worlds.values_mut().for_each(|world| world.shift_origin(offset));
        }
        let solving = self.worlds.values_mut().map(|world| world.step(program, is_paused)).sum();
        self.upload_bodies(program, storage, transfers);
        BodyTimes { solving, exchanging: start.elapsed().saturating_sub(solving), ..BodyTimes::default() }
    }

    /// Reads back the report of the step that precedes `transfers`.
    pub fn request_report(
        &mut self,
        device: &wgpu::Device,
        label: &str,
        storage: &Storage,
        transfers: &mut TransferStage<'_>,
    ) {
        let range = storage.layout.interaction.bodies.readback_range();
        let (offset, size) = (vectors_to_bytes(range.start), vectors_to_bytes(range.len() as u32));
        let readback = transfers.read_back(
            device,
            &format!("{label} body reports"),
            &storage.interaction_data,
            offset,
            size,
        );
        self.report = Some(Arc::new(StepReport {
            state: ReportState::Pending(readback).into(),
            layout: storage.layout.clone(),
        }));
    }

    pub fn shift_origin(&mut self, offset: Vec3) {
        self.pending_shifts.extend(self.report.is_some().then_some(offset));
    }

    /// Returns an estimate of the CPU memory that a clone takes.
    pub fn estimate_bytes(&self) -> u64 {
        self.worlds.values().map(World::estimate_bytes).sum()
    }

    fn apply_readback(&mut self, program: &Program, vectors: &[Vector], layout: &BufferLayout) {
        let reports = &Reports { vectors, layout: &layout.interaction };
        self.worlds.values_mut().for_each(|world| world.apply_body_reports(reports, &self.shapes));
        self.worlds.retain(|_, world| !world.is_empty());
        for (body_layer_index, (layer, _)) in program.body_layers().enumerate() {
            let (table, group) = (program.table_of(layer), get_collision_group(body_layer_index));
            let slots =
                (0..layout.capacities.layers[layer].slots).map(|slot| (slot, reports.read_body(layer, slot)));
            // Effect code can corrupt a report, so the row is checked.
            let is_newborn =
                |state: u32, row: u32| state == BODY_BORN && row < layout.tables[table].row_count;
            let mut newborns: Vec<_> =
                slots.filter(|(_, report)| is_newborn(report.state, report.row)).collect();
            newborns.sort_by_key(|(_, report)| report.key);
            for (slot, report) in &newborns {
                let world =
                    self.worlds.entry((table, report.row)).or_insert_with(|| World::new(program, report));
                world.insert_body(layer, group, *slot, report, &self.shapes);
            }
        }
        for (&(table, row), world) in &mut self.worlds {
            world.apply_obstacle_reports(program, reports, table, row, &mut self.shapes);
        }
    }

    fn upload_bodies(&mut self, program: &Program, storage: &Storage, transfers: &mut TransferStage<'_>) {
        let BufferLayout { interaction, tables, .. } = &*storage.layout;
        let range = interaction.bodies.upload_range();
        self.upload_vectors.clear();
        self.upload_vectors.resize(range.len(), Vector::default());
        let mut upload = BodyUpload { vectors: &mut self.upload_vectors, layout: interaction };
        for (layer, _) in program.body_layers() {
            upload.write_hull(layer, self.shapes.get_hull_planes(layer));
        }
        let needs_trees = program.layers.iter().any(|layer| layer.queries.bodies);
        let mut next_tree = interaction.bodies.trees;
        for (&(table, row), world) in &self.worlds {
            world.write_bodies(&mut upload);
            if needs_trees {
                upload.write_tree_root(tables[table].first + row * tables[table].row_length, next_tree);
                next_tree = write_tree(&mut world.list_tree_leaves(interaction), next_tree, &mut upload);
            }
        }
        transfers.upload(&storage.interaction_data, vectors_to_bytes(range.start), &self.upload_vectors);
    }
}
