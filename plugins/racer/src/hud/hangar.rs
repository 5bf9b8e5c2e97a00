//! What is known of the ship that a player is looking at.

use plugin_api::menu::Theme;
use plugin_api::prelude::*;

use super::{INK, LABEL, WARNING, banner, plate};
use crate::campaign::{CUPS, Campaign};
use crate::handling::Craft;

const THEME: Theme = Theme::new(INK.alpha(0.8), Color::WHITE, Color::GOLD).rounded(4.0);

pub fn draw(frame: &Frame, campaign: &Campaign, craft: Craft) {
    frame.theme(THEME);
    let (specs, middle) = (craft.specs(), Anchor::TopRight.by(-190.0, 134.0));
    plate(frame, middle, 320.0, 220.0, INK.alpha(0.8));
    let left = |down: f32| middle.by(-136.0, down);
    frame.text(left(-78.0), specs.name.to_uppercase()).size(36.0).bold().align(Anchor::Left);
    frame.text(left(-46.0), specs.about).size(16.0).color(Color::CYAN).align(Anchor::Left);
    let shares = [
        ("SPEED", (specs.top_speed - 50.0) / 12.0),
        ("THRUST", specs.thrust / 48.0),
        ("GRIP", specs.grip / 78.0),
        ("BOOST", specs.boost_seconds / 2.2),
        ("HULL", specs.toughness / 0.75),
    ];
    for (row, (name, share)) in shares.into_iter().enumerate() {
        let spot = left(24.0 * row as f32 - 12.0);
        frame.text(spot, name).size(14.0).color(LABEL).align(Anchor::Left);
        frame.bar(spot.by(74.0, 0.0), 190.0, 10.0, share).color(Color::GOLD).align(Anchor::Left);
    }

    let note = Anchor::BottomRight.by(-230.0, -52.0);
    if let Some(cup) = CUPS.iter().find(|cup| cup.prize == craft && !campaign.record.owns(craft)) {
        banner(frame, note, 20.0, &format!("Win the {} to fly it", cup.name), WARNING);
    } else if !campaign.in_hangar[frame.viewer()] {
        banner(frame, note, 20.0, "Waiting for the others", Color::WHITE);
    }
}
