//! The platformer's two levels. Gems are marked in the order in which they can be reached.

mod scenery;

use cabinet_art::prelude::*;

use scenery::Scenery;

/// A gem floats so high over the ground.
const HOVER: Vec3 = vec3(0.0, 0.9, 0.0);

pub fn gem() -> Rig {
    let cut = [(0.0, -0.36), (0.3, 0.08), (0.19, 0.24), (0.0, 0.24)].map(Vec2::from);
    let glass =
        Material::new("gem").colored(rgb(0x35c8ff)).glowing(0.45 * rgb(0x1a8cff)).glossy(0.85);
    Rig::still("gem", Model::new().with(glass, Mesh::lathe(6, &cut).flat()))
}

/// A level's goal. It lies across Z.
pub fn ring() -> Rig {
    let round = |turns: f32| Vec2::from_angle(TAU * turns).extend(0.0);
    let ray = |number: u32| {
        Mesh::tube(4, 1, move |t| (round(number as f32 / 8.0) * (1.15 + 0.4 * t), 0.14 * (1.0 - t)))
    };
    let ring = Mesh::tube(8, 32, |t| (round(t) * 1.1, 0.1)).with((0..8).map(ray).collect());
    let light = Material::new("light").colored(rgb(0xffd04a)).glowing(1.6 * rgb(0xffa81e));
    Rig::still("ring", Model::new().with(light, ring))
}

pub fn meadow() -> Rig {
    let mut it = Scenery::new(1, [0x6cbf3f, 0x9ad64e], [0x4fae45, 0xf59ab8, 0x79c444]);
    it.island(Vec3::ZERO, 15.5);
    it.paving(vec3(0.0, 0.0, 5.2), vec2(3.0, 11.4));
    it.wall(vec3(0.0, 2.4, -8.0), vec3(11.0, 2.4, 7.0));
    it.stairs(vec3(0.0, 0.0, -0.5), 4.0, 2.4);
    for side in [-1.0, 1.0] {
        it.battlements(vec3(5.25 * side, 2.4, -4.8), vec3(5.25 * side, 2.4, -11.2));
        it.battlements(vec3(2.6 * side, 2.4, -4.8), vec3(3.9 * side, 2.4, -4.8));
        it.turret(vec3(6.3 * side, 0.0, -11.3), 1.3, 5.0);
    }
    it.wall(vec3(0.0, 7.4, -13.0), vec3(5.0, 9.0, 5.0));
    it.battlements(vec3(-2.2, 7.4, -10.8), vec3(-2.2, 7.4, -15.2));
    let stones = [vec3(6.2, 7.6, -15.0), vec3(11.0, 7.8, -14.5)];
    stones.into_iter().for_each(|stone| it.island(stone, 1.7));
    let end = vec3(17.6, 8.0, -11.5);
    it.island(end, 4.0);
    it.tree(end + vec3(1.6, 0.0, -2.4), 0.8);
    for (x, z, size) in [
        (-9.0, 6.0, 1.2),
        (-11.5, -1.0, 1.0),
        (10.5, 5.5, 1.1),
        (11.5, -3.0, 0.9),
        (-9.5, -7.0, 0.8),
        (7.0, 11.0, 0.7),
    ] {
        it.tree(vec3(x, 0.0, z), size);
    }
    it.distant_islands();

    let mut rig = Rig::still("Meadow", it.model());
    rig.mark("Spawn", vec3(0.0, 0.05, 8.0), 0.0, &[]);
    let says = "At last, {name}! The boars have taken our keep, high on the next island.\n\
        Gather the gems on your way up, and ride the lift to the tower. The ring of light will carry you on.";
    rig.mark("Elder", vec3(-2.3, 0.0, 3.6), 3.6, &[("says", says)]);
    rig.mark("Guard", vec3(3.0, 2.4, -9.0), PI, &[]);
    rig.mark("Lift", vec3(0.0, 2.5, -9.15), 0.0, &[("rise", "4.8")]);
    rig.mark("Goal", end + vec3(0.6, 1.4, 0.4), 1.1, &[]);
    pile(&mut rig, vec3(5.6, 0.0, 2.0));
    let gems =
        [vec3(0.0, 0.0, 3.0), vec3(4.0, 0.0, 5.0), vec3(0.0, 2.4, -5.5), vec3(0.0, 7.4, -13.4)];
    gems.into_iter().chain(stones).for_each(|at| rig.mark("Gem", at + HOVER, 0.0, &[]));
    rig
}

