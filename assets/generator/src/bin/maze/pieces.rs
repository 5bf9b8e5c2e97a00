//! What the campaign's puzzles are made of. Each stands on the origin, and faces forward.

use cabinet_art::prelude::*;

use crate::measures::{BEAM_HEIGHT, CELL, PANE_BOTTOM, PANE_TOP, PANE_WIDTH};
use crate::models::{ball, balusters, block, gilt, hoop, paint, turned};

const INDIGO: u32 = 0x242c74;
const IVORY: u32 = 0xf2e6cc;

/// The frame of a pane, on a stem, under a crest. The game draws the pane.
fn stand(metal: u32, crest: Mesh) -> Model {
    let (half, height) = (PANE_WIDTH / 2.0, PANE_TOP - PANE_BOTTOM);
    let profile = [
        (0.0, -0.14),
        (0.06, -0.06),
        (0.04, 0.0),
        (0.04, height),
        (0.07, height + 0.07),
        (0.0, height + 0.26),
    ];
    let post = turned(6, &profile).moved(vec3(half + 0.02, PANE_BOTTOM, 0.0));
    let bar = |y: f32| block(vec3(PANE_WIDTH, 0.08, 0.08)).moved(Vec3::Y * y);
    let scroll = [
        vec3(0.05, 0.22, 0.0),
        vec3(0.3, 0.3, 0.0),
        vec3(0.36, 0.47, 0.0),
        vec3(half, PANE_BOTTOM, 0.0),
    ];
    let gable =
        [vec3(half, 0.0, 0.0), vec3(0.45, 0.17, 0.0), vec3(0.17, 0.2, 0.0), vec3(0.0, 0.42, 0.0)];
    let curl = |path: &[Vec3]| Mesh::tube(4, 6, |t| (spline(path, t), 0.032));
    let sides = post.with(curl(&scroll)).with(curl(&gable).moved(Vec3::Y * PANE_TOP)).mirrored();
    let stem = turned(8, &[(0.2, 0.1), (0.07, 0.22), (0.11, 0.36), (0.05, PANE_BOTTOM)]);
    let frame = sides.with(bar(PANE_BOTTOM)).with(bar(PANE_TOP)).with(stem);
    Model::new().with(gilt(metal), frame).with(paint(), crest.moved(Vec3::Y * (PANE_TOP + 0.15)))
}

pub fn mirror() -> Model {
    stand(0xf0b848, ball(6, vec3(0.1, 0.1, 0.06), Vec3::ZERO).flat().colored(rgb(0x18b0b0)))
}

pub fn splitter() -> Model {
    stand(0xd8e0f0, ball(4, vec3(0.12, 0.14, 0.06), Vec3::ZERO).flat().colored(rgb(0xa060f0)))
}

/// A toothed wheel, which says that a mirror turns.
pub fn turntable() -> Model {
    let teeth: Vec<Vec2> = (0..48)
        .map(|step| {
            Vec2::from_angle(TAU * step as f32 / 48.0) * if step % 4 < 2 { 0.66 } else { 0.56 }
        })
        .collect();
    let wheel = Mesh::slab(&teeth, 0.08, 0.0).turned(Vec3::X, PI / 2.0).moved(Vec3::Y * 0.04);
    let hub = turned(12, &[(0.46, 0.08), (0.42, 0.13), (0.0, 0.13)]).creased(30.0);
    Model::new().with(gilt(0xf0b848), wheel).with(paint(), hub.colored(rgb(INDIGO)))
}

pub fn carriage() -> Model {
    let deck = block(vec3(0.95, 0.12, 0.95)).moved(Vec3::Y * 0.17);
    let castors: Mesh = (0..4)
        .map(|corner| {
            ball(8, Vec3::splat(0.12), vec3(0.42, 0.14, 0.42))
                .turned(Vec3::Y, PI / 2.0 * corner as f32)
        })
        .collect();
    Model::new().with(paint(), deck.colored(rgb(0xb8483a))).with(gilt(0xf0b848), castors)
}

