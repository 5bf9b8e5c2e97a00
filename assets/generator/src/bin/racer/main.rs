//! The art of Space Racer. Its shaders and tracks lie beside these files, and are not generated.

mod craft;
mod fleet;
mod roads;
mod scenery;
mod skies;
mod sounds;
mod structures;

use cabinet_art::prelude::*;

type Recipe<T> = (&'static str, fn() -> T);

/// These and the models below are the campaign's.
const PICTURES: [Recipe<Canvas>; 10] = [
    ("road-light.png", roads::light),
    ("road-ice.jpg", roads::ice),
    ("road-steel.jpg", roads::steel),
    ("plates.jpg", roads::plates),
    ("stripes.jpg", roads::stripes),
    ("arrows.png", roads::arrows),
    ("sign.png", roads::sign),
    ("target.png", roads::target),
    ("fence.png", roads::fence_beams),
    ("moon.jpg", structures::moon),
];
const MODELS: [Recipe<Model>; 21] = [
    ("fence", roads::fence),
    ("post", roads::post),
    ("barrier", roads::barrier),
    ("crystal", roads::crystal),
    ("lip", roads::lip),
    ("hull-whole", || structures::hull(false)),
    ("hull-torn", || structures::hull(true)),
    ("hull-stern", structures::stern),
    ("hulk", structures::hulk),
    ("station", structures::station),
    ("door", structures::door),
    ("blade", structures::blade),
    ("hoop", structures::hoop),
    ("coil", structures::coil),
    ("island", structures::island),
    ("wasp", fleet::wasp),
    ("wasp-livery", fleet::wasp_livery),
    ("bison", fleet::bison),
    ("bison-livery", fleet::bison_livery),
    ("lance", fleet::lance),
    ("lance-livery", fleet::lance_livery),
];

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

    for (name, picture) in PICTURES {
        out.make(name, picture)?;
    }
    for (name, model) in MODELS {
        out.make(&format!("{name}.obj"), model)?;
    }

    out.make("hull.obj", craft::hull)?;
    out.make("livery.obj", craft::livery)?;
    out.make("flame.obj", craft::flame)?;
    sounds::ALL.into_iter().try_for_each(|(name, build)| out.make(&format!("{name}.ogg"), build))
}
