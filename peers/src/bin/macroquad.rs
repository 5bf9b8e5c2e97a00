//! A plain loop of macroquad's `draw_cube`, which has no light.

use macroquad::prelude::*;
use peers::gl::window;
use peers::{FAR, FOV_DEGREES, NEAR, Trial, layout};

#[macroquad::main(window)]
async fn main() {
    let mut trial = Trial::from_arguments();
    let color = |[r, g, b]: [f32; 3]| Color::new(r, g, b, 1.0);
    let camera = Camera3D {
        position: trial.layout.eye.to_array().into(),
        target: trial.layout.target.to_array().into(),
        up: Vec3::Y,
        fovy: FOV_DEGREES.to_radians(),
        z_near: NEAR,
        z_far: FAR,
        ..Camera3D::default()
    };
    loop {
        trial.next_frame();
        clear_background(color(layout::SKY));
        set_camera(&camera);
        trial.cubes(|place, paint| {
            draw_cube(place.to_array().into(), Vec3::ONE, None, paint.into())
        });
        next_frame().await;
    }
}
