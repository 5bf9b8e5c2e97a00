//! Snapshots, rewinding, swaps, edits and recordings, on real runners.

use std::sync::Arc;
use std::time::Duration;

use cabinet_mock::seeded;
use cabinet_native::{Launch, Library, Scratch, block_on};
use cabinet_session::tree::{self, Path};
use cabinet_session::{
    Connection, Devices, InputSource, Playback, Recording, Session, TickInput, Timestep, options,
};
use glam::{Vec3, vec2};
use plugin_api::abi::Input;
use plugin_api::wire::{Drawing, Figure, Setup, Tunable, View};
use plugin_api::{Key, Rng};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::harness::{BINARY, Cabinet, checkout, plugin, probe_build};

struct Rig {
    cabinet: Cabinet,
    scratch: Arc<Scratch>,
    in_process: bool,
}

impl Rig {
    fn new() -> Self {
        let cabinet = Cabinet::new();
        Self {
            scratch: Scratch::new(&cabinet.path("copies"), "host-").unwrap().into(),
            cabinet,
            in_process: false,
        }
    }

    fn runner(&self, library: &str) -> Connection {
        let launch = Launch {
            assets: cabinet_media::Store::new(checkout("assets/racer")).into(),
            executable: Some(BINARY.into()),
            in_process: self.in_process,
            ..Launch::default()
        };
        let library =
            Library::copy(&self.cabinet.path(library), &self.scratch, "".as_ref()).unwrap();
        block_on(Connection::open(launch.program(library.into()))).unwrap()
    }

    fn probe(&self, build: u32) -> Connection {
        self.cabinet.write("probe.so", probe_build(build));
        self.runner("probe.so")
    }
}

fn start(runner: Connection, seed: u64) -> Session {
    let setup = options::setup(&runner.build.description, seed, &[]).unwrap();
    block_on(Session::start(runner, setup)).unwrap()
}

fn idle(session: &mut Session, ticks: usize) {
    block_on(session.advance(vec![TickInput::Given(Vec::new()); ticks])).unwrap();
}

fn state(session: &mut Session) -> Value {
    tree::to_json(&block_on(session.snapshot()).parts().unwrap().game)
}

fn restore_afresh(session: &mut Session) {
    block_on(session.close());
    block_on(session.seek(session.tick()));
}

fn draw(session: &mut Session, view: View) -> Drawing {
    block_on(session.draw(vec![view])).pop().unwrap().drawing
}

fn fiddle(devices: &mut Devices, rng: &mut Rng) {
    let key = *rng.pick(&[Key::W, Key::S, Key::ArrowUp, Key::ArrowLeft, Key::ArrowRight, Key::K]);
    if rng.chance(0.6) {
        devices.press(key)
    } else {
        devices.release(key)
    }
    devices.turn(vec2(rng.range(-9.0..9.0), 0.0));
}

