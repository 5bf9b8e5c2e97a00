//! Every item that a game's own menu can have, for one player or for two who share a camera.

use plugin_api::{menu::*, prelude::*};

const NIGHT: Theme = Theme::new(Color::hex(0x10282e), Color::hex(0xe6fbf6), Color::hex(0x4be3b4));
const PAINTS: [(&str, Color); 8] = [
    ("White", Color::WHITE),
    ("Red", Color::RED),
    ("Orange", Color::ORANGE),
    ("Gold", Color::GOLD),
    ("Green", Color::GREEN),
    ("Cyan", Color::CYAN),
    ("Blue", Color::BLUE),
    ("Pink", Color::PINK),
];
const SKIES: [(&str, Sky); 3] = [("Day", Sky::DAY), ("Dusk", Sky::DUSK), ("Space", Sky::SPACE)];

#[derive(Serialize, Deserialize, Default)]
struct Hangar {
    name: String,
    paint: usize,
    sky: usize,
    size: f32,
    spins: bool,
    is_flying: bool,
    fade: Fade<bool>,
    radio: Dialogue,
}

impl Hangar {
    fn fit_out(&mut self, ctx: &mut Context) {
        let menu = ctx.menu(Anchor::Left).width(720.0);
        menu.heading("Hangar");
        let halves = menu.row();
        let left = halves.column();
        left.field("Name", &mut self.name, 24);
        left.slider("Size", &mut self.size, 1.0..=3.0);
        left.choice("Sky", &mut self.sky, &SKIES.map(|it| it.0));
        left.toggle("Spin", &mut self.spins);
        halves.column().list("Paint", &mut self.paint, &PAINTS.map(|it| it.0));
        menu.text("A ship needs a name before it can fly.");
        let row = menu.row();
        if row.button_if(!self.name.is_empty(), "Launch") {
            self.fade.to(ctx, true);
        }
        if row.button("Quit") {
            ctx.quit();
        }
    }
}

impl Game for Hangar {
    const INFO: Info = Info::new("Menus").players(2).shared_camera();
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { size: 2.0, spins: true, ..Self::default() }
    }

    fn update(&mut self, ctx: &mut Context) {
        if let Some(is_flying) = self.fade.arrived(ctx) {
            self.is_flying = is_flying;
            if is_flying {
                self.radio.say("Tower", &format!("{}, you are clear to leave.", self.name));
            }
        }
        self.radio.show(ctx);
        if !self.is_flying {
            self.fit_out(ctx);
        } else if ctx.menu(Anchor::TopRight).width(200.0).aside().button("Land") {
            self.fade.to(ctx, false);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let place = if self.is_flying { Vec3::ZERO } else { vec3(2.7, 0.0, 0.0) };
        let angle = if self.spins { frame.time() } else { 2.0 };
        frame.camera(Camera::fixed(vec3(0.0, 1.8, 7.0), Vec3::ZERO).fov_degrees(42.0));
        frame.sky(SKIES[self.sky].1);
        let ship = frame.model("ship.obj", (place, Quat::from_rotation_y(angle)));
        ship.fit(1.3 * self.size).color(PAINTS[self.paint].1);
        frame.text_over(place + Vec3::Y * 0.5 * self.size, &self.name).size(30.0).bold();
        frame.theme(NIGHT.rounded(8.0));
        frame.fade(&self.fade, Color::BLACK);
    }
}

export_game!(Hangar);
