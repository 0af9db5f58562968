//! Selecting, dragging, adding and removing keys, for the curve and gradient editors.

use eframe::egui::{self, DragValue};

use super::controls::{icon_button, set_accessible_label};

pub struct KeyEditor<'a, T> {
    pub keys: &'a mut Vec<(f32, T)>,
    pub selected: usize,
    /// True if a key was selected or added in this frame.
    pub was_selected: bool,
    id: egui::Id,
}

/// Returns the time at the right edge of a plot: at least 1, and more for a curve over seconds.
pub fn plot_end_time<T>(keys: &[(f32, T)]) -> f32 {
    keys.iter().map(|key| key.0).fold(1.0, f32::max).ceil()
}

impl<'a, T: Copy> KeyEditor<'a, T> {
    /// `None` if there are no keys to edit.
    pub fn load(ui: &egui::Ui, name: &str, keys: &'a mut Vec<(f32, T)>) -> Option<Self> {
        let id = ui.id().with(name);
        let selected: usize = ui.data(|data| data.get_temp(id)).unwrap_or(0);
        Some(Self { selected: selected.min(keys.len().checked_sub(1)?), keys, was_selected: false, id })
    }

    /// Moves the selected key to `time`, clamped between its neighbors.
    pub fn move_to(&mut self, time: f32) {
        let before = self.selected.checked_sub(1).map_or(0.0, |index| self.keys[index].0);
        let after = self.keys.get(self.selected + 1).map_or(1e6, |key| key.0);
        self.keys[self.selected].0 = ((time * 1000.0).round() / 1000.0).max(before).min(after);
    }

    pub fn insert(&mut self, time: f32, value: T) {
        if self.keys.len() < crate::compiler::MAX_KEYS {
            self.selected = self.keys.partition_point(|key| key.0 <= time);
            self.keys.insert(self.selected, (time, value));
            self.move_to(time);
            self.was_selected = true;
        }
    }

    pub fn remove(&mut self) {
        if self.keys.len() > 1 {
            self.keys.remove(self.selected);
            self.selected = self.selected.saturating_sub(1);
        }
    }

    /// Handles pointer input on each key. Returns the pointer position if the selected key is being dragged.
    pub fn interact_with_keys(
        &mut self,
        ui: &egui::Ui,
        name: &str,
        to_position: impl Fn((f32, T)) -> egui::Pos2,
    ) -> Option<egui::Pos2> {
        let (mut dragged, mut should_remove) = (None, false);
        for (index, &key) in self.keys.iter().enumerate() {
            let area = egui::Rect::from_center_size(to_position(key), egui::Vec2::splat(16.0));
            let handle = ui.interact(area, self.id.with(index), egui::Sense::click_and_drag());
            set_accessible_label(&handle, &format!("{name} {}", index + 1));
            if handle.clicked() || handle.dragged() || handle.secondary_clicked() {
                (self.selected, self.was_selected) = (index, true);
                should_remove = handle.secondary_clicked();
                dragged = handle.interact_pointer_pos().filter(|_| handle.dragged());
            }
        }
        if should_remove {
            self.remove();
        }
        dragged
    }

    /// Shows the fields of the selected key, and stores the selection.
    pub fn show_fields(mut self, ui: &mut egui::Ui, edit_value: impl FnOnce(&mut egui::Ui, &mut T)) {
        ui.horizontal_wrapped(|ui| {
            let mut time = self.keys[self.selected].0;
            let field = ui.add(DragValue::new(&mut time).speed(0.004).prefix("At  ").fixed_decimals(2));
            set_accessible_label(&field, "Place of the key");
            if field.changed() {
                self.move_to(time);
            }
            edit_value(ui, &mut self.keys[self.selected].1);
            if icon_button(
                ui,
                egui_phosphor::regular::TRASH,
                "Remove the key",
                "Or right-click it. Click elsewhere to add one",
            )
            .clicked()
            {
                self.remove();
            }
        });
        ui.data_mut(|data| data.insert_temp(self.id, self.selected));
    }
}
