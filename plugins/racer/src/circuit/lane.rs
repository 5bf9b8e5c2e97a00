//! The middle of the lane, as points about a unit apart.
//!
//! A place on it is so far `along` from the start, measured on the level, and so far `across` to
//! the right. Any `along` will do: it wraps round.

use plugin_api::math::{atan2, tan};
use plugin_api::prelude::*;

use super::plan::Corner;

/// From the middle of the lane to either wall.
pub const HALF_WIDTH: f32 = 10.0;

const MAX_LENGTH: f32 = 5000.0;
/// Height for each unit along.
const MAX_SLOPE: f32 = 0.6;
/// Heights are averaged over this many points each way, twice, which rounds crests and dips.
const CREST_POINTS: usize = 16;
/// Two parts of the lane that are further than the second number along must be the first apart.
const LEAST_GAP: (f32, f32) = (24.0, 80.0);
/// One point in so many is checked for that, and for its slope.
const CHECK_STRIDE: usize = 6;
/// The nearest place on the lane is first looked for among points this far apart.
const MARK_SPACING: f32 = 6.0;

pub struct Lane {
    points: Vec<Vec3>,
    pub length: f32,
}

/// Reads a table that has a value for each point of a lane.
pub fn between<T: Copy>(table: &[T], length: f32, along: f32) -> (T, T, f32) {
    let laps = along / length;
    let share = if laps > 0.0 && laps < 1.0 { laps } else { laps.rem_euclid(1.0) };
    let (place, count) = (share * table.len() as f32, table.len());
    let index = place as usize;
    (table[index % count], table[(index + 1) % count], place - index as f32)
}

/// Each value becomes the mean of those within `reach` of it, round the lap.
pub fn blurred(values: &[f32], reach: usize) -> Vec<f32> {
    let at = |index: usize| values[(index + values.len() * reach - reach) % values.len()];
    let mut sum: f32 = (0..2 * reach).map(at).sum();
    let mean = |index: usize| {
        sum += at(index + 2 * reach);
        let mean = sum / (2 * reach + 1) as f32;
        sum -= at(index);
        mean
    };
    (0..values.len()).map(mean).collect()
}

impl Lane {
    /// It starts halfway from the last corner to the first.
    pub fn new(corners: &[Corner]) -> Result<Self, String> {
        let Outline { points, peaks, length } = Outline::new(corners)?;
        if length > MAX_LENGTH {
            return Err(format!("a lap is {length:.0} long, but may be at most {MAX_LENGTH}"));
        }
        let count = length.round() as usize;
        let alongs = || (0..count).map(|index| index as f32 * length / count as f32);
        let heights: Vec<f32> = alongs().map(|along| read(&peaks, along, f32::lerp)).collect();
        let heights = blurred(&blurred(&heights, CREST_POINTS), CREST_POINTS);
        let level = alongs().map(|along| read(&points, along, Vec2::lerp));
        let lane = Self {
            points: level.zip(heights).map(|(at, y)| vec3(at.x, y, at.y)).collect(),
            length,
        };
        lane.check().map(|()| lane)
    }

    fn check(&self) -> Result<(), String> {
        for (index, pair) in self.points.windows(2).enumerate().step_by(CHECK_STRIDE) {
            let fault = if (pair[1].y - pair[0].y).abs() > MAX_SLOPE {
                "is too steep"
            } else if self.comes_back_to(index) {
                "runs into itself"
            } else {
                continue;
            };
            return Err(format!("the lane {fault} near {}", pair[0].round()));
        }
        Ok(())
    }

    fn comes_back_to(&self, index: usize) -> bool {
        let (gap, apart, here) = (LEAST_GAP.0, LEAST_GAP.1 as usize, self.points[index]);
        let mut later = index + apart;
        while later < self.points.len().min(self.points.len() + index - apart) {
            if self.points[later].distance_squared(here) < gap * gap {
                return true;
            }
            // On the level, a lane comes little more than a unit nearer with each point.
            let spare = 0.9 * (self.points[later].xz().distance(here.xz()) - gap);
            later += CHECK_STRIDE * (spare as usize / CHECK_STRIDE).max(1);
        }
        false
    }

    pub fn middle(&self, along: f32) -> Vec3 {
        let (from, to, share) = between(&self.points, self.length, along);
        from.lerp(to, share)
    }

