//! Leaves out malformed objects, and sorts the rest by the batches that they need.

use glam::{Quat, Vec3};
use plugin_api::abi::Instance;
use wide::f32x4;

use crate::stage::MAX_COORDINATE;

/// A rotation whose squared length is this close to 1 is left as it is.
const UNIT_TOLERANCE: f32 = 1e-5;
const MALFORMED: &str =
    "an object has a NaN, a huge number or a zero rotation in it, and is not drawn";

/// One look's objects, by whether they are flipped and whether they are see-through.
pub type Lists = [Vec<Instance>; 4];

/// The lists of each of so many looks, and what was wrong with any object.
pub fn sort(looks: usize, mut instances: Vec<Instance>) -> (Vec<Lists>, Option<&'static str>) {
    let (mut counts, mut problem) = (vec![0; 4 * looks], None);
    let mut shown = 0;
    for instance in &mut instances {
        let is_sound = is_in_range(instance) && mend_rotation(instance);
        match counts.get_mut(list_of(instance)).filter(|_| is_sound) {
            Some(count) if instance.color[3] > 0.0 => {
                *count += 1;
                shown += 1;
            }
            Some(_) => {}
            None => {
                problem = Some(MALFORMED);
                instance.color[3] = 0.0;
            }
        }
    }
    if shown < instances.len() {
        instances.retain(|instance| instance.color[3] > 0.0);
    }
    // The longest list stays where it is, which spares copying a crowd.
    let Some(longest) = (0..counts.len()).max_by_key(|list| counts[*list]) else {
        return (Vec::new(), problem);
    };
    let is_alone = std::mem::take(&mut counts[longest]) == instances.len();
    let mut lists: Vec<Lists> =
        counts.as_chunks().0.iter().map(|counts| counts.map(Vec::with_capacity)).collect();
    let flat = lists.as_flattened_mut();
    if !is_alone {
        for instance in instances.extract_if(.., |it| list_of(it) != longest) {
            flat[list_of(&instance)].push(instance);
        }
    }
    flat[longest] = instances;
    (lists, problem)
}

fn list_of(instance: &Instance) -> usize {
    let is_flipped = Vec3::from(instance.scale).element_product() < 0.0;
    let kind = 2 * usize::from(is_flipped) + usize::from(instance.color[3] < 1.0);
    (instance.look as usize).saturating_mul(4) | kind
}

/// The sixteen numbers before its value are compared alike, four at a time.
fn is_in_range(instance: &Instance) -> bool {
    let [a, b, c, d, _] = bytemuck::cast::<Instance, [f32x4; 5]>(*instance);
    let is_near = |numbers: f32x4| numbers.abs().simd_lt(f32x4::splat(MAX_COORDINATE));
    (is_near(a) & is_near(b) & is_near(c) & is_near(d)).all() && instance.value.is_finite()
}

/// Gives it a length of 1. Returns whether that can be done.
fn mend_rotation(instance: &mut Instance) -> bool {
    let rotation = Quat::from_array(instance.rotation);
    if (rotation.length_squared() - 1.0).abs() < UNIT_TOLERANCE {
        return true;
    }
    instance.rotation = rotation.normalize().into();
    Quat::from_array(instance.rotation).is_finite()
}
