//! How a ship flies. There is no drag, and turning leaves its velocity alone: only thrusters change that.

use plugin_api::math::atan2;
use plugin_api::prelude::*;

use crate::handling::Handling;

/// Units a second, each second.
pub const BRAKING: f32 = 40.0;
/// The engine fades out over this last share of the top speed, and above that it holds the ship back.
const FADING_SHARE: f32 = 0.25;
const MOST_HOLDING_BACK: f32 = 0.6;

/// A turn takes about this long to build up and to die away, so that a tap aims finely.
const TURN_LAG_SECONDS: f32 = 0.08;
/// Short of vertical, where left and right would lose their meaning.
const PITCH_LIMIT_DEGREES: f32 = 80.0;
/// How slowly the bank, flames, jolt and view follow what happens.
const SHOW_LAG_SECONDS: f32 = 0.16;

/// What a player or a computer asks of a ship in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Orders {
    /// From -1 (back) to 1 (forward).
    pub thrust: f32,
    /// The brake overrides the thrust.
    pub brake: bool,
    /// Right and up, each from -1 to 1.
    pub turn: Vec2,
    /// Back to the last gate.
    pub reset: bool,
    /// These two do something only in the campaign.
    pub drift: bool,
    pub boost: bool,
}

/// The climb that a course sets for a ship, which then steers only to the left and right.
#[derive(Clone, Copy)]
pub struct Lift {
    /// Units a second, upwards.
    pub speed: f32,
    pub pitch_degrees: f32,
}

/// The state of a ship's steering and engines.
#[derive(Serialize, Deserialize, Default)]
pub struct Helm {
    /// Whether side thrusters fire against drift.
    pub assist: bool,
    /// Where the nose points. The orientation is rebuilt from it, so no roll can creep in.
    pub nose: Gaze,
    /// Degrees a second, right and up.
    turning: Vec2,
    /// For show: how far the ship leans to the right, from -1 to 1.
    pub bank: f32,
    /// For show: how hard the engines burn, from -1 (back) to 1 (forward).
    pub burn: f32,
    /// For show: how brightly the brakes glow, from 0 to 1.
    pub braking: f32,
    /// For show: which way the side thrusters push, and how hard, up to 1.
    pub side_burn: Vec3,
    /// For show: up to 1 at a hit, and then fading.
    pub jolt: f32,
    /// For show: the speed, without its sudden changes.
    pub felt_speed: f32,
    /// For show: how many degrees the nose points to the right of the ship's course.
    pub felt_slip: f32,
}

impl Helm {
    pub fn facing(direction: Vec3) -> Self {
        Self { assist: true, nose: Gaze::along(direction), ..Self::default() }
    }

    /// Only the choice of assist stays.
    pub fn start_again(&mut self, direction: Vec3) {
        *self = Self { assist: self.assist, ..Self::facing(direction) };
    }

    /// Flies `ship` for one tick.
    pub fn fly(
        &mut self,
        ship: &mut Body,
        orders: Orders,
        handling: &Handling,
        lift: Option<Lift>,
        dt: f32,
    ) {
        let mut wanted = orders.turn * handling.turn_rates;
        let mut forward = ship.forward();
        if let Some(lift) = lift {
            // The nose turns no further from the course than the assist can follow.
            let slip = self.slip_degrees(ship) * wanted.x.signum();
            wanted =
                vec2(wanted.x * (1.0 - slip / handling.most_slip_degrees).clamp(0.0, 1.0), 0.0);
            self.nose.pitch_degrees =
                self.nose.pitch_degrees.lerp(lift.pitch_degrees, dt / TURN_LAG_SECONDS);
            forward = forward.with_y(0.0).normalize();
            ship.velocity.y = 0.0;
        }
        self.turning = self.turning.lerp(wanted, dt / TURN_LAG_SECONDS);
        self.stop_at_pitch_limit(dt);
        self.nose.turn(self.turning * dt);

        let side_thrust =
            if self.assist { fire_side_thrusters(ship, forward, handling, dt) } else { Vec3::ZERO };
        if orders.brake {
            step_braking(ship, dt);
        } else {
            let headroom = (1.0 - ship.velocity.dot(forward) / handling.top_speed) / FADING_SHARE;
            let thrust = orders.thrust.min(headroom.max(-MOST_HOLDING_BACK));
            ship.acceleration = forward * thrust * handling.thrust;
            ship.step(dt);
        }
        if let Some(lift) = lift {
            ship.velocity.y = lift.speed;
            ship.position.y += lift.speed * dt;
        }

        ship.orientation = self.nose.rotation();
        // The host draws between ticks by carrying on with this spin.
        self.stop_at_pitch_limit(dt);
        ship.spin =
            Vec3::NEG_Y * self.turning.x.to_radians() + ship.right() * self.turning.y.to_radians();
        self.show(ship, orders, handling, side_thrust, dt);
    }

    /// How far the nose points to the right of the ship's course. A slow ship has no course to speak of.
    pub fn slip_degrees(&self, ship: &Body) -> f32 {
        const SLOW: f32 = 20.0;
        let (course, nose) = (ship.velocity.xz(), self.nose.forward().xz());
        let share = (course.dot(nose) / SLOW).clamp(0.0, 1.0);
        share * atan2(course.perp_dot(nose), course.dot(nose)).to_degrees()
    }

