//! The weapons and the hands that hold them, in metres. Each has its grip at the origin.

use cabinet_art::prelude::*;

/// Turned on a lathe along the line of fire: (radius, metres ahead) from back to front.
pub fn barrel(sides: usize, profile: &[(f32, f32)]) -> Mesh {
    let profile = Vec::from_iter(profile.iter().copied().map(Vec2::from));
    Mesh::lathe(sides, &profile).turned(Vec3::X, -PI / 2.0).creased(40.0)
}

/// A closed rod from `back` to `front` metres ahead.
fn rod(sides: usize, radius: f32, back: f32, front: f32) -> Mesh {
    let bevel = 0.003;
    let inner = radius - bevel;
    barrel(
        sides,
        &[
            (0.0, back),
            (inner, back),
            (radius, back + bevel),
            (radius, front - bevel),
            (inner, front),
            (0.0, front),
        ],
    )
}

fn block(size: Vec3, middle: Vec3) -> Mesh {
    Mesh::cuboid(size, 0.22 * size.min_element()).moved(middle)
}

/// A smooth piece of wood through sections of (height, metres ahead, half width, half height).
fn carved(sections: &[(f32, f32, f32, f32)]) -> Mesh {
    let ring = |&(y, ahead, wide, high): &(f32, f32, f32, f32)| {
        oval(14, vec3(0.0, y, -ahead), vec2(wide, high), 2.8)
    };
    Mesh::loft(&Vec::from_iter(sections.iter().map(ring)))
}

fn grip() -> Mesh {
    Mesh::tube(10, 5, |t| (vec3(0.0, 0.05 - 0.12 * t, -0.015 + 0.04 * t), 0.016 + 0.005 * t))
}

fn guard() -> Mesh {
    Mesh::tube(6, 14, |t| {
        (vec3(0.0, 0.025 + 0.02 * (TAU * t).sin(), -0.055 + 0.026 * (TAU * t).cos()), 0.003)
    })
}

fn gun(steel: Mesh, brass: Mesh, (color, rest): (u32, Mesh)) -> Model {
    // Tops are painted brighter, so that shapes read in a room with no light but the ambient.
    let lit = |mesh: Mesh| {
        mesh.painted(|vertex| {
            let facing = vertex.normal.dot(vec3(-0.45, 0.85, 0.25)).max(0.0);
            vertex.color * (0.1 + 0.25 * facing + 0.65 * facing.powi(10))
        })
    };
    Model::new()
        .with(Material::new("steel").colored(rgb(0x9aa2b4)).glossy(0.6).metallic(0.8), lit(steel))
        .with(Material::new("brass").colored(rgb(0xffc860)).glossy(0.65).metallic(1.0), lit(brass))
        .with(Material::new("stock").colored(rgb(color)).glossy(0.4), lit(rest))
        .occluded(0.7)
}

/// A heavy revolver.
pub fn pistol() -> Model {
    let bore = Vec3::Y * 0.085;
    let drum = Vec3::Y * 0.072;
    let round = |part: Mesh| -> Mesh {
        (0..6)
            .map(|sixth| part.clone().turned(Vec3::Z, TAU * sixth as f32 / 6.0).moved(drum))
            .collect()
    };
    let steel = [
        rod(8, 0.014, 0.09, 0.26).turned(Vec3::Z, PI / 8.0).moved(bore),
        rod(8, 0.008, 0.09, 0.21).moved(Vec3::Y * 0.064),
        rod(12, 0.022, 0.035, 0.092).moved(drum),
        round(rod(8, 0.0105, 0.032, 0.088).moved(Vec3::X * 0.018)),
        block(vec3(0.016, 0.008, 0.1), vec3(0.0, 0.102, -0.065)),
        block(vec3(0.022, 0.06, 0.034), vec3(0.0, 0.068, -0.011)),
        block(vec3(0.02, 0.016, 0.1), vec3(0.0, 0.044, -0.055)),
        block(vec3(0.008, 0.034, 0.008), Vec3::ZERO)
            .turned(Vec3::X, 0.7)
            .moved(vec3(0.0, 0.102, 0.012)),
    ];
    let brass = [
        guard(),
        round(rod(8, 0.007, 0.029, 0.04).moved(Vec3::X * 0.018)),
        rod(12, 0.0165, 0.24, 0.264).moved(bore),
        rod(12, 0.016, 0.115, 0.125).moved(bore),
        block(vec3(0.004, 0.016, 0.018), vec3(0.0, 0.107, -0.25)),
    ];
    gun(steel.into_iter().collect(), brass.into_iter().collect(), (0xb06838, grip()))
}

