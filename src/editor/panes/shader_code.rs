//! The WGSL pane: the generated shaders, with syntax highlighting.

use eframe::egui::text::LayoutJob;
use eframe::egui::{self, Color32, TextFormat};
use naga::keywords::wgsl::{BUILTIN_IDENTIFIERS, RESERVED};

use crate::catalog::WireType;
use crate::editor::services::player::Player;
use crate::editor::ui::theme;

#[derive(Default)]
pub struct ShaderCodePane {
    selected_shader: String,
    filter: String,
}

fn highlight_line(line_number: usize, line: &str, font: &egui::FontId) -> LayoutJob {
    let (mut job, comment_color) = (LayoutJob::default(), Color32::from_gray(115));
    let mut append = |text: &str, color| job.append(text, 0.0, TextFormat::simple(font.clone(), color));
    append(&format!("{line_number:5}  "), theme::BORDER.lerp_to_gamma(comment_color, 0.5));
    let (mut rest, comment) = line.split_at(line.find("//").unwrap_or(line.len()));
    let is_word_character =
        |character: char| character.is_alphanumeric() || character == '_' || character == '@';
    while let Some(first) = rest.chars().next() {
        let token;
        (token, rest) = rest.split_at(
            rest.find(|character| is_word_character(character) != is_word_character(first))
                .unwrap_or(rest.len()),
        );
        let color = match first {
            '0'..='9' => theme::wire_color(WireType::Spawn),
            '@' => theme::wire_color(WireType::Shape),
            _ if RESERVED.contains(&token) => theme::ACCENT,
            _ if first.is_uppercase() || BUILTIN_IDENTIFIERS.contains(&token) => {
                theme::wire_color(WireType::Force)
            }
            _ if rest.starts_with('(') => theme::wire_color(WireType::Newborn),
            _ => theme::TEXT,
        };
        append(token, color);
    }
    append(comment, comment_color);
    job
}

impl ShaderCodePane {
    pub fn show(&mut self, ui: &mut egui::Ui, player: &Player) {
        let Some(program) = player.transport.latest_program() else { return };
        let steps = program.layers.iter().map(|layer| (format!("Simulate {}", layer.id), &layer.step));
        let draws =
            program.renderers.iter().map(|renderer| (format!("Draw {}", renderer.id), &renderer.kernel));
        let kernels: Vec<_> =
            steps.chain(draws).chain([("Clocks and births".into(), &program.schedule)]).collect();
        let (name, kernel) =
            kernels.iter().find(|kernel| kernel.0 == self.selected_shader).unwrap_or(&kernels[0]);
        egui::Frame::NONE.inner_margin(6).show(ui, |ui| {
            ui.horizontal(|ui| {
                egui::ComboBox::from_id_salt("kernel").selected_text(name).show_ui(ui, |ui| {
                    kernels.iter().for_each(|(name, _)| {
                        _ = ui.selectable_value(&mut self.selected_shader, name.clone(), name)
                    })
                });
                ui.add(
                    egui::TextEdit::singleline(&mut self.filter)
                        .hint_text("Only lines with…")
                        .desired_width(150.0),
                );
                if ui.button("Copy").clicked() {
                    ui.ctx().copy_text(kernel.code.to_string());
                }
            });
            let lines: Vec<_> =
                (1..).zip(kernel.code.lines()).filter(|line| line.1.contains(&self.filter)).collect();
            let font = egui::TextStyle::Monospace.resolve(ui.style());
            let height = ui.text_style_height(&egui::TextStyle::Monospace);
            ui.spacing_mut().item_spacing.y = 1.0;
            egui::ScrollArea::both().auto_shrink(false).show_rows(ui, height, lines.len(), |ui, rows| {
                for &(line_number, line) in &lines[rows] {
                    ui.add(
                        egui::Label::new(highlight_line(line_number, line, &font)).extend().selectable(true),
                    );
                }
            });
        });
    }
}
