use cabinet_mock::seeded;
use glam::vec2;
use plugin_api::abi::Input;
use plugin_api::state::{Parts, to_tree};
use plugin_api::wire::{ControlInfo, Description, SavedContext};
use plugin_api::{Key, Rng};
use proptest::prelude::*;

use super::*;
use crate::Devices;

const CLEAN: &str = "# a comment\n0 hold thrust\n3 release thrust # done\n3 tap key:K\n5 look 15 0\n9 expect score >= 10\n";

fn game() -> Description {
    let control = |name: &str, keys: &[&str]| ControlInfo {
        name: name.into(),
        keys: keys.iter().map(|k| k.to_string()).collect(),
        ..Default::default()
    };
    Description {
        controls: vec![control("thrust", &["W", "ArrowUp"]), control("next view", &["K"])],
        ..Default::default()
    }
}

fn inputs(script: &Script, ticks: u64) -> Vec<Input> {
    let track = script.fit(&game(), 1).unwrap().inputs.unwrap();
    (0..ticks).map(|tick| track.at(tick).first().copied().unwrap_or_default()).collect()
}

fn controls(text: &str) -> Vec<u64> {
    inputs(&Script::parse(text).unwrap(), 6).iter().map(|input| input.held[0]).collect()
}

#[test]
fn holds_last_taps_take_one_tick_and_keys_work_their_controls() {
    assert_eq!(controls(CLEAN), [1, 1, 1, 2, 0, 0]);
    assert_eq!(controls("4 release thrust\n1 hold key:W\n2 tap Next   View"), [0, 1, 3, 1, 0, 0]);
    assert_eq!(
        controls("0 hold key:W\n0 hold key:Up\n2 release key:W\n4 release key:ArrowUp"),
        [1, 1, 1, 1, 0, 0]
    );
    let looks = inputs(&Script::parse(CLEAN).unwrap(), 7);
    assert_eq!([looks[5].look, looks[6].look], [[15_000, 0], [0, 0]]);
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{CLEAN}").into_bytes(),
        CLEAN.replace(' ', "\t").into_bytes(),
        CLEAN.replace('\n', "  \n\n \t\n  ").into_bytes(),
        CLEAN.to_uppercase().into_bytes(),
        CLEAN.replace(" >= ", ">=").trim_end().into(),
        [b"# caf\xe9\n", CLEAN.as_bytes()].concat(),
        utf16,
    ];
    let clean = Script::parse(CLEAN).unwrap();
    for form in forms {
        let script = Script::from_bytes(&form).unwrap();
        assert_eq!(inputs(&script, 12), inputs(&clean, 12));
        assert_eq!(script.lines.last().unwrap().action, clean.lines.last().unwrap().action);
    }
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    for (line, cause) in [
        ("hold thrust", "starts with a tick"),
        ("-1 tap thrust", "starts with a tick"),
        ("99999999999 tap thrust", "from 0 to 5184000"),
        ("5", "a verb must follow"),
        ("5 press thrust", "hold, release, tap"),
        ("5 hold", "needs a control"),
        ("5 hold warp", "its controls are: thrust, next view"),
        ("5 tap key:Escape", "ArrowUp"),
        ("5 look 1,5 0", "\"1,5\" is not a number"),
        ("5 look NaN 0", "not a number"),
        ("5 look 3", "look RIGHT UP"),
        ("5 expect score", "SUBJECT COMPARISON VALUE"),
        ("5 expect score => 3", "SUBJECT COMPARISON VALUE"),
        ("5 expect fuel > 3", "score, outcome"),
        ("5 expect outcome != win", "playing, won, lost"),
        ("seed x", "whole number"),
    ] {
        let error = Script::parse(&format!("# first\r\n\r\n{line}"))
            .and_then(|script| script.fit(&game(), 1))
            .unwrap_err();
        assert!(
            matches!(&error, ScriptError(3, problem) if problem.contains(cause)),
            "{line}: {error}"
        );
    }
}

#[test]
fn expectations_compare_numbers_words_and_lengths() {
    let state = serde_json::json!({"name": "Ada #1", "on": true, "gun": null, "mode": {"Flying": 3}, "id": u64::MAX});
    let parts = Parts {
        context: SavedContext::default(),
        game: to_tree(&(state, [0.1_f32, f32::NAN])).unwrap(),
    };
    let check = |text: &str| Expect::parse(text).unwrap().check(&parts, 0);
    for right in [
        "score == 0",
        "outcome == Playing",
        "outcome != won",
        "state.1.0 == 0.1",
        "state.1.x == 0.1",
        "state.1.len >= 2",
        "state.0.ON = true",
        "state.0.gun == none",
        "state.0.mode == flying",
        "state.0.mode.Flying < 3.5",
        "state.0.name == \"Ada #1\"",
        "state.0.id > 18446744073709551614",
    ] {
        assert_eq!(check(right), Ok(()), "{right}");
    }
    for (wrong, cause) in [
        ("score > 0", "expected score > 0, but it is 0"),
        ("state.1.1 != 0", "NaN"),
        ("score != ten", "not a number"),
        ("outcome > won", "cannot compare"),
        ("state.0.fuel > 1", "it has: name, on"),
        ("state.1.2 > 1", "2 items"),
    ] {
        assert!(check(wrong).unwrap_err().contains(cause), "{wrong}: {:?}", check(wrong));
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn what_a_player_did_can_be_written_as_a_script_and_read_back(seed: u64) {
        let (rng, mut devices) = (&mut Rng::new(seed), Devices::default());
        let mut tick = |_| {
            for _ in 0..rng.range(0..4) {
                let key = *rng.pick(&[Key::W, Key::ArrowUp, Key::K, Key::Digit1]);
                if rng.chance(0.5) { devices.press(key) } else { devices.release(key) }
            }
            devices.turn(vec2(rng.range(-9.0..9.0), 0.0));
            devices.scroll(*rng.pick(&[0.0, 0.0, 1.0]));
            devices.take(&game())
        };
        let played: Vec<Input> = (0..60).map(&mut tick).collect();
        let script = Script::parse(&Script::write_inputs(&game(), 0, 0, &played)).unwrap();
        prop_assert_eq!(inputs(&script, 60), played);
    }

    #[test]
    fn no_text_makes_the_parser_panic(text in "([0-9]{0,3} (hold|look|expect|stick|point) [ -~é]{0,12}\n){0,4}") {
        if let Err(ScriptError(number, _)) = Script::parse(&text).and_then(|script| script.fit(&game(), 1)) {
            prop_assert!((1..=text.lines().count()).contains(&number));
        }
    }
}
