//! What comes of each touch in a dive.

use plugin_api::prelude::*;

use super::dive::{Dive, Goal};
use super::finds::{self, Stage};
use super::{Campaign, News, hazards, kraken};
use crate::round::Harm;
use crate::shark::{Mood, Shark};
use crate::{Thing, Undersea, achievements, sea};

/// Units a second, at which a blow throws the starfish.
const KNOCK_SPEED: f32 = 20.0;

impl Campaign {
    pub fn colliders(&self, out: &mut Colliders<Thing>, now: u32) {
        for (index, find) in self.finds.iter().enumerate() {
            if let Some(radius) = find.reach(now) {
                out.sphere(Thing::Find(index), find.position, radius).trigger().fixed();
            }
        }
        for (index, hazard) in self.hazards.iter().enumerate() {
            hazard.collider(out, Thing::Hazard(index));
        }
        if let Some(kraken) = &self.kraken {
            kraken.colliders(out);
        }
    }

    pub fn collide(&mut self, game: &mut Undersea, ctx: &mut Context, hit: Hit<Thing>) {
        let is_giant = self.growth.is_giant();
        match (hit.me, hit.other) {
            (Thing::Starfish, Thing::Shark(index)) if is_giant => self.devour(game, ctx, index),
            (Thing::Starfish, Thing::Jaws(index))
                if game.sharks[index].mood == Mood::Lunge && !is_giant =>
            {
                let shark = &mut game.sharks[index];
                shark.begin(Mood::Retreat);
                let from = shark.body.position;
                self.strike(game, ctx, Harm::Shark(index), from);
            }
            (Thing::Jaws(index), Thing::Landmark) => {
                game.sharks[index].body.position += hit.escape;
                game.sharks[index].rise(ctx.dt());
                if game.sharks[index].mood == Mood::Lunge && !game.sharks[index].is_stunned() {
                    game.stun(ctx, index, hit.point);
                }
            }
            (Thing::Jaws(index), Thing::Kraken) => game.sharks[index].body.position += hit.escape,
            (Thing::Starfish, Thing::Find(index))
                if self.finds[index].kind == finds::Kind::Baby =>
            {
                self.finds[index].stage = Stage::Following;
                self.tell(ctx, News::Joined);
                ctx.play("peep.ogg").caption("A little one follows you");
            }
            (Thing::Starfish, Thing::Find(index)) => self.finish_find(game, ctx, index),
            (Thing::Starfish, Thing::Hazard(index)) => {
                let from = self.hazards[index].nearest(game.starfish.body.position);
                let harm = match self.hazards[index].kind {
                    hazards::Kind::Urchin => Harm::Urchin,
                    hazards::Kind::Vent => Harm::Vent,
                    hazards::Kind::Mine => {
                        self.detonate(ctx, index);
                        Harm::Mine
                    }
                };
                self.strike(game, ctx, harm, from);
            }
            (Thing::Starfish, Thing::Arm) => self.strike(game, ctx, Harm::Kraken, hit.point),
            (Thing::Starfish, Thing::Ink) => {
                game.ink.add(ctx, hit.point);
                if let Some(kraken) = &mut self.kraken {
                    kraken
                        .ink
                        .retain(|ink| ink.position.distance(hit.point) > 2.0 * kraken::INK_RADIUS);
                }
                self.strike(game, ctx, Harm::Kraken, hit.point);
            }
            (Thing::Starfish, Thing::Kraken) => {
                game.starfish.slide(&hit);
                self.ram_kraken(game, ctx, hit.point);
            }
            (Thing::Bubble { born }, Thing::Kraken) => {
                game.bubbles.retain(|bubble| bubble.born != born);
                game.pops.add(ctx, hit.point);
                self.daze_kraken(ctx);
            }
            _ => {}
        }
    }

    /// A blow from a place, which throws the starfish away from it.
    fn strike(&mut self, game: &mut Undersea, ctx: &mut Context, harm: Harm, from: Vec3) {
        if !self.hearts.mercy.is_running(ctx) {
            game.starfish.knock(from, KNOCK_SPEED);
            self.hurt(game, ctx, harm);
        }
    }

