//! A classic dungeon's walls, floors and ceilings, and what is fixed to them.

use std::f32::consts::TAU;

use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::lighting::{self, FLAME_STAND_OFF, TORCH_HEIGHT, light, tint};
use super::{Sight, is_plain};
use crate::dungeon::{Doorway, Dungeon};
use crate::tiles::{TILE, TILES, Tile, WALL_HEIGHT};

/// The width of wall or floor that a texture covers.
pub const TEXTURE_METRES: f32 = 2.0 * TILE;
/// Light is worked out at so many places along a tile's side.
const SAMPLES: u32 = 3;
/// Further off than these, a torch is only a glow, and is not heard.
const FLAME_METRES: f32 = 24.0;
const CRACKLE_METRES: f32 = 5.0;
const TORCH_REACH: f32 = 7.5;
const FLAME: Particles = Particles::FIRE
    .count(12)
    .life(0.55)
    .colors(Color::WHITE, Color::hex(0xa09080), Color::hex(0x403028))
    .glow(0.0);

pub fn draw(frame: &mut Frame, dungeon: &Dungeon, sight: &Sight) {
    for room in (0..dungeon.rooms.len()).filter(|room| sight.rooms[*room]) {
        frame.cached((dungeon.plan, room, is_plain(frame)), |frame| {
            shell(frame, dungeon, room, &dungeon.rooms[room].tiles().collect::<Vec<_>>());
            furnish(frame, dungeon, room);
        });
        flames(frame, dungeon, room);
    }
    for doorway in &dungeon.doorways {
        if doorway.rooms.iter().any(|room| sight.rooms[*room]) {
            let key = (dungeon.plan, doorway.tile, is_plain(frame));
            frame.cached(key, |frame| passage(frame, dungeon, doorway));
        }
    }
}

/// The walls, floor and ceiling of some tiles, in a room's stone.
fn shell(frame: &Frame, dungeon: &Dungeon, room: usize, tiles: &[Tile]) {
    let theme = lighting::theme(dungeon, room);
    let surfaces: [(&str, &[Vec3]); 3] = [
        (theme.wall, &Tiles::STEPS.map(|step| lifted(step.as_vec2(), 0.0))),
        (theme.floor, &[Vec3::Y]),
        ("ceiling.jpg", &[Vec3::NEG_Y]),
    ];
    for (texture, normals) in surfaces {
        let make = || {
            let mut mesh = Mesh::default();
            for (tile, normal) in
                tiles.iter().flat_map(|tile| normals.iter().map(move |it| (*tile, *it)))
            {
                if normal.y != 0.0 || !dungeon.map.is_open(tile - normal.xz().as_ivec2()) {
                    panel(&mut mesh, dungeon, tile, normal);
                }
            }
            mesh
        };
        stone(frame, frame.mesh((dungeon.plan, tiles[0], texture), Vec3::ZERO, make), texture);
    }
}

/// Gives a mesh a texture of stone, and above quality low its relief.
pub fn stone(frame: &Frame, mesh: plugin_api::Object, texture: &str) {
    let stone = mesh.texture(texture).gloss(0.0);
    if !is_plain(frame) {
        stone.normal_map(&texture.replace('.', "-normals."));
    }
}

/// One of the six sides of the space over a tile, seen from within.
fn panel(mesh: &mut Mesh, dungeon: &Dungeon, tile: Tile, normal: Vec3) {
    let size = vec3(TILE, WALL_HEIGHT, TILE);
    let middle = lifted(TILES.center(tile), WALL_HEIGHT / 2.0);
    let up = if normal.y == 0.0 { Vec3::Y } else { Vec3::Z };
    let (right, first) = (up.cross(normal), mesh.vertices.len());
    let light = lighting::light_around(dungeon, middle.xz());
    // An edge that meets more stone is darker.
    let [left_edge, right_edge, bottom_edge, top_edge] = [-right, right, -up, up].map(|way| {
        if way.y == 0.0 && dungeon.map.is_open(tile + way.xz().as_ivec2()) { 1.0 } else { 0.6 }
    });
    let edge = |at: f32, first: f32, last: f32| {
        if at == 0.0 {
            first
        } else if at == 1.0 {
            last
        } else {
            1.0
        }
    };
    let (corner, across, upwards) =
        (middle - (right + up + normal) * size / 2.0, right * size, up * size);
    mesh.sheet(SAMPLES, SAMPLES + 2 * up.y as u32, |u, v| {
        let (point, share) = (
            corner + across * u + upwards * v,
            edge(u, left_edge, right_edge) * edge(v, bottom_edge, top_edge),
        );
        (point, normal, tint(light(point, normal) * share))
    });
    for vertex in &mut mesh.vertices[first..] {
        let height = if normal.y == 0.0 { WALL_HEIGHT } else { TEXTURE_METRES };
        let (across, upwards) = (vertex.position.dot(right), vertex.position.dot(up));
        vertex.uv = vec2(across / TEXTURE_METRES, 1.0 - upwards / height);
    }
}

