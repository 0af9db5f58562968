//! Converts the manifest of version 1 to the current types.

use std::sync::Arc;

use super::manifest::*;
use crate::program::{self, PrimitiveKind, RangeId, StripKind};

/// The vectors of a version 1 event record before its inherited attributes.
const EVENT_HEADER_LENGTH: u32 = 5;

fn convert_all<T: Into<U>, U>(items: Vec<T>) -> Vec<U> {
    items.into_iter().map(Into::into).collect()
}

impl From<Program> for program::Program {
    fn from(old: Program) -> Self {
        Self {
            step_rate: old.step_rate,
            prewarm_steps: old.prewarm_steps,
            parameters: convert_all(old.parameters),
            event_names: old.event_names,
            tables: convert_all(old.tables),
            scopes: convert_all(old.scopes),
            schedule: program::Kernel::default(),
            layers: convert_all(old.layers),
            event_queues: convert_all(old.channels),
            fluid_groups: convert_all(old.baths),
            renderers: convert_all(old.renderers),
            ranges: old.ranges.into_iter().map(convert_all).collect(),
            data: Vec::new(),
            level_of_detail: old.detail.map(|Detail { near, far, least }| program::LevelOfDetail {
                near,
                far,
                min_factor: least,
            }),
            viewpoint: old.viewpoint.map(|Viewpoint { eye, target, fov }| program::Viewpoint {
                eye: eye.into(),
                target: target.into(),
                fov,
            }),
        }
    }
}

impl From<Table> for program::TableInfo {
    fn from(Table { layer, outer, row_length, listens, cues }: Table) -> Self {
        Self { layer, parent: outer, row_length, has_listeners: listens, cue_count: cues }
    }
}

impl From<Scope> for program::Scope {
    fn from(Scope { table, offset, holder, delay, time_scale, loop_steps, switch }: Scope) -> Self {
        Self {
            table,
            offset,
            parent: holder,
            delay: RangeId(delay),
            time_scale,
            loop_steps,
            activation: switch.into(),
        }
    }
}

impl From<Layer> for program::Layer {
    fn from(old: Layer) -> Self {
        let Population { sources, lifetime, kills, kills_on_impact, max_alive, switch } = old.population;
        let Senses { near, everyone, bodies } = old.senses;
        Self {
            id: old.id,
            salt: old.salt,
            scope: old.scope,
            state_offset: old.memory,
            spawn_info: program::SpawnInfo {
                sources: convert_all(sources),
                lifetime: RangeId(lifetime),
                kills: kills.into_iter().map(RangeId).collect(),
                kills_on_impact: kills_on_impact.into_iter().map(RangeId).collect(),
                max_alive: RangeId(max_alive),
                activation: switch.into(),
            },
            step: program::Kernel::default(),
            reads_observer: old.observes,
            is_local: old.is_local,
            queries: program::SpatialQueries { near, all_pairs: everyone, bodies },
            motion: match old.motion {
                Motion::Free => program::Motion::Free,
                Motion::Fluid => program::Motion::Fluid,
                Motion::Bodies { colliders, hull, tells_impacts } => {
                    program::Motion::Bodies(program::RigidBodies {
                        collider_count: colliders,
                        hull: convert_all(hull).into(),
                        reports_impacts: tells_impacts,
                    })
                }
            },
            contents: match old.holds {
                Holds::Particles { columns, attributes, history } => program::LayerContents::Particles {
                    column_count: columns,
                    attributes,
                    history_length: history,
                    inspect: program::Kernel::default(),
                },
                Holds::Copies { table } => program::LayerContents::SubsystemInstances { table },
            },
        }
    }
}

impl From<Source> for program::SpawnSource {
    fn from(old: Source) -> Self {
        match old {
            Source::Scheduled { begins, per_second, lasts, at_once, times, interval } => {
                Self::Scheduled(program::Spawner {
                    start_time: RangeId(begins),
                    rate: RangeId(per_second),
                    duration: RangeId(lasts),
                    burst_size: RangeId(at_once),
                    burst_count: RangeId(times),
                    burst_interval: RangeId(interval),
                })
            }
            Source::Events { channel, births_each } => {
                Self::Events { queue: channel, births_per_event: RangeId(births_each) }
            }
        }
    }
}

impl From<Channel> for program::EventQueue {
    fn from(Channel { scope, raiser, record_length, outlets }: Channel) -> Self {
        let source = match raiser {
            Raiser::Sent(signals) => program::EventSource::Signals(convert_all(signals)),
            Raiser::Particles { layer, cadence } => {
                program::EventSource::Particles { layer, trigger: cadence.into() }
            }
        };
        // A record that is too short wraps to a count that validation refuses.
        let attribute_count =
            record_length.wrapping_sub(EVENT_HEADER_LENGTH + u32::from(!outlets.is_empty()));
        Self { scope, source, attribute_count, report_names: convert_all(outlets) }
    }
}

