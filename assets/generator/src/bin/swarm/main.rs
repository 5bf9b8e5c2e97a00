//! The town that the benchmark draws.

mod atlas;
mod ground;
mod houses;
mod pieces;
mod plants;
mod props;
mod villagers;

use cabinet_art::prelude::*;

use pieces::still;

fn main() -> std::io::Result<()> {
    let out = Folder::of("swarm");
    out.make("atlas.jpg", atlas::picture)?;
    out.make("grass.jpg", ground::grass)?;
    out.make("cobbles.jpg", ground::cobbles)?;
    out.make("lawn.glb", ground::lawn)?;
    out.make("street.glb", ground::street)?;
    out.make("cottage.glb", || still(houses::cottage()))?;
    out.make("inn.glb", || still(houses::inn()))?;
    out.make("tower.glb", || still(houses::tower()))?;
    out.make("oak.glb", || still(plants::oak()))?;
    out.make("pine.glb", || still(plants::pine()))?;
    out.make("bush.glb", || still(plants::bush()))?;
    out.make("rock.glb", || still(plants::rock()))?;
    out.make("crate.glb", || still(props::wooden_crate()))?;
    out.make("barrel.glb", || still(props::barrel()))?;
    out.make("stall.glb", || still(props::stall()))?;
    out.make("well.glb", || still(props::well()))?;
    out.make("lamp.glb", || still(props::lamp()))?;
    out.make("cart.glb", || still(props::cart()))?;
    out.make("farmer.glb", villagers::farmer)?;
    out.make("maid.glb", villagers::maid)
}
