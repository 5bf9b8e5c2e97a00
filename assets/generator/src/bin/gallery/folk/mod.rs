//! The platformer's people. All have one skeleton, and face +Z, as glTF models do.

mod clips;
mod skeleton;

use cabinet_art::prelude::*;

use skeleton::Skeleton;

const HEAD: Vec3 = vec3(0.0, 1.14, 0.02);

/// The colours of a body.
struct Dress {
    fur: u32,
    paws: u32,
    coat: u32,
    boots: u32,
}

fn ball(middle: Vec3, radii: Vec3, color: u32) -> Mesh {
    let sides = if radii.max_element() > 0.2 { 22 } else { 10 };
    Mesh::globe(sides).stretched(radii).smooth().moved(middle).colored(rgb(color))
}

fn rod(from: Vec3, to: Vec3, radii: [f32; 2], color: u32) -> Mesh {
    Mesh::tube(10, 1, |t| (from.lerp(to, t), radii[0].lerp(radii[1], t))).colored(rgb(color))
}

fn ring(middle: Vec3, radii: Vec2, thickness: f32, color: u32) -> Mesh {
    let point = |t: f32| (Vec2::from_angle(TAU * t) * radii).extend(0.0).xzy();
    Mesh::tube(6, 16, |t| (middle + point(t), thickness)).colored(rgb(color))
}

fn painted(mesh: Mesh) -> Model {
    Model::new().with(Material::new("paint").glossy(0.25), mesh)
}

fn steel() -> Material {
    Material::new("steel").glossy(0.65).metallic(0.55)
}

/// A pair, each with a glint.
fn eyes(place: Vec3, size: f32, color: u32) -> Mesh {
    let eye = ball(place, vec3(0.72, 1.0, 0.5) * size, color);
    eye.with(ball(place + vec3(0.2, 0.4, 0.38) * size, Vec3::splat(0.26 * size), 0xffffff))
        .mirrored()
}

/// The trunk, the arms and the legs.
fn body(rig: &mut Rig, dress: &Dress) -> Skeleton {
    let bones = Skeleton::new(rig);
    let coat = [
        (0.0, 0.43),
        (0.25, 0.42),
        (0.235, 0.5),
        (0.2, 0.6),
        (0.205, 0.74),
        (0.16, 0.87),
        (0.0, 0.92),
    ];
    let coat = Mesh::lathe(16, &coat.map(Vec2::from))
        .stretched(vec3(1.0, 1.0, 0.85))
        .colored(rgb(dress.coat));
    let buckle = Mesh::cuboid(vec3(0.1, 0.085, 0.04), 0.012)
        .moved(vec3(0.0, 0.58, 0.2))
        .colored(rgb(0xffc93c));
    let belt = ring(Vec3::Y * 0.58, vec2(0.2, 0.17), 0.032, 0x5a3820).with(buckle);
    rig.attach(bones.spine, painted(coat.with(belt)));
    for (side, limbs) in [1.0, -1.0].into_iter().zip(&bones.sides) {
        let [shoulder, elbow, hand, hip, knee, foot] =
            skeleton::LEFT_JOINTS.map(|it| it * vec3(side, 1.0, 1.0));
        let sleeve = ball(shoulder, Vec3::splat(0.085), dress.coat).with(rod(
            shoulder,
            elbow,
            [0.075, 0.068],
            dress.coat,
        ));
        let forearm = ball(elbow, Vec3::splat(0.058), dress.fur).with(rod(
            elbow,
            hand,
            [0.056, 0.05],
            dress.fur,
        ));
        let boot = ball(foot + vec3(0.0, -0.015, 0.045), vec3(0.085, 0.07, 0.135), dress.boots);
        let shin = ball(knee, Vec3::splat(0.07), dress.fur).with(rod(
            knee - Vec3::Y * 0.04,
            foot,
            [0.085, 0.068],
            dress.boots,
        ));
        rig.attach(limbs.arm, painted(sleeve));
        rig.attach(
            limbs.forearm,
            painted(forearm.with(ball(hand, Vec3::splat(0.072), dress.paws))),
        );
        rig.attach(limbs.thigh, painted(rod(hip, knee, [0.085, 0.07], dress.fur)));
        rig.attach(limbs.shin, painted(shin.with(boot)));
    }
    bones
}

