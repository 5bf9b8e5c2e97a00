//! Props, a ship, and two models that move.

use cabinet_art::prelude::*;

pub fn rock() -> Model {
    let (lumps, facets) = (Noise3::new(1, 1.1), Noise3::new(2, 1.4));
    let rock = Mesh::icosphere(3)
        .displaced(|at| 0.3 * lumps.fbm(at, 4) + 0.4 * (facets.cells(at).f1 - 0.6))
        .stretched(vec3(0.6, 0.45, 0.5))
        .painted(|vertex| {
            rgb(0x94908c).lerp(rgb(0x6c8c40), smoothstep(0.7, 0.95, vertex.normal.y))
        });
    Model::new().with(Material::new("stone").glossy(0.1), rock).occluded(0.9)
}

pub fn vase() -> Model {
    const PROFILE: [(f32, f32); 9] = [
        (0.0, 0.0),
        (0.22, 0.0),
        (0.24, 0.1),
        (0.42, 0.5),
        (0.36, 0.8),
        (0.15, 1.0),
        (0.23, 1.2),
        (0.17, 1.19),
        (0.0, 0.8),
    ];
    let profile: Vec<_> =
        (0..=32).map(|step| spline(&PROFILE.map(Vec2::from), step as f32 / 32.0)).collect();
    let grip =
        [vec3(0.15, 1.05, 0.0), vec3(0.38, 1.1, 0.0), vec3(0.48, 0.9, 0.0), vec3(0.36, 0.7, 0.0)];
    let handles = Mesh::tube(8, 12, |t| (spline(&grip, t), 0.035)).mirrored();
    Model::new()
        .with(Material::new("glaze").glossy(0.6), Mesh::lathe(28, &profile).with(handles))
        .occluded(0.6)
}

/// A trefoil, coarse enough that shading by vertex and by pixel look different.
pub fn knot() -> Model {
    let path = |t: f32| {
        let (round, through) = (Vec2::from_angle(2.0 * TAU * t), Vec2::from_angle(3.0 * TAU * t));
        ((round * (0.65 + 0.3 * through.x)).yx().extend(0.35 * through.y), 0.2)
    };
    Model::new().with(Material::new("enamel").glossy(0.6), Mesh::tube(12, 96, path))
}

pub fn ship() -> Model {
    const SECTIONS: [(f32, f32, f32); 5] = [
        (-1.0, 0.02, 0.01),
        (-0.6, 0.13, 0.08),
        (0.0, 0.22, 0.15),
        (0.5, 0.22, 0.14),
        (0.7, 0.14, 0.1),
    ];
    let section = |step: i32| {
        let at = spline(&SECTIONS.map(Vec3::from), step as f32 / 12.0);
        oval(16, Vec3::Z * at.x, at.yz(), 2.6)
    };
    let wing = Mesh::slab(
        &[vec2(0.1, -0.25), vec2(0.9, 0.45), vec2(0.9, 0.7), vec2(0.1, 0.55)],
        0.05,
        0.06,
    )
    .turned(Vec3::X, PI / 2.0);
    let fin = wing
        .clone()
        .stretched(vec3(0.5, 0.8, 0.7))
        .turned(Vec3::Z, 1.2)
        .moved(vec3(0.1, 0.0, 0.25));
    let at_pod = |mesh: Mesh| mesh.turned(Vec3::X, PI / 2.0).moved(vec3(0.36, 0.0, 0.1)).mirrored();
    let pod = Mesh::lathe(
        14,
        &[(0.0, 0.0), (0.08, 0.0), (0.12, 0.15), (0.12, 0.55), (0.09, 0.7), (0.0, 0.6)]
            .map(Vec2::from),
    );
    let canopy = Mesh::icosphere(2).stretched(vec3(0.12, 0.11, 0.32)).moved(vec3(0.0, 0.1, -0.12));
    Model::new()
        .with(
            Material::new("hull").colored(rgb(0xe8e8f0)).glossy(0.5),
            Mesh::loft(&Vec::from_iter((0..=12).map(section))),
        )
        .with(Material::new("wings").colored(rgb(0xf05030)).glossy(0.5), wing.with(fin).mirrored())
        .with(Material::new("pods").colored(rgb(0x505868)).glossy(0.5), at_pod(pod.creased(40.0)))
        .with(Material::new("canopy").colored(rgb(0x103050)).glossy(0.8), canopy)
        .with(
            Material::new("jets").glowing(rgb(0x50c0ff) * 4.0),
            at_pod(Mesh::icosphere(1).scaled(0.07).moved(Vec3::Y * 0.68)),
        )
        .occluded(0.6)
}

