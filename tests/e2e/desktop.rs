//! What desktops, drivers and devices do to a window. The rest are in `window` and `pads`.

use std::fs;
use std::io::Read;
use std::process::Command;
use std::sync::mpsc;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use serde_json::Value;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, GrabMode, GrabStatus};

use crate::desk::{Desk, Display};
use crate::harness::{Cabinet, Ran, plugin};
use crate::seat::difference;

fn probe(cabinet: &Cabinet) -> Command {
    cabinet.command(&["play", &plugin("probe"), "--record=run.replay"])
}

/// Ends the run, and returns its last state.
fn end(desk: Desk, cabinet: &Cabinet) -> Value {
    desk.host.played();
    desk.close();
    cabinet.run(&plugin("probe"), &["--replay=run.replay"])["state"].clone()
}

fn yaw(state: &Value) -> f64 {
    state["gaze"]["yaw_degrees"].as_f64().unwrap()
}

#[test]
fn a_refused_grab_is_tried_again_and_mouse_look_returns() {
    let (cabinet, display) = (Cabinet::new(), Display::new("640x360"));
    let (other, screen) = x11rb::connect(Some(&display.name)).unwrap();
    let (root, mode) = (other.setup().roots[screen].root, GrabMode::ASYNC);
    let grab = || {
        other
            .grab_pointer(false, root, 0u32.into(), mode, mode, 0u32, 0u32, 0u32)
            .unwrap()
            .reply()
            .unwrap()
            .status
    };
    assert_eq!(grab(), GrabStatus::SUCCESS);
    let desk = Desk::on(display, probe(&cabinet).arg("--size=640x360"));
    desk.playing("^Probe");

    other.ungrab_pointer(0u32).unwrap().check().unwrap();
    desk.host.played();
    // X11 has no locked mode, so this is the other one.
    assert_eq!(grab(), GrabStatus::ALREADY_GRABBED);
    desk.input(&["mousemove_relative", "50", "0", "mousemove_relative", "50", "0"]);
    assert!((yaw(&end(desk, &cabinet)) - 12.0).abs() < 0.01);
}

#[test]
fn positions_that_come_as_mouse_motion_do_not_spin_the_view() {
    let cabinet = Cabinet::new();
    let desk = Desk::of(&mut probe(&cabinet));
    desk.playing("^Probe");
    for x in ["300", "325", "350"] {
        desk.input(&["mousemove_relative", x, "200"]);
    }
    let state = end(desk, &cabinet);
    assert!((yaw(&state) - 6.0).abs() < 0.01 && state["gaze"]["pitch_degrees"] == 0.0, "{state}");
}

#[test]
fn on_any_layout_the_same_key_position_moves_and_the_controls_show_its_own_label() {
    const TOP_ROWS_SECOND_KEY: &str = "25";
    let mut labels = Vec::new();
    for (layout, label) in
        [(&["us"][..], "W"), (&["fr"], "Z"), (&["us", "-variant", "dvorak"], ","), (&["ru"], "Ц")]
    {
        let (cabinet, display) = (Cabinet::new(), Display::new("640x360"));
        // Typing once makes the virtual keyboard the one whose layout counts.
        Ran::of(display.connect(Command::new("xdotool").args(["key", "Shift_L"]))).success();
        Ran::of(display.connect(Command::new("setxkbmap").args(layout))).success();
        let desk = Desk::on(display, probe(&cabinet).arg("--size=640x360"));
        desk.playing("^Probe");
        desk.keys(&["F1"]);
        let (x, y) = desk.place(label);
        assert!(y.abs_diff(desk.place("Push").1) < 4, "{label}");
        labels.push(image::imageops::crop_imm(&desk.picture(), x - 20, y - 20, 40, 40).to_image());
        desk.keys(&["F1", TOP_ROWS_SECOND_KEY]);
        assert_eq!(end(desk, &cabinet)["presses"], 1, "{layout:?}");
    }
    for (index, label) in labels.iter().enumerate() {
        assert!(labels[..index].iter().all(|other| difference(label, other, 20) > 0.2), "{index}");
    }
}

