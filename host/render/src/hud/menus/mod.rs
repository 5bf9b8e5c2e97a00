//! Lays a game's own menus out to fit their pane, and paints them.

mod hotspot;
mod items;
mod layout;
mod pen;

use egui::{Painter, Rect, Vec2};
use plugin_api::wire::{Kind, ShownMenus};

use super::files::Files;
use super::units::{length, offset};
pub use hotspot::{Hotspot, Role};
use layout::Tree;
use pen::Pen;

/// On a phone or a split screen, a menu stays larger than the HUD while there is room.
const LEAST_SCALE: f32 = 0.9;
/// An upright window is at most so many of a menu's units wide.
const UPRIGHT_WIDTH: f32 = 600.0;
const SCREEN_MARGIN: f32 = 10.0;
const NARROWEST: f32 = 120.0;
/// Text wraps anew at each size, so fitting takes a few tries.
const FITTINGS: usize = 3;

/// Later hotspots lie over earlier ones.
pub(super) fn paint(
    painter: &Painter,
    pane: Rect,
    shown: &ShownMenus,
    files: &Files,
    hud_scale: f32,
) -> Vec<Hotspot> {
    let (tree, room) = (Tree::new(&shown.menus.items), pane.shrink(SCREEN_MARGIN));
    let (viewers, mut hotspots) = (shown.viewers[0]..shown.viewers[1], Vec::new());
    let least_scale =
        if pane.width() < pane.height() { pane.width() / UPRIGHT_WIDTH } else { LEAST_SCALE };
    let focused = Vec::from_iter(viewers.clone().filter_map(|player| shown.menus.focused(player)));
    for (root, item) in shown.menus.items.iter().enumerate().filter(|it| it.1.parent.is_none()) {
        let Kind::Menu { spot, width, player, is_aside } = item.kind else { continue };
        if player.is_some_and(|player| !viewers.contains(&player)) {
            continue;
        }
        let lay_out = |scale: f32| {
            let pen = Pen::new(painter, &shown.theme, files, scale);
            let width = (length(width).max(NARROWEST) * scale).min(room.width());
            let layout = tree.lay_out(&pen, root, width);
            (pen, layout)
        };
        let (mut pen, mut layout) = lay_out(hud_scale.max(least_scale));
        for _ in 0..FITTINGS {
            let fit = room.height() / layout.size.y;
            if fit < 1.0 {
                (pen, layout) = lay_out(pen.scale * fit.max(0.1) * 0.99);
            }
        }
        let pivot = offset(spot.anchor.fraction());
        let corner =
            pane.min + (pane.size() - layout.size) * pivot + offset(spot.offset) * hud_scale;
        let shift: Vec2 = corner.min(room.max - layout.size).max(room.min).to_vec2().round();
        let first_hotspot = hotspots.len();
        for (index, rect) in layout.rects {
            let rect = rect.translate(shift);
            // The keys do not reach a menu that is set aside, so only a field shows its focus there.
            let is_lit = match is_aside && !tree.items[index].is_field() {
                true => painter.ctx().pointer_hover_pos().is_some_and(|at| rect.contains(at)),
                false => focused.contains(&index),
            };
            items::paint(&pen, &tree, index, rect, is_lit, &mut hotspots);
        }
        // The mouse is the first viewer's.
        if player.is_some_and(|player| player != viewers.start) {
            hotspots.truncate(first_hotspot + 1);
        }
    }
    hotspots
}
