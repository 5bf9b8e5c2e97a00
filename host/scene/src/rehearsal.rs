//! A scene that needs every shader that a run is likely to, so that they can be compiled ahead.

use std::sync::LazyLock;

use cabinet_media::Light;
use glam::{Quat, Vec3, vec3};
use plugin_api::Shape;
use plugin_api::abi::Instance;
use plugin_api::wire::{Drawing, Eye, Facing, Finish, Look, Resource, Seen, Stage, Style};

use crate::{Batch, Composer, Group, Scene};

/// It takes place out of the reach of the game's own lamps.
const EYE: Vec3 = vec3(0.0, 20_000.0, 0.0);
const DISTANCE: f32 = 5.0;
/// Its objects are too small to hide each other, and a mirror is just large enough to be looked into.
const RADIUS: f32 = 0.04;
const MIRROR_RADIUS: f32 = 0.4;
/// A shader has room for one of these numbers of lamps. Each has a spot of its own, 1 from the next.
const LAMP_COUNTS: [usize; 5] = [0, 1, 2, 4, 8];
const LAMP_REACH: f32 = 0.4;
const SPRITE_SIDE: u32 = 64;

impl Scene {
    /// Has this scene's sky, air and effects, one small object of each of its batches, in view or
    /// not, and the kinds of object that games most often bring in later.
    pub fn rehearsal(&self) -> Self {
        let counts = &LAMP_COUNTS[..if self.lights.is_empty() { 1 } else { LAMP_COUNTS.len() }];
        let spots =
            Vec::from_iter((0..counts.len()).map(|it| EYE + vec3(it as f32 - 2.0, 0.0, -DISTANCE)));
        let lamps = counts.iter().zip(&spots).flat_map(|(count, spot)| vec![lamp(*spot); *count]);
        let batches = self.batches().chain(&*LATECOMERS).map(|batch| samples(batch, &spots));
        let eye =
            Eye { position: EYE, rotation: Quat::IDENTITY, focus: DISTANCE, ..Eye::default() };
        Self {
            stage: Stage { eye, ..self.stage },
            skybox: self.skybox.clone(),
            lights: self.lights.iter().copied().chain(lamps).collect(),
            objects: Group::passing(batches.collect(), Vec::new()),
            effects: self.effects.clone(),
            ..Self::default()
        }
    }
}

fn lamp(spot: Vec3) -> Light {
    Light {
        position: Some(spot),
        direction: Vec3::NEG_Y,
        color: Vec3::ONE,
        reach: LAMP_REACH,
        cone: None,
        inverse_square: false,
        casts_shadows: false,
    }
}

fn samples(batch: &Batch, spots: &[Vec3]) -> Batch {
    let sample = |position: Vec3, radius: f32| Instance {
        position: position.into(),
        rotation: Quat::IDENTITY.into(),
        scale: [radius / batch.radius().max(1e-3); 3],
        ..batch.instances.first().copied().unwrap_or_default()
    };
    let mut instances = Vec::from_iter(spots.iter().map(|spot| sample(*spot, RADIUS)));
    if batch.is_real_mirror() {
        instances.push(sample(EYE + vec3(0.0, 1.0, -DISTANCE - 1.0), MIRROR_RADIUS));
    }
    Batch {
        instances,
        style: Style { seen: Seen::Everywhere, ..batch.style },
        mesh: batch.mesh.clone(),
        material: batch.material.clone(),
        shader: batch.shader.clone(),
        poses: batch.poses.clone(),
        ..*batch
    }
}

/// What the API's particles, sprites, lines, beams and trails come to, its plain shapes, and a lit one that fades.
static LATECOMERS: LazyLock<Vec<Batch>> = LazyLock::new(|| {
    const SPRITE: u64 = 1;
    let look = |shape, finish, facing, texture| Look {
        shape,
        texture,
        style: Style { finish, facing, ..Style::default() },
        ..Look::default()
    };
    let card = |finish, facing| look(Shape::Quad, finish, facing, Some(SPRITE));
    let solid = |shape, finish| look(shape, finish, Facing::Fixed, None);
    let looks = vec![
        card(Finish::Unlit, Facing::Screen),
        card(Finish::Unlit, Facing::Axis),
        card(Finish::Additive, Facing::Screen),
        card(Finish::Additive, Facing::Axis),
        card(Finish::Additive, Facing::Line),
        card(Finish::Additive, Facing::Ribbon),
        look(Shape::Quad, Finish::Unlit, Facing::Line, None),
        card(Finish::Additive, Facing::Fixed),
        card(Finish::Unlit, Facing::Fixed),
        solid(Shape::Cube, Finish::Lit),
        solid(Shape::Sphere, Finish::Lit),
        solid(Shape::Sphere, Finish::Unlit),
        solid(Shape::Sphere, Finish::Halo),
        solid(Shape::Sphere, Finish::Additive),
    ];
    let object = |look: u32| Instance {
        rotation: Quat::IDENTITY.into(),
        scale: [1.0; 3],
        color: [1.0; 4],
        glow: 1.0,
        gloss: 0.25,
        look,
        ..Instance::default()
    };
    let mut objects = Vec::from_iter((0..looks.len() as u32).map(object));
    let ball = looks.iter().position(|it| it.shape == Shape::Sphere).unwrap_or_default();
    objects.push(Instance { color: [0.5; 4], ..object(ball as u32) });
    let pixels = vec![128; (4 * SPRITE_SIDE * SPRITE_SIDE) as usize];
    let sprite = Resource::Image { width: SPRITE_SIDE, height: SPRITE_SIDE, pixels };
    let new_resources = vec![(SPRITE, sprite)];
    let drawing =
        Drawing { objects: objects.len() as u32, looks, new_resources, ..Drawing::default() };
    Composer::default().compose(drawing, objects).objects.batches
});
