//! A builder for small test effects.

use std::path::Path;

use faisca::catalog::Catalog;
use faisca::compiler::Compiler;
use faisca::document::{Effect, Exposed, Node, PortRef, Value, Wire};
use faisca::program::Program;

/// Builds an effect. Each `values` parameter has the form `port: Value, port: Value`.
#[derive(Clone, Default)]
pub struct Scene(pub Effect);

impl Scene {
    /// Creates the emitter "dots", with the spawn node "spawn" of kind `spawn` and the solver "move".
    pub fn layer(spawn: &str, spawn_values: &str, emitter_values: &str) -> Self {
        Self::default().node("spawn", spawn, spawn_values).with_layer("spawn", "dots", "move", emitter_values)
    }

    /// Creates a layer that spawns `count` particles at time 0.
    pub fn burst(count: u32, emitter_values: &str) -> Self {
        Self::layer("burst", &format!("count: Int({count})"), emitter_values)
    }

    /// Changes the kind of the solver "move" to `kind`.
    pub fn with_solver(self, kind: &str, values: &str) -> Self {
        self.edit_effect(|effect| {
            effect
                .nodes
                .iter_mut()
                .filter(|node| node.id.0 == "move")
                .for_each(|node| node.kind = kind.into())
        })
        .set("move", values)
    }

    /// Creates the Fluid Block "water" under gravity, with the Fluid solver "move".
    pub fn fluid_block(block_values: &str, fluid_values: &str) -> Self {
        let scene =
            Self::default().node("water", "fluid_block", block_values).node("move", "fluid", fluid_values);
        scene.wire("water", "move.particles").with_force("gravity", "")
    }

    /// Confines the particles of "move" to a box that stands on y = 0, centered on the Y axis.
    pub fn with_box_container(self, [x, y, z]: [f32; 3]) -> Self {
        self.with_collider(
            "box",
            &format!("center: Vec3(0, {}, 0), size: Vec3({x}, {y}, {z})", y / 2.0),
            "inside: Bool(true)",
        )
    }

    /// Copies `attribute` of the particles of `from` into their size, so that it can be read back.
    pub fn with_size_from_attribute(self, from: &str, attribute: &str) -> Self {
        self.add_downstream(from, "set_attribute", "name: Choice(\"size\")").add_upstream(
            "get_attribute",
            &format!("name: Choice({attribute:?})"),
            "set_attribute.value",
        )
    }

    pub fn from_ron(text: &str) -> Self {
        Self(Effect::from_ron(text).unwrap().0)
    }

    /// Adds the nodes `emitter` and `solver`, and wires the existing node `spawn` to the emitter.
    pub fn with_layer(self, spawn: &str, emitter: &str, solver: &str, values: &str) -> Self {
        let scene = self.node(emitter, "emitter", values).node(solver, "simulate", "");
        scene.wire(spawn, &format!("{emitter}.spawn")).wire(emitter, &format!("{solver}.particles"))
    }

    pub fn node(mut self, id: &str, kind: &str, values: &str) -> Self {
        self.0.nodes.push(Node::new(id.into(), kind));
        self.set(id, values)
    }

    pub fn set(mut self, id: &str, values: &str) -> Self {
        let mut parts: Vec<_> = values.split(": ").collect();
        let mut port = parts.remove(0);
        for (index, part) in parts.iter().enumerate() {
            let (value, next) =
                if index + 1 == parts.len() { (*part, "") } else { part.rsplit_once(", ").unwrap() };
            self.0.set_value(&id.into(), port, Some(ron::from_str(value).expect(value)));
            port = next;
        }
        self
    }

    /// Wires the only output of the node `from` to the port `to`.
    pub fn wire(mut self, from: &str, to: &str) -> Self {
        let catalog = Catalog::built_in();
        let kind = catalog.get(&self.0.node(&from.into()).expect(from).kind);
        let output = kind.and_then(|kind| kind.role.output()).map_or("force", |ty| ty.output_name());
        self.0
            .wires
            .push(Wire { from: PortRef::new(&from.into(), output), to: to.to_owned().try_into().unwrap() });
        self
    }

