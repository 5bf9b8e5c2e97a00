//! The other players: waiting for them, their pings, and the seats that have no pad.

use cabinet_driver::{NO_ANSWER, Network, RunInfo};
use cabinet_net::{LobbyStatus, Peer};
use cabinet_render::bold;
use egui::{Align2, FontId, RichText, Stroke, Ui, vec2};

use super::{Action, BUTTON, dialog};
use crate::input::{Nav, Seats};
use crate::menu::Menu;
use crate::theme::{self, ACCENT, BAD, COOL, FAINT, GOOD, NIGHT, RAISED, TEXT, heading};

/// In milliseconds. Past the first, others' moves are put right visibly, and past the second often.
const GOOD_PING: u128 = 100;
const FAIR_PING: u128 = 250;

pub fn lobby(ui: &Ui, status: &LobbyStatus, menu: &mut Menu, steps: &[Nav]) -> Option<Action> {
    let body = |words: &str| RichText::new(words).size(17.0).color(FAINT);
    let chosen = dialog(ui, "Waiting for players", 560.0, |ui| {
        let title =
            if status.count.is_some() { "Waiting for players" } else { "Calling the host…" };
        ui.label(heading(title, 32.0, TEXT));
        ui.add_space(6.0);
        if status.is_host {
            ui.label(body("The others pick this game, then Play together and Join, and type:"));
            ui.label(heading(&status.public_addresses, 26.0, COOL));
        } else {
            ui.label(heading(status.address.to_string(), 26.0, COOL));
            let advice = status.count.map_or(NO_ANSWER, |_| "The game starts when all are here.");
            ui.label(body(advice));
        }
        if let Some((present, players)) = status.count {
            let (_, row) = ui.allocate_space(vec2(ui.available_width(), 96.0));
            for seat in 0..players {
                let (middle, is_here) =
                    (row.left_center() + vec2(32.0 + 78.0 * seat as f32, 0.0), seat < present);
                let (fill, rim, ink) =
                    if is_here { (GOOD, GOOD, NIGHT) } else { (NIGHT, RAISED, FAINT) };
                ui.painter().circle(middle, 30.0, fill, Stroke::new(2.0, rim));
                ui.painter().text(middle, Align2::CENTER_CENTER, seat + 1, bold(28.0), ink);
            }
        }
        if let Some(refusal) = &status.refusal {
            ui.label(body(&format!("A player could not join: {refusal}.")).color(BAD));
        }
        ui.add_space(10.0);
        ui.horizontal(|ui| menu.show(ui, BUTTON, &[("Cancel", Action::Launcher)], steps)).inner
    });
    chosen.or(steps.contains(&Nav::Back).then_some(Action::Launcher))
}

pub fn other_players(ui: &Ui, info: &RunInfo, seats: &Seats) {
    if let Some(Network::Playing(peers)) = &info.network {
        pings(ui, peers);
    }
    let players = info.progress.viewers.len();
    let panes = crate::shape::panes(ui, players).enumerate();
    let needs_pad = |seat| players > 1 && info.progress.is_live && seats.has_pad(seat).is_none();
    for (seat, pane) in panes.filter(|(seat, _)| needs_pad(*seat)) {
        let middle = pane.lerp_inside(vec2(0.5, 0.42));
        let player = format!("Player {}", seat + 1);
        theme::badge(
            ui.painter(),
            middle,
            &player,
            "Press a button on a pad, or pause to share the keys",
        );
    }
}

fn pings(ui: &Ui, peers: &[Peer]) {
    let (painter, screen) = (ui.painter(), ui.max_rect());
    for (row, peer) in peers.iter().enumerate() {
        let ping = peer.ping.map(|ping| ping.as_millis()).filter(|_| !peer.is_awaited);
        let color = match ping {
            Some(..=GOOD_PING) => GOOD,
            Some(..=FAIR_PING) => ACCENT,
            _ => BAD,
        };
        let right = screen.right_center() + vec2(-10.0, 26.0 * row as f32 - 26.0);
        let pill = Align2::RIGHT_CENTER.anchor_size(right, vec2(104.0, 22.0));
        painter.rect_filled(pill, 11.0, NIGHT.gamma_multiply(0.7));
        let (inner, name) = (pill.shrink(10.0), format!("P{}", peer.seat + 1));
        painter.text(inner.left_center(), Align2::LEFT_CENTER, name, bold(13.0), TEXT);
        let words = ping.map_or("…".into(), |ping| format!("{ping} ms"));
        let font = FontId::proportional(13.0);
        painter.text(inner.right_center(), Align2::RIGHT_CENTER, words, font, color);
    }
    if let Some(peer) = peers.iter().find(|peer| peer.is_awaited) {
        let words = format!("Waiting for player {}", peer.seat + 1);
        let centre = screen.center() - vec2(0.0, 110.0);
        theme::badge(painter, centre, &words, "The game goes on in a moment");
    }
}
