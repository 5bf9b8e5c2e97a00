//! Asteroids, the road and the gates.

use cabinet_art::prelude::*;

/// The height of a crater, so many radii out from its middle.
pub fn crater(out: f32) -> f32 {
    0.35 * smoothstep(0.6, 1.0, out) * smoothstep(1.5, 1.0, out) - smoothstep(1.0, 0.3, out)
}

pub fn stone() -> Canvas {
    let (grain, pits, small_pits) = (Noise2::new(1, 6), Noise2::new(2, 6), Noise2::new(3, 17));
    let crater = |cell: Cell| crater(cell.f1 / (0.12 + 0.3 * cell.id));
    Canvas::relief(384, 384, 0.02, |uv| {
        let height = 1.3 * grain.ridged(uv, 5)
            + 0.7 * crater(pits.cells(uv))
            + 0.25 * crater(small_pits.cells(uv));
        (ramp(&[(-0.5, 0x77726f), (0.5, 0xc4beb8)], grain.fbm(uv + 0.37, 5)), height)
    })
}

/// A ball with slices cut off it and craters knocked in, whose radius stays near 1.
pub fn rock(seed: u64, splits: u32) -> Model {
    let mut rng = Rng::new(seed);
    let cuts: Vec<(Vec3, f32)> = (0..22).map(|_| (rng.direction(), rng.range(0.8, 1.0))).collect();
    let craters: Vec<(Vec3, f32)> =
        (0..6).map(|_| (rng.direction(), rng.range(0.22, 0.42))).collect();
    let crags = Noise3::new(seed, 1.7);
    let radius = |way: Vec3| {
        let cut = cuts
            .iter()
            .map(|(normal, depth)| depth / normal.dot(way).max(0.01))
            .fold(1.14, f32::min);
        let dent: f32 = craters
            .iter()
            .map(|(centre, size)| 0.4 * size * smoothstep(*size, 0.4 * size, way.distance(*centre)))
            .sum();
        cut - dent + 0.17 * (crags.ridged(way, 3) - 0.4)
    };
    let rock = Mesh::icosphere(splits).warped(|at| at * radius(at)).creased(26.0).box_mapped(2.2);
    let shaded = rock.painted(|vertex| {
        Vec3::splat(0.35.lerp(1.0, smoothstep(0.72, 1.02, vertex.position.length())))
    });
    Model::new().with(Material::new("stone").in_relief("rock.jpg"), shaded)
}

/// Dark glass with a grid and a chevron, as wide as the lane and as long. The race runs up it.
pub fn lane() -> Canvas {
    Canvas::paint(512, 512, 2, |uv| {
        let at = vec2((uv.x - 0.5).abs(), uv.y) * 20.0;
        let lines = ((at / 2.5 + 0.5).fract() - 0.5).abs() * 2.5;
        let grid = flat::fill(lines.min_element() - 0.03, 0.05);
        let arm = (at.y - 8.5 - 0.9 * at.x).abs() - 0.6;
        let chevron = arm.max(at.x - 2.0);
        let glass = rgb(0x090d28).lerp(rgb(0x18225c), (at.x / 10.0).powi(2)).extend(0.74);
        let marked = over(rgb(0x4468d8).extend(0.55 * grid), glass);
        over(
            rgb(0x58b0ff)
                .extend(0.75 * flat::fill(chevron, 0.06) + 0.15 * flat::glow(chevron, 1.0)),
            marked,
        )
    })
}

pub fn chequers() -> Canvas {
    Canvas::paint(16, 16, 1, |uv| {
        if (uv.x < 0.5) == (uv.y < 0.5) { rgb(0xe8ecf8) } else { rgb(0x12162c) }
    })
}

pub fn beacon() -> Model {
    let gem = Mesh::lathe(4, &[vec2(0.0, -0.5), vec2(0.24, 0.0), vec2(0.0, 0.5)]);
    Model::new().with(Material::new("lamp"), gem.flat())
}

/// A ring across Z. Each point of the profile is a radius and a Z.
pub fn ring(sides: usize, profile: &[(f32, f32)]) -> Mesh {
    let profile: Vec<Vec2> = profile.iter().copied().map(Vec2::from).collect();
    Mesh::lathe(sides, &profile).creased(30.0).turned(Vec3::X, PI / 2.0)
}

/// So many parts, evenly turned about Z.
pub fn around(count: u8, part: &dyn Fn(u8) -> Mesh) -> Mesh {
    (0..count).map(|n| part(n).turned(Vec3::Z, TAU * f32::from(n) / f32::from(count))).collect()
}

/// A gate is an arc above the lane and one below it, so the walls pass between them. Each reaches
/// this far to either side of upright.
const ARC_RADIANS: f32 = PI / 3.0;

/// Both arcs. Each point of the profile is a radius and a Z.
fn arcs(profile: &[(f32, f32)]) -> Mesh {
    let section = |step: u8| {
        let way = Vec2::from_angle(PI / 2.0 + ARC_RADIANS * (f32::from(step) / 6.0 - 1.0));
        profile.iter().map(|(radius, z)| (way * *radius).extend(*z)).collect()
    };
    let arc = Mesh::loft(&Vec::from_iter((0..=12).map(section))).creased(30.0);
    around(2, &|_| arc.clone())
}

/// Its opening has a radius of 1.
pub fn gate(is_finish: bool) -> Model {
    let band = arcs(&[(1.02, -0.04), (1.09, -0.025), (1.09, 0.025), (1.02, 0.04)]);
    let clamp = Mesh::slab(
        &[
            vec2(-0.06, 1.01),
            vec2(0.06, 1.01),
            vec2(0.11, 1.1),
            vec2(0.04, 1.19),
            vec2(-0.04, 1.19),
            vec2(-0.11, 1.1),
        ],
        0.15,
        0.025,
    );
    let tile = |n: u8| {
        let square = |row: u8| {
            let shade = if (n + row).is_multiple_of(2) { rgb(0xf4f6ff) } else { rgb(0x161a2c) };
            let (low, half) = (1.03 + 0.12 * f32::from(row), (PI / 48.0).tan());
            let corners = [(-1.0, low), (1.0, low), (1.0, low + 0.12), (-1.0, low + 0.12)]
                .map(|(x, y)| vec2(x * y * half, y));
            Mesh::slab(&corners, 0.1, 0.0).colored(shade)
        };
        square(0).with(square(1))
    };
    let trim = if is_finish {
        around(48, &|n| if (9..16).contains(&(n % 24)) { Mesh::default() } else { tile(n) })
    } else {
        around(6, &|_| clamp.clone().colored(rgb(0xdce2f4)))
    };
    Model::new()
        .with(Material::new("band").colored(rgb(0x59627f)).glossy(0.6).metallic(0.7), band)
        .with(Material::new("trim").glossy(0.6).metallic(0.5), trim)
}

pub fn gate_lamps() -> Model {
    Model::new().with(
        Material::new("lamp"),
        arcs(&[(1.025, -0.045), (1.025, 0.045), (0.99, 0.03), (0.99, -0.03)]),
    )
}

/// Flat arcs, whose texture runs from their inner edge to their outer.
pub fn gate_aura() -> Model {
    let arc = Mesh::sheet(1, 12, |uv| {
        let way = Vec2::from_angle(PI / 2.0 + ARC_RADIANS * (2.0 * uv.y - 1.0));
        (way * 0.8.lerp(1.2, uv.x)).extend(0.0)
    });
    Model::new().with(Material::new("aura"), around(2, &|_| arc.clone()))
}
