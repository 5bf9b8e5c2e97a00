//! Two things for each wing that the player can steer by, and the towers of its skyline.

use cabinet_art::prelude::*;

use crate::models::{ball, gilt, hoop, paint, turned};

const GOLD: u32 = 0xf0b848;
const BARK: u32 = 0x6a4428;
const SNOW: u32 = 0xf0f8ff;

fn round(count: usize, part: impl Fn(f32) -> Mesh) -> Mesh {
    (0..count)
        .map(|step| part(step as f32).turned(Vec3::Y, TAU * step as f32 / count as f32))
        .collect()
}

fn urn(color: u32) -> Mesh {
    let profile = [
        (0.36, 0.0),
        (0.3, 0.1),
        (0.52, 0.45),
        (0.48, 0.68),
        (0.56, 0.76),
        (0.44, 0.76),
        (0.0, 0.66),
    ];
    turned(10, &profile).creased(50.0).colored(rgb(color))
}

/// Faceted leaves, lighter where they face up.
fn foliage(mesh: Mesh, dark: u32, light: u32) -> Mesh {
    let noise = Noise3::new(1, 2.5);
    let rough = mesh.displaced(|at| 0.22 * noise.fbm(at, 2));
    rough.painted(|it| {
        rgb(dark).lerp(
            rgb(light),
            (0.35 + 0.4 * it.normal.y + noise.fbm(it.position, 2)).clamp(0.0, 1.0),
        )
    })
}

pub fn palm() -> Model {
    const HEIGHT: f32 = 5.2;
    let lean = |t: f32| vec3(0.35 * t * t, HEIGHT * t, 0.0);
    let trunk = Mesh::tube(6, 22, |t| (lean(t), 0.17 - 0.06 * t + 0.02 * (22.0 * PI * t).cos()));
    let fronds = round(11, |frond| {
        let rise = 0.4 + 0.75 * (frond % 3.0);
        let leaf = Mesh::sheet(10, 2, |uv| {
            let tooth = 0.75 + 0.25 * (10.0 * PI * uv.x).cos();
            let aside = (uv.y - 0.5) * 0.8 * (PI * uv.x).sin().max(0.0).sqrt() * tooth;
            vec3(2.3 * uv.x, rise * uv.x - 1.5 * uv.x * uv.x - 0.6 * aside.abs(), aside)
        });
        leaf.clone().with(leaf.flipped()).colored(rgb(0x207048).lerp(rgb(0x68b048), rise / 2.0))
    });
    Model::new().with(
        paint(),
        urn(0x12858f).with(trunk.colored(rgb(0x9a6a40))).with(fronds.moved(lean(1.0))),
    )
}

pub fn fountain() -> Model {
    let stone = [
        (0.62, 0.0),
        (0.7, 0.5),
        (0.6, 0.5),
        (0.14, 0.42),
        (0.1, 1.1),
        (0.46, 1.32),
        (0.4, 1.32),
        (0.08, 1.3),
        (0.06, 1.8),
        (0.24, 1.92),
        (0.0, 1.92),
    ];
    let jets = round(8, |_| {
        Mesh::tube(3, 6, |t| (vec3(0.55 * t, 2.0 + 2.6 * t - 4.1 * t * t, 0.0), 0.014))
    });
    let water = turned(8, &[(0.62, 0.47), (0.0, 0.47)]).with(jets);
    let finial = turned(6, &[(0.05, 1.9), (0.11, 2.05), (0.0, 2.35)]);
    Model::new()
        .with(paint(), turned(8, &stone).flat().colored(rgb(0xf2e6cc)))
        .with(
            Material::new("water").colored(rgb(0x70d0f0)).glowing(rgb(0x50b0e0) * 0.6).glossy(0.9),
            water,
        )
        .with(gilt(GOLD), finial.with(hoop(8, 0.68, 0.035).moved(Vec3::Y * 0.5)))
}

pub fn cypress() -> Model {
    let crown = Mesh::tube(10, 18, |t| {
        (Vec3::Y * (0.8 + 5.8 * t), 0.72 * (PI * t.powf(0.6)).sin().max(0.01))
    });
    Model::new().with(paint(), urn(0xf4ecdc).with(foliage(crown, 0x0c3018, 0x408030)))
}

pub fn orange_tree() -> Model {
    const CROWN: Vec3 = vec3(0.0, 3.0, 0.0);
    let crown =
        foliage(Mesh::icosphere(2).stretched(vec3(1.3, 1.1, 1.3)).moved(CROWN), 0x185020, 0x78b038);
    let fruit = round(26, |step| {
        let rise = (step * 0.618).fract() * 1.7 - 0.95;
        Mesh::icosphere(0)
            .smooth()
            .scaled(0.11)
            .moved(CROWN + vec3(1.34 * rise.cos(), 1.14 * rise.sin(), 0.0))
    });
    let trunk = turned(6, &[(0.1, 0.6), (0.07, 2.2)]).colored(rgb(BARK));
    Model::new()
        .with(paint(), urn(0xc86840).with(trunk).with(crown).with(fruit.colored(rgb(0xff8818))))
}

