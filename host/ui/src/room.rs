//! Finds a place for the host's own news where the game's HUD has nothing.

use egui::{Align2, Id, LayerId, Rect, Shape, Ui, Vec2};

const MARGIN: f32 = 14.0;
const STRIDE: f32 = 12.0;
/// No place is further in from the top or the bottom than this share, as the middle is the game's.
const REACH: f32 = 0.36;
/// What covers more than this share of the screen is a tint or a frame.
const LARGEST_ITEM: f32 = 0.15;
/// Markers come and go, and what is being read must not jump about with them.
const STAY_SECONDS: f64 = 0.8;

/// A corner or an edge, and how far in from it.
type Place = (Align2, f32);

#[derive(Clone, Copy)]
struct Placed {
    place: Place,
    since: f64,
    pass: u64,
    rect: Rect,
}

/// Call it once the HUD has been painted. `wanted` are the corners or edges of `within` to try, in order.
pub fn find(
    ui: &Ui,
    name: impl std::hash::Hash + std::fmt::Debug,
    size: Vec2,
    within: Rect,
    wanted: &[Align2],
) -> Rect {
    let (id, now, pass) =
        (Id::unique(("room", name)), ui.input(|it| it.time), ui.ctx().cumulative_pass_nr());
    let mut all: Vec<(Id, Placed)> = ui.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
    all.retain(|(_, it)| it.pass + 1 >= pass);
    let before = all.extract_if(.., |(other, _)| *other == id).next().map(|(_, it)| it);
    let mut taken = painted(ui);
    taken.extend(all.iter().map(|(_, other)| other.rect));

    let rect = |(corner, depth): Place| {
        corner.align_size_within_rect(size, within.shrink2(Vec2::new(MARGIN, MARGIN + depth)))
    };
    let covered = |place: &Place| {
        let overlaps = taken.iter().map(|it| it.intersect(rect(*place).expand(5.0)));
        overlaps.filter(Rect::is_positive).map(|it| it.area()).sum::<f32>() as u32
    };
    let steps = ((within.height() * REACH - size.y) / STRIDE).max(0.0) as usize;
    let places = wanted.iter().flat_map(|it| (0..=steps).map(|step| (*it, step as f32 * STRIDE)));
    let (place, since) = match before {
        Some(it) if now - it.since < STAY_SECONDS && it.rect.size() == size => (it.place, it.since),
        _ => {
            let best = before.map(|it| it.place).into_iter().chain(places).min_by_key(covered);
            (best.unwrap_or((Align2::CENTER_TOP, 0.0)), now)
        }
    };
    all.push((id, Placed { place, since, pass, rect: rect(place) }));
    ui.data_mut(|data| data.insert_temp(Id::NULL, all));
    rect(place)
}

/// The bounds of what has been painted over the game so far.
fn painted(ui: &Ui) -> Vec<Rect> {
    let largest = ui.content_rect().area() * LARGEST_ITEM;
    ui.ctx().graphics(|layers| {
        let shapes = layers.get(LayerId::background()).into_iter().flat_map(|it| it.all_entries());
        let bounds =
            shapes.map(|it| (it.shape.visual_bounding_rect().intersect(it.clip_rect), &it.shape));
        let counts = |(rect, shape): &(Rect, &Shape)| {
            rect.is_positive() && (rect.area() < largest || matches!(shape, Shape::Text(_)))
        };
        bounds.filter(counts).map(|(rect, _)| rect).collect()
    })
}
