//! What the programs share: the scene, their arguments and the stopwatch.
//!
//! Each takes `COUNT all|inside FRAMES`, and prints the median milliseconds of a frame.

pub mod gl;
#[path = "../../plugins/swarm/src/layout.rs"]
pub mod layout;
// The layout takes its sines from the API. The rest of that crate would turn off glam's SIMD here.
extern crate self as plugin_api;
#[path = "../../plugin-api/src/api/math.rs"]
pub mod math;

use std::time::{Duration, Instant};

pub use glam::{Mat4, Vec3, vec3};
use layout::{Cube, Layout};

pub const SIZE: [i32; 2] = [1280, 720];
pub const FOV_DEGREES: f32 = 60.0;
pub const DEPTHS: [f32; 2] = [0.1, 2000.0];
/// As in `cabinet bench`.
pub const WARM_UP_FRAMES: usize = 10;
pub const TICK_SECONDS: f32 = 1.0 / 60.0;

pub struct Trial {
    pub count: u32,
    pub layout: Layout,
    pub frames: usize,
    cubes: Vec<Cube>,
    times: Vec<Instant>,
}

impl Trial {
    pub fn from_arguments() -> Self {
        let arguments: Vec<String> = std::env::args().collect();
        let [_, count, view, frames, ..] = &arguments[..] else {
            panic!("give COUNT all|inside FRAMES")
        };
        let count = count.parse().expect("COUNT is a number");
        let frames = frames.parse().expect("FRAMES is a number");
        let layout = Layout::new(count, view == "inside");
        Self { count, layout, frames, cubes: layout::cubes(count), times: Vec::new() }
    }

    /// Begins a frame, and moves the cubes by a tick. After the last, prints the median and exits.
    pub fn next_frame(&mut self) {
        self.times.push(Instant::now());
        if self.times.len() > WARM_UP_FRAMES + self.frames {
            print_median(
                self.times[WARM_UP_FRAMES..].windows(2).map(|pair| pair[1] - pair[0]).collect(),
            );
            std::process::exit(0);
        }
        layout::bob(&mut self.cubes, TICK_SECONDS);
    }

    /// Calls `visit` with the position of each cube, and its red, green, blue and opacity.
    pub fn cubes(&self, mut visit: impl FnMut(Vec3, [u8; 4])) {
        self.layout
            .place(&self.cubes, |place, color| visit(place, (color << 8 | 0xff).to_be_bytes()));
    }

    pub fn world_to_clip(&self) -> Mat4 {
        use glam::camera::rh::{proj, view};
        let aspect = SIZE[0] as f32 / SIZE[1] as f32;
        proj::opengl::perspective(FOV_DEGREES.to_radians(), aspect, DEPTHS[0], DEPTHS[1])
            * view::look_at_mat4(self.layout.eye, self.layout.target, Vec3::Y)
    }
}

pub fn print_median(mut times: Vec<Duration>) {
    times.sort();
    println!("{:.3}", times[times.len() / 2].as_secs_f64() * 1000.0);
}

/// GLSL that lights an sRGB colour as Cabinet does.
pub fn lighting() -> String {
    let Vec3 { x, y, z } = -layout::SUN_DIRECTION.normalize();
    let [sun, ambient] = [layout::SUNLIGHT, layout::AMBIENT].map(|part| part.powf(2.2));
    format!(
        "vec3 lit(vec3 color, vec3 normal) {{
            float light = {ambient} * (0.8 + 0.35 * normal.y) + {sun} * max(dot(normal, vec3({x}, {y}, {z})), 0.0);
            return color * pow(light, 1.0 / 2.2);
        }}"
    )
}
