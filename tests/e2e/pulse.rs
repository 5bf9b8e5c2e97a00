//! Sound through a PulseAudio server of the test's own, whose outputs lead nowhere.

use std::process::Command;

use crate::desk::Desk;
use crate::harness::{Cabinet, Ran};
use crate::process::{Running, eventually};

fn connect<'a>(cabinet: &Cabinet, command: &'a mut Command) -> &'a mut Command {
    let server = format!("unix:{}", cabinet.path("pulse.socket").display());
    command
        .env("PULSE_SERVER", server)
        .env("HOME", cabinet.path(""))
        .env("XDG_RUNTIME_DIR", cabinet.path(""))
}

fn pactl(cabinet: &Cabinet, args: &[&str]) -> Ran {
    Ran::of(connect(cabinet, Command::new("pactl").args(args)))
}

/// Its outputs are numbered 0 and 1.
fn server(cabinet: &Cabinet) -> Running {
    let socket = cabinet.path("pulse.socket");
    let mut server = Command::new("pulseaudio");
    server.args(["-n", "--exit-idle-time=-1", "--use-pid-file=no"]);
    server.args(
        ["speakers", "headphones"].map(|name| format!("--load=module-null-sink sink_name={name}")),
    );
    server.arg(format!(
        "--load=module-native-protocol-unix auth-anonymous=1 socket={}",
        socket.display()
    ));
    Running::start(connect(cabinet, &mut server))
}

/// Waits until the game plays on this output, and something is heard there.
fn hear(cabinet: &Cabinet, number: &str, name: &str) {
    eventually(name, || {
        let streams = pactl(cabinet, &["list", "short", "sink-inputs"]).stdout;
        (streams.split('\t').nth(1) == Some(number)).then_some(())?;
        let mut listen = Command::new("timeout");
        listen.args(["1", "parec", "--latency-msec=50", &format!("--device={name}.monitor")]);
        connect(cabinet, &mut listen)
            .output()
            .unwrap()
            .stdout
            .iter()
            .any(|byte| *byte != 0)
            .then_some(())
    });
}

#[test]
fn sound_comes_with_the_device_follows_the_default_and_returns_after_it_has_gone() {
    let cabinet = Cabinet::new();
    cabinet.write("alsa.conf", "pcm.!default { type pulse }");
    let mut play = cabinet.command(&["play", "racer", "--quality=low"]);
    let desk =
        Desk::of(connect(&cabinet, &mut play).env("ALSA_CONFIG_PATH", cabinet.path("alsa.conf")));
    desk.host.wait_for("no sound device can be opened");

    let first = server(&cabinet);
    hear(&cabinet, "0", "speakers");
    pactl(&cabinet, &["set-default-sink", "headphones"]).success();
    hear(&cabinet, "1", "headphones");

    drop(first);
    desk.host.wait_for("the sound device has stopped");
    let _second = server(&cabinet);
    eventually("the server", || {
        (pactl(&cabinet, &["set-default-sink", "speakers"]).status == 0).then_some(())
    });
    hear(&cabinet, "0", "speakers");
    let said = desk.close();
    assert!(!said.contains("panicked"), "{said}");
}
