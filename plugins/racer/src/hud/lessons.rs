//! The flight school's lesson, and how far along it the pupil is.

use plugin_api::prelude::*;

use super::{GOOD, INK, LABEL, plate, words};
use crate::campaign::school::{LESSONS, Lesson, Pupil};
use crate::controls::{BOOST, DRIFT, LEFT, RIGHT, THRUST};

const WIDTH: f32 = 620.0;

pub fn draw(frame: &Frame, pupil: &Pupil) {
    let Some(lesson) = LESSONS.get(pupil.lesson) else { return };
    let [thrust, left, right, drift, boost] =
        [THRUST, LEFT, RIGHT, DRIFT, BOOST].map(|it| frame.label(it));
    let (task, reason) = match lesson {
        Lesson::Thrust => {
            (format!("Hold {thrust} to thrust"), "The assist keeps you at the height of the road")
        }
        Lesson::Steer if left == right => {
            (format!("Steer with {left}"), "Walls cost speed, so keep off them")
        }
        Lesson::Steer => {
            (format!("Steer with {left} and {right}"), "Walls cost speed, so keep off them")
        }
        Lesson::Slipstream => (
            "Fly right behind the instructor".into(),
            "A slipstream makes you faster, so that you can pass",
        ),
        Lesson::Drift => (
            format!("In a bend, steer and hold {drift}"),
            "A drift turns harder, and charges your boost",
        ),
        Lesson::Boost => (format!("Press {boost} to boost"), "It is best spent on a straight"),
        Lesson::NearMiss => {
            ("Fly close past a glowing rock".into(), "A near miss charges your boost too")
        }
    };
    let (middle, is_passed) = (Anchor::Top.by(0.0, 74.0), pupil.progress >= 1.0);
    plate(frame, middle, WIDTH, 112.0, INK.alpha(0.78));
    let count = format!("LESSON {} OF {}", pupil.lesson + 1, LESSONS.len());
    let (heading, ink) = if is_passed { ("WELL FLOWN!".into(), GOOD) } else { (count, LABEL) };
    words(frame, middle.by(0.0, -40.0), 14.0, heading).color(ink);
    let (task, color) =
        if is_passed { (format!("✓  {task}"), GOOD) } else { (task, Color::GOLD) };
    words(frame, middle.by(0.0, -12.0), 30.0, task).color(color);
    frame.text(middle.by(0.0, 19.0), reason).size(18.0).align(Anchor::Center);
    frame
        .bar(middle.by(0.0, 42.0), WIDTH - 70.0, 7.0, pupil.progress)
        .color(color)
        .align(Anchor::Center);
}
