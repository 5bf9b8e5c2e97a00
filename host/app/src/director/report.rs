//! Draws the game, and says how things stand.

use std::time::Instant;

use cabinet_net::Match;
use cabinet_sim::{Playback, Source, tree};
use glam::Vec2;
use plugin_api::wire::View;

use super::{Director, Loop, Situation, Update};
use crate::cli::Picture;
use crate::failure::Failure;

/// Reading the state for the overlay may take a tenth of the time.
const PLAY_PER_INSPECTION: u32 = 10;

impl Director {
    pub(super) fn report(&mut self) -> Update {
        let mut update = Update { notices: std::mem::take(&mut self.notices), ..Update::default() };
        update.situation = Situation {
            failure: self.failure.clone(),
            code: self.code.clone(),
            reloads: self.reloads,
            start_changes: self.start_changes.clone(),
            looping: self.looping.as_ref().map(Loop::range),
            has_next_level: self.next_level().is_some(),
            place: self.keeper.as_ref().and_then(|keeper| keeper.place),
            network: self.network(),
            ..Situation::default()
        };
        let (seat, is_settled) =
            (self.game().map(Match::seat), self.game().is_none_or(Match::is_finished));
        let unused_look = self.game().map_or(Vec2::ZERO, Match::pending_look);
        let Some(session) = &mut self.session else {
            return Update { scenes: self.stage.is_some().then(Vec::new), ..update };
        };
        let still = session.is_stopped() || self.inspect.colliders;
        let viewers = self.brief.plan.viewers(session, seat);
        let hud_size = Picture::pane_view(self.hud_size, viewers.len()).hud_size;
        let draw = |(index, player): (usize, u32)| {
            let view = self.views.get(index).cloned().unwrap_or_default();
            let (lead, look) =
                if still { (0.0, Vec2::ZERO) } else { (view.lead, view.look + unused_look) };
            session.draw(View { player, lead, look, hud_size, ..view })
        };
        update.scenes = viewers.clone().enumerate().map(draw).collect();
        let problem = update.scenes.iter().flatten().find_map(|scene| scene.problem);
        if let Some(problem) =
            problem.filter(|_| std::mem::replace(&mut self.problem, problem).is_none())
        {
            let nan = session.snapshot().parts().ok().and_then(|parts| tree::find_nan(&parts.game));
            let cause = nan.map(|path| {
                format!("\nstate.{path} is NaN, perhaps from normalize() on a zero vector")
            });
            update.notices.push(format!(
                "Part of the picture is wrong.\nIn this frame, {problem}{}",
                cause.unwrap_or_default()
            ));
        }
        if self.inspect.state && Instant::now() >= self.next_inspection {
            let began = Instant::now();
            update.state = session
                .snapshot()
                .parts()
                .ok()
                .map(|parts| (parts.context.status.tick, parts.game));
            self.next_inspection = began + began.elapsed() * PLAY_PER_INSPECTION;
        }
        let colliders = if self.inspect.colliders { session.colliders() } else { Vec::new() };

        let fault = session.fault().cloned();
        if let Some(fault) =
            fault.clone().filter(|fault| self.announced_fault.as_ref() != Some(fault))
        {
            self.brief.events.failed(Some(session), &fault.into());
        }
        self.announced_fault = fault.clone();
        let playback =
            if let Source::Replay(playback) = &self.source { Some(&**playback) } else { None };
        update.situation = Situation {
            build: Some(session.build().clone()),
            setup: session.setup().clone(),
            status: session.status().clone(),
            is_over: session.status().is_over() && is_settled,
            viewers,
            past: session.timeline().first()..session.timeline().end(),
            edits: if self.inspect.state {
                session.timeline().edits().collect()
            } else {
                Vec::new()
            },
            failure: update.situation.failure.or(fault.map(Failure::from)),
            replay_ended: playback
                .is_some_and(|it| session.is_stopped() || session.tick() >= it.recording().end),
            difference: playback.and_then(Playback::difference).cloned(),
            is_assisted: self.keeper.is_some() && session.is_assisted(),
            by_player: matches!(self.source, Source::Player) && self.looping.is_none(),
            tick_time: session.tick_time().whole,
            colliders,
            ..update.situation
        };
        update
    }
}
