//! Which layers the viewport draws.

use std::collections::HashSet;

use crate::program::Program;

/// The muted and soloed tracks, by runtime layer id.
#[derive(Default)]
pub struct LayerVisibility {
    pub muted: HashSet<String>,
    pub soloed: HashSet<String>,
}

/// Returns true if the layer id `layer` equals `id` or is nested under it.
pub fn is_layer_within(layer: &str, id: &str) -> bool {
    layer.strip_prefix(id).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

impl LayerVisibility {
    pub fn hidden_layers(&self, program: &Program) -> HashSet<String> {
        let matches_any =
            |set: &HashSet<String>, layer: &str| set.iter().any(|id| is_layer_within(layer, id));
        let ids = || program.layers.iter().map(|layer| &layer.id);
        let has_solo = ids().any(|layer| matches_any(&self.soloed, layer));
        ids()
            .filter(|id| if has_solo { !matches_any(&self.soloed, id) } else { matches_any(&self.muted, id) })
            .cloned()
            .collect()
    }
}
