//! Finds a model's bones, from the skeleton and the clips that the host gives.

use std::sync::Arc;

use glam::{Quat, Vec3};

use crate::abi::skeleton::{Clip, Files, Poser, Skeleton, parts_of, places};
use crate::wire::{self, Question, Stance};
use crate::{Assets, Body};

/// About Y. It is exact, as one made from an angle would not be.
pub(crate) const HALF_TURN: Quat = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);

impl Assets {
    /// The length of a model's clip. If there is none of that name, the host warns, and this gives 0.
    pub fn clip_seconds(&self, model: &str, clip: &str) -> f32 {
        let Some(skeleton) = self.skeleton(model) else { return 0.0 };
        let found = skeleton.clip(clip).map(|number| skeleton.clips[number].1);
        found.unwrap_or_else(|| {
            self.warn(&skeleton.lacks_clip(model, clip));
            0.0
        })
    }

    /// The place and the scale of each, for a model on `body`. One that is missing is at the body.
    pub(crate) fn bones(
        &self,
        model: &str,
        stance: &Stance,
        names: &[&str],
        body: &Body,
        scale: Vec3,
    ) -> Vec<(Body, Vec3)> {
        let Some(skeleton) = self.skeleton(model) else { return vec![(*body, scale); names.len()] };
        let poser = Poser::new(model, &skeleton, self);
        let places = places(&poser.nodes(stance));
        let bone = |name: &&str| {
            let place = poser.node(name).map(|number| places[number]).unwrap_or_default();
            let (own_scale, rotation, position) = parts_of(&place);
            let orientation = (body.orientation * rotation).normalize();
            (Body { orientation, ..body.point(position * scale) }, scale * own_scale)
        };
        names.iter().map(bone).collect()
    }
}

impl Files for Assets {
    fn skeleton(&self, file: &str) -> Option<Arc<Skeleton>> {
        self.read(file, Question::Skeleton, |answer| crate::state::from_host(answer?).map(Arc::new))
    }

    fn clip(&self, file: &str, number: usize) -> Option<Arc<Clip>> {
        let read = || {
            let answer = self.host.request(&wire::encode(&Question::Clip(file.into(), number)))?;
            crate::state::from_host(&answer).map(Arc::new)
        };
        Option::clone(&self.memo((file, number), read))
    }

    fn warn(&self, text: String) {
        Self::warn(self, &text);
    }
}
