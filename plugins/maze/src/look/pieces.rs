//! The lamps, mirrors, receivers, sleepers and landmarks, and the marks that point at a mirror.

use std::f32::consts::FRAC_PI_2;

use plugin_api::Object;
use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::fittings::{BRASS, PHANTOM};
use super::palace::{GLASS, MIRROR, Palace};
use super::{Lights, chart, flat_sigil, lights, sigil};
use crate::campaign::Campaign;
use crate::campaign::piece::{Kind, Move, Piece};
use crate::campaign::room::Room;
use crate::grid::CELLS;
use crate::hue::Hue;
use crate::maze::Wall;
use crate::measures::{BEAM_HEIGHT, CELL, PANE_BOTTOM, PANE_TOP, PANE_WIDTH};
use crate::sigil::Sigil;

pub const MOVE_SECONDS: f32 = 0.3;
const HINT: Color = Color::hex(0xffe060);

pub fn eye_color(is_awake: bool) -> Color {
    Color::hex(if is_awake { 0xff5030 } else { 0xb8a8ff })
}

pub fn draw(frame: &Frame, palace: &Palace, room: &Room, campaign: &Campaign, lights: &Lights) {
    for (number, piece) in room.pieces.iter().enumerate() {
        if !palace.shows(piece.pose(campaign.layout).cell) {
            continue;
        }
        let drawn = Drawn { frame, palace, piece, foot: foot(piece, campaign, lights) };
        let is_lit = lights.new.is_lit(room, number);
        match piece.kind {
            Kind::Lamp { heading, hue } => drawn.lamp(heading, hue),
            Kind::Mirror { reflects, passes } => drawn.mirror(reflects, passes),
            Kind::Receiver { door, wants } => {
                drawn.receiver(wants, is_lit, (room.doors.len() > 1).then_some(door));
                if is_lit && !lights.old.is_lit(room, number) {
                    lights::glitter(frame, drawn.at(BEAM_HEIGHT), wants.color(), lights.age);
                }
            }
            Kind::Sleeper => drawn.sleeper(is_lit),
            Kind::Landmark(which) => {
                // From above, a tall one would hide the cells behind it.
                let size = if palace.from_above { 0.6 } else { 1.0 };
                drawn.model(palace.decor.landmarks[which]).scale(size);
            }
        }
        if !piece.is_phantom {
            frame
                .plane(drawn.at(0.012), 2.4, 2.4)
                .texture(Texture::DOT)
                .color(Color::BLACK.alpha(0.6));
        }
    }
}

/// Where a piece stands, on its way from its last pose.
fn foot(piece: &Piece, campaign: &Campaign, lights: &Lights) -> Body {
    let now = piece.pose(campaign.layout);
    let before = campaign.before.map_or(now, |(layout, _)| piece.pose(layout));
    let left = 1.0 - lights.progress(MOVE_SECONDS);
    let position = lifted(CELLS.center(now.cell).lerp(CELLS.center(before.cell), left), 0.0);
    let unturned = if before.slant == now.slant { 0.0 } else { left * FRAC_PI_2 };
    Body::at(position).facing(lifted(Vec2::from_angle(unturned).rotate(now.slant.normal()), 0.0))
}

/// One piece that is being drawn.
struct Drawn<'a> {
    frame: &'a Frame,
    palace: &'a Palace<'a>,
    piece: &'a Piece,
    foot: Body,
}

impl<'a> Drawn<'a> {
    fn at(&self, height: f32) -> Vec3 {
        self.foot.position.with_y(height)
    }