fn random_inputs(session: &Session, seed: u64, ticks: usize) -> Vec<TickInput> {
    let (mut rng, mut devices) = (Rng::new(seed), Devices::default());
    let mut drive = |_| {
        fiddle(&mut devices, &mut rng);
        TickInput::Given(vec![devices.take(&session.build().description)])
    };
    (0..ticks).map(&mut drive).collect()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn restoring_at_any_tick_gives_the_same_end_as_running_through(seed: u64, cut in 0..300_usize, back in 0..300_u64) {
        let rig = Rig::new();
        for game in [plugin("probe"), plugin("racer")] {
            let mut through = start(rig.runner(&game), seed);
            let inputs = random_inputs(&through, seed, 300);
            block_on(through.advance(inputs.clone())).unwrap();

            let mut restored = start(rig.runner(&game), seed);
            block_on(restored.advance(inputs[..cut].to_vec())).unwrap();
            restore_afresh(&mut restored);
            block_on(restored.advance(inputs[cut..].to_vec())).unwrap();
            prop_assert_eq!((restored.tick(), block_on(restored.save()).hash()), (300, block_on(through.save()).hash()));

            block_on(restored.seek(back));
            prop_assert_eq!(restored.tick(), back);
            block_on(restored.advance(inputs[back as usize..].to_vec())).unwrap();
            prop_assert_eq!(block_on(restored.save()).hash(), block_on(through.save()).hash());
        }
    }

    #[test]
    fn thirty_sixty_and_240_frames_a_second_give_the_same_ticks_and_state(seed: u64) {
        let rig = Rig::new();
        let ends = [30_u32, 60, 240].map(|rate| {
            let mut session = start(rig.runner(&plugin("probe")), seed);
            let (mut clock, mut devices, mut rng) = (Timestep::default(), Devices::default(), Rng::new(seed));
            let time = |frame: u32| Duration::from_nanos((u64::from(frame) * 1_000_000_000).div_ceil(rate.into()));
            for frame in 0..2 * rate {
                // The player acts at moments that all three rates have a frame at.
                if frame % (rate / 30) == 0 {
                    fiddle(&mut devices, &mut rng);
                }
                clock.pass(time(frame + 1) - time(frame));
                let inputs: Vec<Input> = (0..clock.take_ticks()).map(|_| devices.take(&session.build().description)).collect();
                block_on(session.advance(inputs.into_iter().map(|input| TickInput::Given(vec![input])).collect())).unwrap();
                draw(&mut session, View { lead: clock.lead(), look: devices.pending_look(), ..View::default() });
            }
            (session.tick(), block_on(session.snapshot()).hash())
        });
        prop_assert_eq!(ends, [(120, ends[0].1); 3]);
    }
}

#[test]
fn a_body_is_drawn_ahead_of_its_tick_but_never_inside_what_it_is_about_to_hit() {
    let mut session = start(Rig::new().runner(&plugin("probe")), 0);
    let mut walk = Input::default();
    walk.hold(0);
    let mut eyes = Vec::new();
    for _ in 0..20 {
        block_on(session.advance(vec![TickInput::Given(vec![walk])])).unwrap();
        eyes.push(
            [0.0, 0.5, 1.0].map(|lead| {
                draw(&mut session, View { lead, ..View::default() }).stage.eye.position
            }),
        );
    }
    // It walks half a unit a tick, has radius 0.5, and the wall is at -5.
    assert!(eyes[0][1].abs_diff_eq(Vec3::NEG_Z * 0.75, 1e-4), "{:?}", eyes[0]);
    assert!(
        eyes.as_flattened().iter().all(|eye| eye.z > -4.501) && eyes[19][0].z < -4.49,
        "{eyes:?}"
    );

    // Put so that its next step would end in the wall.
    let runner = |field: &str| Path(vec!["runner".into(), field.into(), "2".into()]);
    block_on(session.edit(&[
        (runner("position"), (-4.3_f32).into()),
        (runner("velocity"), (-30.0_f32).into()),
    ]))
    .unwrap();
    let eye = draw(&mut session, View { lead: 1.0, ..View::default() }).stage.eye.position;
    assert!((eye.z + 4.5).abs() < 0.01, "{eye}");
}

#[test]
fn input_score_outcome_and_view_are_each_players_own() {
    let runner = Rig::new().runner(&plugin("probe"));
    let mut session = block_on(Session::start(
        runner,
        Setup { players: 2, options: [("balls".into(), 0)].into(), ..Setup::default() },
    ))
    .unwrap();
    let (nothing, mut win) = (Input::default(), Input::default());
    win.hold(1);
    block_on(session.advance(vec![TickInput::Given(vec![nothing, win])])).unwrap();
    assert_eq!(
        session.status().players.iter().map(|player| player.score).collect::<Vec<_>>(),
        [0, 1000]
    );
    let hud = [0, 1]
        .map(|player| draw(&mut session, View { player, ..View::default() }).hud.remove(0).figure);
    assert_eq!(hud, ["0: Playing", "1: Won"].map(|text| Figure::Text(text.into())));

    block_on(session.advance(vec![TickInput::Given(vec![win]); 5])).unwrap();
    assert_eq!((session.status().is_over(), session.tick()), (true, 2));
}

#[test]
fn games_opened_one_after_another_each_run_their_own_code() {
    for in_process in [false, true] {
        let rig = Rig { in_process, ..Rig::new() };
        for build in [1, 2, 1] {
            let mut session = start(rig.probe(build), 0);
            idle(&mut session, 1);
            assert_eq!(state(&mut session)["build"], build);
        }
    }
}

