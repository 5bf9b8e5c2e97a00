//! A galleon that has broken in two, and what ships leave behind.

use std::ops::Range;

use cabinet_art::prelude::*;

/// The ship is built with its bow towards -Z. It reaches this far each way.
const HALF_LENGTH: f32 = 38.0;
const DECK_HEIGHT: f32 = 11.5;
/// The two halves, along Z.
const HALVES: [Range<f32>; 2] = [-HALF_LENGTH..-7.0, 7.0..HALF_LENGTH];
/// A strake is one run of planks along the side.
const STRAKES: usize = 9;
const IRON: u32 = 0x4a4440;

/// A point on the right side. `up` is 0 at the keel and 1 at the rail.
fn side(z: f32, up: f32) -> Vec3 {
    let along = z / HALF_LENGTH;
    let width = 9.5 * (1.0 - along.abs().powi(3) * if z < 0.0 { 0.99 } else { 0.25 });
    let rake = 6.0 * (1.0 - up) * along.min(0.0).powi(4);
    let height = -3.0 + (16.0 + 2.5 * along * along) * up.powf(1.25);
    vec3(width * (1.85 * up).sin().max(0.0).powf(0.55), height, z + rake)
}

fn spar(from: Vec3, to: Vec3, radius: f32) -> Mesh {
    Mesh::tube(6, 1, |t| (from.lerp(to, t), radius * (1.0 - 0.3 * t)))
}

/// A half's length, with the broken end made ragged.
fn splintered(half: &Range<f32>, rng: &mut Rng) -> Range<f32> {
    let loss = rng.range(0.0, 4.5);
    if half.start < 0.0 { half.start..half.end - loss } else { half.start + loss..half.end }
}

fn hull(rng: &mut Rng) -> Mesh {
    let mut mesh = Mesh::default();
    for (half, strake) in HALVES.iter().flat_map(|half| (0..STRAKES).map(move |it| (half, it))) {
        let run = splintered(half, rng);
        let color = match strake {
            6 => rgb(0xff8868),
            8 => rgb(0xffe090),
            _ => Vec3::splat(0.55 + 0.06 * strake as f32),
        };
        let planks = Mesh::sheet(7, 1, |uv| {
            side(run.end.lerp(run.start, uv.x), (strake as f32 + 1.0 - uv.y) / STRAKES as f32)
        });
        mesh = mesh.with(planks.colored(color).edited(|vertex| {
            vertex.uv = vec2(vertex.position.z / 12.0, (strake as f32 + vertex.uv.y) / 2.0);
        }));
    }
    let transom =
        Mesh::sheet(1, STRAKES, |uv| side(HALF_LENGTH, 1.0 - uv.y) * vec3(uv.x, 1.0, 1.0));
    let rib = |z: f32| Mesh::tube(4, 6, |t| (side(z, 0.95 * t) - Vec3::X * 0.3, 0.4));
    let ribs: Mesh = [-20.0, -13.0, -7.0, 7.0, 13.0, 20.0, 28.0].into_iter().map(rib).collect();
    mesh.with(transom.with(ribs).box_mapped(8.0)).mirrored()
}

fn deck(rng: &mut Rng) -> Mesh {
    const BOARDS: usize = 8;
    let mut mesh = Mesh::default();
    for (half, board) in HALVES.iter().flat_map(|half| (0..BOARDS).map(move |it| (half, it))) {
        let run = splintered(half, rng);
        // The gaps let light into the hold.
        mesh = mesh.with(Mesh::sheet(1, 6, |uv| {
            let z = run.start.lerp(run.end, uv.y);
            let across = 2.0 * (board as f32 + 0.9 * uv.x) / BOARDS as f32 - 1.0;
            vec3(across * side(z, 0.88).x, DECK_HEIGHT, side(z, 0.88).z)
        }));
    }
    mesh.edited(|vertex| vertex.uv = vertex.position.zx() / vec2(12.0, 5.0))
}

/// The cabin, the masts, the crow's nest and the bowsprit.
fn upperworks() -> Mesh {
    let nest = [(0.5, 27.0), (2.8, 28.0), (3.0, 29.0), (2.6, 28.2), (0.0, 28.2)].map(Vec2::from);
    let parts = [
        Mesh::cuboid(vec3(14.0, 7.0, 12.0), 0.0).moved(vec3(0.0, 15.0, 32.5)),
        Mesh::cuboid(vec3(15.5, 0.6, 13.5), 0.0).moved(vec3(0.0, 18.7, 32.5)),
        spar(vec3(0.0, DECK_HEIGHT, 17.0), vec3(0.0, 28.0, 17.0), 0.9),
        Mesh::lathe(10, &nest).moved(Vec3::Z * 17.0),
        spar(vec3(-7.0, 25.0, 10.0), vec3(7.0, 26.0, 23.0), 0.4),
        spar(vec3(0.0, DECK_HEIGHT, -21.0), vec3(2.0, 35.0, -25.0), 0.9),
        spar(vec3(-5.0, 31.5, -32.0), vec3(8.0, 30.0, -16.0), 0.4),
        spar(vec3(0.0, 13.0, -33.0), vec3(0.0, 20.0, -49.0), 0.7),
    ];
    parts.into_iter().collect::<Mesh>().box_mapped(7.0)
}

