//! The state as a tree, whose values can be edited and plotted.

use cabinet_driver::Command;
use cabinet_session::tree::{self, Path};
use egui::{CollapsingHeader, DragValue, Label, RichText, ScrollArea, Sense, TextEdit, Ui};
use plugin_api::state::Value;

use super::graph::Graph;
use crate::Feed;
use crate::theme::{ACCENT, FAINT, section};

const MAX_PLOTS: usize = 3;
/// A longer list is shown in folded ranges.
const PAGE: usize = 50;

#[derive(Default)]
pub struct Inspector {
    plots: Vec<(Path, Graph)>,
}

impl Inspector {
    pub fn show_plots(&mut self, ui: &mut Ui, feed: &Feed) {
        let Some((tick, state)) = &feed.latest.state else { return };
        if !self.plots.is_empty() {
            section(ui, "PLOTS");
        }
        self.plots.retain_mut(|(path, graph)| {
            graph.push(*tick, path.find(state).and_then(tree::number).unwrap_or(f64::NAN));
            let plot = graph.show(ui, &path.to_string(), ACCENT, None);
            !plot.on_hover_text("Click to remove").clicked()
        });
    }

    pub fn show_tree(&mut self, ui: &mut Ui, feed: &Feed) {
        let Some((_, state)) = &feed.latest.state else { return };
        section(ui, "STATE");
        let hint = "Drag or click a value to change it. Right-click to plot it.";
        ui.label(RichText::new(hint).small().color(FAINT));
        ScrollArea::vertical().id_salt("state").auto_shrink([false, true]).show(ui, |ui| {
            if state.is_array() || state.is_map() {
                self.parts(ui, feed, &Path::default(), &tree::children(state).collect::<Vec<_>>());
            } else {
                self.leaf(ui, feed, Path::default(), state);
            }
        });
    }

    fn parts(&mut self, ui: &mut Ui, feed: &Feed, path: &Path, parts: &[(String, &Value)]) {
        if parts.len() > PAGE {
            for page in parts.chunks(parts.len().div_ceil(PAGE).max(PAGE)) {
                let title = format!("{} to {}", page[0].0, page[page.len() - 1].0);
                let header = CollapsingHeader::new(title).id_salt((path, &page[0].0, "page"));
                header.show(ui, |ui| self.parts(ui, feed, path, page));
            }
            return;
        }
        for (name, value) in parts {
            let path = path.join(name);
            let is_vector = value.as_array().is_some_and(|items| {
                (1..=4).contains(&items.len()) && items.iter().all(Value::is_number)
            });
            if (value.is_array() || value.is_map()) && !is_vector {
                let count = value.as_array().map(|items| format!("  ({})", items.len()));
                let title = name.clone() + &count.unwrap_or_default();
                let header = CollapsingHeader::new(title).id_salt(&path);
                header.default_open(path.0.len() == 1 && value.is_map()).show(ui, |ui| {
                    self.parts(ui, feed, &path, &tree::children(value).collect::<Vec<_>>())
                });
                continue;
            }
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                ui.spacing_mut().button_padding.x = 4.0;
                let label = ui.add(Label::new(RichText::new(name).color(FAINT)));
                ui.add_space((88.0 - label.rect.width()).max(2.0));
                if is_vector {
                    tree::children(value)
                        .for_each(|(index, item)| self.leaf(ui, feed, path.join(index), item));
                } else {
                    self.leaf(ui, feed, path, value);
                }
            });
        }
    }

    fn leaf(&mut self, ui: &mut Ui, feed: &Feed, path: Path, value: &Value) {
        let mut edited = value.clone();
        let mut whole = value.as_i64();
        let response = match (&mut edited, &mut whole) {
            (Value::F32(number), _) => ui.add(fraction(DragValue::new(number))),
            (Value::F64(number), _) => ui.add(fraction(DragValue::new(number))),
            // A drag value holds an `f64`, which would change a larger number just by showing it.
            (_, Some(number)) if number.unsigned_abs() < 1 << 53 => {
                let response =
                    ui.add(DragValue::new(number).speed(0.2).update_while_editing(false));
                edited = (*number).into();
                response
            }
            (Value::Boolean(flag), _) => ui.checkbox(flag, ""),
            (Value::String(_), _) => {
                // Text, or an enum's variant. It is sent whole, as half a variant's name is no value.
                let id = ui.scope_id().with(&path);
                let draft = ui.data_mut(|data| data.remove_temp::<String>(id));
                let mut draft = draft.unwrap_or_else(|| value.as_str().unwrap_or_default().into());
                let mut response = ui.add(TextEdit::singleline(&mut draft).desired_width(160.0));
                response.flags.set(egui::response::Flags::CHANGED, response.lost_focus());
                edited = draft.as_str().into();
                if response.has_focus() {
                    ui.data_mut(|data| data.insert_temp(id, draft));
                }
                response
            }
            _ => ui.add(Label::new(tree::show(Some(value))).sense(Sense::CLICK)),
        };
        if response.secondary_clicked()
            && value.is_number()
            && self.plots.iter().all(|(plotted, _)| *plotted != path)
        {
            self.plots.drain(..(self.plots.len() + 1).saturating_sub(MAX_PLOTS));
            self.plots.push((path, Graph::default()));
        } else if response.changed()
            && edited != *value
            && !edited.as_f64().is_some_and(f64::is_nan)
        {
            feed.send(Command::Edit(path, edited));
        }
    }
}

fn fraction(field: DragValue) -> DragValue {
    // Clamping would change a NaN just by showing it.
    field.speed(0.05).max_decimals(2).update_while_editing(false).clamp_existing_to_range(false)
}
