//! The stone of a floor of the descent, and its lamps.

use std::f32::consts::TAU;

use plugin_api::prelude::*;

use super::lighting::{FLAME_STAND_OFF, TORCH_HEIGHT, tint};
use super::masonry::{TEXTURE_METRES, flame, stone};
use super::{Sight, is_plain};
use crate::level::{
    Cover, Face, Fixture, Footing, Lamp, Level, Lock, PIT_BOTTOM, Region, SIDE, Surface,
};
use crate::theme::channels;
use crate::tiles::{TILE, TILES, Tile, WALL_HEIGHT};

/// Light is worked out at points that are at most so many metres apart.
const SAMPLE_METRES: f32 = 0.7;
/// Further off than this, a lamp is no real light.
const LAMP_METRES: f32 = 20.0;
const SPORES: Particles = Particles::PLAIN
    .count(8)
    .life(3.0)
    .speed(0.3)
    .wander(0.3)
    .volume(Vec3::ONE)
    .size(0.05, 0.02)
    .glow(1.5);

pub fn draw(frame: &mut Frame, level: &Level, sight: &Sight) {
    for room in (0..level.rooms.len()).filter(|room| sight.rooms[*room]) {
        frame.cached((level.number, room, is_plain(frame)), |frame| {
            shell(frame, level, room);
            level.tiles_of(room).for_each(|tile| furnish(frame, level, room, tile));
            level
                .lamps
                .iter()
                .filter(|lamp| lamp.room == room)
                .for_each(|it| fixture(frame, level, it));
        });
    }
    for (number, lamp) in level.lamps.iter().enumerate().filter(|(_, it)| sight.rooms[it.room]) {
        shine(frame, level, number, lamp);
    }
    if level.region == Region::Forge {
        frame.cached((level.number, "lava"), |frame| horizon(frame, level));
    }
}

fn shell(frame: &Frame, level: &Level, room: usize) {
    let theme = level.rooms[room].theme;
    let (ceiling, bridge) = match level.region {
        Region::Crypt => ("ceiling.jpg", "floor-planks.jpg"),
        Region::Caverns => (theme.wall, "floor-planks.jpg"),
        Region::Forge => (theme.wall, "floor-plates.jpg"),
    };
    let faces: Vec<(Tile, Face)> = level
        .tiles_of(room)
        .flat_map(|tile| level.faces(tile).into_iter().map(move |it| (tile, it)))
        .collect();
    for (surface, texture) in [
        (Surface::Wall, theme.wall),
        (Surface::Floor, theme.floor),
        (Surface::Ceiling, ceiling),
        (Surface::Bridge, bridge),
        (Surface::PitBottom, theme.floor),
    ] {
        let mine: Vec<_> =
            faces.iter().copied().filter(|(_, face)| face.surface == surface).collect();
        let key = (level.number, room, surface);
        match (surface, level.region) {
            _ if mine.is_empty() => {}
            (Surface::PitBottom, Region::Forge) => {}
            (Surface::PitBottom, Region::Caverns) => {
                let pool = frame.mesh(key, Vec3::Y * 0.4, || lit_mesh(level, &mine));
                pool.shader("liquid.glsl")
                    .param("glow", channels(level.liquid))
                    .param("crust", 0.0);
            }
            _ => stone(frame, frame.mesh(key, Vec3::ZERO, || lit_mesh(level, &mine)), texture),
        }
    }
}

/// Faces, cut small, with the lamps' light in their corners.
pub fn lit_mesh(level: &Level, faces: &[(Tile, Face)]) -> Mesh {
    let mut mesh = Mesh::default();
    let points: Vec<Vec<Vec3>> =
        faces.iter().map(|(_, face)| cut(&mut mesh, level, face)).collect();
    if level.region == Region::Caverns {
        mesh.smooth();
    }
    let mut vertices = mesh.vertices.iter_mut();
    for ((tile, face), points) in faces.iter().zip(points) {
        let (normal, right, up) = (face.normal(), face.across.normalize(), face.up.normalize());
        let middle = face.corner + (face.across + face.up) / 2.0;
        let lighting = level.lighting(middle, middle.distance(face.corner));
        let probes = [right, -right, up, -up].map(|way| (normal + way) * 0.3);
        let height = if normal.y == 0.0 { WALL_HEIGHT } else { TEXTURE_METRES };
        let floor = Vec3::Y * level.cell(*tile).floor;
        for (point, vertex) in points.into_iter().zip(&mut vertices) {
            // It is darker where it meets more stone.
            let shut = probes.iter().filter(|probe| !level.space.is_air(point + **probe)).count();
            let share = 1.0 - 0.2 * shut.min(2) as f32;
            let inward = (middle - point).normalize_or_zero();
            vertex.color = tint(lighting.at(point + inward * 0.02, vertex.normal) * share);
            vertex.uv =
                vec2(point.dot(right) / TEXTURE_METRES, 1.0 - (point - floor).dot(up) / height);
        }
    }
    mesh
}

