//! The sharks, the anglerfish, the barracuda and a shoal. Each points its nose along -Z.

use cabinet_art::prelude::*;

/// A body through evenly spaced sections of half width, half height and the height of the middle.
/// Its texture's u starts under the belly, and v at the nose.
fn hull(length: f32, sides: usize, rings: usize, sections: &[Vec3]) -> Mesh {
    let section = |along: f32| {
        // The square root rounds the nose off.
        spline(sections, along) * vec3(1.0, 1.0, 0.0) * (along / 0.06).clamp(0.002, 1.0).sqrt()
            + Vec3::Z * spline(sections, along).z
    };
    Mesh::sheet(sides, rings, |uv| {
        let along = uv.y * uv.y.sqrt();
        let (size, round) = (section(along), Vec2::from_angle(TAU * (uv.x - 0.25)));
        vec3(-round.x * size.x, round.y * size.y + size.z, (along - 0.5) * length)
    })
    .edited(|vertex| vertex.uv.y *= vertex.uv.y.sqrt())
}

/// A fin with a rounded leading edge and a hollow trailing one. Its root is `chord` long.
fn fin(front: Vec3, chord: f32, tip: Vec3, root_color: u32, tip_color: u32) -> Mesh {
    let back = front + Vec3::Z * chord;
    let across = (tip - front).cross(Vec3::Z).normalize();
    let ring = |step: usize| {
        let out = [0.0, 0.3, 0.6, 0.85, 0.985][step];
        let bow = Vec3::NEG_Z * chord * out * (1.0 - out);
        let (lead, trail) = (front.lerp(tip, out) + bow * 0.7, back.lerp(tip, out) + bow * 0.9);
        let (fattest, half) = (lead.lerp(trail, 0.35), across * 0.07 * lead.distance(trail));
        vec![lead, fattest + half, trail, fattest - half]
    };
    Mesh::loft(&(0..5).map(ring).collect::<Vec<_>>())
        .smooth()
        .painted(|vertex| ramp(&[(0.3, root_color), (1.0, tip_color)], vertex.uv.y))
}

fn eyes(at: Vec3, radius: f32, iris: u32) -> Mesh {
    let ball = |scale: f32| Mesh::globe(8).turned(Vec3::Z, PI / 2.0).scaled(radius * scale);
    let pupil = ball(0.62).moved(at + vec3(0.5, 0.0, -0.15) * radius).colored(rgb(0x040608));
    ball(1.0).moved(at).colored(rgb(iris)).with(pupil).mirrored()
}

/// 0 under the belly and 1 on the spine.
fn flank(uv: Vec2) -> f32 {
    1.0 - (2.0 * uv.x - 1.0).abs()
}

pub fn shark() -> Model {
    shark_with(eyes(vec3(0.56, 0.24, -3.05), 0.115, 0xd8d2a8))
}

pub fn hammerhead() -> Model {
    let hammer = Mesh::tube(8, 10, |t| {
        let out = 4.2 * (t - 0.5);
        (vec3(out, 0.0, 0.09 * out * out), 0.42 + 0.1 * (2.0 * TAU * t).cos())
    });
    let hammer = (hammer.stretched(vec3(1.0, 0.55, 1.0)).moved(vec3(0.0, 0.2, -3.7)))
        .painted(|vertex| ramp(&[(-0.4, 0xf4f4ec), (0.1, 0x5d6f80)], vertex.normal.y));
    shark_with(hammer.with(eyes(vec3(2.08, 0.2, -3.35), 0.27, 0xffd860)))
}

fn shark_with(face: Mesh) -> Model {
    const BACK: u32 = 0x5d6f80;
    const TIP: u32 = 0x222c38;
    let sections = [
        vec3(0.3, 0.2, 0.14),
        vec3(0.74, 0.68, 0.0),
        vec3(0.94, 0.96, -0.02),
        vec3(0.98, 1.04, 0.0),
        vec3(0.86, 0.94, 0.02),
        vec3(0.64, 0.72, 0.04),
        vec3(0.4, 0.44, 0.06),
        vec3(0.2, 0.21, 0.08),
        vec3(0.02, 0.1, 0.1),
    ];
    let fin = |front, chord, tip| fin(front, chord, tip, BACK, TIP);
    let paired = fin(vec3(0.75, -0.4, -1.9), 1.25, vec3(2.15, -1.15, -0.1))
        .with(fin(vec3(0.35, -0.5, 0.9), 0.6, vec3(0.8, -0.95, 1.7)))
        .mirrored();
    let fins = [
        paired,
        fin(vec3(0.0, 0.85, -1.2), 1.7, vec3(0.0, 2.1, 0.45)),
        fin(vec3(0.0, 0.38, 1.9), 0.45, vec3(0.0, 0.8, 2.5)),
        fin(vec3(0.0, 0.08, 2.95), 1.05, vec3(0.0, 1.9, 4.9)),
        fin(vec3(0.0, 0.12, 3.0), 1.0, vec3(0.0, -1.15, 4.4)),
    ];
    Model::new()
        .with(Material::new("hide").textured("shark.jpg").glossy(0.4), hull(7.8, 18, 22, &sections))
        .with(Material::new("fins").glossy(0.4), fins.into_iter().collect::<Mesh>().with(face))
}

