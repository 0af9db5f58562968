//! The Particles pane: a table of one layer's live particles.

use eframe::egui::{self, RichText};
use indicatif::HumanCount;

use crate::editor::model::workspace::Workspace;
use crate::editor::services::monitor::Monitor;
use crate::editor::services::player::Player;
use crate::runtime::Particle;

#[derive(Default)]
pub struct ParticlesPane {
    layer: String,
    /// The layer id of the node that was selected in the previous frame. Selecting another emitter shows its
    /// layer.
    last_selection: Option<String>,
}

fn format_particle(particle: &Particle) -> String {
    let Particle { id, age, lifetime, position, velocity, color, size, .. } = particle;
    let format_numbers =
        |components: &[f32]| components.iter().map(|number| format!("{number:7.2}")).collect::<String>();
    let lifetime = lifetime.map_or("endless".into(), |lifetime| format!("{lifetime:.2}"));
    let [position, velocity, color] =
        [&position.to_array()[..], &velocity.to_array(), &color.to_array()].map(format_numbers);
    format!("{id:10} {age:7.2} {lifetime:>8} {size:7.3}  {position}  {velocity}  {color}")
}

impl ParticlesPane {
    pub fn show(&mut self, ui: &mut egui::Ui, workspace: &Workspace, player: &Player, monitor: &mut Monitor) {
        let Some(program) = player.transport.timeline.program() else { return };
        let layers =
            || program.layers.iter().enumerate().filter(|(_, layer)| layer.subsystem_table().is_none());
        let selected = workspace.selected_node().map(|id| workspace.layer_id(&id));
        if std::mem::replace(&mut self.last_selection, selected.clone()) != selected {
            self.layer = selected
                .filter(|id| layers().any(|(_, layer)| layer.id == *id))
                .unwrap_or(self.layer.clone());
        }
        let Some((index, layer)) = layers().find(|(_, layer)| layer.id == self.layer).or(layers().next())
        else {
            return;
        };
        monitor.requested_sample_layer = Some(index);
        let particles = monitor.samples.get(&index).map_or(&[][..], |particles| particles);

        egui::Frame::NONE.inner_margin(6).show(ui, |ui| {
            ui.horizontal(|ui| {
                egui::ComboBox::from_id_salt("layer").selected_text(&layer.id).show_ui(ui, |ui| {
                    layers().for_each(|(_, layer)| {
                        _ = ui.selectable_value(&mut self.layer, layer.id.clone(), &layer.id)
                    })
                });
                let alive = monitor
                    .layer_counts(&layer.id)
                    .map_or(0, |counts| counts.alive)
                    .max(particles.len() as u64);
                ui.weak(format!(
                    "{} of {} alive, in world space",
                    HumanCount(particles.len() as u64),
                    HumanCount(alive)
                ));
            });
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.spacing_mut().item_spacing.y = 2.0;
            egui::ScrollArea::horizontal().show(ui, |ui| {
                let titles = format!(
                    "{:>10} {:>7} {:>8} {:>7}  {:>21}  {:>21}  {:>28}",
                    "Id",
                    "Age",
                    "Life",
                    "Size",
                    "X      Y      Z",
                    "VX     VY     VZ",
                    "R      G      B      A"
                );
                ui.label(RichText::new(titles).monospace().weak());
                let height = ui.text_style_height(&egui::TextStyle::Monospace);
                egui::ScrollArea::vertical().auto_shrink(false).show_rows(
                    ui,
                    height,
                    particles.len(),
                    |ui, rows| {
                        particles[rows]
                            .iter()
                            .for_each(|particle| _ = ui.monospace(format_particle(particle)))
                    },
                );
            });
        });
    }
}