    fn show(&self, part: Object<'a>) -> Object<'a> {
        if self.piece.is_phantom { part.only_in_mirrors() } else { part }
    }

    fn model(&self, file: &'a str) -> Object<'a> {
        let model = self.show(self.frame.model(file, self.foot));
        if self.piece.is_phantom { model.color(PHANTOM).glow(0.7) } else { model }
    }

    /// A sign that floats over it, and is larger from above.
    fn sign(&self, sign: Sigil, height: f32, color: Color) {
        let size = if self.palace.from_above { 1.8 } else { 0.6 };
        self.show(sigil(self.frame, sign, self.at(height), size).color(color));
    }

    fn shine(&self, color: Color, size: f32) {
        let glow = self.frame.sprite(Texture::DOT, self.at(BEAM_HEIGHT), size);
        self.show(glow.color(color.alpha(0.7)).additive());
        if self.palace.is_lit {
            self.frame.light(self.at(BEAM_HEIGHT + 0.6), color, 0.8 * CELL).brightness(1.5);
        }
    }

    fn lamp(&self, heading: IVec2, hue: Hue) {
        let foot = self.foot.facing(lifted(heading.as_vec2(), 0.0));
        self.show(self.frame.model("lamp.glb", foot));
        if self.frame.outcome() != Outcome::Lost {
            self.show(self.frame.sphere(self.at(BEAM_HEIGHT), 0.2).color(hue.color()).glow(2.0));
            self.shine(hue.color(), 1.5);
        }
        if hue != Hue::WHITE {
            self.sign(Sigil::Shapes(hue), 2.15, hue.color());
        }
    }

    fn mirror(&self, reflects: Hue, passes: Hue) {
        self.model(if passes.is_dark() { "mirror.glb" } else { "splitter.glb" });
        if self.piece.turns() {
            self.model("turntable.glb");
        } else if self.piece.slides() {
            self.show(self.frame.model("carriage.glb", self.foot.position));
        }

        let pane = || {
            let pane = self.frame.quad(self.foot, PANE_WIDTH, PANE_TOP - PANE_BOTTOM);
            self.show(pane.offset(Vec3::Y * (PANE_BOTTOM + PANE_TOP) / 2.0))
        };
        let tint = reflects.color();
        if self.piece.is_phantom {
            pane().color(PHANTOM.alpha(0.6)).unlit();
        } else if passes.is_dark() {
            pane().material(MIRROR);
        } else if passes == Hue::WHITE {
            pane().texture("stripes.png").color(Color::hex(0xe0f0ff)).unlit();
        } else {
            pane().material(GLASS).color(tint.mix(Color::WHITE, 0.2));
            // From above the sign stands aside, so that the slant shows.
            let (aside, size) = if self.palace.from_above { (1.0, 1.3) } else { (0.0, 0.6) };
            let place = self.at(if aside > 0.0 { 1.6 } else { 2.8 }) + self.foot.forward() * aside;
            sigil(self.frame, Sigil::Shapes(reflects), place, size).color(tint);
        }

        let like = if passes.is_dark() { Wall::Mirror } else { Wall::Stained(reflects) };
        if self.palace.from_above
            && !self.piece.is_phantom
            && let Some(strokes) = chart::strokes(like)
        {
            let place = (self.at(BEAM_HEIGHT + 0.3), self.foot.orientation);
            chart::mark(self.frame, place, strokes, vec2(2.9, 0.4), true);
        }
    }

    /// It names its door if the room has more than one.
    fn receiver(&self, wants: Hue, is_lit: bool, door: Option<u8>) {
        let (color, now) = (wants.color(), self.frame.time());
        self.model("receiver.glb");
        let spin = Quat::from_rotation_y(if is_lit { 3.0 * now } else { 0.4 * now });
        let gem = self.show(self.frame.model("gem.obj", (self.at(BEAM_HEIGHT), spin)).scale(1.25));
        gem.color(color.mix(Color::BLACK, if is_lit { 0.0 } else { 0.3 })).glow(if is_lit {
            2.5
        } else {
            0.3
        });
        self.sign(Sigil::Medallion(wants), 2.05, color);
        if let Some(door) = door {
            let beside = if self.palace.from_above { vec3(1.1, 0.3, 1.0) } else { Vec3::Y * 0.5 };
            let size = if self.palace.from_above { 1.2 } else { 0.42 };
            self.show(
                sigil(self.frame, Sigil::Door(door), self.at(2.05) + beside, size).color(BRASS),
            );
        }
        if is_lit {
            self.shine(color, 2.2);
            let pulse = (0.7 * now).fract();
            let ring = self.frame.plane(self.at(0.04), 1.0, 1.0).scale(1.5 + 2.5 * pulse);
            self.show(ring.texture("ring.png").color(color.alpha(1.0 - pulse)).additive());
        }
    }

    fn sleeper(&self, is_awake: bool) {
        let facing = self.frame.eye().position.with_y(0.0) - self.foot.position;
        let foot = if is_awake { self.foot.facing(facing) } else { self.foot };
        self.show(self.frame.model(if is_awake { "owl-awake.glb" } else { "owl.glb" }, foot));
        self.sign(Sigil::Eye { is_open: is_awake }, 2.15, eye_color(is_awake));
        if is_awake {
            self.shine(eye_color(true), 1.2);
        }
    }
}

/// A ring round the mirror that a move works, and an arrow if it slides.
pub fn point_at(frame: &Frame, chosen: Move, color: Color) {
    let middle = CELLS.center(chosen.cell);
    frame.plane(lifted(middle, 0.05), 2.5, 2.5).texture("ring.png").color(color).additive();
    if chosen.step != IVec2::ZERO {
        let heading = chosen.step.as_vec2();
        for arrow in [1.4, 2.3] {
            let place = lifted(middle + heading * (arrow + 0.1 * sin(6.0 * frame.time())), 0.14);
            flat_sigil(frame, Sigil::Arrow, place, heading, 0.9).color(color);
        }
    }
}

/// A shaft of light that shows over any wall.
pub fn hint(frame: &Frame, chosen: Move) {
    let foot = lifted(CELLS.center(chosen.cell), 0.0);
    point_at(frame, chosen, HINT);
    let width = 0.6 + 0.15 * sin(5.0 * frame.time());
    frame.beam(foot.with_y(2.6), foot.with_y(30.0), width).color(HINT).no_fog();
}
