//! Cabinet's savings on cubes, for the programs that draw them all with one call: only those in
//! view, only the three faces that can show, and the nearest first.

use crate::{FAR, Frustum, Trial, Vec3, glsl_vec3, has_flag, layout};

/// The radius of the ball around a cube.
const REACH: f32 = 0.867;

pub const FRAGMENT_SHADER: &str =
    "flat in vec3 shade; out vec4 result; void main() { result = vec4(shade, 1.0); }";

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Instance {
    pub place: Vec3,
    pub color: [u8; 4],
}

pub struct VisibleCubes {
    frustum: Frustum,
    /// Sorting spares pixels and costs time, so the flag `sorted` asks for it.
    is_sorted: bool,
    instances: Vec<Instance>,
    spare: Vec<Instance>,
}

impl VisibleCubes {
    pub fn new(trial: &Trial) -> Self {
        let frustum = Frustum::new(trial.layout.eye, trial.layout.target, FAR);
        Self { frustum, is_sorted: has_flag("sorted"), instances: Vec::new(), spare: Vec::new() }
    }

    /// A vertex shader, in which `main` can call `place_corner`.
    pub fn vertex_shader(&self, main: &str) -> String {
        let [sun, ambient] = [layout::SUNLIGHT, layout::AMBIENT].map(|part| part.powf(2.2));
        let [eye, to_sun] = [self.frustum.eye, -layout::SUN_DIRECTION.normalize()].map(glsl_vec3);
        let numbers = self.frustum.world_to_clip.to_cols_array().map(|it| format!("{it:?}"));
        format!(
            "const float SUNLIGHT = {sun}, AMBIENT = {ambient};
            const vec3 EYE = {eye}, TO_SUN = {to_sun};
            const mat4 world_to_clip = mat4({});\n{}{main}",
            numbers.join(", "),
            include_str!("half_cube.glsl")
        )
    }

    pub fn find(&mut self, trial: &Trial) -> &[Instance] {
        self.instances.clear();
        trial.cubes(|place, color| {
            if self.frustum.touches_ball(place, REACH) {
                self.instances.push(Instance { place, color });
            }
        });
        if self.is_sorted {
            self.sort();
        }
        &self.instances
    }

    /// A counting sort by whole units of distance, which is enough for cubes that are two apart.
    fn sort(&mut self) {
        const LAST: usize = FAR as usize;
        let step = |cube: &Instance| (cube.place.distance(self.frustum.eye) as usize).min(LAST);
        let (mut starts, mut total) = ([0; LAST + 1], 0);
        self.instances.iter().for_each(|cube| starts[step(cube)] += 1);
        starts.iter_mut().for_each(|start| total += std::mem::replace(start, total));
        self.spare.clone_from(&self.instances);
        for cube in &self.spare {
            let next = &mut starts[step(cube)];
            self.instances[*next] = *cube;
            *next += 1;
        }
    }
}

/// The positions, normals and indices of the three faces that meet at (+, +, +). Only the last
/// corner of each triangle has its face's normal, so seven vertices are enough.
pub fn half_cube() -> (Vec<Vec3>, Vec<Vec3>, Vec<u16>) {
    let positions = [Vec3::splat(0.5)].into_iter().chain(Vec3::AXES.map(|axis| 0.5 - axis));
    let positions = positions.chain(Vec3::AXES.map(|axis| axis - 0.5));
    let normals = [Vec3::Y; 4].into_iter().chain(Vec3::AXES);
    let face = |face: u16| [0, 1 + (face + 1) % 3, 4 + face, 1 + (face + 2) % 3, 0, 4 + face];
    (positions.collect(), normals.collect(), (0..3).flat_map(face).collect())
}