/// Stiff parts on nodes, with the clip `turn`.
pub fn windmill() -> Rig {
    let hub = vec3(0.0, 2.75, -0.85);
    let round = |profile: &[(f32, f32)], color| {
        Mesh::lathe(10, &Vec::from_iter(profile.iter().copied().map(Vec2::from)))
            .flat()
            .colored(rgb(color))
    };
    let plank =
        |size: Vec3, at: Vec3, color| Mesh::cuboid(size, 0.015).moved(at).colored(rgb(color));
    let tower = round(&[(1.0, 0.0), (0.98, 0.3), (0.9, 0.3)], 0x908880)
        .with(round(&[(0.92, 0.3), (0.6, 2.5)], 0xf4ead8))
        .with(round(&[(0.0, 2.5), (0.78, 2.45), (0.6, 3.0), (0.0, 3.5)], 0xc04830))
        .with(plank(vec3(0.42, 0.8, 0.3), vec3(0.0, 0.42, -0.86), 0x5c3c24))
        .with(plank(vec3(0.25, 0.35, 0.2), vec3(0.0, 1.6, -0.66), 0x304860));
    let rungs: Mesh = (0..6)
        .map(|rung| {
            plank(vec3(0.5, 0.04, 0.04), vec3(0.22, 0.5 + 0.24 * rung as f32, 0.0), 0x7c5434)
        })
        .collect();
    let sail = plank(vec3(0.08, 1.85, 0.08), Vec3::Y * 0.9, 0x7c5434)
        .with(plank(vec3(0.42, 1.25, 0.03), vec3(0.24, 1.1, 0.02), 0xfff8e8))
        .with(rungs);
    let axle = plank(vec3(0.2, 0.2, 0.5), Vec3::Z * 0.15, 0x5c3c24);
    let sails: Mesh =
        (0..4).map(|arm| sail.clone().turned(Vec3::Z, TAU * arm as f32 / 4.0)).collect();

    let mut rig = Rig::default();
    let base = rig.bone("tower", None, Vec3::ZERO, Vec3::Y);
    let wheel = rig.bone("sails", Some(base), hub, hub + Vec3::Z);
    rig.attach(base, Model::new().with(Material::new("tower"), tower));
    rig.attach(wheel, Model::new().with(Material::new("sails"), sails.with(axle).moved(hub)));
    rig.clip("turn", 6.0, |bone, phase| {
        if bone == wheel { Pose::turned(Vec3::Z, TAU * phase) } else { Pose::REST }
    });
    rig
}

