//! Real materials: metal, roughness, transmission and a normal map, under the light of the sky.

use plugin_api::prelude::*;

const GOLD: Material = Material::new(Color::hex(0xffd890)).metal(1.0);
const LACQUER: Material = Material::new(Color::hex(0xc02030));
const CRYSTAL: Material = Material::new(Color::hex(0xd8f4ff)).transmission(1.0);
const WET_STONE: Material = Material::new(Color::WHITE)
    .texture("cobbles.jpg")
    .normal_map("cobbles-normals.jpg")
    .tiled(3.0)
    .roughness(0.45);

#[derive(Serialize, Deserialize)]
struct Example {
    gaze: Gaze,
    is_evening: bool,
}

impl Game for Example {
    const INFO: Info =
        Info::new("Metals").about("The arrows turn the camera, and Space changes the sky.");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { gaze: Gaze::new(12.0, -17.0), is_evening: true }
    }

    fn update(&mut self, ctx: &mut Context) {
        let right = ctx.axis(Key::ArrowLeft, Key::ArrowRight);
        self.gaze.turn(vec2(right, ctx.axis(Key::ArrowDown, Key::ArrowUp)));
        self.is_evening ^= ctx.pressed(Key::Space);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::orbit(vec3(0.0, 1.1, 0.0), self.gaze, 9.5).fov_degrees(40.0));
        if self.is_evening {
            // An .hdr panorama gives its light with no more said.
            frame.skybox("sunset.jpg");
            frame.sky_light(2.0);
            frame.sun(vec3(-0.75, -0.45, 0.5), Color::hex(0xffc080));
        }
        frame.cylinder(vec3(0.0, -0.25, 0.0), 7.0, 0.5).material(WET_STONE);
        for step in 0..5 {
            let (x, roughness) = (1.7 * (step as f32 - 2.0), 0.03 + 0.17 * step as f32);
            frame.sphere(vec3(x, 0.6, 1.8), 0.6).material(GOLD).roughness(roughness);
            frame.sphere(vec3(x, 0.6, -0.4), 0.6).material(LACQUER).roughness(roughness);
        }
        let turn = Quat::from_rotation_y(0.3 * frame.time());
        frame.model("knot.obj", (vec3(0.0, 2.1, -3.0), turn)).fit(2.6).metal(1.0).roughness(0.15);
        frame
            .model("vase.obj", vec3(-3.2, 1.2, -3.0))
            .fit(2.4)
            .material(GOLD)
            .color(Color::hex(0xf0a888));
        frame.cuboid(vec3(3.0, 1.3, -2.2), vec3(2.2, 2.6, 0.08)).material(CRYSTAL).roughness(0.3);
        frame
            .shape(Shape::Torus, (vec3(3.6, 1.3, -3.6), turn * Quat::from_rotation_x(1.5)))
            .scale(2.4)
            .material(LACQUER);
    }
}

export_game!(Example);
