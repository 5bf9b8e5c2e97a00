use std::collections::VecDeque;

use egui::{Align2, Color32, FontId, Response, Sense, Shape, Stroke, Ui, remap, vec2};

use crate::theme::{FAINT, NIGHT, TEXT};

/// How far back a graph shows, in ticks or frames.
const SPAN: u64 = 300;

/// The recent values of one number.
#[derive(Default)]
pub struct Graph {
    samples: VecDeque<(u64, f64)>,
}

impl Graph {
    /// Going back in time forgets the samples that came after.
    pub fn push(&mut self, time: u64, value: f64) {
        self.samples.retain(|(earlier, _)| (time.saturating_sub(SPAN)..time).contains(earlier));
        self.samples.extend(value.is_finite().then_some((time, value)));
    }

    /// The scale reaches from the least value, or `floor`, to the greatest.
    pub fn show(&self, ui: &mut Ui, name: &str, color: Color32, floor: Option<f64>) -> Response {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 58.0), Sense::CLICK);
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 6.0, NIGHT);
        let (corner, title_font) = (rect.min + vec2(7.0, 4.0), FontId::proportional(12.0));
        let Some(&(now, latest)) = self.samples.back() else {
            painter.text(corner, Align2::LEFT_TOP, name, title_font, FAINT);
            return response;
        };
        let values = || self.samples.iter().map(|(_, value)| *value);
        let low = floor.unwrap_or_else(|| values().fold(latest, f64::min));
        let high = values().fold(latest, f64::max);
        let digits = if high.abs().max(low.abs()) < 1.0 { 3 } else { 1 };
        let plot = rect.shrink(6.0).with_min_y(rect.top() + 22.0);
        let point = |&(time, value): &(u64, f64)| {
            let height = if high > low { remap(value, low..=high, 0.0..=1.0) as f32 } else { 0.5 };
            plot.right_bottom() - plot.size() * vec2((now - time) as f32 / SPAN as f32, height)
        };
        painter.add(Shape::line(self.samples.iter().map(point).collect(), Stroke::new(1.5, color)));
        let title = format!("{name}  {latest:.digits$}");
        painter.text(corner, Align2::LEFT_TOP, title, title_font, TEXT);
        let (range, font) =
            (format!("{low:.digits$} to {high:.digits$}"), FontId::proportional(11.0));
        painter.text(rect.right_top() + vec2(-7.0, 5.0), Align2::RIGHT_TOP, range, font, FAINT);
        response
    }
}
