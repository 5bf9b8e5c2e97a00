//! Puts objects in order, and gathers those that one call can draw.

use std::collections::HashMap;
use std::ops::Range;

use cabinet_scene::Batch;
use glam::Vec3A;
use plugin_api::abi::Instance;
use plugin_api::wire::{Finish, Seen};

use super::Setting;
use super::lights::Choice;
use crate::Error;
use crate::gl::{Gl, Instances};
use crate::visibility::Sighting;

pub struct Run<'a> {
    pub batch: &'a Batch,
    pub lights: Choice,
    pub range: Range<usize>,
}

pub struct List<'a> {
    pub runs: Vec<Run<'a>>,
    pub instances: Instances,
}

impl<'a> List<'a> {
    /// As few runs as can be. Within each, and roughly among them, near objects come first, so
    /// that what they hide is never shaded.
    pub fn near_first(gl: &Gl, objects: &[Sighting<'a>], setting: &Setting) -> Result<Self, Error> {
        let eye = Vec3A::from(setting.view.position());
        // By the furthest corner, which puts a floor after what stands on it.
        let far_side = |object: &Sighting| {
            ((object.bounds.centre - eye).abs() + object.bounds.half).length_squared()
        };
        let (mut runs, mut numbers) = (Vec::<Run>::new(), HashMap::new());
        let mut placed: Vec<(usize, &Instance)> = Vec::with_capacity(objects.len());
        for object in sorted(objects, |object| far_side(object).to_bits()) {
            let lights = lights(object, setting);
            let last =
                placed.last().map(|(run, _)| *run).filter(|run| runs[*run].takes(object, lights));
            let run = last.unwrap_or_else(|| {
                *numbers.entry((std::ptr::from_ref(object.batch), lights)).or_insert_with(|| {
                    runs.push(Run { batch: object.batch, lights, range: 0..0 });
                    runs.len() - 1
                })
            });
            runs[run].range.end += 1;
            placed.push((run, object.instance));
        }
        let mut start = 0;
        for run in &mut runs {
            start += std::mem::replace(&mut run.range, start..start).len();
        }
        let mut instances = vec![Instance::default(); start];
        for (run, instance) in placed {
            instances[runs[run].range.end] = *instance;
            runs[run].range.end += 1;
        }
        Ok(Self { runs, instances: Instances::new(gl, &instances)? })
    }

    /// Strictly from far to near, for blending.
    pub fn far_first(gl: &Gl, objects: &[Sighting<'a>], setting: &Setting) -> Result<Self, Error> {
        let (eye, forward) = setting.view.ray(glam::Vec2::ZERO);
        let is_flat = setting.view.is_flat();
        let distance = |object: &Sighting| match object.bounds.centre - Vec3A::from(eye) {
            _ if object.batch.style.seen == Seen::InFront => 0.0,
            away if is_flat => away.dot(forward.into()).max(0.0),
            away => away.length_squared(),
        };
        let (mut runs, mut instances) = (Vec::<Run>::new(), Vec::with_capacity(objects.len()));
        for object in sorted(objects, |object| !distance(object).to_bits()) {
            let (lights, at) = (lights(object, setting), instances.len());
            match runs.last_mut().filter(|run| run.takes(object, lights)) {
                Some(run) => run.range.end += 1,
                None => runs.push(Run { batch: object.batch, lights, range: at..at + 1 }),
            }
            instances.push(*object.instance);
        }
        Ok(Self { runs, instances: Instances::new(gl, &instances)? })
    }
}

impl Run<'_> {
    fn takes(&self, object: &Sighting, lights: Choice) -> bool {
        std::ptr::eq(self.batch, object.batch) && self.lights == lights
    }
}

fn lights(object: &Sighting, setting: &Setting) -> Choice {
    let takes_light = object.batch.style.finish == Finish::Lit || object.batch.has_whole_program();
    if takes_light { setting.lights.choose(object.bounds) } else { 0 }
}

/// Equals keep their order. The bits of positive floats are in the same order as the floats.
fn sorted<'s, 'a>(
    objects: &'s [Sighting<'a>],
    key: impl Fn(&Sighting) -> u32,
) -> impl Iterator<Item = &'s Sighting<'a>> {
    let mut order: Vec<u64> =
        (0..).zip(objects).map(|(index, object)| u64::from(key(object)) << 32 | index).collect();
    order.sort_unstable();
    order.into_iter().map(|entry| &objects[entry as u32 as usize])
}
