//! Typed access to the records that rapier and the GPU exchange.

use glam::{Quat, Vec3, Vec4};
use rapier3d::math::Pose;

use crate::program::abi::{
    self, BODY_ABSENT, BodyReport, BodyState, FluidResponse, HullHeader, ObstacleReport, Record, Vector,
};
use crate::runtime::memory::InteractionLayout;

/// A body with a component beyond this has diverged.
const MAX_COMPONENT: f32 = 1e12;

/// Returns `rotation` as a unit quaternion, or the identity if it has no length.
pub fn normalize_rotation(rotation: Vec4) -> Quat {
    Quat::from_vec4(rotation.normalize_or(Vec4::W))
}

/// Returns `pose` without its scale.
pub fn to_rigid_pose(pose: abi::Pose) -> Pose {
    Pose::from_parts(pose.origin, normalize_rotation(pose.rotation))
}

/// The contents of `BodyOffsets::readback_range`.
pub struct Reports<'a> {
    pub vectors: &'a [Vector],
    pub layout: &'a InteractionLayout,
}

impl Reports<'_> {
    fn read<T: Record>(&self, first: u32, index: u32) -> T {
        T::read(
            &self.vectors
                [(first + index * T::VECTOR_COUNT - self.layout.bodies.readback_range().start) as usize..],
        )
    }

    /// Returns the report of a slot. A body that has diverged is `BODY_ABSENT`.
    pub fn read_body(&self, layer: usize, slot: u32) -> BodyReport {
        let report: BodyReport =
            self.read(self.layout.bodies.reports, self.layout.layers[layer].first_body + slot);
        let vectors = [
            report.position,
            report.velocity,
            report.angular_velocity,
            report.acceleration,
            report.shape.dimensions,
        ];
        let is_bounded = vectors.iter().all(|vector| vector.abs().cmplt(Vec3::splat(MAX_COMPONENT)).all());
        BodyReport { state: if is_bounded { report.state } else { BODY_ABSENT }, ..report }
    }

    pub fn read_fluid_response(&self, layer: usize, slot: u32) -> FluidResponse {
        self.read(self.layout.bodies.fluid_responses, self.layout.layers[layer].first_body + slot)
    }

    pub fn read_obstacle(&self, layer: usize, index: u32) -> ObstacleReport {
        self.read(self.layout.layers[layer].obstacle_reports, index)
    }
}

/// The contents of `BodyOffsets::upload_range`. Offsets are in `interaction_data`.
pub struct BodyUpload<'a> {
    pub vectors: &'a mut [Vector],
    pub layout: &'a InteractionLayout,
}

impl BodyUpload<'_> {
    fn slice_from(&mut self, offset: u32) -> &mut [Vector] {
        &mut self.vectors[(offset - self.layout.bodies.upload_range().start) as usize..]
    }

    pub fn write(&mut self, offset: u32, vectors: &[Vector]) {
        self.slice_from(offset)[..vectors.len()].copy_from_slice(vectors);
    }

    pub fn write_hull(&mut self, layer: usize, planes: &[Vec4]) {
        let (offset, header) = (
            self.layout.layers[layer].hull,
            HullHeader { plane_count: planes.len() as u32, ..HullHeader::default() },
        );
        self.write(offset, header.as_vectors());
        self.write(offset + HullHeader::VECTOR_COUNT, bytemuck::cast_slice(planes));
    }

    pub fn write_body(&mut self, layer: usize, slot: u32, state: &BodyState) {
        let body = self.layout.layers[layer].first_body + slot;
        self.write(self.layout.bodies.states + BodyState::VECTOR_COUNT * body, state.as_vectors());
    }

    /// Sets the root of the tree of the row that starts at `row_offset` in `instances`.
    pub fn write_tree_root(&mut self, row_offset: u32, root: u32) {
        let words: &mut [u32] = bytemuck::cast_slice_mut(self.slice_from(self.layout.bodies.tree_roots));
        words[(row_offset / abi::MIN_ROW_LENGTH) as usize] = root;
    }
}
