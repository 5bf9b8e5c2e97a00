//! A bundled game in a real runner, played key by key. A test may set the scene by editing its state.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use cabinet_media::Store;
use cabinet_native::{Launch, Library, Scratch, block_on};
use cabinet_render::{Graphics, Headless, Quality};
use cabinet_scene::{Composer, Scene};
use cabinet_session::tree::{self, Path};
use cabinet_session::{Connection, Devices, Recording, Session, Snapshot, TickInput, options};
use glam::{UVec2, Vec2, Vec3};
use image::RgbImage;
use plugin_api::abi::Input;
use plugin_api::wire::{self, Figure, Keepsakes, Setup, View};
use plugin_api::{Key, Outcome};
use serde::Serialize;
use serde_json::Value;

use crate::harness::{BINARY, Cabinet, checkout, plugin};

thread_local! {
    /// A thread has one GL context, which its seats share.
    static CAMERA: RefCell<Weak<RefCell<Headless>>> = const { RefCell::new(Weak::new()) };
}

pub struct Seat {
    pub session: Session,
    devices: Devices,
    assets: Arc<Store>,
    composer: Composer,
    camera: Option<Rc<RefCell<Headless>>>,
    _cabinet: Arc<Cabinet>,
}

fn path(dotted: &str) -> Path {
    Path(dotted.split('.').map(String::from).collect())
}

impl Seat {
    pub fn new(game: &str, seed: u64, choices: &[&str]) -> Self {
        Self::with_assets(game, checkout("assets").join(game), seed, choices)
    }

    /// The same game from its start, for so many players. The seat's keys are the first one's.
    pub fn for_players(&self, players: u32) -> Self {
        self.beside(|runner| {
            block_on(Session::start(runner, Setup { players, ..self.session.setup().clone() }))
                .unwrap()
        })
    }

    /// Runs ticks with the input of every player.
    pub fn all(&mut self, inputs: &[Input], ticks: usize) -> &mut Self {
        block_on(self.session.advance(vec![TickInput::Given(inputs.into()); ticks])).unwrap();
        self
    }

    pub fn with_assets(game: &str, folder: PathBuf, seed: u64, choices: &[&str]) -> Self {
        let (cabinet, assets) = (Cabinet::new(), Arc::new(Store::new(folder)));
        let scratch = Arc::new(Scratch::new(&cabinet.path("copies"), "host-").unwrap());
        let library = Library::copy(plugin(game).as_ref(), &scratch, "".as_ref()).unwrap();
        let launch =
            Launch { executable: Some(BINARY.into()), assets: assets.clone(), ..Launch::default() };
        let runner = block_on(Connection::open(launch.program(library.into()))).unwrap();
        let choices: Vec<_> = choices.iter().map(|choice| choice.parse().unwrap()).collect();
        let setup = options::setup(&runner.build.description, seed, &choices).unwrap();
        let session = block_on(Session::start(runner, setup)).unwrap();
        Self {
            session,
            devices: Devices::default(),
            composer: Composer::new(assets.clone()),
            assets,
            camera: None,
            _cabinet: cabinet.into(),
        }
    }

    /// The same game in another runner, gone on with from a save.
    pub fn resumed(&mut self) -> Self {
        let save = Recording::from_bytes(&block_on(self.session.saved_game()).to_bytes()).unwrap();
        self.continuing(&save)
    }

    /// The same game, gone on with from a save that another build may have made.
    pub fn continuing(&self, save: &Recording) -> Self {
        self.beside(|runner| block_on(Session::resume(runner, save)).unwrap().0)
    }

    /// A new run, which is given what this one has kept.
    pub fn next_run(&mut self) -> Self {
        let keepsakes = self.session.take_keepsakes();
        self.with_keepsakes(keepsakes)
    }

    /// The same game from its start, given what some other run has kept.
    pub fn with_keepsakes(&self, keepsakes: Keepsakes) -> Self {
        let setup = Setup { keepsakes, ..self.session.setup().clone() };
        self.beside(|runner| block_on(Session::start(runner, setup)).unwrap())
    }

    /// Another runner of the same build.
    pub fn runner(&self) -> Connection {
        block_on(Connection::open(self.session.build().program.clone())).unwrap()
    }

    fn beside(&self, begin: impl FnOnce(Connection) -> Session) -> Self {
        let (assets, _cabinet) = (self.assets.clone(), self._cabinet.clone());
        Self {
            session: begin(self.runner()),
            devices: Devices::default(),
            composer: Composer::new(assets.clone()),
            assets,
            camera: None,
            _cabinet,
        }
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        let game = &self.session.build().description;
        let inputs = (0..ticks).map(|_| TickInput::Given(vec![self.devices.take(game)])).collect();
        self.advance(inputs)
    }

    pub fn autopilot(&mut self, ticks: u32) -> &mut Self {
        self.advance(vec![TickInput::Autopilot; ticks as usize])
    }

