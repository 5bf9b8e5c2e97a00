//! A game whose `update` and `draw` each test supplies, with a folder of models.

use std::cell::RefCell;
use std::fs;
use std::rc::Rc;
use std::sync::Arc;

use cabinet_media::{Readings, Store};
use cabinet_mock::{MockProgram, finish};
use cabinet_scene::{Composer, Scene};
use cabinet_session::{Connection, InputSource, Script, Session};
use glam::Vec4;
use plugin_api::wire::{Setup, View};
pub use plugin_api::{animation::*, menu::*, prelude::*};
use serde_json::json;
use tempfile::TempDir;

use crate::gltf_file::GltfFile;

pub const MODEL: &str = "doll.glb";

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct Play {
    pub pose: Pose,
    pub body: Body,
    pub timer: Timer,
    pub eased: Eased<f32>,
    pub fade: Fade<usize>,
    pub talk: Dialogue,
    pub text: String,
    pub number: f32,
    pub index: usize,
    pub flag: bool,
    /// What has happened, each with its tick.
    pub log: Vec<(u64, String)>,
}

type Update = Rc<dyn Fn(&mut Play, &mut Context)>;
type Draw = Rc<dyn Fn(&Play, &mut Frame)>;

thread_local! {
    static RULES: RefCell<Option<(Update, Draw)>> = const { RefCell::new(None) };
    static LAST: RefCell<Option<Play>> = const { RefCell::new(None) };
}

impl Play {
    pub fn note(&mut self, ctx: &Context, what: &str, happens: bool) {
        self.log.extend(happens.then(|| (ctx.tick(), what.into())));
    }

    pub fn ticks_of(&self, what: &str) -> Vec<u64> {
        self.log.iter().filter(|it| it.1 == what).map(|it| it.0).collect()
    }

    pub fn story(&self) -> String {
        Vec::from_iter(self.log.iter().map(|it| it.1.as_str())).join(" ")
    }
}

impl Game for Play {
    const INFO: Info = Info::new("Play").players(2);
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        let (body, timer, eased, fade, talk, text, number, index, flag, log) = Default::default();
        Self {
            pose: Pose::of(MODEL),
            body,
            timer,
            eased,
            fade,
            talk,
            text,
            number,
            index,
            flag,
            log,
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        RULES.with_borrow(|rules| rules.clone().unwrap()).0(self, ctx);
    }

    fn draw(&self, frame: &mut Frame) {
        LAST.set(Some(self.clone()));
        RULES.with_borrow(|rules| rules.clone().unwrap()).1(self, frame);
    }
}

/// Hips at the origin, with a leg, a spine 1 above them, and a hand 1 to the right of that. The leg
/// and the hand each have a triangle, whose first corner is on its node. Each clip is 2 seconds long.
pub fn doll() -> GltfFile {
    let mut file = GltfFile::triangle();
    let smile = file.floats("VEC3", &[0., 0., 3., 0., 0., 3., 0., 0., 3.]);
    file.primitive()["targets"] = json!([{"POSITION": smile}]);
    file.json["meshes"][0]["extras"] = json!({"targetNames": ["Smile"]});
    file.json["nodes"] = json!([
        {"name": "hips", "children": [1, 2]},
        {"name": "leg", "mesh": 0},
        {"name": "spine", "translation": [0, 1, 0], "children": [3]},
        {"name": "hand", "translation": [1, 0, 0], "mesh": 0},
    ]);
    for (name, node, path, values) in [
        ("east", 0, "translation", &[10., 0., 0., 10., 0., 0.][..]),
        ("north", 0, "translation", &[10., 0., -4., 10., 0., -4.]),
        ("south", 0, "translation", &[10., 0., 4., 10., 0., 4.]),
        ("rise", 0, "translation", &[0., 0., 0., 0., 120., 0.]),
        ("swing", 2, "rotation", &[0., 0., 0., 1., 0., 1., 0., 0.]),
    ] {
        file.clip(node, path, "LINEAR", values);
        file.json["animations"].as_array_mut().unwrap().last_mut().unwrap()["name"] = json!(name);
    }
    file
}

pub struct Stage {
    pub session: Session,
    pub store: Arc<Store>,
    pub folder: TempDir,
    composer: Composer,
}

