//! Puts objects in order, and gathers those that one call can draw.

use std::collections::HashMap;
use std::ops::Range;

use cabinet_scene::Batch;
use glam::Vec3A;
use plugin_api::abi::Instance;
use plugin_api::wire::Seen;

use super::Setting;
use super::lights::Choice;
use crate::Error;
use crate::gl::{Instances, Stream};
use crate::visibility::VisibleObject;

pub struct Run<'a> {
    pub batch: &'a Batch,
    pub needs: Needs,
    pub range: Range<usize>,
}

/// What sets apart the objects of one batch.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Needs {
    pub lights: Choice,
    /// Of the mesh.
    pub version: usize,
}

pub struct List<'a> {
    pub runs: Vec<Run<'a>>,
    pub instances: Instances,
}

impl<'a> List<'a> {
    /// As few runs as can be. Within each, and roughly among them, near objects come first, so
    /// that what they hide is never shaded.
    pub fn near_first(
        stream: &mut Stream,
        objects: &[VisibleObject<'a>],
        setting: &Setting,
    ) -> Result<Self, Error> {
        // By the furthest corner, which puts a floor after what stands on it.
        let far_side = |object: &VisibleObject| {
            ((object.bounds.centre - setting.eye).abs() + object.bounds.half).length_squared()
        };
        let (mut runs, mut numbers) = (Vec::<Run>::new(), HashMap::new());
        let mut placed: Vec<(usize, &Instance)> = Vec::with_capacity(objects.len());
        for object in sorted(objects, |object| far_side(object).to_bits()) {
            let needs = Needs::of(object, setting);
            let last =
                placed.last().map(|(run, _)| *run).filter(|run| runs[*run].takes(object, needs));
            let run = last.unwrap_or_else(|| {
                *numbers.entry((std::ptr::from_ref(object.batch), needs)).or_insert_with(|| {
                    runs.push(Run { batch: object.batch, needs, range: 0..0 });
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
        Ok(Self { runs, instances: Instances::new(stream, &instances)? })
    }

    /// Strictly from far to near, for blending.
    pub fn far_first(
        stream: &mut Stream,
        objects: &[VisibleObject<'a>],
        setting: &Setting,
    ) -> Result<Self, Error> {
        let (eye, forward) = setting.view.ray(glam::Vec2::ZERO);
        let is_flat = setting.view.is_flat();
        let distance = |object: &VisibleObject| match object.bounds.centre - Vec3A::from(eye) {
            _ if object.batch.style.seen == Seen::InFront => 0.0,
            away if is_flat => away.dot(forward.into()).max(0.0),
            away => away.length_squared(),
        };
        let (mut runs, mut instances) = (Vec::<Run>::new(), Vec::with_capacity(objects.len()));
        for object in sorted(objects, |object| !distance(object).to_bits()) {
            let (needs, at) = (Needs::of(object, setting), instances.len());
            match runs.last_mut().filter(|run| run.takes(object, needs)) {
                Some(run) => run.range.end += 1,
                None => runs.push(Run { batch: object.batch, needs, range: at..at + 1 }),
            }
            instances.push(*object.instance);
        }
        Ok(Self { runs, instances: Instances::new(stream, &instances)? })
    }
}

impl Run<'_> {
    fn takes(&self, object: &VisibleObject, needs: Needs) -> bool {
        std::ptr::eq(self.batch, object.batch) && self.needs == needs
    }
}

impl Needs {
    fn of(object: &VisibleObject, setting: &Setting) -> Self {
        let VisibleObject { batch, instance, bounds } = object;
        let leeway = || {
            let is_whole = batch.style.wireframe;
            let depth = bounds.distance_squared(setting.eye).sqrt();
            let pixel = if is_whole { 0.0 } else { setting.view.pixel_width(depth) };
            setting.leeway_pixels * pixel / Vec3A::from(instance.scale).abs().max_element()
        };
        Self {
            lights: if setting.chooses_lights(batch) { setting.lights.choose(bounds) } else { 0 },
            version: batch.mesh.version(leeway, batch.is_moved_by_shader()),
        }
    }
}

/// Equals keep their order. The bits of positive floats are in the same order as the floats.
fn sorted<'s, 'a>(
    objects: &'s [VisibleObject<'a>],
    key: impl Fn(&VisibleObject) -> u32,
) -> impl Iterator<Item = &'s VisibleObject<'a>> {
    let mut order: Vec<u64> =
        (0..).zip(objects).map(|(index, object)| u64::from(key(object)) << 32 | index).collect();
    order.sort_unstable();
    order.into_iter().map(|entry| &objects[entry as u32 as usize])
}
