//! Plays a module that lies, through the real sandbox, driver, composer, mixer and renderer.
//! Whatever it sends, the host must answer or refuse, and never panic.
//!
//! The module is a puppet, which copies an honest example with the mistakes that the fuzzer chooses.
//! So the fuzzer starts deep inside each message, and not at its first byte.

mod dice;
mod model;
mod program;
mod script;
mod storage;

use std::cell::RefCell;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use cabinet_driver::{BuildEvent, Built, Command, Driver, Plan, PlannedInput};
use cabinet_media::Store;
use cabinet_render::{Graphics, Headless, Quality};
use cabinet_scene::Composer;
use cabinet_session::{Devices, tree};
use cabinet_sound::{Clip, Clips, Cue, Mixer, Phase};
use glam::UVec2;
use kira::backend::mock::{MockBackend, MockBackendSettings};
use kira::{AudioManager, AudioManagerSettings};
use plugin_api::Key;
use plugin_api::wire::View;

use dice::Dice;
pub use program::EXAMPLES;
use program::{DICE, Puppet};
use storage::Storage;

const MAX_MOVES: usize = 12;

static ASSETS: LazyLock<Arc<Store>> = LazyLock::new(|| {
    Store::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/examples")).into()
});

thread_local! {
    static GPU: &'static RefCell<Headless> = Box::leak(Box::new(Headless::open(Graphics::Auto).unwrap().into()));
}

/// Every sound is the same blip.
struct Blip(Option<Clip>);

impl Clips for Blip {
    fn now(&mut self, _: &str) -> Option<Clip> {
        self.0.clone()
    }
}

/// The first bytes choose the game and the player's moves, and the rest the module's mistakes.
/// Returns whether the host found nothing wrong with the game.
pub fn play(choices: &[u8]) -> bool {
    let (moves, mistakes) = choices.split_at(choices.len().min(2 + MAX_MOVES));
    DICE.set(Dice(Vec::from(mistakes).into_iter()));
    cabinet_mock::finish(sit_down(&mut Dice(Vec::from(moves).into_iter())))
}

async fn sit_down(moves: &mut Dice) -> bool {
    let (puppet, storage) = (Arc::new(Puppet(moves.below(EXAMPLES.len()))), Storage::default());
    let start = async |plan: Plan| {
        let mut driver = Driver::new(Plan { is_kept: true, ..plan }, Box::new(storage.clone()));
        driver.start(Ok(puppet.clone())).await;
        driver
    };
    let plan = match moves.below(4) {
        0 => Plan { input: PlannedInput::Demo, repeats: true, ..Plan::default() },
        1 => Plan { input: PlannedInput::Demo, rollback: Some(2), ..Plan::default() },
        _ => Plan::default(),
    };
    let (mut driver, mut screen) = (start(plan).await, Screen::new());
    let mut is_sound = true;
    while moves.0.len() > 0 {
        let choice = moves.byte();
        let (kind, amount) = (choice % 16, u64::from(choice / 16));
        let mut devices = Devices::default();
        devices.press(Key::Space);
        let input =
            driver.loaded().map(|build| devices.take(&build.description)).unwrap_or_default();
        match kind {
            0..=4 => {
                driver.handle(Command::Advance(vec![vec![input]; 1 + amount as usize / 4])).await
            }
            5 => driver.handle(Command::Rewind(amount)).await,
            6 => driver.handle(Command::Seek(amount)).await,
            7 => {
                driver.handle(if amount < 8 { Command::Restart } else { Command::NextLevel }).await
            }
            8 => driver.handle(Command::Loop(Some(0..amount))).await,
            9 => {
                let (saved, written, build_time, warnings) = Default::default();
                let built = Built {
                    program: Arc::new(Puppet(amount as usize)),
                    saved,
                    written,
                    build_time,
                    warnings,
                };
                driver.handle(Command::Build(BuildEvent::Built(built))).await;
            }
            10 | 11 => {
                let _ = driver.finish().await;
                let replay = storage.recording().filter(|_| kind == 10);
                let input = replay
                    .map_or(PlannedInput::Live, |it| PlannedInput::Replay("".into(), it.into()));
                driver = start(Plan {
                    resumes: kind == 11 && storage.recording().is_some(),
                    input,
                    ..Plan::default()
                })
                .await;
            }
            _ => screen.show(&mut driver, (kind == 15).then_some(amount)).await,
        }
        driver.take_output().await;
        is_sound &= driver.info().failure.is_none();
    }
    driver.finish().await.is_ok() && is_sound
}

struct Screen {
    composer: Composer,
    mixer: Mixer<MockBackend>,
}

impl Screen {
    fn new() -> Self {
        let manager = AudioManager::new(AudioManagerSettings {
            backend_settings: MockBackendSettings { sample_rate: 8000 },
            ..Default::default()
        })
        .unwrap();
        Self { composer: Composer::new(ASSETS.clone()), mixer: Mixer::new(manager).unwrap() }
    }

    /// Rendering is slow, so it is done only with a `quality`.
    async fn show(&mut self, driver: &mut Driver, quality: Option<u64>) {
        let Ok(run) = driver.run() else { return };
        let scenes = self.composer.scenes(run.draw(|_| View::default()).await);
        if let Ok(parts) = run.session.snapshot().await.parts() {
            tree::to_json(&parts.game);
            tree::find_nan(&parts.game);
        }
        run.session.outline([0.0; 3]).await;
        let Some(scene) = scenes.first() else { return };
        let (tick, effects, loops) =
            (run.session.tick(), run.session.take_sounds(), scene.loops.clone());
        let cue = Cue {
            phase: Phase::Playing,
            tick,
            listener: scene.stage.eye,
            player: 0,
            effects,
            loops,
        };
        let blip = cabinet_media::Sound { sample_rate: 8000, frames: vec![[0.5; 2]; 80].into() };
        self.mixer.follow(&cue, &mut Blip(Clip::new(&blip)));
        self.mixer.backend().on_start_processing();
        self.mixer.backend().process();
        if let Some(quality) = quality {
            let quality = [Quality::Low, Quality::High][quality as usize % 2];
            GPU.with(|gpu| {
                gpu.borrow_mut().screenshot(&scenes, UVec2::new(32, 18), quality).unwrap()
            });
        }
    }
}
