//! The floor: one instanced, lit draw, with all of Cabinet's savings.
//!
//! With a PNG as a further argument, it compares its first frame with that instead, and prints the
//! percentage of pixels that differ.

use std::mem::offset_of;

use peers::cubes::{FRAGMENT_SHADER, Instance, VisibleCubes, half_cube};
use peers::gl::*;
use peers::{Trial, layout};

const MAIN: &str = "
    layout(location = 0) in vec3 corner; layout(location = 1) in vec3 normal;
    layout(location = 2) in vec3 place; layout(location = 3) in vec3 color;
    void main() { place_corner(corner, normal, place, color); }";
/// Of 255. The two sRGB curves differ a little in the dark.
const TOLERANCE: u8 = 12;

fn main() {
    let mut trial = Trial::from_arguments();
    let (mut visible, other) = (VisibleCubes::new(&trial), peers::picture_path());
    // SAFETY: the context is current, and each pointer is to a live slice of the size given.
    show(move || unsafe {
        program(&visible.vertex_shader(MAIN), FRAGMENT_SHADER);
        let (positions, normals, indices) = half_cube();
        buffer(GL_ELEMENT_ARRAY_BUFFER, &indices);
        for (attribute, values) in [(0, positions), (1, normals)] {
            buffer(GL_ARRAY_BUFFER, &values);
            glEnableVertexAttribArray(attribute);
            glVertexAttribPointer(attribute, 3, GL_FLOAT, 0, 0, std::ptr::null());
        }
        buffer::<Instance>(GL_ARRAY_BUFFER, &[]);
        for (attribute, count, kind, offset) in [
            (2, 3, GL_FLOAT, offset_of!(Instance, place)),
            (3, 4, GL_UNSIGNED_BYTE, offset_of!(Instance, color)),
        ] {
            glEnableVertexAttribArray(attribute);
            glVertexAttribPointer(
                attribute,
                count,
                kind,
                1,
                size_of::<Instance>() as _,
                offset as _,
            );
            glVertexAttribDivisor(attribute, 1);
        }
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        glClearColor(layout::SKY[0], layout::SKY[1], layout::SKY[2], 1.0);
        move || {
            trial.next_frame();
            let shown = visible.find(&trial);
            let (corners, cubes) = (indices.len() as i32, shown.len() as i32);
            glBufferData(
                GL_ARRAY_BUFFER,
                size_of_val(shown) as _,
                shown.as_ptr().cast(),
                GL_STREAM_DRAW,
            );
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
            glDrawElementsInstanced(
                GL_TRIANGLES,
                corners,
                GL_UNSIGNED_SHORT,
                std::ptr::null(),
                cubes,
            );
            if let Some(other) = &other {
                compare(&picture(), other);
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

fn compare(ours: &image::RgbImage, other: &str) -> ! {
    let theirs = image::open(other).expect("the PNG can be read").into_rgb8();
    assert_eq!(ours.dimensions(), theirs.dimensions());
    let pairs = ours.pixels().zip(theirs.pixels());
    let differing =
        pairs.filter(|(a, b)| (0..3).any(|part| a[part].abs_diff(b[part]) > TOLERANCE)).count();
    println!("{:.3}", 100.0 * differing as f32 / ours.pixels().len() as f32);
    std::process::exit(0)
}
