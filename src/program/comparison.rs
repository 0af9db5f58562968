//! Classifies the difference between two valid programs, for hot reloading.

use std::sync::Arc;

use super::effect::Program;
use super::layer::Layer;
use super::parameter::Parameter;
use super::renderer::Renderer;

fn all_pairs_match<T>(a: &[T], b: &[T], matches: impl Fn(&T, &T) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| matches(a, b))
}

impl Program {
    /// Returns true if `other` differs only in values and assets, so that it can replace `self` with no
    /// shader compilation and no restart.
    pub fn has_same_code(&self, other: &Program) -> bool {
        let layers_match = |a: &Layer, b: &Layer| {
            (a.scope, a.state_offset, a.column_count(), a.subsystem_table(), &a.spawn_info)
                == (b.scope, b.state_offset, b.column_count(), b.subsystem_table(), &b.spawn_info)
        };
        let renderers_match = |a: &Renderer, b: &Renderer| {
            (a.layer, a.sorting, a.blend, a.refracts) == (b.layer, b.sorting, b.blend, b.refracts)
        };
        self.step_rate == other.step_rate
            && (&self.event_queues, &self.tables, &self.event_names)
                == (&other.event_queues, &other.tables, &other.event_names)
            && self.ranges.len() == other.ranges.len()
            && all_pairs_match(&self.parameters, &other.parameters, Parameter::has_same_signature)
            && all_pairs_match(&self.scopes, &other.scopes, |a, b| (a.table, a.offset) == (b.table, b.offset))
            && all_pairs_match(&self.layers, &other.layers, layers_match)
            && all_pairs_match(&self.renderers, &other.renderers, renderers_match)
            && all_pairs_match(&self.fluid_groups, &other.fluid_groups, |a, b| a.layers == b.layers)
            && (self.body_layers().map(|(_, bodies)| bodies.collider_count))
                .eq(other.body_layers().map(|(_, bodies)| bodies.collider_count))
            && self.kernel_ids().all(|id| {
                self.kernel_kind(id) == other.kernel_kind(id) && self.kernel(id).code == other.kernel(id).code
            })
    }

    /// Returns true if `other` differs only in values that change no particle, such as those of renderers.
    pub fn has_same_simulation(&self, other: &Program) -> bool {
        let layers_match = |a: &Layer, b: &Layer| {
            (a.salt, &a.step, a.history_length(), &a.motion)
                == (b.salt, &b.step, b.history_length(), &b.motion)
        };
        self.has_same_code(other)
            && (self.prewarm_steps, &self.parameters, &self.scopes, &self.schedule, &self.ranges)
                == (other.prewarm_steps, &other.parameters, &other.scopes, &other.schedule, &other.ranges)
            && (&self.fluid_groups, self.level_of_detail) == (&other.fluid_groups, other.level_of_detail)
            && self.has_same_data(other)
            && all_pairs_match(&self.layers, &other.layers, layers_match)
    }

    /// Returns true if both programs share the same data blocks.
    pub(crate) fn has_same_data(&self, other: &Program) -> bool {
        all_pairs_match(&self.data, &other.data, Arc::ptr_eq)
    }
}
