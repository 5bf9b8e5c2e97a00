//! What comes out of kira's mock back end, which is stepped by hand.

use std::f32::consts::TAU;
use std::sync::{Arc, Mutex};

use cabinet_sound::{Clip, Clips, Cue, MAX_EFFECTS, Mixer, Phase, Volumes};
use glam::{Quat, Vec3};
use kira::backend::mock::{MockBackend, MockBackendSettings};
use kira::effect::Effect;
use kira::info::Info;
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Frame};
use plugin_api::wire::{Eye, Sound};

const RATE: u32 = 8000;
const AMPLITUDE: f32 = 0.2;

/// Each file is a second of the tone that its name gives in hertz.
struct Tones(Vec<(String, Clip)>);

impl Clips for Tones {
    fn now(&mut self, file: &str) -> Option<Clip> {
        if self.0.iter().all(|(name, _)| name != file) {
            let hertz: f32 = file.parse().ok()?;
            let frames =
                (0..RATE).map(|n| [AMPLITUDE * (TAU * hertz * n as f32 / RATE as f32).sin(); 2]);
            let sound = cabinet_media::Sound { sample_rate: RATE, frames: frames.collect() };
            self.0.push((file.into(), Clip::new(&sound)?));
        }
        self.0.iter().find(|(name, _)| name == file).map(|(_, clip)| clip.clone())
    }
}

struct Microphone(Arc<Mutex<Vec<Frame>>>);

impl Effect for Microphone {
    fn process(&mut self, frames: &mut [Frame], _: f64, _: &Info) {
        self.0.lock().unwrap().extend_from_slice(frames);
    }
}

struct Rig {
    mixer: Mixer<MockBackend>,
    tones: Tones,
    heard: Arc<Mutex<Vec<Frame>>>,
    cue: Cue,
}

/// The last tenth of a second.
struct Heard(Vec<Frame>);

impl Rig {
    fn new() -> Self {
        let heard = Arc::new(Mutex::new(Vec::new()));
        let manager = AudioManager::new(AudioManagerSettings {
            main_track_builder: MainTrackBuilder::new()
                .with_built_effect(Box::new(Microphone(heard.clone()))),
            backend_settings: MockBackendSettings { sample_rate: RATE },
            ..Default::default()
        });
        let listener = Eye { position: Vec3::ZERO, rotation: Quat::IDENTITY, ..Eye::default() };
        let cue = Cue { listener, ..Cue::default() };
        Self { mixer: Mixer::new(manager.unwrap()).unwrap(), tones: Tones(Vec::new()), heard, cue }
    }

    fn play(&mut self, seconds: f32) -> Heard {
        self.heard.lock().unwrap().clear();
        while (self.heard.lock().unwrap().len() as f32) < seconds * RATE as f32 {
            self.mixer.follow(&self.cue, &mut self.tones);
            self.cue.effects.clear();
            self.cue.tick += 1;
            self.mixer.backend().on_start_processing();
            self.mixer.backend().process();
        }
        let heard = self.heard.lock().unwrap();
        Heard(heard[heard.len() - RATE as usize / 10..].to_vec())
    }
}

impl Heard {
    /// In each ear, as a part of the file's own.
    fn level(&self, hertz: f32) -> [f32; 2] {
        [|frame: &Frame| frame.left, |frame: &Frame| frame.right].map(|ear| {
            let turn = |n: usize| glam::Vec2::from_angle(TAU * hertz * n as f32 / RATE as f32);
            let sum: glam::Vec2 =
                self.0.iter().enumerate().map(|(n, frame)| turn(n) * ear(frame)).sum();
            (2.0 * sum.length() / self.0.len() as f32 / AMPLITUDE * 20.0).round() / 20.0
        })
    }

    fn peak(&self) -> f32 {
        self.0
            .iter()
            .flat_map(|frame| [frame.left.abs(), frame.right.abs()])
            .max_by(f32::total_cmp)
            .unwrap()
    }
}

fn tone(hertz: u32) -> Sound {
    Sound {
        file: hertz.to_string(),
        key: hertz.into(),
        volume: 1.0,
        pitch: 1.0,
        reach: 50.0,
        ..Sound::default()
    }
}

#[test]
fn an_effect_plays_once_at_its_volume_and_pitch() {
    let mut rig = Rig::new();
    rig.cue.effects = vec![tone(200), Sound { volume: 0.5, pitch: 2.0, ..tone(300) }];
    let heard = rig.play(0.3);
    assert_eq!(
        [200.0, 300.0, 600.0].map(|hertz| heard.level(hertz)),
        [[1.0; 2], [0.0; 2], [0.5; 2]]
    );
    assert_eq!(rig.play(1.0).peak(), 0.0);
}