impl Stage {
    pub fn new(
        update: impl Fn(&mut Play, &mut Context) + 'static,
        draw: impl Fn(&Play, &mut Frame) + 'static,
    ) -> Self {
        RULES.set(Some((Rc::new(update), Rc::new(draw))));
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(MODEL), doll().glb()).unwrap();
        let store = Arc::new(Store::new(folder.path().into()));
        let readings = Readings::new(store.clone());
        let program = MockProgram::with_files::<Play>(Arc::new(move |ask| readings.answer(ask)));
        let setup = Setup { players: 2, ..Setup::default() };
        let session =
            finish(Session::start(finish(Connection::open(program)).unwrap(), setup)).unwrap();
        Self { session, composer: Composer::new(store.clone()), store, folder }
    }

    /// It draws the doll in its pose.
    pub fn of(update: impl Fn(&mut Play, &mut Context) + 'static) -> Self {
        Self::new(update, |it, frame| _ = frame.model(MODEL, it.body).pose(&it.pose))
    }

    pub fn write(&self, name: &str, file: &GltfFile) {
        fs::write(self.folder.path().join(name), file.glb()).unwrap();
    }

    pub fn run(&mut self, ticks: u64) -> &mut Self {
        finish(InputSource::Live.advance(&mut self.session, ticks, &[])).unwrap();
        self
    }

    /// To its end, and a little further.
    pub fn script(&mut self, text: &str) -> &mut Self {
        let script =
            Script::parse(text).unwrap().fit(&self.session.build().description, 2).unwrap();
        let ticks = script.end() + 2 - self.session.tick();
        finish(InputSource::Script(script).advance(&mut self.session, ticks, &[])).unwrap();
        self
    }

    pub fn scene(&mut self, lead: f32) -> Scene {
        let drawn = finish(self.session.draw(vec![View { lead, ..View::default() }]));
        assert_eq!(self.session.fault().map(|it| &it.message), None);
        self.composer.scenes(drawn).pop().unwrap()
    }

    pub fn state(&mut self) -> Play {
        self.scene(0.0);
        LAST.take().unwrap()
    }

    /// The first corner of each triangle that shows, as the shader places it, and its tint.
    pub fn corners(&mut self, lead: f32) -> Vec<(Vec3, Vec3)> {
        let mut corners = Vec::new();
        for batch in self.scene(lead).batches().filter(|it| it.shape.is_none()) {
            for (object, [first, ..]) in batch
                .instances
                .iter()
                .flat_map(|it| batch.mesh.triangles().iter().map(move |corners| (it, *corners)))
            {
                let (mut at, mut tint) =
                    (batch.mesh.vertices()[first as usize].position, Vec4::ONE);
                if let Some(poses) = &batch.poses {
                    let (rows, binding) = (
                        &poses.rows[object.look as usize..],
                        batch.mesh.bindings()[first as usize],
                    );
                    let shifts = batch.mesh.shifts().iter().filter(|it| it.vertex == first);
                    at += shifts.map(|it| it.position * rows[it.row as usize].x).sum::<Vec3>();
                    at = [0, 1, 2]
                        .map(|axis| rows[3 * binding.joints[0] as usize + axis].dot(at.extend(1.0)))
                        .into();
                    tint = rows[binding.tint as usize];
                }
                let at = Vec3::from(object.position)
                    + Quat::from_array(object.rotation) * (at * Vec3::from(object.scale));
                corners.extend((tint.w > 0.0).then_some((at, tint.truncate())));
            }
        }
        corners
    }

    pub fn leg(&mut self, lead: f32) -> Vec3 {
        self.corners(lead)[0].0
    }

    pub fn hand(&mut self, lead: f32) -> Vec3 {
        self.corners(lead)[1].0
    }

    #[track_caller]
    pub fn assert_warns(&mut self, words: &[&str]) {
        self.scene(0.0);
        let warnings = self.store.take_warnings();
        let is_said = |words: &&str| warnings.iter().any(|it| it.contains(words));
        assert!(warnings.len() == words.len() && words.iter().all(is_said), "{warnings:#?}");
    }
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    assert!(found.abs_diff_eq(expected, 0.01), "{found} is not {expected}");
}
