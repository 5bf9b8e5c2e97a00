//! What the programs share: the scenes, their arguments and the stopwatch.
//!
//! Each for the cubes takes `COUNT all|inside FRAMES`, and prints the median milliseconds of a frame.

pub mod cubes;
mod frustum;
pub mod gl;
#[path = "../../plugins/swarm/src/layout.rs"]
pub mod layout;
// The layout takes its sines from the API. The rest of that crate would turn off glam's SIMD here.
extern crate self as plugin_api;
#[path = "../../plugin-api/src/api/math.rs"]
pub mod math;
pub mod raylib;
pub mod spheres;
pub mod town;

use std::time::{Duration, Instant};

pub use frustum::Frustum;
pub use glam::{Mat4, Quat, Vec2, Vec3, vec2, vec3};
use layout::{Cube, Layout};
// Cabinet's code for coarser meshes looks for it here.
use town::model::Vertex;

pub const SIZE: [i32; 2] = [1280, 720];
/// These three are those of Cabinet's default camera.
pub const FOV_DEGREES: f32 = 60.0;
pub const NEAR: f32 = 0.1;
pub const FAR: f32 = 2000.0;
/// As in `cabinet bench`.
pub const WARM_UP_FRAMES: usize = 10;
pub const TICK_SECONDS: f32 = 1.0 / 60.0;

pub struct Trial {
    pub count: u32,
    pub layout: Layout,
    pub frames: usize,
    cubes: Vec<Cube>,
    stopwatch: Stopwatch,
}

impl Trial {
    pub fn from_arguments() -> Self {
        let arguments: Vec<String> = std::env::args().collect();
        let [_, count, view, frames, ..] = &arguments[..] else {
            panic!("give COUNT all|inside FRAMES")
        };
        let count = count.parse().expect("COUNT is a number");
        let frames = frames.parse().expect("FRAMES is a number");
        let (layout, cubes) = (Layout::new(count, view == "inside"), layout::cubes(count));
        Self { count, layout, frames, cubes, stopwatch: Stopwatch::new(frames) }
    }

    /// Begins a frame, and moves the cubes by a tick.
    pub fn next_frame(&mut self) {
        self.stopwatch.next_frame();
        layout::bob(&mut self.cubes, TICK_SECONDS);
    }

    /// Calls `visit` with the position of each cube, and its red, green, blue and opacity.
    pub fn cubes(&self, mut visit: impl FnMut(Vec3, [u8; 4])) {
        self.layout
            .place(&self.cubes, |place, color| visit(place, (color << 8 | 0xff).to_be_bytes()));
    }
}

struct Stopwatch {
    frames: usize,
    times: Vec<Instant>,
}

impl Stopwatch {
    fn new(frames: usize) -> Self {
        keep_freed_memory();
        Self { frames, times: Vec::new() }
    }

    /// Begins a frame. After the last, prints the median and exits.
    fn next_frame(&mut self) {
        self.times.push(Instant::now());
        if self.times.len() > WARM_UP_FRAMES + self.frames {
            print_median(
                self.times[WARM_UP_FRAMES..].windows(2).map(|pair| pair[1] - pair[0]).collect(),
            );
            std::process::exit(0);
        }
    }
}

/// As Cabinet does. Otherwise glibc hands back what llvmpipe frees, and each frame faults it in again.
fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: these only set two of the allocator's thresholds, under its own lock.
    unsafe {
        libc::mallopt(libc::M_TRIM_THRESHOLD, 256 << 20);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 32 << 20);
    }
}

pub fn print_median(mut times: Vec<Duration>) {
    times.sort();
    println!("{:.3}", times[times.len() / 2].as_secs_f64() * 1000.0);
}

pub fn has_flag(word: &str) -> bool {
    std::env::args().any(|argument| argument == word)
}

/// The argument that names a PNG file.
pub fn picture_path() -> Option<String> {
    std::env::args().find(|argument| argument.ends_with(".png"))
}

fn glsl_vec3(Vec3 { x, y, z }: Vec3) -> String {
    format!("vec3({x:?}, {y:?}, {z:?})")
}
