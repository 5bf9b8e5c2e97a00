//! The other players: their health, where they are, and who needs helping up.

use plugin_api::prelude::*;

use super::{BLOOD, BONE, EMBER, caption, plate};
use crate::Crypt;
use crate::hero::{HELPING_TICKS, Hero};
use crate::look::COLORS;

pub fn draw(frame: &Frame, game: &Crypt, name_opacity: f32) {
    for (row, friend) in (0_u8..).zip(game.friends(frame)) {
        let (color, name) = (COLORS[friend.player], format!("P{}", friend.player + 1));
        let middle = Anchor::TopLeft.by(134.0, 114.0 + 40.0 * f32::from(row));
        plate(
            frame,
            middle,
            vec2(220.0, 34.0),
            if friend.is_standing() { color.alpha(0.6) } else { BLOOD },
        );
        caption(frame, middle.by(-80.0, 0.0), &name, 20.0, color);
        if friend.is_standing() {
            let bar =
                frame.bar(middle.by(-54.0, 0.0), 146.0, 10.0, friend.health / friend.full_health());
            bar.color(color).rounded(3.0).align(Anchor::Left);
        } else {
            caption(frame, middle.by(20.0, 0.0), "has fallen", 18.0, BLOOD);
        }
        // The tag shows through walls, so that friends can find each other.
        let Some(spot) = frame.project(frame.predicted(friend.eye()).position + Vec3::Y * 0.65)
        else {
            continue;
        };
        if friend.is_standing() {
            caption(frame, spot, &name, 20.0, color.alpha(name_opacity));
        } else {
            caption(frame, spot, &format!("Help {name} up"), 22.0, color);
            progress(frame, spot.by(0.0, 24.0), friend);
        }
    }
}

/// For a viewer who is on the ground.
pub fn fallen(frame: &Frame, hero: &Hero) {
    let (size, middle) = (frame.hud_size(), Anchor::Center.by(0.0, 130.0));
    frame.image("vignette.png", Anchor::Center, size.x, size.y).color(BLOOD.alpha(0.6));
    caption(frame, middle, "You have fallen", 40.0, BLOOD);
    caption(frame, middle.by(0.0, 42.0), "A friend who stands by you can help you up.", 20.0, BONE);
    progress(frame, middle.by(0.0, 76.0), hero);
}

fn progress(frame: &Frame, spot: Spot, hero: &Hero) {
    if hero.helped_ticks > 0 {
        let share = hero.helped_ticks as f32 / HELPING_TICKS as f32;
        frame.bar(spot, 140.0, 10.0, share).color(EMBER).align(Anchor::Center);
    }
}