/// Adds a face to a mesh, and returns where each new corner was before it was roughened.
fn cut(mesh: &mut Mesh, level: &Level, face: &Face) -> Vec<Vec3> {
    let (normal, mut points) = (face.normal(), Vec::new());
    let cuts = |side: Vec3| (side.length() / SAMPLE_METRES).ceil() as u32;
    // A wall is cut at whole metres, so that its points meet its neighbours' however it is bent.
    let (low, high) = (face.corner.y, face.corner.y + face.up.y);
    let rows = if normal.y == 0.0 { (high.ceil() - low.floor()) as u32 } else { cuts(face.up) };
    mesh.sheet(cuts(face.across), rows, |u, v| {
        let point = face.corner + face.across * u + face.up * v;
        let point = point.with_y((low.floor() + (v * rows as f32).round()).clamp(low, high));
        points.push(point);
        (level.roughened(point), normal, Color::WHITE)
    });
    points
}

/// A model in the light of its place.
fn prop<'a>(
    frame: &'a Frame,
    level: &Level,
    model: &'a str,
    place: impl Place,
) -> plugin_api::Object<'a> {
    let place = place.body();
    let light = level.light(place.position + place.forward() * 0.7 + place.up() * 1.3, Vec3::ZERO);
    frame.model(model, place).one_sided().color(tint(light * 1.15 + 0.1))
}

fn furnish(frame: &Frame, level: &Level, room: usize, tile: Tile) {
    let (cell, ground, theme) = (level.cell(tile), level.ground(tile), level.rooms[room].theme);
    let mut rng = Rng::new((level.number * SIDE * SIDE + tile.y * SIDE + tile.x) as u64);
    let turned = |place: Vec3, rng: &mut Rng| (place, Quat::from_rotation_y(rng.range(0.0..TAU)));
    let is_cave = level.region == Region::Caverns;
    if let (Some(cover), Some(size)) = (cell.cover, level.cover_size(tile)) {
        let tall = vec3(1.0, size.y / 4.0, 1.0);
        match cover {
            Cover::Block if is_cave => {
                _ = prop(frame, level, "boulder.obj", turned(ground, &mut rng))
            }
            Cover::Block => _ = prop(frame, level, "tomb.obj", ground),
            Cover::Column if is_cave => {
                _ = prop(frame, level, "dripstone.obj", turned(ground, &mut rng)).stretch(tall)
            }
            Cover::Column => _ = prop(frame, level, "column.obj", ground).stretch(tall),
        }
    } else if cell.footing == Footing::Floor && rng.chance(0.1) {
        let (model, place) =
            (*rng.pick(&["bones.obj", "rubble.obj"]), ground + rng.direction().with_y(0.0) * 0.4);
        prop(frame, level, model, turned(place, &mut rng));
    }
    if level.region == Region::Crypt && cell.bottom() == PIT_BOTTOM {
        prop(frame, level, "spikes.obj", turned(ground.with_y(PIT_BOTTOM), &mut rng)).scale(1.1);
    }
    if is_cave && cell.ceiling - cell.floor > 5.0 && rng.chance(0.22) {
        let roof = (level.roughened(ground.with_y(cell.ceiling)), Quat::from_rotation_x(TAU / 2.0));
        let length = rng.range(0.2..0.4) * (cell.ceiling - cell.floor);
        prop(frame, level, "spikes.obj", roof).stretch(vec3(1.6, length, 1.6));
    }
    if level.region == Region::Crypt && tile.x % 2 == 0 && cell.ceiling - cell.floor > WALL_HEIGHT {
        let middle = ground.with_y(cell.ceiling - 0.2);
        let beam = frame.cuboid(middle, vec3(0.45, 0.4, TILE)).texture("beam.jpg").tiled(1.5);
        beam.color(tint(level.light(middle - Vec3::Y, Vec3::ZERO))).gloss(0.0);
    }
    if level.webs.contains(&tile) {
        let silk = tint(level.light(ground + Vec3::Y, Vec3::ZERO) + 0.3);
        frame
            .plane(turned(ground + Vec3::Y * 0.05, &mut rng), 2.8, 2.8)
            .texture("web.png")
            .color(silk)
            .unlit();
        let slant = frame
            .quad(turned(ground + Vec3::Y * 0.7, &mut rng), 3.0, 3.0)
            .rotate(Quat::from_rotation_x(0.6));
        slant.texture("web.png").color(silk.alpha(0.8)).unlit().two_sided();
    }
    for step in Tiles::STEPS {
        let (next, out) = (level.cell(tile + step), lifted(step.as_vec2(), 0.0));
        let edge = Body::at(ground + out * TILE / 2.0).facing(-out);
        let is_secret = level.doors.contains(&(Lock::Secret, tile));
        let is_passage = [1, -1]
            .iter()
            .all(|side| level.cell(tile + step.perp() * *side).footing == Footing::Rock);
        match next.footing {
            Footing::Rock
                if level.region == Region::Crypt && tile.dot(step.perp()).rem_euclid(3) == 1 =>
            {
                hang(frame, level, edge, cell.ceiling - cell.floor, theme.flame);
            }
            Footing::Rock => {}
            _ if level.region == Region::Crypt
                && is_passage
                && !is_secret
                && next.room != cell.room =>
            {
                prop(frame, level, "portal.obj", edge.facing(out));
            }
            Footing::Pit | Footing::Gap if cell.footing == Footing::Bridge => {
                let color = tint(level.light(edge.position + Vec3::Y, Vec3::ZERO));
                for (offset, size) in [
                    (vec3(0.0, 0.05, 0.0), vec3(TILE, 0.2, 0.16)),
                    (vec3(0.9, -0.4, 0.0), vec3(0.2, 1.7, 0.2)),
                ] {
                    frame
                        .cuboid(edge, size)
                        .offset(offset)
                        .texture("beam.jpg")
                        .color(color)
                        .gloss(0.0);
                }
            }
            // A pale kerb shows where the floor ends.
            Footing::Pit | Footing::Gap | Footing::Floor
                if !is_cave && cell.footing == Footing::Floor && next.bottom() < cell.floor =>
            {
                let kerb = frame
                    .cuboid(edge, vec3(TILE + 0.1, 0.24, 0.36))
                    .offset(vec3(0.0, -0.08, -0.12));
                let light = level.light(edge.point(vec3(0.0, 0.3, -0.4)).position, Vec3::Y) * 1.3;
                kerb.texture("rock.jpg").tiled(1.0).color(tint(light)).gloss(0.0);
            }
            _ => {}
        }
    }
}

