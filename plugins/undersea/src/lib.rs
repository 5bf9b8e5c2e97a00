//! Undersea: a starfish catches jellyfish, while sharks hunt it.
//!
//! This file holds the rules that both modes share, and `classic` and `campaign` add their own.
//! Each creature has a file, `sea`, `place` and `reef` lay out the water, and `look`, `hud` and
//! `sound` show it all.

mod achievements;
mod autopilot;
mod bubble;
mod cameras;
mod campaign;
mod classic;
mod colliders;
mod controls;
mod finale;
mod hud;
mod jellyfish;
mod level;
mod look;
mod place;
mod reef;
mod round;
mod sea;
mod shark;
mod sound;
mod starfish;
mod switches;
mod wanderer;

use std::rc::Rc;

use plugin_api::prelude::*;

use bubble::Bubble;
use campaign::kraken::Kraken;
use campaign::{Campaign, Dive};
use jellyfish::Jellyfish;
use level::Level;
use round::{Prize, Round};
use sea::Sea;
use shark::Shark;
use starfish::Starfish;
use switches::Switches;
use wanderer::Wanderer;

/// Nothing harms the starfish until the clock has run for so long.
const SAFE_TICKS: u32 = 15 * TICKS_PER_SECOND;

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
    /// What a dive adds. Classic has none.
    campaign: Option<Campaign>,
}

/// Jellyfish and bubbles come and go, so they are known by their birth, not by an index.
#[derive(Clone, Copy)]
enum Thing {
    Starfish,
    Shark(usize),
    Jellyfish(jellyfish::Id),
    Wanderer(usize),
    Bubble {
        born: u32,
    },
    Rock,
    // The rest are only met in a dive.
    Landmark,
    Jaws(usize),
    Find(usize),
    Hazard(usize),
    Kraken,
    /// One of the kraken's, while it falls.
    Arm,
    Ink,
}

impl Game for Undersea {
    const INFO: Info = Info::new("Undersea")
        .about(
            "You are a starfish, and the sharks want to catch you. Eat jellyfish and grow, through \
             ten dives, until you are the hunter.",
        )
        .controls(controls::ALL)
        .achievements(achievements::ALL)
        .options(level::OPTIONS)
        .sticks();
    type Tag = Thing;

    fn start(ctx: &mut Context) -> Self {
        let level = Level::chosen(ctx);
        let sea = Sea::classic(level.seed);
        let mut game = Self {
            rng: Rng::new(!level.seed),
            round: Round::new(),
            switches: Switches::new(),
            starfish: Starfish::new(&sea),
            sharks: Vec::new(),
            jellyfish: Vec::new(),
            wanderers: Vec::new(),
            bubbles: Vec::new(),
            danger: 0.0,
            sparkles: Bursts::default(),
            ink: Bursts::default(),
            pops: Bursts::default(),
            campaign: None,
            level,
        };
        if level::is_campaign(ctx) {
            game.campaign = Some(Campaign::start(&mut game, ctx));
        } else {
            let here = game.starfish.body.position;
            game.sharks = classic::pack(&game.level, &mut game.rng, here);
            game.wanderers = wanderer::all(game.level.octopuses, &sea, &mut game.rng, here);
        }
        game
    }

    fn update(&mut self, ctx: &mut Context) {
        self.switches.flip(ctx);
        if self.round.shows_card() {
            self.in_campaign(|campaign, game| campaign.wait(game, ctx));
            return self.round.read_card(controls::dismisses_card(ctx));
        }
        let sea = self.sea(ctx.assets());
        if let Some(ending) = self.round.ending {
            return finale::play(self, ctx, &sea, ending);
        }
        self.obey_player(ctx, &sea);
        if self.campaign.is_none() {
            classic::update(self, ctx, &sea);
        }
        self.in_campaign(|campaign, game| campaign.update(game, ctx));
        self.move_drifters(&sea, ctx.dt());

        self.round.ticks += 1;
        sound::count_down(ctx, &self.round);
        if self.campaign.is_some() {
            campaign::verdict::judge(self, ctx);
        } else if self.round.ticks_left() == 0 {
            classic::time_is_up(self, ctx);
        }
    }

    fn colliders(&self, out: &mut Colliders<Thing>) {
        colliders::list(self, out);
    }

