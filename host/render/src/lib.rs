//! The only code that calls GL: a scene in, pixels out.
//!
//! Every `unsafe` call is in the wrappers of `gl` and `context`. The passes above them are safe.

mod context;
mod correction;
mod fonts;
mod gl;
pub mod hud;
mod noise;
mod passes;
mod programs;
mod quality;
mod renderer;
mod uploads;
mod view;
mod visibility;

#[cfg(not(target_family = "wasm"))]
pub use context::Headless;
pub use context::{ContextState, Graphics, Screen};
pub use correction::{ColorBlindness, Correction};
pub use fonts::{bold, install_fonts};
pub use gl::Target;
pub use passes::DrawStats;
pub use quality::{Detail, Governor, Quality};
pub use renderer::Renderer;
pub use view::View;

#[derive(thiserror::Error, Debug)]
pub enum Error {
    #[error(
        "OpenGL 3.3 is not available: {0}\n  install or update the graphics driver; on Debian and Ubuntu: libegl1, libegl-mesa0, libgl1 and libgl1-mesa-dri\n  on Windows, ANGLE's libEGL.dll and libGLESv2.dll beside cabinet.exe will also do"
    )]
    NoGl(String),
    #[error(
        "OpenGL ES 3.0 is not available: {0}\n  on Debian and Ubuntu, install libgles2; on Windows, put ANGLE's libEGL.dll and libGLESv2.dll beside cabinet.exe"
    )]
    NoGles(String),
    #[error("this browser has no WebGL 2, or has it switched off")]
    NoWebGl,
    #[error("the graphics driver failed: {0}")]
    Driver(String),
    #[error("something from this thread's earlier GL context is still in use")]
    ContextInUse,
}
