//! The art of the example gallery.

mod models;
mod pictures;
mod sounds;

use cabinet_art::prelude::*;

fn main() -> std::io::Result<()> {
    let out = Folder::of("examples");
    out.make_relief("bricks.jpg", pictures::bricks)?;
    out.make_relief("cobbles.jpg", pictures::cobbles)?;
    out.make("crate.jpg", pictures::wooden_crate)?;
    out.make("planet.jpg", pictures::planet)?;
    out.make("sunset.jpg", pictures::sunset)?;
    out.make("slime.png", pictures::slime)?;
    out.make("coin.png", pictures::coin)?;
    out.make("heart.png", pictures::heart)?;
    out.make("pine.png", pictures::pine)?;
    out.write("hills.raw", &pictures::hills())?;
    out.make("rock.obj", models::rock)?;
    out.make("vase.obj", models::vase)?;
    out.make("knot.obj", models::knot)?;
    out.make("ship.obj", models::ship)?;
    out.make("windmill.glb", models::windmill)?;
    out.make("sprout.glb", models::sprout)?;
    out.make("chime.wav", sounds::chime)?;
    out.make("thud.ogg", sounds::thud)?;
    out.make("engine.ogg", sounds::engine)?;
    out.make("music.ogg", sounds::music)
}
