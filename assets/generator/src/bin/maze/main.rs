//! The art of the mirror maze: a tiled palace above the clouds, at dusk.

#[path = "../../../../../plugins/maze/src/measures.rs"]
mod measures;
mod models;
mod pilgrim;
mod sky;
mod sounds;
mod tiles;

use cabinet_art::prelude::*;

fn main() -> std::io::Result<()> {
    let out = Folder::of("maze");
    out.make_relief("floor.jpg", tiles::floor)?;
    out.make_relief("wall.jpg", || tiles::wall(1024, 0xe8b48c, [0x12858f, 0x1b2a6b]))?;
    out.make_relief("wall-mirror.jpg", || tiles::wall(640, 0xb4b0e8, [0x6a48b0, 0x241a58]))?;
    out.make_relief("wall-glass.jpg", || tiles::wall(640, 0x84ccb8, [0x1c9060, 0x0c4048]))?;
    out.make_relief("door.jpg", tiles::door)?;
    out.make("arch.jpg", tiles::arch)?;
    out.make("pillar.jpg", tiles::pillar)?;
    out.make("lantern.png", tiles::lantern)?;
    out.make("sky.jpg", sky::dusk)?;
    out.make("badge.png", sky::badge)?;
    out.make("glint.png", sky::glint)?;
    out.make("ring.png", sky::ring)?;

    out.make("arch.obj", models::arch)?;
    out.make("pillar.obj", models::pillar)?;
    out.make("lantern.obj", models::lantern)?;
    out.make("terrace.obj", models::terrace)?;
    out.make("gem.obj", models::gem)?;
    out.make("hoops.obj", models::hoops)?;
    out.make("marker.obj", models::marker)?;
    out.make("head.obj", pilgrim::head)?;
    out.make("coat.obj", pilgrim::coat)?;
    out.make("leg.obj", pilgrim::leg)?;
    out.make("hand.obj", pilgrim::hand)?;

    out.make("step.ogg", sounds::step)?;
    out.make("knock-stone.ogg", sounds::knock_on_stone)?;
    out.make("knock-mirror.ogg", sounds::knock_on_mirror)?;
    out.make("knock-glass.ogg", sounds::knock_on_glass)?;
    out.make("take.ogg", sounds::take)?;
    out.make("switch.ogg", sounds::switch)?;
    out.make("locked.ogg", sounds::locked)?;
    out.make("laser.ogg", sounds::laser)?;
    out.make("shimmer.ogg", sounds::shimmer)?;
    out.make("win.ogg", sounds::win)?;
    out.make("music.ogg", sounds::music)
}
