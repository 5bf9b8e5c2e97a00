//! The cells of boost, and what is filling them.

use plugin_api::prelude::*;

use super::{GOOD, INK, LABEL, plate, words};
use crate::boost::{Boost, CELLS, Feat};
use crate::controls::BOOST;

const CELL_WIDTH: f32 = 70.0;
const FULL: Color = Color::hex(0xffa028);
const FEAT_TICKS: u32 = 50;

pub fn draw(frame: &Frame, boost: &Boost) {
    let middle = Anchor::Bottom.by(0.0, -50.0);
    plate(frame, middle, CELLS * (CELL_WIDTH + 6.0) + 26.0, 54.0, INK.alpha(0.66));
    for cell in 0..CELLS as u8 {
        let (share, spot) = (
            (boost.charge - f32::from(cell)).min(1.0),
            middle.by((f32::from(cell) - 1.0) * (CELL_WIDTH + 6.0), -9.0),
        );
        plate(frame, spot, CELL_WIDTH, 18.0, LABEL.alpha(0.2));
        // A full cell is taller, as well as brighter.
        let (height, color) = if share >= 1.0 { (22.0, FULL) } else { (10.0, Color::CYAN) };
        if share > 0.0 {
            plate(
                frame,
                spot.by(CELL_WIDTH * (share - 1.0) / 2.0, 0.0),
                CELL_WIDTH * share,
                height,
                color,
            );
        }
    }
    let (text, color) = match frame.label(BOOST) {
        _ if boost.is_burning() => ("BOOSTING".into(), Color::WHITE),
        _ if boost.charge < 1.0 => ("BOOST".into(), LABEL),
        key if key.eq_ignore_ascii_case("boost") => ("BOOST READY".into(), FULL),
        key => (format!("{key}  TO BOOST"), FULL),
    };
    words(frame, middle.by(0.0, 15.0), 14.0, text).color(color);

    let above = middle.by(0.0, -48.0);
    match boost.feat {
        Some((feat, ticks @ ..FEAT_TICKS)) => {
            let (text, age) = (cheer(feat), ticks as f32 / FEAT_TICKS as f32);
            let size = 24.0 + 12.0 * (1.0 - 6.0 * age).max(0.0);
            words(frame, above.by(0.0, -14.0 * age), size, text)
                .color(GOOD.alpha((3.0 - 3.0 * age).min(1.0)));
        }
        _ if boost.is_charging => _ = words(frame, above, 22.0, "DRIFT").color(Color::GOLD),
        _ if boost.slipstream > 0.3 => {
            words(frame, above, 22.0, "SLIPSTREAM").color(Color::CYAN.alpha(boost.slipstream));
        }
        _ => {}
    }
}

fn cheer(feat: Feat) -> &'static str {
    match feat {
        Feat::NearMiss => "NEAR MISS",
        Feat::Landing => "GOOD LANDING",
        Feat::Hoop => "HOOP",
    }
}
