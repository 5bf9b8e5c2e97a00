//! A campaign's stages: the one that is chosen, and below it all of them with their medals.

use cabinet_driver::MEDALS;
use cabinet_render::bold;
use egui::{Align2, Color32, Rect, Sense, Stroke, Ui, Vec2, vec2};
use plugin_api::wire::OptionInfo;

use super::card::Card;
use crate::menu::stepper;
use crate::theme::{FAINT, GOOD, NIGHT, PANEL, RAISED, TEXT};

/// In the order of `MEDALS`. A medal also has a dot for each of its rank.
const COLORS: [Color32; 4] = [
    GOOD,
    Color32::from_rgb(214, 138, 82),
    Color32::from_rgb(206, 214, 230),
    Color32::from_rgb(255, 206, 64),
];
const MOST_SHOWN: i32 = 20;

/// Returns by how many stages a click has moved.
pub fn show(
    ui: &Ui,
    [row, strip]: [Rect; 2],
    card: &Card,
    option: &OptionInfo,
    has_focus: bool,
) -> i32 {
    let (painter, chosen, count) = (ui.painter(), card.value(option), option.stages.len() as i32);
    let name = usize::try_from(chosen - 1)
        .ok()
        .and_then(|it| option.stages.get(it))
        .map_or("", String::as_str);
    let medal = card.medal(chosen).and_then(|it| MEDALS.get(usize::from(it))).unwrap_or(&"New");
    let mut steps = stepper(ui, row, &format!("{chosen}.  {name}"), medal, has_focus);

    let shown = count.min(MOST_SHOWN);
    let (first, pitch) = (
        (chosen - shown / 2).clamp(1, count - shown + 1),
        (strip.width() / shown as f32).min(42.0),
    );
    let radius = (pitch / 2.0 - 2.0).min(12.0);
    for stage in first..first + shown {
        let middle = strip.left_center() + vec2(pitch * ((stage - first) as f32 + 0.5), -3.0);
        let (medal, is_open) =
            (card.medal(stage).map(|it| usize::from(it).min(3)), stage <= card.last_open_stage());
        let (fill, ink) = match medal {
            Some(medal) => (COLORS[medal], NIGHT),
            None if is_open => (RAISED, TEXT),
            None => (PANEL, FAINT.gamma_multiply(0.45)),
        };
        painter.circle(
            middle,
            radius,
            fill,
            Stroke::new(if stage == chosen { 2.5 } else { 0.0 }, TEXT),
        );
        painter.text(middle, Align2::CENTER_CENTER, stage, bold(radius + 1.0), ink);
        for dot in 0..medal.unwrap_or_default() {
            let across = 6.0 * (dot as f32 - (medal.unwrap_or_default() - 1) as f32 / 2.0);
            painter.circle_filled(middle + vec2(across, radius + 6.0), 2.2, fill);
        }
        let rect = Rect::from_center_size(middle, Vec2::new(pitch, strip.height()));
        if is_open
            && ui.interact(rect, ui.scope_id().with(("stage", stage)), Sense::CLICK).clicked()
        {
            steps = stage - chosen;
        }
    }
    steps
}
