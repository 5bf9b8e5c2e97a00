use egui::{FullOutput, Rect, Shape};
use serde_json::{Value, json};

/// The text that the menus showed in a frame, for a test that cannot see it.
#[derive(Default)]
pub struct Words(Vec<Shape>);

impl Words {
    pub fn of(layout: &FullOutput) -> Self {
        let shapes = layout.shapes.iter().map(|clipped| &clipped.shape);
        Self(shapes.filter(|shape| matches!(shape, Shape::Text(_))).cloned().collect())
    }

    /// Each with its left, top, right and bottom, as shares of the screen.
    pub fn status(&self, screen: Rect) -> Value {
        let texts = self.0.iter().filter_map(|shape| match shape {
            Shape::Text(text) if !text.galley.is_empty() => Some(text),
            _ => None,
        });
        let entry = |text: &egui::epaint::TextShape| {
            let bounds = text.visual_bounding_rect();
            let [least, most] = [bounds.min, bounds.max].map(|it| it.to_vec2() / screen.size());
            (text.galley.text().to_owned(), json!([least.x, least.y, most.x, most.y]))
        };
        Value::Object(texts.map(entry).collect())
    }
}
