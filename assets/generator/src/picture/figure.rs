//! Figures sculpted from signed distances, and a studio that photographs them for sprites.

use glam::{FloatExt, Quat, Vec3, Vec4, vec3};

use super::{CLEAR, Canvas, flat, rgb};

/// What a figure is at one place. A figure is a function from a place to this.
#[derive(Clone, Copy, Debug)]
pub struct Clay {
    /// How far the surface is; below zero is inside.
    pub distance: f32,
    /// Its colour under white light.
    pub color: Vec3,
    /// The light that it gives.
    pub glow: Vec3,
    /// From 0, chalk, to 1, polished.
    pub gloss: f32,
}

impl Clay {
    /// A satin part.
    pub fn new(distance: f32, color: Vec3) -> Self {
        Self { distance, color, glow: Vec3::ZERO, gloss: 0.3 }
    }

    /// Shines with its own colour, times `strength`.
    pub fn glowing(self, strength: f32) -> Self {
        Self { glow: self.color * strength, ..self }
    }

    /// With another gloss.
    pub fn glossy(self, gloss: f32) -> Self {
        Self { gloss, ..self }
    }

    /// Both parts, meeting at a crease.
    pub fn join(self, other: Self) -> Self {
        if other.distance < self.distance { other } else { self }
    }

    /// Both parts, melted together over about `radius`.
    pub fn blend(self, other: Self, radius: f32) -> Self {
        let share = (0.5 + 0.5 * (self.distance - other.distance) / radius).clamp(0.0, 1.0);
        Self {
            distance: flat::blend(self.distance, other.distance, radius),
            color: self.color.lerp(other.color, share),
            glow: self.glow.lerp(other.glow, share),
            gloss: self.gloss.lerp(other.gloss, share),
        }
    }

    /// With `hole` cut out, leaving a lip of about `radius`. The cut takes the hole's colour.
    pub fn carve(self, hole: Self, radius: f32) -> Self {
        let outside = Self { distance: -self.distance, ..self }.blend(hole, radius);
        Self { distance: -outside.distance, ..outside }
    }

    /// The way that a figure's surface faces, measured over `step`.
    pub(crate) fn normal(figure: &dyn Fn(Vec3) -> Self, at: Vec3, step: f32) -> Vec3 {
        let slopes = Vec3::AXES
            .map(|axis| figure(at + axis * step).distance - figure(at - axis * step).distance);
        Vec3::from(slopes).normalize_or(Vec3::Y)
    }
}

/// An orthographic camera and lights that go round with it. At first it sees the front of a figure
/// that faces -Z, so the figure's +X is on the picture's left.
#[derive(Clone, Debug)]
pub struct Studio {
    /// The place at the middle of the picture.
    pub centre: Vec3,
    /// How far above and below that the picture reaches.
    pub half_height: f32,
    /// Radians that the camera has gone round Y. At `PI` it is behind the figure, with +X on the right.
    pub yaw: f32,
    /// Radians that the camera has risen.
    pub pitch: f32,
    /// The way to each light (X right, Y up, Z to the camera), and its colour. Each casts a soft shadow.
    pub lights: Vec<(Vec3, Vec3)>,
    /// Light from all round, which hollows get less of.
    pub ambient: Vec3,
}

impl Default for Studio {
    /// A warm key light, a cool fill and a rim light, on a figure that reaches 1 from the origin.
    fn default() -> Self {
        let lights = vec![
            (vec3(-0.5, 0.7, 0.6), rgb(0xfff0dc) * 1.3),
            (vec3(0.7, -0.1, 0.5), rgb(0x90a8d0) * 0.4),
            (vec3(0.6, 0.5, -0.7), rgb(0xc0d8ff) * 1.6),
        ];
        Self {
            centre: Vec3::ZERO,
            half_height: 1.0,
            yaw: 0.0,
            pitch: 0.0,
            lights,
            ambient: Vec3::splat(0.28),
        }
    }
}

impl Studio {
    /// The figure on a clear background, with four rays a pixel.
    pub fn render(&self, width: i32, height: i32, figure: impl Fn(Vec3) -> Clay + Sync) -> Canvas {
        let turn = Quat::from_rotation_y(self.yaw + std::f32::consts::PI)
            * Quat::from_rotation_x(-self.pitch);
        let aspect = width as f32 / height as f32;
        let seen = |at: Vec3| {
            let clay = figure(self.centre + turn * at * self.half_height);
            Clay { distance: clay.distance / self.half_height, ..clay }
        };
        Canvas::paint(width, height, 2, |uv| {
            self.trace(&seen, (uv.x * 2.0 - 1.0) * aspect, 1.0 - uv.y * 2.0)
        })
    }

    /// Marches one ray. `figure` is in the camera's space, where the picture reaches 1 up and down.
    fn trace(&self, figure: &dyn Fn(Vec3) -> Clay, x: f32, y: f32) -> Vec4 {
        const DEPTH: f32 = 4.0;
        const TOUCH: f32 = 0.001;
        // Blends and bumps overstate the distance.
        const CAUTION: f32 = 0.7;
        let mut at = vec3(x, y, DEPTH);
        while at.z > -DEPTH {
            let clay = figure(at);
            if clay.distance < TOUCH {
                return self
                    .shade(figure, at, Clay::normal(figure, at, 2.0 * TOUCH), clay)
                    .extend(1.0);
            }
            at.z -= clay.distance * CAUTION;
        }
        CLEAR
    }

    fn shade(&self, figure: &dyn Fn(Vec3) -> Clay, at: Vec3, normal: Vec3, clay: Clay) -> Vec3 {
        let clearance = |from: Vec3, way: Vec3, far: f32| {
            (figure(from + way * far).distance / far).clamp(0.0, 1.0)
        };
        let open =
            [0.02, 0.05, 0.1, 0.2].map(|far| clearance(at, normal, far)).iter().sum::<f32>() / 4.0;
        let mut color =
            clay.glow + clay.color * self.ambient * open * open * (1.0 + 0.4 * normal.y);
        for &(way, light) in &self.lights {
            let way = way.normalize();
            let facing = normal.dot(way);
            if facing > 0.0 {
                let steps = (0..18).map(|step| {
                    5.0 * clearance(at + normal * 0.01, way, 0.02 * 1.27f32.powi(step))
                });
                let highlight =
                    normal.dot((way + Vec3::Z).normalize()).max(0.0).powf(8.0 + 90.0 * clay.gloss);
                color += light
                    * steps.fold(1.0, f32::min)
                    * facing
                    * (clay.color + highlight * clay.gloss * 1.5);
            }
        }
        // What is too bright spills into the other channels, so that a glow has a white heart.
        color + (color.max_element() - 1.0).max(0.0) * 0.12
    }
}
