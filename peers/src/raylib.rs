//! What raylib's programs share.

use std::ffi::CString;

pub use raylib::ffi::*;

use crate::{FOV_DEGREES, NEAR, SIZE, Vec3};

pub fn vector(Vec3 { x, y, z }: Vec3) -> Vector3 {
    Vector3 { x, y, z }
}

pub fn color(parts: [f32; 3]) -> Color {
    let [r, g, b] = parts.map(|part| (part * 255.0).round() as u8);
    Color { r, g, b, a: 255 }
}

pub fn camera(eye: Vec3, target: Vec3) -> Camera3D {
    let [position, target, up] = [eye, target, Vec3::Y].map(vector);
    Camera3D { position, target, up, fovy: FOV_DEGREES, projection: 0 }
}

/// # Safety
/// It must come before any other call of raylib.
pub unsafe fn open_window(far: f32) {
    unsafe {
        SetTraceLogLevel(TraceLogLevel::LOG_ERROR as i32);
        InitWindow(SIZE[0], SIZE[1], c"raylib".as_ptr());
        rlSetClipPlanes(NEAR.into(), far.into());
    }
}

/// Saves what has been drawn in this frame.
///
/// # Safety
/// The window must be open.
pub unsafe fn save_picture(path: &str) {
    let name = CString::new(path).unwrap();
    assert!(unsafe { ExportImage(LoadImageFromScreen(), name.as_ptr()) }, "cannot write {path}");
}

/// # Safety
/// The window must be open.
pub unsafe fn shader(vertex: &str, fragment: &str) -> Shader {
    let [vertex, fragment] =
        [vertex, fragment].map(|text| CString::new(format!("#version 330\n{text}")).unwrap());
    unsafe {
        let shader = LoadShaderFromMemory(vertex.as_ptr(), fragment.as_ptr());
        assert!(shader.id != 0 && shader.id != rlGetShaderIdDefault(), "the shaders do not link");
        shader
    }
}