    /// Wires the port `from` to the port `to`. Both have the form `node.port`.
    pub fn wire_ports(mut self, from: &str, to: &str) -> Self {
        let [from, to] = [from, to].map(|end| end.to_owned().try_into().unwrap());
        self.0.wires.push(Wire { from, to });
        self
    }

    /// Adds the sub-system `id`, which embeds `inner`.
    pub fn with_subsystem(mut self, id: &str, inner: &Scene, values: &str) -> Self {
        self.0.add_subsystem(id, Value::Effect(inner.0.clone().into()));
        self.set(id, values)
    }

    /// Exposes `port` as the sub-system input `name`.
    pub fn expose_input(self, name: &str, port: &str) -> Self {
        self.edit_effect(|effect| {
            effect.inputs.push(Exposed { name: name.into(), port: port.to_owned().try_into().unwrap() })
        })
    }

    /// Exposes `port` as the sub-system output `name`.
    pub fn expose_output(self, name: &str, port: &str) -> Self {
        self.edit_effect(|effect| {
            effect.outputs.push(Exposed { name: name.into(), port: port.to_owned().try_into().unwrap() })
        })
    }

    /// Adds the node "sequence", with the comma-separated RON cues in `cues`.
    pub fn with_sequence(self, cues: &str, values: &str) -> Self {
        let cues = ron::from_str(&format!("#![enable(implicit_some)] Cues([{cues}])")).unwrap();
        self.node("sequence", "sequence", values)
            .edit_effect(|effect| effect.set_value(&"sequence".into(), "cues", Some(cues)))
    }

    /// Adds a node whose id is `kind`, and wires its output to the port `to`.
    pub fn add_upstream(self, kind: &str, values: &str, to: &str) -> Self {
        self.node(kind, kind, values).wire(kind, to)
    }

    /// Adds a node whose id is `kind`, and wires the particles of `from` to it.
    pub fn add_downstream(self, from: &str, kind: &str, values: &str) -> Self {
        self.node(kind, kind, values).wire(from, &format!("{kind}.particles"))
    }

    /// Inserts the existing birth node `node` directly before the solver "move".
    pub fn insert_birth_node(mut self, node: &str) -> Self {
        let last = self
            .0
            .wires
            .iter_mut()
            .find(|wire| wire.to == PortRef::new(&"move".into(), "particles"))
            .unwrap();
        last.to.node = node.into();
        self.wire(node, "move.particles")
    }

    pub fn with_birth_node(self, kind: &str, values: &str) -> Self {
        self.node(kind, kind, values).insert_birth_node(kind)
    }

    pub fn with_force(self, kind: &str, values: &str) -> Self {
        self.add_upstream(kind, values, "move.forces")
    }

    pub fn edit_effect(mut self, change: impl FnOnce(&mut Effect)) -> Self {
        change(&mut self.0);
        self
    }

    /// Adds the node "collider" to the solver "move", with a shape node whose id and kind are `shape`.
    pub fn with_collider(self, shape: &str, shape_values: &str, values: &str) -> Self {
        self.add_upstream("collider", values, "move.colliders").add_upstream(
            shape,
            shape_values,
            "collider.shape",
        )
    }

    pub fn with_parameter(mut self, name: &str, default: Value) -> Self {
        self.0.add_parameter(name, default);
        self
    }

    pub fn compile(&self) -> Program {
        let result = Compiler::default().compile(&self.0, Path::new("."));
        result.program.unwrap_or_else(|| panic!("{:#?}", result.problems))
    }

    pub fn format_diagnostics(&self) -> Vec<String> {
        Compiler::default()
            .compile(&self.0, Path::new("."))
            .problems
            .iter()
            .map(ToString::to_string)
            .collect()
    }
}
