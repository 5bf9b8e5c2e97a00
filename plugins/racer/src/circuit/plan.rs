//! A track as its file gives it, or as the seed does. docs/racer.md has the format.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use plugin_api::math::sin;
use plugin_api::prelude::*;

const CORNERS: RangeInclusive<usize> = 3..=64;
const COORDINATES: RangeInclusive<f32> = -1000.0..=1000.0;
/// A tighter bend would leave no room for its inner wall.
const RADII: RangeInclusive<f32> = 18.0..=500.0;
const ROCKS: RangeInclusive<f32> = 0.0..=200.0;
const NAME_LETTERS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    Dusk,
    Frost,
    Ember,
}

const THEMES: [(&str, Theme); 3] =
    [("dusk", Theme::Dusk), ("frost", Theme::Frost), ("ember", Theme::Ember)];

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
}

impl Plan {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut plan =
            Self { name: "Unnamed".into(), theme: Theme::Dusk, rocks: 0, corners: Vec::new() };
        for (number, line) in (1..).zip(text.lines()) {
            let words: Vec<&str> =
                line.split('#').next().unwrap_or_default().split_whitespace().collect();
            plan.take(&words).map_err(|cause| format!("line {number}: {cause}"))?;
        }
        match plan.corners.len() {
            count if CORNERS.contains(&count) => Ok(plan),
            count => Err(format!(
                "it has {count} corners, but needs from {} to {}",
                CORNERS.start(),
                CORNERS.end()
            )),
        }
    }

    fn take(&mut self, words: &[&str]) -> Result<(), String> {
        let Some((keyword, rest)) = words.split_first() else { return Ok(()) };
        match (keyword.to_lowercase().as_str(), rest) {
            ("name", [_, ..]) => self.name = rest.join(" ").chars().take(NAME_LETTERS).collect(),
            ("sky", [name]) => {
                let known = THEMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
                self.theme = known
                    .ok_or(format!("there is no sky \"{name}\"; there are dusk, frost and ember"))?
                    .1;
            }
            ("rocks", [count]) => {
                self.rocks = number(count, "the number of rocks", ROCKS)? as usize
            }
            ("corner", [x, y, z, radius]) => {
                let [x, y, z] = [x, y, z].map(|word| number(word, "a coordinate", COORDINATES));
                self.corners.push(Corner {
                    position: vec3(x?, y?, z?),
                    radius: number(radius, "a radius", RADII)?,
                });
            }
            _ => {
                return Err(
                    "write `name WORDS`, `sky NAME`, `rocks COUNT` or `corner X Y Z RADIUS`".into(),
                );
            }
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
        Self { name, theme: rng.pick(&THEMES).1, rocks: 24, corners }
    }
}

fn number(word: &str, what: &str, range: RangeInclusive<f32>) -> Result<f32, String> {
    let number = word.parse().ok().filter(|number| range.contains(number));
    number.ok_or(format!(
        "{what} is a number from {} to {}, with a point for decimals, not \"{word}\"",
        range.start(),
        range.end()
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRIANGLE: &str =
        "name Big Top\nsky frost\ncorner 0 0 0 20\ncorner 200 5 0 20\ncorner 0 0 200.5 20\n";

    #[test]
    fn a_file_as_people_type_it_reads_like_a_clean_one() {
        let typed = "\n# mine\n\tNAME  Big  Top # really\nSky FROST\n\nCorner\t0 0 0 20\ncorner +200 5 0 20.0 \ncorner 0 -0 200.5 20";
        assert_eq!(Plan::parse(typed).unwrap(), Plan::parse(TRIANGLE).unwrap());
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (line, cause) in [
            ("corner 1 2 3", "line 6: write"),
            ("corner 1,5 2 3 20", "not \"1,5\""),
            ("corner 1 nan 3 20", "not \"nan\""),
            ("corner 1 2 3 4", "a radius is a number from 18"),
            ("sky plaid", "dusk, frost and ember"),
            ("rocks 1e9", "from 0 to 200"),
            (&"corner 1 2 3 20\n".repeat(70), "73 corners"),
        ] {
            let error = Plan::parse(&format!("{TRIANGLE}{line}")).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
        assert!(Plan::parse("").unwrap_err().contains("0 corners"));
    }
}