impl From<Cadence> for program::EventTrigger {
    fn from(old: Cadence) -> Self {
        match old {
            Cadence::Births => Self::Birth,
            Cadence::Rides => Self::Attachment,
            Cadence::AtAge(age) => Self::AtAge(RangeId(age)),
            Cadence::Deaths => Self::Death,
            Cadence::Impacts => Self::Impact,
            Cadence::Steady { interval, per_second } => {
                Self::Periodic { interval: RangeId(interval), rate: RangeId(per_second) }
            }
            Cadence::Unknown => Self::Unknown,
        }
    }
}

impl From<Bath> for program::FluidGroup {
    fn from(
        Bath { layers, spacing, kernel_radius, stiffest, rounds, substeps, pushes_bodies }: Bath,
    ) -> Self {
        Self {
            layers,
            spacing,
            kernel_radius,
            max_stiffness: stiffest,
            round_count: rounds,
            substep_count: substeps,
            pushes_bodies,
        }
    }
}

impl From<Renderer> for program::Renderer {
    fn from(Renderer { id, is_sized, layer, form, blend, order, sorting, bends }: Renderer) -> Self {
        let primitive = match form {
            Form::Billboards => PrimitiveKind::Billboards { material_varyings: None },
            Form::Cards => PrimitiveKind::Cards,
            Form::Models {} => PrimitiveKind::Models { indices: Arc::default() },
            Form::Strips { segments, reach } => {
                let kind = match (&sorting, reach) {
                    (Sorting::ByStrand, _) => StripKind::Ribbon,
                    (_, 0) => StripKind::Beam,
                    (_, history_steps) => StripKind::Trail { history_steps },
                };
                PrimitiveKind::Strips { kind, segment_count: segments }
            }
            Form::Droplets => PrimitiveKind::Droplets,
            Form::Lights { most } => PrimitiveKind::Lights { max_count: most },
        };
        let blend = match blend {
            Blend::Over => program::Blend::Over,
            Blend::Additive => program::Blend::Additive,
            // A liquid surface ignores the blend of its droplets, which a custom node could set.
            Blend::Opaque if primitive == PrimitiveKind::Droplets => program::Blend::Over,
            Blend::Opaque => program::Blend::Opaque,
        };
        Self {
            id,
            reads_size: is_sized,
            layer,
            primitive,
            blend,
            order,
            sorting: match sorting {
                Sorting::EverySlot => program::Sorting::EverySlot,
                Sorting::Unsorted => program::Sorting::Unsorted,
                Sorting::ByKey => program::Sorting::ByKey,
                Sorting::ByStrand => program::Sorting::ByStrand,
            },
            refracts: bends,
            textures: Vec::new(),
            kernel: program::Kernel::default(),
        }
    }
}

impl From<Parameter> for program::Parameter {
    fn from(Parameter { name, default, range }: Parameter) -> Self {
        let default = match default {
            ParameterValue::Float(value) => program::ParameterValue::Float(value),
            ParameterValue::Int(value) => program::ParameterValue::Int(value),
            ParameterValue::Bool(value) => program::ParameterValue::Bool(value),
            ParameterValue::Vec2(value) => program::ParameterValue::Vec2(value.into()),
            ParameterValue::Vec3(value) => program::ParameterValue::Vec3(value.into()),
            ParameterValue::Color(value) => program::ParameterValue::Color(value.into()),
        };
        Self { name, default, range }
    }
}

impl From<RangeValue> for program::RangeValue {
    fn from(old: RangeValue) -> Self {
        match old {
            RangeValue::Constant(value) => Self::Constant(value),
            RangeValue::Parameter(index, min, max) => Self::Parameter(index, min, max),
        }
    }
}

impl From<Switch> for program::ActivationTriggers {
    fn from(Switch { starts, stops }: Switch) -> Self {
        Self { starts: convert_all(starts), stops: convert_all(stops) }
    }
}

impl From<Signal> for program::Signal {
    fn from(old: Signal) -> Self {
        match old {
            Signal::Host(name) => Self::Host(name),
            Signal::Cue { scope, time, period } => {
                Self::Cue { scope, time: RangeId(time), period: RangeId(period) }
            }
        }
    }
}

impl From<Texture> for program::Texture {
    fn from(Texture { width, height, levels, encoding }: Texture) -> Self {
        let encoding = match encoding {
            Encoding::Srgb => program::Encoding::Srgb,
            Encoding::Linear => program::Encoding::Linear,
            Encoding::Half => program::Encoding::Half,
        };
        Self { width, height, levels, encoding, pixels: Vec::new() }
    }
}