    fn direction(&self, along: f32) -> Vec3 {
        (self.middle(along + 1.0) - self.middle(along - 1.0)).normalize()
    }

    /// The middle of the lane, facing the way of the race.
    pub fn centre(&self, along: f32) -> Body {
        Body::at(self.middle(along)).facing(self.direction(along))
    }

    pub fn point(&self, along: f32, across: f32) -> Vec3 {
        self.middle(along) + self.right(along) * across
    }

    /// The way across it, which is level.
    pub fn right(&self, along: f32) -> Vec3 {
        self.direction(along).cross(Vec3::Y).normalize()
    }

    /// The `along` of each of its points.
    pub fn steps(&self) -> impl Iterator<Item = f32> {
        (0..self.points.len()).map(|index| index as f32 * self.length / self.points.len() as f32)
    }

    /// Radians that it turns, on the level, for each unit along.
    pub fn curvature(&self, along: f32) -> f32 {
        let (before, after) = (self.middle(along - 2.0).xz(), self.middle(along + 2.0).xz());
        (before + after - 2.0 * self.middle(along).xz()).length() / 4.0
    }

    /// The same, but below zero in a bend to the left.
    pub fn bend(&self, along: f32) -> f32 {
        let turn = self.direction(along - 2.0).xz().perp_dot(self.direction(along + 2.0).xz());
        self.curvature(along).copysign(turn)
    }

    pub fn is_bend(&self, along: f32) -> bool {
        self.curvature(along) > 0.008
    }

    /// Blue on the left of a straight, red on its right, and green in a bend.
    pub fn wall_colors(&self, along: f32) -> [Color; 2] {
        const STRAIGHT: [Color; 2] = [Color::hex(0x2c8cff), Color::hex(0xff3428)];
        const BEND: [Color; 2] = [Color::hex(0x2cf078); 2];
        if self.is_bend(along) { BEND } else { STRAIGHT }
    }

    pub fn wall_color(&self, along: f32, across: f32) -> Color {
        self.wall_colors(along)[usize::from(across >= 0.0)]
    }

    /// The `along` that is nearest to a position, within a stretch.
    pub fn nearest(&self, position: Vec3, from: f32, to: f32) -> f32 {
        self.nearest_among(position, &self.marks(from, to))
    }

    /// Points down the middle of a stretch, each with its `along`.
    pub fn marks(&self, from: f32, to: f32) -> Vec<(Vec3, f32)> {
        let steps = 0..=((to - from) / MARK_SPACING) as u32;
        let alongs = steps.map(|step| from + MARK_SPACING * step as f32);
        alongs.map(|along| (self.middle(along), along)).collect()
    }

    /// Like `nearest`, for asking about one stretch many times.
    pub fn nearest_among(&self, position: Vec3, marks: &[(Vec3, f32)]) -> f32 {
        let gaps = marks.iter().map(|(mark, along)| (mark.distance_squared(position), *along));
        let rough = gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, along)| along);
        let further = (position - self.middle(rough)).dot(self.direction(rough));
        rough + further.clamp(-MARK_SPACING, MARK_SPACING)
    }

    /// The corners of the box around it.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.points.iter().copied())
    }
}

/// The lane as seen from above, and its height at each corner. Each entry has its `along`.
struct Outline {
    points: Vec<(f32, Vec2)>,
    peaks: Vec<(f32, f32)>,
    length: f32,
}

