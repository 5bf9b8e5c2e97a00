//! The large things that tell one place from another, each standing on Y = 0.

use cabinet_art::prelude::*;

fn bare(mesh: Mesh) -> Model {
    Model::new().with(Material::new("stone"), mesh)
}

/// Red and cream in level layers.
fn sandstone(mesh: Mesh) -> Model {
    let lumps = Noise3::new(41, 0.3);
    let layer = |at: Vec3| (1.1 * at.y + 1.5 * lumps.gradient(at * 0.4)).sin();
    let worn = mesh.displaced(|at| 1.1 * lumps.fbm(at, 2) + 0.3 * layer(at));
    bare(worn.painted(|it| {
        ramp(&[(-1.0, 0xb8502c), (0.3, 0xe08848), (1.0, 0xf8d8a0)], layer(it.position))
    }))
}

/// It spans the canyon along X.
pub fn arch() -> Model {
    sandstone(Mesh::tube(8, 36, |t| {
        let (up, along) = (PI * t).sin_cos();
        (vec3(27.0 * along, 36.0 * up.max(0.0).powf(0.7) - 4.0, 0.0), 5.5 - 3.0 * up)
    }))
}

pub fn hoodoo() -> Model {
    let outline = [5.0, 3.2, 2.4, 2.8, 1.8, 3.6, 3.0];
    let row = |row: i32| vec2(spline(&outline, row as f32 / 20.0), 1.3 * row as f32 - 3.0);
    sandstone(Mesh::lathe(8, &(0..=20).map(row).chain([vec2(0.0, 24.0)]).collect::<Vec<_>>()))
}

/// A cluster of crystals. Upside down, it hangs from the ice above.
pub fn ice() -> Model {
    let mut rng = Rng::new(42);
    let crystal = |index: usize| {
        let height = 9.0 / (1.0 + 0.35 * index as f32);
        let profile = [(0.2, -0.1), (0.15, 0.65), (0.0, 1.0)].map(|it| Vec2::from(it) * height);
        Mesh::lathe(5, &profile)
            .painted(|it| {
                ramp(&[(0.0, 0x3f90d8), (0.6, 0xb8e8ff), (1.0, 0xffffff)], it.position.y / height)
            })
            .turned(Vec3::Z, -rng.range(0.1, 0.2) * (index as f32).min(3.0))
            .moved(Vec3::X * 0.4 * index as f32)
            .turned(Vec3::Y, 2.4 * index as f32)
    };
    bare((0..6).map(crystal).collect::<Mesh>().flat())
}

/// A vent's cone, which is red hot at the lip.
pub fn chimney() -> Model {
    let lumps = Noise3::new(43, 0.7);
    let profile =
        [(5.2, -1.5), (3.9, 0.4), (3.0, 1.8), (2.7, 3.0), (2.2, 3.3), (1.7, 2.4), (0.0, 2.0)];
    let cone = Mesh::lathe(14, &profile.map(Vec2::from)).displaced(|at| 0.6 * lumps.fbm(at, 2));
    bare(cone.painted(|vertex| {
        let out = vertex.position.xz().length();
        ramp(&[(0.5, 0xffd040), (2.1, 0xff4810), (2.9, 0x484048), (5.0, 0x303036)], out)
    }))
}

/// Six-sided pillars, side by side.
pub fn basalt() -> Model {
    let mut rng = Rng::new(44);
    let pillar = |index: usize| {
        let height = rng.range(0.7, 1.0) * 9.0 / (1.0 + 0.22 * index as f32);
        Mesh::lathe(6, &[vec2(1.15, -2.0), vec2(1.1, height), vec2(0.0, height)])
            .painted(|it| {
                ramp(&[(-1.0, 0x8a3820), (2.0, 0x484450), (8.0, 0x686878)], it.position.y)
            })
            .moved(
                Quat::from_rotation_y(2.4 * index as f32) * Vec3::X * 1.25 * (index as f32).sqrt(),
            )
    };
    bare((0..9).map(pillar).collect::<Mesh>().flat())
}

/// A temple's fluted column, with what is left of its beam.
pub fn column() -> Model {
    let stains = Noise3::new(45, 0.35);
    let shaft = Mesh::sheet(24, 5, |uv| {
        let radius = 1.25 + 0.3 * uv.y + 0.1 * (TAU * 12.0 * uv.x).cos();
        Quat::from_rotation_y(TAU * uv.x) * vec3(0.0, 17.0 * (1.0 - uv.y), radius)
    });
    let block = |size: Vec3, at: Vec3| Mesh::cuboid(size, 0.0).moved(at);
    let all = (shaft.with(block(vec3(4.4, 3.0, 4.4), Vec3::ZERO)))
        .with(block(vec3(3.8, 1.0, 3.8), Vec3::Y * 17.3))
        .with(block(vec3(8.0, 2.0, 2.8), vec3(1.2, 18.8, 0.0)));
    bare(all.painted(|it| ramp(&[(-0.1, 0xe8e4d4), (0.5, 0x58907c)], stains.fbm(it.position, 2))))
}

/// A whale's skeleton, along Z. Its ribs make a tunnel.
pub fn bones() -> Model {
    let spine =
        |t: f32| vec3(0.0, 11.0 * (PI * (0.2 + 0.8 * t)).sin().powi(2) + 0.3, 46.0 * t - 14.0);
    let back =
        Mesh::tube(5, 44, |t| (spine(t), (1.0 - 0.6 * t) * (0.85 + 0.3 * (TAU * 22.0 * t).cos())));
    let rib = |index: usize| {
        let top = spine(0.08 + 0.065 * index as f32);
        Mesh::tube(4, 7, |t| {
            let (out, up) = (1.9 * t).sin_cos();
            (
                top * vec3(0.0, 0.22 + 0.78 * up, 1.0) + vec3(0.65 * top.y * out, 0.0, 1.5 * t),
                0.45 - 0.25 * t,
            )
        })
    };
    let jaw = Mesh::tube(5, 7, |t| {
        (vec3(4.0 * (1.0 - t * t) + 0.3, 0.7, -14.0 - 15.0 * t), 0.75 - 0.4 * t)
    });
    let skull = Mesh::sculpt(vec3(-5.0, 0.0, -30.0), vec3(5.0, 8.0, -11.0), 0.8, |at| {
        let brow = solid::ellipsoid(at - vec3(0.0, 4.0, -16.0), vec3(4.0, 2.9, 3.8));
        let snout = solid::limb(at, vec3(0.0, 4.4, -18.0), vec3(0.0, 3.0, -28.0), 2.3, 0.8);
        let socket = solid::sphere(at.with_x(at.x.abs()) - vec3(3.3, 4.4, -17.6), 1.4);
        let shade = Vec3::splat(0.1 + 0.9 * smoothstep(0.0, 0.5, socket));
        Clay::new(flat::blend(brow, snout, 1.2).max(-socket), shade)
    });
    let all = back.with(skull).with((0..8).map(rib).collect::<Mesh>().with(jaw).mirrored());
    Model::new().with(Material::new("bone").colored(rgb(0xfff4dc)), all)
}
