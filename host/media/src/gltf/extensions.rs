//! Which of glTF's extensions are read, and what is said of the others.

use serde_json::Value;

use crate::fault::{Fault, malformed, shortened};
use crate::reader::Reader;

const READ: [&str; 13] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_transform",
];
/// Without these a model still has its shape, so they are left out even where a file requires them.
const SHADING_PREFIXES: [&str; 2] = ["KHR_materials_", "KHR_animation_pointer"];

/// Refuses a file that cannot be drawn, and warns of what one that can will lack.
pub(super) fn check(reader: &mut Reader, json: &Value) -> Result<(), Fault> {
    let unread = |list: &str| {
        let names = json[list].as_array().into_iter().flatten().filter_map(Value::as_str);
        names.filter(|name| !READ.contains(name))
    };
    let is_shading = |name: &&str| SHADING_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
    if let Some(name) = unread("extensionsRequired").find(|name| !is_shading(name)) {
        let cure = match name {
            "KHR_draco_mesh_compression" => {
                "import it in Blender, and export it again with Compression off"
            }
            "KHR_texture_basisu" => {
                "turn its KTX2 textures into PNG with `gltf-transform ktxdecompress`"
            }
            _ => "export it again without that",
        };
        return Err(malformed!("it needs the extension {}; {cure}", shortened(name)));
    }
    for name in unread("extensionsUsed") {
        reader.lacks(&format!("the extension {}", shortened(name)), "that one is not read");
    }
    Ok(())
}

/// A finite number.
pub(super) fn number(value: &Value, default: f32) -> f32 {
    value.as_f64().map(|it| it as f32).filter(|it| it.is_finite()).unwrap_or(default)
}

pub(super) fn numbers<const N: usize>(value: &Value, default: f32) -> [f32; N] {
    std::array::from_fn(|at| number(&value[at], default))
}
