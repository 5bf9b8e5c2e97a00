//! A drawing that a file just fits in.

use cabinet_media::{Bounds, Store};
use glam::{Quat, Vec2, Vec3};
use plugin_api::abi::Instance;
use plugin_api::wire::{Drawing, Eye, Figure, HudItem, Look, Resource, Stage, Stance, Style};
use plugin_api::{Anchor, Color, Gaze, Sky};

use super::contents::Contents;

const FOV_DEGREES: f32 = 30.0;
const GAZE: Gaze = Gaze::new(-35.0, -22.0);
const BACKDROP: Sky =
    Sky::gradient(Color::hex(0x5a6684), Color::hex(0x46506c), Color::hex(0x1c2030));
/// A clip is shown at so many moments, in two rows.
const MOMENTS: usize = 6;
const COLUMNS: usize = MOMENTS / 2;
/// Each of those has a cell of this height, in which its model has a radius of 1.
const CELL_HEIGHT: f32 = 2.1;

type Picture = (Drawing, Vec<Instance>);

pub(super) fn draw(
    store: &Store,
    contents: &Contents,
    name: String,
    clip: Option<&str>,
    screen: Vec2,
) -> Result<Picture, String> {
    let stage = Stage {
        sky: BACKDROP,
        ambient: Color::hex(0xa4a8b4),
        shadow_reach: 1.0,
        ..Stage::default()
    };
    let drawing = Drawing {
        stage,
        new_resources: vec![(0, Resource::Name(name.clone()))],
        ..Drawing::default()
    };
    match (contents, clip) {
        (Contents::Sound { .. }, _) => Err("a sound has no picture".into()),
        (Contents::Image { .. }, Some(_)) => Err("only a model has clips".into()),
        (&Contents::Image { width, height }, _) => {
            Ok(image(drawing, Vec2::new(width as f32, height as f32), screen))
        }
        (&Contents::Model { min, max, .. }, None) => {
            Ok(model(drawing, Bounds { min, max }, screen))
        }
        (_, Some(clip)) => moments(drawing, store, &name, clip, screen),
    }
}

fn image(mut drawing: Drawing, size: Vec2, screen: Vec2) -> Picture {
    let figure = Figure::Image(size * (screen / size).min_element());
    let (spot, pivot) = (Anchor::Center.by(0.0, 0.0), Vec2::splat(0.5));
    drawing.hud.push(HudItem { figure, spot, pivot, resource: Some(0), ..HudItem::default() });
    (drawing, Vec::new())
}

fn model(mut drawing: Drawing, bounds: Bounds, screen: Vec2) -> Picture {
    // Scaled to a radius of 1, it is seen whole from this far, whatever its own units.
    let half_view = (FOV_DEGREES.to_radians() / 2.0).tan() * (screen.x / screen.y).min(1.0);
    drawing.stage.eye = eye(half_view.atan().sin().recip());
    (drawing.looks, drawing.objects) = (vec![look(None)], 1);
    (drawing, vec![object(bounds, Vec3::ZERO, 0)])
}

fn moments(
    mut drawing: Drawing,
    store: &Store,
    file: &str,
    clip: &str,
    screen: Vec2,
) -> Result<Picture, String> {
    let model = store.model(file).unwrap_or_default();
    let Some(number) = model.skeleton.clip(clip) else {
        let known = model.skeleton.other_clips(clip);
        return Err(format!("it has no clip \"{clip}\"; {known}"));
    };
    let times =
        (0..MOMENTS).map(|it| model.skeleton.clips[number].1 * it as f32 / (MOMENTS - 1) as f32);
    drawing.stances = times.clone().map(|seconds| Stance::of_clip(clip, seconds, false)).collect();
    let posed = drawing.stances.iter().flat_map(|stance| {
        let pose = model.pose(file, stance, store);
        let rigged =
            model.parts.iter().filter(|it| it.copies.is_none()).filter_map(|it| it.rigged.as_ref());
        rigged.map(move |it| it.bounds(&pose.rows))
    });
    let bounds = posed.fold(model.bounds(), Bounds::union);

    let cell = Vec2::new(screen.x / COLUMNS as f32, screen.y / 2.0);
    let units = CELL_HEIGHT / cell.min_element();
    drawing.stage.eye = Eye { height: Some(screen.y * units), ..eye(8.0) };
    drawing.stage.shadows = Some(false);
    let mut objects = Vec::new();
    for (moment, seconds) in times.enumerate() {
        let middle = (Vec2::new((moment % COLUMNS) as f32, (moment / COLUMNS) as f32) + 0.5) * cell
            - screen / 2.0;
        objects.push(object(
            bounds,
            GAZE.rotation() * Vec3::new(middle.x, -middle.y, 0.0) * units,
            moment as u32,
        ));
        drawing.looks.push(look(Some(moment as u32)));
        let (figure, spot) = (
            Figure::Text(format!("{seconds:.2} s")),
            Anchor::Center.by(middle.x, middle.y + cell.y / 2.0 - 8.0),
        );
        drawing.hud.push(HudItem {
            figure,
            spot,
            pivot: Vec2::new(0.5, 1.0),
            size: 22.0,
            ..HudItem::default()
        });
    }
    drawing.objects = MOMENTS as u32;
    Ok((drawing, objects))
}

fn eye(distance: f32) -> Eye {
    let (position, rotation) = (GAZE.forward() * -distance, GAZE.rotation());
    Eye { position, rotation, fov_degrees: FOV_DEGREES, focus: distance, ..Eye::default() }
}

fn look(stance: Option<u32>) -> Look {
    Look {
        mesh: Some(0),
        stance,
        style: Style { own_gloss: true, ..Style::default() },
        ..Look::default()
    }
}

/// The model, with a radius of 1 about `middle`.
fn object(Bounds { min, max }: Bounds, middle: Vec3, look: u32) -> Instance {
    let scale = 2.0 / min.distance(max).max(1e-9);
    let position = (middle - min.midpoint(max) * scale).into();
    Instance {
        position,
        rotation: Quat::IDENTITY.into(),
        scale: [scale; 3],
        color: [1.0; 4],
        look,
        ..Instance::default()
    }
}
