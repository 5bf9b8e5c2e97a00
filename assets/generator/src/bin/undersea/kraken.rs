//! The kraken: a head, and one arm that the game draws eight times. Both face -Z.

use cabinet_art::prelude::*;

const EYE: Vec3 = vec3(4.3, 10.5, -5.5);
const EYE_RADIUS: f32 = 2.7;
const BEAK: Vec3 = vec3(0.0, 5.0, -7.0);
const ARM_LENGTH: f32 = 44.0;
const ARM_BONES: usize = 14;
const HIDE: u32 = 0xb82440;
const DARK_HIDE: u32 = 0x5a1038;
const BELLY: u32 = 0xffb090;

fn flesh(at: Vec3) -> Clay {
    let (at, blotches) = (at.with_x(at.x.abs()), Noise3::new(61, 0.3));
    let face = solid::ellipsoid(at - Vec3::Y * 9.0, vec3(7.8, 6.5, 7.2));
    let skirt = solid::ellipsoid(at - Vec3::Y * 2.0, vec3(9.0, 3.6, 9.0));
    let mantle = solid::limb(at, vec3(0.0, 19.0, 3.0), vec3(0.0, 30.0, 8.0), 7.6, 2.2);
    let outline = [(-1.0, 35.5), (11.0, 25.0), (-1.0, 18.5)].map(Vec2::from);
    let fin = (flat::polygon(at.xy(), &outline) - 0.4).max((at.z - 0.4 * at.y + 4.0).abs() - 1.0);
    let brow = solid::limb(at, vec3(1.3, 12.0, -6.9), vec3(7.0, 14.6, -4.2), 1.1, 1.5);
    let body = [(skirt, 2.5), (mantle, 2.0), (fin, 1.5), (brow, 0.8)]
        .into_iter()
        .fold(face, |all, (part, fillet)| flat::blend(all, part, fillet));
    let mouth = solid::sphere(at - BEAK + Vec3::Z, 3.0);
    let folds = 0.2 * (9.0 * at.x.atan2(at.z - 3.0)).cos() * smoothstep(14.0, 19.0, at.y);
    let color = ramp(&[(0.0, HIDE), (7.0, 0xe85850), (14.0, HIDE), (31.0, DARK_HIDE)], at.y)
        .lerp(
            rgb(DARK_HIDE),
            smoothstep(0.0, 0.5, blotches.gradient(at)).max(smoothstep(0.8, 0.0, brow)),
        )
        .lerp(rgb(0x200410), smoothstep(0.6, 0.0, mouth));
    Clay::new((body + folds).max(-mouth), color)
}

fn horn(root: Vec3, bend: Vec3, tip: Vec3, radius: f32) -> Mesh {
    Mesh::tube(6, 5, |t| (spline(&[root, bend, tip], t), radius * (1.02 - t))).painted(|vertex| {
        ramp(
            &[(0.0, 0x40202c), (0.8, 0xf8e8c8)],
            vertex.position.distance(root) / tip.distance(root),
        )
    })
}

fn hide(mesh: Mesh) -> Model {
    Model::new().with(Material::new("hide").glossy(0.55), mesh)
}

/// What the head is doing at a moment of a clip.
#[derive(Default)]
struct Look {
    /// Radians backwards, and to the side.
    lean: f32,
    sway: f32,
    /// How much wider the mantle is, as a share.
    swell: f32,
    /// The next two are from 0 to 1.
    gape: f32,
    shut: f32,
    sunk: f32,
}

