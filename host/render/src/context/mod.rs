//! Getting a GL context: with a window or without, or in a page.

#![allow(unsafe_code)]

#[cfg(not(target_family = "wasm"))]
mod headless;
#[cfg(not(target_family = "wasm"))]
mod offscreen;
#[cfg(not(target_family = "wasm"))]
mod opening;
#[cfg(target_family = "wasm")]
mod page;
#[cfg(not(target_family = "wasm"))]
mod screen;

#[cfg(not(target_family = "wasm"))]
pub use headless::Headless;
#[cfg(target_family = "wasm")]
pub use page::Screen;
#[cfg(not(target_family = "wasm"))]
pub use screen::Screen;

/// Which kind of OpenGL to draw with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Graphics {
    /// OpenGL, or ES where there is none. On Windows, ES is ANGLE on Direct3D.
    #[default]
    Auto,
    Gl,
    Gles,
}

/// What has become of a screen's context. A browser takes one away when it is short of memory.
#[derive(Clone, Copy, PartialEq)]
pub enum ContextState {
    Kept,
    Lost,
    /// There is a new one, with a new renderer that has none of egui's textures.
    Renewed,
}
