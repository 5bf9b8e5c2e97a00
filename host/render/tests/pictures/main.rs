//! What ends up in the pixels.

mod hud;
mod light;
mod mirrors;
mod nonsense;
mod objects;
mod shaders;
mod studio;
