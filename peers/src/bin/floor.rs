//! The floor: one instanced, lit, frustum-culled draw.
//!
//! With a PNG as a fourth argument, it compares its first frame with that instead, and prints the
//! percentage of pixels that differ.

use peers::gl::*;
use peers::{SIZE, Trial, Vec3, layout};

/// The radius of the ball around a cube.
const REACH: f32 = 0.867;
/// Of 255. The two sRGB curves differ a little in the dark.
const TOLERANCE: u8 = 12;

fn main() {
    let mut trial = Trial::from_arguments();
    // SAFETY: the context is current, and each pointer is to a live slice of the size given.
    show(move || unsafe {
        let vertex = "
            layout(location = 0) in vec3 corner; layout(location = 1) in vec3 normal;
            layout(location = 2) in vec3 place; layout(location = 3) in vec3 color;
            uniform mat4 world_to_clip; flat out vec3 shade;
            void main() { shade = lit(color, normal); gl_Position = world_to_clip * vec4(place + corner, 1.0); }";
        let fragment =
            "flat in vec3 shade; out vec4 result; void main() { result = vec4(shade, 1.0); }";
        let (program, matrix) =
            (program(&(peers::lighting() + vertex), fragment), trial.world_to_clip());
        glUniformMatrix4fv(
            glGetUniformLocation(program, c"world_to_clip".as_ptr()),
            1,
            0,
            matrix.as_ref().as_ptr(),
        );
        let (corners, indices) = cube();
        buffer(GL_ELEMENT_ARRAY_BUFFER, &indices);
        for first in [0, 2] {
            buffer(GL_ARRAY_BUFFER, &corners);
            for (attribute, offset) in [(first, 0_usize), (first + 1, 12)] {
                glEnableVertexAttribArray(attribute);
                glVertexAttribPointer(attribute, 3, GL_FLOAT, 0, 24, offset as _);
                glVertexAttribDivisor(attribute, first / 2);
            }
        }
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        glClearColor(layout::SKY[0], layout::SKY[1], layout::SKY[2], 1.0);
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| matrix.row(row));
        let planes = [w + x, w - x, w + y, w - y, w + z, w - z]
            .map(|plane| plane / plane.truncate().length());
        let mut shown: Vec<[[f32; 3]; 2]> = Vec::new();
        move || {
            trial.next_frame();
            shown.clear();
            trial.cubes(|place, [r, g, b, _]| {
                if planes.iter().all(|plane| plane.dot(place.extend(1.0)) > -REACH) {
                    shown.push([place.into(), [r, g, b].map(|part| f32::from(part) / 255.0)]);
                }
            });
            glBufferData(
                GL_ARRAY_BUFFER,
                size_of_val(&*shown) as _,
                shown.as_ptr().cast(),
                GL_STREAM_DRAW,
            );
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
            glDrawElementsInstanced(
                GL_TRIANGLES,
                36,
                GL_UNSIGNED_SHORT,
                std::ptr::null(),
                shown.len() as i32,
            );
            if let Some(other) = std::env::args().nth(4) {
                let mut ours = image::RgbImage::new(SIZE[0] as u32, SIZE[1] as u32);
                glReadPixels(
                    0,
                    0,
                    SIZE[0],
                    SIZE[1],
                    GL_RGB,
                    GL_UNSIGNED_BYTE,
                    ours.as_mut_ptr().cast(),
                );
                compare(&image::imageops::flip_vertical(&ours), &other);
            }
        }
    });
}

unsafe fn buffer<T>(slot: GLenum, data: &[T]) {
    let mut id = 0;
    unsafe {
        glGenBuffers(1, &mut id);
        glBindBuffer(slot, id);
        glBufferData(slot, size_of_val(data) as _, data.as_ptr().cast(), GL_STATIC_DRAW);
    }
}

fn cube() -> (Vec<[[f32; 3]; 2]>, Vec<u16>) {
    let corners = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).flat_map(|normal| {
        let across = Vec3::Y.cross(normal).normalize_or(Vec3::X);
        let up = normal.cross(across);
        [-across - up, across - up, across + up, up - across]
            .map(|corner| [((corner + normal) / 2.0).into(), normal.into()])
    });
    (
        corners.collect(),
        (0..6).flat_map(|face| [0, 1, 2, 0, 2, 3].map(|corner| 4 * face + corner)).collect(),
    )
}

fn compare(ours: &image::RgbImage, other: &str) -> ! {
    let theirs = image::open(other).expect("the fourth argument is a picture").into_rgb8();
    assert_eq!(ours.dimensions(), theirs.dimensions());
    let pairs = ours.pixels().zip(theirs.pixels());
    let differing =
        pairs.filter(|(a, b)| (0..3).any(|part| a[part].abs_diff(b[part]) > TOLERANCE)).count();
    println!("{:.3}", 100.0 * differing as f32 / ours.pixels().len() as f32);
    std::process::exit(0)
}
