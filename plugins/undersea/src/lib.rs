//! Undersea: a starfish catches jellyfish for 90 seconds, while sharks hunt it.
//!
//! This file holds the rules. Each creature has a file of its own, `sea` and `reef` lay out the
//! place, and `look`, `hud` and `sound` show it all.

mod achievements;
mod autopilot;
mod bubble;
mod cameras;
mod controls;
mod hud;
mod jellyfish;
mod level;
mod look;
mod reef;
mod round;
mod sea;
mod shark;
mod sound;
mod starfish;
mod switches;
mod wanderer;

use plugin_api::prelude::*;

use bubble::Bubble;
use jellyfish::Jellyfish;
use level::Level;
use round::{Ending, Prize, Round};
use sea::Sea;
use shark::Shark;
use starfish::Starfish;
use switches::Switches;
use wanderer::Wanderer;

/// All that changes during a round. The bed and the reef never do, and follow from the level.
#[derive(Serialize, Deserialize)]
struct Undersea {
    level: Level,
    /// Unlike the context's, it differs from one level to the next.
    rng: Rng,
    round: Round,
    switches: Switches,
    starfish: Starfish,
    sharks: Vec<Shark>,
    jellyfish: Vec<Jellyfish>,
    wanderers: Vec<Wanderer>,
    bubbles: Vec<Bubble>,
    /// From 0, with no shark near, to 1, with one at the starfish's heels.
    danger: f32,
    sparkles: Bursts,
    ink: Bursts,
    pops: Bursts,
}

/// Jellyfish and bubbles come and go, so they are known by their tick of birth, not by an index.
#[derive(Clone, Copy)]
enum Thing {
    Starfish,
    Shark(usize),
    Jellyfish { born: u32 },
    Wanderer(usize),
    Bubble { born: u32 },
    Rock,
}

impl Game for Undersea {
    const INFO: Info = Info::new("Undersea")
        .about(
            "You are a starfish with 90 seconds to catch jellyfish as they sink to the reef. \
             The sharks want to catch you.",
        )
        .controls(controls::ALL)
        .achievements(achievements::ALL)
        .options(&[level::NUMBER, level::DIFFICULTY])
        .sticks();
    type Tag = Thing;