fn passage(frame: &Frame, dungeon: &Dungeon, doorway: &Doorway) {
    shell(frame, dungeon, doorway.rooms[0], &[doorway.tile]);
    for out in [-1.0, 1.0].map(|side| lifted(doorway.through.as_vec2() * side, 0.0)) {
        let sill = lifted(TILES.center(doorway.tile), 0.0) + out * TILE / 2.0;
        let color = tint(light(dungeon, sill + out * 0.4 + Vec3::Y * 1.5, out));
        frame.model("portal.obj", Body::at(sill).facing(out)).one_sided().color(color);
    }
}

fn furnish(frame: &Frame, dungeon: &Dungeon, number: usize) {
    let (room, flame) = (&dungeon.rooms[number], lighting::theme(dungeon, number).flame);
    let lit = |point: Vec3, share: f32| tint(light(dungeon, point, Vec3::ZERO) * share);
    for bay in lighting::bays(room) {
        let color = lit(bay.place(1.2, 0.3).position, 1.0);
        if !bay.has_torch {
            let cloth = frame.quad(bay.place(1.85, 0.05), 1.0, 2.0).texture("banner.png").cutout();
            cloth.color(color.mix(flame, 0.3)).gloss(0.0);
            continue;
        }
        frame.model("pier.obj", bay.place(0.0, 0.0)).one_sided().color(color);
        let [low, high] = room.corners();
        let span = (high - low).dot(bay.normal);
        if span > 0.0 {
            let middle = bay.place(WALL_HEIGHT - 0.13, span / 2.0);
            let beam = frame.cuboid(middle, vec3(0.34, 0.26, span)).texture("beam.jpg").tiled(1.5);
            beam.color(lit(middle.position, 1.0)).gloss(0.0);
        }
    }
    let mut rng = Rng::new(dungeon.plan.seed ^ number as u64);
    for tile in room.tiles() {
        if rng.chance(0.12) {
            let place = lifted(TILES.center(tile) + rng.direction().xz() * 0.4, 0.0);
            let (model, turn) = (*rng.pick(&["bones.obj", "rubble.obj"]), rng.range(0.0..TAU));
            frame
                .model(model, (place, Quat::from_rotation_y(turn)))
                .one_sided()
                .color(lit(place, 0.95));
        }
    }
}

fn flames(frame: &Frame, dungeon: &Dungeon, room: usize) {
    let color = lighting::theme(dungeon, room).flame;
    for (number, bay) in
        lighting::bays(&dungeon.rooms[room]).enumerate().filter(|(_, bay)| bay.has_torch)
    {
        let place = bay.place(TORCH_HEIGHT, FLAME_STAND_OFF).position;
        let number = 100 * room + number;
        flame(frame, place, color, number, 1.0);
        if !is_plain(frame) {
            let spot = bay.place(TORCH_HEIGHT + 0.25, 1.6 * FLAME_STAND_OFF).position;
            let lamp = frame.light(spot, color.mix(Color::WHITE, 0.6), TORCH_REACH);
            lamp.brightness(2.4 * (1.0 + flicker(frame, number)));
        }
    }
}

fn flicker(frame: &Frame, number: usize) -> f32 {
    let time = frame.time() + 1.7 * number as f32;
    0.06 * (sin(11.0 * time) + sin(17.3 * time))
}

/// A fire so many times a torch's size. Each has a number of its own.
pub fn flame(frame: &Frame, place: Vec3, color: Color, number: usize, size: f32) {
    let glow =
        frame.sprite(Texture::DOT, place + Vec3::Y * 0.12, size * (0.8 + flicker(frame, number)));
    glow.color(color.alpha(0.4)).additive();
    let distance = place.distance(frame.eye().position);
    if distance < FLAME_METRES * size {
        frame
            .particles(FLAME, place, frame.time() + 1.0)
            .scale(0.42 * size)
            .tint(color)
            .seed(number as u64);
    }
    if distance < CRACKLE_METRES {
        frame.sound(("torch", number), "torch.ogg").at(place).reach(CRACKLE_METRES);
    }
}
