//! Pickups, and the crypt's fittings. Those on a wall have it at Z = 0, and face -Z.

use cabinet_art::prelude::*;

use crate::guns::barrel;
use crate::signs;

/// With no light but the ambient in the game, the shading is painted on.
pub fn shaded(mesh: Mesh) -> Mesh {
    mesh.painted(|vertex| vertex.color * (0.62 + 0.38 * vertex.normal.dot(vec3(0.3, 0.4, -0.86))))
}

pub fn painted(parts: impl IntoIterator<Item = (u32, Mesh)>) -> Mesh {
    shaded(parts.into_iter().map(|(color, mesh)| mesh.colored(rgb(color))).collect())
}

pub fn shiny(mesh: Mesh) -> Model {
    Model::new().with(Material::new("paint").glossy(0.6), mesh)
}

pub fn stonework(stones: impl IntoIterator<Item = Mesh>) -> Model {
    let mut rng = Rng::new(1);
    let stones: Mesh =
        stones.into_iter().map(|stone| stone.colored(Vec3::splat(rng.range(0.65, 1.0)))).collect();
    Model::new().with(
        Material::new("stone").textured("rock.jpg").glossy(0.0),
        shaded(stones.box_mapped(1.0)),
    )
}

pub fn stone(size: Vec3, middle: Vec3) -> Mesh {
    Mesh::cuboid(size, 0.025).moved(middle)
}

pub fn upright(mesh: Mesh) -> Mesh {
    mesh.turned(Vec3::X, PI / 2.0)
}

fn missile() -> Mesh {
    let fin = Mesh::slab(
        &[vec2(0.04, -0.05), vec2(0.12, -0.18), vec2(0.12, -0.27), vec2(0.04, -0.22)],
        0.012,
        0.003,
    );
    let fins = (0..4)
        .map(|quarter| fin.clone().turned(Vec3::Y, PI / 2.0 * quarter as f32))
        .collect::<Mesh>();
    painted([
        (0xd8dce0, barrel(10, &[(0.0, -0.24), (0.04, -0.24), (0.06, -0.1), (0.06, 0.1)])),
        (0xe04030, barrel(10, &[(0.06, 0.1), (0.048, 0.18), (0.0, 0.28)])),
        (0x40a898, fins.turned(Vec3::X, -PI / 2.0)),
    ])
}

pub fn rocket() -> Model {
    shiny(missile())
}

pub fn rockets() -> Model {
    shiny(upright(missile()).moved(Vec3::X * 0.11).turned(Vec3::Z, -0.12).mirrored())
}

pub fn shells() -> Model {
    let shell = painted([
        (
            0xf0c050,
            barrel(10, &[(0.0, 0.0), (0.05, 0.0), (0.05, 0.012), (0.044, 0.012), (0.044, 0.07)]),
        ),
        (0xe03828, barrel(10, &[(0.042, 0.07), (0.042, 0.24), (0.03, 0.25), (0.0, 0.24)])),
    ]);
    let row =
        (0..4).map(|number| upright(shell.clone()).moved(Vec3::X * 0.1 * (number as f32 - 1.5)));
    let strap =
        painted([(0x785030, Mesh::cuboid(vec3(0.42, 0.05, 0.1), 0.02).moved(Vec3::Y * 0.13))]);
    shiny(row.collect::<Mesh>().with(strap))
}

/// A box of nails, points up.
pub fn nails() -> Model {
    let nail = upright(barrel(4, &[(0.018, 0.1), (0.018, 0.26), (0.0, 0.34)]));
    let rows = (0..8).map(|n| {
        nail.clone().moved(vec3(0.08 * (n / 2) as f32 - 0.12, 0.0, 0.08 * (n % 2) as f32 - 0.04))
    });
    let case = Mesh::cuboid(vec3(0.38, 0.18, 0.2), 0.0).moved(Vec3::Y * 0.06);
    shiny(painted([(0xe0e8f0, rows.collect()), (0x6c9040, case)]))
}

/// A jar of lightning, for the lance.
pub fn charges() -> Model {
    let cap =
        |y: f32| upright(barrel(8, &[(0.0, y), (0.13, y), (0.13, y + 0.06), (0.0, y + 0.09)]));
    let spark = Material::new("spark").colored(rgb(0x80d0ff)).glowing(rgb(0x60b0ff));
    shiny(painted([(0xe0a850, cap(0.0).with(cap(0.32)))]))
        .with(spark, upright(barrel(8, &[(0.1, 0.05), (0.1, 0.33)])))
}

