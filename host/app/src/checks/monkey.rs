use cabinet_session::Devices;
use glam::{Vec2, Vec3, vec2};
use plugin_api::abi::Input;
use plugin_api::wire::{Description, HUD_SIZE, MenuEvent, Setup, Step};
use plugin_api::{Key, Rng};

/// Keys that games read without declaring them.
const USUAL_KEYS: [Key; 11] = [
    Key::W,
    Key::A,
    Key::S,
    Key::D,
    Key::ArrowUp,
    Key::ArrowDown,
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::Space,
    Key::Enter,
    Key::MouseLeft,
];

/// Seeded random input for each tick and player. Of several, the last leaves three quarters of the
/// way through, as one may in a network game.
pub fn inputs(game: &Description, setup: &Setup, ticks: u64) -> Vec<Vec<Input>> {
    let of = |player: u32| one_player(game, setup.seed ^ u64::from(player) << 32, ticks);
    let mut players: Vec<Vec<Input>> = (0..setup.players).map(of).collect();
    if let [_, .., last] = &mut players[..] {
        last[ticks as usize * 3 / 4..].fill(Input::gone());
    }
    (0..ticks as usize).map(|tick| players.iter().map(|inputs| inputs[tick]).collect()).collect()
}

/// Keys stay down for about half a second, so that it gets somewhere.
fn one_player(game: &Description, seed: u64, ticks: u64) -> Vec<Input> {
    let (mut rng, mut devices) = (Rng::new(!seed), Devices::default());
    let declared =
        game.controls.iter().flat_map(|control| &control.keys).filter_map(|name| Key::named(name));
    let likely: Vec<Key> = declared.chain(USUAL_KEYS).collect();
    let mut down: Vec<Key> = Vec::new();
    let (mut turn, mut in_menus) = (Vec2::ZERO, Rng::new(seed));
    let tick = |_| {
        down.extract_if(.., |_| rng.chance(1.0 / 30.0)).for_each(|key| devices.release(key));
        for (keys, chance) in [(&likely[..], 0.1), (Key::ALL, 0.15)] {
            if rng.chance(chance) {
                down.push(*rng.pick(keys));
            }
        }
        down.iter().for_each(|key| devices.press(*key));
        if rng.chance(0.05) {
            turn = vec2(rng.range(-4.0..4.0), rng.range(-2.0..2.0));
            devices.scroll(rng.range(-1..=1_i8).into());
            let position = vec2(rng.range(-0.5..0.5), rng.range(-0.5..0.5)) * HUD_SIZE;
            let direction = rng.direction() - Vec3::new(0.0, 1.0, 2.0);
            devices.point(position, Vec3::new(0.0, 5.0, 10.0), direction);
        }
        devices.turn(if game.mouse_look { turn } else { Vec2::ZERO });
        if in_menus.chance(0.2) {
            devices.menu_events.push(menu_event(&mut in_menus));
        }
        devices.take(game)
    };
    (0..ticks).map(tick).collect()
}

fn menu_event(rng: &mut Rng) -> MenuEvent {
    match rng.range(0..8) {
        0 | 1 => MenuEvent::Step(Step::Confirm),
        2 => MenuEvent::Letter(*rng.pick(&['a', 'Z', ' ', '7', 'é', 'Ж'])),
        _ => MenuEvent::Step(*rng.pick(&Step::ALL)),
    }
}