/// A fox.
pub fn hero() -> Rig {
    const FUR: u32 = 0xf5802a;
    const CREAM: u32 = 0xfff1dc;
    const DARK: u32 = 0x3a2420;
    let mut rig = Rig::default();
    let bones = body(&mut rig, &Dress { fur: FUR, paws: DARK, coat: 0x2f74d8, boots: 0x6b4126 });
    let ear = |scale: f32, out: f32, color: u32| {
        let outline =
            [(0.0, 0.0), (0.115, 0.0), (0.105, 0.1), (0.06, 0.2), (0.0, 0.29)].map(Vec2::from);
        let tipped =
            |it: &Vertex| rgb(if it.position.y > 0.19 && color == FUR { DARK } else { color });
        let ear = Mesh::lathe(10, &outline).painted(tipped).stretched(vec3(1.0, 1.0, 0.55) * scale);
        ear.turned(Vec3::Z, -0.32).moved(HEAD + vec3(0.155, 0.17, out)).mirrored()
    };
    let cheeks = ball(Vec3::ZERO, vec3(0.19, 0.115, 0.16), CREAM)
        .turned(Vec3::Y, 0.5)
        .moved(HEAD + vec3(0.14, -0.1, 0.1));
    let head = [
        ball(HEAD, vec3(0.3, 0.26, 0.27), FUR),
        cheeks.mirrored(),
        ball(HEAD + vec3(0.0, -0.085, 0.25), vec3(0.105, 0.08, 0.14), CREAM),
        ball(HEAD + vec3(0.0, -0.05, 0.38), vec3(0.042, 0.032, 0.032), DARK),
        eyes(HEAD + vec3(0.115, 0.04, 0.237), 0.058, 0x1c1420),
        ear(1.0, -0.02, FUR),
        ear(0.68, 0.02, CREAM),
    ];
    rig.attach(bones.head, painted(head.into_iter().collect()));
    let ends = rod(vec3(0.05, 0.88, -0.17), vec3(0.13, 0.68, -0.25), [0.035, 0.06], 0xe23b3b);
    rig.attach(
        bones.scarf,
        painted(ring(Vec3::Y * 0.89, vec2(0.16, 0.15), 0.058, 0xe23b3b).with(ends)),
    );
    let path = |t: f32| {
        (
            vec3(0.0, 0.5 + 0.3 * t * t, -0.15 - 0.52 * t),
            0.03 * (1.0 - t) + 0.13 * (PI * t.powf(1.3)).sin().max(0.0).powf(0.7),
        )
    };
    let tail =
        Mesh::tube(12, 14, path).painted(|it| rgb(if it.position.z < -0.52 { CREAM } else { FUR }));
    rig.skin(painted(tail), 0.1);
    clips::add(&mut rig, &bones);
    rig
}