/// A walking radish with a skin, and the clips `walk` and `wave`.
pub fn sprout() -> Rig {
    let (shoulder, hand) = (vec3(0.36, 0.78, 0.0), vec3(0.78, 0.7, 0.0));
    let (hip, foot) = (vec3(0.19, 0.42, 0.0), vec3(0.21, 0.08, 0.0));
    let (neck, crown) = (Vec3::Y * 0.85, Vec3::Y * 1.3);
    let flesh = |at: Vec3| {
        let pair = at.with_x(at.x.abs());
        let bulb = solid::ellipsoid(at - Vec3::Y * 0.82, vec3(0.43, 0.5, 0.4));
        let limbs = solid::limb(pair, shoulder, hand, 0.075, 0.09)
            .min(solid::limb(pair, hip, foot, 0.11, 0.08));
        let shoe = solid::ellipsoid(pair - foot + Vec3::Z * 0.06, vec3(0.11, 0.08, 0.17));
        let color = ramp(&[(0.45, 0xfff0e0), (0.85, 0xf87890), (1.25, 0xd02860)], at.y);
        Clay::new(flat::blend(bulb, flat::blend(limbs, shoe, 0.06), 0.1), color)
    };
    let leaf = |index: i32| {
        let blade = Mesh::tube(8, 10, |t| {
            (vec3(0.0, 0.6 * t - 0.15 * t * t, 0.35 * t * t), 0.02 + 0.13 * (PI * t * t).sin())
        });
        blade
            .stretched(vec3(1.0, 1.0, 0.8))
            .turned(Vec3::Y, TAU * index as f32 / 3.0)
            .moved(crown - Vec3::Y * 0.03)
    };
    let eye = |radius: f32, at: Vec3, color| {
        Mesh::icosphere(2).scaled(radius).moved(at).colored(rgb(color)).mirrored()
    };
    let smile = Mesh::tube(6, 8, |t| {
        (vec3(0.2 * t - 0.1, 0.8 - 0.05 * (PI * t).sin(), -0.39 - 0.01 * (PI * t).sin()), 0.016)
    });
    let face = eye(0.1, vec3(0.15, 0.97, -0.31), 0xffffff).with(eye(
        0.055,
        vec3(0.15, 0.97, -0.375),
        0x181028,
    ));

    let mut rig = Rig::default();
    let body = rig.bone("body", None, Vec3::Y * 0.55, neck);
    let head = rig.bone("head", Some(body), neck, crown);
    let leaves = rig.bone("leaves", Some(head), crown + Vec3::Y * 0.05, crown + Vec3::Y * 0.5);
    let mut pair = |name: &str, from: Vec3, to: Vec3| {
        [("right", 1.0), ("left", -1.0)].map(|(side, x)| {
            rig.bone(
                &format!("{side} {name}"),
                Some(body),
                from.with_x(from.x * x),
                to.with_x(to.x * x),
            )
        })
    };
    let (arms, legs) =
        (pair("arm", shoulder + Vec3::X * 0.12, hand), pair("leg", hip - Vec3::Y * 0.08, foot));
    let skin = Mesh::sculpt(vec3(-0.9, 0.0, -0.45), vec3(0.9, 1.35, 0.45), 0.045, flesh);
    rig.skin(Model::new().with(Material::new("skin").glossy(0.4), skin).occluded(0.5), 0.2);
    rig.attach(
        head,
        Model::new()
            .with(Material::new("face").glossy(0.8), face.with(smile.colored(rgb(0x601028)))),
    );
    rig.attach(
        leaves,
        Model::new()
            .with(Material::new("leaves").colored(rgb(0x58b840)), (0..3).map(leaf).collect()),
    );

    let side = |pair: [Bone; 2], bone| if bone == pair[0] { 1.0 } else { -1.0 };
    rig.clip("walk", 0.8, |bone, phase| {
        let swing = (TAU * phase).sin();
        match bone {
            _ if legs.contains(&bone) => Pose::turned(Vec3::X, 0.8 * swing * side(legs, bone)),
            _ if arms.contains(&bone) => Pose::turned(vec3(0.0, -swing, -side(arms, bone)), 0.9),
            _ if bone == body => Pose {
                offset: Vec3::Y * 0.05 * (1.0 - swing * swing),
                ..Pose::turned(Vec3::Z, 0.08 * swing)
            },
            _ if bone == leaves => Pose::turned(Vec3::Z, -0.3 * (TAU * phase).cos()),
            _ => Pose::REST,
        }
    });
    rig.clip("wave", 1.0, |bone, phase| match bone {
        _ if bone == arms[0] => Pose::turned(Vec3::Z, 1.0 + 0.35 * (2.0 * TAU * phase).sin()),
        _ if bone == arms[1] => Pose::turned(Vec3::Z, 0.8),
        _ if bone == body || bone == leaves => {
            Pose::turned(Vec3::Z, 0.1 + 0.08 * (TAU * phase).sin())
        }
        _ => Pose::REST,
    });
    rig
}