/// Strips of canvas that hang from a yard, each torn off at its own length.
fn sail(from: Vec3, to: Vec3, drop: f32, rng: &mut Rng) -> Mesh {
    const STRIPS: usize = 7;
    let strip = |index: usize| {
        let length = drop * rng.range(0.45, 1.0);
        Mesh::sheet(1, 4, |uv| {
            let across =
                (index as f32 + 0.5 + (uv.x - 0.5) * (1.0 - 0.8 * uv.y.powi(4))) / STRIPS as f32;
            let down = length * uv.y;
            from.lerp(to, across) + vec3(-1.0, 0.0, 0.6) * 1.8 * (0.25 * down).sin()
                - Vec3::Y * down
        })
        .painted(|vertex| ramp(&[(0.0, 0xf0e8cc), (1.0, 0x98a880)], vertex.uv.y))
    };
    (0..STRIPS).map(strip).collect()
}

/// It lies along X, with its bow towards +X.
pub fn wreck() -> Model {
    let mut rng = Rng::new(51);
    let timber = hull(&mut rng).with(deck(&mut rng)).with(upperworks());
    let sails = sail(vec3(-7.0, 25.0, 10.0), vec3(7.0, 26.0, 23.0), 10.0, &mut rng).with(sail(
        vec3(-5.0, 31.5, -32.0),
        vec3(8.0, 30.0, -16.0),
        14.0,
        &mut rng,
    ));
    let cannon = |z: f32| {
        let port = side(z, 0.72);
        (spar(port - Vec3::X, port + Vec3::X * 2.2, 0.65))
            .with(Mesh::cuboid(vec3(0.5, 2.0, 2.2), 0.0).moved(port))
    };
    let stay = |z: f32| spar(side(z, 1.0), vec3(0.0, 27.0, 17.0), 0.09);
    let guns = [-22.0, -15.0, 15.0, 22.0, 29.0].map(cannon);
    let iron: Mesh = guns.into_iter().chain([18.0, 21.0, 24.0].map(stay)).collect();
    let window = |z: f32| Mesh::cuboid(vec3(14.2, 2.4, 1.8), 0.0).moved(vec3(0.0, 16.3, z));
    let glass = Material::new("windows").colored(rgb(0xffc860)).glowing(rgb(0xffb040));
    Model::new()
        .with(Material::new("timber").textured("planks.jpg"), timber)
        .with(Material::new("canvas"), sails)
        .with(Material::new("iron").colored(rgb(IRON)), iron.mirrored())
        .with(glass, [29.0, 32.5, 36.0].into_iter().map(window).collect())
        .map(|mesh| mesh.turned(Vec3::Y, -PI / 2.0))
}

/// It lies on its side.
pub fn barrel() -> Model {
    let profile = [(0.0, -1.2), (0.85, -1.3), (1.08, -0.5), (1.08, 0.5), (0.85, 1.3), (0.0, 1.2)];
    let staves =
        Mesh::lathe(9, &profile.map(Vec2::from)).edited(|it| it.uv = it.uv.yx() * vec2(0.5, 3.0));
    let hoop = |y: f32| Mesh::lathe(9, &[vec2(1.08, y - 0.1), vec2(1.08, y + 0.1)]);
    Model::new()
        .with(Material::new("timber").textured("planks.jpg"), staves)
        .with(Material::new("iron").colored(rgb(IRON)), hoop(-0.7).with(hoop(0.7)))
        .map(|mesh| mesh.turned(Vec3::X, 1.25).moved(Vec3::Y * 0.7))
}

pub fn anchor() -> Model {
    let round = |radians: f32, radius: f32| (Vec2::from_angle(radians) * radius).extend(0.0);
    let parts = [
        spar(Vec3::ZERO, Vec3::Y * 8.0, 0.45),
        spar(vec3(-2.2, 6.8, 0.0), vec3(2.2, 6.8, 0.0), 0.35),
        Mesh::tube(5, 10, |t| (Vec3::Y * 8.8 + round(TAU * t, 0.8), 0.2)),
        Mesh::tube(5, 10, |t| {
            (Vec3::Y * 3.5 + round(PI + PI * t, 3.5), 0.12 + 0.45 * (PI * t).sin())
        }),
    ];
    let iron = parts.into_iter().collect::<Mesh>().turned(Vec3::Z, 0.4);
    Model::new().with(Material::new("rust").colored(rgb(0x8a5034)), iron)
}

/// A horned ball about the origin. The game draws its chain.
pub fn mine() -> Model {
    let horn = |(around, tilt): (f32, f32)| {
        Mesh::lathe(5, &[(0.3, 1.4), (0.17, 1.9), (0.2, 2.4), (0.0, 2.5)].map(Vec2::from))
            .painted(|vertex| ramp(&[(1.8, 0x383e48), (2.1, 0xff4030)], vertex.position.y))
            .turned(Vec3::Z, tilt)
            .turned(Vec3::Y, TAU * around)
    };
    let rows =
        (0..10).map(|index| (index as f32 / 10.0, [1.0, 2.1][index % 2])).chain([(0.0, 0.0)]);
    let belt = Mesh::lathe(14, &[vec2(1.68, -0.14), vec2(1.68, 0.14)]).colored(rgb(0xffc830));
    let ball = Mesh::globe(14).scaled(1.6).colored(rgb(0x343a46));
    Model::new()
        .with(Material::new("iron").glossy(0.6), ball.with(belt).with(rows.map(horn).collect()))
}