#[test]
fn at_any_scale_factor_the_picture_fills_the_window_and_clicks_land() {
    for (factor, width, height) in [("1.5", 1920, 1080), ("2", 2560, 1440)] {
        let (cabinet, display) = (Cabinet::new(), Display::new(&format!("{width}x{height}")));
        let mut desk = Desk::on(display, probe(&cabinet).env("WINIT_X11_SCALE_FACTOR", factor));
        desk.playing("^Probe");
        desk.pause();
        let picture = desk.picture();
        assert_eq!(picture.dimensions(), (width, height));
        for (x, y) in [(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)] {
            assert!(
                picture[(x, y)].0.iter().any(|part| *part > 25),
                "the sky is dimmed, not black"
            );
        }
        let (x, y) = desk.place("Quit");
        desk.click_pixel(x * width / 640, y * height / 360);
        assert_eq!(desk.host.status(), 0);
    }
}

#[test]
fn a_window_that_is_tiny_or_hidden_comes_back_with_no_jump_in_time() {
    let cabinet = Cabinet::new();
    let desk = Desk::of(&mut probe(&cabinet));
    let window = desk.playing("^Probe");
    // X11 allows no smaller window.
    desk.input(&["windowsize", "--sync", &window, "1", "1", "mousemove", "0", "0"]);
    desk.host.played();
    desk.input(&["windowsize", "--sync", &window, "640", "360"]);
    desk.xdotool(&["windowunmap", "--sync", &window]).success();
    desk.host.until(|frame| frame["has_focus"] == false && frame["game"]["is_idle"] == true);
    let left = desk.host.tick();
    sleep(Duration::from_secs(2));
    assert_eq!(desk.host.tick(), left);
    desk.xdotool(&["windowmap", "--sync", &window, "windowfocus", "--sync", &window]).success();
    let back = desk.host.until(|frame| frame["game"]["tick"] != left);
    assert!(back["game"]["tick"].as_u64() < Some(left + 90), "{left} {back}");
    assert_eq!(desk.picture().dimensions(), (640, 360));
    assert!(!end(desk, &cabinet).to_string().contains("NaN"));
}

#[test]
fn old_gl_or_a_missing_library_says_what_to_install_and_leaves_no_process() {
    let (cabinet, display) = (Cabinet::new(), Display::new("64x64"));
    cabinet.write("broken/libxkbcommon-x11.so.0", "");
    let broken = cabinet.path("broken").display().to_string();
    for (name, value, words) in [
        ("MESA_GL_VERSION_OVERRIDE", "2.1", "libgl1-mesa-dri"),
        ("LD_LIBRARY_PATH", &broken, "install: libxkbcommon-x11-0"),
        ("DISPLAY", "", "with no display, use"),
    ] {
        let unfit = [(name, value), ("MESA_GLES_VERSION_OVERRIDE", "2.0")];
        // A runner that was left would keep the pipes open, and this would never return.
        Ran::of(display.connect(&mut probe(&cabinet)).envs(unfit)).failure(2, words);
        let mut doctor = cabinet.command(&["doctor", "--json"]);
        let window = Ran::of(display.connect(&mut doctor).envs(unfit)).failure(2, "window").json()
            [0]
        .clone();
        assert!(
            window["ok"] == false && window["message"].as_str().unwrap().contains(words),
            "{window}"
        );
    }
}

#[test]
fn the_doctor_names_what_writing_games_lacks_and_still_passes() {
    let (cabinet, display) = (Cabinet::new(), Display::new("64x64"));
    let missing = |command: &mut Command| -> Vec<Value> {
        let findings =
            Ran::of(display.connect(command).env("ALSA_CONFIG_PATH", "/dev/null")).success().json();
        findings
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["ok"] == false)
            .map(|it| it["name"].clone())
            .collect()
    };
    assert_eq!(missing(&mut cabinet.command(&["doctor", "--json"])), ["sound"]);
    cabinet.write("home/games/junk.so", "");
    let mut bare = cabinet.command(&["doctor", "--json"]);
    assert_eq!(
        missing(bare.env("PATH", "").env_remove("CARGO").env_remove("RUSTC")),
        ["sound", "games", "rust", "linker", "export"]
    );
}

