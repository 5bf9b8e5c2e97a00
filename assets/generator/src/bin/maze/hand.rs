//! The pilgrim's clockwork hand: porcelain on brass joints. It points, and the laser leaves a ruby at
//! its fingertip, which is the origin.

use cabinet_art::prelude::*;

use crate::models::{ball, gilt, hoop, turned};

const PORCELAIN: u32 = 0xf6ecd8;
const TEAL: u32 = 0x12858f;
const INDIGO: u32 = 0x1b2a6b;
const RED: u32 = 0xb82840;

/// The joints of each digit from its knuckle, and its radius. The back of the hand is up.
const DIGITS: [([Vec3; 4], f32); 5] = [
    (
        [
            vec3(0.0, 0.004, 0.112),
            vec3(0.0, 0.008, 0.068),
            vec3(0.0, 0.004, 0.036),
            vec3(0.0, 0.0, 0.01),
        ],
        0.0105,
    ),
    (
        [
            vec3(0.023, 0.006, 0.109),
            vec3(0.026, -0.004, 0.066),
            vec3(0.025, -0.034, 0.062),
            vec3(0.023, -0.044, 0.086),
        ],
        0.0108,
    ),
    (
        [
            vec3(0.045, 0.003, 0.114),
            vec3(0.05, -0.01, 0.076),
            vec3(0.047, -0.038, 0.075),
            vec3(0.043, -0.044, 0.098),
        ],
        0.0102,
    ),
    (
        [
            vec3(0.064, -0.004, 0.124),
            vec3(0.072, -0.015, 0.094),
            vec3(0.068, -0.036, 0.092),
            vec3(0.063, -0.042, 0.11),
        ],
        0.009,
    ),
    (
        [
            vec3(0.008, -0.014, 0.185),
            vec3(-0.016, -0.021, 0.152),
            vec3(-0.017, -0.027, 0.118),
            vec3(0.0, -0.031, 0.092),
        ],
        0.0122,
    ),
];
const BACK: Vec3 = vec3(0.031, -0.005, 0.156);
const WRIST: Vec3 = vec3(0.033, -0.01, 0.208);

/// Something that was made along Y from the origin, laid from one place towards another.
fn laid(mesh: Mesh, from: Vec3, to: Vec3) -> Mesh {
    let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
    mesh.transformed(Affine3A::from_rotation_translation(turn, from))
}

/// `sides` is how round its parts are. Mirrors draw a coarse one.
pub fn hand(sides: usize) -> Model {
    let (mut china, mut brass) = (Mesh::default(), Mesh::default());
    for (joints, radius) in DIGITS {
        for (number, &[from, to]) in joints.array_windows().enumerate() {
            let (girth, length) = (radius * (1.0 - 0.09 * number as f32), from.distance(to));
            let end = if number == 2 { length + 0.004 } else { length - 0.003 };
            let bone = [
                (0.6 * girth, 0.003),
                (girth, 0.007),
                (0.93 * girth, end - 0.005),
                (0.6 * girth, end - 0.001),
                (0.0, end),
            ];
            china = china.with(laid(turned(sides, &bone), from, to).colored(rgb(PORCELAIN)));
            brass = brass.with(ball((sides * 2 / 3).max(4), Vec3::splat(0.92 * girth), from));
        }
    }

    let sections = [
        (0.113, 0.036, 0.006),
        (0.122, 0.043, 0.015),
        (0.15, 0.042, 0.019),
        (0.185, 0.033, 0.018),
        (0.204, 0.022, 0.012),
    ];
    let rings =
        sections.map(|(z, across, up)| oval(2 * sides, BACK.with_z(z), vec2(across, up), 2.6));
    china = china.with(Mesh::loft(&rings).smooth().colored(rgb(PORCELAIN)));

    // The palace's star, in enamel and brass.
    let inlay = |radius: f32, height: f32, turn: f32| {
        let point = |step: i32| {
            Vec2::from_angle(turn + TAU * step as f32 / 16.0)
                * radius
                * if step % 2 == 0 { 1.0 } else { 0.76 }
        };
        let outline: Vec<Vec2> = (0..16).map(point).collect();
        Mesh::slab(&outline, 0.005, 0.0)
            .turned(Vec3::X, PI / 2.0)
            .moved(BACK.with_z(0.152) + Vec3::Y * height)
    };
    brass = brass.with(inlay(0.029, 0.0168, 0.0)).with(inlay(0.015, 0.0184, PI / 8.0));
    china = china.with(inlay(0.025, 0.0176, 0.0).colored(rgb(TEAL)));

    let forearm = |mesh: Mesh| laid(mesh, WRIST, WRIST + vec3(0.32, -0.3, 0.9));
    let cuff = turned(2 * sides, &[(0.0, 0.022), (0.036, 0.022), (0.04, 0.055)]).creased(50.0);
    let sleeve = turned(
        2 * sides,
        &[(0.038, 0.055), (0.047, 0.09), (0.045, 0.12), (0.052, 0.2), (0.0, 0.2)],
    );
    let frill = turned(4 * sides, &[(0.02, 0.024), (0.034, 0.006), (0.03, 0.024)]).warped(|at| {
        at * Vec3::ONE.lerp(vec3(1.1, 1.0, 1.1), (sides as f32 * at.xz().to_angle()).cos())
    });
    let cloth = cuff
        .colored(rgb(INDIGO))
        .with(sleeve.colored(rgb(RED)))
        .with(frill.colored(rgb(PORCELAIN)));
    let braid = [(0.036, 0.023), (0.04, 0.055)]
        .map(|(radius, y)| hoop(2 * sides, radius, 0.003).moved(Vec3::Y * y));
    let thimble = turned(
        sides,
        &[(0.0098, 0.0), (0.0104, 0.003), (0.0092, 0.006), (0.0085, 0.016), (0.005, 0.02)],
    );
    brass = brass
        .with(ball(sides, vec3(0.021, 0.016, 0.018), WRIST))
        .with(forearm(braid.into_iter().collect()))
        .with(laid(thimble, vec3(0.0, 0.002, 0.024), Vec3::ZERO));
    let rubies = ball(6, Vec3::splat(0.0065), Vec3::Z * 0.002).with(ball(
        6,
        vec3(0.007, 0.004, 0.007),
        BACK.with_z(0.152) + Vec3::Y * 0.021,
    ));

    Model::new()
        .with(Material::new("porcelain").glossy(0.6), china)
        .with(Material::new("cloth").glossy(0.15), forearm(cloth))
        .with(gilt(0xf0b848), brass)
        .with(Material::new("ruby").colored(rgb(0xff2038)).glowing(rgb(0xff2038)), rubies.flat())
        .map(|mesh| mesh.turned(Vec3::Z, 0.12).turned(Vec3::X, 0.16).turned(Vec3::Y, 0.22))
        .occluded(0.6)
}
