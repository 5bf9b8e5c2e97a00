//! A track as its file gives it, or as the seed does. docs/racer.md has the format.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use plugin_api::lines::{self, Line};
use plugin_api::math::sin;
use plugin_api::prelude::*;

use crate::course::{self, CoursePlan};

const CORNERS: RangeInclusive<usize> = 3..=64;
const COORDINATES: RangeInclusive<f32> = -1000.0..=1000.0;
/// A tighter bend would leave no room for its inner wall.
const RADII: RangeInclusive<f32> = 18.0..=500.0;
const ROCKS: RangeInclusive<usize> = 0..=200;
const NAME_LETTERS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    Dusk,
    Frost,
    Ember,
    Dawn,
    Jade,
    Void,
}

/// A generated track has one of the first three.
const THEMES: [(&str, Theme); 6] = [
    ("dusk", Theme::Dusk),
    ("frost", Theme::Frost),
    ("ember", Theme::Ember),
    ("dawn", Theme::Dawn),
    ("jade", Theme::Jade),
    ("void", Theme::Void),
];

/// A corner of the polygon that the lane follows, and the radius that it is rounded with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    pub position: Vec3,
    pub radius: f32,
}

#[derive(Debug, PartialEq)]
pub struct Plan {
    pub name: String,
    pub theme: Theme,
    /// How many asteroids lie in the lane, if there is room.
    pub rocks: usize,
    pub corners: Vec<Corner>,
    /// Only a campaign's track has one.
    pub course: Option<CoursePlan>,
}

impl Plan {
    pub fn parse(text: &str, is_campaign: bool) -> Result<Self, String> {
        let mut plan = Self {
            name: "Unnamed".into(),
            theme: Theme::Dusk,
            rocks: 0,
            corners: Vec::new(),
            course: is_campaign.then(CoursePlan::default),
        };
        lines::read(text, |line| plan.take(line))?;
        match plan.corners.len() {
            count if CORNERS.contains(&count) => Ok(plan),
            count => Err(format!(
                "it has {count} corners, but needs from {} to {}",
                CORNERS.start(),
                CORNERS.end()
            )),
        }
    }

    fn take(&mut self, line: &mut Line) -> Result<(), String> {
        let mut keywords = vec!["name", "sky", "rocks", "corner"];
        if let Some(course) = &mut self.course {
            if course.take(line)? {
                return Ok(());
            }
            keywords.extend(course::KEYWORDS);
        }
        match line.keyword() {
            "name" => self.name = line.rest("a name")?.chars().take(NAME_LETTERS).collect(),
            "sky" => self.theme = line.choice("the sky", &THEMES)?,
            "rocks" => self.rocks = line.number("the number of rocks", ROCKS)?,
            "corner" => self.corners.push(Corner {
                position: line.vec3("a coordinate", COORDINATES)?,
                radius: line.number("a radius", RADII)?,
            }),
            _ => return Err(line.unknown(&keywords)),
        }
        Ok(())
    }

    /// Corners round a ring, each further in or out, and higher or lower.
    pub fn random(rng: &mut Rng) -> Self {
        let (count, sense) = (rng.range(7..=10), *rng.pick(&[-1.0, 1.0]));
        let (hills, phase) = (rng.range(1..=2) as f32, rng.range(0.0..TAU));
        let corner = |index: i32| {
            let angle = (index as f32 + rng.range(-0.2..0.2)) / count as f32 * TAU;
            // The first and the last stand well out, so that the start lies on a long straight.
            let is_outer = index == 0 || index == count - 1 || rng.chance(0.6);
            let level = Vec2::from_angle(sense * angle)
                * rng.range(if is_outer { 150.0..200.0 } else { 60.0..100.0 });
            let height = 30.0 / hills * sin(hills * angle + phase) + rng.range(-6.0..6.0);
            Corner { position: vec3(level.x, height, level.y), radius: rng.range(22.0..45.0) }
        };
        let corners = (0..count).map(corner).collect();
        let name = format!("Sector {}", rng.range(100..=999));
        Self { name, theme: rng.pick(&THEMES[..3]).1, rocks: 24, corners, course: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRIANGLE: &str =
        "name Big Top\nsky frost\ncorner 0 0 0 20\ncorner 200 5 0 20\ncorner 0 0 200.5 20\n";

    #[test]
    fn a_file_as_people_type_it_reads_like_a_clean_one() {
        let typed = "\n# mine\n\tNAME  Big  Top # really\nSky FROST\n\nCorner\t0 0 0 20\ncorner +200 5 0 20.0 \ncorner 0 -0 200.5 20";
        assert_eq!(Plan::parse(typed, false).unwrap(), Plan::parse(TRIANGLE, false).unwrap());
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (line, cause) in [
            ("corner 1 2 3", "line 6: a radius is missing"),
            ("corner 1,5 2 3 20", "not \"1,5\""),
            ("corner 1 nan 3 20", "not \"nan\""),
            ("corner 1 2 3 4", "a radius is a number from 18"),
            ("sky plaid", "dusk, frost, ember"),
            ("laps 2", "use: name, sky, rocks, corner"),
            ("rocks 1e9", "from 0 to 200"),
            (&"corner 1 2 3 20\n".repeat(70), "73 corners"),
        ] {
            let error = Plan::parse(&format!("{TRIANGLE}{line}"), false).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
        assert!(Plan::parse("", false).unwrap_err().contains("0 corners"));
    }
}