pub fn shark_skin() -> Canvas {
    let (blotches, ragged) = (Noise2::new(3, 14), Noise2::stretched(4, 2, 26));
    Canvas::paint(512, 512, 2, |uv| {
        let (up, along) = (flank(uv), uv.y);
        let back = ramp(&[(0.45, 0x8496a4), (0.7, 0x5d6f80), (1.0, 0x425262)], up);
        let line = 0.42 + 0.035 * ragged.fbm(uv, 3) + 0.06 * smoothstep(0.2, 0.05, along);
        let mut color = rgb(0xf4f4ec)
            .lerp(back * (1.0 + 0.16 * blotches.fbm(uv, 4)), smoothstep(-0.015, 0.015, up - line));
        for gill in 0..5 {
            let slit = along - 0.205 - 0.016 * gill as f32 + 0.35 * (up - 0.5).powi(2);
            color *= 1.0
                - 0.8
                    * flat::fill(slit.abs() - 0.002, 0.003)
                    * smoothstep(0.17, 0.12, (up - 0.5).abs());
        }
        // The jaws part most under the snout, and meet at the cheeks.
        let gape = 0.027 * (1.0 - (up / 0.4).powi(2)).max(0.0).sqrt();
        let from_middle = (along - 0.085 - 0.42 * up * up).abs();
        let tooth = 0.017 * (2.0 * (up * 19.0).fract() - 1.0).abs();
        let inside = if from_middle > gape - tooth && from_middle < gape - 0.002 {
            0xffffff
        } else {
            0x3a0a12
        };
        color.lerp(rgb(inside), flat::fill(from_middle - gape, 0.002) * f32::from(up < 0.4))
    })
}

/// Nearly all mouth. The game draws the light at the end of its rod.
pub fn angler() -> Model {
    let warts = Noise3::new(21, 1.6);
    let body = Mesh::sculpt(vec3(-2.2, -2.3, -3.4), vec3(2.2, 2.2, 3.4), 0.3, |at| {
        let head = solid::ellipsoid(at - vec3(0.0, 0.1, -0.9), vec3(1.8, 1.8, 2.0));
        let jaw = solid::ellipsoid(at - vec3(0.0, -1.1, -1.5), vec3(1.7, 0.8, 1.7));
        let tail = solid::limb(at, Vec3::ZERO, Vec3::Z * 2.9, 1.4, 0.3);
        let gullet = solid::ellipsoid(at - vec3(0.0, -0.15, -2.4), vec3(1.45, 0.85, 1.7));
        let flesh = flat::blend(flat::blend(head, jaw, 0.3), tail, 0.5);
        let skin = ramp(&[(-0.4, 0x40344e), (0.5, 0x86708e)], warts.gradient(at));
        Clay::new(flesh.max(-gullet), skin.lerp(rgb(0x5a0c20), smoothstep(0.2, 0.0, gullet)))
    });
    let fang = |index: usize| {
        let (round, is_upper) = (0.36 * ((index / 2) as f32 - 3.0), index.is_multiple_of(2));
        let (height, reach, way) = if is_upper { (0.65, 1.15, -1.0) } else { (-0.9, 1.5, 1.0) };
        let length = way * (0.75 + 0.3 * (index % 3) as f32);
        Mesh::lathe(4, &[vec2(0.12, 0.0), vec2(0.0, 1.0)])
            .stretched(vec3(1.0, length, 1.0))
            .moved(vec3(1.35 * round.sin(), height, -1.55 - reach * round.cos()))
            .colored(rgb(0xf4f0dc))
    };
    let fin = |front, chord, tip| fin(front, chord, tip, 0x5a4868, 0xb088b8);
    let rod =
        [vec3(0.0, 1.7, -1.2), vec3(0.0, 3.3, -2.2), vec3(0.0, 3.4, -3.9), vec3(0.0, 2.5, -4.8)];
    let parts = [
        (0..14).map(fang).collect(),
        fin(vec3(1.5, -0.4, 0.0), 1.0, vec3(2.9, -0.7, 1.4)).mirrored(),
        fin(vec3(0.0, 1.3, 0.2), 1.5, vec3(0.0, 2.4, 1.9)),
        fin(vec3(0.0, 0.0, 2.4), 0.9, vec3(0.0, 1.5, 4.3)),
        fin(vec3(0.0, 0.0, 2.4), 0.9, vec3(0.0, -1.5, 4.3)),
        Mesh::tube(4, 8, |t| (spline(&rod, t), 0.1 - 0.05 * t)).colored(rgb(0x5a4868)),
        eyes(vec3(1.0, 1.15, -1.85), 0.36, 0xc8f8ff),
    ];
    Model::new().with(Material::new("hide").glossy(0.5), body.with(parts.into_iter().collect()))
}

