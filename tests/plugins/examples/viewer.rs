//! Shows a model as `view.txt` in its assets says: a word and its values on each line.

use plugin_api::prelude::*;

#[derive(Serialize, Deserialize)]
struct Viewer;

impl Game for Viewer {
    const INFO: Info = Info::new("Viewer");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self
    }

    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, frame: &mut Frame) {
        let view = frame.assets().text("view.txt").unwrap();
        let said =
            |word: &str| view.lines().find_map(|line| line.strip_prefix(word)?.strip_prefix(' '));
        let numbers = |word| {
            Some(Vec::from_iter(said(word)?.split(' ').map(|it| it.parse::<f32>().unwrap())))
        };
        let [eye, subject] =
            ["eye", "subject"].map(|word| Vec3::from_slice(&numbers(word).unwrap()));
        frame.camera(Camera::fixed(eye, subject).fov_degrees(35.0));
        if let Some(sky) = said("sky") {
            frame.skybox(sky);
            frame.sun(Vec3::NEG_Y, Color::BLACK);
        }
        if let Some(effect) = said("effect") {
            frame.effect(effect);
        }
        let [copies, lights] = [("copies", 1.0), ("lights", 0.0)]
            .map(|(word, usual)| numbers(word).map_or(usual, |it| it[0]));
        for copy in 0..copies as u32 {
            let place = vec3((copy % 20) as f32, 0.0, (copy / 20) as f32) * 2.0;
            let mut model = frame.model(said("model").unwrap(), place);
            if lights > 0.0 {
                model = model.lights(lights);
            }
            if let Some(clip) = said("clip") {
                model.animate(clip, frame.time() + 0.013 * copy as f32);
            }
        }
    }
}

export_game!(Viewer);
