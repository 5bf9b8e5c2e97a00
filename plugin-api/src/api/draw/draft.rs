//! What is known of an object's look while a game is still changing it.

use glam::Vec3;

use crate::wire::{Look, Shading, Stance, Substance};

pub(super) struct Draft {
    pub look: Look,
    pub extras: Option<Box<Extras>>,
}

/// What only some objects are given: a pose, a shader, or a real material.
#[derive(Default)]
pub(super) struct Extras {
    /// It counts only if it has a file.
    pub shading: Shading,
    pub substance: Substance,
    pub stance: Stance,
    /// Each bone, and the model on it.
    pub attached: Vec<(String, String)>,
    pub is_forwards: bool,
    /// What `fit` has moved it by, along its own axes.
    pub centring: Vec3,
}