    fn collide(&mut self, ctx: &mut Context, hit: Hit<Thing>) {
        if self.round.ending.is_some() || self.round.shows_card() {
            return;
        }
        match (hit.me, hit.other) {
            (Thing::Starfish, Thing::Shark(by)) if self.campaign.is_none() => {
                classic::touch_shark(self, ctx, by);
            }
            (Thing::Starfish, Thing::Jellyfish(id)) => {
                self.jellyfish.retain(|jellyfish| jellyfish.id() != id);
                self.award(ctx, Prize::Jellyfish, hit.point);
            }
            (Thing::Starfish, Thing::Wanderer(index)) => {
                let (sea, here) = (self.sea(ctx.assets()), self.starfish.body.position);
                let prize = self.wanderers[index].touch(&sea, &mut self.rng, here);
                self.award(ctx, prize, hit.point);
            }
            (Thing::Starfish, Thing::Rock | Thing::Landmark) => self.starfish.slide(&hit),
            (Thing::Shark(index), Thing::Rock) => self.sharks[index].rise(ctx.dt()),
            (Thing::Shark(index), Thing::Bubble { born }) => {
                self.bubbles.retain(|bubble| bubble.born != born);
                self.stun(ctx, index, hit.point);
                ctx.award(achievements::STUN);
            }
            _ => self.in_campaign(|campaign, game| campaign.collide(game, ctx, hit)),
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let sea = self.sea(frame.assets());
        frame.camera(cameras::choose(frame, self, &sea));
        look::draw(frame, self, &sea);
        hud::draw(frame, self, &sea);
        sound::loops(frame, self, &sea);
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        autopilot::play(self, pilot);
    }
}

impl Undersea {
    fn dive(&self, assets: &Assets) -> Option<(&Campaign, Rc<Dive>)> {
        Some((self.campaign.as_ref()?, Dive::load(assets, self.level.number)))
    }

    fn sea(&self, assets: &Assets) -> Rc<Sea> {
        match self.dive(assets) {
            Some((_, dive)) => dive.sea.clone(),
            None => assets.memo(self.level.seed, || Sea::classic(self.level.seed)),
        }
    }

    fn kraken(&self) -> Option<&Kraken> {
        self.campaign.as_ref()?.kraken.as_ref()
    }

    /// Runs a rule of the campaign, if this is a dive. The rule may change the rest of the game too.
    fn in_campaign(&mut self, rule: impl FnOnce(&mut Campaign, &mut Self)) {
        if let Some(mut campaign) = self.campaign.take() {
            rule(&mut campaign, self);
            self.campaign = Some(campaign);
        }
    }

    /// The velocity of the water at a place. In a dive, the level's current only stirs the weed.
    fn current(&self, sea: &Sea, place: Vec3) -> Vec3 {
        match self.campaign {
            Some(_) => sea.flow(place) + self.kraken().map_or(Vec3::ZERO, |it| it.whirl(place)),
            None => self.level.current,
        }
    }

    fn obey_player(&mut self, ctx: &Context, sea: &Sea) {
        let (orders, body) = (controls::read(ctx), self.starfish.body);
        if self.starfish.recharge() {
            ctx.play("ready.ogg").caption("Turbo is ready");
        }
        if orders.turbo && self.starfish.turbo() {
            ctx.play("turbo.ogg");
        }
        if orders.fire && self.starfish.blow() {
            let (mark, flow) = (bubble::mark(self), sea.flow(body.position));
            self.bubbles.push(Bubble::fired(&body, mark, flow, self.round.ticks));
            ctx.play("bubble.ogg");
        }
        self.starfish.swim(orders, self.current(sea, body.position), sea, ctx.dt());
        if sea.stream > 0.0 {
            self.starfish.swing(sea.flow(body.position), sea.flow(self.starfish.body.position));
        }
    }

    fn move_drifters(&mut self, sea: &Sea, dt: f32) {
        for index in 0..self.bubbles.len() {
            let current = self.current(sea, self.bubbles[index].body.position);
            self.bubbles[index].drift(current, dt);
        }
        self.bubbles.retain(|bubble| !bubble.has_burst(self.round.ticks));
        for wanderer in &mut self.wanderers {
            wanderer.wander(sea, &mut self.rng, self.starfish.body.position, dt);
        }
    }

    fn stun(&mut self, ctx: &Context, shark: usize, place: Vec3) {
        self.sharks[shark].stun();
        self.pops.add(ctx, place);
        ctx.play("stun.ogg").caption("A shark is stunned").at(place).reach(sea::WIDTH);
    }

    fn award(&mut self, ctx: &mut Context, prize: Prize, place: Vec3) {
        self.round.record(prize);
        if self.round.jellyfish.min(self.round.barracudas).min(self.round.octopuses) > 0 {
            ctx.award(achievements::MENU);
        }
        if prize == Prize::Octopus {
            self.ink.add(ctx, place);
        } else {
            self.sparkles.add(ctx, place);
        }
        match &mut self.campaign {
            Some(campaign) => campaign.award(ctx, prize, &self.round),
            None => classic::award(self, ctx, prize),
        }
    }
}

export_game!(Undersea);
