//! The nodes that have a world position, and the ports that define their transform.

use std::sync::Arc;

use glam::{Affine3A, EulerRot, Quat, Vec3};

use crate::catalog::{Kind, Port, PortType, Role};
use crate::document::{Effect, Node, PortRef, Value};
use crate::editor::model::workspace::Workspace;
use crate::runtime::Transform;

pub fn euler_degrees_to_quat(degrees: Vec3) -> Quat {
    Quat::from_euler(EulerRot::ZYX, degrees.z.to_radians(), degrees.y.to_radians(), degrees.x.to_radians())
}

pub fn quat_to_euler_degrees(rotation: Quat) -> Vec3 {
    let (z, y, x) = rotation.to_euler(EulerRot::ZYX);
    Vec3::new(x, y, z).map(f32::to_degrees)
}

pub struct SpatialNode<'a> {
    pub effect: &'a Effect,
    pub node: &'a Node,
    pub kind: Arc<Kind>,
    /// Transforms the space of the node's ports to world space.
    pub parent_transform: Affine3A,
}

impl<'a> SpatialNode<'a> {
    /// Returns the spatial nodes of the level being edited, for an effect instance at `instance`.
    pub fn collect(workspace: &'a Workspace, instance: Transform) -> Vec<Self> {
        let mut parent_transform =
            Affine3A::from_rotation_translation(instance.rotation, instance.translation);
        for (parent, id) in workspace.subsystems.parents() {
            let subsystem =
                parent.node(id).and_then(|node| SpatialNode::new(workspace, parent, node, parent_transform));
            parent_transform = subsystem.map_or(parent_transform, |subsystem| {
                subsystem.world_transform()
                    * Affine3A::from_scale(subsystem.vector_value("scale").unwrap_or(Vec3::ONE))
            });
        }
        let effect = &workspace.effect;
        let mut nodes: Vec<_> = effect
            .nodes
            .iter()
            .filter_map(|node| SpatialNode::new(workspace, effect, node, parent_transform))
            .collect();
        // An emission shape is also offset by its emitter's position.
        for wire in effect.wires.iter().filter(|wire| wire.to.port == "shape") {
            let emitter = nodes.iter().find(|spatial_node| {
                spatial_node.node.id == wire.to.node && spatial_node.kind.role == Role::Emitter
            });
            let offset = emitter.and_then(|emitter| emitter.vector_value("position"));
            if let Some((shape, offset)) =
                nodes.iter_mut().find(|spatial_node| spatial_node.node.id == wire.from.node).zip(offset)
            {
                shape.parent_transform = parent_transform * Affine3A::from_translation(offset);
            }
        }
        nodes
    }

    fn new(
        workspace: &Workspace,
        effect: &'a Effect,
        node: &'a Node,
        parent_transform: Affine3A,
    ) -> Option<Self> {
        let spatial_node = Self {
            effect,
            node,
            kind: workspace.catalog.get_shared(&node.kind).filter(|_| !node.muted)?,
            parent_transform,
        };
        spatial_node.position_port().is_some().then_some(spatial_node)
    }

    fn find_vector_port(&self, names: &[&str]) -> Option<&Port> {
        self.kind.inputs.iter().find(|port| port.ty == PortType::Vec3 && names.contains(&&*port.name))
    }

    pub fn position_port(&self) -> Option<&Port> {
        self.find_vector_port(&["center", "position", "anchor"])
    }

    /// An emitter's `rotation` input rotates its particles, not the emitter.
    pub fn rotation_port(&self) -> Option<&Port> {
        self.find_vector_port(&["rotation"]).filter(|_| self.kind.role != Role::Emitter)
    }

    pub fn axis_port(&self) -> Option<&Port> {
        self.find_vector_port(&["axis"])
    }

    /// Returns the constant of port `name`, or the default of its parameter. `None` for any other value.
    pub fn constant_value(&self, name: &str) -> Option<Value> {
        let (_, port) = self.kind.input(name)?;
        port.ty.coerce(self.effect.constant(self.node.values.get(name).or(port.default.as_ref())?)?)
    }

    /// Like `constant_value`, but `None` if the port is wired.
    pub fn editable_value(&self, name: &str) -> Option<Value> {
        let input = PortRef::new(&self.node.id, name);
        self.constant_value(name).filter(|_| self.effect.wires.iter().all(|wire| wire.to != input))
    }

    /// Returns port `name` as a vector. A scalar is splatted, and a `Vec2` maps to X and Z.
    pub fn vector_value(&self, name: &str) -> Option<Vec3> {
        match self.constant_value(name)?.numbers()[..] {
            [scalar] => Some(Vec3::splat(scalar)),
            [x, z] => Some(Vec3::new(x, 0.0, z)),
            [x, y, z] => Some(Vec3::new(x, y, z)),
            _ => None,
        }
    }

    pub fn scalar_value(&self, name: &str) -> f32 {
        self.vector_value(name).unwrap_or_default().x
    }

    /// Transforms the node's local space to world space.
    pub fn world_transform(&self) -> Affine3A {
        let read_port = |port: Option<&Port>| self.vector_value(&port?.name);
        let alignment = read_port(self.find_vector_port(&["axis", "normal"]))
            .map_or(Quat::IDENTITY, |up| Quat::from_rotation_arc(Vec3::Y, up.normalize_or(Vec3::Y)));
        let rotation = euler_degrees_to_quat(read_port(self.rotation_port()).unwrap_or_default()) * alignment;
        self.parent_transform
            * Affine3A::from_rotation_translation(
                rotation,
                read_port(self.position_port()).unwrap_or_default(),
            )
    }

    pub fn world_center(&self) -> Vec3 {
        self.world_transform().translation.into()
    }
}
