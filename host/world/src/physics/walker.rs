//! Moves a walker by one tick, once all else has moved.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use parry3d::bounding_volume::Aabb;
use parry3d::query::contact;
use parry3d::shape::Segment;
use plugin_api::abi::physics::{Figure, Motion, Rigid, Stride};

use super::footing::{Face, Floor, Footing, Wall};
use super::mass::{self, Load, pose_of};
use super::scene::Scene;
use super::solver::TICK_SECONDS;
use super::touches::{Meeting, velocity_at};

/// It moves by at most this share of its radius at a time, and so passes through nothing.
const PACE: f32 = 0.4;
const MAX_PACES: f32 = 64.0;
const PUSHES: usize = 6;
/// With more than this share of its radius left inside walls, it does not fit.
const SLACK: f32 = 0.05;
/// A wall this near is touched.
const TOUCHING_GAP: f32 = 0.02;
/// How fast the drawn walker catches up after a step, in radians a second.
const CATCHING_UP: f32 = 22.0;
/// In the air it gets on to a ledge that is this share of a step above its feet.
const AIR_STEP: f32 = 0.5;

/// Whether it is on the ground, and the game has not sent it upwards.
fn is_standing(stride: &Stride, motion: &Motion) -> bool {
    let rise = motion.velocity[1];
    stride.ground != [0.0; 3] && (rise < 0.1 || rise < stride.drift[1] + 0.5)
}

/// Before the step: leans on what the walker stands on and walks into. Returns the solid underfoot.
pub fn lean(scene: &Scene<'_>, stride: &Stride, loads: &mut [Load]) -> Option<u32> {
    let (body, step) = (stride.body as usize, stride.figure.step);
    let feet = Vec3::from(scene.motions[body].position);
    let footing = scene.footing(stride, feet, Vec3::ZERO, &[]);
    let is_loose = |solid: u32| scene.kind_of(solid) == Rigid::LOOSE;
    let mass_of = |body: usize| mass::total(scene.listed.solids_of(body));

    let floor = footing.floor(feet, step / 2.0, step / 2.0);
    let floor = floor.filter(|_| is_standing(stride, &scene.motions[body])).map(|it| it.face.solid);
    if let Some(bearer) = floor.filter(|solid| is_loose(*solid)).map(|solid| scene.body_of(solid)) {
        let mass = mass_of(body) * mass::borne_share(mass_of(body), mass_of(bearer));
        let weight = Vec3::from(scene.listed.step.gravity) * mass;
        loads[bearer].add(&scene.listed.bodies[bearer], weight, feet);
    }

    let mut walls: Vec<Wall> = footing.walls(feet, step, TOUCHING_GAP).collect();
    walls.retain(|wall| is_loose(wall.solid) && Some(wall.solid) != floor);
    walls.sort_by(|a, b| a.solid.cmp(&b.solid).then(b.depth.total_cmp(&a.depth)));
    walls.dedup_by_key(|wall| wall.solid);
    for Wall { normal, solid, .. } in walls {
        let (other, inwards) = (scene.body_of(solid), -level(normal));
        let own = &scene.listed.bodies[other];
        // At the height of its middle, a push slides a crate and does not topple it.
        let point =
            (feet + inwards * stride.figure.radius).with_y(scene.index.get(solid).position[1]);
        let wanted = level(stride.wish.into()).dot(inwards);
        let lacking =
            wanted - (velocity_at(&own.motion, point) - Vec3::from(stride.drift)).dot(inwards);
        if wanted > 0.0 && lacking > 0.0 {
            let force = (0.4 * mass_of(other) * lacking / TICK_SECONDS).min(stride.strength);
            loads[other].add(own, inwards * force, point);
        }
    }
    floor
}