#[test]
fn a_sound_with_a_place_comes_from_its_side_and_fades_with_distance() {
    let mut rig = Rig::new();
    let at = |position, hertz| Sound { position: Some(position), ..tone(hertz) };
    rig.cue.effects =
        vec![at(Vec3::X * 5.0, 200), at(Vec3::Z * -25.0, 300), at(Vec3::Z * 50.0, 400)];
    let heard = rig.play(0.3);
    let [left, right] = heard.level(200.0);
    assert!(right > 3.0 * left && left > 0.0, "{left} and {right}");
    assert_eq!([heard.level(300.0), heard.level(400.0)], [[0.25; 2], [0.0; 2]]);

    rig.cue.listener.rotation = Quat::from_rotation_y(TAU / 2.0);
    assert_eq!(rig.play(0.3).level(200.0), [right, left]);
}

#[test]
fn a_loop_goes_on_follows_its_state_and_ends_when_frames_stop_asking() {
    let mut rig = Rig::new();
    rig.cue.loops = vec![tone(200)];
    assert_eq!(rig.play(2.5).level(200.0), [1.0; 2]);
    rig.cue.loops = vec![Sound { pitch: 1.5, volume: 0.5, ..tone(200) }];
    let heard = rig.play(0.8);
    assert_eq!([heard.level(200.0), heard.level(300.0)], [[0.0; 2], [0.5; 2]]);
    rig.cue.loops.clear();
    assert_eq!(rig.play(0.3).peak(), 0.0);
}

#[test]
fn music_fades_into_the_next_piece_and_outlasts_the_game() {
    let mut rig = Rig::new();
    let music = |hertz| Sound { music: true, ..tone(hertz) };
    rig.cue.loops = vec![music(200)];
    rig.play(1.5);
    rig.cue.loops = vec![music(300), tone(400)];
    let halfway = rig.play(0.55);
    assert!([200.0, 300.0].iter().all(|hertz| (0.3..0.9).contains(&halfway.level(*hertz)[0])));
    rig.cue.phase = Phase::Ended;
    let heard = rig.play(1.0);
    assert_eq!([200.0, 300.0, 400.0].map(|hertz| heard.level(hertz)[0]), [0.0, 1.0, 0.0]);
}

#[test]
fn a_pause_holds_a_sound_and_a_rewind_ends_it() {
    let mut rig = Rig::new();
    rig.cue.effects = vec![tone(200)];
    rig.play(0.2);
    rig.cue.phase = Phase::Paused;
    assert_eq!(rig.play(3.0).peak(), 0.0);
    rig.cue.phase = Phase::Playing;
    assert_eq!(rig.play(0.3).level(200.0), [1.0; 2]);
    rig.cue.tick = 0;
    assert_eq!(rig.play(0.2).peak(), 0.0);
}

#[test]
fn a_player_hears_their_own_sounds_at_their_own_volumes() {
    let mut rig = Rig::new();
    rig.mixer.set_volumes(Volumes { master: 0.5, effects: 1.0, music: 0.5 });
    let to = |player, hertz| Sound { player: Some(player), ..tone(hertz) };
    rig.cue.loops = vec![to(0, 200), to(1, 300), Sound { music: true, ..tone(400) }];
    let heard = rig.play(1.5);
    assert_eq!([200.0, 300.0, 400.0].map(|hertz| heard.level(hertz)[0]), [0.5, 0.0, 0.25]);
}

#[test]
fn copies_that_start_together_are_one_sound_and_a_crowd_never_clips() {
    let mut rig = Rig::new();
    rig.cue.effects = vec![tone(200); 15];
    assert_eq!(rig.play(0.2).level(200.0), [1.0; 2]);
    rig.cue.effects =
        (0..2 * MAX_EFFECTS as u32).map(|n| Sound { volume: 4.0, ..tone(100 + 10 * n) }).collect();
    assert!((0.5..1.0).contains(&rig.play(0.2).peak()));
}

#[test]
fn nonsense_and_missing_files_leave_other_sounds_alone() {
    let mut rig = Rig::new();
    let odd = |number: f32| Sound {
        volume: number,
        pitch: number,
        reach: number,
        position: Some(Vec3::splat(number)),
        ..tone(700)
    };
    rig.cue.effects = [f32::NAN, f32::INFINITY, -1.0, 0.0].map(odd).into();
    rig.cue.loops = vec![odd(f32::NAN), Sound { file: "missing".into(), ..tone(1) }, tone(200)];
    assert_eq!(rig.play(0.5).level(200.0), [1.0; 2]);
}
