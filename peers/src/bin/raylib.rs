//! A plain loop of raylib's `DrawCube`, which has no light. With a fourth argument, one lit
//! `DrawMeshInstanced` instead.

use std::ffi::CString;

use peers::{DEPTHS, FOV_DEGREES, SIZE, Trial, Vec3, layout};
use raylib::ffi::*;

/// The colour rides in the bottom row of each matrix.
const VERTEX: &str = "
    in vec3 vertexPosition; in vec3 vertexNormal; in mat4 instanceTransform;
    uniform mat4 mvp; flat out vec3 shade;
    void main() {
        shade = lit(vec3(instanceTransform[0].w, instanceTransform[1].w, instanceTransform[2].w), vertexNormal);
        gl_Position = mvp * vec4(instanceTransform[3].xyz + vertexPosition, 1.0);
    }";
const FRAGMENT: &str =
    "flat in vec3 shade; out vec4 result; void main() { result = vec4(shade, 1.0); }";

fn vector(Vec3 { x, y, z }: Vec3) -> Vector3 {
    Vector3 { x, y, z }
}

fn color(parts: [f32; 3]) -> Color {
    let [r, g, b] = parts.map(|part| (part * 255.0) as u8);
    Color { r, g, b, a: 255 }
}

fn main() {
    let (mut trial, is_instanced) = (Trial::from_arguments(), std::env::args().len() > 4);
    let [position, target, up] = [trial.layout.eye, trial.layout.target, Vec3::Y].map(vector);
    let camera = Camera3D { position, target, up, fovy: FOV_DEGREES, projection: 0 };
    let glsl = |text: &str| CString::new(format!("#version 330\n{text}")).unwrap();
    // SAFETY: the window is opened first, and each pointer is to something that outlives its call.
    unsafe {
        SetTraceLogLevel(TraceLogLevel::LOG_ERROR as i32);
        InitWindow(SIZE[0], SIZE[1], c"raylib".as_ptr());
        rlSetClipPlanes(DEPTHS[0].into(), DEPTHS[1].into());
        let shader = LoadShaderFromMemory(
            glsl(&(peers::lighting() + VERTEX)).as_ptr(),
            glsl(FRAGMENT).as_ptr(),
        );
        let (cube, material) =
            (GenMeshCube(1.0, 1.0, 1.0), Material { shader, ..LoadMaterialDefault() });
        let mut matrices = Vec::new();
        loop {
            trial.next_frame();
            BeginDrawing();
            ClearBackground(color(layout::SKY));
            BeginMode3D(camera);
            if is_instanced {
                matrices.clear();
                trial.cubes(|Vec3 { x, y, z }, [r, g, b, _]| {
                    matrices.push(Matrix {
                        m12: x,
                        m13: y,
                        m14: z,
                        m3: f32::from(r) / 255.0,
                        m7: f32::from(g) / 255.0,
                        m11: f32::from(b) / 255.0,
                        ..std::mem::zeroed()
                    })
                });
                DrawMeshInstanced(cube, material, matrices.as_ptr(), matrices.len() as i32);
            } else {
                trial.cubes(|place, [r, g, b, a]| {
                    DrawCube(vector(place), 1.0, 1.0, 1.0, Color { r, g, b, a })
                });
            }
            EndMode3D();
            EndDrawing();
        }
    }
}
