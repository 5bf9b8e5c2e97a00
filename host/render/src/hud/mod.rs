//! Lays a game's HUD out as egui shapes.

mod bidi;
mod files;
mod menus;
mod units;

use std::borrow::Cow;

use cabinet_scene::{Scene, panes};
use egui::emath::Rot2;
use egui::load::SizedTexture;
use egui::text::LayoutJob;
use egui::{
    Align, Color32, FontFamily, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2,
    pos2, vec2,
};
use plugin_api::Color;
use plugin_api::wire::{Figure, HudItem};

pub(crate) use files::prepare;
pub use menus::{Hotspot, Role};
use units::{MAX_TEXT_CHARS, color32, length, offset};

const MAX_TEXT_PIXELS: f32 = 600.0;

/// Paints each player's HUD and menus in that player's pane. Returns what can be clicked in the first.
pub fn paint(painter: &Painter, screen: Rect, scenes: &[Scene]) -> Vec<Hotspot> {
    const DIVIDER: Stroke = Stroke { width: 1.5, color: Color32::BLACK };
    let whole = glam::Vec2::new(screen.width(), screen.height());
    let mut first_hotspots = None;
    for (scene, (corner, size)) in scenes.iter().zip(panes(whole, scenes.len())) {
        let pane = Rect::from_min_size(screen.min + offset(corner), offset(size));
        // The painter's points are mostly HUD units already, but for rounding.
        let scale = Some(scene.hud_scale(size)).filter(|it| (it - 1.0).abs() > 0.01).unwrap_or(1.0);
        let (clipped, files) = (painter.with_clip_rect(pane), files::load(painter.ctx(), scene));
        paint_pane(&clipped, pane, scene, &files, scale);
        let hotspots =
            scene.menus.as_ref().map(|it| menus::paint(&clipped, pane, it, &files, scale));
        first_hotspots.get_or_insert(hotspots.unwrap_or_default());
        if let Some(veil) = scene.veil {
            clipped.rect_filled(pane, 0.0, color32(veil));
        }
        if scenes.len() > 1 {
            painter.rect_stroke(pane, 0.0, DIVIDER, StrokeKind::Inside);
        }
    }
    first_hotspots.unwrap_or_default()
}

fn scaled(item: &HudItem, scale: f32) -> Cow<'_, HudItem> {
    if scale == 1.0 {
        return Cow::Borrowed(item);
    }
    let mut item = item.clone();
    match &mut item.figure {
        Figure::Nothing | Figure::Text(_) => {}
        Figure::Panel(size) | Figure::Bar(size, _) | Figure::Image(size) => *size *= scale,
        Figure::Dot(radius) => *radius *= scale,
        Figure::Path(points) | Figure::Polygon(points) => {
            points.iter_mut().for_each(|point| *point *= scale)
        }
    }
    item.spot.offset *= scale;
    Cow::Owned(HudItem {
        size: item.size * scale,
        rounding: item.rounding * scale,
        wrap: item.wrap.map(|width| width * scale),
        clip: item.clip.map(|corners| corners.map(|corner| corner * scale)),
        ..item
    })
}

fn paint_pane(painter: &Painter, screen: Rect, scene: &Scene, files: &files::Files, scale: f32) {
    for item in &scene.hud {
        let item = &*scaled(item, scale);
        let anchor = screen.min + screen.size() * offset(item.spot.anchor.fraction());
        let at = anchor + offset(item.spot.offset);
        let clip = item
            .clip
            .map(|[min, max]| Rect::from_min_max(anchor + offset(min), anchor + offset(max)));
        let clipped = clip.map(|clip| painter.with_clip_rect(clip));
        let painter = clipped.as_ref().unwrap_or(painter);
        let (color, rounding) = (color32(item.color), length(item.rounding));
        let stroke = Stroke::new(length(item.size).max(0.0), color);
        let fill = if stroke.width > 0.0 { Color32::TRANSPARENT } else { color };
        let rect = |size: glam::Vec2| {
            Rect::from_min_size(at - offset(size) * offset(item.pivot), offset(size))
        };
        let points =
            |points: &[glam::Vec2]| points.iter().map(|point| at + offset(*point)).collect();
        match &item.figure {
            Figure::Nothing => {}
            Figure::Text(text) => {
                let family = item.resource.and_then(|key| files.families.get(&key));
                paint_text(painter, at, text, item, family)
            }
            Figure::Image(size) => {
                let texture = item.resource.and_then(|key| files.textures.get(&key));
                texture
                    .into_iter()
                    .for_each(|texture| paint_image(painter, rect(*size), *texture, item))
            }
            Figure::Panel(size) => {
                _ = painter.rect(rect(*size), rounding, fill, stroke, StrokeKind::Inside)
            }
            Figure::Bar(size, fraction) => {
                let track = rect(*size);
                let filled = track
                    .with_max_x(track.min.x + track.width() * length(*fraction).clamp(0.0, 1.0));
                let empty = item.color.mix(Color::BLACK, 0.75).alpha(0.7 * item.color.a);
                painter.rect_filled(track, rounding, color32(empty));
                painter.rect_filled(filled, rounding, color);
            }
            Figure::Dot(radius) => _ = painter.circle(at, length(*radius), fill, stroke),
            Figure::Path(path) => _ = painter.add(Shape::line(points(path), stroke)),
            Figure::Polygon(corners) => {
                _ = painter.add(Shape::convex_polygon(points(corners), fill, stroke))
            }
        }
    }
}

