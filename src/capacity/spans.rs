//! Bounds the time for which an instance, and each sub-system instance in it, can have particles.

use std::iter::successors;

use super::emission::{Activation, AnalysisContext, EmissionWindow};
use crate::program::{ENDLESS, EventSource, EventTrigger, Program, Signal, SpawnSource, Spawner};

/// The time bounds of one row of an instance table, measured from the start of the row.
#[derive(Clone, Copy, Debug, Default)]
pub struct TableSpan {
    pub first_birth: f64,
    /// The time of the last scheduled birth or signal. Infinite if they never end.
    pub last_birth: f64,
    /// The time by which the last descendant can outlive that birth, or a stop.
    pub tail: f64,
    /// The duration for which the row spawns, given that an attached instance stops with its particle.
    /// If it is infinite, the row spawns until its parent stops.
    pub spawn_duration: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct LayerSpan {
    max_lifetime: f64,
    /// The time after its table's `last_birth` by which all its particles are born.
    birth_delay: f64,
    /// The time after its table's `last_birth` by which all its particles are dead.
    tail: f64,
    has_births: bool,
}

/// The time bounds of one instance.
#[derive(Clone, Debug, Default)]
pub struct Spans {
    pub tables: Vec<TableSpan>,
    layers: Vec<LayerSpan>,
    scope_activations: Vec<Activation>,
}

impl TableSpan {
    fn include_window(&mut self, window: EmissionWindow) {
        self.first_birth = self.first_birth.min(window.first_time);
        self.last_birth = self.last_birth.max(window.last_time);
    }
}

impl Spans {
    /// Recomputes all spans, and reuses the allocations.
    pub(super) fn compute(&mut self, context: &AnalysisContext<'_>) {
        let program = context.program;
        self.scope_activations.clear();
        for scope in &program.scopes {
            self.scope_activations.push(context.compute_scope_activation(scope, &self.scope_activations));
        }
        self.layers.clear();
        self.layers.resize(program.layers.len(), LayerSpan::default());
        self.tables.clear();
        self.tables
            .resize(program.tables.len(), TableSpan { first_birth: f64::INFINITY, ..TableSpan::default() });
        // A sub-system instance lives as long as its contents, so nested tables are computed first.
        for table in (0..program.tables.len()).rev() {
            for layer in (0..program.layers.len()).filter(|&layer| program.table_of(layer) == table) {
                self.compute_layer_span(context, layer, table);
            }
            let queues =
                program.event_queues.iter().filter(|queue| program.scopes[queue.scope].table == table);
            for &signal in queues.flat_map(|queue| queue.signals()) {
                let window = self.compute_signal_window(context, signal);
                self.tables[table].include_window(window);
            }
        }
        self.tables[0].spawn_duration = self.tables[0].last_birth;
    }

    pub(super) fn layer_count(&self) -> usize {
        self.layers.len()
    }

    pub(super) fn max_lifetime(&self, layer: usize) -> f64 {
        self.layers[layer].max_lifetime
    }

    pub(super) fn compute_signal_window(
        &self,
        context: &AnalysisContext<'_>,
        signal: Signal,
    ) -> EmissionWindow {
        context.compute_signal_window(signal, &self.scope_activations)
    }

    /// `spawner` is a source of the layer with index `layer`.
    pub(super) fn compute_spawner_window(
        &self,
        context: &AnalysisContext<'_>,
        layer: usize,
        spawner: Spawner,
    ) -> EmissionWindow {
        let (layer, activations) = (&context.program.layers[layer], &self.scope_activations);
        let activation =
            context.apply_triggers(activations[layer.scope], &layer.spawn_info.activation, activations);
        context.compute_spawner_window(spawner, &context.program.scopes[layer.scope], activation)
    }

