//! Prints the town as JSON, for the page that draws it with three.js.

use peers::town::plan::*;
use peers::town::{Town, runs, shaders, villagers};
use serde_json::json;

fn main() {
    let town = Town::from_arguments();
    let models = FILES.iter().zip(&town.models);
    let models = models.map(|(file, model)| json!({"file": file, "versions": model.versions}));
    let plan = json!({
        "frames": town.frames,
        "warmUpFrames": peers::WARM_UP_FRAMES,
        "tickSeconds": peers::TICK_SECONDS,
        "size": peers::SIZE,
        "isTuned": town.is_tuned,
        "savesPicture": peers::picture_path().is_some(),
        "leewayPixels": runs::LEEWAY_PIXELS,
        "camera": {
            "fovDegrees": peers::FOV_DEGREES, "near": peers::NEAR, "far": SIGHT, "rate": CAMERA_RATE,
            "distance": CAMERA_DISTANCE, "height": CAMERA_HEIGHT, "target": CAMERA_TARGET,
        },
        "sky": SKY,
        "fogHalvings": shaders::FOG_HALVINGS,
        "ambient": AMBIENT,
        "sun": {"color": SUNLIGHT, "direction": SUN_DIRECTION},
        "lamps": {
            "color": LAMPLIGHT, "reach": LAMP_REACH, "places": lamps(),
            "brightness": LAMP_BRIGHTNESS * shaders::LAMP_GAIN,
        },
        "gait": {"clip": villagers::CLIP, "stride": villagers::STRIDE, "turnRate": villagers::TURN_RATE},
        "models": Vec::from_iter(models),
        "props": town.props,
        "villagers": town.villagers,
    });
    println!("{plan}");
}
