//! The art of the example gallery.

mod folk;
mod isles;
mod models;
mod pictures;
mod sounds;

use cabinet_art::prelude::*;

fn main() -> std::io::Result<()> {
    let out = Folder::of("examples");
    out.make_relief("bricks.jpg", pictures::bricks)?;
    out.make_relief("cobbles.jpg", pictures::cobbles)?;
    out.make("masonry.jpg", pictures::masonry)?;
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
    out.make("hero.glb", folk::hero)?;
    out.make("guard.glb", folk::guard)?;
    out.make("elder.glb", folk::elder)?;
    out.make("sword.glb", folk::sword)?;
    out.make("gem.glb", isles::gem)?;
    out.make("ring.glb", isles::ring)?;
    out.make("meadow.glb", isles::meadow)?;
    out.make("keep.glb", isles::keep)?;
    out.make("jump.ogg", sounds::jump)?;
    out.make("swish.ogg", sounds::swish)?;
    out.make("step.ogg", sounds::step)?;
    out.make("isles.ogg", sounds::isles)?;
    out.make("chime.wav", sounds::chime)?;
    out.make("thud.ogg", sounds::thud)?;
    out.make("engine.ogg", sounds::engine)?;
    out.make("music.ogg", sounds::music)
}