pub fn head() -> Rig {
    let mut rig = Rig::default();
    let base = rig.bone("base", None, Vec3::NEG_Y, Vec3::Y * 2.0);
    let face = rig.bone("face", Some(base), Vec3::Y * 4.0, Vec3::Y * 13.0);
    let mantle = rig.bone("mantle", Some(face), vec3(0.0, 16.0, 1.5), vec3(0.0, 23.0, 5.0));
    let peak = rig.bone("peak", Some(mantle), vec3(0.0, 24.0, 5.5), vec3(0.0, 31.0, 8.0));
    let horns = horn(vec3(6.4, 14.6, -4.2), vec3(9.4, 16.6, -4.6), vec3(10.0, 21.0, -3.5), 1.2)
        .with(horn(vec3(3.6, 13.8, -5.6), vec3(4.4, 16.0, -6.8), vec3(4.4, 18.2, -6.6), 0.7));
    let iris = Mesh::globe(16).turned(Vec3::X, PI / 2.0).painted(|vertex| {
        ramp(&[(-1.0, 0xfff080), (-0.75, 0xffc020), (-0.3, 0xe84810)], vertex.position.z)
    });
    let pupil = Mesh::globe(10).stretched(vec3(0.17, 0.66, 0.3)).moved(Vec3::NEG_Z * 0.76);
    let in_socket =
        |mesh: Mesh| mesh.turned(Vec3::Y, -0.25).scaled(EYE_RADIUS).moved(EYE).mirrored();
    let eyes = (hide(horns.mirrored().with(in_socket(pupil.colored(rgb(0x080208))))))
        .with(Material::new("eye").glowing(rgb(0xc88010)).glossy(0.9), in_socket(iris));
    rig.attach(face, eyes);

    // A hinge turns about X, so it can lie far to one side, where it has no pull on the skin.
    let hinge = |rig: &mut Rig, name, at: Vec3| {
        rig.bone(name, Some(face), at.with_x(20.0), at.with_x(21.0))
    };
    let lids = hinge(&mut rig, "lids", EYE);
    let dome: Vec<Vec2> =
        (0..=5).map(|row| Vec2::from_angle(PI * row as f32 / 10.0) * 1.1).collect();
    let lid = Mesh::lathe(14, &dome).turned(Vec3::X, 0.65).turned(Vec3::Z, 0.35);
    rig.attach(lids, hide(in_socket(lid.colored(rgb(0x8a1838)))));
    let jaws = [1.0, -1.0].map(|up: f32| {
        let jaw = hinge(&mut rig, if up > 0.0 { "upper" } else { "lower" }, BEAK);
        let hook = [
            vec3(0.0, 0.9 * up, 1.0),
            vec3(0.0, 1.1 * up, -1.8),
            vec3(0.0, -0.5 * up, -3.2 - 0.5 * up),
        ];
        rig.attach(
            jaw,
            hide(horn(hook[0], hook[1], hook[2], 1.6).stretched(vec3(1.6, 1.2, 1.2)).moved(BEAK)),
        );
        jaw
    });
    rig.skin(hide(Mesh::sculpt(vec3(-12.5, -2.0, -10.0), vec3(12.5, 36.5, 12.0), 1.0, flesh)), 3.0);

    let mut clip = |name, seconds, look: &dyn Fn(f32) -> Look| {
        rig.clip(name, seconds, |bone, phase| {
            let Look { lean, sway, swell, gape, shut, sunk } = look(phase);
            let tilt = |share: f32| Pose {
                turn: Quat::from_rotation_x(lean * share) * Quat::from_rotation_z(sway * share),
                ..Pose::REST
            };
            match bone {
                _ if bone == base => Pose { offset: Vec3::NEG_Y * 7.0 * sunk, ..Pose::REST },
                _ if bone == mantle => {
                    Pose { scale: vec3(1.0 + swell, 1.0, 1.0 + swell), ..tilt(0.7) }
                }
                _ if bone == face || bone == peak => tilt(1.0),
                _ if bone == lids => Pose::turned(Vec3::X, -1.7 * shut),
                _ => Pose::turned(Vec3::X, if bone == jaws[0] { 0.6 } else { -0.7 } * gape),
            }
        });
    };
    let wave = |phase: f32, times: f32| (TAU * times * phase).sin();
    let swell = |phase: f32| smoothstep(0.0, 0.2, phase) * smoothstep(1.0, 0.7, phase);
    clip("breathe", 3.5, &|t| Look {
        lean: 0.04 * wave(t + 0.2, 1.0),
        sway: 0.04 * wave(t, 1.0),
        swell: 0.07 * wave(t, 1.0),
        gape: 0.15 + 0.15 * wave(t, 2.0),
        shut: smoothstep(0.05, 0.0, (t - 0.6).abs()),
        ..Look::default()
    });
    clip("spit", 1.4, &|t| Look {
        lean: 0.25 * smoothstep(0.0, 0.6, t) - 0.45 * smoothstep(0.62, 0.75, t)
            + 0.2 * smoothstep(0.8, 1.0, t),
        swell: 0.3 * smoothstep(0.0, 0.6, t) * smoothstep(0.75, 0.65, t),
        gape: swell(t),
        ..Look::default()
    });
    clip("reel", 1.5, &|t| Look {
        lean: -0.1 + 0.1 * wave(t + 0.25, 1.0),
        sway: 0.14 * wave(t, 1.0),
        gape: 0.7,
        shut: 0.35,
        ..Look::default()
    });
    clip("roar", 2.2, &|t| Look {
        lean: 0.35 * swell(t),
        sway: 0.08 * wave(t, 7.0) * swell(t),
        swell: 0.2 * swell(t),
        gape: 1.2 * swell(t),
        shut: -0.2 * swell(t),
        ..Look::default()
    });
    clip("die", 4.0, &|t| Look {
        lean: 0.35 * swell(t) + 0.15 * t,
        sway: 0.15 * wave(t, 8.0) * (1.0 - t) + 0.4 * smoothstep(0.5, 1.0, t),
        swell: -0.25 * t,
        gape: 1.0,
        shut: smoothstep(0.55, 0.85, t),
        sunk: 0.6 * smoothstep(0.4, 1.0, t),
    });
    rig
}

