//! The rules of a dive: three hearts, a goal, and jellyfish that make the starfish grow.

mod contacts;
pub mod dive;
mod dive_file;
pub mod errand;
pub mod finds;
pub mod hazards;
pub mod hunting;
pub mod kraken;
mod placing;
mod swarms;
pub mod verdict;
pub mod vitals;

use std::rc::Rc;

use plugin_api::prelude::*;

pub use dive::Dive;
use dive::Goal;
use finds::{Find, Stage};
use hazards::Hazard;
use hunting::Prey;
use kraken::Kraken;
use vitals::{Combo, FULL_COMBO, Growth, Hearts};

use crate::round::{Harm, Prize, Round, ticks};
use crate::shark::Mood;
use crate::{Undersea, achievements, shark, sound, wanderer};

/// A dive's card has more to read than classic's.
const CARD_TICKS: u32 = 20 * TICKS_PER_SECOND;
/// The wait for a bubble. It is longer than in classic, as a bubble can be blown any way.
const BREATH_TICKS: u32 = 4 * TICKS_PER_SECOND;
const DODGE_POINTS: i64 = 25;
/// For each step towards the goal that is more than a catch.
const DEED_POINTS: i64 = 100;

#[derive(Serialize, Deserialize)]
pub struct Campaign {
    /// The sea's key when the dive was laid out. If its file changes, it is laid out again.
    layout: u64,
    pub goal: Goal,
    /// How many of what the goal counts there are so far.
    pub progress: u32,
    pub hearts: Hearts,
    pub growth: Growth,
    pub combo: Combo,
    pub dodges: u32,
    /// The round's tick at the last catch, or when hunger last cost a heart.
    pub fed: u32,
    pub finds: Vec<Find>,
    pub hazards: Vec<Hazard>,
    pub kraken: Option<Kraken>,
    /// What last cost a heart.
    harm: Option<Harm>,
    /// The latest thing worth a shout, and the `ctx.time()` of it.
    pub news: Option<(News, f32)>,
    pub blasts: Bursts,
    pub dust: Bursts,
    /// The quickest that this dive was won before.
    pub record_ticks: Option<u32>,
}

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
pub enum News {
    Combo,
    Dodged,
    Hurt,
    Grown,
    Shrunk,
    Gulped,
    Blasted,
    Joined,
    Found(finds::Kind),
    EmptyClam,
    TooSmall,
    Guarded,
    Dazed,
    Wounded,
}

impl Campaign {
    pub fn start(game: &mut Undersea, ctx: &Context) -> Self {
        let dive = Dive::load(ctx.assets(), game.level.number);
        game.starfish.body = Body::at(dive.start);
        game.round.card_ticks = CARD_TICKS;
        game.starfish.breath_ticks = BREATH_TICKS;
        let record_ticks = ctx.kept(&verdict::record_name(game));
        Self { record_ticks, ..Self::lay_out(game, &dive) }
    }

    /// Puts all but the starfish where the dive's file has it.
    fn lay_out(game: &mut Undersea, dive: &Dive) -> Self {
        let (sea, rng) = (&dive.sea, &mut game.rng);
        let seconds = if dive.goal == Goal::Survive { dive.needed } else { dive.limit_seconds };
        game.round.limit_ticks = seconds * TICKS_PER_SECOND;
        game.sharks =
            dive.dens.iter().zip(0..).map(|(den, index)| hunting::lurking(den, index)).collect();
        game.wanderers = wanderer::all(dive.octopuses, sea, rng, dive.start);
        game.jellyfish =
            (0..dive.berths.len()).map(|berth| swarms::hatched(dive, berth, 0)).collect();
        Self {
            layout: sea.key,
            goal: dive.goal,
            progress: 0,
            hearts: Hearts::new(),
            growth: Growth::default(),
            combo: Combo::default(),
            dodges: 0,
            fed: game.round.ticks.max(dive.calm_ticks),
            finds: finds::all(dive, rng),
            hazards: dive
                .hazards
                .iter()
                .map(|&(kind, place)| Hazard::new(kind, place, rng))
                .collect(),
            kraken: (dive.goal == Goal::Kraken)
                .then(|| Kraken::new(sea.on_bed(Vec3::ZERO), dive.start)),
            harm: None,
            news: None,
            blasts: Bursts::default(),
            dust: Bursts::default(),
            record_ticks: None,
        }
    }

    fn follow_file(&mut self, game: &mut Undersea, ctx: &Context) -> Rc<Dive> {
        let dive = Dive::load(ctx.assets(), game.level.number);
        if self.layout != dive.sea.key {
            *self = Self { record_ticks: self.record_ticks, ..Self::lay_out(game, &dive) };
        }
        dive
    }

    /// A tick behind the opening card.
    pub fn wait(&mut self, game: &mut Undersea, ctx: &Context) {
        self.follow_file(game, ctx);
        if let Some(kraken) = &mut self.kraken {
            kraken.rest(ctx);
        }
    }

    pub fn update(&mut self, game: &mut Undersea, ctx: &mut Context) {
        let dive = self.follow_file(game, ctx);
        self.digest(game, ctx, &dive);
        swarms::update(game, &dive, ctx.dt());
        self.move_sharks(game, ctx, &dive);
        self.move_finds(game, ctx, &dive);
        for hazard in &mut self.hazards {
            hazard.update(ctx, game.starfish.body.position);
        }
        if let Some(kraken) = &mut self.kraken {
            kraken.update(
                ctx,
                &game.starfish.body,
                game.round.ticks < dive.calm_ticks,
                &mut self.dust,
            );
        }
    }