pub fn keep() -> Rig {
    let mut it = Scenery::new(2, [0x86a83c, 0xbfc24e], [0xf08a2c, 0xe2512f, 0xf6bd3a]);
    it.island(Vec3::ZERO, 19.0);
    it.paving(Vec3::ZERO, Vec2::splat(14.0));
    it.paving(vec3(0.0, 0.0, 11.5), vec2(3.0, 9.0));
    it.wall(vec3(0.0, 3.0, -9.0), vec3(22.0, 3.0, 4.0));
    it.battlements(vec3(-9.0, 3.0, -10.7), vec3(9.0, 3.0, -10.7));
    for side in [-1.0, 1.0] {
        it.wall(vec3(9.0 * side, 3.0, 0.0), vec3(4.0, 3.0, 14.0));
        it.battlements(vec3(10.7 * side, 3.0, -9.0), vec3(10.7 * side, 3.0, 6.5));
        it.turret(vec3(11.5 * side, 0.0, -11.5), 2.0, 7.0);
    }
    it.turret(vec3(-9.0, 0.0, 9.0), 2.5, 6.5);
    it.stairs(vec3(-4.0, 0.0, -2.0), 3.6, 3.0);
    it.wall(vec3(9.0, 9.0, 9.5), vec3(5.0, 9.5, 5.0));
    it.battlements(vec3(11.2, 9.0, 7.3), vec3(11.2, 9.0, 11.7));
    let stones = [vec3(3.0, 9.2, 9.5), vec3(-1.2, 9.4, 7.0), vec3(-3.4, 9.6, 2.6)];
    stones.into_iter().for_each(|stone| it.island(stone, 1.6));
    let end = vec3(-1.5, 9.8, -3.6);
    it.island(end, 3.2);
    for (x, z, size) in [
        (-6.0, 15.0, 0.9),
        (7.0, 15.5, 0.8),
        (-15.0, 3.0, 1.2),
        (15.0, -2.0, 1.1),
        (0.0, -15.0, 1.4),
    ] {
        it.tree(vec3(x, 0.0, z), size);
    }
    it.distant_islands();

    let mut rig = Rig::still("Keep", it.model());
    rig.mark("Spawn", vec3(0.0, 0.05, 14.5), 0.0, &[]);
    let says = "Mind yourself, {name}. Three boars walk these walls, and they know every stair.";
    rig.mark("Elder", vec3(2.2, 0.0, 11.0), 2.6, &[("says", says)]);
    for post in [vec3(3.0, 0.05, -4.0), vec3(-9.0, 3.0, 2.0), vec3(9.0, 3.0, -2.0)] {
        rig.mark("Guard", post, PI, &[]);
    }
    rig.mark("Lift", vec3(8.8, 3.1, 5.65), 0.0, &[("rise", "5.8")]);
    rig.mark("Goal", end + vec3(0.2, 1.4, -0.6), 0.0, &[]);
    pile(&mut rig, vec3(4.6, 0.05, -0.5));
    let gems = [
        vec3(0.0, 0.0, 9.0),
        vec3(0.0, 0.0, 2.0),
        vec3(-4.0, 3.0, -8.5),
        vec3(8.6, 3.0, -8.5),
        vec3(8.6, 3.0, 1.0),
        vec3(8.8, 9.0, 9.5),
    ];
    gems.into_iter().chain(stones).for_each(|at| rig.mark("Gem", at + HOVER, 0.0, &[]));
    rig
}

/// Six crates.
fn pile(rig: &mut Rig, foot: Vec3) {
    for (row, column) in
        (0..3).flat_map(|row| (row..3).map(move |column| (row as f32, column as f32)))
    {
        let place = vec3(1.1 * (column - 1.0 - row / 2.0), row + 0.5, 0.0);
        rig.mark("Crate", foot + place, 0.06 * (column - row), &[]);
    }
}
