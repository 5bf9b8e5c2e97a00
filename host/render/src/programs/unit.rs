use cabinet_media::Slot;

/// Texture units. A material's maps come first, and a game's own samplers follow the last.
#[derive(Clone, Copy)]
pub enum Unit {
    Texture,
    Shadows = Slot::ALL.len() as isize,
    LampShadows,
    Lamps,
    Poses,
    Morphs,
    Skybox,
    Environment,
    Noise,
    Occlusion,
    Scene,
    SceneDepth,
    FirstOwn,
}

/// The uniform that reads each.
pub const SAMPLERS: [&str; Unit::FirstOwn as usize] = [
    "cab_texture",
    "cab_emission_map",
    "cab_normal_map",
    "cab_roughness_map",
    "cab_occlusion_map",
    "cab_transmission_map",
    "cab_shadows",
    "cab_lamp_shadows",
    "cab_lamps",
    "cab_poses",
    "cab_morphs",
    "cab_skybox",
    "cab_environment",
    "cab_noise",
    "cab_occlusion",
    "cab_scene",
    "cab_scene_depth",
];
