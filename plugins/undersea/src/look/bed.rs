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
const SQUARES_PER_TILE: u32 = 12;
/// The same at quality low: where one can swim, and on the bank beyond.
const PLAIN_SQUARES: [u32; 2] = [9, 4];

pub fn draw(frame: &mut Frame, sea: &Sea, current: Vec3, caustics: bool) {
    let is_plain = super::is_plain(frame);
    let caustics = caustics && sea.place.is_sunlit();
    frame.cached(("bed", sea.key, caustics, is_plain), |frame| {
        let sides = if sea.place.has_cliffs { CLIFF_MARGIN } else { MARGIN };
        let tiles = 2 * ((sea.reach + vec2(sides, MARGIN)) / TILE_WIDTH).ceil().as_ivec2();
        for index in 0..tiles.element_product() {
            let square = ivec2(index % tiles.x, index / tiles.x) - tiles / 2;
            let middle = lifted((square.as_vec2() + 0.5) * TILE_WIDTH, 0.0);
            let key = ("tile", sea.key, index, is_plain);
            let tile = frame.mesh(key, middle, || tile(sea, middle, is_plain));
            ground(tile.no_shadow(), sea.place.ground, caustics, is_plain);
        }
        // Weed lies further over in a stream.
        let current = current + Vec3::NEG_Z * 0.15 * sea.stream;
        for (index, piece) in reef::grow(sea).into_iter().enumerate() {
            if is_plain && is_thinned_out(piece.kind, index) {
                continue;
            }
            // These fill much of the picture, and show little of the pattern.
            let is_large = matches!(piece.kind, Kind::Crag | Kind::Wreck);
            grown(frame, &piece, sea.place, current, caustics && !(is_plain && is_large));
        }
    });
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
        } else {
            SQUARES_PER_TILE
        }
    };
    let [flat, mound] = sea.place.ground_colors.map(Color::hex);
    let mut mesh = Mesh::default();
    mesh.sheet(squares(middle.x, sea.reach.x), squares(middle.z, sea.reach.y), |u, v| {
        let place = sea.on_bed(middle + vec3(u - 0.5, 0.0, 0.5 - v) * TILE_WIDTH);
        let color = flat.mix(mound, sea::ease(sea.mound_height(place) / 2.0));
        (place - middle, sea.normal(place), color)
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
