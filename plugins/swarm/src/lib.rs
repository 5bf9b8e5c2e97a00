//! The benchmark: many cubes, each drawn by a call of its own, and many spheres that collide.

mod layout;

use plugin_api::prelude::*;

use layout::{Layout, RADIUS};

const CUBES: GameOption = GameOption::number("cubes", 0..=1_000_000, 10_000);
const VIEW: GameOption = GameOption::choice("view", &["all", "inside"], 0);
const SPHERES: GameOption = GameOption::number("spheres", 0..=200_000, 0);

#[derive(Serialize, Deserialize)]
struct Swarm {
    /// The position and the velocity of each.
    spheres: Vec<(Vec3, Vec3)>,
    contacts: u64,
}

impl Game for Swarm {
    const INFO: Info = Info::new("Swarm")
        .about("A benchmark of drawing and collision.")
        .options(&[CUBES, VIEW, SPHERES]);
    type Tag = ();

    fn start(ctx: &mut Context) -> Self {
        Self { spheres: layout::spheres(ctx.option(SPHERES) as u32), contacts: 0 }
    }

    fn update(&mut self, ctx: &mut Context) {
        layout::drift(&mut self.spheres, ctx.dt());
    }

    fn colliders(&self, out: &mut Colliders<()>) {
        for (position, _) in &self.spheres {
            out.sphere((), position, RADIUS);
        }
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
