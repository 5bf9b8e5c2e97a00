//! The lights of `KHR_lights_punctual`.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use glam::{Affine3A, Vec3};

use super::document::Document;
use super::extensions::{number, numbers};
use super::tree::Tree;
use crate::fault::{Fault, malformed};
use crate::{Light, limits};

/// A lamp with no range of its own reaches to where it is this faint.
const FAINTEST: f32 = 0.001;

pub(super) fn read(
    document: &Document,
    tree: &Tree,
    places: &[Affine3A],
) -> Result<Vec<Light>, Fault> {
    let mut lights = Vec::new();
    for shown in &tree.shown {
        let Some(index) = shown.json["extensions"]["KHR_lights_punctual"]["light"].as_u64() else {
            continue;
        };
        let source =
            document.json["extensions"]["KHR_lights_punctual"]["lights"].get(index as usize);
        let source =
            source.ok_or_else(|| malformed!("it uses light {index}, which it does not have"))?;
        // A white surface sends back a π-th of the lux that fall on it.
        let strength = number(&source["intensity"], 1.0).max(0.0) / PI;
        let color =
            Vec3::from(numbers(&source["color"], 1.0)).clamp(Vec3::ZERO, Vec3::ONE) * strength;
        let edge = number(&source["spot"]["outerConeAngle"], FRAC_PI_4).clamp(0.005, FRAC_PI_2);
        let core = number(&source["spot"]["innerConeAngle"], 0.0).clamp(0.0, edge);
        let light = Light {
            position: (source["type"] != "directional").then_some(Vec3::ZERO),
            direction: Vec3::NEG_Z,
            color,
            reach: number(&source["range"], (color.max_element() / FAINTEST).sqrt()),
            cone: (source["type"] == "spot").then_some([core, edge]),
            inverse_square: true,
            casts_shadows: true,
        };
        lights.push(light.moved(&places[shown.place]));
        limits::LIGHTS.check(lights.len())?;
    }
    Ok(lights)
}