    /// Where a giant's bubble should go, rather than at a shark.
    pub fn weak_spot(&self) -> Option<Body> {
        self.kraken
            .as_ref()
            .filter(|_| self.growth.is_giant())
            .map(|kraken| Body::at(kraken.face()))
    }

    pub fn award(&mut self, ctx: &mut Context, prize: Prize, round: &Round) {
        if prize == Prize::Octopus {
            self.combo.count = 0;
        } else {
            self.combo.add(ctx);
            self.fed = self.fed.max(round.ticks);
            self.growth.belly += u32::from(!self.growth.is_giant());
        }
        ctx.add_score(prize.points() * i64::from(self.combo.multiplier()));
        sound::prize(ctx, prize, self.combo.count);
        if self.goal == Goal::Combos
            && self.combo.count > 0
            && self.combo.count.is_multiple_of(FULL_COMBO)
        {
            self.achieve(ctx, Goal::Combos, News::Combo);
            ctx.play("target.ogg");
        }
        if self.combo.count >= 30 {
            ctx.award(achievements::CHAIN);
        }
    }

    /// The combo runs out, and the starfish grows, shrinks or starves.
    fn digest(&mut self, game: &mut Undersea, ctx: &mut Context, dive: &Dive) {
        if self.combo.timer.rings(ctx) {
            self.combo.count = 0;
        }
        if self.growth.giant_ticks == 1 {
            self.shrink(ctx);
        }
        self.growth.giant_ticks = self.growth.giant_ticks.saturating_sub(1);
        if dive.meal.is_some_and(|meal| self.growth.belly >= meal) {
            self.growth.swell();
            self.tell(ctx, News::Grown);
            game.starfish.bubble_wait = 0;
            game.pops.add(ctx, game.starfish.body.position);
            ctx.play("grow.ogg").caption("You are a giant");
        }
        game.starfish.size = game.starfish.size.lerp(self.growth.size(dive.meal), 5.0 * ctx.dt());
        if dive.hunger_ticks.is_some_and(|limit| game.round.ticks >= self.fed + limit) {
            self.fed = game.round.ticks;
            self.hurt(game, ctx, Harm::Hunger);
        }
    }

    fn move_sharks(&mut self, game: &mut Undersea, ctx: &mut Context, dive: &Dive) {
        let here = game.starfish.body.position;
        for (index, den) in dive.dens.iter().enumerate().take(game.sharks.len()) {
            let prey = Prey {
                body: game.starfish.body,
                is_hidden: game.round.ticks < dive.calm_ticks || dive.hides(here),
                is_giant: self.growth.is_giant(),
                is_lit: game.switches.headlight,
                strikers: game.sharks.iter().filter(|shark| shark.is_striking()).count(),
            };
            if !game.sharks[index].is_striking() {
                shark::spread(&mut game.sharks, index, ctx.dt());
            }
            let shark = &mut game.sharks[index];
            if self.progress >= den.after {
                hunting::arrive(shark, den, dive, here, &mut game.rng);
            }
            if hunting::think(shark, &prey, dive, ctx) && !self.hearts.mercy.is_running(ctx) {
                self.dodged(ctx);
            }
            hunting::act(shark, den, &prey, dive, &mut game.rng, ctx.dt());
            if shark.mood == Mood::Lunge {
                self.trip_mines(shark, ctx);
            }
        }
        let hunters = game.sharks.iter().filter(|shark| shark.is_hunting());
        let danger = hunters.map(|shark| shark.threat(here)).fold(0.0, f32::max);
        game.danger = game.danger.lerp(danger, 2.5 * ctx.dt());
    }

    fn dodged(&mut self, ctx: &mut Context) {
        self.dodges += 1;
        self.tell(ctx, News::Dodged);
        ctx.add_score(DODGE_POINTS);
        ctx.play("dodge.ogg");
        if self.dodges >= 8 {
            ctx.award(achievements::MATADOR);
        }
    }

    fn move_finds(&mut self, game: &mut Undersea, ctx: &mut Context, dive: &Dive) {
        let (body, now) = (game.starfish.body, game.round.ticks);
        // Little ones keep low, out of the camera's way.
        let mut leader = body.position - Vec3::Y;
        for index in 0..self.finds.len() {
            let find = &mut self.finds[index];
            find.spot(body.position);
            let is_done = match find.kind {
                finds::Kind::Baby => {
                    find.swim(leader, dive.home, &dive.sea, now, ctx.dt());
                    let is_following = find.stage == Stage::Following;
                    leader = if is_following { find.position } else { leader };
                    is_following && body.position.xz().distance(dive.home.xz()) < finds::HOME_RADIUS
                }
                finds::Kind::Lantern if find.is_wanted() => {
                    find.kindle(game.switches.headlight.then_some(&body), ctx.dt())
                }
                _ => false,
            };
            if is_done {
                self.finish_find(game, ctx, index);
            }
        }
        // The sonar pings the faster, the nearer a pearl is.
        if let Some(distance) = finds::sonar(&self.finds, body.position) {
            let doublings = (distance / 14.0).min(3.0) as u32;
            if now.is_multiple_of(ticks(0.3) << doublings) {
                ctx.play("ping.ogg").pitch(1.3 - 0.15 * doublings as f32);
            }
        }
    }

    /// Scores a deed, which is a step towards the goal if it is of that kind.
    fn achieve(&mut self, ctx: &mut Context, goal: Goal, news: News) {
        self.progress += u32::from(goal == self.goal);
        self.tell(ctx, news);
        ctx.add_score(DEED_POINTS);
    }

    fn tell(&mut self, ctx: &Context, news: News) {
        self.news = Some((news, ctx.time()));
    }
}
