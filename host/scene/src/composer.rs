use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use cabinet_media::{Light, Store};
use cabinet_protocol::Drawn;
use plugin_api::abi::Instance;
use plugin_api::wire::{Drawing, Figure, Look, Stage, Viewport};

use crate::posing::{Crowd, Posing};
use crate::resources::Resources;
use crate::text::Letters;
use crate::{Batch, Group, Scene, ShaderSource, menus, sorting, stage};

/// The most objects in a frame, or in one cached group. Each part of a model counts as one.
const MAX_OBJECTS: usize = 2_000_000;
const HUD_ITEMS: Limit = (20_000, "the HUD has over 20,000 pieces; the rest are not drawn");
const LIGHTS: Limit = (4096, "a frame has over 4,096 lights; the rest are left out");
const VIEWPORTS: Limit = (4, "a frame has over 4 viewports; the rest are left out");
const EFFECTS: Limit = (4, "a frame has over 4 effects; the rest are left out");

/// The most of something in a frame, and what to say when there are more.
type Limit = (usize, &'static str);

/// Turns the drawings of a run into scenes.
#[derive(Default)]
pub struct Composer {
    /// As in a scene.
    run: u64,
    resources: Resources,
    groups: HashMap<u64, Arc<Group>>,
    letters: Letters,
    warned: BTreeSet<&'static str>,
    problem: Option<&'static str>,
}

impl Composer {
    /// All that has been wrong with a drawing so far.
    pub fn problems(&self) -> impl Iterator<Item = String> {
        self.warned.iter().map(|problem| (*problem).into())
    }

    /// Every shader that has been drawn with so far.
    pub fn shaders(&self) -> impl Iterator<Item = &Arc<ShaderSource>> {
        self.resources.sources()
    }

    pub fn new(store: Arc<Store>) -> Self {
        static RUNS: AtomicU64 = AtomicU64::new(1);
        let run = RUNS.fetch_add(1, Ordering::Relaxed);
        Self { run, resources: Resources::new(store), ..Self::default() }
    }

    /// Takes in each drawing, and returns the scenes of those that are to be shown.
    pub fn scenes(&mut self, drawings: Vec<Drawn>) -> Vec<Scene> {
        let compose = |Drawn { drawing, objects, is_first, is_shown }| {
            if is_first {
                *self = Self::new(self.resources.store.clone());
            }
            Some(self.compose(drawing, objects)).filter(|_| is_shown)
        };
        drawings.into_iter().filter_map(compose).collect()
    }

    /// Waits for any file that is drawn for the first time.
    pub fn compose(&mut self, drawing: Drawing, mut instances: Vec<Instance>) -> Scene {
        self.resources.load_ahead(&drawing);
        for (key, resource) in drawing.new_resources {
            self.resources.add(key, resource).into_iter().for_each(|problem| self.warn(problem));
        }
        let mut rest =
            instances.split_off(instances.len().min(drawing.objects as usize)).into_iter();
        let mut poses = Posing::new(&drawing.stances);
        let (batches, lights) = self.batches(&drawing.looks, &mut poses, instances);
        let objects = Group::passing(batches, lights);
        for new in &drawing.new_groups {
            let instances = rest.by_ref().take(new.objects as usize).collect();
            let (batches, lights) = self.batches(&new.looks, &mut poses, instances);
            self.groups.insert(new.key, Arc::new(Group::cached(batches, lights)));
        }

        let eye = stage::eye(drawing.stage.eye);
        let eye = self.or_warn(eye, "the camera has a NaN in it; the default camera is used");
        let cached: Vec<Arc<Group>> =
            drawing.groups.iter().filter_map(|key| self.groups.get(key).cloned()).collect();
        let groups = cached.iter().map(|group| &**group).chain([&objects]);
        let lights = drawing.lights.into_iter().map(stage::given);
        let lights = lights.chain(groups.flat_map(|group| group.lights.iter().copied()));
        let lights = self.first(lights.take(LIGHTS.0 + 1).collect(), LIGHTS);
        let viewports = self.first(drawing.viewports, VIEWPORTS);
        let effects = self.first(drawing.effects, EFFECTS);
        let viewport = |viewport: Viewport| {
            let eye = stage::eye(viewport.eye)
                .filter(|_| (viewport.size + viewport.spot.offset).is_finite())?;
            Some(Viewport { eye, ..viewport })
        };
        let menus = drawing.menus.and_then(|it| self.or_warn(menus::checked(it), menus::MALFORMED));
        let mut scene = Scene {
            run: self.run,
            stage: Stage { eye: eye.unwrap_or_default(), ..stage::stage(drawing.stage) },
            time: if drawing.time.is_finite() { drawing.time } else { 0.0 },
            skybox: drawing.stage.skybox.map(|key| self.resources.cubemap(key)),
            lights: lights
                .filter_map(|light| {
                    self.or_warn(stage::light(light), "a light has a NaN in it, and is left out")
                })
                .collect(),
            objects,
            cached,
            viewports: viewports
                .filter_map(|it| {
                    self.or_warn(viewport(it), "a viewport has a NaN in it, and is left out")
                })
                .collect(),
            effects: effects.map(|effect| self.resources.shader(effect)).collect(),
            hud: self.first(drawing.hud, HUD_ITEMS).collect(),
            menus,
            veil: drawing.veil,
            frees_mouse: drawing.frees_mouse,
            has_own_clock: drawing.has_own_clock,
            loops: drawing.loops,
            tunables: drawing.tunables,
            problem: self.problem.take(),
            ..Scene::default()
        };
        for item in &scene.hud {
            match (&item.figure, item.resource) {
                (Figure::Image(_), Some(key)) => {
                    _ = scene.hud_images.insert(key, self.resources.image(key))
                }
                (Figure::Text(text), key) => {
                    let font = key.and_then(|key| Some((key, self.resources.font(key)?)));
                    let chosen = font.as_ref().map(|(key, font)| (*key, &**font));
                    self.letters.note(text, chosen, &self.resources.store);
                    scene.hud_fonts.extend(font);
                }
                _ => {}
            }
        }
        menus::load_files(&mut scene, &self.resources, &mut self.letters);
        scene.fallback_fonts.clone_from(&self.letters.fallback_fonts);

        drawing.expired_groups.iter().for_each(|key| _ = self.groups.remove(key));
        drawing.expired_resources.into_iter().for_each(|key| self.resources.remove(key));
        scene
    }

    /// Also returns the lights of their models.
    fn batches(
        &mut self,
        looks: &[Look],
        poses: &mut Posing,
        mut instances: Vec<Instance>,
    ) -> (Vec<Batch>, Vec<Light>) {
        const TOO_MANY: &str = "a frame has over 2,000,000 objects; the rest are not drawn";
        if instances.len() > MAX_OBJECTS {
            self.warn(TOO_MANY);
        }
        instances.truncate(MAX_OBJECTS);
        let (lists, problem) = sorting::sort(looks.len(), instances);
        problem.into_iter().for_each(|problem| self.warn(problem));
        let (crowds, rows) = poses.crowds(&self.resources, looks, lists);
        poses.problem.into_iter().for_each(|problem| self.warn(problem));
        let (mut batches, mut lights, mut objects) = (Vec::new(), Vec::new(), 0);
        for Crowd { look, posed, lists } in crowds {
            let (mut template, is_posed) = (self.resources.template(&look), posed.is_some());
            template.model = posed.or(template.model);
            for list in lists.into_iter().filter(|list| !list.is_empty()) {
                objects += list.len() * template.parts();
                if objects > MAX_OBJECTS {
                    self.warn(TOO_MANY);
                    continue;
                }
                lights.extend(
                    template.lights(&list).take((LIGHTS.0 + 1).saturating_sub(lights.len())),
                );
                batches.extend(template.batches(list, is_posed.then_some(&rows)));
            }
        }
        (batches, lights)
    }

    fn first<T>(
        &mut self,
        list: Vec<T>,
        (most, problem): Limit,
    ) -> impl Iterator<Item = T> + use<T> {
        if list.len() > most {
            self.warn(problem);
        }
        list.into_iter().take(most)
    }

    fn or_warn<T>(&mut self, value: Option<T>, problem: &'static str) -> Option<T> {
        if value.is_none() {
            self.warn(problem);
        }
        value
    }

    fn warn(&mut self, problem: &'static str) {
        self.problem.get_or_insert(problem);
        if self.warned.insert(problem) {
            log::warn!("{problem}");
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use plugin_api::wire::{NewGroup, Resource};
    use plugin_api::{Color, Mesh};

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
            Instance { scale: [1e30; 3], ..object() },
            Instance { rotation: [0.0; 4], ..object() },
            Instance { look: 7, ..object() },
        ];
        let drawing = Drawing { looks: vec![Look::default()], objects: 99, ..Drawing::default() };
        let scene = Composer::default().compose(drawing, objects.into());
        let drawn: Vec<_> = scene.batches().flat_map(|batch| &batch.instances).collect();
        assert!(scene.problem.unwrap().contains("NaN"));
        assert_eq!(drawn, [&Instance { rotation: [0.0, 0.0, 0.0, 1.0], ..object() }]);
    }

    #[test]
    fn objects_past_the_limit_are_left_out_with_a_warning() {
        let drawing =
            Drawing { looks: vec![Look::default()], objects: u32::MAX, ..Drawing::default() };
        let scene = Composer::default().compose(drawing, vec![object(); MAX_OBJECTS + 1]);
        assert!(scene.problem.unwrap().contains("2,000,000"));
        assert_eq!(scene.objects.batches[0].instances.len(), MAX_OBJECTS);
    }

    #[test]
    fn a_cached_group_is_sent_once_and_its_mesh_loses_bad_triangles() {
        let mut mesh = Mesh::default();
        mesh.face(&[Vec3::X, Vec3::Y, Vec3::Z], Color::WHITE);
        mesh.triangles.push([0, 1, 3]);
        let looks = vec![Look { mesh: Some(5), ..Look::default() }];
        let later = Drawing { groups: vec![1], ..Drawing::default() };
        let first = Drawing {
            new_resources: vec![(5, mesh.pack())],
            new_groups: vec![NewGroup { key: 1, looks, objects: 1 }],
            ..later.clone()
        };
        let mut composer = Composer::default();
        let (first, later) =
            (composer.compose(first, vec![object()]), composer.compose(later, Vec::new()));
        assert!(Arc::ptr_eq(&first.cached[0], &later.cached[0]));
        assert_eq!(later.cached[0].batches[0].mesh.triangles(), [[0, 1, 2]]);
    }

    #[test]
    fn letters_that_no_font_has_are_one_warning_that_says_how_to_give_one() {
        let store = Arc::new(Store::default());
        let mut composer = Composer::new(store.clone());
        // Unicode has not given this one out.
        let figure = Figure::Text("Olé, Привет \u{3fff0}".into());
        let hud = vec![plugin_api::wire::HudItem { figure, ..Default::default() }];
        for _ in 0..2 {
            composer.compose(Drawing { hud: hud.clone(), ..Drawing::default() }, Vec::new());
        }
        let [warning] = &store.take_warnings()[..] else { panic!() };
        assert!(
            warning.contains("letters \"\u{3fff0}\"") && warning.contains(".font("),
            "{warning}"
        );
    }

    #[test]
    fn a_missing_model_is_a_placeholder_and_one_warning() {
        let store = Arc::new(Store::default());
        let mut composer = Composer::new(store.clone());
        let drawing = Drawing {
            new_resources: vec![(5, Resource::Name("ship.obj".into()))],
            looks: vec![Look { mesh: Some(5), ..Look::default() }],
            objects: 1,
            ..Drawing::default()
        };
        for _ in 0..3 {
            let scene = composer.compose(drawing.clone(), vec![object()]);
            assert_eq!(scene.objects.batches[0].mesh.triangles().len(), 12);
        }
        let warnings = store.take_warnings();
        assert!(matches!(&warnings[..], [only] if only.contains("ship.obj")), "{warnings:?}");
    }
}
