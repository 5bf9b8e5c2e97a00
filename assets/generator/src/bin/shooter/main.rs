//! The art of the shooter: a torchlit crypt, what lies under it, what lives there, and five guns.

mod depths;
mod emblems;
mod guns;
mod monsters;
mod props;
mod signs;
mod sounds;
mod stone;

use cabinet_art::prelude::*;

type Recipes<'a, T> = &'a [(&'a str, fn() -> T)];

const RELIEFS: Recipes<Canvas> = &[
    ("wall-ashlar.jpg", stone::ashlar),
    ("wall-brick.jpg", stone::brick),
    ("wall-rubble.jpg", stone::rubble),
    ("wall-tombs.jpg", stone::tombs),
    ("floor-flags.jpg", stone::flags),
    ("floor-tiles.jpg", stone::tiles),
    ("ceiling.jpg", stone::ceiling),
    ("wall-cave.jpg", depths::cave_wall),
    ("floor-cave.jpg", depths::cave_floor),
    ("wall-basalt.jpg", depths::basalt),
    ("floor-plates.jpg", depths::plates),
    ("floor-planks.jpg", depths::planks),
];

const PICTURES: Recipes<Canvas> = &[
    ("beam.jpg", stone::beam),
    ("rock.jpg", stone::rock),
    ("window.png", depths::window),
    ("web.png", depths::web),
    ("cracks.png", depths::cracks),
    ("medal-bronze.png", || emblems::medal(1)),
    ("medal-silver.png", || emblems::medal(2)),
    ("medal-gold.png", || emblems::medal(3)),
    ("banner.png", signs::banner),
    ("sigil.png", signs::sigil),
    ("hole.png", signs::hole),
    ("stain.png", signs::stain),
    ("flash.png", signs::flash),
    ("icons.png", signs::icons),
    ("wound.png", signs::wound),
    ("vignette.png", signs::vignette),
];

const MODELS: Recipes<Model> = &[
    ("pistol.obj", guns::pistol),
    ("shotgun.obj", guns::shotgun),
    ("launcher.obj", guns::launcher),
    ("pistol-hands.obj", || guns::hands(None)),
    ("shotgun-hands.obj", || guns::hands(Some(vec3(0.0, 0.03, -0.36)))),
    ("launcher-hands.obj", || guns::hands(Some(vec3(0.0, 0.07, -0.36)))),
    ("rocket.obj", props::rocket),
    ("rockets.obj", props::rockets),
    ("shells.obj", props::shells),
    ("potion.obj", props::potion),
    ("portal.obj", props::portal),
    ("pier.obj", props::pier),
    ("bones.obj", props::bones),
    ("rubble.obj", props::rubble),
    ("nailer.obj", guns::nailer),
    ("lance.obj", guns::lance),
    ("nails.obj", props::nails),
    ("charges.obj", props::charges),
    ("keg.obj", depths::keg),
    ("tomb.obj", depths::tomb),
    ("column.obj", depths::column),
    ("boulder.obj", depths::boulder),
    ("dripstone.obj", depths::dripstone),
    ("spikes.obj", depths::spikes),
    ("mushrooms.obj", depths::mushrooms),
    ("brazier.obj", depths::brazier),
    ("gate.obj", depths::gate),
    ("relic.obj", depths::relic),
    ("key-sun.obj", || depths::key(true)),
    ("key-moon.obj", || depths::key(false)),
];

fn main() -> std::io::Result<()> {
    let out = Folder::of("shooter");
    RELIEFS.iter().try_for_each(|(name, build)| out.make_relief(name, build))?;
    PICTURES.iter().try_for_each(|(name, recipe)| out.make(name, recipe))?;
    for (name, shape) in emblems::PERKS {
        out.make(&format!("perk-{name}.png"), || emblems::perk(*shape))?;
    }
    monsters::ALL.iter().try_for_each(|(name, recipe)| out.make(name, recipe))?;
    MODELS.iter().try_for_each(|(name, recipe)| out.make(name, recipe))?;
    sounds::ALL.iter().try_for_each(|(name, recipe)| out.make(&format!("{name}.ogg"), recipe))
}
