//! Keeps the parent of the current sub-system consistent when its ports and parameters change.

use crate::catalog::parameter_port_name;
use crate::document::{PortRef, SUBSYSTEM};
use crate::editor::model::subsystem_stack::Level;
use crate::editor::model::workspace::Workspace;

impl Workspace {
    /// Moves the parent's wires and exposed ports from port `old` of the current sub-system to port `new`.
    /// Removes them if `new` is `None`.
    pub fn retarget_parent_wires(&mut self, is_input: bool, old: &str, new: Option<&str>) {
        let Some(Level { parent, node, .. }) = self.subsystems.levels.last_mut() else { return };
        let old = PortRef::new(node, old);
        let retarget =
            |endpoint: &mut PortRef| *endpoint != old || new.map(|new| endpoint.port = new.into()).is_some();
        parent.wires.retain_mut(|wire| retarget(if is_input { &mut wire.to } else { &mut wire.from }));
        if is_input { &mut parent.inputs } else { &mut parent.outputs }
            .retain_mut(|exposed| retarget(&mut exposed.port));
    }

    /// Returns true if the parent sets or wires `parameter` of the current sub-system.
    pub fn is_parameter_overridden(&self, parameter: &str) -> bool {
        let (Some(Level { parent, node, .. }), Some(kind)) =
            (self.subsystems.levels.last(), self.catalog.get(SUBSYSTEM))
        else {
            return false;
        };
        let input = PortRef::new(node, &parameter_port_name(kind, parameter));
        parent.node(node).is_some_and(|node| node.values.contains_key(&input.port))
            || parent.wires.iter().any(|wire| wire.to == input)
    }

    /// Renames the parameter at `index`, and the value or wire that the parent has for it.
    pub fn rename_parameter(&mut self, index: usize, new_name: &str) {
        let Some(kind) = self.catalog.get(SUBSYSTEM) else { return };
        let [old_port, new_port] =
            [&*self.effect.parameters[index].name, new_name].map(|name| parameter_port_name(kind, name));
        self.effect.rename_parameter(index, new_name);
        self.retarget_parent_wires(true, &old_port, Some(&new_port));
        if let Some(Level { parent, node: id, .. }) = self.subsystems.levels.last_mut()
            && let Some(node) = parent.nodes.iter_mut().find(|node| node.id == *id)
            && let Some(value_index) = node.values.get_index_of(&old_port)
        {
            _ = node.values.replace_index(value_index, new_port);
        }
    }
}
