//! Spawning and controlling instances.

use std::time::Duration;

use super::runtime::Runtime;
use crate::program::{ParameterError, ParameterValue, Program};
use crate::runtime::budget::{Budget, InstanceCost, list_instance_costs, sum_costs};
use crate::runtime::error::SendError;
use crate::runtime::ids::{EffectId, InstanceId};
use crate::runtime::instances::{InstanceState, InstanceTable};
use crate::runtime::memory::Cost;
use crate::runtime::types::{Payload, Spawn, Transform};

const MAX_RESERVED_INSTANCES: u32 = 1 << 24;
const MAX_TIME_SCALE: f32 = 100.0;

impl Runtime {
    fn with_table<T>(
        &mut self,
        instance: InstanceId,
        operation: impl FnOnce(&mut InstanceTable) -> T,
    ) -> Option<T> {
        self.effects.get_mut(instance.effect).map(|entry| operation(&mut entry.instances))
    }

    fn get_instance(&self, instance: InstanceId) -> Option<(&InstanceState, &Program)> {
        let table = &self.effects.get(instance.effect)?.instances;
        Some((table.get(instance.handle)?, table.program()))
    }

    /// Keeps capacity for `instances` instances with default parameters, from the next update on, so that
    /// spawning that many allocates nothing. Unused capacity still costs a little time in each step.
    pub fn reserve(&mut self, effect: EffectId, instances: u32) {
        if let Some(entry) = self.effects.get_mut(effect) {
            entry.reserved_count = instances.min(MAX_RESERVED_INSTANCES);
        }
    }

    /// Starts an instance of an effect with the next step. It finishes once it can have no more particles.
    pub fn spawn(&mut self, effect: EffectId, spawn: Spawn) -> InstanceId {
        self.spawn_count += 1;
        let handle = self.effects.get_mut(effect).map(|entry| entry.instances.spawn(spawn, self.spawn_count));
        InstanceId { effect, handle: handle.unwrap_or_default() }
    }

    /// Moves an instance. Births are distributed along the path from its previous transform.
    pub fn set_transform(&mut self, instance: InstanceId, transform: Transform) {
        self.with_table(instance, |table| table.set_transform(instance.handle, transform));
    }

    /// Moves an instance, with no births along the path.
    pub fn teleport(&mut self, instance: InstanceId, transform: Transform) {
        self.with_table(instance, |table| table.teleport(instance.handle, transform));
    }

    /// Sets a parameter of one instance, from the next step on. The value is clamped to the parameter's range.
    pub fn set_parameter(
        &mut self,
        instance: InstanceId,
        name: &str,
        value: impl Into<ParameterValue>,
    ) -> Result<(), ParameterError> {
        self.with_table(instance, |table| table.set_parameter(instance.handle, name, value.into()))
            .unwrap_or(Ok(()))
    }

    /// Sends a named event to an instance. It takes effect at the start of the next step, and any number of
    /// events share that step's dispatches. An instance that listens does not finish until it is stopped.
    pub fn send(&mut self, instance: InstanceId, name: &str, payload: Payload) -> Result<(), SendError> {
        self.with_table(instance, |table| table.send(instance.handle, name, payload)).unwrap_or(Ok(()))
    }

    /// Ends an instance's rates and bursts. Its particles complete their lifetimes.
    pub fn stop(&mut self, instance: InstanceId) {
        self.with_table(instance, |table| table.stop(instance.handle));
    }

    /// Stops an instance and fades it to transparent, after which it finishes. Opaque renderers disappear at
    /// the end.
    pub fn fade_out(&mut self, instance: InstanceId, over: Duration) {
        self.with_table(instance, |table| table.fade_out(instance.handle, over.as_secs_f32()));
    }

    /// Pauses or resumes an instance. A paused instance is still drawn, and events sent to it wait.
    pub fn set_paused(&mut self, instance: InstanceId, paused: bool) {
        self.with_table(instance, |table| table.set_paused(instance.handle, paused));
    }

    /// Sets the speed of an instance's clock, from 0 to 100. It takes the same steps at any speed, and so has
    /// the same particles. A frame costs as many steps as its fastest instance takes.
    pub fn set_time_scale(&mut self, instance: InstanceId, scale: f32) {
        let scale = if scale.is_nan() { 1.0 } else { scale.clamp(0.0, MAX_TIME_SCALE) };
        self.with_table(instance, |table| table.set_time_scale(instance.handle, scale));
    }

    /// Removes an instance and, with the next step, its particles. They emit no events.
    pub fn kill(&mut self, instance: InstanceId) {
        self.with_table(instance, |table| table.kill(instance.handle));
    }

    /// Removes all of an effect's instances and particles. The next instance plays as the first one did.
    pub fn kill_all(&mut self, effect: EffectId) {
        if let Some(entry) = self.effects.get_mut(effect) {
            entry.kill_all();
        }
    }

    /// Returns true if an instance can still have particles.
    pub fn is_alive(&self, instance: InstanceId) -> bool {
        self.get_instance(instance).is_some()
    }

    /// Returns true if an instance has rates or bursts still to run.
    pub fn is_spawning(&self, instance: InstanceId) -> bool {
        self.get_instance(instance).is_some_and(|(state, program)| state.is_spawning(program))
    }

    /// Returns a live instance's clock at the end of its last step.
    pub fn time(&self, instance: InstanceId) -> Option<Duration> {
        self.get_instance(instance).map(|(state, program)| state.time(program))
    }

    /// Returns a live instance's level of detail in the last update, from 1 down to 0.
    pub fn detail(&self, instance: InstanceId) -> Option<f32> {
        self.get_instance(instance).map(|(state, _)| state.lod_factor)
    }

    /// Sets the budget. From the next update on, instances that exceed it are killed, each with an
    /// [`Event::Evicted`](crate::runtime::Event::Evicted). Those with a higher [`Spawn::priority`] are kept
    /// first, and then the older.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// Returns the total cost of all live instances, as the budget counts it.
    pub fn demand(&self) -> Cost {
        sum_costs(self.list_instance_costs())
    }

    pub(super) fn list_instance_costs(&self) -> impl Iterator<Item = InstanceCost> {
        self.effects.iter().flat_map(|(id, entry)| list_instance_costs(id, &entry.instances))
    }
}
