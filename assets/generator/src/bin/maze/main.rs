//! The art of the mirror maze: a tiled palace above the clouds, and the campaign's other wings.

mod hand;
mod landmarks;
#[path = "../../../../../plugins/maze/src/measures.rs"]
mod measures;
mod models;
mod pieces;
mod pilgrim;
mod sigils;
mod sky;
mod sounds;
mod tiles;
mod tunes;
mod wings;

use cabinet_art::prelude::*;

use wings::Wing;

/// The colours of a lantern's flame, from its heart outwards.
const WARM_FLAME: [u32; 3] = [0xfff4d0, 0xffc868, 0xf07828];
const COLD_FLAME: [u32; 3] = [0xf0fcff, 0x90d8ff, 0x3070d0];

fn main() -> std::io::Result<()> {
    let out = Folder::of("maze");
    out.make_relief("floor.jpg", tiles::floor)?;
    out.make_relief("wall.jpg", || tiles::wall(1024, 0xe8b48c, [0x12858f, 0x1b2a6b]))?;
    out.make_relief("wall-mirror.jpg", || tiles::wall(640, 0xb4b0e8, [0x6a48b0, 0x241a58]))?;
    out.make_relief("wall-glass.jpg", || tiles::wall(640, 0x84ccb8, [0x1c9060, 0x0c4048]))?;
    out.make_relief("door.jpg", tiles::door)?;
    out.make("arch.jpg", tiles::arch)?;
    out.make("pillar.jpg", tiles::pillar)?;
    out.make("lantern.png", || tiles::lantern(WARM_FLAME))?;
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
    still(&out, "hand.glb", || hand::hand(10))?;
    still(&out, "far-hand.glb", || hand::hand(4))?;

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
    out.make("music.ogg", sounds::music)?;
    campaign(&out)
}

fn campaign(out: &Folder) -> std::io::Result<()> {
    for (wing, folder) in Wing::ALL {
        out.make(&format!("{folder}/floor.jpg"), || wing.floor())?;
        out.make(&format!("{folder}/wall.jpg"), || wing.wall())?;
        out.make(&format!("{folder}/arch.jpg"), || wing.arch())?;
        out.make(&format!("{folder}/pillar.jpg"), || wing.pillar())?;
        out.make(&format!("{folder}/sky.jpg"), || sky::of(wing))?;
        out.make(&format!("{folder}/music.ogg"), || tunes::of(wing))?;
        still(out, &format!("{folder}/tower.glb"), || landmarks::tower(wing.tower_colors()))?;
    }
    out.make("observatory/lantern.png", || tiles::lantern(WARM_FLAME))?;
    out.make("winter/lantern.png", || tiles::lantern(COLD_FLAME))?;
    still(out, "tower.glb", || landmarks::tower([0xe8b48c, 0x12858f, 0xffc868]))?;

    out.make("sigils.png", sigils::sheet)?;
    out.make("tracery.png", sigils::tracery)?;
    out.make("lattice.png", sigils::lattice)?;
    out.make("stripes.png", sigils::stripes)?;
    out.make("frost.png", sigils::frost)?;
    out.make("hand-mirror.png", sigils::hand_mirror)?;

    still(out, "mirror.glb", pieces::mirror)?;
    still(out, "splitter.glb", pieces::splitter)?;
    still(out, "turntable.glb", pieces::turntable)?;
    still(out, "carriage.glb", pieces::carriage)?;
    still(out, "rail.glb", pieces::rail)?;
    still(out, "lamp.glb", pieces::lamp)?;
    still(out, "receiver.glb", pieces::receiver)?;
    still(out, "shade.glb", pieces::shade)?;
    still(out, "railing.glb", pieces::railing)?;
    still(out, "kerb.glb", pieces::kerb)?;
    still(out, "owl.glb", || pieces::owl(false))?;
    still(out, "owl-awake.glb", || pieces::owl(true))?;
    still(out, "palm.glb", landmarks::palm)?;
    still(out, "fountain.glb", landmarks::fountain)?;
    still(out, "cypress.glb", landmarks::cypress)?;
    still(out, "orange-tree.glb", landmarks::orange_tree)?;
    still(out, "armillary.glb", landmarks::armillary)?;
    still(out, "telescope.glb", landmarks::telescope)?;
    still(out, "fir.glb", landmarks::fir)?;
    still(out, "crystals.glb", landmarks::crystals)?;

    out.make("turn.ogg", sounds::turn)?;
    out.make("slide.ogg", sounds::slide)?;
    out.make("lit.ogg", sounds::lit)?;
    out.make("wrong.ogg", sounds::wrong)?;
    out.make("door.ogg", sounds::door)?;
    out.make("solved.ogg", sounds::solved)?;
    out.make("hint.ogg", sounds::hint)?;
    out.make("chalk.ogg", sounds::chalk)?;
    out.make("gutter.ogg", sounds::gutter)?;
    out.make("whisper.ogg", sounds::whisper)?;
    out.make("drink.ogg", sounds::drink)?;
    out.make("banish.ogg", sounds::banish)
}

fn still(out: &Folder, file: &str, model: impl FnOnce() -> Model) -> std::io::Result<()> {
    out.make(file, || Rig::still("model", model()))
}