/// After the step: carries the walker with `floor`, and moves it by its own will.
pub fn walk(
    scene: &Scene<'_>,
    stride: &mut Stride,
    floor: Option<u32>,
    meetings: &mut Vec<Meeting>,
) -> Motion {
    let body = stride.body as usize;
    let (before, own) = (scene.motions[body], &scene.listed.bodies[body]);
    let (start, was_standing) = (Vec3::from(before.position), is_standing(stride, &before));
    let (carry, carried_turn) =
        floor.map_or((Vec3::ZERO, 0.0), |floor| carried(scene, floor, start));
    let pull = Vec3::from(scene.listed.step.gravity) + Vec3::from(own.acceleration);
    let drift =
        if was_standing { carry / TICK_SECONDS } else { Vec3::from(stride.drift).with_y(0.0) };
    let speed = (Vec3::from(before.velocity) - Vec3::from(stride.drift)).xz();
    let rise = if was_standing { drift.y } else { before.velocity[1] } + pull.y * TICK_SECONDS;

    let (escape, inside, is_buried) = way_out(scene, stride, start + carry);
    let feet = start + carry.with_x(0.0).with_z(0.0) + escape;
    let fastest = speed.length() + stride.grip[0].max(stride.grip[1]).min(600.0) * TICK_SECONDS;
    let reach = Vec3::new(fastest + drift.xz().length(), 2.0 * rise.abs(), 0.0) * TICK_SECONDS;
    let reach =
        (reach + Vec3::X * stride.figure.radius).min(Vec3::splat(MAX_PACES * stride.figure.radius));
    let footing = scene.footing(stride, feet, reach, &inside);
    let wish = steered(&footing, stride, feet);
    let grip = stride.grip[usize::from(!was_standing)].min(600.0);
    let speed = speed.move_towards(wish, grip * TICK_SECONDS) + pull.xz() * TICK_SECONDS;
    let mut walk = Walk {
        footing: &footing,
        feet,
        ground: None,
        is_standing: was_standing,
        speed,
        rise,
        walls: Vec::new(),
        climbed: 0.0,
    };

    let is_careful = stride.flags & Stride::CAREFUL != 0;
    let has_room = walk.get_clear(is_careful);
    // A wall may push it back into what it is being pushed out of.
    let is_squeezed = !has_room || (walk.feet - feet).dot(escape) < -0.5 * escape.length_squared();
    walk.go_along((speed + drift.xz()) * TICK_SECONDS, is_careful);
    for wall in footing.walls(walk.feet, walk.step(), TOUCHING_GAP) {
        walk.walls.push(wall);
    }
    let sloped = walk.rise_over((walk.feet - feet - carry).xz());
    let mut unforeseen = if walk.is_standing { walk.feet.y - feet.y - sloped } else { 0.0 };
    let ceiling = if walk.is_standing { None } else { walk.go_upright() };
    unforeseen += walk.climbed;

    let me = scene.listed.range(body).start as u32;
    for wall in std::mem::take(&mut walk.walls) {
        let point = walk.feet - level(wall.normal) * stride.figure.radius
            + Vec3::Y * stride.figure.height / 2.0;
        let theirs = velocity_at(&scene.motions[scene.body_of(wall.solid)], point) - drift;
        // It keeps up with what gives way, and takes no speed from what comes at it.
        let inwards = walk.speed.dot(wall.normal) - theirs.xz().dot(wall.normal).min(0.0);
        if wall.depth > -TOUCHING_GAP / 4.0 {
            walk.speed -= wall.normal * inwards.min(0.0);
        }
        meetings.push(Meeting::of([me, wall.solid], level(wall.normal), point, wall.depth));
    }
    let head = walk.feet + Vec3::Y * stride.figure.height;
    meetings.extend(ceiling.map(|solid| Meeting::of([me, solid], Vec3::NEG_Y, head, 0.0)));
    meetings.extend(walk.ground.map(|it| Meeting::of([me, it.solid], it.up(), walk.feet, 0.0)));

    let mut drift = drift;
    if walk.is_standing && !was_standing {
        // It lands with the speed that it had, whatever the ground does.
        let under = walk.ground.map(|it| carried(scene, it.solid, walk.feet).0 / TICK_SECONDS);
        walk.speed += (drift - under.unwrap_or_default()).xz();
        drift = under.unwrap_or_default();
    }
    let rise = if walk.is_standing { drift.y + walk.rise_over(walk.speed) } else { walk.rise };
    let fall = -(rise + pull.y * TICK_SECONDS) * TICK_SECONDS;
    let landing = footing.floor(walk.feet, 0.0, fall).filter(|_| !walk.is_standing && rise < 0.0);
    *stride = Stride {
        drift: drift.with_y(if walk.is_standing { rise } else { 0.0 }).into(),
        ground: walk.ground.map_or(Vec3::Y * f32::from(walk.is_standing), |it| it.up()).into(),
        lag: caught_up(stride, unforeseen),
        cushion: landing
            .map_or(0.0, |it| ((it.height - walk.feet.y) / TICK_SECONDS - rise).max(0.0)),
        flags: if is_buried || is_squeezed { Stride::CRUSHED } else { 0 },
        ..*stride
    };
    let turn = stride.turn * TICK_SECONDS + carried_turn;
    let rotation = if turn == 0.0 {
        before.rotation
    } else {
        (Quat::from_rotation_y(turn) * pose_of(&before).rotation).into()
    };
    Motion {
        position: walk.feet.into(),
        rotation,
        velocity: level(walk.speed + drift.xz()).with_y(rise).into(),
        spin: [0.0, turn / TICK_SECONDS, 0.0],
    }
}

fn level(vector: Vec2) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.y)
}

