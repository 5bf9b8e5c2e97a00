//! The campaign's roads, walls and signs.

use cabinet_art::prelude::*;

/// The distance from a chevron at the origin that points towards -Y.
fn chevron(at: Vec2, half_width: f32, thickness: f32) -> f32 {
    ((at.y - 0.9 * at.x.abs()).abs() - thickness).max(at.x.abs() - half_width)
}

/// Across the road from its middle and along it, for a picture that is 20 each way.
fn on_road(uv: Vec2) -> Vec2 {
    vec2((uv.x - 0.5).abs(), uv.y) * 20.0
}

/// Dark glass with a honeycomb in it. It is grey, for the game to tint.
pub fn light() -> Canvas {
    Canvas::paint(512, 512, 2, |uv| {
        let (at, cell) = (on_road(uv), vec2(2.887, 5.0));
        let edge = |shift: Vec2| {
            let inside = ((at + shift).rem_euclid(cell) - cell / 2.0).abs();
            cell.x / 2.0 - inside.x.max(inside.dot(vec2(0.5, 0.866)))
        };
        let comb = flat::fill(edge(Vec2::ZERO).max(edge(cell / 2.0)) - 0.04, 0.05);
        let dash = flat::rectangle(at - vec2(0.0, 10.0), vec2(0.16, 3.5), 0.1);
        let glass = Vec3::splat(0.1 + 0.2 * (at.x / 10.0).powi(3)).extend(0.8);
        let marked = over(Vec3::splat(0.75).extend(0.5 * comb), glass);
        over(Vec3::ONE.extend(flat::fill(dash, 0.05) + 0.2 * flat::glow(dash, 1.0)), marked)
    })
}

pub fn ice() -> Canvas {
    let (floes, frost, cracks) =
        (Noise2::new(11, 5), Noise2::stretched(12, 22, 3), Noise2::new(13, 4));
    Canvas::paint(512, 512, 2, |uv| {
        let (at, floe) = (on_road(uv), floes.cells(uv + 0.03 * cracks.fbm(uv, 3)));
        let depth = 0.5 * floe.id + 0.5 * frost.fbm(uv, 3) + 0.7 * (at.x / 10.0).powi(6);
        let ice = ramp(&[(-0.2, 0x082448), (0.45, 0x145c90), (1.1, 0xa8e0f8)], depth);
        let veins = smoothstep(0.035, 0.0, floe.f2 - floe.f1)
            + 0.4 * smoothstep(0.86, 0.98, cracks.ridged(uv, 3));
        ice.lerp(rgb(0xc8f0ff), (0.6 * veins).min(1.0))
    })
}

/// Riveted plates, `count` to a side. Gives a shade and a height.
fn plating(uv: Vec2, count: Vec2) -> (f32, f32) {
    let (grime, row) = (Noise2::stretched(21, 14, 4), (uv.y * count.y).floor());
    let place = uv * count + Vec2::X * 0.5 * (row % 2.0);
    let inset = (0.5 - (place.fract() - 0.5).abs()) / count * count.max_element();
    let seam = smoothstep(0.008, 0.03, inset.min_element());
    let rivet = flat::fill((inset - 0.09).length() - 0.022, 0.015);
    let tone = Rng::new((place.x.floor() % count.x + 17.0 * row) as u64).range(0.8, 1.05);
    (tone * (0.45 + 0.55 * seam) * (0.9 + 0.3 * grime.fbm(uv, 4)), seam + 0.5 * rivet)
}

pub fn steel() -> Canvas {
    Canvas::relief(512, 512, 0.004, |uv| {
        let (at, (shade, height)) = (on_road(uv), plating(uv, vec2(4.0, 4.0)));
        let lines = ((at.x - 7.6).abs() - 0.14).min(chevron(at - vec2(0.0, 8.5), 1.8, 0.55));
        (rgb(0x4c5668).lerp(rgb(0xffc838), 0.9 * flat::fill(lines, 0.06)) * shade, height)
    })
}

pub fn plates() -> Canvas {
    Canvas::relief(384, 384, 0.006, |uv| {
        let (shade, height) = plating(uv, vec2(2.0, 4.0));
        (rgb(0xd0d4dc) * shade, height)
    })
}

pub fn stripes() -> Canvas {
    let wear = Noise2::new(5, 8);
    Canvas::paint(256, 256, 2, |uv| {
        let paint = if (2.0 * (uv.x + uv.y)).fract() < 0.5 { rgb(0xffb820) } else { rgb(0x1c1c24) };
        paint.lerp(rgb(0x50443c), 0.7 * smoothstep(0.15, 0.45, wear.fbm(uv, 4)))
            * plating(uv, vec2(1.0, 2.0)).0
    })
}

/// One chevron, which points up the picture.
pub fn arrows() -> Canvas {
    Canvas::sprite(128, |at| {
        let shape = chevron(vec2(at.x, 0.35 - at.y), 0.72, 0.2);
        Vec3::ONE.extend(flat::fill(shape, 0.03))
    })
}