pub fn armillary() -> Model {
    const MIDDLE: Vec3 = vec3(0.0, 3.3, 0.0);
    let column =
        turned(8, &[(0.6, 0.0), (0.55, 0.25), (0.25, 0.45), (0.16, 1.6), (0.36, 1.85), (0.0, 1.9)]);
    let rings = [
        (1.4, Vec3::X, 1.57),
        (1.3, Vec3::Z, 1.57),
        (1.4, Vec3::X, 0.0),
        (1.1, Vec3::Z, 0.5),
        (0.8, Vec3::X, -0.7),
    ];
    let rings: Mesh = rings
        .into_iter()
        .map(|(radius, axis, tilt)| hoop(20, radius, 0.045).turned(axis, tilt))
        .collect();
    let planets = ball(8, Vec3::splat(0.16), vec3(0.96, 0.53, 0.0))
        .colored(rgb(0x40c0e0))
        .with(ball(8, Vec3::splat(0.12), vec3(-0.8, 0.0, 0.0)).colored(rgb(0xe05840)));
    Model::new()
        .with(paint(), column.flat().colored(rgb(0x3c50a0)).with(planets.moved(MIDDLE)))
        .with(gilt(GOLD), rings.moved(MIDDLE))
        .with(
            Material::new("sun").colored(rgb(0xffd060)).glowing(rgb(0xffc040) * 1.5),
            ball(10, Vec3::splat(0.32), MIDDLE),
        )
}

pub fn telescope() -> Model {
    let aimed = |mesh: Mesh| mesh.turned(Vec3::X, -0.75).moved(Vec3::Y * 2.5);
    let barrel = turned(10, &[(0.0, -0.9), (0.2, -0.9), (0.3, 2.2), (0.0, 2.1)]).creased(40.0);
    let bands: Mesh = [(0.22, -0.9), (0.25, 0.0), (0.28, 1.1), (0.33, 2.2)]
        .into_iter()
        .map(|(radius, y)| hoop(10, radius, 0.05).moved(Vec3::Y * y))
        .collect();
    let eyepiece = turned(6, &[(0.0, -1.4), (0.06, -1.4), (0.1, -0.9)]);
    let legs = round(3, |_| Mesh::tube(5, 1, |t| (vec3(0.62 - 0.55 * t, 2.4 * t, 0.0), 0.06)));
    let wheel = hoop(14, 0.45, 0.04).turned(Vec3::Z, PI / 2.0).moved(vec3(0.3, 2.5, 0.0));
    Model::new()
        .with(paint(), aimed(barrel).colored(rgb(0xe8e0d0)).with(legs.colored(rgb(BARK))))
        .with(gilt(GOLD), aimed(bands.with(eyepiece)).with(wheel))
}

pub fn fir() -> Model {
    let tier = |tier: i32| {
        let (radius, foot) = (1.35 - 0.2 * tier as f32, 1.8 + 0.7 * tier as f32);
        let boughs = turned(14, &[(0.0, 0.15), (radius, 0.0), (0.72 * radius, 0.3), (0.0, 1.25)]);
        let boughs = boughs.warped(|at| {
            at * Vec3::ONE.lerp(vec3(1.14, 1.0, 1.14), (7.0 * at.xz().to_angle()).cos())
        });
        boughs
            .painted(|it| rgb(if it.position.y > 0.2 { SNOW } else { 0x143c40 }))
            .moved(Vec3::Y * foot)
    };
    let trunk = turned(6, &[(0.2, 0.0), (0.13, 2.1)]).colored(rgb(0x40302c));
    let drift = ball(10, vec3(0.7, 0.28, 0.7), Vec3::ZERO).colored(rgb(SNOW));
    Model::new().with(paint(), (0..6).map(tier).collect::<Mesh>().with(trunk).with(drift))
}

pub fn crystals() -> Model {
    let shard = |radius: f32, height: f32| {
        turned(5, &[(0.7 * radius, 0.0), (radius, 0.78 * height), (0.0, height)]).flat()
    };
    let lesser = round(7, |step| {
        shard(0.17, 1.0 + (step * 0.618).fract() * 1.8).turned(Vec3::Z, -0.2).moved(Vec3::X * 0.34)
    });
    let ice = Material::new("ice").glossy(0.85).glowing(rgb(0x2878b0) * 0.6);
    let shards = shard(0.36, 4.6)
        .with(lesser)
        .painted(|it| rgb(0x3888c8).lerp(rgb(0xe0f8ff), it.position.y / 4.6));
    Model::new().with(ice, shards)
}

/// It rises out of the clouds, far below the origin.
pub fn tower([stone, dome, windows]: [u32; 3]) -> Model {
    let shaft = [
        (2.0, -60.0),
        (1.7, 8.0),
        (2.7, 9.2),
        (2.7, 10.0),
        (1.4, 10.0),
        (1.4, 14.0),
        (1.9, 14.5),
        (1.2, 14.5),
    ];
    let onion = [(1.3, 14.5), (2.1, 15.5), (2.1, 16.6), (1.2, 17.8), (0.25, 18.8), (0.0, 21.5)];
    let window = Mesh::slab(
        &[vec2(-0.28, 0.0), vec2(0.28, 0.0), vec2(0.28, 1.4), vec2(0.0, 1.9), vec2(-0.28, 1.4)],
        0.1,
        0.0,
    );
    let lights = round(4, |_| window.clone().moved(vec3(0.0, 11.2, 1.3)))
        .with(round(4, |_| window.clone().moved(vec3(0.0, 4.5, 1.6))).turned(Vec3::Y, PI / 4.0));
    let walls = turned(8, &shaft).flat().turned(Vec3::Y, PI / 8.0).colored(rgb(stone));
    Model::new()
        .with(paint(), walls.with(turned(12, &onion).colored(rgb(dome))))
        .with(Material::new("windows").colored(rgb(windows)).glowing(rgb(windows)), lights)
}