/// A boar in a helmet, with a club.
pub fn guard() -> Rig {
    const HIDE: u32 = 0x8a6a9e;
    let mut rig = Rig::default();
    let bones =
        body(&mut rig, &Dress { fur: HIDE, paws: 0x40304e, coat: 0x9c2a38, boots: 0x33293c });
    let tusk = Mesh::tube(8, 4, |t| {
        (HEAD + vec3(0.13 + 0.06 * t, -0.16 + 0.15 * t * t, 0.2 + 0.12 * t), 0.036 * (1.0 - t))
    });
    let head = [
        ball(HEAD, vec3(0.31, 0.26, 0.27), HIDE),
        rod(HEAD + vec3(0.0, -0.07, 0.15), HEAD + vec3(0.0, -0.07, 0.35), [0.13, 0.1], 0xe0919f),
        ball(HEAD + vec3(0.04, -0.065, 0.35), vec3(0.02, 0.032, 0.01), 0x40202c).mirrored(),
        tusk.colored(rgb(0xfff6e0)).mirrored(),
        eyes(HEAD + vec3(0.135, 0.045, 0.232), 0.05, 0x200c14),
        rod(HEAD + vec3(0.26, 0.02, 0.0), HEAD + vec3(0.45, 0.06, -0.05), [0.08, 0.01], HIDE)
            .mirrored(),
    ];
    let dome = [
        (0.0, 0.09),
        (0.36, 0.08),
        (0.37, 0.1),
        (0.3, 0.13),
        (0.25, 0.24),
        (0.14, 0.32),
        (0.035, 0.35),
        (0.0, 0.5),
    ];
    let helmet =
        Mesh::lathe(18, &dome.map(Vec2::from)).creased(50.0).moved(HEAD).colored(rgb(0xb4bccc));
    rig.attach(bones.head, painted(head.into_iter().collect()).with(steel(), helmet));
    let hand = skeleton::LEFT_JOINTS[2] * vec3(-1.0, 1.0, 1.0);
    let club = rod(hand - Vec3::Y * 0.1, hand + Vec3::Y * 0.5, [0.03, 0.09], 0x7a5232);
    rig.attach(
        bones.sides[1].hand,
        painted(club.with(ball(hand + Vec3::Y * 0.5, Vec3::splat(0.095), 0x7a5232))),
    );
    clips::add(&mut rig, &bones);
    rig
}

/// An owl.
pub fn elder() -> Rig {
    const FEATHERS: u32 = 0x9a7650;
    let mut rig = Rig::default();
    let bones =
        body(&mut rig, &Dress { fur: FEATHERS, paws: 0x6b4c30, coat: 0x2f9a7a, boots: 0xe8a13a });
    let head = [
        ball(HEAD, vec3(0.33, 0.28, 0.28), FEATHERS),
        ball(HEAD + vec3(0.125, 0.0, 0.2), vec3(0.15, 0.16, 0.085), 0xfff4de).mirrored(),
        ball(HEAD + vec3(0.125, 0.01, 0.26), vec3(0.085, 0.085, 0.035), 0xffb52e).mirrored(),
        eyes(HEAD + vec3(0.125, 0.01, 0.28), 0.06, 0x1c1420),
        rod(HEAD + vec3(0.0, -0.04, 0.25), HEAD + vec3(0.0, -0.15, 0.36), [0.055, 0.004], 0xe8862a),
        rod(HEAD + vec3(0.1, 0.16, 0.14), HEAD + vec3(0.36, 0.36, 0.06), [0.075, 0.005], 0xf2ece0)
            .mirrored(),
    ];
    rig.attach(bones.head, painted(head.into_iter().collect()));
    let robe = [(0.0, 0.14), (0.33, 0.13), (0.3, 0.3), (0.22, 0.55), (0.0, 0.56)].map(Vec2::from);
    rig.attach(bones.hips, painted(Mesh::lathe(16, &robe).colored(rgb(0x2f9a7a))));
    rig.attach(bones.scarf, painted(ring(Vec3::Y * 0.89, vec2(0.17, 0.16), 0.07, 0xf2ece0)));
    clips::add(&mut rig, &bones);
    rig
}

/// Its grip is at the origin, and its blade along Y.
pub fn sword() -> Rig {
    let outline =
        [(-0.05, 0.1), (0.05, 0.1), (0.06, 0.66), (0.0, 0.8), (-0.06, 0.66)].map(Vec2::from);
    let blade = Mesh::slab(&outline, 0.036, 0.03).turned(Vec3::Y, PI / 2.0).colored(rgb(0xeef4ff));
    let hilt = [
        Mesh::cuboid(vec3(0.06, 0.05, 0.28), 0.02).moved(Vec3::Y * 0.1).colored(rgb(0xffc93c)),
        rod(Vec3::Y * -0.1, Vec3::Y * 0.1, [0.026; 2], 0x5a3820),
        ball(Vec3::Y * -0.12, Vec3::splat(0.042), 0xffc93c),
    ];
    Rig::still("sword", painted(hilt.into_iter().collect()).with(steel(), blade))
}
