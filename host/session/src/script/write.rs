use plugin_api::Key;
use plugin_api::abi::Input;
use plugin_api::wire::Description;

use super::{Script, menu};
use crate::devices::bits_of;

impl Script {
    /// The lines that give a player these inputs, the first of them at tick `first`.
    pub fn write_inputs(game: &Description, player: usize, first: u64, inputs: &[Input]) -> String {
        let who = if player == 0 { String::new() } else { format!("player {} ", player + 1) };
        let mut text = String::new();
        let (buttons, mut before) = (buttons(game).collect::<Vec<_>>(), Input::default());
        for (tick, now) in (first..).zip(inputs) {
            let mut line = |words: String| text += &format!("{tick:<7} {who}{words}\n");
            for &(ref name, bit) in &buttons {
                let (was, is) = (is_named(game, &before, bit), is_named(game, now, bit));
                let struck = now.struck[bit / 64] >> (bit % 64) & 1 == 1;
                match (was, is) {
                    (true, false) => line(format!("release {name}")),
                    (false, true) => line(format!("hold    {name}")),
                    (true, true) if struck => line(format!("tap     {name}")),
                    _ => {}
                }
            }
            if now.look != [0; 2] {
                line(format!("look    {} {}", now.look_degrees().x, now.look_degrees().y));
            }
            if now.wheel != 0 {
                line(format!("wheel   {}", now.wheel_notches()));
            }
            for (side, name) in ["left", "right"].into_iter().enumerate() {
                if now.stick(side) != before.stick(side) {
                    line(format!("stick   {name} {} {}", now.stick(side).x, now.stick(side).y));
                }
            }
            let pointer = now.pointer();
            if pointer != before.pointer() {
                let ray = [pointer.origin, pointer.direction].map(|it| it.to_array());
                let numbers = [&pointer.position.to_array()[..], ray.as_flattened()].concat();
                let numbers: Vec<String> = numbers.iter().map(f32::to_string).collect();
                line(format!("point   {}", numbers.join(" ")));
            }
            now.event().map(menu::write).into_iter().for_each(line);
            before = *now;
        }
        text
    }
}

/// Keys come first, as releasing one releases its controls too.
fn buttons(game: &Description) -> impl Iterator<Item = (String, usize)> {
    let keys = Key::ALL.iter().map(|key| {
        let works = bits_of(*key, game).find_map(|bit| game.controls.get(bit));
        let remark = works.map(|control| format!("  # {}", control.name)).unwrap_or_default();
        (format!("key:{}{remark}", key.name()), Input::key_bit(*key))
    });
    keys.chain(
        game.controls.iter().take(64).enumerate().map(|(bit, control)| (control.name.clone(), bit)),
    )
}

/// Whether a button is held and needs a line of its own. A held key accounts for its controls.
fn is_named(game: &Description, input: &Input, bit: usize) -> bool {
    let by_key = || {
        Key::ALL
            .iter()
            .any(|key| input.is_held(Input::key_bit(*key)) && bits_of(*key, game).any(|b| b == bit))
    };
    input.is_held(bit) && (bit >= 64 || !by_key())
}