/// A window or a banner, on a wall that is high enough for one.
fn hang(frame: &Frame, level: &Level, edge: Body, wall_height: f32, flame: Color) {
    let at = |height: f32| edge.point(vec3(0.0, height, -0.06));
    if level.has_windows && wall_height > 6.0 {
        let height = wall_height * 0.48;
        let glass = frame.quad(at(wall_height * 0.62), 1.9, height).texture("window.png");
        glass.cutout().unlit().glow(0.5);
    } else if wall_height > 4.0 && !level.has_windows {
        let color =
            tint(level.light(at(wall_height * 0.6).position, edge.forward()) * 1.3).mix(flame, 0.2);
        let cloth = frame.quad(at(wall_height * 0.62), 1.3, 2.8).texture("banner.png");
        cloth.cutout().color(color).gloss(0.0);
    }
}

fn fixture(frame: &Frame, level: &Level, lamp: &Lamp) {
    let (place, color) = (lamp.foot, lamp.color);
    match lamp.fixture {
        Fixture::Torch => _ = prop(frame, level, "pier.obj", place),
        Fixture::Mushrooms => {
            _ = frame.model("mushrooms.obj", place).one_sided().color(color).unlit().glow(0.25)
        }
        Fixture::Brazier => _ = prop(frame, level, "brazier.obj", place),
    }
}

fn shine(frame: &Frame, level: &Level, number: usize, lamp: &Lamp) {
    let (place, color) = (lamp.foot, lamp.color);
    let nearness =
        (2.5 * (1.0 - lamp.source.distance(frame.eye().position) / LAMP_METRES)).min(1.0);
    match lamp.fixture {
        Fixture::Torch => flame(
            frame,
            place.point(vec3(0.0, TORCH_HEIGHT, -FLAME_STAND_OFF)).position,
            color,
            number,
            1.0,
        ),
        Fixture::Brazier => flame(frame, place.position + Vec3::Y * 1.35, color, number, 2.0),
        Fixture::Mushrooms => {
            let cap = place.position + Vec3::Y;
            frame.sprite(Texture::DOT, cap, 2.6).color(color.alpha(0.3)).additive();
            if nearness > 0.0 {
                frame.particles(SPORES, cap, frame.time() + 9.0).tint(color).seed(number as u64);
            }
        }
    }
    if nearness > 0.0 && !is_plain(frame) {
        frame
            .light(lamp.source, color.mix(Color::WHITE, 0.5), 9.0)
            .brightness(if level.region == Region::Crypt { 2.4 } else { 1.3 } * nearness);
    }
}

/// The sea of lava, and the crags that stand round the floor.
fn horizon(frame: &Frame, level: &Level) {
    let middle = lifted(TILES.center(IVec2::splat(SIDE / 2)), PIT_BOTTOM + 0.4);
    let lava = frame.plane(middle, 500.0, 500.0).shader("liquid.glsl");
    lava.param("glow", channels(level.liquid)).param("crust", 1.0);
    let mut rng = Rng::new(level.number as u64);
    for _ in 0..40 {
        let (angle, size) = (rng.range(0.0..TAU), rng.range(7.0..16.0));
        let place = middle + lifted(Vec2::from_angle(angle) * rng.range(72.0..105.0), 0.0);
        let crag =
            frame.model("spikes.obj", (place, Quat::from_rotation_y(7.0 * angle))).one_sided();
        crag.stretch(vec3(1.6, rng.range(1.5..3.4), 1.6) * size)
            .color(level.air.mix(Color::BLACK, 0.75));
    }
}
