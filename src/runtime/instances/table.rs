//! The table of an effect's host instances, and the operations of the host on them.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::state::{Fade, InstanceState, Lifecycle};
use crate::capacity::RequiredCapacity;
use crate::program::abi::HostEvent;
use crate::program::{ParameterError, ParameterValue, Program};
use crate::runtime::error::{MAX_HOST_EVENTS, SendError};
use crate::runtime::ids::InstanceHandle;
use crate::runtime::types::{Payload, Spawn, Transform};

/// A host event needs capacity for this many steps beyond the lifetimes that it causes.
const EXTRA_EVENT_STEPS: f64 = 4.0;

#[derive(Clone)]
pub struct InstanceTable {
    pub(super) program: Arc<Program>,
    pub(super) rows: Vec<InstanceState>,
    pub(super) free_rows: BTreeSet<u32>,
    pub(super) required: RequiredCapacity,
    pub(super) alive_count: u32,
    last_generation: u32,
    /// Whether any instance's input has changed since it was last encoded.
    pub(super) has_changed_inputs: bool,
    /// Whether the pools hold only particles of removed instances, and have yet to be cleared.
    pub(super) needs_clear: bool,
    /// The named events that wait for a step of their instance.
    pub(super) pending_events: Vec<HostEvent>,
    /// The instances that have finished since the host was last notified.
    pub finished: Vec<InstanceHandle>,
}

