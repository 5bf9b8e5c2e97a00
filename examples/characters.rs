//! Three in a row: one blends its gaits, one slashes as it runs, and one borrows another's clip.

use plugin_api::math::sin;
use plugin_api::{animation::*, prelude::*};

const PLACES: [Vec3; 3] = [vec3(-1.6, 0.0, 0.0), Vec3::ZERO, vec3(1.6, 0.0, 0.0)];

#[derive(Serialize, Deserialize)]
struct Parade {
    poses: [Pose; 3],
    pace: Eased<f32>,
    pause: Timer,
    sparks: Bursts,
}

impl Game for Parade {
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        let (pace, pause, sparks) = Default::default();
        Self { poses: ["guard.glb", "hero.glb", "elder.glb"].map(Pose::of), pace, pause, sparks }
    }

    fn update(&mut self, ctx: &mut Context) {
        let [guard, hero, elder] = &mut self.poses;
        if !self.pause.is_running(ctx) {
            self.pause.start(ctx, 1.8);
            self.pace.to(ctx, 6.0 - self.pace.get(ctx), 1.5, Ease::InOut);
            hero.play(ctx, "slash").once().over("spine").speed(0.6);
        }
        guard.blend(ctx, self.pace.get(ctx), &[(0.0, "idle"), (2.0, "walk"), (6.0, "run")]);
        hero.play(ctx, "run");
        if hero.passes(ctx, "slash", 0.4) {
            self.sparks.add(ctx, hero.bone(ctx, "hand.r", PLACES[1]).point(Vec3::Y * 0.8));
        }
        elder.play(ctx, "cheer").from("hero.glb");
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::fixed(vec3(-0.8, 1.7, 4.4), Vec3::Y * 0.9).fov_degrees(42.0));
        frame.cuboid(Vec3::Y * -0.5, vec3(7.0, 1.0, 4.0)).texture("cobbles.jpg").tiled(2.0);
        let [guard, hero, elder] = &self.poses;
        let glance = Quat::from_rotation_y(0.7 * sin(frame.time()));
        frame.model("guard.glb", PLACES[0]).pose(guard).turn("head", glance).hide("hand.r");
        frame.model("hero.glb", PLACES[1]).pose(hero).attach("hand.r", "sword.glb");
        let owl = frame.model("elder.glb", PLACES[2]).pose(elder).tint("scarf", Color::PINK);
        frame.sphere(owl.bone("hand.l"), 0.13).color(Color::CYAN).glow(2.0);
        frame.bursts(Particles::SPARKS.burst().count(20), &self.sparks).scale(0.5);
        for (place, words) in PLACES.into_iter().zip(["blend", "over", "from"]) {
            frame
                .text_over(place + Vec3::Y * 1.9, words)
                .size(32.0)
                .bold()
                .color(Color::hex(0x16305a));
        }
    }
}

export_game!(Parade);
