//! A plain loop of raylib's `DrawCube`, which has no light. With the flag `instanced`, one lit
//! `DrawMeshInstanced` instead, with all of Cabinet's savings. Given a PNG's name, it saves
//! its first frame.

use peers::cubes::{FRAGMENT_SHADER, Instance, VisibleCubes, half_cube};
use peers::raylib::*;
use peers::{FAR, Trial, layout};

/// The colour rides in the first column of each matrix.
const MAIN: &str = "
    in vec3 vertexPosition; in vec3 vertexNormal; in mat4 instanceTransform;
    void main() {
        place_corner(vertexPosition, vertexNormal, instanceTransform[3].xyz, instanceTransform[0].rgb / 255.0);
    }";

fn main() {
    let (mut trial, is_instanced) = (Trial::from_arguments(), peers::has_flag("instanced"));
    let mut visible = VisibleCubes::new(&trial);
    let (mut positions, mut normals, mut indices) = half_cube();
    // SAFETY: the window is opened first, and each pointer is to something that outlives its calls.
    unsafe {
        open_window(FAR);
        let shader = shader(&visible.vertex_shader(MAIN), FRAGMENT_SHADER);
        let material = Material { shader, ..LoadMaterialDefault() };
        let mut mesh = Mesh {
            vertexCount: positions.len() as i32,
            triangleCount: indices.len() as i32 / 3,
            vertices: positions.as_mut_ptr().cast(),
            normals: normals.as_mut_ptr().cast(),
            indices: indices.as_mut_ptr(),
            ..std::mem::zeroed()
        };
        UploadMesh(&mut mesh, false);
        let (mut matrices, mut picture) = (Vec::new(), peers::picture_path());
        loop {
            trial.next_frame();
            BeginDrawing();
            ClearBackground(color(layout::SKY));
            BeginMode3D(camera(trial.layout.eye, trial.layout.target));
            if is_instanced {
                matrices.clear();
                matrices.extend(visible.find(&trial).iter().map(matrix));
                DrawMeshInstanced(mesh, material, matrices.as_ptr(), matrices.len() as i32);
            } else {
                trial.cubes(|place, [r, g, b, a]| {
                    DrawCube(vector(place), 1.0, 1.0, 1.0, Color { r, g, b, a })
                });
            }
            EndMode3D();
            if let Some(path) = picture.take() {
                save_picture(&path);
            }
            EndDrawing();
        }
    }
}

fn matrix(cube: &Instance) -> Matrix {
    let ([m0, m1, m2, _], [m12, m13, m14]) = (cube.color.map(f32::from), cube.place.into());
    Matrix { m0, m1, m2, m12, m13, m14, ..Matrix::default() }
}
