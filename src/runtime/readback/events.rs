//! Decodes the events that Report to Game nodes send to the host.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use crate::program::abi::{
    EventRecord, EventReportFooter, MAX_OCCURRENCES, ReadbackQueueHeader, Record, Vector,
};
use crate::runtime::ids::{EffectId, InstanceHandle, InstanceId};
use crate::runtime::simulation::EventReadback;
use crate::runtime::types::{Event, Occurrence};

/// Decodes completed event readbacks in submission order and appends them to `events`. Stops at the first
/// pending one.
pub fn decode_events(effect: EffectId, readbacks: &mut VecDeque<EventReadback>, events: &mut Vec<Event>) {
    let mut occurrences = Vec::new();
    while let Some(result) = readbacks.front().and_then(|first| first.readback.poll()) {
        let (Some(readback), Ok(vectors)) = (readbacks.pop_front(), result) else { continue };
        for (queue, layout) in readback.program.event_queues.iter().zip(&readback.layout.event_queues) {
            for name in &queue.report_names {
                let vectors: &[Vector] =
                    &vectors[(layout.readback_queue - readback.layout.readback_queues.start) as usize..];
                let ReadbackQueueHeader { record_count, lost_count, .. } = ReadbackQueueHeader::read(vectors);
                events.extend((lost_count > 0).then(|| Event::Lost {
                    effect,
                    name: name.clone(),
                    count: lost_count,
                }));
                let records = vectors[ReadbackQueueHeader::VECTOR_COUNT as usize..]
                    .chunks_exact(layout.record_length as usize);
                for record in records.take(record_count as usize) {
                    occurrences.extend(decode_record(effect, name, record, &readback));
                }
            }
        }
        occurrences.sort_by_key(|occurrence| occurrence.time);
        events.extend(occurrences.drain(..).map(Event::Reported));
    }
}

fn decode_record(
    effect: EffectId,
    name: &Arc<str>,
    vectors: &[Vector],
    readback: &EventReadback,
) -> impl Iterator<Item = Occurrence> {
    let record = EventRecord::read(vectors);
    let footer =
        EventReportFooter::read(&vectors[vectors.len() - EventReportFooter::VECTOR_COUNT as usize..]);
    (0..MAX_OCCURRENCES).filter(move |index| record.occurrence_mask >> index & 1 == 1).map(move |index| {
        let moment = record.moment - index as f32 * record.moment_stride;
        let steps = f64::from(footer.host_clock) - 1.0 + f64::from(moment);
        Occurrence {
            instance: InstanceId {
                effect,
                handle: InstanceHandle { row: footer.host_row, generation: footer.generation },
            },
            name: name.clone(),
            time: Duration::try_from_secs_f64(steps / f64::from(readback.program.step_rate))
                .unwrap_or_default(),
            position: record.position - index as f32 * record.position_stride + readback.origin_offset,
            velocity: record.velocity,
            normal: record.normal,
            speed: record.speed,
        }
    })
}
