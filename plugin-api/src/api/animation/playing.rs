use super::layer::{Layer, Track};
use super::now::{Now, to_ticks};
use super::pose::Pose;
use crate::Context;
use crate::api::context::TICK_SECONDS;

const USUAL_FADE_SECONDS: f32 = 0.15;
const MAX_LAYERS: usize = 8;

/// What a [`Pose`] has just been told to play. Each call changes it; it takes effect at the `;`.
pub struct Playing<'a> {
    pose: &'a mut Pose,
    ctx: &'a Context,
    track: Track,
    speed: f32,
    bone: Option<String>,
    is_afresh: bool,
}

/// # Playing
impl Pose {
    /// Fades to a clip, which loops. If it is playing already, it goes on, so call this in every
    /// tick if you like.
    pub fn play<'a>(&'a mut self, ctx: &'a Context, clip: &str) -> Playing<'a> {
        self.blend(ctx, 0.0, &[(0.0, clip)])
    }

    /// Plays the clips on either side of a number, mixed and in step. Each has the number at which
    /// it plays alone, in rising order. Call it in every tick.
    #[track_caller]
    pub fn blend<'a>(
        &'a mut self,
        ctx: &'a Context,
        number: f32,
        clips: &[(f32, &str)],
    ) -> Playing<'a> {
        assert!(
            !clips.is_empty() && clips.is_sorted_by(|a, b| a.0 < b.0),
            "`blend` needs clips with rising numbers, such as `&[(0.0, \"idle\"), (5.0, \"run\")]`"
        );
        // A NaN counts as the lowest.
        let passed = |pair: &[(f32, &str)]| {
            let share = (number - pair[0].0) / (pair[1].0 - pair[0].0);
            if share > 0.0 { share.min(1.0) } else { 0.0 }
        };
        let track = Track {
            clips: clips.iter().map(|(_, clip)| (*clip).into()).collect(),
            blend: [clips.windows(2).map(passed).fold(0.0, |sum, share| sum + share); 2],
            tick: ctx.ticks(),
            fade_ticks: to_ticks(USUAL_FADE_SECONDS),
            ..Track::default()
        };
        Playing { pose: self, ctx, track, speed: 1.0, bone: None, is_afresh: false }
    }
}

impl Playing<'_> {
    /// Sets the seconds over which it fades in. The default is 0.15.
    pub fn fade(mut self, seconds: f32) -> Self {
        self.track.fade_ticks = to_ticks(seconds.max(0.0));
        self
    }

    /// Plays it once, and stays on its last frame. Over another clip, it then fades out.
    pub fn once(mut self) -> Self {
        self.track.once = true;
        self
    }

    /// Starts it from its beginning, even if it is playing.
    pub fn again(mut self) -> Self {
        self.is_afresh = true;
        self
    }

    /// Plays it so many times as fast. At 0 it stands still, and below that it runs backwards.
    pub fn speed(mut self, speed: f32) -> Self {
        self.speed = if speed.is_finite() { speed } else { 0.0 };
        self
    }

    /// Plays it on one bone and all below that, such as the spine, while the other clip goes on.
    pub fn over(mut self, bone: &str) -> Self {
        self.bone = Some(bone.into());
        self
    }

    /// The same for the whole body, such as a flinch in the middle of a run.
    pub fn over_all(self) -> Self {
        self.over("")
    }

    /// Takes it from another file, whose bones have the same names.
    pub fn from(mut self, file: &str) -> Self {
        self.track.file = file.into();
        self
    }

    /// The length of the mix at a place among its clips.
    fn seconds(&self, blend: f32) -> f32 {
        let file = if self.track.file.is_empty() { &self.pose.file } else { &self.track.file };
        let part = |(number, clip): (usize, &String)| {
            let weight = (1.0 - (blend - number as f32).abs()).max(0.0);
            weight * self.ctx.assets().clip_seconds(file, clip)
        };
        self.track.clips.iter().enumerate().map(part).sum::<f32>().max(TICK_SECONDS)
    }
}

impl Drop for Playing<'_> {
    fn drop(&mut self) {
        let (now, layers) = (self.ctx.ticks(), &mut self.pose.layers);
        let number = layers.iter().position(|it| it.bone == self.bone).unwrap_or_else(|| {
            assert!(layers.len() < MAX_LAYERS, "a pose can play over at most {MAX_LAYERS} bones");
            let number = if self.bone.is_some() { layers.len() } else { 0 };
            layers.insert(number, Layer { bone: self.bone.clone(), ..Layer::default() });
            number
        });
        let goes_on = |track: &&Track| {
            let is_spent = self.bone.is_some() && track.ticks_since_end(now) >= 0.0;
            track.plays_as(&self.track) && !self.is_afresh && !is_spent
        };
        let present = self.pose.layers[number].tracks.last().filter(goes_on);
        let seconds = self.seconds(present.map_or(self.track.blend[0], |it| it.blend_at(now)));
        let goes_on = present.is_some();

        let laps_per_tick = f64::from(self.speed) / to_ticks(seconds);
        let first = f64::from(self.track.once && self.speed < 0.0);
        let laps = [first, first - laps_per_tick];
        let track = Track { seconds, laps, laps_per_tick, ..std::mem::take(&mut self.track) };
        let layer = &mut self.pose.layers[number];
        match layer.tracks.last_mut().filter(|_| goes_on) {
            Some(present) => present.follow(&track, now),
            None => layer.begin(track, self.is_afresh, now),
        }
    }
}
