//! What lives on the bed beyond the reef, each standing on Y = 0. The game tints what is pale.

use cabinet_art::prelude::*;

use crate::reef::{blade, coral};

/// The turn of the next of many things round a stem, so that none lines up with another.
fn spiral(index: usize) -> Quat {
    Quat::from_rotation_y(2.4 * index as f32)
}

fn living(mesh: Mesh) -> Model {
    Model::new().with(Material::new("flesh"), mesh)
}

pub fn anemone() -> Model {
    const FINGERS: usize = 22;
    let finger = |index: usize| {
        let out = ((index as f32 + 0.5) / FINGERS as f32).sqrt();
        Mesh::tube(4, 3, |t| {
            let bend = vec3(out * (0.7 + 1.5 * t * t), 0.7 + t * (2.3 - 1.1 * out), 0.0);
            (spiral(index) * bend, 0.2 - 0.11 * t)
        })
    };
    let foot = Mesh::lathe(8, &[(0.9, -0.3), (0.7, 0.4), (0.9, 0.8), (0.0, 0.9)].map(Vec2::from));
    coral(foot.with((0..FINGERS).map(finger).collect()), 2.4)
}

/// Broad and golden, so that a thicket stands out from the green forest.
pub fn bull_kelp() -> Model {
    const HEIGHT: f32 = 24.0;
    const LEAVES: usize = 15;
    let leaf = |index: usize| {
        let (turn, root) = (spiral(index), Vec3::Y * HEIGHT * index as f32 / LEAVES as f32);
        blade(4, turn * vec3(0.0, 0.4, 1.7), |t| {
            root + turn * vec3(3.2 * t - t * t, 5.0 * t + 0.4 * (9.0 * t).sin(), 0.0)
        })
        .painted(|vertex| ramp(&[(0.0, 0x8a4a14), (0.5, 0xd8901c), (1.0, 0xffc848)], vertex.uv.y))
    };
    let stem = Mesh::tube(3, 6, |up| (Vec3::Y * (HEIGHT * up - 0.3), 0.13)).colored(rgb(0x7a4814));
    living(stem.with((0..LEAVES).map(leaf).collect()))
}

pub fn tube_worms() -> Model {
    let worm = |index: usize| {
        let height = 4.6 - 0.4 * index as f32;
        let profile = [(0.17, -0.3), (0.15, height), (0.32, height + 0.35), (0.0, height + 1.2)];
        Mesh::lathe(5, &profile.map(Vec2::from))
            .painted(|it| {
                ramp(&[(0.0, 0x605850), (1.0, 0xf0e8d8), (1.05, 0xff3028)], it.position.y / height)
            })
            .turned(Vec3::Z, -0.055 * index as f32)
            .moved(Vec3::X * 0.35)
            .turned(Vec3::Y, 2.4 * index as f32)
    };
    living((0..7).map(worm).collect())
}

/// A clump of coral like toadstools. Only the caps are bright, so only they glow.
pub fn glowcap() -> Model {
    let cap = |(index, size): (usize, f32)| {
        let profile = [(0.14, -0.3), (0.09, 2.0), (1.0, 1.9), (0.7, 2.35), (0.0, 2.55)];
        Mesh::lathe(14, &profile.map(Vec2::from))
            .painted(|vertex| {
                let stripe = 0.6 + 0.4 * (7.0 * TAU * vertex.uv.x).cos();
                Vec3::splat(0.03 + 0.97 * stripe * vertex.position.xz().length_squared())
            })
            .scaled(size)
            .turned(Vec3::Z, -0.2 * index as f32)
            .moved(Vec3::X * 0.4)
            .turned(Vec3::Y, 2.4 * index as f32)
    };
    living([1.2, 0.8, 0.55].into_iter().enumerate().map(cap).collect())
}

/// A feather that stands on its quill.
pub fn sea_pen() -> Model {
    let barb = |index: usize| {
        let up = index as f32 / 11.0;
        let length = 1.3 * (PI * (0.2 + 0.75 * up)).sin();
        blade(2, Vec3::Y * 0.3, |t| vec3(length * t, 1.2 + 4.0 * up + 0.6 * t * t, 0.4 * t * t))
    };
    let quill = Mesh::tube(3, 3, |t| (Vec3::Y * (5.7 * t - 0.3), 0.09));
    coral(quill.with((0..12).map(barb).collect::<Mesh>().mirrored()), 4.5)
}

/// The cage of a lantern, about the origin, and a long stalk below it. The game draws the bulb.
pub fn lantern() -> Model {
    let rib = |index: usize| {
        let path = [(0.2, -1.7), (1.4, -0.8), (1.55, 0.5), (0.6, 1.6), (0.9, 2.4)].map(Vec2::from);
        Mesh::tube(4, 8, |t| (spline(&path, t).extend(0.0), 0.16 - 0.11 * t))
            .turned(Vec3::Y, TAU * index as f32 / 6.0)
    };
    let stalk = Mesh::tube(5, 12, |t| {
        (vec3(0.5 * t * (14.0 * t).sin(), -1.5 - 22.0 * t, 0.0), 0.25 + 0.4 * t)
    });
    living(stalk.with((0..6).map(rib).collect()).colored(rgb(0x48c0a8)))
}

/// A ball of spines about the origin.
pub fn urchin() -> Model {
    let mut rng = Rng::new(31);
    let spine = |_| {
        Mesh::lathe(3, &[vec2(0.2, 0.9), vec2(0.0, rng.range(2.2, 3.0))])
            .painted(|vertex| ramp(&[(1.0, 0x38104a), (2.6, 0xff4a78)], vertex.position.y))
            .transformed(Affine3A::from_quat(Quat::from_rotation_arc(Vec3::Y, rng.direction())))
    };
    living(Mesh::globe(8).scaled(1.25).colored(rgb(0x2a0c3c)).with((0..56).map(spine).collect()))
}

/// The lower half of a clam, with its hinge at the origin and its lip towards -Z.
pub fn shell() -> Model {
    let half = |depth: f32| {
        Mesh::sheet(28, 5, |uv| {
            let (round, rib) = (2.5 * (uv.x - 0.5), (TAU * 7.0 * uv.x).cos());
            let out = uv.y * (3.6 - 0.55 * round * round + 0.1 * rib);
            let bowl = (PI * uv.y.powf(1.4)).sin().max(0.0) * (PI * uv.x).sin().max(0.0).sqrt();
            vec3(out * round.sin(), 0.13 * rib * uv.y - depth * bowl, -out * round.cos())
        })
    };
    let outside = half(1.1).painted(|vertex| {
        ramp(&[(-1.0, 0x7a48a8), (1.0, 0xe0b8f0)], (TAU * 7.0 * vertex.uv.x).cos())
    });
    let inside =
        half(0.7).flipped().painted(|it| ramp(&[(0.3, 0xff90b8), (1.0, 0xfff0f4)], it.uv.y));
    Model::new().with(Material::new("shell").glossy(0.6), outside.with(inside))
}
