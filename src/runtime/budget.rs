//! A limit on what all instances together can need.

use std::cmp::Reverse;

use super::ids::{EffectId, InstanceId};
use super::instances::InstanceTable;
use super::memory::Cost;

/// Limits on what all instances together can need. Textures and meshes are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Budget {
    pub particles: Option<u64>,
    pub bytes: Option<u64>,
}

/// The cost of one live instance.
#[derive(Clone, Copy)]
pub struct InstanceCost {
    instance: InstanceId,
    priority: i32,
    serial: u64,
    cost: Cost,
}

pub fn list_instance_costs(
    effect: EffectId,
    instances: &InstanceTable,
) -> impl Iterator<Item = InstanceCost> {
    instances.iter_alive().map(move |(handle, instance)| InstanceCost {
        instance: InstanceId { effect, handle },
        priority: instance.priority,
        serial: instance.serial,
        cost: Cost::of_instance(instances.program(), &instance.bounds),
    })
}

fn add_costs(a: Cost, b: Cost) -> Cost {
    Cost {
        particles: a.particles.saturating_add(b.particles),
        bytes: a.bytes.saturating_add(b.bytes),
        draws: 0,
    }
}

pub fn sum_costs(costs: impl Iterator<Item = InstanceCost>) -> Cost {
    costs.map(|instance| instance.cost).fold(Cost::default(), add_costs)
}

impl Budget {
    fn allows(self, cost: Cost) -> bool {
        self.particles.is_none_or(|limit| cost.particles <= limit)
            && self.bytes.is_none_or(|limit| cost.bytes <= limit)
    }

    /// Returns the instances that do not fit. Those with a higher priority are kept first, and then the older.
    pub(super) fn select_evictions<I: Iterator<Item = InstanceCost>>(
        self,
        list_costs: impl Fn() -> I,
    ) -> Vec<InstanceId> {
        if self == Self::default() || self.allows(sum_costs(list_costs())) {
            return Vec::new();
        }
        let mut instances: Vec<_> = list_costs().collect();
        instances.sort_by_key(|instance| (Reverse(instance.priority), instance.serial));
        let (mut kept_cost, mut evicted) = (Cost::default(), Vec::new());
        for InstanceCost { instance, cost, .. } in instances {
            match add_costs(kept_cost, cost) {
                total if self.allows(total) => kept_cost = total,
                _ => evicted.push(instance),
            }
        }
        evicted
    }
}