impl InstanceTable {
    pub fn new(program: Arc<Program>) -> Self {
        Self {
            required: RequiredCapacity::zero(&program),
            program,
            rows: Vec::new(),
            free_rows: BTreeSet::new(),
            alive_count: 0,
            last_generation: 0,
            has_changed_inputs: true,
            needs_clear: false,
            pending_events: Vec::new(),
            finished: Vec::new(),
        }
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub fn alive_count(&self) -> u32 {
        self.alive_count
    }

    /// Returns true if the pools hold only particles of removed instances.
    pub fn needs_clear(&self) -> bool {
        self.needs_clear
    }

    /// Returns the live instances, in row order.
    pub fn iter_alive(&self) -> impl Iterator<Item = (InstanceHandle, &InstanceState)> {
        let alive = (0..).zip(&self.rows).filter(|(_, instance)| instance.is_alive());
        alive.map(|(row, instance)| (InstanceHandle { row, generation: instance.generation }, instance))
    }

    /// Returns the mean position of the live instances.
    pub fn compute_center(&self) -> Vec3 {
        self.iter_alive().map(|(_, instance)| instance.transform.translation).sum::<Vec3>()
            / self.alive_count.max(1) as f32
    }

    /// Returns an instance, if it is alive.
    pub fn get(&self, handle: InstanceHandle) -> Option<&InstanceState> {
        let instance = self.rows.get(handle.row as usize)?;
        (instance.generation == handle.generation && instance.is_alive()).then_some(instance)
    }

    /// Applies `modify` to an instance, if it is alive.
    fn modify(
        &mut self,
        handle: InstanceHandle,
        modify: impl FnOnce(&mut InstanceState, &Program, &mut RequiredCapacity),
    ) {
        if self.get(handle).is_some() {
            modify(&mut self.rows[handle.row as usize], &self.program, &mut self.required);
            self.has_changed_inputs = true;
        }
    }

    /// Starts an instance in the lowest free row.
    pub fn spawn(&mut self, spawn: Spawn, serial: u64) -> InstanceHandle {
        let row = self.free_rows.pop_first().unwrap_or_else(|| {
            self.rows.push(InstanceState::default());
            self.rows.len() as u32 - 1
        });
        self.last_generation = self.last_generation.wrapping_add(1).max(1);
        let instance = &mut self.rows[row as usize];
        instance.start(&self.program, spawn, self.last_generation, serial);
        instance.update_bounds(&self.program, &mut self.required);
        self.alive_count += 1;
        self.has_changed_inputs = true;
        InstanceHandle { row, generation: self.last_generation }
    }

    pub fn set_transform(&mut self, handle: InstanceHandle, transform: Transform) {
        self.modify(handle, |instance, _, _| instance.transform = transform);
    }

    pub fn teleport(&mut self, handle: InstanceHandle, transform: Transform) {
        self.modify(handle, |instance, _, _| {
            (instance.previous_transform, instance.transform) = (transform, transform);
            instance.teleport_count = instance.teleport_count.wrapping_add(1);
        });
    }

    pub fn set_parameter(
        &mut self,
        handle: InstanceHandle,
        name: &str,
        value: ParameterValue,
    ) -> Result<(), ParameterError> {
        let parameters = &self.program.parameters;
        let index = parameters.iter().position(|parameter| parameter.name == name);
        let index = index.ok_or_else(|| ParameterError::Unknown(name.into()))?;
        let value = parameters[index].accept(value)?;
        self.modify(handle, |instance, program, required| {
            (instance.parameters[index], instance.is_overridden[index]) = (value, true);
            instance.update_bounds(program, required);
        });
        Ok(())
    }

    pub fn send(&mut self, handle: InstanceHandle, name: &str, payload: Payload) -> Result<(), SendError> {
        let index = self.program.event_names.iter().position(|known| known == name);
        let index = index.ok_or_else(|| SendError::Unknown(name.into()))?;
        let Some(instance) = self.get(handle) else { return Ok(()) };
        let Payload { velocity, normal, color, size, .. } = payload;
        let position = payload.position.unwrap_or(instance.transform.translation);
        if !(position.extend(size).is_finite()
            && velocity.is_finite()
            && normal.is_finite()
            && color.is_finite())
        {
            return Err(SendError::NotFinite);
        }
        if self.pending_events.len() >= MAX_HOST_EVENTS as usize {
            return Err(SendError::TooMany);
        }
        self.modify(handle, |instance, program, required| {
            let window_steps =
                instance.bounds.host_event_window() * f64::from(program.step_rate) + EXTRA_EVENT_STEPS;
            if instance.host_events.record_send(index, instance.clock, window_steps) {
                instance.update_bounds(program, required);
            }
        });
        let (InstanceHandle { row, generation }, name) = (handle, index as u32);
        let serial = self.rows[row as usize].host_events.last_serials[index];
        let event = HostEvent {
            row,
            generation,
            name,
            serial,
            position,
            size,
            velocity,
            normal,
            color,
            ..HostEvent::default()
        };
        self.pending_events.push(event);
        Ok(())
    }

    pub fn stop(&mut self, handle: InstanceHandle) {
        self.modify(handle, |instance, _, _| {
            if instance.lifecycle == Lifecycle::Playing {
                instance.lifecycle = Lifecycle::Stopped { clock: instance.clock };
            }
        });
    }

    pub fn set_paused(&mut self, handle: InstanceHandle, is_paused: bool) {
        self.modify(handle, |instance, _, _| instance.is_paused = is_paused);
    }

    pub fn set_time_scale(&mut self, handle: InstanceHandle, time_scale: f32) {
        self.modify(handle, |instance, _, _| instance.time_scale = time_scale);
    }

    /// Stops an instance and fades it out from its current opacity. A full fade takes `duration` seconds.
    pub fn fade_out(&mut self, handle: InstanceHandle, duration: f32) {
        self.stop(handle);
        self.modify(handle, |instance, _, _| {
            instance.fade = Some(Fade { remaining: duration * instance.opacity(), duration })
        });
    }

    pub fn kill(&mut self, handle: InstanceHandle) {
        if self.get(handle).is_some() {
            self.modify(handle, |instance, _, _| instance.lifecycle = Lifecycle::PendingRemoval);
            self.alive_count -= 1;
            if self.alive_count == 0 {
                self.clear_instances();
            }
        }
    }

    /// Removes every instance. The pools are cleared in the next frame.
    pub fn clear_instances(&mut self) {
        *self = Self {
            needs_clear: true,
            last_generation: self.last_generation,
            finished: std::mem::take(&mut self.finished),
            ..Self::new(self.program.clone())
        };
    }

    fn finish_where(&mut self, predicate: impl Fn(&InstanceState) -> bool) {
        let matches = self.iter_alive().filter(|(_, instance)| predicate(instance));
        for handle in matches.map(|(handle, _)| handle).collect::<Vec<_>>() {
            self.kill(handle);
            self.finished.push(handle);
        }
    }

    pub fn finish_all(&mut self) {
        self.finish_where(|_| true);
    }

    /// Finishes the instances that are stopped or finite and have been drawn, which a restart would replay.
    pub fn finish_one_shots(&mut self) {
        self.finish_where(|instance| {
            instance.has_stepped
                && (instance.lifecycle != Lifecycle::Playing || instance.bounds.end_time().is_some())
        });
    }

    pub fn shift_origin(&mut self, offset: Vec3) {
        for instance in &mut self.rows {
            instance.previous_transform.translation += offset;
            instance.transform.translation += offset;
        }
        self.pending_events.iter_mut().for_each(|event| event.position += offset);
        self.has_changed_inputs = true;
    }

    /// Takes the instances of `snapshot`. Keeps the current program, and keeps new handles distinct from
    /// all earlier ones.
    pub fn restore(&mut self, snapshot: &Self) {
        let program = self.program.clone();
        *self = Self { last_generation: self.last_generation, ..snapshot.clone() };
        self.update_constants(program);
    }

    /// Switches to a program that has the same code.
    pub fn update_constants(&mut self, program: Arc<Program>) {
        for instance in self.rows.iter_mut().filter(|instance| instance.is_alive()) {
            instance.update_bounds(&program, &mut self.required);
        }
        (self.program, self.has_changed_inputs) = (program, true);
    }

    /// Switches to any program, and restarts every instance. Parameters with the same name and type keep
    /// their values, and pending events are kept if the event names are the same.
    pub fn restart_with(&mut self, program: Arc<Program>) {
        let previous_indices: Vec<_> = (program.parameters.iter())
            .map(|new| self.program.parameters.iter().position(|old| old.has_same_signature(new)))
            .collect();
        for (row, instance) in (0..).zip(&mut self.rows) {
            instance.release_capacity(&mut self.required);
            instance.restart(&program);
            if instance.is_alive() {
                let read_previous =
                    |index: usize| (instance.parameters[index], instance.is_overridden[index]);
                (instance.parameters, instance.is_overridden) = previous_indices
                    .iter()
                    .map(|index| index.map_or((Vec4::ZERO, false), read_previous))
                    .unzip();
            } else {
                instance.lifecycle = Lifecycle::Free;
                self.free_rows.insert(row);
            }
        }
        self.required = RequiredCapacity::zero(&program);
        let has_same_names = self.program.event_names == program.event_names;
        self.pending_events.retain_mut(|event| {
            let instance = &mut self.rows[event.row as usize];
            let is_kept = has_same_names && instance.generation == event.generation;
            if is_kept {
                instance.host_events.record_send(event.name as usize, instance.clock, f64::MAX);
                event.serial = instance.host_events.last_serials[event.name as usize];
            }
            is_kept
        });
        self.update_constants(program);
    }
}
