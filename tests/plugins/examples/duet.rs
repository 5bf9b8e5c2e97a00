//! A game that needs two or three players, who share a camera. Each has a menu of their own.

use plugin_api::prelude::*;

const SPOTS: [Anchor; 3] = [Anchor::Left, Anchor::Right, Anchor::Top];

#[derive(Serialize, Deserialize, Default)]
struct Duet {
    names: [String; 3],
    ready: [bool; 3],
}

impl Game for Duet {
    const INFO: Info = Info::new("Duet").players(3).least_players(2).shared_camera();
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self::default()
    }

    fn update(&mut self, ctx: &mut Context) {
        for (player, spot) in SPOTS.into_iter().enumerate().take(ctx.players()) {
            let menu = ctx.menu_for(player, spot);
            menu.field("Name", &mut self.names[player], 40);
            menu.toggle("Ready", &mut self.ready[player]);
        }
        if self.ready.iter().take(ctx.players()).all(|it| *it) {
            ctx.win();
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.sky(Sky::plain([Color::RED, Color::BLUE, Color::GREEN][frame.viewer()]));
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        if pilot.fill("Name", ["Zoë", "Maria", "Bo"][pilot.player()]) && !self.ready[pilot.player()]
        {
            pilot.click("Ready");
        }
    }
}

export_game!(Duet);
