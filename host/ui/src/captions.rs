//! Shows the sounds that a game has named, each with the way that it comes from.

use std::time::Duration;

use cabinet_render::bold;
use cabinet_scene::Scene;
use egui::emath::Rot2;
use egui::{Align2, Rect, Shape, Stroke, Ui, vec2};
use plugin_api::wire::{Eye, Sound};

use crate::theme::{self, ACCENT, NIGHT, TEXT};
use crate::{room, shape};

const SHOWN_FOR: Duration = Duration::from_millis(2500);
const MAX_SHOWN: usize = 4;
const MAX_CHARS: usize = 60;
const MAX_KEPT: usize = 64;
const ROW: egui::Vec2 = vec2(270.0, 32.0);
/// A sound that is nearer than this to the camera comes from no side.
const NEAR: f32 = 1.0;

#[derive(Default)]
pub struct Captions {
    /// Each effect with the time at which it goes, the newest last.
    effects: Vec<(Sound, Duration)>,
}

impl Captions {
    pub fn follow(&mut self, effects: &[Sound], now: Duration) {
        let named = effects.iter().filter(|sound| !sound.caption.is_empty());
        self.effects.extend(named.map(|sound| (sound.clone(), now + SHOWN_FOR)));
        self.effects.retain(|(_, until)| *until > now);
        self.effects.drain(..self.effects.len().saturating_sub(MAX_KEPT));
    }

    pub fn show(&self, ui: &Ui, scenes: &[Scene], first_player: u32) {
        for ((scene, pane), player) in
            scenes.iter().zip(shape::panes(ui, scenes.len())).zip(first_player..)
        {
            let mut lines: Vec<(&str, Option<f32>)> = Vec::new();
            for sound in self.effects.iter().rev().map(|(sound, _)| sound).chain(&scene.loops) {
                let is_theirs = scenes.len() == 1 || sound.player.is_none_or(|it| it == player);
                let is_new =
                    lines.len() < MAX_SHOWN && lines.iter().all(|it| it.0 != sound.caption);
                if is_theirs
                    && is_new
                    && !sound.caption.is_empty()
                    && is_heard(sound, &scene.stage.eye)
                {
                    lines.push((&sound.caption, bearing(sound, &scene.stage.eye)));
                }
            }
            // In one order, so that a line keeps its place.
            lines.sort_by_key(|(words, _)| *words);
            if !lines.is_empty() {
                let size = ROW * vec2(1.0, lines.len() as f32);
                let wanted = [Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM, Align2::CENTER_BOTTOM];
                paint(ui, room::find(ui, ("captions", player), size, pane, &wanted), &lines);
            }
        }
    }
}

fn is_heard(sound: &Sound, eye: &Eye) -> bool {
    sound.volume > 0.0 && sound.position.is_none_or(|at| at.distance(eye.position) < sound.reach)
}

/// Clockwise from straight ahead, which is the top of the picture for a camera that looks down.
fn bearing(sound: &Sound, eye: &Eye) -> Option<f32> {
    let away = sound.position? - eye.position;
    let right = (eye.rotation * glam::Vec3::X).with_y(0.0);
    let (across, ahead) = (away.dot(right), away.dot(glam::Vec3::Y.cross(right)));
    (away.with_y(0.0).length() > NEAR).then(|| across.atan2(ahead))
}

fn paint(ui: &Ui, rect: Rect, lines: &[(&str, Option<f32>)]) {
    let painter = ui.painter();
    painter.rect_filled(rect, 10.0, NIGHT.gamma_multiply(0.85));
    for (row, (words, bearing)) in lines.iter().enumerate() {
        let words = &String::from_iter(words.chars().take(MAX_CHARS));
        let left = rect.left_top() + vec2(22.0, ROW.y * (row as f32 + 0.5));
        theme::fitted(painter, left + vec2(20.0, 0.0), ROW.x - 52.0, words, bold(17.0), TEXT);
        let Some(bearing) = bearing else {
            painter.circle_filled(left, 3.5, ACCENT);
            continue;
        };
        let at = |x: f32, y: f32| left + Rot2::from_angle(*bearing) * vec2(x, y);
        painter.line_segment([at(0.0, 10.0), at(0.0, -2.0)], Stroke::new(3.5, ACCENT));
        painter.add(Shape::convex_polygon(
            vec![at(0.0, -11.0), at(7.5, 0.0), at(-7.5, 0.0)],
            ACCENT,
            Stroke::NONE,
        ));
    }
}

#[test]
fn a_sound_is_told_by_its_side_of_the_camera_however_that_is_tilted() {
    use glam::{Quat, Vec3};
    for pitch in [0.0_f32, -0.6, -90_f32.to_radians()] {
        let rotation = Quat::from_rotation_y(-90_f32.to_radians()) * Quat::from_rotation_x(pitch);
        let eye = Eye { position: Vec3::Y, rotation, ..Eye::default() };
        let degrees = [Vec3::X, Vec3::Z, Vec3::NEG_Z, Vec3::ZERO].map(|way| {
            let sound = Sound { position: Some(9.0 * way), ..Sound::default() };
            bearing(&sound, &eye).map(|it| it.to_degrees().round() as i32)
        });
        assert_eq!(degrees, [Some(0), Some(90), Some(-90), None]);
    }
}