    /// Where the nose will come to rest if the steering is let go now.
    pub fn resting_nose(&self) -> Gaze {
        let mut nose = self.nose;
        nose.turn(self.turning * TURN_LAG_SECONDS);
        nose
    }

    fn stop_at_pitch_limit(&mut self, dt: f32) {
        let rate_to = |degrees: f32| (degrees - self.nose.pitch_degrees) / dt;
        self.turning.y =
            self.turning.y.clamp(rate_to(-PITCH_LIMIT_DEGREES), rate_to(PITCH_LIMIT_DEGREES));
    }

    fn show(
        &mut self,
        ship: &Body,
        orders: Orders,
        handling: &Handling,
        side_thrust: Vec3,
        dt: f32,
    ) {
        let (step, speed) = (dt / SHOW_LAG_SECONDS, ship.velocity.length());
        let (burn, braking) =
            if orders.brake { (0.0, speed.min(1.0)) } else { (orders.thrust, 0.0) };
        self.bank = self.bank.lerp(self.turning.x / handling.turn_rates.x, step);
        self.burn = self.burn.lerp(burn, step);
        self.braking = self.braking.lerp(braking, step);
        self.side_burn = self.side_burn.lerp(side_thrust / handling.grip, step);
        self.jolt = self.jolt.lerp(0.0, step);
        self.felt_speed = self.felt_speed.lerp(speed, step / 2.0);
        self.felt_slip = self.felt_slip.lerp(self.slip_degrees(ship), step);
    }
}

/// Pushes against the ship's drift, and returns that push.
fn fire_side_thrusters(ship: &mut Body, forward: Vec3, handling: &Handling, dt: f32) -> Vec3 {
    let (drift, before) = (ship.velocity.reject_from_normalized(forward), ship.velocity.length());
    let push = (drift / -handling.settling_seconds.max(dt)).clamp_length_max(handling.grip);
    ship.velocity += push * dt;
    let lost = before - ship.velocity.length();
    if handling.carry > 0.0 && ship.velocity.dot(forward) > 0.0 {
        ship.velocity += forward * lost * handling.carry;
    }
    push
}

fn step_braking(ship: &mut Body, dt: f32) {
    if ship.velocity.length() <= BRAKING * dt {
        ship.velocity = Vec3::ZERO;
    }
    ship.acceleration = -ship.velocity.normalize_or_zero() * BRAKING;
    ship.step(dt);
    // Otherwise the last moment of a stop would be predicted as a twitch backwards.
    ship.acceleration = ship.acceleration.clamp_length_max(ship.velocity.length() / dt);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::handling::CLASSIC;

    const DT: f32 = 1.0 / TICKS_PER_SECOND as f32;

    #[test]
    fn braking_never_reverses_the_ship_or_its_prediction() {
        let velocity = vec3(7.0, -3.0, 11.0);
        let (mut ship, mut helm) = (Body { velocity, ..Body::default() }, Helm::default());
        for _ in 0..60 {
            helm.fly(
                &mut ship,
                Orders { brake: true, thrust: 1.0, ..Orders::default() },
                &CLASSIC,
                None,
                DT,
            );
            assert!(ship.velocity.dot(velocity) >= 0.0);
            assert!((ship.velocity + ship.acceleration * DT).dot(velocity) > -1e-4);
        }
        assert_eq!((ship.velocity, ship.acceleration), (Vec3::ZERO, Vec3::ZERO));
    }

    #[test]
    fn the_assist_ends_a_drift_with_limited_thrust_and_never_adds_speed() {
        let mut ship = Body { velocity: vec3(17.6, 13.2, -30.0), ..Body::default() };
        let mut helm = Helm::facing(Vec3::NEG_Z);
        for tick in 1..=60 {
            helm.fly(&mut ship, Orders::default(), &CLASSIC, None, DT);
            let expected = (22.0 - CLASSIC.grip * DT * tick as f32).max(0.0);
            assert!(
                (ship.velocity.xy().length() - expected).abs() < 1e-3 && ship.velocity.z == -30.0,
                "{ship:?}"
            );
        }
    }

    #[test]
    fn the_ship_never_rolls_or_pitches_past_the_limit() {
        let (mut ship, mut helm, mut rng) = (Body::default(), Helm::default(), Rng::new(1));
        let mut steepest = 0.0_f32;
        for _ in 0..100 {
            let turn = vec2(rng.range(-1..=1) as f32, rng.range(-1..=1) as f32);
            for _ in 0..rng.range(1..90) {
                helm.fly(&mut ship, Orders { turn, ..Orders::default() }, &CLASSIC, None, DT);
                assert!(ship.right().y.abs() < 1e-5);
                steepest =
                    steepest.max(plugin_api::math::asin(ship.forward().y.abs()).to_degrees());
            }
        }
        assert!((steepest - PITCH_LIMIT_DEGREES).abs() < 0.01, "{steepest}");
    }

    #[test]
    fn the_spin_predicts_the_next_tick_of_a_steady_turn() {
        let (mut ship, mut helm) = (Body::default(), Helm::default());
        let orders = Orders { turn: Vec2::ONE, ..Orders::default() };
        (0..40).for_each(|_| helm.fly(&mut ship, orders, &CLASSIC, None, DT));
        let mut predicted = ship;
        predicted.step(DT);
        helm.fly(&mut ship, orders, &CLASSIC, None, DT);
        assert!(predicted.forward().abs_diff_eq(ship.forward(), 1e-3));
    }
}
