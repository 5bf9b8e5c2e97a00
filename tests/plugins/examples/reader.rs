//! A game that reads, draws and plays files.

use plugin_api::prelude::*;

#[derive(Serialize, Deserialize, Default)]
struct Reader {
    level: Option<String>,
    /// The sum over all ticks of the level's length, so that a replay on other files shows.
    letters: usize,
    size: Vec3,
    triangles: usize,
    secret: Option<String>,
}

impl Game for Reader {
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self::default()
    }

    fn update(&mut self, ctx: &mut Context) {
        let text = |file: &str| ctx.assets().text(file).map(|text| text.to_string());
        self.level = text("level.txt");
        self.letters += self.level.as_ref().map_or(0, String::len);
        if self.level.as_deref() == Some("peek") {
            self.secret = text("../secret.txt");
        }
        self.size = ctx.assets().bounds("thing.obj").size();
        self.triangles = ctx.assets().triangles("thing.obj").len();
        if ctx.tick().is_multiple_of(10) {
            ctx.play("tick.wav");
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::flat(Vec3::ZERO, 4.0));
        frame.sky(Sky::plain(Color::BLACK));
        frame.model("thing.obj", Vec3::ZERO).unlit();
    }
}

export_game!(Reader);