/// It runs along X, from the middle of one cell to the middle of the next.
pub fn rail() -> Model {
    let bar = |z: f32| block(vec3(CELL + 0.9, 0.05, 0.07)).moved(vec3(0.0, 0.06, z));
    let sleeper = |step: i32| block(vec3(0.2, 0.04, 1.1)).moved(vec3(0.6 * step as f32, 0.02, 0.0));
    let sleepers: Mesh = (-3..=3).map(sleeper).collect();
    Model::new()
        .with(gilt(0xf0b848), bar(-0.42).with(bar(0.42)))
        .with(paint(), sleepers.colored(rgb(0x4a2818)))
}

fn pedestal(height: f32, color: u32) -> Mesh {
    let profile = [
        (0.45, 0.0),
        (0.45, 0.1),
        (0.3, 0.16),
        (0.17, 0.3),
        (0.14, height - 0.2),
        (0.28, height - 0.06),
        (0.28, height),
        (0.0, height),
    ];
    turned(8, &profile).flat().colored(rgb(color))
}

/// A lens on a cage, under a dome. The game draws the flame.
pub fn lamp() -> Model {
    let forward = |mesh: Mesh| mesh.turned(Vec3::X, -PI / 2.0).moved(Vec3::Y * BEAM_HEIGHT);
    let barrel =
        turned(10, &[(0.2, 0.22), (0.13, 0.4), (0.13, 0.5), (0.18, 0.56), (0.1, 0.56), (0.1, 0.3)]);
    let dish = turned(10, &[(0.0, -0.36), (0.2, -0.31), (0.33, -0.15), (0.0, -0.3)]);
    let dome = turned(
        10,
        &[(0.0, 0.27), (0.33, 0.27), (0.25, 0.33), (0.28, 0.43), (0.08, 0.6), (0.0, 0.8)],
    );
    let ribs: Mesh = (0..4)
        .map(|rib| {
            turned(4, &[(0.022, -0.33), (0.022, 0.3)])
                .moved(Vec3::X * 0.27)
                .turned(Vec3::Y, PI / 2.0 * (rib as f32 + 0.5))
        })
        .collect();
    let brass = forward(barrel.with(dish)).with(dome.with(ribs).moved(Vec3::Y * BEAM_HEIGHT));
    Model::new().with(paint(), pedestal(0.84, 0xb8483a)).with(gilt(0xf0b848), brass.creased(40.0))
}

/// An open flower. The game draws the jewel in it.
pub fn receiver() -> Model {
    let curve =
        [vec3(0.1, 0.66, 0.0), vec3(0.36, 0.78, 0.0), vec3(0.43, 1.0, 0.0), vec3(0.52, 1.08, 0.0)];
    let petal = Mesh::tube(4, 5, |t| (spline(&curve, t), 0.005 + 0.06 * (PI * t).sin()));
    let petals: Mesh =
        (0..8).map(|step| petal.clone().turned(Vec3::Y, TAU * (step as f32 + 0.5) / 8.0)).collect();
    Model::new()
        .with(paint(), pedestal(0.7, IVORY))
        .with(gilt(0xf0b848), petals.with(hoop(8, 0.3, 0.03).moved(Vec3::Y * 0.17)))
}

/// The sleeper. Awake, it spreads its wings.
pub fn owl(is_awake: bool) -> Model {
    let body = ball(10, vec3(0.27, 0.36, 0.25), vec3(0.0, 1.0, 0.0)).with(ball(
        10,
        vec3(0.26, 0.21, 0.23),
        vec3(0.0, 1.38, -0.02),
    ));
    let wing = ball(6, vec3(0.07, 0.32, 0.2), Vec3::NEG_Y * 0.28)
        .turned(Vec3::Z, if is_awake { 1.7 } else { 0.12 });
    let tuft =
        turned(4, &[(0.07, 0.0), (0.0, 0.2)]).turned(Vec3::Z, -0.45).moved(vec3(0.14, 1.5, -0.03));
    let dark = wing.moved(vec3(0.22, 1.24, 0.02)).with(tuft).mirrored();
    let pale = ball(8, vec3(0.125, 0.125, 0.06), vec3(0.105, 1.39, -0.2)).mirrored().with(ball(
        8,
        vec3(0.19, 0.24, 0.12),
        vec3(0.0, 0.98, -0.16),
    ));
    let feathers = body
        .colored(rgb(0xe8e0f0))
        .with(dark.colored(rgb(0x9888c0)))
        .with(pale.colored(rgb(IVORY)));
    let eyes =
        ball(8, vec3(0.075, if is_awake { 0.075 } else { 0.014 }, 0.03), vec3(0.105, 1.39, -0.25))
            .mirrored();
    let iris = Material::new("eyes");
    let iris = if is_awake {
        iris.colored(rgb(0xff5020)).glowing(rgb(0xff5020) * 2.0)
    } else {
        iris.colored(rgb(0x181430))
    };
    let beak = turned(4, &[(0.0, -0.08), (0.04, 0.03), (0.0, 0.05)]).moved(vec3(0.0, 1.31, -0.26));
    Model::new()
        .with(paint(), feathers.with(pedestal(0.66, 0x7858b8)))
        .with(iris, eyes)
        .with(gilt(0xf0b848), beak)
}

