//! Rocks, coral and seaweed, each standing on Y = 0. Coral is pale, and the game tints it.

use cabinet_art::prelude::*;

fn stone(mesh: Mesh, tile: f32) -> Model {
    let growth = Noise3::new(2, 2.0 / tile);
    let overgrown = mesh.painted(|vertex| {
        let mossy = smoothstep(0.2, 0.9, vertex.normal.y + growth.gradient(vertex.position));
        Vec3::ONE.lerp(rgb(0xc0dc90), mossy)
            * (0.45 + 0.55 * smoothstep(-0.1 * tile, 0.35 * tile, vertex.position.y))
    });
    Model::new().with(Material::new("stone").in_relief("rock.jpg"), overgrown.box_mapped(tile))
}

/// Dark at the foot and bright at the top, as coral grows.
pub fn coral(mesh: Mesh, height: f32) -> Model {
    let shade = |at: Vec3| 0.25 + 0.75 * smoothstep(-0.1, 0.9, at.y / height);
    Model::new()
        .with(Material::new("coral"), mesh.edited(|vertex| vertex.color *= shade(vertex.position)))
}

/// Nearly square, so that it fills the box that the starfish bumps into.
pub fn rock() -> Model {
    let lumps = Noise3::new(1, 0.9);
    let block = Mesh::globe(14)
        .warped(|at| at.abs().powf(0.75).copysign(at) * vec3(1.15, 0.75, 0.95) + Vec3::Y * 0.2);
    stone(block.displaced(|at| 0.36 * lumps.fbm(at, 3)), 2.2)
}

pub fn crag() -> Model {
    let (lumps, ledges) = (Noise3::new(6, 0.17), Noise3::new(7, 0.45));
    let outline = [9.5, 6.8, 5.2, 5.4, 4.0, 4.2, 2.8];
    let profile: Vec<Vec2> = (0..=13)
        .map(|row| row as f32 / 13.0)
        .map(|up| vec2(spline(&outline, up), 25.0 * up - 4.0))
        .chain([vec2(0.0, 22.0)])
        .collect();
    let rough = |at: Vec3| 3.0 * lumps.fbm(at, 3) + 1.2 * ledges.gradient(at * vec3(0.2, 1.0, 0.2));
    stone(Mesh::lathe(11, &profile).displaced(rough), 9.0)
}

pub fn staghorn() -> Model {
    fn branch(rng: &mut Rng, from: Vec3, way: Vec3, radius: f32, forks: u32) -> Mesh {
        let length = rng.range(0.75, 1.15);
        let (to, thin) = (from + way * length, if forks == 0 { 0.45 } else { 0.8 });
        let profile =
            [vec2(radius, -0.05), vec2(radius * thin, length), vec2(0.0, length + radius * thin)];
        let mut mesh = Mesh::lathe(4, &profile[..if forks == 0 { 3 } else { 2 }]).transformed(
            Affine3A::from_rotation_translation(Quat::from_rotation_arc(Vec3::Y, way), from),
        );
        let aside = way.cross(rng.direction()).normalize();
        for side in [-0.6, 0.6].into_iter().filter(|_| forks > 0) {
            let next = (way + aside * side + Vec3::Y * 0.3).normalize();
            mesh = mesh.with(branch(rng, to, next, radius * thin, forks - 1));
        }
        mesh
    }
    let mut rng = Rng::new(4);
    let trunk = |index: usize| {
        let way = Quat::from_rotation_y(TAU * index as f32 / 4.0) * vec3(0.75, 0.66, 0.0);
        branch(&mut rng, Vec3::NEG_Y * 0.2, way, 0.24, 2)
    };
    coral((0..4).map(trunk).collect(), 2.2)
}

pub fn brain() -> Model {
    let lumps = Noise3::new(9, 0.9);
    let profile: Vec<Vec2> = (0..=5)
        .map(|row| Vec2::from_angle(-0.4 + (PI / 2.0 + 0.4) * row as f32 / 5.0) * 1.2)
        .collect();
    let dome =
        Mesh::lathe(12, &profile).displaced(|at| 0.15 * lumps.gradient(at)).edited(|vertex| {
            vertex.uv = 0.5 + vertex.position.xz().normalize_or_zero() * vertex.uv.y * 0.5;
            vertex.color = Vec3::splat(1.0 - 0.6 * smoothstep(0.6, -0.3, vertex.position.y));
        });
    Model::new().with(Material::new("coral").in_relief("brain.jpg"), dome.moved(Vec3::Y * 0.1))
}