impl Outline {
    fn new(corners: &[Corner]) -> Result<Self, String> {
        let count = corners.len();
        let at = |index: usize| corners[index % count].position.xz();
        // The way into each corner, the angle that it turns, and how far from it the bend begins.
        let bend = |index: usize| {
            let (way_in, way_out) = (at(index) - at(index + count - 1), at(index + 1) - at(index));
            let angle = atan2(way_in.perp_dot(way_out), way_in.dot(way_out));
            (
                way_in.normalize_or_zero(),
                angle,
                corners[index % count].radius * tan(angle.abs() / 2.0).abs(),
            )
        };
        let start = at(count - 1).midpoint(at(0));
        let mut outline = Self { points: vec![(0.0, start)], peaks: Vec::new(), length: 0.0 };
        for (index, corner) in corners.iter().enumerate() {
            let ((way, angle, lead), side) = (bend(index), at(index).distance(at(index + 1)));
            let next_lead = bend(index + 1).2;
            // The start line takes the middle of the last side.
            let needed =
                if index + 1 == count { 2.0 * lead.max(next_lead) } else { lead + next_lead };
            if side + 0.01 < needed.max(1.0) {
                return Err(format!(
                    "corners {} and {} are {side:.0} apart, but their radii need {:.0}",
                    index + 1,
                    (index + 1) % count + 1,
                    needed.max(1.0)
                ));
            }
            let inward = way.perp() * corner.radius.copysign(angle);
            let (hub, arc) = (at(index) - way * lead + inward, angle.abs() * corner.radius);
            let steps = (2.0 * arc).ceil().max(1.0);
            (0..=steps as u32).for_each(|step| {
                outline.add(hub - Vec2::from_angle(angle * step as f32 / steps).rotate(inward))
            });
            outline.peaks.push((outline.length - arc / 2.0, corner.position.y));
        }
        outline.add(start);
        let (first, last) = (outline.peaks[0], outline.peaks[count - 1]);
        outline.peaks.insert(0, (last.0 - outline.length, last.1));
        outline.peaks.push((first.0 + outline.length, first.1));
        Ok(outline)
    }

    fn add(&mut self, point: Vec2) {
        self.length += self.points.last().map_or(0.0, |(_, last)| last.distance(point));
        self.points.push((self.length, point));
    }
}

fn read<T: Copy>(marks: &[(f32, T)], along: f32, lerp: fn(T, T, f32) -> T) -> T {
    let next = marks.partition_point(|(at, _)| *at <= along).clamp(1, marks.len() - 1);
    let ((from, before), (to, after)) = (marks[next - 1], marks[next]);
    lerp(before, after, (along - from) / (to - from).max(1e-6))
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;
    use crate::circuit::samples;

    #[test]
    fn the_oval_is_two_level_straights_of_180_and_two_half_circles() {
        let lane = samples(0).next().unwrap().lane;
        assert!((lane.length - 360.0 - TAU * 20.0).abs() < 0.05);
        for along in lane.steps() {
            for (across, radius) in [(-HALF_WIDTH, 10.0), (HALF_WIDTH, 30.0)] {
                let point = lane.point(along, across);
                assert!(
                    (point.distance(Vec3::Z * point.z.clamp(-90.0, 90.0)) - radius).abs() < 0.02,
                    "{along}"
                );
            }
        }
    }

    #[test]
    fn every_other_track_is_unbroken_and_climbs_and_dives_by_more_than_a_gate_is_wide() {
        for circuit in samples(20).skip(1) {
            let (lane, name) = (&circuit.lane, &circuit.name);
            assert!(lane.bounds().size().y > 2.0 * HALF_WIDTH, "{name}");
            for along in lane.steps() {
                assert!(
                    lane.direction(along).dot(lane.direction(along + 1.0)) > 0.997,
                    "{name} at {along}"
                );
                assert!(
                    (lane.nearest(lane.point(along, 2.0), along - 40.0, along + 33.0) - along)
                        .abs()
                        < 1.0
                );
            }
        }
    }

    #[test]
    fn a_track_that_cannot_be_flown_is_refused_with_the_cause() {
        let eight = [(100, 0, -100), (-100, 0, 100), (-100, 0, -100), (100, 0, 100)];
        for (corners, cause) in [
            (&eight[..], "runs into itself"),
            (&[(0, 0, 0), (200, 300, 0), (0, 0, 200)], "too steep"),
            (&[(0, 0, 0), (30, 0, 0), (0, 0, 200)], "corners 1 and 2 are 30 apart"),
            (&[(0, 0, 0), (0, 9, 0), (0, 0, 0)], "0 apart"),
            (&[(0, 0, 0), (100, 0, 0), (300, 0, 0)], "apart"),
            (&[(-999, 0, -999), (999, 0, -999), (0, 0, 999)], "at most 5000"),
        ] {
            let corner = |(x, y, z): &(i32, i32, i32)| Corner {
                position: vec3(*x as f32, *y as f32, *z as f32),
                radius: 20.0,
            };
            let error = Lane::new(&corners.iter().map(corner).collect::<Vec<_>>()).err().unwrap();
            assert!(error.contains(cause), "{error}");
        }
    }
}