/// A hooded figure with a white mask and reaching hands.
pub fn shade() -> Model {
    let cloak = turned(
        16,
        &[
            (0.5, 0.1),
            (0.4, 0.5),
            (0.3, 1.1),
            (0.36, 1.5),
            (0.17, 1.72),
            (0.27, 1.92),
            (0.2, 2.14),
            (0.0, 2.32),
        ],
    );
    let cloak = cloak.warped(|at| {
        let rag = (8.0 * at.xz().to_angle()).cos() * smoothstep(1.2, 0.1, at.y);
        vec3(at.x * (1.0 + 0.15 * rag), at.y + 0.16 * rag, 0.8 * at.z + 0.12 * (1.5 - at.y).powi(2))
    });
    let reach = [vec3(0.28, 1.5, 0.0), vec3(0.46, 1.3, -0.2), vec3(0.4, 1.38, -0.55)];
    let sleeves = Mesh::tube(6, 5, |t| (spline(&reach, t), 0.09 + 0.05 * t)).mirrored();
    let fingers: Mesh = (-2..=2)
        .map(|finger| {
            let out = 0.055 * finger as f32;
            let path = [
                vec3(0.4, 1.38, -0.5),
                vec3(0.4 + out, 1.48, -0.7),
                vec3(0.4 + 1.5 * out, 1.36, -0.86),
            ];
            Mesh::tube(3, 3, |t| (spline(&path, t), 0.024 - 0.02 * t))
        })
        .collect();
    let mask = ball(10, vec3(0.155, 0.21, 0.1), vec3(0.0, 1.9, -0.15));
    let eye = ball(6, vec3(0.055, 0.03, 0.03), Vec3::ZERO)
        .turned(Vec3::Z, 0.45)
        .moved(vec3(0.065, 1.95, -0.225));
    let holes = eye.mirrored().with(ball(6, vec3(0.03, 0.055, 0.03), vec3(0.0, 1.8, -0.22)));
    let bone = Material::new("bone").colored(rgb(0xd8fff4)).glowing(rgb(0xa8ffe8) * 0.7);
    Model::new()
        .with(Material::new("cloak").colored(rgb(0x0c0a20)), cloak.with(sleeves).with(holes))
        .with(bone, mask.with(fingers.mirrored()))
}

/// White, for the game to tint. It lies along X, and hides the floor's thin edge.
pub fn railing() -> Model {
    let beam = |size: Vec3, y: f32| block(size).moved(Vec3::Y * y);
    let rails = beam(vec3(CELL, 0.08, 0.2), 0.88).with(beam(vec3(CELL + 0.3, 0.9, 0.3), -0.39));
    let post =
        turned(4, &[(0.16, 0.0), (0.16, 0.95), (0.0, 1.08)]).flat().turned(Vec3::Y, PI / 4.0);
    Model::new().with(
        paint(),
        rails.with(balusters(CELL / 2.0)).with(post.moved(Vec3::X * CELL / 2.0).mirrored()),
    )
}

pub fn kerb() -> Model {
    Model::new().with(paint(), block(vec3(CELL + 0.3, 0.42, 0.3)).moved(Vec3::NEG_Y * 0.12))
}
