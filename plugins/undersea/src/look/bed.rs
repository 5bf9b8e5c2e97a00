//! The sand, and all that grows on it.

use plugin_api::Object;
use plugin_api::prelude::*;

use crate::place::{Ground, Place};
use crate::reef::{self, Kind, Piece};
use crate::sea::{self, Sea};

/// The bed is made of tiles, so that the host can leave out those that are not in view.
const TILE_WIDTH: f32 = 30.0;
/// The tiles reach at least so far past the sea's edge: to the haze, or over a cliff's top.
const MARGIN: f32 = 100.0;
const CLIFF_MARGIN: f32 = 52.0;
/// So many rows of tiles are made at once, when the camera comes within so many times its sight.
const ROWS_PER_BAND: usize = 4;
const SIGHTS_TO_A_BAND: f32 = 1.3;
const SQUARES_PER_TILE: u32 = 12;
/// The same more than a tile past the sea's edge, where the bank has levelled out.
const FAR_SQUARES: u32 = 6;
/// The same at quality low: where one can swim, and on the bank beyond.
const PLAIN_SQUARES: [u32; 2] = [9, 4];

pub fn draw(frame: &mut Frame, sea: &Sea, current: Vec3, caustics: bool) {
    let is_plain = super::is_plain(frame);
    let caustics = caustics && sea.place.is_sunlit();
    sand(frame, sea, caustics, is_plain);
    frame.cached(("reef", sea.key, caustics, is_plain), |frame| {
        // Weed lies further over in a stream.
        let current = current + Vec3::NEG_Z * 0.15 * sea.stream;
        for (index, piece) in reef::of(frame.assets(), sea).iter().enumerate() {
            if is_plain && is_thinned_out(piece.kind, index) {
                continue;
            }
            // These fill much of the picture, and show little of the pattern.
            let is_large = matches!(piece.kind, Kind::Crag | Kind::Wreck);
            grown(frame, piece, sea.place, current, caustics && !(is_plain && is_large));
        }
    });
}

/// A stream is over a kilometre long, so only the bands that are near are made.
fn sand(frame: &mut Frame, sea: &Sea, caustics: bool, is_plain: bool) {
    let sides = if sea.place.has_cliffs { CLIFF_MARGIN } else { MARGIN };
    let half = ((sea.reach + vec2(sides, MARGIN)) / TILE_WIDTH).ceil().as_ivec2();
    let (eye, sight) = (frame.eye().position.z, SIGHTS_TO_A_BAND * sea.place.sight);
    for first in (-half.y..half.y).step_by(ROWS_PER_BAND) {
        let rows = first..half.y.min(first + ROWS_PER_BAND as i32);
        let nearest = eye.clamp(rows.start as f32 * TILE_WIDTH, rows.end as f32 * TILE_WIDTH);
        if (nearest - eye).abs() > sight {
            continue;
        }
        frame.cached(("sand", sea.key, first, caustics, is_plain), |frame| {
            for square in rows.flat_map(|z| (-half.x..half.x).map(move |x| ivec2(x, z))) {
                let middle = lifted((square.as_vec2() + 0.5) * TILE_WIDTH, 0.0);
                let key = ("tile", sea.key, square, is_plain);
                let tile = frame.mesh(key, middle, || tile(sea, middle, is_plain));
                ground(tile.no_shadow(), sea.place.ground, caustics, is_plain);
            }
        });
    }
}

fn ground(tile: Object, ground: Ground, caustics: bool, is_plain: bool) {
    let (texture, repeats) = match ground {
        Ground::Sand | Ground::Sandstone => ("sand.jpg", 2.0),
        Ground::Pebbles => ("pebbles.jpg", 3.0),
        Ground::Paving => ("paving.jpg", 2.0),
        Ground::Lava => ("lava.jpg", 1.0),
    };
    let tile = tile.texture(texture).repeat(repeats, repeats);
    match ground {
        Ground::Sand if !is_plain => sunlit(tile.normal_map("sand-normals.jpg"), caustics),
        Ground::Sandstone => tile.gloss(0.0).shader("strata.glsl"),
        Ground::Lava => tile.gloss(0.0).shader("lava.glsl"),
        _ => sunlit(tile, caustics),
    };
}

fn sunlit(object: Object, caustics: bool) -> Object {
    let matt = object.gloss(0.0);
    if caustics { matt.shader("caustics.glsl").sampler("pattern", "caustics.png") } else { matt }
}