pub fn barracuda() -> Model {
    let sections = [
        vec3(0.07, 0.07, -0.05),
        vec3(0.22, 0.29, 0.0),
        vec3(0.27, 0.38, 0.0),
        vec3(0.26, 0.38, 0.0),
        vec3(0.21, 0.32, 0.0),
        vec3(0.12, 0.18, 0.0),
        vec3(0.01, 0.08, 0.0),
    ];
    let fin = |front, chord, tip| fin(front, chord, tip, 0xd8d878, 0xf0c020);
    let upright = [
        (vec3(0.0, 0.3, -0.6), 0.5, vec3(0.0, 0.75, -0.15)),
        (vec3(0.0, 0.22, 0.8), 0.45, vec3(0.0, 0.62, 1.25)),
        (vec3(0.0, -0.22, 0.85), 0.42, vec3(0.0, -0.6, 1.3)),
        (vec3(0.0, -0.02, 1.8), 0.5, vec3(0.0, 0.72, 2.75)),
        (vec3(0.0, 0.02, 1.8), 0.5, vec3(0.0, -0.72, 2.75)),
    ];
    let fins: Mesh =
        upright.into_iter().map(|(front, chord, tip)| fin(front, chord, tip)).collect();
    let paired = fin(vec3(0.2, -0.14, -1.15), 0.3, vec3(0.62, -0.34, -0.65)).mirrored();
    Model::new()
        .with(
            Material::new("scales").textured("barracuda.jpg").glossy(0.7).metallic(0.6),
            hull(4.4, 10, 14, &sections),
        )
        .with(
            Material::new("fins"),
            fins.with(paired).with(eyes(vec3(0.14, 0.08, -1.62), 0.085, 0xffe680)),
        )
}

pub fn barracuda_skin() -> Canvas {
    Canvas::paint(128, 256, 2, |uv| {
        let (up, along) = (flank(uv), uv.y);
        let silver =
            ramp(&[(0.2, 0xffffff), (0.6, 0xd4e8ea), (0.8, 0x6fb0a8), (1.0, 0x2f6670)], up);
        let chevrons = smoothstep(0.2, 0.7, (TAU * 14.0 * (along + 0.1 * (up - 0.62).abs())).sin());
        let barred = chevrons * smoothstep(0.38, 0.55, up) * smoothstep(0.22, 0.27, along);
        let mouth = flat::fill((up - 0.44).abs() - 0.025, 0.02) * smoothstep(0.13, 0.11, along);
        silver.lerp(rgb(0x1b3a4a), (0.8 * barred).max(mouth))
    })
}

/// Each fish carries a number of its own in u, and how far along it a vertex lies in v.
pub fn shoal() -> Model {
    let rings = [(-0.4, 0.01, 0.01), (-0.15, 0.08, 0.2), (0.28, 0.015, 0.035), (0.48, 0.004, 0.17)];
    let fish =
        Mesh::loft(&rings.map(|(z, width, height)| oval(4, Vec3::Z * z, vec2(width, height), 2.0)))
            .smooth()
            .painted(|vertex| Vec3::splat(1.0 - 0.55 * smoothstep(0.0, 0.2, vertex.position.y)));
    let mut rng = Rng::new(5);
    let member = |_| {
        let (place, own) =
            (rng.direction() * rng.range(0.3, 1.0) * vec3(2.6, 1.8, 4.5), rng.unit());
        fish.clone().edited(|vertex| vertex.uv.x = own).scaled(rng.range(0.8, 1.2)).moved(place)
    };
    Model::new().with(Material::new("scales"), (0..18).map(member).collect())
}
