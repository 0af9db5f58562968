//! Event queues, and the signals that start and stop layers and scopes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::abi::{EventRecord, EventReportFooter, Record};
use super::value_range::RangeId;

/// The sender of a named event, a start or a stop.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Signal {
    /// An index into [`Program::event_names`](super::Program::event_names).
    Host(usize),
    /// A cue of a sequence. It repeats every `period` seconds, unless that is 0.
    Cue { scope: usize, time: RangeId, period: RangeId },
}

/// The signals that start and stop a layer or a scope.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ActivationTriggers {
    pub starts: Vec<Signal>,
    pub stops: Vec<Signal>,
}

/// The events of one node, which spawn children and are reported to the host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventQueue {
    /// The scope whose table its records index.
    pub scope: usize,
    pub source: EventSource,
    /// The number of 16-byte attributes that each event passes to its children.
    pub attribute_count: u32,
    /// The names under which its events are reported to the host.
    pub report_names: Vec<Arc<str>>,
}

/// What emits the events of a queue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventSource {
    Particles { layer: usize, trigger: EventTrigger },
    Signals(Vec<Signal>),
}

/// When a particle emits an event.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventTrigger {
    Birth,
    /// At birth, to spawn a sub-system instance that is attached to the particle.
    Attachment,
    AtAge(RangeId),
    Death,
    Impact,
    /// Every `interval` seconds or, if that is 0, `rate` times per second.
    Periodic {
        interval: RangeId,
        rate: RangeId,
    },
    Unknown,
}

impl EventQueue {
    /// Returns the layer to whose particles this queue attaches sub-system instances, if it does.
    pub fn attachment_layer(&self) -> Option<usize> {
        match self.source {
            EventSource::Particles { layer, trigger: EventTrigger::Attachment } => Some(layer),
            _ => None,
        }
    }

    /// Returns the signals that emit its events. Empty if particles emit them.
    pub fn signals(&self) -> &[Signal] {
        if let EventSource::Signals(signals) = &self.source { signals } else { &[] }
    }

    /// Returns the length of one of its records, in vectors.
    pub(crate) fn record_length(&self) -> u32 {
        let footer_length = u32::from(self.is_reported()) * EventReportFooter::VECTOR_COUNT;
        EventRecord::VECTOR_COUNT + self.attribute_count + footer_length
    }

    /// Returns true if its events are read back for the host.
    pub fn is_reported(&self) -> bool {
        !self.report_names.is_empty()
    }
}
