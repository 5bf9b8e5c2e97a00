//! The clips that a pose mixes on one part of a body. All is worked out from the time.

use serde::{Deserialize, Serialize};

use super::eased::Ease;
use crate::math::exp;
use crate::wire::{Exact, Sample};

/// Past this many, the faintest gives way.
const MAX_TRACKS: usize = 8;
const FAINTEST: f32 = 0.002;
/// A blend follows its number over about so many ticks.
const BLEND_TICKS: f32 = 5.0;

/// A clip, or several that are blended and keep in step. With none, it shows the layers below.
#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub(super) struct Track {
    /// Empty for the pose's own.
    pub file: String,
    pub clips: Vec<String>,
    pub once: bool,
    /// The length of a lap.
    pub seconds: f32,
    /// The tick at which the values below were set.
    pub tick: f64,
    /// How many times it had played through, then and a tick before.
    pub laps: [f64; 2],
    pub laps_per_tick: f64,
    /// Where it was among its clips, and where it is heading.
    pub blend: [f32; 2],
    /// Its weight when the layer's last fade began.
    pub weight: f32,
    pub fade_ticks: f64,
}

#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub(super) struct Layer {
    /// Absent for the lowest layer, and empty for one over the whole body.
    pub bone: Option<String>,
    /// The last has been fading in since `began`.
    pub tracks: Vec<Track>,
    pub began: f64,
}

impl Track {
    pub fn laps_at(&self, now: f64) -> f64 {
        match now - self.tick {
            ticks if ticks < 0.0 => self.laps[1],
            ticks => self.laps[0] + self.laps_per_tick * ticks,
        }
    }

    pub fn blend_at(&self, now: f64) -> f32 {
        let [from, to] = self.blend;
        to + (from - to) * exp((self.tick - now) as f32 / BLEND_TICKS)
    }

    /// It is negative until a clip that plays once has ended.
    pub fn ticks_since_end(&self, now: f64) -> f64 {
        if !self.once || self.laps_per_tick == 0.0 {
            return -1.0;
        }
        // A length in seconds is rounded, and must not cost a further tick.
        (self.laps_at(now) - f64::from(self.laps_per_tick > 0.0)) / self.laps_per_tick + 1e-3
    }

    pub fn plays_as(&self, other: &Self) -> bool {
        (&self.file, &self.clips, self.once) == (&other.file, &other.clips, other.once)
    }

    /// Goes on from where it is, at another's pace and towards its blend.
    pub fn follow(&mut self, other: &Self, now: f64) {
        let pace = |it: &Self| (it.laps_per_tick, it.seconds, it.blend[1]);
        if pace(self) == pace(other) {
            return;
        }
        let laps = [now, now - 1.0].map(|tick| self.laps_at(tick));
        self.laps = if self.once { laps.map(|it| it.clamp(0.0, 1.0)) } else { laps };
        self.blend = [self.blend_at(now), other.blend[1]];
        self.laps_per_tick = other.laps_per_tick;
        self.seconds = other.seconds;
        self.tick = now;
    }
}

impl Layer {
    /// Fades from the mix as it is now, so that a fade can be interrupted.
    pub fn begin(&mut self, mut track: Track, is_afresh: bool, now: f64) {
        let is_first = self.tracks.is_empty() && self.bone.is_none();
        let weights: Vec<f32> = self.weights(now).collect();
        self.tracks.iter_mut().zip(weights).for_each(|(it, weight)| it.weight = weight);
        let total = self.total();
        self.tracks.retain(|it| it.weight > FAINTEST);
        // A loop that still shows comes back in its stride.
        let same = self.tracks.iter().position(|it| it.plays_as(&track) && !it.once && !is_afresh);
        if let Some(mut same) = same.map(|index| self.tracks.remove(index)) {
            same.follow(&track, now);
            track = Track { fade_ticks: track.fade_ticks, ..same };
        } else if self.tracks.len() >= MAX_TRACKS {
            self.drop_faintest();
        }
        self.tracks.push(Track { weight: if is_first { 1.0 } else { track.weight }, ..track });
        if !is_first {
            let kept = self.total().max(FAINTEST);
            self.tracks.iter_mut().for_each(|it| it.weight *= total / kept);
        }
        self.began = now;
    }

    /// `own_file` is what to call the pose's own.
    pub fn samples(&self, own_file: &str, now: f64) -> Vec<Sample> {
        let mut samples = Vec::new();
        for (track, weight) in self.tracks.iter().zip(self.weights(now)) {
            let (laps, blend) = (track.laps_at(now), track.blend_at(now));
            let share = if track.once { laps.clamp(0.0, 1.0) } else { laps.rem_euclid(1.0) };
            for (number, clip) in track.clips.iter().enumerate() {
                let weight = weight * (1.0 - (blend - number as f32).abs());
                samples.extend((weight > 0.0).then(|| Sample {
                    file: if track.file.is_empty() { own_file } else { &track.file }.into(),
                    clip: clip.clone(),
                    time: Exact(share as f32),
                    is_share: true,
                    looping: !track.once,
                    weight: Exact(weight),
                }));
            }
        }
        samples
    }

    /// Its weight goes to another playing of the same clips, if there is one.
    fn drop_faintest(&mut self) {
        let least = self.tracks.iter().map(|it| it.weight).fold(1.0, f32::min);
        let index = self.tracks.iter().position(|it| it.weight == least);
        let faintest = self.tracks.remove(index.unwrap_or_default());
        if let Some(heir) = self.tracks.iter_mut().rfind(|it| it.clips == faintest.clips) {
            heir.weight += faintest.weight;
        }
    }

    fn total(&self) -> f32 {
        self.tracks.iter().map(|it| it.weight).sum()
    }

    fn weights(&self, now: f64) -> impl Iterator<Item = f32> {
        let faded = |ticks: f64, track: &Track| match ticks < track.fade_ticks {
            true => Ease::InOut.at((ticks / track.fade_ticks.max(f64::EPSILON)) as f32),
            false => 1.0,
        };
        let newest = self.tracks.last().map_or(1.0, |track| faded(now - self.began, track));
        self.tracks.iter().enumerate().map(move |(number, track)| {
            let is_newest = number + 1 == self.tracks.len();
            let weight = track.weight + (f32::from(is_newest) - track.weight) * newest;
            // Over another layer, a clip that has ended fades out from its last frame.
            match self.bone {
                Some(_) if track.ticks_since_end(self.began) < 0.0 => {
                    weight * (1.0 - faded(track.ticks_since_end(now), track))
                }
                _ => weight,
            }
        })
    }
}
