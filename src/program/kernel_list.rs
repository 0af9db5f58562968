//! Enumerates the kernels of a program.

use super::effect::Program;
use super::kernel::{Kernel, KernelId, KernelKind, MotionKind, RenderKind};
use super::layer::{LayerContents, Motion};
use super::renderer::{PrimitiveKind, StripKind};

impl Program {
    /// Returns the id of every kernel: the schedule, then those of each layer, then those of the renderers.
    pub fn kernel_ids(&self) -> impl Iterator<Item = KernelId> {
        let of_layers = self.layers.iter().enumerate().flat_map(|(index, layer)| {
            let inspect = layer.subsystem_table().is_none().then_some(KernelId::Inspect(index));
            [KernelId::Step(index)].into_iter().chain(inspect)
        });
        [KernelId::Schedule]
            .into_iter()
            .chain(of_layers)
            .chain((0..self.renderers.len()).map(KernelId::Renderer))
    }

    /// Returns a kernel.
    ///
    /// # Panics
    ///
    /// If `id` is not one of [`kernel_ids`](Self::kernel_ids).
    pub fn kernel(&self, id: KernelId) -> &Kernel {
        match id {
            KernelId::Schedule => &self.schedule,
            KernelId::Step(layer) => &self.layers[layer].step,
            KernelId::Renderer(renderer) => &self.renderers[renderer].kernel,
            KernelId::Inspect(layer) => match &self.layers[layer].contents {
                LayerContents::Particles { inspect, .. } => inspect,
                LayerContents::SubsystemInstances { .. } => panic!("layer {layer} has no inspect kernel"),
            },
        }
    }

    /// The mutable form of [`kernel`](Self::kernel).
    pub fn kernel_mut(&mut self, id: KernelId) -> &mut Kernel {
        match id {
            KernelId::Schedule => &mut self.schedule,
            KernelId::Step(layer) => &mut self.layers[layer].step,
            KernelId::Renderer(renderer) => &mut self.renderers[renderer].kernel,
            KernelId::Inspect(layer) => match &mut self.layers[layer].contents {
                LayerContents::Particles { inspect, .. } => inspect,
                LayerContents::SubsystemInstances { .. } => panic!("layer {layer} has no inspect kernel"),
            },
        }
    }

    /// Returns the id of the kernel that schedules the instance table with index `table`.
    pub fn schedule_kernel_id(&self, table: usize) -> KernelId {
        self.tables[table].layer.map_or(KernelId::Schedule, KernelId::Step)
    }

    /// Returns the index of the layer that a kernel runs on. `None` for the host's schedule.
    pub(crate) fn kernel_layer(&self, id: KernelId) -> Option<usize> {
        match id {
            KernelId::Schedule => None,
            KernelId::Step(layer) | KernelId::Inspect(layer) => Some(layer),
            KernelId::Renderer(renderer) => Some(self.renderers[renderer].layer),
        }
    }

    /// Returns `prefix` followed by the ids of the layer and the renderer of a kernel, as a debug label.
    pub(crate) fn format_kernel_label(&self, prefix: &str, id: KernelId) -> String {
        let Some(layer) = self.kernel_layer(id) else { return prefix.into() };
        let label = format!("{prefix} layer {:?}", self.layers[layer].id);
        match id {
            KernelId::Renderer(renderer) => format!("{label} renderer {:?}", self.renderers[renderer].id),
            _ => label,
        }
    }

    /// Returns the kind of the built-in shaders that a kernel is linked with. The program must be valid.
    pub fn kernel_kind(&self, id: KernelId) -> KernelKind {
        let schedule = |table: usize| KernelKind::Schedule {
            is_subsystem: table != 0,
            has_listeners: self.tables[table].has_listeners,
        };
        match id {
            KernelId::Schedule => schedule(0),
            KernelId::Inspect(_) => KernelKind::Inspect,
            KernelId::Step(layer) => {
                let layer = &self.layers[layer];
                let motion = match layer.motion {
                    Motion::Free => MotionKind::Free,
                    Motion::Fluid => MotionKind::Fluid,
                    Motion::Bodies(_) => MotionKind::Bodies,
                };
                layer.subsystem_table().map_or(KernelKind::Step { motion, queries: layer.queries }, schedule)
            }
            KernelId::Renderer(renderer) => KernelKind::Render(match self.renderers[renderer].primitive {
                PrimitiveKind::Billboards { material_varyings } => {
                    RenderKind::Billboard { material_varyings }
                }
                PrimitiveKind::Cards => RenderKind::Card,
                PrimitiveKind::Models { .. } => RenderKind::Model,
                PrimitiveKind::Strips { kind: StripKind::Trail { .. }, .. } => RenderKind::Trail,
                PrimitiveKind::Strips { kind: StripKind::Ribbon, .. } => RenderKind::Ribbon,
                PrimitiveKind::Strips { kind: StripKind::Beam, .. } => RenderKind::Beam,
                PrimitiveKind::Droplets => RenderKind::Droplet,
                PrimitiveKind::Lights { .. } => RenderKind::Light,
            }),
        }
    }
}
