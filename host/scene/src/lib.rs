//! What a game draws, made whole and safe to hand to a driver.
//!
//! A game sends its cached groups and meshes once. A [`Composer`] keeps them, so that each
//! [`Scene`] stands alone, and leaves out whatever is malformed or over a limit.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};
use plugin_api::abi::Instance;
use plugin_api::wire::{Drawing, Eye, Finish, HUD_SIZE, HudItem, Look, Stage, Tunable};
use plugin_api::{Mesh, Shape};

/// The most objects in a frame, or in one cached group.
pub const MAX_OBJECTS: usize = 2_000_000;
pub const MAX_HUD_ITEMS: usize = 20_000;

/// One frame's picture.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub stage: Stage,
    /// This frame's own objects.
    pub objects: Group,
    /// A group stays the same `Arc` from frame to frame, so its upload can be kept.
    pub cached: Vec<Arc<Group>>,
    pub hud: Vec<HudItem>,
    pub tunables: Vec<Tunable>,
    /// The first thing that had to be left out or replaced.
    pub problem: Option<&'static str>,
}

/// Objects, sorted into those that can be drawn with one call.
#[derive(Clone, Debug, Default)]
pub struct Group {
    pub batches: Vec<Batch>,
}

#[derive(Clone, Debug)]
pub struct Batch {
    pub geometry: Geometry,
    pub finish: Finish,
    pub translucent: bool,
    /// Whether a negative scale has turned their faces over.
    pub mirrored: bool,
    /// All finite, with rotations of length 1.
    pub instances: Vec<Instance>,
}

#[derive(Clone, Debug)]
pub enum Geometry {
    Shape(Shape),
    /// Its indices are in range.
    Mesh(Arc<Mesh>),
}

impl Scene {
    pub fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.cached.iter().flat_map(|group| &group.batches).chain(&self.objects.batches)
    }
}

/// Pixels for each HUD unit, in a picture of this size.
pub fn hud_scale(pixels: Vec2) -> f32 {
    (pixels / HUD_SIZE).min_element()
}

/// Turns the drawings of one runner into scenes.
#[derive(Default)]
pub struct Composer {
    groups: HashMap<u64, Arc<Group>>,
    meshes: HashMap<u64, Arc<Mesh>>,
    warned: HashSet<&'static str>,
    problem: Option<&'static str>,
}

impl Composer {
    pub fn compose(&mut self, drawing: Drawing, instances: &[Instance]) -> Scene {
        for (key, mut mesh) in drawing.new_meshes {
            let sound = |index: &u32| {
                mesh.vertices.get(*index as usize).is_some_and(|v| v.position.is_finite())
            };
            let count = mesh.triangles.len();
            mesh.triangles.retain(|triangle| triangle.iter().all(sound));
            self.warn_if(
                mesh.triangles.len() < count,
                "a mesh has a bad index or a NaN; those triangles are not drawn",
            );
            self.meshes.insert(key, Arc::new(mesh));
        }

        let mut rest = instances;
        let mut take =
            |count: u32| rest.split_off(..rest.len().min(count as usize)).unwrap_or_default();
        let objects = self.sort(&drawing.looks, take(drawing.objects));
        for new in &drawing.new_groups {
            let group = self.sort(&new.looks, take(new.objects));
            self.groups.insert(new.key, Arc::new(group));
        }
        let cached =
            drawing.groups.iter().filter_map(|key| self.groups.get(key).cloned()).collect();
        for key in &drawing.expired_groups {
            self.groups.remove(key);
        }
        for key in &drawing.expired_meshes {
            self.meshes.remove(key);
        }

        let mut hud = drawing.hud;
        self.warn_if(
            hud.len() > MAX_HUD_ITEMS,
            "the HUD has over 20,000 pieces; the rest are not drawn",
        );
        hud.truncate(MAX_HUD_ITEMS);
        let stage = Stage { eye: self.checked(drawing.stage.eye), ..drawing.stage };
        Scene {
            stage,
            objects,
            cached,
            hud,
            tunables: drawing.tunables,
            problem: self.problem.take(),
        }
    }

    fn checked(&mut self, eye: Eye) -> Eye {
        let usable = eye.position.is_finite()
            && eye.rotation.length().is_normal()
            && eye.fov_degrees.is_finite();
        self.warn_if(!usable, "the camera has a NaN in it; the default camera is used");
        let eye = if usable { eye } else { Eye::default() };
        let far = if eye.far.is_nan() { Eye::default().far } else { eye.far.clamp(1.0, 1e6) };
        Eye {
            rotation: eye.rotation.normalize(),
            fov_degrees: eye.fov_degrees.clamp(1.0, 170.0),
            far,
            ..eye
        }
    }