    fn advance(&mut self, inputs: Vec<TickInput>) -> &mut Self {
        block_on(self.session.advance(inputs)).unwrap();
        assert!(self.session.fault().is_none(), "{:?}", self.session.fault());
        self
    }

    pub fn hold(&mut self, keys: &[Key], ticks: u32) -> &mut Self {
        keys.iter().for_each(|key| self.devices.press(*key));
        self.wait(ticks);
        keys.iter().for_each(|key| self.devices.release(*key));
        self
    }

    pub fn tap(&mut self, key: Key) -> &mut Self {
        self.hold(&[key], 1)
    }

    /// Moves the mouse by degrees right and up, for one tick.
    pub fn look(&mut self, right: f32, up: f32) -> &mut Self {
        self.devices.turn(Vec2::new(right, up));
        self.wait(1)
    }

    /// Turns the wheel away from the player, for one tick.
    pub fn wheel(&mut self, notches: f32) -> &mut Self {
        self.devices.scroll(notches);
        self.wait(1)
    }

    #[track_caller]
    pub fn set(&mut self, place: &str, value: impl Serialize) -> &mut Self {
        self.get(place);
        let value = plugin_api::state::to_tree(&value).unwrap();
        block_on(self.session.edit(&[(path(place), value)])).unwrap();
        self
    }

    #[track_caller]
    pub fn get(&mut self, place: &str) -> Value {
        let state = self.snapshot().parts().unwrap().game;
        tree::to_json(
            path(place).find(&state).unwrap_or_else(|| panic!("the state has no {place}")),
        )
    }

    #[track_caller]
    pub fn number(&mut self, place: &str) -> f32 {
        self.get(place).as_f64().unwrap() as f32
    }

    #[track_caller]
    pub fn vector(&mut self, place: &str) -> Vec3 {
        serde_json::from_value(self.get(place)).unwrap()
    }

    #[track_caller]
    pub fn point(&mut self, place: &str) -> Vec2 {
        serde_json::from_value(self.get(place)).unwrap()
    }

    #[track_caller]
    pub fn count(&mut self, place: &str) -> usize {
        self.get(place).as_array().unwrap().len()
    }

    pub fn score(&self) -> i64 {
        self.session.status().first().score
    }

    pub fn outcome(&self) -> Outcome {
        self.session.status().first().outcome
    }

    /// How many times an effect has been played.
    pub fn heard(&self, file: &str) -> u64 {
        self.session.sound_counts().get(file).copied().unwrap_or_default()
    }

    pub fn snapshot(&mut self) -> Snapshot {
        block_on(self.session.snapshot())
    }

    pub fn recording(&mut self) -> Recording {
        block_on(self.session.recording())
    }

    pub fn scene_with(&mut self, view: View) -> Scene {
        self.composer.scenes(block_on(self.session.draw(vec![view]))).remove(0)
    }

    /// Every file that it draws or has played must be sound.
    pub fn scene(&mut self) -> Scene {
        let scene = self.scene_with(View::default());
        let loops = scene.loops.iter().map(|sound| &sound.file);
        loops
            .chain(self.session.sound_counts().keys())
            .for_each(|file| _ = self.assets.bytes(file));
        assert_eq!((self.assets.take_warnings(), scene.problem), (Vec::new(), None));
        scene
    }

    /// The HUD's texts, one to a line.
    pub fn words(&mut self) -> String {
        let text = |item: wire::HudItem| {
            if let Figure::Text(text) = item.figure { Some(text + "\n") } else { None }
        };
        self.scene().hud.into_iter().filter_map(text).collect()
    }

    /// At quality low, and without the HUD.
    pub fn picture(&mut self) -> RgbImage {
        self.picture_with(View::default())
    }

    pub fn picture_with(&mut self, view: View) -> RgbImage {
        let scene = Scene { hud: Vec::new(), ..self.scene_with(view) };
        let open = || Rc::new(RefCell::new(Headless::open(Graphics::Auto).unwrap()));
        let camera = self.camera.insert(CAMERA.with_borrow(Weak::upgrade).unwrap_or_else(open));
        CAMERA.set(Rc::downgrade(camera));
        let mut camera = camera.borrow_mut();
        let picture = camera.screenshot(&[scene], UVec2::new(320, 180), Quality::Low).unwrap();
        assert_eq!(camera.renderer.take_warnings(), [""; 0]);
        picture
    }
}

/// The mean difference of two pictures, within so many pixels of their middle.
pub fn difference(a: &RgbImage, b: &RgbImage, reach: u32) -> f32 {
    let near = a
        .enumerate_pixels()
        .filter(|(x, y, _)| x.abs_diff(a.width() / 2).max(y.abs_diff(a.height() / 2)) <= reach);
    let gaps: Vec<f32> = near
        .flat_map(|(x, y, pixel)| {
            [0, 1, 2].map(|part| pixel[part].abs_diff(b[(x, y)][part]).into())
        })
        .collect();
    gaps.iter().sum::<f32>() / gaps.len() as f32
}