pub fn fan() -> Model {
    let leaf = Mesh::sheet(4, 2, |uv| {
        vec3(
            3.8 * (uv.x - 0.5),
            3.6 * (1.0 - uv.y) - 0.1,
            1.6 * (uv.x - 0.5).powi(2) - 0.5 * (1.0 - uv.y).powi(2),
        )
    });
    Model::new().with(Material::new("coral").textured("fan.png"), leaf)
}

pub fn sponge() -> Model {
    let pipe = |(index, height): (usize, f32)| {
        let profile = [
            (0.2, -0.3),
            (0.4, 0.45 * height),
            (0.36, height),
            (0.25, height),
            (0.0, height - 0.5),
        ];
        Mesh::lathe(7, &profile.map(Vec2::from))
            .painted(|vertex| {
                Vec3::splat(if vertex.uv.y < 0.1 {
                    0.0
                } else if vertex.uv.y < 0.3 {
                    0.3
                } else {
                    1.0
                })
            })
            .turned(Vec3::Z, -0.1 - 0.09 * index as f32)
            .moved(Vec3::X * 0.3)
            .turned(Vec3::Y, 2.4 * index as f32)
    };
    coral([3.0, 2.3, 1.8, 1.3].into_iter().enumerate().map(pipe).collect(), 2.2)
}

pub fn plate() -> Model {
    let tier = |(index, radius): (usize, f32)| {
        let profile = [(0.12, -0.9), (0.3, -0.2), (1.0, 0.1), (0.85, 0.16), (0.0, -0.02)];
        let ruffle = |at: Vec3| {
            0.09 * (4.0 * at.x.atan2(at.z) + index as f32).sin() * at.xz().length_squared()
        };
        Mesh::lathe(12, &profile.map(Vec2::from))
            .warped(|at| at * vec3(radius, 1.0, radius) + Vec3::Y * ruffle(at))
            .painted(|vertex| {
                Vec3::splat(0.35 + 0.65 * (vertex.position.xz().length() / radius).powi(3))
            })
            .moved(vec3(0.7, 0.55 + 0.5 * index as f32, 0.0))
            .turned(Vec3::Y, 2.2 * index as f32)
    };
    coral([1.6, 1.3, 1.0].into_iter().enumerate().map(tier).collect(), 0.8)
}

/// A pointed strip along a curve, lying across `across`.
pub fn blade(steps: usize, across: Vec3, path: impl Fn(f32) -> Vec3) -> Mesh {
    Mesh::sheet(1, steps, |uv| {
        path(uv.y) + across * (uv.x - 0.5) * (PI * (0.12 + 0.87 * uv.y)).sin()
    })
}

pub fn kelp() -> Model {
    const HEIGHT: f32 = 19.0;
    const LEAVES: usize = 22;
    let stem = |up: f32| vec3(0.35 * (7.0 * up).sin(), HEIGHT * up - 0.3, 0.35 * (5.0 * up).cos());
    let mut rng = Rng::new(3);
    let leaf = |index: usize| {
        let (turn, length) = (Quat::from_rotation_y(2.4 * index as f32), rng.range(2.4, 3.6));
        let root = stem((index + 1) as f32 / LEAVES as f32);
        let across = turn * vec3(0.0, rng.range(-0.4, 0.4), 0.8);
        blade(4, across, |t| {
            root + turn * vec3(0.62 * t - 0.12 * t * t, 0.45 * t + 0.4 * t * t, 0.0) * length
        })
    };
    let plant = Mesh::tube(3, 8, |up| (stem(up), 0.09)).with((0..LEAVES).map(leaf).collect());
    let color = |vertex: &Vertex| {
        ramp(&[(0.0, 0x2c5a22), (0.5, 0x6f9a26), (1.1, 0xc8c040)], vertex.position.y / HEIGHT)
    };
    Model::new().with(Material::new("weed"), plant.painted(color))
}

pub fn grass() -> Model {
    let mut rng = Rng::new(2);
    let leaf = |index: usize| {
        let turn = Quat::from_rotation_y(2.4 * index as f32);
        let (out, lean, height) = (rng.range(0.1, 0.9), rng.range(0.2, 1.0), rng.range(1.5, 3.2));
        blade(3, turn * vec3(0.15, 0.0, 0.2), |t| {
            turn * vec3(out + lean * t * t, height * t - 0.2, 0.0)
        })
    };
    let color = |vertex: &Vertex| ramp(&[(0.0, 0x1f5a2c), (1.0, 0x86c848)], vertex.uv.y);
    Model::new().with(Material::new("weed"), (0..10).map(leaf).collect::<Mesh>().painted(color))
}