    fn start(ctx: &mut Context) -> Self {
        let level = Level::chosen(ctx);
        let mut rng = Rng::new(!level.seed);
        let sea = Sea::of(ctx.assets(), &level);
        let starfish = Starfish::new(&sea);
        Self {
            round: Round::new(),
            switches: Switches::new(),
            sharks: shark::pack(&level, &mut rng, starfish.body.position),
            jellyfish: Vec::new(),
            wanderers: wanderer::all(&level, &mut rng, starfish.body.position),
            bubbles: Vec::new(),
            danger: 0.0,
            sparkles: Bursts::default(),
            ink: Bursts::default(),
            pops: Bursts::default(),
            starfish,
            level,
            rng,
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.switches.flip(ctx);
        if self.round.shows_card() {
            return self.round.read_card(controls::dismisses_card(ctx));
        }
        let sea = Sea::of(ctx.assets(), &self.level);
        self.obey_player(ctx, &sea);
        self.move_creatures(&sea, ctx.dt());
        self.danger = shark::danger(&self.sharks, self.starfish.body.position);

        self.round.ticks += 1;
        sound::count_down(ctx, &self.round);
        if self.round.ticks_left() == 0 {
            let made_it = ctx.score() >= self.level.target;
            self.end(ctx, if made_it { Ending::TargetMet } else { Ending::TargetMissed });
        }
    }

    fn colliders(&self, out: &mut Colliders<Thing>) {
        let mut add = |thing, model, pose: Body| {
            let (place, size) = bounding_box(out.assets().bounds(model), pose);
            let collider = out.cuboid(thing, place, size);
            // Creatures pass through each other. Only a rock stops anything.
            if !matches!(thing, Thing::Starfish) {
                collider.trigger();
            }
        };
        add(Thing::Starfish, starfish::MODEL, self.starfish.pose());
        for (index, shark) in self.sharks.iter().enumerate() {
            add(Thing::Shark(index), shark::MODEL, shark.body);
        }
        for jellyfish in &self.jellyfish {
            add(Thing::Jellyfish { born: jellyfish.born }, jellyfish::MODEL, jellyfish.body);
        }
        for (index, wanderer) in self.wanderers.iter().enumerate() {
            if wanderer.can_be_touched() {
                add(Thing::Wanderer(index), wanderer.kind.model(), wanderer.body);
            }
        }
        for bubble in &self.bubbles {
            out.sphere(Thing::Bubble { born: bubble.born }, bubble.body, bubble::RADIUS).trigger();
        }
        out.cached(("rocks", self.level.seed), |out| {
            let pieces = reef::grow(&Sea::of(out.assets(), &self.level));
            for rock in pieces.iter().filter(|piece| piece.kind == reef::Kind::Rock) {
                let Bounds { min, max, .. } = out.assets().bounds(rock.kind.model());
                let bounds = Bounds::around([min * rock.scale, max * rock.scale]);
                let (place, size) = bounding_box(bounds, rock.place());
                out.cuboid(Thing::Rock, place, size);
            }
        });
    }

    fn collide(&mut self, ctx: &mut Context, hit: Hit<Thing>) {
        if self.round.ending.is_some() || self.round.shows_card() {
            return;
        }
        match (hit.me, hit.other) {
            (Thing::Starfish, Thing::Shark(by)) => self.end(ctx, Ending::Bitten { by }),
            (Thing::Starfish, Thing::Jellyfish { born }) => {
                self.jellyfish.retain(|jellyfish| jellyfish.born != born);
                self.award(ctx, Prize::Jellyfish, hit.point);
            }
            (Thing::Starfish, Thing::Wanderer(index)) => {
                let prize = self.wanderers[index].touch(&mut self.rng, self.starfish.body.position);
                self.award(ctx, prize, hit.point);
            }
            (Thing::Starfish, Thing::Rock) => self.starfish.slide(&hit),
            (Thing::Shark(index), Thing::Rock) => self.sharks[index].rise(ctx.dt()),
            (Thing::Shark(index), Thing::Bubble { born }) => {
                self.bubbles.retain(|bubble| bubble.born != born);
                self.sharks[index].stun();
                ctx.award(achievements::STUN);
                self.pops.add(ctx, hit.point);
                ctx.play("stun.ogg").caption("A shark is stunned").at(hit.point).reach(sea::WIDTH);
            }
            _ => {}
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let sea = Sea::of(frame.assets(), &self.level);
        frame.camera(cameras::choose(frame, self, &sea));
        look::draw(frame, self, &sea);
        hud::draw(frame, self);
        sound::loops(frame, self);
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        let orders = autopilot::decide(self);
        controls::press(pilot, orders);
    }
}

impl Undersea {
    fn obey_player(&mut self, ctx: &Context, sea: &Sea) {
        let orders = controls::read(ctx);
        if self.starfish.recharge() {
            ctx.play("ready.ogg").caption("Turbo is ready");
        }
        if orders.turbo && self.starfish.turbo() {
            ctx.play("turbo.ogg");
        }
        if orders.fire && self.starfish.blow() {
            self.bubbles.push(Bubble::fired(&self.starfish.body, &self.sharks, self.round.ticks));
            ctx.play("bubble.ogg");
        }
        self.starfish.swim(orders, self.level.current, sea, ctx.dt());
    }

    fn move_creatures(&mut self, sea: &Sea, dt: f32) {
        let (now, current) = (self.round.ticks, self.level.current);
        if now.is_multiple_of(jellyfish::INTERVAL_TICKS) {
            self.jellyfish.push(Jellyfish::new(&mut self.rng, now));
        }
        self.jellyfish.iter_mut().for_each(|jellyfish| jellyfish.sink(current, dt));
        self.jellyfish.retain(|jellyfish| !jellyfish.is_buried(sea));
        self.bubbles.iter_mut().for_each(|bubble| bubble.drift(current, dt));
        self.bubbles.retain(|bubble| !bubble.has_burst(now));
        for wanderer in &mut self.wanderers {
            wanderer.wander(&mut self.rng, self.starfish.body.position, dt);
        }
        shark::hunt(&mut self.sharks, &self.starfish.body, self.level.shark_speed, sea, dt);
    }

    fn award(&mut self, ctx: &mut Context, prize: Prize, place: Vec3) {
        let was_short = ctx.score() < self.level.target;
        ctx.add_score(prize.points());
        self.round.record(prize);
        if self.round.jellyfish.min(self.round.barracudas).min(self.round.octopuses) > 0 {
            ctx.award(achievements::MENU);
        }
        sound::prize(ctx, prize, &self.round);
        if prize == Prize::Octopus {
            self.ink.add(ctx, place);
        } else {
            self.sparkles.add(ctx, place);
        }
        if was_short && ctx.score() >= self.level.target {
            ctx.play("target.ogg");
            ctx.award(achievements::FED);
        }
    }

    fn end(&mut self, ctx: &mut Context, ending: Ending) {
        self.round.ending = Some(ending);
        sound::ending(ctx, ending);
        if ending == Ending::TargetMet { ctx.win() } else { ctx.lose() }
    }
}

/// The middle and the size of a model's box, which turns with the model.
fn bounding_box(bounds: Bounds, pose: Body) -> (Body, Vec3) {
    (Body { position: pose.position + pose.orientation * bounds.center(), ..pose }, bounds.size())
}

export_game!(Undersea);