/// How far a solid has moved a point of itself in this tick, and turned it about the upright.
fn carried(scene: &Scene<'_>, solid: u32, point: Vec3) -> (Vec3, f32) {
    let body = scene.body_of(solid);
    let (before, after) = (scene.listed.bodies[body].motion, scene.motions[body]);
    let (before, after) = (pose_of(&before), pose_of(&after));
    let (turn, arm) = (after.rotation * before.rotation.inverse(), point - before.translation);
    match before.rotation == after.rotation {
        true => (after.translation - before.translation, 0.0),
        false => {
            (after.translation - before.translation + turn * arm - arm, turn.to_scaled_axis().y)
        }
    }
}

/// A small move out of the convex solids that the walker's axis is in, and which those are. The
/// last is true if the only way out is down.
fn way_out(scene: &Scene<'_>, stride: &Stride, feet: Vec3) -> (Vec3, Vec<u32>, bool) {
    let Figure { radius, height, step, .. } = stride.figure;
    let axis = Segment::new(Vec3::Y * (step + 0.05 * height), Vec3::Y * (0.95 * height));
    let pose = parry3d::math::Pose::from_translation(feet);
    let (mut escape, mut inside, mut is_buried) = (Vec3::ZERO, Vec::new(), false);
    for solid in scene.obstacles(stride.body as usize, &Aabb::new(feet + axis.a, feet + axis.b)) {
        let other = scene.index.get(solid);
        if other.is_mesh() || scene.kind_of(solid) == Rigid::WALKER {
            continue;
        }
        let found = other.with_shape(|it| contact(&other.pose(Vec3::ZERO), it, &pose, &axis, 0.0));
        if let Some(found) = found.ok().flatten().filter(|found| found.dist < 0.0) {
            inside.push(solid);
            match found.normal1.y < -0.5 {
                true => is_buried |= scene.kind_of(solid) != Rigid::LOOSE,
                false => escape += found.normal1 * (0.1 * radius - found.dist),
            }
        }
    }
    (escape.clamp_length_max(PACE * radius), inside, is_buried)
}

/// One that follows a path goes round the walkers ahead of it, unless they stand at its goal.
fn steered(footing: &Footing, stride: &Stride, feet: Vec3) -> Vec2 {
    let wish = Vec2::from(stride.wish);
    let Some(ahead) = wish.try_normalize().filter(|_| stride.errand > 0.0) else { return wish };
    let mut aside = 0.0;
    for other in
        footing.pillars.iter().filter(|it| (it.feet.y - feet.y).abs() < stride.figure.height)
    {
        let (way, width) =
            ((other.feet - feet).xz(), 1.3 * (stride.figure.radius + other.figure.radius));
        let (along, across) = (way.dot(ahead), way.dot(ahead.perp()));
        if along > 0.0 && along < stride.errand - width / 2.0 && across.abs() < width {
            let nearness = (2.0 - along / width).clamp(0.0, 1.0);
            // Two that meet head on both keep to their right.
            let side = if across > 0.05 * width { -1.0 } else { 1.0 };
            aside += side * 2.0 * nearness * (1.0 - across.abs() / width);
        }
    }
    (ahead + ahead.perp() * f32::clamp(aside, -2.0, 2.0)).normalize() * wish.length()
}

/// The drawn height takes up a sudden change, and then springs back to the real one.
fn caught_up(stride: &Stride, unforeseen: f32) -> [f32; 2] {
    let ([lag, speed], most) = (stride.lag, 2.0 * stride.figure.step);
    let lag = (lag + speed * TICK_SECONDS - unforeseen).clamp(-most, most);
    let pull = CATCHING_UP * TICK_SECONDS;
    let speed = (speed - CATCHING_UP * pull * lag) / (1.0 + 2.0 * pull + pull * pull);
    if lag.abs().max(speed.abs() * TICK_SECONDS) < 1e-4 { [0.0; 2] } else { [lag, speed] }
}

/// A walker on its way through one tick.
#[derive(Clone)]
struct Walk<'a> {
    footing: &'a Footing,
    feet: Vec3,
    is_standing: bool,
    /// One that is wedged between steep faces stands with none.
    ground: Option<Face>,
    /// Over the ground, and upwards.
    speed: Vec2,
    rise: f32,
    /// Those that have pushed it.
    walls: Vec<Wall>,
    /// How far it was lifted on to a ledge from the air.
    climbed: f32,
}