    /// Returns the span of a layer with `birth_delay` and `has_births` set, and extends that of `table`.
    fn compute_births(&mut self, context: &AnalysisContext<'_>, layer: usize, table: usize) -> LayerSpan {
        let (program, mut span) = (context.program, LayerSpan::default());
        for source in &program.layers[layer].spawn_info.sources {
            match *source {
                SpawnSource::Scheduled(spawner) => {
                    let window = self.compute_spawner_window(context, layer, spawner);
                    span.has_births |= window.bound.total > 0.0 || window.last_time.is_infinite();
                    self.tables[table].include_window(window);
                }
                SpawnSource::Events { queue, births_per_event } => {
                    let EventSource::Particles { layer: parent, trigger } =
                        program.event_queues[queue].source
                    else {
                        span.has_births = true;
                        continue;
                    };
                    let enclosing_layer = find_enclosing_layer(program, table, parent);
                    let enclosing = self.layers[enclosing_layer];
                    let is_at_birth = enclosing_layer == parent
                        && matches!(trigger, EventTrigger::Birth | EventTrigger::Attachment);
                    span.birth_delay = span.birth_delay.max(if is_at_birth {
                        enclosing.birth_delay
                    } else {
                        enclosing.tail
                    });
                    span.has_births |= enclosing.has_births && context.ranges.max(births_per_event) >= 0.5;
                }
            }
        }
        span
    }

    fn compute_layer_span(&mut self, context: &AnalysisContext<'_>, index: usize, table: usize) {
        let (program, ranges, slot_margin) = (context.program, context.ranges, context.slot_margin());
        let (layer, mut span) = (&program.layers[index], self.compute_births(context, index, table));
        let lifetime = layer.spawn_info.lifetime;
        span.max_lifetime = ranges.max(lifetime) / f64::from(program.scopes[layer.scope].time_scale);
        // The time by which a slot outlives the layer's last birth, or a stop.
        let mut drain_time = span.max_lifetime;

        if let Some(inner_table) = layer.subsystem_table() {
            let attachment_duration = find_attachment_layers(program, inner_table)
                .map_or(f64::INFINITY, |layers| {
                    layers.map(|layer| self.max_lifetime(layer)).fold(0.0, f64::max)
                });
            let inner = &mut self.tables[inner_table];
            inner.spawn_duration = inner.last_birth.min(attachment_duration);
            span.max_lifetime = inner.spawn_duration + inner.tail + 2.0 * slot_margin;
            drain_time = span.max_lifetime;
            if inner.spawn_duration.is_infinite() {
                drain_time = inner.tail + 2.0 * slot_margin;
                if span.has_births {
                    self.tables[table].last_birth = f64::INFINITY;
                }
            }
        } else if ranges.max(lifetime) >= f64::from(ENDLESS) {
            (span.max_lifetime, drain_time) = (f64::INFINITY, f64::INFINITY);
            // In an attached instance, particles with an unlimited lifetime die when it is detached.
            if find_attachment_layers(program, table).is_some() && ranges.min(lifetime) >= f64::from(ENDLESS)
            {
                (self.tables[table].last_birth, drain_time) = (f64::INFINITY, slot_margin);
            }
        }
        span.tail = span.birth_delay + if span.has_births { drain_time } else { 0.0 };
        self.tables[table].tail = self.tables[table].tail.max(span.tail);
        self.layers[index] = span;
    }
}

/// Returns the layer of `table` that is `layer`, or whose sub-system instances contain it.
fn find_enclosing_layer(program: &Program, table: usize, layer: usize) -> usize {
    successors(Some(layer), |&layer| program.tables[program.table_of(layer)].layer)
        .find(|&layer| program.table_of(layer) == table)
        .unwrap_or(layer)
}

/// Returns the layers to whose particles the rows of `table` are attached, or `None` if any row can be
/// spawned without an attachment.
fn find_attachment_layers(program: &Program, table: usize) -> Option<impl Iterator<Item = usize>> {
    let get_attachment_layer = |source: &SpawnSource| match *source {
        SpawnSource::Events { queue, .. } => program.event_queues[queue].attachment_layer(),
        SpawnSource::Scheduled(_) => None,
    };
    let sources = &program.layers[program.tables[table].layer?].spawn_info.sources;
    let is_always_attached = sources.iter().all(|source| get_attachment_layer(source).is_some());
    is_always_attached.then(|| sources.iter().filter_map(get_attachment_layer))
}
