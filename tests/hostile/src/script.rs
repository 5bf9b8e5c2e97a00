//! What the puppet is to do in one call, and the ways to spoil that.

use rmpv::Value;

use crate::dice::Dice;

/// Where the puppet keeps its script.
const ADDRESS: usize = 64;
const WORDS: [&str; 20] = [
    "",
    "../x",
    "/",
    "a\u{1b}[2J",
    "é\0",
    "Won",
    "Lost",
    "Mirror",
    "Glass",
    "Halo",
    "Ribbon",
    "Line",
    "InFront",
    "InMirrors",
    "ship.obj",
    "sprout.glb",
    "lava.glsl",
    "coin.png",
    "chime.wav",
    "level",
];
const WHOLE_NUMBERS: [u64; 10] =
    [0, 1, 2, 5, 64, 70_000, i32::MAX as u64, u32::MAX as u64, 1 << 41, u64::MAX];
const FRACTIONS: [f32; 10] =
    [f32::NAN, f32::INFINITY, f32::MIN, -1.0, 0.0, 1e-30, 0.5, 1e5, 9e8, 1e30];

/// In the puppet's order.
#[derive(Clone, Copy)]
pub enum Import {
    Enter,
    Store,
    Set,
    Contacts,
    Cast,
    Detours,
    Request,
}

#[derive(Clone)]
pub enum Argument {
    Number(u32),
    /// These two are passed as an address and a length.
    Message(Vec<u8>),
    Records(Vec<u8>),
}

#[derive(Default)]
pub struct Script {
    pub orders: Vec<(Import, Vec<Argument>)>,
    pub results: Vec<Argument>,
}

impl Script {
    /// As the puppet reads it. `dice` may change any value, record, address or length.
    pub fn spoiled(mut self, dice: &mut Dice) -> Vec<u8> {
        let mut is_raw = false;
        while let kind @ 224.. = dice.byte() {
            let of_orders = self.orders.iter_mut().flat_map(|(_, arguments)| arguments);
            let mut parts: Vec<&mut Argument> = match kind {
                252.. => {
                    is_raw = true;
                    continue;
                }
                244.. => of_orders.collect(),
                _ => self.results.iter_mut().collect(),
            };
            let part = dice.below(parts.len());
            match parts.get_mut(part) {
                Some(Argument::Number(number)) => *number = dice.word(),
                Some(Argument::Message(bytes)) => spoil_message(bytes, dice),
                Some(Argument::Records(bytes)) => spoil_records(bytes, dice),
                None => {}
            }
        }
        let (mut head, data) = self.laid_out();
        if is_raw {
            let word = 1 + dice.below(head.len() - 1);
            head[word] = dice.pick(&[dice.0.len() as u32, head[word] + 1, 7, 8, 1 << 24, u32::MAX]);
        }
        [bytemuck::cast_slice(&head), &data[..]].concat()
    }

    fn laid_out(self) -> (Vec<u32>, Vec<u8>) {
        let (start, mut data) = (ADDRESS + 20 + 24 * self.orders.len(), Vec::new());
        let mut words = |arguments: Vec<Argument>, count: usize| {
            let mut words = Vec::new();
            for argument in arguments {
                match argument {
                    Argument::Number(number) => words.push(number),
                    Argument::Message(bytes) | Argument::Records(bytes) => {
                        data.resize((start + data.len()).next_multiple_of(8) - start, 0);
                        words.extend([start + data.len(), bytes.len()].map(|it| it as u32));
                        data.extend(bytes);
                    }
                }
            }
            words.resize(count, 0);
            words
        };
        let mut head = [vec![self.orders.len() as u32], words(self.results, 4)].concat();
        for (import, arguments) in self.orders {
            head.push(import as u32);
            head.extend(words(arguments, 5));
        }
        (head, data)
    }
}

fn spoil_records(bytes: &mut [u8], dice: &mut Dice) {
    let words = bytes.as_chunks_mut::<4>().0;
    if let Some(word) = words.get_mut(dice.below(words.len())) {
        *word = if dice.byte() < 200 { dice.pick(&FRACTIONS).to_bits() } else { dice.word() }
            .to_le_bytes();
    }
}

fn spoil_message(bytes: &mut Vec<u8>, dice: &mut Dice) {
    let Ok(mut value) = rmpv::decode::read_value(&mut &bytes[..]) else { return };
    spoil_value(&mut value, dice);
    bytes.clear();
    rmpv::encode::write_value(bytes, &value).unwrap();
}

fn spoil_value(value: &mut Value, dice: &mut Dice) {
    match (dice.byte(), value) {
        (250.., value) => *value = any_value(dice),
        (236.., Value::Array(items)) if !items.is_empty() => {
            let length = dice.pick(&[0, 1, items.len() + 1, 5, 70, 300]);
            items.resize(length, items[0].clone());
        }
        (236.., Value::Map(entries)) if !entries.is_empty() => {
            _ = entries.remove(dice.below(entries.len()))
        }
        (_, Value::Array(items)) if !items.is_empty() => {
            let item = dice.below(items.len());
            spoil_value(&mut items[item], dice);
        }
        (_, Value::Map(entries)) if !entries.is_empty() => {
            let entry = dice.below(entries.len());
            spoil_value(&mut entries[entry].1, dice);
        }
        (200.., Value::Binary(bytes)) => bytes.truncate(dice.below(bytes.len())),
        (_, Value::Binary(bytes)) => spoil_records(bytes, dice),
        (_, Value::Boolean(flag)) => *flag = !*flag,
        (_, Value::F32(number)) => *number = dice.pick(&FRACTIONS),
        (_, value @ Value::Integer(_)) => *value = whole_number(dice),
        (_, value @ Value::String(_)) => *value = dice.pick(&WORDS).into(),
        (_, value) => *value = any_value(dice),
    }
}

fn whole_number(dice: &mut Dice) -> Value {
    match dice.byte() {
        0..150 => dice.pick(&WHOLE_NUMBERS).into(),
        150..200 => dice.pick(&[-1, i64::from(i32::MIN), i64::MIN, i64::MAX]).into(),
        _ => dice.byte().into(),
    }
}

fn any_value(dice: &mut Dice) -> Value {
    match dice.below(7) {
        0 => Value::Nil,
        1 => whole_number(dice),
        2 => dice.pick(&FRACTIONS).into(),
        3 => dice.pick(&WORDS).into(),
        4 => Value::Array(vec![any_value(dice); dice.below(5)]),
        5 => Value::Map(Vec::new()),
        _ => Value::Map(vec![(any_value(dice), any_value(dice))]),
    }
}
