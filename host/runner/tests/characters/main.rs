//! Poses, timers and menus, as a game meets them through the API.

#[allow(dead_code)]
#[path = "../../../media/tests/media/gltf_file.rs"]
mod gltf_file;
mod menus;
mod poses;
mod stage;
mod timers;