/// Two barrels side by side.
pub fn shotgun() -> Model {
    let pair = |part: Mesh| part.moved(vec3(0.0175, 0.075, 0.0)).mirrored();
    let steel = [
        pair(rod(14, 0.018, 0.15, 0.67)),
        block(vec3(0.008, 0.006, 0.5), vec3(0.0, 0.091, -0.41)),
        pair(
            block(vec3(0.009, 0.04, 0.01), Vec3::ZERO)
                .turned(Vec3::X, 0.6)
                .moved(vec3(0.003, 0.022, -0.075)),
        ),
    ];
    let brass = [
        guard(),
        block(vec3(0.066, 0.056, 0.085), vec3(0.0, 0.063, -0.115)),
        pair(
            rod(14, 0.02, 0.64, 0.675)
                .with(rod(14, 0.0198, 0.44, 0.455))
                .with(rod(14, 0.0198, 0.23, 0.24)),
        ),
        Mesh::icosphere(1).scaled(0.006).moved(vec3(0.0, 0.099, -0.655)),
    ];
    let stock = [
        (-0.02, -0.26, 0.02, 0.06),
        (0.005, -0.1, 0.019, 0.038),
        (0.03, 0.0, 0.017, 0.024),
        (0.056, 0.08, 0.028, 0.028),
    ];
    let fore_end =
        [(0.05, 0.16, 0.034, 0.024), (0.05, 0.3, 0.038, 0.026), (0.056, 0.46, 0.03, 0.018)];
    gun(
        steel.into_iter().collect(),
        brass.into_iter().collect(),
        (0xc07440, carved(&stock).with(carved(&fore_end))),
    )
}

/// A hand cannon with a flared mouth.
pub fn launcher() -> Model {
    let bore = Vec3::Y * 0.13;
    let mouth = [
        (0.052, 0.46),
        (0.058, 0.53),
        (0.082, 0.6),
        (0.086, 0.615),
        (0.072, 0.615),
        (0.04, 0.5),
        (0.0, 0.5),
    ];
    let breech =
        [(0.0, -0.1), (0.02, -0.1), (0.045, -0.08), (0.058, -0.04), (0.058, 0.03), (0.05, 0.03)];
    let sight = Mesh::tube(6, 16, |t| ((Vec2::from_angle(TAU * t) * 0.018).extend(0.0), 0.003));
    let rivets = |ahead: f32| -> Mesh {
        let rivet = Mesh::icosphere(1).scaled(0.005).moved(vec3(0.059, 0.0, -ahead));
        (0..12).map(|hour| rivet.clone().turned(Vec3::Z, TAU * hour as f32 / 12.0)).collect()
    };
    let steel = [
        barrel(20, &breech).with(rivets(0.15)).with(rivets(0.32)).moved(bore),
        block(vec3(0.03, 0.06, 0.2), vec3(0.0, 0.065, -0.06)),
        block(vec3(0.012, 0.014, 0.3), vec3(0.0, 0.19, -0.24)),
        grip(),
    ];
    let brass = [
        guard(),
        barrel(20, &mouth)
            .with(rod(20, 0.059, 0.13, 0.17))
            .with(rod(20, 0.059, 0.3, 0.34))
            .moved(bore),
        sight.moved(vec3(0.0, 0.214, -0.37)),
    ];
    gun(
        steel.into_iter().collect(),
        brass.into_iter().collect(),
        (0x509888, rod(20, 0.054, 0.0, 0.48).moved(bore)),
    )
}

/// Four barrels that turn, fed from a drum.
pub fn nailer() -> Model {
    let bore = Vec3::Y * 0.1;
    let barrels = (0..4).map(|quarter| {
        rod(6, 0.012, 0.2, 0.6)
            .moved(Vec3::X * 0.024)
            .turned(Vec3::Z, PI / 2.0 * (quarter as f32 + 0.5))
    });
    let steel = [
        barrels.collect::<Mesh>().moved(bore),
        Mesh::cuboid(vec3(0.016, 0.02, 0.2), 0.0).moved(vec3(0.0, 0.158, -0.12)),
        Mesh::cuboid(vec3(0.04, 0.04, 0.42), 0.0).moved(vec3(0.0, 0.05, -0.19)),
    ];
    let drum =
        rod(12, 0.062, -0.025, 0.025).turned(Vec3::Y, PI / 2.0).moved(vec3(-0.065, 0.095, -0.17));
    let bands = rod(10, 0.043, 0.52, 0.55)
        .with(rod(10, 0.043, 0.36, 0.38))
        .with(rod(10, 0.054, 0.24, 0.27));
    let fins = (0..5).map(|fin| rod(10, 0.05, 0.03 + 0.04 * fin as f32, 0.045 + 0.04 * fin as f32));
    let case = barrel(10, &[(0.0, -0.04), (0.03, -0.03), (0.04, 0.02), (0.04, 0.25)]).moved(bore);
    gun(
        steel.into_iter().chain([fins.collect::<Mesh>().moved(bore)]).collect(),
        bands.moved(bore).with(drum),
        (0x506838, case.with(grip())),
    )
}

