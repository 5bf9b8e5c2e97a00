//! Puts objects in order, and gathers those that one call can draw.

use std::ops::Range;

use cabinet_scene::Batch;
use glam::Vec3A;
use plugin_api::abi::Instance;
use plugin_api::wire::Seen;
use rustc_hash::FxHashMap;

use super::Setting;
use super::lights::Choice;
use crate::Error;
use crate::gl::{InstanceStream, Instances};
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
        stream: &mut InstanceStream,
        objects: &[VisibleObject<'a>],
        setting: &Setting,
    ) -> Result<Self, Error> {
        // By the furthest corner, which puts a floor after what stands on it.
        let far_side = |object: &VisibleObject| object.bounds.far_distance_squared(setting.eye);
        let (mut runs, mut numbers) = (Vec::<Run>::new(), FxHashMap::default());
        // Those of each run, and the run that was last added to.
        let (mut pieces, mut last) = (Vec::<Vec<&[Instance]>>::new(), None);
        let mut place = |object: &VisibleObject<'a>, needs: Needs| {
            let same = last.filter(|run: &usize| runs[*run].takes(object, needs));
            let run = same.unwrap_or_else(|| {
                *numbers.entry((std::ptr::from_ref(object.batch), needs)).or_insert_with(|| {
                    runs.push(Run { batch: object.batch, needs, range: 0..0 });
                    pieces.push(Vec::new());
                    runs.len() - 1
                })
            });
            runs[run].range.end += object.instances.len();
            pieces[run].push(object.instances);
            last = Some(run);
        };
        for object in sorted(objects, |object| far_side(object).to_bits()) {
            match Needs::of(object, setting) {
                needs if !object.is_cluster() || needs.suit_all(object, setting) => {
                    place(object, needs)
                }
                _ => object.members().for_each(|it| place(&it, Needs::of(&it, setting))),
            }
        }
        let mut count = 0;
        for run in &mut runs {
            run.range = count..count + run.range.len();
            count = run.range.end;
        }
        let instances = Instances::new(stream, count, pieces.into_iter().flatten())?;
        Ok(Self { runs, instances })
    }

    /// Strictly from far to near, for blending. What is blended is never in a cluster.
    pub fn far_first(
        stream: &mut InstanceStream,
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
        let mut runs = Vec::<Run>::new();
        let ordered = sorted(objects, |object| !distance(object).to_bits());
        let pieces = ordered.enumerate().map(|(at, object)| {
            let needs = Needs::of(object, setting);
            match runs.last_mut().filter(|run| run.takes(object, needs)) {
                Some(run) => run.range.end += 1,
                None => runs.push(Run { batch: object.batch, needs, range: at..at + 1 }),
            }
            &object.instances[..1]
        });
        let instances = Instances::new(stream, objects.len(), pieces)?;
        Ok(Self { runs, instances })
    }
}

impl Run<'_> {
    fn takes(&self, object: &VisibleObject, needs: Needs) -> bool {
        std::ptr::eq(self.batch, object.batch) && self.needs == needs
    }
}

impl Needs {
    /// For a cluster, they are those of its nearest side.
    fn of(object: &VisibleObject, setting: &Setting) -> Self {
        let VisibleObject { batch, bounds, .. } = object;
        Self {
            lights: if setting.chooses_lights(batch) { setting.lights.choose(bounds) } else { 0 },
            version: version(object, setting, || bounds.distance_squared(setting.eye)),
        }
    }

    /// Whether no object of a cluster could do with less.
    fn suit_all(self, cluster: &VisibleObject, setting: &Setting) -> bool {
        let far_side = || cluster.bounds.far_distance_squared(setting.eye);
        setting.lights.reach_everywhere(self.lights)
            && self.version == version(cluster, setting, far_side)
    }
}

/// The version of its mesh that is fine enough at some distance.
fn version(object: &VisibleObject, setting: &Setting, distance_squared: impl Fn() -> f32) -> usize {
    let leeway = || {
        let pixel = setting.view.pixel_width(distance_squared().sqrt());
        if object.batch.style.wireframe {
            0.0
        } else {
            setting.leeway_pixels * pixel / object.scale
        }
    };
    object.batch.mesh.version(leeway, object.batch.is_moved_by_shader())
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