pub fn potion() -> Model {
    let cross = Mesh::cuboid(vec3(0.15, 0.045, 0.315), 0.008)
        .with(Mesh::cuboid(vec3(0.045, 0.15, 0.315), 0.008));
    let neck = painted([
        (
            0xc8e0e8,
            upright(barrel(
                12,
                &[
                    (0.08, 0.13),
                    (0.045, 0.18),
                    (0.045, 0.25),
                    (0.062, 0.26),
                    (0.062, 0.28),
                    (0.0, 0.28),
                ],
            )),
        ),
        (0xb08850, upright(barrel(8, &[(0.035, 0.28), (0.045, 0.34), (0.0, 0.34)]))),
    ]);
    let draught =
        Material::new("draught").colored(rgb(0xd01838)).glowing(rgb(0xff2040) * 0.35).glossy(0.9);
    shiny(neck.with(cross))
        .with(draught, shaded(Mesh::icosphere(2).stretched(vec3(0.17, 0.16, 0.15))))
}

/// A round-headed frame for a doorway that is 2 wide and 3 high.
pub fn portal() -> Model {
    const WEDGES: u8 = 9;
    let jambs = (0..5).map(|course| {
        let width = if course % 2 == 0 { 0.42 } else { 0.3 };
        stone(vec3(width, 0.42, 0.3), vec3(0.94 + width / 2.0, 0.21 + 0.42 * course as f32, 0.03))
            .mirrored()
    });
    let wedges = (0..WEDGES).map(|wedge| {
        let corner = |end: u8, reach: f32| {
            let way = Vec2::from_angle(PI * f32::from(wedge + end) / f32::from(WEDGES));
            // The outer edge follows the opening's square top, so that no gap shows over the arch.
            (way * vec2(0.94, 0.62) * reach + Vec2::Y * 2.1).min(vec2(9.0, 3.1))
        };
        let outline = [corner(0, 1.0), corner(0, 1.5), corner(1, 1.5), corner(1, 1.0)];
        Mesh::slab(&outline, if wedge == WEDGES / 2 { 0.4 } else { 0.3 }, 0.03)
            .moved(Vec3::Z * 0.03)
    });
    let spandrels = stone(vec3(0.75, 0.45, 0.1), vec3(0.75, 2.85, 0.02)).mirrored();
    stonework(jambs.chain(wedges).chain([spandrels]))
}

/// A pier with a corbel for a beam, and an iron basket for a flame.
pub fn pier() -> Model {
    let shaft =
        (0..5).map(|course| stone(vec3(0.5, 0.43, 0.32), Vec3::Y * (0.56 + 0.43 * course as f32)));
    let ends = [(0.66, 0.36, 0.46, 0.18), (0.58, 0.14, 0.46, 2.55), (0.66, 0.14, 0.7, 2.68)]
        .map(|(wide, high, deep, y)| stone(vec3(wide, high, deep), Vec3::Y * y));
    let cup = upright(barrel(
        8,
        &[(0.0, 1.55), (0.03, 1.85), (0.09, 1.92), (0.13, 2.03), (0.1, 2.03), (0.0, 1.98)],
    ));
    let arm = Mesh::tube(5, 4, |t| (vec3(0.0, 1.55 + 0.25 * t * t, -0.15 - 0.27 * t), 0.02));
    let iron = Material::new("iron").colored(rgb(0x48403c)).glossy(0.0);
    stonework(shaft.chain(ends)).with(iron, shaded(cup.moved(Vec3::Z * -0.42).with(arm)))
}

pub fn bones() -> Model {
    let skull = Mesh::sculpt(Vec3::splat(-0.9), Vec3::splat(0.9), 0.13, signs::skull);
    let bone =
        Mesh::tube(5, 6, |t| (Vec3::X * 0.42 * (t - 0.5), 0.016 + 0.022 * (2.0 * t - 1.0).powi(4)));
    let mut rng = Rng::new(2);
    let strewn = (0..5).map(|_| {
        let place = vec3(rng.range(-0.45, 0.45), 0.03, rng.range(-0.45, 0.45));
        bone.clone().turned(Vec3::Y, rng.range(0.0, TAU)).moved(place).colored(rgb(0xe8dcc0))
    });
    let heap = skull.scaled(0.17).turned(Vec3::X, 0.5).moved(Vec3::Y * 0.11).with(strewn.collect());
    Model::new().with(Material::new("bone").glossy(0.0), shaded(heap))
}

pub fn rubble() -> Model {
    let mut rng = Rng::new(3);
    stonework((0..7).map(|number| {
        let size = vec3(1.4, 0.7, 1.0) * (0.24 - 0.025 * number as f32);
        let place = (rng.direction() * 0.09 * number as f32).with_y(size.y / 3.0);
        stone(size, Vec3::ZERO)
            .turned(rng.direction() + Vec3::Y * 3.0, rng.range(0.0, PI))
            .moved(place)
    }))
}