    /// It costs a giant its size. Anyone else loses a heart, the combo, half a belly and the little ones.
    pub(super) fn hurt(&mut self, game: &mut Undersea, ctx: &mut Context, harm: Harm) {
        let dive = Dive::load(ctx.assets(), game.level.number);
        if game.round.ticks < dive.calm_ticks {
            return;
        }
        self.hearts.spare(ctx);
        game.pops.add(ctx, game.starfish.body.position);
        if self.growth.is_giant() {
            return self.shrink(ctx);
        }
        let least = u32::from(game.round.ticks < dive.practice_ticks);
        self.hearts.left = self.hearts.left.saturating_sub(1).max(least);
        self.harm = Some(harm);
        self.combo.count = 0;
        self.growth.belly /= 2;
        for find in self.finds.iter_mut().filter(|find| find.stage == Stage::Following) {
            find.stage = Stage::Waiting;
        }
        self.tell(ctx, News::Hurt);
        ctx.play("hurt.ogg").caption("You lose a heart");
    }

    pub(super) fn shrink(&mut self, ctx: &Context) {
        self.growth.giant_ticks = 0;
        self.tell(ctx, News::Shrunk);
        ctx.play("shrink.ogg").caption("You shrink");
    }

    fn devour(&mut self, game: &mut Undersea, ctx: &mut Context, index: usize) {
        let shark = &mut game.sharks[index];
        shark.begin(Mood::Away);
        game.pops.add(ctx, shark.body.position);
        game.sparkles.add(ctx, shark.mouth());
        self.growth.sharks += 1;
        self.fed = self.fed.max(game.round.ticks);
        self.achieve(ctx, Goal::Devour, News::Gulped);
        ctx.play("gulp.ogg").caption("You eat a shark");
        ctx.award(achievements::TABLES);
        if self.growth.sharks >= 3 {
            ctx.award(achievements::FRENZY);
        }
    }

    pub(super) fn finish_find(&mut self, game: &mut Undersea, ctx: &mut Context, index: usize) {
        let find = &mut self.finds[index];
        find.stage = Stage::Done;
        if !find.counts {
            ctx.play("bubble.ogg");
            return self.tell(ctx, News::EmptyClam);
        }
        game.sparkles.add(ctx, find.position);
        let (kind, goal) = match find.kind {
            kind @ finds::Kind::Baby => (kind, Goal::Rescue),
            kind @ finds::Kind::Clam => (kind, Goal::Pearls),
            kind @ finds::Kind::Lantern => (kind, Goal::Lanterns),
            kind @ finds::Kind::Ring => (kind, Goal::Rings),
        };
        self.achieve(ctx, goal, News::Found(kind));
        ctx.play("find.ogg").pitch(1.0 + 0.02 * self.progress as f32);
    }

    /// A lunging shark sets off a mine that it comes near, and that is the end of it.
    pub(super) fn trip_mines(&mut self, shark: &mut Shark, ctx: &mut Context) {
        let tripped = self.hazards.iter().position(|it| {
            let is_near = it.position.distance(shark.mouth()) < hazards::FUSE_DISTANCE;
            it.kind == hazards::Kind::Mine && it.is_live() && is_near
        });
        if let Some(index) = tripped {
            shark.begin(Mood::Away);
            self.detonate(ctx, index);
            self.achieve(ctx, Goal::Mines, News::Blasted);
        }
    }

    fn detonate(&mut self, ctx: &Context, index: usize) {
        let mine = &mut self.hazards[index];
        mine.ticks = hazards::SPENT_TICKS;
        self.blasts.add(ctx, mine.position);
        ctx.play("blast.ogg").caption("A mine goes off").at(mine.position).reach(sea::WIDTH);
    }

    fn daze_kraken(&mut self, ctx: &Context) {
        let Some(kraken) = &mut self.kraken else { return };
        if !self.growth.is_giant() {
            self.tell(ctx, News::TooSmall);
        } else if kraken.mood != kraken::Mood::Dazed {
            kraken.begin(kraken::Mood::Dazed);
            self.tell(ctx, News::Dazed);
            ctx.play("stun.ogg").pitch(0.6).caption("The kraken is dazed");
        }
    }

    fn ram_kraken(&mut self, game: &mut Undersea, ctx: &mut Context, place: Vec3) {
        let Some(kraken) = &mut self.kraken else { return };
        let middle = kraken.body.position.with_y(place.y);
        if self.growth.is_giant() && kraken.mood == kraken::Mood::Dazed {
            let needed = Dive::load(ctx.assets(), game.level.number).needed;
            kraken.wound(ctx, self.progress + 1 >= needed);
            game.starfish.knock(middle, 2.5 * KNOCK_SPEED);
            game.ink.add(ctx, place);
            self.blasts.add(ctx, place);
            self.growth.giant_ticks = 0;
            self.achieve(ctx, Goal::Kraken, News::Wounded);
        } else if kraken.mood != kraken::Mood::Roaring {
            game.starfish.knock(middle, KNOCK_SPEED);
            self.tell(ctx, if self.growth.is_giant() { News::Guarded } else { News::TooSmall });
        }
    }
}
