//! The sand, and all that grows on it.

use plugin_api::Object;
use plugin_api::prelude::*;

use crate::reef::{self, Kind, Piece};
use crate::sea::{self, Sea};

/// The bed is made of tiles, so that the host can leave out those that are not in view.
const TILE_WIDTH: f32 = 30.0;
const TILES_PER_SIDE: i32 = 10;
const SQUARES_PER_TILE: u32 = 12;
/// The same at quality low: where one can swim, and on the bank beyond.
const PLAIN_SQUARES: [u32; 2] = [9, 4];
/// The sand's texture repeats so many times across a tile.
const SAND_REPEATS: f32 = 2.0;
const REEF_FLOOR: Color = Color::hex(0x8f9a88);

pub fn draw(frame: &mut Frame, sea: &Sea, current: Vec3, caustics: bool) {
    let is_plain = super::is_plain(frame);
    frame.cached(("bed", sea.seed, caustics, is_plain), |frame| {
        for index in 0..TILES_PER_SIDE.pow(2) {
            let square =
                vec3((index % TILES_PER_SIDE) as f32, 0.0, (index / TILES_PER_SIDE) as f32);
            let middle = ((square + 0.5 - TILES_PER_SIDE as f32 / 2.0) * TILE_WIDTH).with_y(0.0);
            let key = ("tile", sea.seed, index, is_plain);
            let sand = frame.mesh(key, middle, || tile(sea, middle, is_plain));
            let sand = if is_plain { sand } else { sand.normal_map("sand-normals.jpg") };
            sunlit(sand, caustics)
                .texture("sand.jpg")
                .repeat(SAND_REPEATS, SAND_REPEATS)
                .no_shadow();
        }
        for (index, piece) in reef::grow(sea).into_iter().enumerate() {
            if is_plain && is_thinned_out(piece.kind, index) {
                continue;
            }
            // Crags are large, and too deep in the haze to show much.
            grown(frame, &piece, current, caustics && !(is_plain && piece.kind == Kind::Crag));
        }
    });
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
    let squares = |place: f32| {
        if is_plain {
            PLAIN_SQUARES[usize::from(place.abs() > sea::EDGE)]
        } else {
            SQUARES_PER_TILE
        }
    };
    let mut mesh = Mesh::default();
    mesh.sheet(squares(middle.x), squares(middle.z), |u, v| {
        let place = sea.on_bed(middle + vec3(u - 0.5, 0.0, 0.5 - v) * TILE_WIDTH);
        let color = Color::WHITE.mix(REEF_FLOOR, sea::ease(sea.mound_height(place) / 2.0));
        (place - middle, sea.normal(place), color)
    });
    mesh
}

fn grown(frame: &Frame, piece: &Piece, current: Vec3, caustics: bool) {
    let object =
        frame.model(piece.kind.model(), piece.place()).scale(piece.scale).color(piece.color);
    match piece.kind {
        Kind::Kelp | Kind::Grass => {
            // Light comes through a leaf, so neither side is dark.
            let weed = object.gloss(0.0).glow(0.22).two_sided().no_shadow();
            weed.shader("seaweed.glsl").param("current", current).value(piece.yaw)
        }
        Kind::Rock => sunlit(object, caustics).one_sided(),
        Kind::Crag => sunlit(object, caustics).one_sided().no_shadow(),
        Kind::Fan => object.gloss(0.0).glow(0.3).two_sided().cutout().no_shadow(),
        // A little glow keeps coral's colour in the shade and through the fog.
        _ => object.one_sided().gloss(0.0).glow(0.15).no_shadow(),
    };
}