/// `along` is 0 at the root and 1 at the tip.
fn arm_radius(along: f32) -> f32 {
    0.2 + 2.6 * (1.0 - along).powf(0.85)
}

pub fn arm() -> Rig {
    let mut rig = Rig::default();
    let place = |along: f32| Vec3::NEG_Z * ARM_LENGTH * along;
    let mut bones: Vec<Bone> = Vec::new();
    for index in 0..ARM_BONES {
        let [head, tail] = [index, index + 1].map(|joint| place(joint as f32 / ARM_BONES as f32));
        bones.push(rig.bone(&format!("joint{index}"), bones.last().copied(), head, tail));
    }
    let limb = Mesh::tube(9, 42, |t| (place(t), arm_radius(t))).painted(|vertex| {
        let band = 0.25 * (0.9 * vertex.position.z).sin();
        ramp(
            &[(-0.7, BELLY), (-0.2, 0xe85850), (0.3, HIDE), (1.2, DARK_HIDE)],
            vertex.normal.y + band,
        )
    });
    let sucker = |index: usize| {
        let along = 1.0 - (1.0 - (index as f32 + 4.0) / 36.0).powf(1.25);
        Mesh::lathe(6, &[(0.33, 0.85), (0.36, 1.14), (0.0, 1.0)].map(Vec2::from))
            .painted(|it| rgb(if it.position.xz().length() < 0.1 { 0x801838 } else { 0xffe4c8 }))
            .scaled(arm_radius(along))
            .turned(Vec3::Z, PI + [0.45, -0.45][index % 2])
            .moved(place(along))
    };
    rig.skin(hide(limb.with((0..30).map(sucker).collect())), 2.2);

    // A shape gives the arm's pitch and yaw at each point along it. A bone turns by the difference.
    let mut clip = |name, seconds, shape: &dyn Fn(f32, f32) -> Vec2| {
        rig.clip(name, seconds, |bone, phase| {
            let heading = |index: usize| {
                let angles = shape(index as f32 / (ARM_BONES - 1) as f32, phase);
                Quat::from_rotation_y(angles.y) * Quat::from_rotation_x(angles.x)
            };
            let index = bones.iter().position(|it| *it == bone).unwrap_or_default();
            let parent = index.checked_sub(1).map_or(Quat::IDENTITY, heading);
            Pose { turn: parent.inverse() * heading(index), ..Pose::REST }
        });
    };
    let wave = |along: f32, phase: f32| (TAU * (phase - 1.2 * along)).sin();
    let raised = |along: f32| 0.7 + 1.1 * smoothstep(0.0, 0.3, along) + 1.8 * along.powi(5);
    clip("wave", 3.0, &|s, t| {
        let rise = -0.15 + 1.6 * smoothstep(0.15, 0.5, s) - 4.5 * s.powi(6);
        vec2(rise + 0.6 * s * wave(s, t), 0.25 * wave(0.5 * s, t + 0.3))
    });
    clip("crawl", 3.0, &|s, t| {
        let hump = 0.45 * (TAU * 1.5 * s).sin() * (1.0 - s) - 0.12 + 3.6 * s.powi(5);
        vec2(hump + 0.15 * wave(s, t), 0.8 * s * wave(0.8 * s, t))
    });
    clip("rear", 0.4, &|s, t| vec2(raised(s) + 0.12 * s * wave(s, t), 0.0));
    clip("slam", 0.6, &|s, t| {
        let fallen = smoothstep(0.0, 0.55, t - 0.4 * s);
        vec2(raised(s).lerp(-0.08 * (1.0 - s), fallen), 0.0)
    });
    clip("flail", 0.8, &|s, t| {
        vec2(0.3 + 0.9 * s + 1.1 * s.sqrt() * wave(s, t), 0.5 * wave(s, t + 0.25))
    });
    clip("droop", 1.5, &|s, t| {
        vec2(-0.16 * (1.0 - s) + 0.12 * s * wave(s, t), 1.6 * s * (7.0 * s).sin())
    });
    rig
}