/// Two chevrons, which point to the right.
pub fn sign() -> Canvas {
    Canvas::sprite(128, |at| {
        let arrow = |tip: f32| chevron(vec2(at.y, tip - at.x), 0.62, 0.15);
        let board = flat::rectangle(at, Vec2::splat(0.98), 0.14);
        let marks = flat::fill(arrow(0.55).min(arrow(-0.02)).min(board.abs() - 0.04), 0.03);
        rgb(0x10142c).lerp(rgb(0xffd840), marks).extend(flat::fill(board, 0.02))
    })
}

pub fn target() -> Canvas {
    Canvas::sprite(128, |at| {
        let ring = (at.length() - 0.88).abs() - 0.07;
        Vec3::ONE.extend(flat::fill(ring, 0.03).max(0.3 * flat::fill(at.length() - 0.88, 0.03)))
    })
}

/// Three beams over a faint sheet.
pub fn fence_beams() -> Canvas {
    Canvas::paint(8, 128, 2, |uv| {
        let beam = |at: f32, strength: f32| strength * (-((uv.y - at) * 42.0).powi(2)).exp();
        Vec3::ONE.extend(beam(0.08, 1.0) + beam(0.38, 0.5) + beam(0.66, 0.5) + 0.22 * uv.y * uv.y)
    })
}

/// It is 1 long, along Z.
pub fn fence() -> Model {
    Model::new().with(
        Material::new("beams"),
        Mesh::sheet(1, 1, |uv| vec3(0.15, 3.6 * (1.0 - uv.y), uv.x - 0.5)),
    )
}

/// This and the barrier stand on the road's edge, with the outside towards +X.
pub fn post() -> Model {
    let outline = [(0.0, -0.5), (1.3, -0.9), (0.9, 1.4), (0.45, 3.7), (0.05, 3.7)].map(Vec2::from);
    let lamp = Mesh::cuboid(vec3(0.45, 0.3, 0.5), 0.0).moved(vec3(0.22, 3.8, 0.0));
    Model::new()
        .with(
            Material::new("post").colored(rgb(0xc8d0e4)).glossy(0.5),
            Mesh::slab(&outline, 0.45, 0.08),
        )
        .with(Material::new("lamp").glowing(Vec3::splat(1.6)), lamp)
}

pub fn barrier() -> Model {
    let outline = [(-0.1, -0.8), (1.9, -0.8), (1.6, 3.3), (0.35, 3.3), (0.3, 0.9), (-0.1, 0.3)]
        .map(Vec2::from);
    let cap = Mesh::cuboid(vec3(1.7, 0.4, 4.9), 0.0).moved(vec3(0.95, 3.45, 0.0));
    let rib = Mesh::cuboid(vec3(0.5, 3.4, 0.5), 0.0).moved(vec3(0.3, 1.6, 2.4));
    let lamp = Mesh::cuboid(vec3(0.12, 0.22, 2.6), 0.0).moved(vec3(0.28, 2.3, 0.0));
    let panel = Material::new("panel").textured("plates.jpg").colored(rgb(0xc0c8dc)).glossy(0.4);
    Model::new()
        .with(panel, Mesh::slab(&outline, 4.9, 0.0).box_mapped(4.9))
        .with(Material::new("trim").colored(rgb(0xe86820)).glossy(0.5), cap.with(rib))
        .with(Material::new("lamp").glowing(rgb(0x90e0ff) * 1.5), lamp)
}

/// A cluster of six-sided points, about 1 in radius, that rises from below the origin.
pub fn crystal() -> Model {
    let mut rng = Rng::new(4);
    let point = |number: u8| {
        let (length, lean) =
            if number == 0 { (1.9, 0.08) } else { (rng.range(0.9, 1.5), rng.range(0.35, 0.7)) };
        let profile = [(0.0, -0.35), (0.26, -0.1), (0.36, 0.72), (0.0, 1.0)]
            .map(|(r, y)| vec2(r, y * length));
        let shaded = Mesh::lathe(6, &profile).flat().painted(|it| {
            rgb(0x5068b0).lerp(Vec3::ONE, smoothstep(-0.2, 0.8, it.position.y / length))
        });
        shaded
            .turned(Vec3::Z, lean)
            .turned(Vec3::Y, 1.26 * f32::from(number))
            .moved(Vec3::NEG_Y * 0.4)
    };
    Model::new().with(Material::new("crystal").glossy(0.85), (0..6).map(point).collect())
}

/// The edge of a jump, at the road's height below the origin.
pub fn lip() -> Model {
    let beam = Mesh::cuboid(vec3(23.0, 1.5, 1.6), 0.2).moved(Vec3::NEG_Y * 3.2).box_mapped(3.0);
    let outline = [(0.0, -6.0), (2.0, -4.0), (1.5, 4.0), (0.6, 9.0), (0.0, 8.0)].map(Vec2::from);
    let pylon = Mesh::slab(&outline, 1.2, 0.2).moved(Vec3::X * 10.3);
    let lamp = Mesh::cuboid(vec3(0.4, 8.0, 1.3), 0.0).moved(vec3(10.3, 3.0, 0.0));
    Model::new()
        .with(Material::new("beam").textured("stripes.jpg"), beam)
        .with(Material::new("pylon").colored(rgb(0xd8def0)).glossy(0.5), pylon.mirrored())
        .with(Material::new("lamp").glowing(rgb(0xffb020) * 2.0), lamp.mirrored())
}