fn is_thinned_out(kind: Kind, index: usize) -> bool {
    match kind {
        Kind::Grass | Kind::SeaStar => index.is_multiple_of(2),
        Kind::Kelp => index.is_multiple_of(3),
        _ => false,
    }
}

fn tile(sea: &Sea, middle: Vec3, is_plain: bool) -> Mesh {
    // Each axis is divided by its own place alone, so neighbours agree along their edge.
    let squares = |place: f32, reach: f32| {
        if is_plain {
            PLAIN_SQUARES[usize::from(place.abs() > reach && !sea.place.has_cliffs)]
        } else if place.abs() > reach + TILE_WIDTH && !sea.place.has_cliffs {
            FAR_SQUARES
        } else {
            SQUARES_PER_TILE
        }
    };
    let (columns, rows) = (squares(middle.x, sea.reach.x), squares(middle.z, sea.reach.y));
    let (width, depth) = (TILE_WIDTH / columns as f32, TILE_WIDTH / rows as f32);
    let sea = sea.around(middle, TILE_WIDTH / 2.0 + width.max(depth));

    // One more height all round gives each corner four neighbours, and so its normal.
    let (west, south) = (middle.x - TILE_WIDTH / 2.0 - width, middle.z + TILE_WIDTH / 2.0 + depth);
    let (stride, mut places) = (columns as usize + 3, Vec::new());
    for row in 0..rows + 3 {
        for column in 0..stride {
            let (x, z) = (west + column as f32 * width, south - row as f32 * depth);
            places.push(Vec3 { x, y: sea.bed(Vec3 { x, y: 0.0, z }), z });
        }
    }
    let (places, [flat, mound]) = (&places[..], sea.place.ground_colors.map(Color::hex));
    let mut mesh = Mesh::default();
    mesh.sheet(columns, rows, |u, v| {
        let at = (v * rows as f32 + 1.5) as usize * stride + (u * columns as f32 + 1.5) as usize;
        let x = (places[at - 1].y - places[at + 1].y) / width;
        let z = (places[at + stride].y - places[at - stride].y) / depth;
        let reef = sea.mound_height(places[at]);
        let color = if reef > 0.0 { flat.mix(mound, sea::ease(reef / 2.0)) } else { flat };
        (places[at] - middle, Vec3 { x, y: 2.0, z }.normalize(), color)
    });
    mesh
}

fn grown(frame: &Frame, piece: &Piece, place: &Place, current: Vec3, caustics: bool) {
    let object =
        frame.model(piece.kind.model(), piece.place()).scale(piece.scale).color(piece.color);
    match piece.kind {
        Kind::Kelp | Kind::Grass | Kind::BullKelp => {
            // Light comes through a leaf, so neither side is dark.
            let weed = object.gloss(0.0).glow(0.22).two_sided().no_shadow();
            weed.shader("seaweed.glsl").param("current", current).value(piece.yaw)
        }
        Kind::Rock => sunlit(object, caustics).one_sided(),
        Kind::Crag => sunlit(object, caustics).one_sided().no_shadow(),
        Kind::Wreck => sunlit(object, caustics).glow(0.12),
        Kind::Bones | Kind::Anchor | Kind::Arch | Kind::Hoodoo | Kind::Column => {
            sunlit(object, caustics)
        }
        Kind::Ice | Kind::Icicle => object.one_sided().gloss(0.8).glow(0.3).no_shadow(),
        Kind::SeaPen => object.gloss(0.0).glow(place.coral_glow).two_sided().no_shadow(),
        Kind::Fan => object.gloss(0.0).glow(0.3).two_sided().cutout().no_shadow(),
        // A little glow keeps coral's colour in the shade and through the fog.
        _ => object.one_sided().gloss(0.0).glow(place.coral_glow).no_shadow(),
    };
}

#[test]
fn a_tile_lies_on_the_bed_and_faces_as_that_does() {
    let (sea, middle) = (Sea::classic(1), vec3(15.0, 0.0, -45.0));
    let corners = tile(&sea, middle, false).vertices;
    for corner in &corners {
        let place = middle + corner.position;
        assert!((place.y - sea.bed(place)).abs() < 1e-4);
        assert!(corner.normal.dot(sea.normal(place)) > 0.98, "at {place}");
    }
    let size = Bounds::around(corners.iter().map(|corner| corner.position)).size();
    assert_eq!(size.xz(), Vec2::splat(TILE_WIDTH));
}
