//! The benchmark: many cubes, each drawn by a call of its own, and many spheres that collide.

mod layout;

use plugin_api::prelude::*;

use layout::{Layout, RADIUS};

const CUBES: GameOption = GameOption::number("cubes", 0..=1_000_000, 10_000);
const VIEW: GameOption = GameOption::choice("view", &["all", "inside"], 0);
const SPHERES: GameOption = GameOption::number("spheres", 0..=200_000, 0);
/// Colliders that never move, in a floor that no sphere reaches.
const FIXED: GameOption = GameOption::number("fixed", 0..=200_000, 0);
const FLOOR_DEPTH: f32 = 200.0;

#[derive(Serialize, Deserialize)]
struct Swarm {
    /// The position and the velocity of each.
    spheres: Vec<(Vec3, Vec3)>,
    fixed: u32,
    contacts: u64,
}

impl Game for Swarm {
    const INFO: Info = Info::new("Swarm")
        .about("A benchmark of drawing and collision.")
        .options(&[CUBES, VIEW, SPHERES, FIXED]);
    type Tag = ();

    fn start(ctx: &mut Context) -> Self {
        let spheres = layout::spheres(ctx.option(SPHERES) as u32);
        Self { spheres, fixed: ctx.option(FIXED) as u32, contacts: 0 }
    }

    fn update(&mut self, ctx: &mut Context) {
        layout::drift(&mut self.spheres, ctx.dt());
    }

    fn colliders(&self, out: &mut Colliders<()>) {
        for (position, _) in &self.spheres {
            out.sphere((), position, RADIUS);
        }
        out.cached(self.fixed, |out| {
            for (position, _) in Layout::new(self.fixed, false).cubes(0.0) {
                out.cube((), position - Vec3::Y * FLOOR_DEPTH, 1.0).fixed();
            }
        });
    }

    fn collide(&mut self, _: &mut Context, _: Hit<()>) {
        self.contacts += 1;
    }

    fn draw(&self, frame: &mut Frame) {
        let layout = Layout::new(frame.option(CUBES) as u32, frame.option(VIEW) == 1);
        let rgb = |[r, g, b]: [f32; 3]| Color::rgb(r, g, b);
        frame.camera(Camera::fixed(layout.eye, layout.target));
        frame.sky(Sky::plain(rgb(layout::SKY)));
        frame.sun(layout::SUN_DIRECTION, rgb([layout::SUNLIGHT; 3]));
        frame.ambient(rgb([layout::AMBIENT; 3]));
        frame.shadows(false);
        for (position, color) in layout.cubes(frame.time()) {
            frame.cube(position, 1.0).color(rgb(color));
        }
    }

    /// There is nothing to press.
    fn autopilot(&self, _: &mut Pilot) {}
}

export_game!(Swarm);
