//! The art of Space Racer. Its shaders and tracks lie beside these files, and are not generated.

mod craft;
mod scenery;
mod skies;
mod sounds;

use cabinet_art::prelude::*;

fn main() -> std::io::Result<()> {
    let out = Folder::of("racer");
    for theme in &skies::THEMES {
        out.make(&format!("{}-nebula.jpg", theme.name), || skies::nebula(theme))?;
        out.make(&format!("{}-planet.jpg", theme.name), || skies::planet(theme))?;
    }
    out.make("flare.png", skies::flare)?;
    out.make("rings.png", skies::ring_bands)?;
    out.make("rings.obj", skies::rings)?;
    out.make("planet.obj", || Model::new().with(Material::new("globe"), Mesh::globe(48)))?;

    out.make_relief("rock.jpg", scenery::stone)?;
    for (seed, shape) in (1..).zip(["a", "b", "c"]) {
        for (splits, detail) in [(3, "-near"), (2, ""), (1, "-far")] {
            out.make(&format!("rock-{shape}{detail}.obj"), || scenery::rock(seed, splits))?;
        }
    }
    out.make("lane.png", scenery::lane)?;
    out.make("chequers.png", scenery::chequers)?;
    out.make("beacon.obj", scenery::beacon)?;
    out.make("gate.obj", || scenery::gate(false))?;
    out.make("finish.obj", || scenery::gate(true))?;
    out.make("gate-lamps.obj", scenery::gate_lamps)?;
    out.make("gate-aura.obj", scenery::gate_aura)?;

    out.make("hull.obj", craft::hull)?;
    out.make("livery.obj", craft::livery)?;
    out.make("flame.obj", craft::flame)?;
    sounds::ALL.into_iter().try_for_each(|(name, build)| out.make(&format!("{name}.ogg"), build))
}
