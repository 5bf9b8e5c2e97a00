//! Plays a run with no clock, and says how it ended: for `cabinet run`, and for a page's `ticks`.

use std::collections::BTreeMap;
use std::sync::Arc;

use cabinet_driver::{Driver, Failure, MEDALS, Run};
use cabinet_media::Store;
use cabinet_net::Match;
use cabinet_protocol::Fault;
use cabinet_scene::{Composer, Scene};
use cabinet_session::{Difference, InputSource, tree};
use plugin_api::Outcome;
use plugin_api::wire::{Award, Standing, View};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize, Clone, Default)]
pub struct Report {
    pub game: String,
    pub seed: u64,
    pub ticks: u64,
    pub outcome: Outcome,
    pub score: i64,
    /// Null if the game faulted before it had one.
    pub state: Value,
    pub state_hash: Option<String>,
    pub fault: Option<Fault>,
    /// The script's expectations that were not met.
    pub failures: Vec<String>,
    /// Where the replay parted from its recording.
    pub difference: Option<Difference>,
    /// How many times each effect was played.
    pub sounds: BTreeMap<String, u64>,
    /// The titles of the achievements that were awarded, and the names of the medals.
    pub awards: Vec<String>,
    /// What is wrong with the game's files, its drawing and the size of its state.
    pub warnings: Vec<String>,
    /// Every player's score and outcome.
    pub players: Vec<Standing>,
    pub network: Option<Value>,
}

fn network_report(game: &Match) -> Value {
    let left = game.departures.iter().map(|(player, tick)| json!({"player": player, "tick": tick}));
    json!({
        "player": game.seat(),
        "ping_ms": game.worst_ping().map(|ping| ping.as_micros() as f64 / 1000.0),
        "rollbacks": game.rollbacks,
        "left": left.collect::<Value>(),
        "cut_off": game.cut_off.map(|cut_off| cut_off.tick),
        "desync": game.desync().map(|desync| desync.tick),
    })
}

impl Report {
    /// Plays and leaves the driver's run. Returns its last picture, and the verdict on it.
    /// `view` is given the number of players who share the picture.
    pub async fn play(
        &mut self,
        driver: &mut Driver,
        assets: &Arc<Store>,
        ticks: Option<u64>,
        view: impl FnOnce(usize) -> View,
    ) -> Result<(Vec<Scene>, Result<(), Failure>), Failure> {
        if let Some(build) = driver.loaded() {
            self.game.clone_from(&build.description.id);
        }
        let run = driver.fast_forward(ticks, &[]).await?;
        let (view, mut composer) = (view(run.panes()), Composer::new(assets.clone()));
        let mut scenes = composer.scenes(run.draw(|_| view.clone()).await);
        scenes.iter_mut().for_each(|scene| scene.hud_size = Some(view.hud_size));
        check_sounds(assets, run.session.sound_counts().keys(), scenes.first());
        run.session.close().await;
        self.warnings = assets.take_warnings();
        self.warnings.extend(composer.problems().chain(driver.take_output().await.warnings));
        let verdict = driver.finish().await;
        self.describe(driver.run()?).await;
        Ok((scenes, verdict))
    }

    async fn describe(&mut self, run: &mut Run) {
        let (snapshot, status) = (run.session.snapshot().await, run.session.status());
        self.seed = run.session.setup().seed;
        self.ticks = snapshot.tick;
        Standing { outcome: self.outcome, score: self.score, .. } = status.first();
        self.state = snapshot.parts().map(|parts| tree::to_json(&parts.game)).unwrap_or_default();
        self.state_hash = Some(format!("{:016x}", snapshot.hash()));
        self.players.clone_from(&status.players);
        self.sounds.clone_from(run.session.sound_counts());
        let name = |award: &Award| match *award {
            Award::Medal(medal) => MEDALS.get(usize::from(medal)).map(|it| it.to_string()),
            Award::StageMedal(medal, stage) => {
                MEDALS.get(usize::from(medal)).map(|it| format!("{it} for stage {stage}"))
            }
            Award::Achievement(index) => run
                .session
                .build()
                .description
                .achievements
                .get(usize::from(index))
                .map(|it| it.title.clone()),
        };
        self.awards = run.session.awards().iter().filter_map(name).collect();
        self.network = run.online.as_ref().map(network_report);
        match &run.input {
            InputSource::Replay(playback) => self.difference = playback.difference().cloned(),
            input => self.failures = input.failures(),
        }
    }
}

/// Reads the sounds that a run has asked for, so that a bad one is warned of where none is heard.
pub fn check_sounds(
    assets: &Store,
    effects: impl IntoIterator<Item = impl AsRef<str>>,
    scene: Option<&Scene>,
) {
    effects.into_iter().for_each(|file| _ = assets.sound(file.as_ref()));
    scene.iter().flat_map(|scene| &scene.loops).for_each(|sound| _ = assets.sound(&sound.file));
}