/// A rod of lightning in brass coils, with a fork at its end.
pub fn lance() -> Model {
    let bore = Vec3::Y * 0.1;
    let coils = (0..5).map(|coil| {
        let (radius, ahead) = (0.058 - 0.005 * coil as f32, 0.12 + 0.085 * coil as f32);
        barrel(10, &[(0.02, ahead), (radius, ahead + 0.008), (0.02, ahead + 0.022)])
    });
    let prong = Mesh::tube(4, 5, |t| {
        (vec3(0.02 + 0.04 * (2.4 * t).sin(), 0.0, -0.5 - 0.24 * t), 0.012 - 0.01 * t)
    });
    let breech =
        barrel(10, &[(0.0, -0.05), (0.02, -0.04), (0.034, 0.0), (0.034, 0.05), (0.02, 0.07)]);
    let stock = Mesh::cuboid(vec3(0.036, 0.03, 0.48), 0.0).moved(vec3(0.0, 0.045, -0.22));
    let core = Material::new("core").colored(rgb(0x80d0ff)).glowing(rgb(0x50a8ff) * 1.5);
    gun(
        breech.with(prong.mirrored()).moved(bore),
        coils.collect::<Mesh>().moved(bore),
        (0x504068, stock.with(grip())),
    )
    .with(core, barrel(6, &[(0.021, 0.06), (0.021, 0.54), (0.0, 0.62)]).moved(bore))
}

/// A gloved right hand round the grip, and a left one under `fore_end`, if there is one.
pub fn hands(fore_end: Option<Vec3>) -> Model {
    let leather = |distance: f32| Clay::new(distance, rgb(0x6c4c30));
    let arm = |wrist: Vec3, way: Vec3| {
        let part = |color: u32, profile: &[(f32, f32)]| barrel(12, profile).colored(rgb(color));
        let arm = part(0x6c4c30, &[(0.02, -0.02), (0.029, 0.0), (0.031, 0.03)])
            .with(part(0xa08040, &[(0.03, 0.025), (0.038, 0.028), (0.039, 0.045), (0.03, 0.048)]))
            .with(part(0x384050, &[(0.03, 0.045), (0.043, 0.07), (0.05, 0.2), (0.06, 0.4)]));
        let turn = Quat::from_rotation_arc(Vec3::NEG_Z, way.normalize());
        arm.transformed(Affine3A::from_rotation_translation(turn, wrist))
    };
    let fingers = |at: Vec3, finger: &dyn Fn(f32) -> [Vec3; 3]| {
        let bent = |[root, knuckle, tip]: [Vec3; 3]| {
            solid::limb(at, root, knuckle, 0.012, 0.011)
                .min(solid::limb(at, knuckle, tip, 0.011, 0.009))
        };
        [0.0, 1.0, 2.0, 3.0].map(|number| bent(finger(number))).into_iter().fold(f32::MAX, f32::min)
    };
    let right = |at: Vec3| {
        let curl = |number: f32| {
            [vec3(0.028, 0.0, -0.005), vec3(0.008, 0.0, -0.04), vec3(-0.022, 0.0, -0.025)]
                .map(|joint| joint + vec3(0.0, 0.02 - 0.021 * number, 0.007 * number))
        };
        let thumb =
            solid::limb(at, vec3(-0.006, 0.018, 0.032), vec3(-0.025, 0.036, -0.022), 0.018, 0.011);
        leather(solid::ellipsoid(at - vec3(0.014, -0.008, 0.026), vec3(0.028, 0.046, 0.038)))
            .blend(leather(thumb.min(fingers(at, &curl))), 0.008)
    };
    let left = |at: Vec3| {
        let cup = |number: f32| {
            [vec3(-0.02, -0.02, 0.0), vec3(-0.047, 0.004, -0.006), vec3(-0.046, 0.036, -0.014)]
                .map(|joint| joint + Vec3::Z * (0.033 - 0.023 * number))
        };
        leather(solid::ellipsoid(at - vec3(-0.008, -0.026, 0.01), vec3(0.038, 0.022, 0.052)))
            .blend(leather(fingers(at, &cup)), 0.008)
    };
    let sculpt = |hand: &dyn Fn(Vec3) -> Clay| {
        Mesh::sculpt(Vec3::splat(-0.08), Vec3::splat(0.08), 0.006, hand)
    };
    let right = sculpt(&right).with(arm(vec3(0.018, -0.02, 0.055), vec3(0.3, -0.45, 1.0)));
    let left = sculpt(&left).with(arm(vec3(-0.02, -0.04, 0.045), vec3(-0.45, -0.75, 0.6)));
    let both = right.with(fore_end.map_or_else(Mesh::default, |place| left.moved(place)));
    let lit = both.painted(|vertex| {
        vertex.color * (0.4 + 0.6 * vertex.normal.dot(vec3(-0.45, 0.85, 0.25)).max(0.0))
    });
    Model::new().with(Material::new("glove"), lit).occluded(0.8)
}
