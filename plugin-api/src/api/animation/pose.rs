use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::layer::{Layer, Track};
use super::now::Now;
use crate::api::skeletons::HALF_TURN;
use crate::wire::{ClipLayer, Stance};
use crate::{Body, Context, Object, Place};

/// How a character moves: the clips that it plays, and how far each has come.
///
/// ```
/// # use plugin_api::{animation::*, physics::*, prelude::*};
/// # fn game(hero: &Walker, ctx: &mut Context, frame: &mut Frame) {
/// let mut pose = Pose::of("hero.glb").forwards(); // in `start`
///
/// pose.blend(ctx, hero.speed(), &[(0.0, "idle"), (2.0, "walk"), (6.0, "run")]); // in `update`
/// if ctx.pressed(Key::MouseLeft) {
///     pose.play(ctx, "slash").once().over("spine");
/// }
///
/// frame.model("hero.glb", hero).pose(&pose).attach("hand.r", "sword.glb"); // in `draw`
/// # }
/// ```
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct Pose {
    pub(super) file: String,
    forwards: bool,
    scale: f32,
    pub(super) layers: Vec<Layer>,
}

impl Pose {
    /// The rest pose of a glTF model, whose clips it plays.
    pub fn of(model: &str) -> Self {
        Self { file: model.into(), forwards: false, scale: 1.0, layers: Vec::new() }
    }

    /// Turns the model [to face forwards](Object::forwards), as it is drawn and for its
    /// [bones](Self::bone).
    pub fn forwards(self) -> Self {
        Self { forwards: true, ..self }
    }

    /// Makes the model so many times as large, as it is drawn and for its bones.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Fades out a clip that plays over another.
    pub fn stop(&mut self, ctx: &Context, clip: &str) {
        for layer in self.layers.iter_mut().filter(|layer| layer.bone.is_some()) {
            if let Some(&Track { fade_ticks, .. }) = newest(layer, clip) {
                layer.begin(Track { fade_ticks, ..Track::default() }, true, ctx.ticks());
            }
        }
    }

    /// Whether a clip is the last that was played, on the body or over it, and has not ended.
    pub fn is_playing(&self, now: &impl Now, clip: &str) -> bool {
        self.track(clip).is_some_and(|track| track.ticks_since_end(now.ticks()) < 0.0)
    }

    /// Whether it is the last that was played, and has played [`once`](super::Playing::once).
    pub fn has_ended(&self, now: &impl Now, clip: &str) -> bool {
        self.track(clip).is_some_and(|track| track.ticks_since_end(now.ticks()) >= 0.0)
    }

    /// Whether it passes a moment in this tick, such as a footfall. The moment is a share of the
    /// clip's length, from 0 to 1. In a loop, that is true once in each lap.
    pub fn passes(&self, ctx: &Context, clip: &str, moment: f32) -> bool {
        self.track(clip).is_some_and(|track| {
            let [now, before] =
                [0.0, 1.0].map(|ago| track.laps_at(ctx.ticks() - ago) - f64::from(moment));
            if track.once { (now >= 0.0) != (before >= 0.0) } else { now.floor() != before.floor() }
        })
    }

    /// Where a bone or another node is, when the model is drawn at `place` in this pose.
    pub fn bone(&self, now: &impl Now, bone: &str, place: impl Place) -> Body {
        let mut body = place.body();
        if self.forwards {
            body.orientation *= HALF_TURN;
        }
        let stance =
            Stance { layers: self.clip_layers(&self.file, now.ticks()), changes: Vec::new() };
        now.files().bones(&self.file, &stance, &[bone], &body, Vec3::splat(self.scale))[0].0
    }

    fn track(&self, clip: &str) -> Option<&Track> {
        self.layers.iter().rev().find_map(|layer| newest(layer, clip))
    }

    /// For drawing a model, which need not be its own.
    fn clip_layers(&self, model: &str, now: f64) -> Vec<ClipLayer> {
        let own_file = if model == self.file { "" } else { &self.file };
        let layers = self.layers.iter().map(|layer| ClipLayer {
            bone: layer.bone.clone().unwrap_or_default(),
            samples: layer.samples(own_file, now),
        });
        layers.filter(|layer| !layer.samples.is_empty()).collect()
    }
}

fn newest<'a>(layer: &'a Layer, clip: &str) -> Option<&'a Track> {
    layer.tracks.last().filter(|track| track.clips.iter().any(|it| it.eq_ignore_ascii_case(clip)))
}

impl Object<'_> {
    /// Draws a model in a [`Pose`]: its own, or that of another model with the same bones.
    pub fn pose(self, pose: &Pose) -> Self {
        let layers = pose.clip_layers(self.model.unwrap_or_default(), self.frame.ticks());
        let object = self.playing(layers).scale(pose.scale);
        if pose.forwards { object.forwards() } else { object }
    }
}
