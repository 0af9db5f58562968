//! Measures the bounding box of each instance, so that an effect outside the view is not drawn.
//!
//! Boxes are measured only on request. Culling requests none while an instance's origin is in view.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use glam::{Mat4, UVec3, Vec3, Vec4Swizzles};

use crate::program::KernelId;
use crate::program::abi::BOUNDS_LOOKAHEAD;
use crate::program::abi::entry_points::ComputeEntry;
use crate::program::abi::{InstanceBounds, Record};
use crate::runtime::gpu::{ComputePass, Readback, TransferList, words_to_bytes};
use crate::runtime::ids::InstanceHandle;
use crate::runtime::instances::InstanceTable;
use crate::runtime::simulation::GpuEffect;

const MEASUREMENT_INTERVAL: Duration = Duration::from_millis(50);
/// A box includes the particles' motion for this long, so an older one is not used.
const MAX_BOUNDS_AGE: Duration = Duration::from_millis((BOUNDS_LOOKAHEAD * 1000.0) as u64);

/// An axis-aligned box in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    fn from_point(point: Vec3) -> Self {
        Self { min: point, max: point }
    }

    /// Returns false if the box is wholly outside one plane of the frustum.
    fn intersects_frustum(self, world_to_clip: &Mat4) -> bool {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| world_to_clip.row(row));
        [w + x, w - x, w + y, w - y, z, w - z].iter().all(|plane| {
            let innermost = Vec3::select(plane.xyz().cmpge(Vec3::ZERO), self.max, self.min);
            plane.dot(innermost.extend(1.0)) >= 0.0
        })
    }
}

/// One measurement of all instances, with a readback or with its result.
struct BoundsQuery<T> {
    /// The position of each instance at the time, in row order.
    origins: Vec<(InstanceHandle, Vec3)>,
    age: Duration,
    boxes: T,
}

#[derive(Default)]
pub struct BoundsTracker {
    is_requested: AtomicBool,
    pending: Option<BoundsQuery<Readback>>,
    latest: Option<BoundsQuery<Vec<u32>>>,
}

/// Inverts the order-preserving encoding of floats in [`InstanceBounds`].
fn decode_ordered_floats(words: UVec3) -> Vec3 {
    words.to_array().map(|word| f32::from_bits(if word >> 31 == 1 { word ^ 1 << 31 } else { !word })).into()
}

/// Records the dispatches that extend the boxes of `effect`. `placeholder_view` is a view's bind group.
pub fn record_bounds_measurement(
    effect: &GpuEffect,
    pass: &mut ComputePass<'_>,
    placeholder_view: &wgpu::BindGroup,
) {
    for (index, renderer) in effect.program.renderers.iter().enumerate() {
        if let Some(pipeline) =
            effect.objects.find_compute(Some(KernelId::Renderer(index)), ComputeEntry::MeasureBounds)
        {
            effect.dispatch_for_active_slots(
                pass,
                pipeline,
                &[&effect.bindings.groups.renderers[index].splat, placeholder_view],
                renderer.layer,
            );
        }
    }
}

impl BoundsTracker {
    /// Discards all measurements.
    pub fn reset(&mut self) {
        (self.pending, self.latest) = (None, None);
    }

    /// Ages the measurements by `elapsed`, and takes the pending one if it has arrived.
    pub fn advance(&mut self, elapsed: Duration) {
        self.pending.iter_mut().for_each(|query| query.age += elapsed);
        self.latest.iter_mut().for_each(|query| query.age += elapsed);
        if let Some(result) = self.pending.as_ref().and_then(|query| query.boxes.poll()) {
            let arrived = self.pending.take().zip(result.ok());
            self.latest =
                arrived.map(|(BoundsQuery { origins, age, .. }, boxes)| BoundsQuery { origins, age, boxes });
        }
    }

    /// If a measurement is due, clears the boxes in transfer stage `stage`, reads them back in the next
    /// stage, and returns true. The caller then records [`record_bounds_measurement`] between the two.
    pub fn prepare(
        &mut self,
        effect: &GpuEffect,
        instances: &InstanceTable,
        transfers: &mut TransferList,
        stage: usize,
    ) -> bool {
        let is_due = self.pending.is_none()
            && self.latest.as_ref().is_none_or(|query| query.age >= MEASUREMENT_INTERVAL);
        if !is_due || !std::mem::take(self.is_requested.get_mut()) {
            return false;
        }
        let (storage, label) = (&effect.storage, format!("{} bounds", effect.label));
        let offset = words_to_bytes(storage.layout.bounds);
        let size = words_to_bytes(InstanceBounds::WORD_COUNT * storage.capacities().host_rows);
        transfers.stage(stage).clear(&storage.atomics, offset, size);
        let drawn = instances.iter_alive().filter(|(_, instance)| instance.has_stepped);
        self.pending = Some(BoundsQuery {
            origins: drawn.map(|(handle, instance)| (handle, instance.transform.translation)).collect(),
            age: Duration::ZERO,
            boxes: transfers.stage(stage + 1).read_back(
                &effect.context.device,
                &label,
                &storage.atomics,
                offset,
                size,
            ),
        });
        true
    }

    /// Requests measurements, and returns the last box of an instance that is now at `origin`. The box is
    /// extended to include `origin`, and the particles if they have moved with the instance.
    pub fn get_bounds(&self, handle: InstanceHandle, origin: Vec3) -> Option<Bounds> {
        self.is_requested.store(true, Ordering::Relaxed);
        let query = self.latest.as_ref().filter(|query| query.age <= MAX_BOUNDS_AGE)?;
        let index = query.origins.binary_search_by_key(&handle.row, |(handle, _)| handle.row).ok()?;
        let (_, measured_origin) = Some(query.origins[index]).filter(|(measured, _)| *measured == handle)?;
        let encoded = InstanceBounds::read(
            query.boxes.chunks_exact(InstanceBounds::WORD_COUNT as usize).nth(handle.row as usize)?,
        );
        if encoded.negated_min.x == 0 {
            return Some(Bounds::from_point(origin));
        }
        let (min, max) = (-decode_ordered_floats(encoded.negated_min), decode_ordered_floats(encoded.max));
        let displacement = origin - measured_origin;
        Some(Bounds {
            min: min.min(min + displacement).min(origin),
            max: max.max(max + displacement).max(origin),
        })
    }

    /// Returns false if every instance is known to be outside the frustum.
    pub fn can_be_visible(&self, instances: &InstanceTable, world_to_clip: &Mat4) -> bool {
        let list_origins =
            || instances.iter_alive().map(|(handle, instance)| (handle, instance.transform.translation));
        instances.alive_count() == 0
            || list_origins().any(|(_, origin)| Bounds::from_point(origin).intersects_frustum(world_to_clip))
            || list_origins().any(|(handle, origin)| {
                self.get_bounds(handle, origin).is_none_or(|Bounds { min, max }| {
                    // The margin covers growth and births before the next measurement.
                    let margin = 1.0 + 0.25 * (max - min).max_element();
                    Bounds { min: min - margin, max: max + margin }.intersects_frustum(world_to_clip)
                })
            })
    }
}
