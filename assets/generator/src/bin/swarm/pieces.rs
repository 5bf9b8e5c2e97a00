//! What the town's models are built of. Each has as few triangles as it can.

use cabinet_art::prelude::*;

use crate::atlas::Patch;

pub fn matt(texture: &str, mesh: Mesh) -> Model {
    Model::new().with(Material::new("paint").glossy(0.0).textured(texture), mesh)
}

/// It is darker towards the ground, which stands in for a shadow.
pub fn still(mesh: Mesh) -> Rig {
    let mesh = mesh.edited(|it| it.color *= 0.7 + 0.3 * smoothstep(0.0, 1.2, it.position.y));
    Rig::still("model", matt("atlas.jpg", mesh))
}

/// From its front, `right` runs to the right and `down` downwards.
pub fn panel(patch: Patch, top_left: Vec3, right: Vec3, down: Vec3) -> Mesh {
    patch.on(Mesh::sheet(1, 1, |uv| top_left + right * uv.x + down * uv.y))
}

/// A box with no bottom.
pub fn block(patch: Patch, middle: Vec3, size: Vec3) -> Mesh {
    let corner = vec3(-0.5, 0.5, 0.5);
    let side = panel(patch, corner, Vec3::X, Vec3::NEG_Y);
    let sides = (0..4).map(|quarter| side.clone().turned(Vec3::Y, quarter as f32 * PI / 2.0));
    let top = panel(patch, corner - Vec3::Z, Vec3::X, Vec3::Z);
    sides.chain([top]).collect::<Mesh>().stretched(size).moved(middle)
}

/// A profile of (radius, height) points, spun round Y.
pub fn spun(patch: Patch, sides: usize, profile: &[(f32, f32)]) -> Mesh {
    patch.on(Mesh::lathe(sides, &Vec::from_iter(profile.iter().copied().map(Vec2::from))))
}

/// Two slopes whose ridge runs along X, in panels about `bay` wide. `size.y` is its rise.
pub fn roof(patch: Patch, eaves: f32, size: Vec3, bay: f32) -> Mesh {
    const THICKNESS: f32 = 0.05;
    let (bays, fall) = ((size.x / bay).round(), vec3(0.0, -size.y, size.z / 2.0));
    let ridge = vec3(-size.x / 2.0, eaves + size.y, 0.0);
    let (along, depth) = (Vec3::X * size.x, Vec3::NEG_Y * THICKNESS * size.z);
    let panels = (0..bays as u32)
        .map(|bay| panel(patch, ridge + along * bay as f32 / bays, along / bays, fall));
    let boards = [
        panel(Patch::Bark, ridge + fall, along, depth),
        panel(Patch::Bark, ridge, fall, depth),
        panel(Patch::Bark, ridge + along + fall, -fall, depth),
        panel(Patch::Bark, ridge + depth, along, fall).flipped(),
    ];
    let slope: Mesh = panels.chain(boards).collect();
    slope.clone().turned(Vec3::Y, PI).with(slope)
}