    fn sort(&mut self, looks: &[Look], instances: &[Instance]) -> Group {
        self.warn_if(
            instances.len() > MAX_OBJECTS,
            "a frame has over 2,000,000 objects; the rest are not drawn",
        );
        let mut lists = vec![Vec::new(); 4 * looks.len()];
        for instance in instances.iter().take(MAX_OBJECTS) {
            let rotation = Quat::from_array(instance.rotation).normalize();
            let sum = Vec3::from(instance.position)
                + Vec3::from(instance.scale)
                + instance.color.iter().sum::<f32>();
            let finite = (sum + instance.glow + instance.gloss).is_finite() && rotation.is_finite();
            let mirrored = Vec3::from(instance.scale).element_product() < 0.0;
            let slot = 4 * instance.look as usize
                + 2 * usize::from(mirrored)
                + usize::from(instance.color[3] < 1.0);
            match lists.get_mut(slot).filter(|_| finite) {
                Some(list) => list.push(Instance { rotation: rotation.into(), ..*instance }),
                None => self.warn_if(
                    true,
                    "an object has a NaN or a zero rotation in it, and is not drawn",
                ),
            }
        }
        let batch = |(slot, instances): (usize, Vec<Instance>)| {
            let look = looks[slot / 4];
            let geometry = match look.mesh {
                Some(key) => Geometry::Mesh(self.meshes.get(&key)?.clone()),
                None => Geometry::Shape(look.shape),
            };
            Some(Batch {
                geometry,
                finish: look.finish,
                translucent: slot & 1 != 0,
                mirrored: slot & 2 != 0,
                instances,
            })
        };
        Group {
            batches: lists
                .into_iter()
                .enumerate()
                .filter(|(_, list)| !list.is_empty())
                .filter_map(batch)
                .collect(),
        }
    }

    fn warn_if(&mut self, wrong: bool, message: &'static str) {
        self.problem = self.problem.or(wrong.then_some(message));
        if wrong && self.warned.insert(message) {
            log::warn!("{message}");
        }
    }
}

#[cfg(test)]
mod tests {
    use plugin_api::Color;
    use plugin_api::wire::NewGroup;

    use super::*;

    fn object() -> Instance {
        Instance {
            rotation: [0.0, 0.0, 0.0, 2.0],
            scale: [1.0; 3],
            color: [1.0; 4],
            ..Instance::default()
        }
    }

    #[test]
    fn malformed_objects_are_left_out_and_the_rest_stay() {
        let objects = [
            object(),
            Instance { position: [f32::NAN; 3], ..object() },
            Instance { rotation: [0.0; 4], ..object() },
            Instance { look: 7, ..object() },
        ];
        let drawing = Drawing { looks: vec![Look::default()], objects: 99, ..Drawing::default() };
        let scene = Composer::default().compose(drawing, &objects);
        let drawn: Vec<_> = scene.batches().flat_map(|batch| &batch.instances).collect();
        assert!(scene.problem.unwrap().contains("NaN"));
        assert_eq!(drawn, [&Instance { rotation: [0.0, 0.0, 0.0, 1.0], ..object() }]);
    }

    #[test]
    fn a_cached_group_is_sent_once_and_its_mesh_loses_bad_triangles() {
        let mut mesh = Mesh::default();
        mesh.face(&[Vec3::X, Vec3::Y, Vec3::Z], Color::WHITE);
        mesh.triangles.push([0, 1, 3]);
        let looks = vec![Look { mesh: Some(5), ..Look::default() }];
        let later = Drawing { groups: vec![1], ..Drawing::default() };
        let first = Drawing {
            new_meshes: vec![(5, mesh)],
            new_groups: vec![NewGroup { key: 1, looks, objects: 1 }],
            ..later.clone()
        };
        let mut composer = Composer::default();
        let (first, later) = (composer.compose(first, &[object()]), composer.compose(later, &[]));
        assert!(Arc::ptr_eq(&first.cached[0], &later.cached[0]));
        let Geometry::Mesh(mesh) = &later.cached[0].batches[0].geometry else {
            panic!("not a mesh")
        };
        assert_eq!(mesh.triangles, [[0, 1, 2]]);
    }
}