#[test]
fn rewinding_runs_each_stretch_on_its_own_build_and_play_goes_on_with_the_latest() {
    let rig = Rig::new();
    let mut session = start(rig.probe(1), 0);
    idle(&mut session, 100);
    block_on(session.swap(rig.probe(1000))).unwrap();
    idle(&mut session, 100);
    for (tick, builds) in [(150, 50_100), (70, 70), (200, 100_100), (100, 100), (90, 90)] {
        block_on(session.seek(tick));
        assert_eq!(state(&mut session)["builds"], builds, "at tick {tick}");
    }
    idle(&mut session, 5);
    assert_eq!((&state(&mut session)["builds"], session.timeline().end()), (&json!(5090), 95));
}

#[test]
fn five_minutes_and_many_swaps_can_be_rewound() {
    let rig = Rig::new();
    let mut session = start(rig.probe(1), 0);
    idle(&mut session, 120);
    let early = state(&mut session);
    for build in 2..14 {
        block_on(session.swap(rig.probe(build))).unwrap();
        idle(&mut session, 1500);
    }
    assert!(session.tick() > 120 + 5 * 60 * 60 - 1);
    // That build has been dropped, so the nearest snapshot is shown and no past is invented.
    block_on(session.seek(130));
    assert_eq!((session.tick(), state(&mut session)), (120, early));
}

#[test]
fn a_recording_stays_right_across_rewinds_edits_and_tunings() {
    let rig = Rig::new();
    let mut session = start(rig.probe(0), 5);
    block_on(session.advance(random_inputs(&session, 1, 200))).unwrap();
    block_on(session.seek(77));
    block_on(session.advance(random_inputs(&session, 2, 50))).unwrap();
    block_on(session.edit(&[(Path(vec!["lives".into()]), 7.into())])).unwrap();
    block_on(session.advance(random_inputs(&session, 3, 50))).unwrap();
    block_on(session.tune(&Tunable {
        name: "knob".into(),
        default: 1.0,
        value: 4.0,
        ..Tunable::default()
    }))
    .unwrap();
    block_on(session.advance(random_inputs(&session, 4, 90))).unwrap();
    block_on(session.seek(250));

    rig.cabinet.write("run.replay", block_on(session.recording()).to_bytes());
    let replayed = rig.cabinet.run("probe.so", &["--replay=run.replay"]);
    assert_eq!(replayed["state_hash"], format!("{:016x}", block_on(session.snapshot()).hash()));
    assert_eq!(
        [&replayed["ticks"], &replayed["state"]["lives"], &replayed["state"]["tuned"]],
        [&json!(250), &json!(7), &json!(4.0)]
    );
}

#[test]
fn a_tuned_value_holds_through_rewinds_swaps_and_restarts() {
    let rig = Rig::new();
    let mut session = start(rig.probe(1), 0);
    idle(&mut session, 50);
    let knob = draw(&mut session, View::default()).tunables.remove(0);
    block_on(session.tune(&Tunable { value: 6.5, ..knob.clone() })).unwrap();
    block_on(session.seek(10));
    assert_eq!(state(&mut session)["tuned"], 1.0);
    idle(&mut session, 1);
    assert_eq!(state(&mut session)["tuned"], 6.5);
    block_on(session.swap(rig.probe(2))).unwrap();
    assert_eq!(draw(&mut session, View::default()).tunables[0].value, 6.5);
    idle(&mut session, 1);
    assert_eq!(state(&mut session)["tuned"], 6.5);
    let mut next_run = start(rig.probe(2), 1);
    next_run.tune_like(&session);
    idle(&mut next_run, 1);
    assert_eq!(state(&mut next_run)["tuned"], 6.5);

    block_on(session.tune(&knob)).unwrap();
    idle(&mut session, 1);
    assert_eq!(state(&mut session)["tuned"], 1.0);
}

