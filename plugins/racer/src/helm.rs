//! How a ship flies. There is no drag and no top speed, and turning leaves its velocity alone:
//! only thrusters change that.

use plugin_api::prelude::*;

/// Units a second, each second, like the next two.
const THRUST: f32 = 20.0;
pub const BRAKING: f32 = 2.0 * THRUST;
/// The most that the flight assist pushes against drift.
pub const SIDE_THRUST: f32 = 44.0;
/// Degrees a second of yaw and of pitch.
pub const TURN_RATES: Vec2 = vec2(120.0, 60.0);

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
    pub fn fly(&mut self, ship: &mut Body, orders: Orders, dt: f32) {
        self.turning = self.turning.lerp(orders.turn * TURN_RATES, dt / TURN_LAG_SECONDS);
        self.stop_at_pitch_limit(dt);
        self.nose.turn(self.turning * dt);

        let drift = ship.velocity.reject_from_normalized(ship.forward());
        let side_thrust =
            if self.assist { (drift / -dt).clamp_length_max(SIDE_THRUST) } else { Vec3::ZERO };
        ship.velocity += side_thrust * dt;
        if orders.brake {
            step_braking(ship, dt);
        } else {
            ship.acceleration = ship.forward() * orders.thrust * THRUST;
            ship.step(dt);
        }

        ship.orientation = self.nose.rotation();
        // The host draws between ticks by carrying on with this spin.
        self.stop_at_pitch_limit(dt);
        ship.spin =
            Vec3::NEG_Y * self.turning.x.to_radians() + ship.right() * self.turning.y.to_radians();
        self.show(orders, side_thrust, ship.velocity.length(), dt);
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

    fn show(&mut self, orders: Orders, side_thrust: Vec3, speed: f32, dt: f32) {
        let step = dt / SHOW_LAG_SECONDS;
        let (burn, braking) =
            if orders.brake { (0.0, speed.min(1.0)) } else { (orders.thrust, 0.0) };
        self.bank = self.bank.lerp(self.turning.x / TURN_RATES.x, step);
        self.burn = self.burn.lerp(burn, step);
        self.braking = self.braking.lerp(braking, step);
        self.side_burn = self.side_burn.lerp(side_thrust / SIDE_THRUST, step);
        self.jolt = self.jolt.lerp(0.0, step);
        self.felt_speed = self.felt_speed.lerp(speed, step / 2.0);
    }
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

    const DT: f32 = 1.0 / TICKS_PER_SECOND as f32;

    #[test]
    fn braking_never_reverses_the_ship_or_its_prediction() {
        let velocity = vec3(7.0, -3.0, 11.0);
        let (mut ship, mut helm) = (Body { velocity, ..Body::default() }, Helm::default());
        for _ in 0..60 {
            helm.fly(&mut ship, Orders { brake: true, thrust: 1.0, ..Orders::default() }, DT);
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
            helm.fly(&mut ship, Orders::default(), DT);
            let expected = (22.0 - SIDE_THRUST * DT * tick as f32).max(0.0);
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
                helm.fly(&mut ship, Orders { turn, ..Orders::default() }, DT);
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
        (0..40).for_each(|_| helm.fly(&mut ship, orders, DT));
        let mut predicted = ship;
        predicted.step(DT);
        helm.fly(&mut ship, orders, DT);
        assert!(predicted.forward().abs_diff_eq(ship.forward(), 1e-3));
    }
}
