//! The benchmark: many cubes, each drawn by a call of its own, many spheres that collide, many
//! boxes that tumble, and a town like a real game's.

mod layout;
mod town;

use plugin_api::physics::World;
use plugin_api::prelude::*;

use layout::{Cube, Layout, RADIUS};
use town::Town;

const CUBES: GameOption = GameOption::number("cubes", 0..=1_000_000, 10_000);
const VIEW: GameOption = GameOption::choice("view", &["all", "inside"], 0);
const SPHERES: GameOption = GameOption::number("spheres", 0..=200_000, 0);
/// Colliders that never move, in a floor that no sphere reaches.
const FIXED: GameOption = GameOption::number("fixed", 0..=200_000, 0);
const BOXES: GameOption = GameOption::number("boxes", 0..=50_000, 0);
/// How many models stand in the town. With any, it takes the place of the cubes.
const TOWN: GameOption = GameOption::number("town", 0..=100_000, 0);
const FLOOR_DEPTH: f32 = 200.0;

#[derive(Serialize, Deserialize)]
struct Swarm {
    cubes: Vec<Cube>,
    /// The position and the velocity of each.
    spheres: Vec<(Vec3, Vec3)>,
    fixed: u32,
    boxes: Vec<Body>,
    contacts: u64,
    town: Option<Town>,
}

impl Game for Swarm {
    const INFO: Info = Info::new("Swarm")
        .about("A benchmark of drawing, collision and physics.")
        .options(&[CUBES, VIEW, SPHERES, FIXED, BOXES, TOWN]);
    type Tag = ();

    fn start(ctx: &mut Context) -> Self {
        let town = (ctx.option(TOWN) > 0).then(|| Town::new(ctx.option(TOWN) as u32));
        let cubes = layout::cubes(if town.is_some() { 0 } else { ctx.option(CUBES) as u32 });
        let spheres = layout::spheres(ctx.option(SPHERES) as u32);
        let boxes = layout::boxes(ctx.option(BOXES) as u32);
        let boxes = boxes.map(|(position, spin)| Body { spin, ..Body::at(position) }).collect();
        Self { cubes, spheres, fixed: ctx.option(FIXED) as u32, boxes, contacts: 0, town }
    }

    fn update(&mut self, ctx: &mut Context) {
        layout::bob(&mut self.cubes, ctx.dt());
        layout::drift(&mut self.spheres, ctx.dt());
        if let Some(town) = &mut self.town {
            town.update(ctx);
        }
    }

    fn colliders(&self, out: &mut Colliders<()>) {
        for (position, _) in &self.spheres {
            out.sphere((), position, RADIUS);
        }
        out.cached(self.fixed, |out| {
            Layout::new(self.fixed, false).place(&layout::cubes(self.fixed), |position, _| {
                out.cube((), position - Vec3::Y * FLOOR_DEPTH, 1.0).fixed();
            });
        });
    }

    fn physics(&mut self, world: &mut World<()>) {
        if !self.boxes.is_empty() {
            world.cuboid((), Vec3::Y * -layout::GROUND.y / 2.0, layout::GROUND);
        }
        for body in &mut self.boxes {
            world.cube((), body, 1.0);
        }
    }

    fn collide(&mut self, _: &mut Context, _: Hit<()>) {
        self.contacts += 1;
    }

    fn draw(&self, frame: &mut Frame) {
        if let Some(town) = &self.town {
            return town.draw(frame);
        }
        let layout = Layout::new(self.cubes.len() as u32, frame.option(VIEW) == 1);
        frame.camera(Camera::fixed(layout.eye, layout.target));
        frame.sky(Sky::plain(rgb(layout::SKY)));
        frame.sun(layout::SUN_DIRECTION, rgb([layout::SUNLIGHT; 3]));
        frame.ambient(rgb([layout::AMBIENT; 3]));
        frame.shadows(false);
        layout.place(&self.cubes, |position, color| {
            frame.cube(position, 1.0).color(Color::hex(color));
        });
        if !self.boxes.is_empty() {
            let width = 10.0 + (self.boxes.len() as f32).sqrt();
            frame.camera(Camera::fixed(vec3(0.0, 0.6, 1.0) * width, Vec3::Y * 3.0));
        }
        for (number, body) in self.boxes.iter().enumerate() {
            frame.cube(body, 1.0).color(Color::hsv(number as f32 * 0.013 % 1.0, 0.6, 0.9));
        }
    }

    /// There is nothing to press.
    fn autopilot(&self, _: &mut Pilot) {}
}

fn rgb([r, g, b]: [f32; 3]) -> Color {
    Color::rgb(r, g, b)
}

export_game!(Swarm);