/// A virtual display has no vsync, and a window this small could be drawn many times as often.
#[test]
fn with_no_vsync_the_host_caps_the_frame_rate() {
    let cabinet = Cabinet::new();
    let desk = Desk::on(Display::new("64x36"), probe(&cabinet).arg("--size=64x36"));
    desk.playing("^Probe");
    let began = Instant::now();
    desk.host.skip_frames();
    sleep(Duration::from_secs(3));
    let (frames, time) = (desk.host.skip_frames(), began.elapsed());
    assert!(frames > 0 && (frames as f32) < 70.0 * time.as_secs_f32(), "{frames} in {time:?}");
}

#[test]
fn with_no_sound_device_play_goes_on_with_one_notice() {
    let cabinet = Cabinet::new();
    let desk = Desk::of(cabinet.command(&["play", "maze"]).env("ALSA_CONFIG_PATH", "/dev/null"));
    desk.host.wait_for("no sound device can be opened, so the game is silent");
    desk.hold_for_ticks("w", 100);
    let said = desk.close();
    assert!(!said.contains("silent"), "{said}");
}

/// Plays a game into ALSA's file device, which writes to a pipe. That device never waits, so whoever
/// reads the pipe sets the pace.
fn with_sound_device(cabinet: &Cabinet, game: &str) -> (Desk, fs::File) {
    let pipe = cabinet.path("sound.raw");
    Ran::of(Command::new("mkfifo").arg(&pipe)).success();
    let device = format!(
        "pcm.!default {{ type file; format raw; file {pipe:?}; slave.pcm {{ type null }} }}"
    );
    cabinet.write("alsa.conf", device);
    let desk = Desk::of(
        cabinet.command(&["play", game]).env("ALSA_CONFIG_PATH", cabinet.path("alsa.conf")),
    );
    (desk, fs::File::options().read(true).write(true).open(pipe).unwrap())
}

#[test]
fn the_volume_setting_reaches_the_sound_device() {
    let [loud, silent] = [100, 0].map(|volume| {
        let cabinet = Cabinet::new();
        cabinet.write("home/settings.toml", format!("volume = {volume}"));
        let (desk, mut device) = with_sound_device(&cabinet, "starter");
        let (counts, heard) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            let mut listen = || {
                device.read_exact(&mut buffer).unwrap();
                sleep(Duration::from_millis(10));
                buffer.iter().filter(|byte| ![0, 0x80].contains(byte)).count()
            };
            while counts.send(listen()).is_ok() {}
        });
        desk.playing("^Starter");
        // Straight ahead is a coin, which chimes.
        desk.hold_for_ticks("w", 150);
        heard.iter().take(300).chain(heard.try_iter()).sum::<usize>()
    });
    assert!(loud > 1000 && silent == 0, "{loud} {silent}");
}

#[test]
fn when_the_sound_device_goes_away_play_goes_on_with_one_notice() {
    let cabinet = Cabinet::new();
    let (desk, mut device) = with_sound_device(&cabinet, "maze");
    device.read_exact(&mut [0; 100_000]).unwrap();
    desk.host.wait_for("the sound device has stopped, so the game is silent");
    desk.hold_for_ticks("w", 120);
    assert!(!desk.close().contains("silent"));
    assert!(cabinet.run("maze", &["--replay=home/saves/maze.save"])["sounds"]["step.ogg"].is_u64());
}

#[test]
fn the_overlay_shows_how_long_a_press_took_to_reach_its_frame() {
    let cabinet = Cabinet::new();
    let desk = Desk::of(&mut probe(&cabinet));
    desk.playing("^Probe");
    desk.keys(&["grave"]);
    desk.words("Key to frame");
    assert!(desk.host.until(|_| true)["game"]["lag_ms"].is_null());
    desk.keys(&["w"]);
    let status = desk.host.until(|status| {
        let mut words = status["words"].as_object().unwrap().keys();
        words.any(|words| words.starts_with("Key to frame  "))
    });
    assert!(status["game"]["lag_ms"].as_f64().unwrap() > 0.0);
}