impl Walk<'_> {
    fn step(&self) -> f32 {
        self.footing.figure.step * if self.is_standing { 1.0 } else { AIR_STEP }
    }

    /// How far the ground rises over a level way.
    fn rise_over(&self, way: Vec2) -> f32 {
        self.ground.map_or(0.0, |face| -way.dot(face.up().xz()) / face.up().y)
    }

    /// Leaves whatever has moved into it, by a small way. Returns whether there is room for it.
    fn get_clear(&mut self, is_careful: bool) -> bool {
        let (start, radius) = (self.feet, self.footing.figure.radius);
        let deepest = self.footing.deepest(start, self.step());
        if let Some(wall) = deepest.filter(|wall| wall.is_behind && wall.depth > 0.2 * radius) {
            // No walk leads behind a face, so it was put there. The way out is through the face.
            self.feet -=
                level(wall.normal) * (radius - wall.depth + 0.3 * radius).min(2.0 * PACE * radius);
            return true;
        }
        let left = self.push_clear();
        self.feet = start + (self.feet - start).clamp_length_max(2.0 * PACE * radius);
        let has_floor = |feet: Vec3| self.footing.floor(feet, self.step(), self.step()).is_some();
        if is_careful && self.feet != start && !has_floor(self.feet) && has_floor(start) {
            self.feet = start;
        }
        let is_pressed = |wall: &Wall| self.footing.pillars.iter().all(|it| it.solid != wall.solid);
        left <= 0.3 * radius || !self.walls.iter().all(is_pressed)
    }

    /// Returns how deep it still is.
    fn push_clear(&mut self) -> f32 {
        for _ in 0..PUSHES {
            let Some(wall) = self.footing.deepest(self.feet, self.step()) else { return 0.0 };
            self.walls.push(wall);
            if wall.depth < 1e-4 || wall.normal == Vec2::ZERO {
                return wall.depth;
            }
            self.feet += level(wall.normal) * wall.depth;
        }
        self.depth()
    }

    fn depth(&self) -> f32 {
        self.footing.deepest(self.feet, self.step()).map_or(0.0, |wall| wall.depth)
    }

    fn paces(&self, length: f32) -> (usize, f32) {
        let longest = PACE * self.footing.figure.radius;
        let count = (length / longest).ceil().clamp(1.0, MAX_PACES);
        (count as usize, (longest * count / length).min(1.0) / count)
    }

    /// A careful walker stops rather than leave the ground.
    fn go_along(&mut self, motion: Vec2, is_careful: bool) {
        let Figure { radius, step, .. } = self.footing.figure;
        let (count, share) = self.paces(motion.length());
        let (pace, allowed) = (level(motion) * share, self.depth().max(SLACK * radius));
        let drop = step + pace.length() * self.footing.steepest;
        for _ in 0..count {
            let (feet, ground, was_standing) = (self.feet, self.ground, self.is_standing);
            let floor_at = |point: Vec3| self.footing.floor(point.with_y(feet.y), step, drop);
            self.feet += pace;
            if was_standing {
                self.feet.y = floor_at(self.feet).map_or(feet.y, |floor| floor.height);
            }
            self.push_clear();
            if was_standing {
                self.feet.y = feet.y;
                self.stand_on(floor_at(self.feet));
            }
            let has_left =
                is_careful && was_standing && !self.is_standing && floor_at(feet).is_some();
            let step_then = if was_standing { step } else { self.step() };
            if has_left
                || self.footing.deepest(self.feet, step_then).is_some_and(|it| it.depth > allowed)
            {
                (self.feet, self.ground, self.is_standing) = (feet, ground, was_standing);
                if was_standing {
                    self.stand_on(floor_at(feet));
                }
                self.speed = Vec2::ZERO;
                return;
            }
        }
    }

    fn stand_on(&mut self, floor: Option<Floor>) {
        self.is_standing = floor.is_some();
        self.ground = floor.map(|floor| floor.face);
        self.feet.y = floor.map_or(self.feet.y, |floor| floor.height);
    }

    /// Rises or falls. Returns the solid that its head has met.
    fn go_upright(&mut self) -> Option<u32> {
        let (count, share) = self.paces((self.rise * TICK_SECONDS).abs());
        let pace = self.rise * TICK_SECONDS * share;
        let allowed = self.depth().max(2.0 * SLACK * self.footing.figure.radius);
        for _ in 0..count {
            let feet = self.feet;
            if let Some(floor) = self.footing.floor(feet, self.step(), -pace) {
                self.climbed += (floor.height - feet.y).max(0.0);
                self.feet.y = floor.height;
                if pace <= 0.0 {
                    self.stand_on(Some(floor));
                    return None;
                }
                continue;
            }
            if let Some((room, solid)) = self.footing.headroom(feet).filter(|it| it.0 < pace) {
                self.feet.y += room;
                self.rise = 0.0;
                return Some(solid);
            }
            self.feet.y += pace;
            if self.push_clear() > allowed {
                self.feet = feet;
                self.is_standing = pace < 0.0;
                self.rise = 0.0;
                return None;
            }
        }
        None
    }
}
