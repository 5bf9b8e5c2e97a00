//! The art of Undersea. Its shaders lie beside these files, in `assets/undersea`, and are not generated.

mod drifters;
mod fish;
mod growths;
mod icons;
mod kraken;
mod landmarks;
mod music;
mod pictures;
mod reef;
mod sounds;
mod starfish;
mod wreck;

use cabinet_art::prelude::*;

fn main() -> std::io::Result<()> {
    let out = Folder::of("undersea");
    out.make_relief("sand.jpg", pictures::sand)?;
    out.make_relief("rock.jpg", pictures::rock)?;
    out.make_relief("brain.jpg", pictures::brain)?;
    out.make("pebbles.jpg", pictures::pebbles)?;
    out.make("lava.jpg", pictures::lava)?;
    out.make("paving.jpg", pictures::paving)?;
    out.make("planks.jpg", pictures::planks)?;
    out.make("kraken.glb", kraken::head)?;
    out.make("kraken-arm.glb", kraken::arm)?;
    out.make("fan.png", pictures::fan)?;
    out.make("caustics.png", pictures::caustics)?;
    out.make("sparkle.png", pictures::sparkle)?;
    out.make("icons.png", icons::sheet)?;
    out.make("shark.jpg", fish::shark_skin)?;
    out.make("barracuda.jpg", fish::barracuda_skin)?;

    type Recipe = fn() -> Model;
    let models: [(&str, Recipe); 37] = [
        ("starfish", starfish::hero),
        ("sea-star", starfish::small),
        ("shark", fish::shark),
        ("barracuda", fish::barracuda),
        ("shoal", fish::shoal),
        ("jellyfish", drifters::jellyfish),
        ("octopus", drifters::octopus),
        ("rock", reef::rock),
        ("crag", reef::crag),
        ("staghorn", reef::staghorn),
        ("brain", reef::brain),
        ("fan", reef::fan),
        ("sponge", reef::sponge),
        ("plate", reef::plate),
        ("kelp", reef::kelp),
        ("grass", reef::grass),
        ("hammerhead", fish::hammerhead),
        ("angler", fish::angler),
        ("anemone", growths::anemone),
        ("bull-kelp", growths::bull_kelp),
        ("tube-worms", growths::tube_worms),
        ("glowcap", growths::glowcap),
        ("sea-pen", growths::sea_pen),
        ("lantern", growths::lantern),
        ("urchin", growths::urchin),
        ("shell", growths::shell),
        ("arch", landmarks::arch),
        ("hoodoo", landmarks::hoodoo),
        ("ice", landmarks::ice),
        ("chimney", landmarks::chimney),
        ("basalt", landmarks::basalt),
        ("column", landmarks::column),
        ("bones", landmarks::bones),
        ("wreck", wreck::wreck),
        ("barrel", wreck::barrel),
        ("anchor", wreck::anchor),
        ("mine", wreck::mine),
    ];
    for (name, build) in models {
        out.make(&format!("{name}.obj"), build)?;
    }
    for (name, build) in sounds::ALL.into_iter().chain(music::ALL) {
        out.make(&format!("{name}.ogg"), build)?;
    }
    Ok(())
}