/// A cell of a sheet has a rim, which repeats its outermost texels rather than blend in the next cell's.
fn paint_image(painter: &Painter, rect: Rect, texture: SizedTexture, item: &HudItem) {
    let [left, top, right, bottom] = item.crop.map(|cut| f32::from(cut) / f32::from(u16::MAX));
    let kept = Rect::from_min_max(pos2(left, top), pos2(1.0 - right, 1.0 - bottom));
    let mut mesh = Mesh::with_texture(texture.id);
    if item.crop == [0; 4] {
        mesh.add_rect_with_uv(rect, kept, color32(item.color));
    } else {
        let texels = kept.size().abs() * texture.size;
        let shrink = (texels / (rect.size().abs() * painter.pixels_per_point())).max_elem();
        let rim_texels = if shrink > 1.01 { 1.5 * shrink.log2().ceil().exp2() } else { 0.5 };
        let rim = (Vec2::splat(rim_texels) / texels).min(Vec2::splat(0.5));
        let stops = [Vec2::ZERO, rim, Vec2::ONE - rim, Vec2::ONE];
        for (x, y) in (0..9).map(|part| (part % 3, part / 3)) {
            let corners = [0, 1].map(|step| vec2(stops[x + step].x, stops[y + step].y));
            let [min, max] = corners.map(|at| rect.lerp_inside(at));
            let [first, last] = corners.map(|at| kept.lerp_inside(at.clamp(rim, Vec2::ONE - rim)));
            mesh.add_rect_with_uv(
                Rect { min, max },
                Rect::from_min_max(first, last),
                color32(item.color),
            );
        }
    }
    mesh.rotate(Rot2::from_angle(length(item.angle)), rect.center());
    painter.add(mesh);
}

fn paint_text(
    painter: &Painter,
    at: Pos2,
    text: &str,
    item: &HudItem,
    family: Option<&FontFamily>,
) {
    // Each size fills the font atlas afresh, so a size that animates is taken in whole steps.
    let size = length(item.size).round().min(MAX_TEXT_PIXELS / painter.pixels_per_point()).max(1.0);
    let font = match family {
        Some(family) => FontId::new(size, family.clone()),
        None if item.bold => crate::bold(size),
        None => FontId::proportional(size),
    };
    let text = text.chars().take(MAX_TEXT_CHARS).collect();
    let width = item.wrap.map_or(f32::INFINITY, |width| length(width).max(size));
    let mut job =
        bidi::ordered(LayoutJob::simple(text, font, Color32::PLACEHOLDER, width), painter);
    job.halign = [Align::LEFT, Align::Center, Align::RIGHT][((item.pivot.x * 2.0) as usize).min(2)];
    let galley = painter.layout_job(job);
    let at = at - vec2(0.0, galley.size().y * length(item.pivot.y));
    // A shadow keeps light text readable over a light scene.
    let lightness = (item.color.r.max(item.color.g).max(item.color.b) * 2.0 - 1.0).max(0.0);
    let shadow = color32(Color::BLACK.alpha(0.45 * lightness * item.color.a));
    painter.galley(at + vec2(0.0, (size / 20.0).clamp(1.0, 3.0)), galley.clone(), shadow);
    painter.galley(at, galley, color32(item.color));
}
