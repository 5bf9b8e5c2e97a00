//! The art of Undersea. Its shaders lie beside these files, in `assets/undersea`, and are not generated.

mod drifters;
mod fish;
mod pictures;
mod reef;
mod sounds;
mod starfish;

use cabinet_art::prelude::*;

fn main() -> std::io::Result<()> {
    let out = Folder::of("undersea");
    out.make_relief("sand.jpg", pictures::sand)?;
    out.make_relief("rock.jpg", pictures::rock)?;
    out.make_relief("brain.jpg", pictures::brain)?;
    out.make("fan.png", pictures::fan)?;
    out.make("caustics.png", pictures::caustics)?;
    out.make("sparkle.png", pictures::sparkle)?;
    out.make("icons.png", pictures::icons)?;
    out.make("shark.jpg", fish::shark_skin)?;
    out.make("barracuda.jpg", fish::barracuda_skin)?;

    type Recipe = fn() -> Model;
    let models: [(&str, Recipe); 16] = [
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
    ];
    for (name, build) in models {
        out.make(&format!("{name}.obj"), build)?;
    }
    for (name, build) in sounds::ALL {
        out.make(&format!("{name}.ogg"), build)?;
    }
    Ok(())
}