#[test]
fn an_edit_or_a_build_that_is_refused_changes_nothing() {
    let rig = Rig::new();
    let mut session = start(rig.probe(1), 0);
    idle(&mut session, 70);
    let before = block_on(session.snapshot());
    assert!(
        block_on(session.edit(&[(Path(vec!["lives".into()]), (-1).into())]))
            .unwrap_err()
            .message
            .contains("`lives`")
    );
    assert_eq!(
        block_on(session.swap(rig.probe(9002))).unwrap_err().message,
        "this build cannot draw"
    );
    assert_eq!(block_on(session.save()), before);
    idle(&mut session, 1);
    assert_eq!(
        (session.fault(), session.tick(), session.timeline().edits().count()),
        (None, 71, 0)
    );
}

#[test]
fn a_change_to_start_is_offered_until_it_is_settled_or_undone() {
    let rig = Rig::new();
    let mut session = start(rig.probe(1), 0);
    idle(&mut session, 10);
    let mut offers = |build| block_on(session.swap(rig.probe(build))).unwrap().start_changes;
    let [first, still, undone, again] = [9003, 9003, 2, 9003].map(&mut offers);
    assert_eq!(
        (first[0].path.to_string(), first[0].value.as_u64(), first.len()),
        ("lives".into(), Some(9), 1)
    );
    assert_eq!([&still, &undone, &again], [&first, &Vec::new(), &first]);
    session.settle(&first);
    assert_eq!(block_on(session.swap(rig.probe(9003))).unwrap().start_changes, []);
    assert_eq!(state(&mut session)["lives"], 3);
}

#[test]
fn the_racers_autopilot_wins_and_its_recording_replays_to_the_same_hash() {
    let cabinet = Cabinet::new();
    let raced = cabinet.run("racer", &["--autopilot", "--ticks=36000", "--record=race.replay"]);
    assert_eq!(raced["outcome"], "won");
    assert_eq!(cabinet.run("racer", &["--replay=race.replay", "--ticks=36000"]), raced);
    cabinet
        .call(&["run", "starter", "--replay=race.replay"])
        .failure(2, "a recording of racer, not of starter");
}

#[test]
fn a_replay_on_changed_code_says_where_it_first_differs() {
    let cabinet = Cabinet::new();
    cabinet.write("probe.so", probe_build(0));
    cabinet.run("probe.so", &["--ticks=300", "--record=run.replay"]);
    cabinet.write("probe.so", probe_build(9004));
    let ran = cabinet
        .call(&["run", "probe.so", "--replay=run.replay", "--json"])
        .failure(1, "first differs from its recording at tick 100");
    let report = ran.failure(1, "`state.build` is 9004, but 0 in the recording").json();
    assert_eq!((&report["ticks"], &report["difference"]["tick"]), (&json!(300), &json!(100)));
}

#[test]
fn a_damaged_recording_is_refused_or_plays_as_the_whole_one_does() {
    let rig = Rig::new();
    let mut session = start(rig.probe(0), 0);
    block_on(session.advance(random_inputs(&session, 0, 70))).unwrap();
    let whole = block_on(session.recording());
    let bytes = whole.to_bytes();
    for place in (0..bytes.len()).step_by(7) {
        assert!(Recording::from_bytes(&bytes[..place]).is_err());
        let mut damaged = bytes.clone();
        damaged[place] ^= 0x10;
        assert!(Recording::from_bytes(&damaged).ok().is_none_or(|read| read == whole));
    }
    let mut again = start(rig.probe(0), 0);
    let mut replay =
        InputSource::Replay(Playback::new(Recording::from_bytes(&bytes).unwrap()).into());
    block_on(replay.advance(&mut again, 70, &[])).unwrap();
    assert_eq!(
        (block_on(again.snapshot()), replay.failures()),
        (block_on(session.snapshot()), vec![])
    );
}

#[test]
fn ticks_that_run_again_play_no_sound_twice() {
    let rig = Rig::new();
    let mut session = start(rig.runner(&plugin("reader")), 0);
    idle(&mut session, 95);
    assert!(!session.take_sounds().is_empty());
    block_on(session.seek(45));
    restore_afresh(&mut session);
    block_on(session.seek(91));
    block_on(session.swap(rig.runner(&plugin("reader")))).unwrap();
    assert!(session.take_sounds().is_empty());
    idle(&mut session, 10);
    assert_eq!((session.take_sounds().len(), session.sound_counts()["tick.wav"]), (1, 11));
}
