//! Finds what makes a saved state large. It reads the bytes alone, as a tree of them would take
//! ten times the memory.

use rmp::Marker;

/// A map with more entries than this is a collection, which is named as a whole.
const MAX_FIELDS: usize = 256;
const MAX_STEPS: usize = 8;

/// Names the field that most of a game's state is in, as `state.swarm.bodies`. Given an earlier
/// state, it names the one that has grown most since. `state` may be cut off anywhere.
pub fn heaviest_field(state: &[u8], earlier: Option<&[u8]>) -> Option<String> {
    let mut value = part(state, "game")?;
    let mut earlier = earlier.and_then(|earlier| part(earlier, "game")).unwrap_or_default();
    let mut path = String::new();
    for _ in 0..MAX_STEPS {
        let before = fields(earlier);
        let weighed = fields(value).into_iter().map(|(name, now)| {
            let then = before.iter().find(|(it, _)| *it == name).map_or(&[][..], |(_, it)| it);
            (now.len().saturating_sub(then.len()), name, now, then)
        });
        let Some((weight, name, now, then)) = weighed.max_by_key(|(weight, ..)| *weight) else {
            break;
        };
        if !path.is_empty() && 2 * weight < value.len().saturating_sub(earlier.len()) {
            break;
        }
        path = format!("{path}.{name}");
        (value, earlier) = (now, then);
    }
    (!path.is_empty()).then(|| format!("state{path}"))
}

fn part<'a>(map: &'a [u8], name: &str) -> Option<&'a [u8]> {
    fields(map).into_iter().find(|(it, _)| *it == name).map(|(_, value)| value)
}

/// A struct's fields. Any other value has none.
fn fields(mut bytes: &[u8]) -> Vec<(&str, &[u8])> {
    let count = rmp::decode::read_map_len(&mut bytes).unwrap_or(0) as usize;
    let mut fields = Vec::new();
    while fields.len() < count
        && count <= MAX_FIELDS
        && let Ok((name, rest)) = rmp::decode::read_str_from_slice(bytes)
    {
        let (value, rest) = rest.split_at(length(rest));
        fields.push((name, value));
        bytes = rest;
    }
    fields
}

/// How many values a message has, and how many of those are lists or maps.
pub fn census(bytes: &[u8]) -> (usize, usize) {
    let (mut at, mut values, mut collections) = (0_u64, 0, 0);
    while let Some(rest @ [first, ..]) = usize::try_from(at).ok().and_then(|at| bytes.get(at..)) {
        at += head(rest).0;
        values += 1;
        collections += usize::from(matches!(first, 0x80..=0x9f | 0xdc..=0xdf));
    }
    (values, collections)
}

/// How many bytes the first value takes. One that is cut off takes them all.
fn length(bytes: &[u8]) -> usize {
    let (mut at, mut waiting) = (0_u64, 1_u64);
    while waiting > 0 && at < bytes.len() as u64 {
        let (size, parts) = head(&bytes[at as usize..]);
        at += size;
        waiting = waiting - 1 + parts;
    }
    at.min(bytes.len() as u64) as usize
}

/// The size of the first value without its parts, and how many parts follow.
fn head(bytes: &[u8]) -> (u64, u64) {
    let count = |width| bytes.iter().skip(1).take(width).fold(0, |n, it| n << 8 | u64::from(*it));
    match Marker::from_u8(bytes[0]) {
        Marker::U8 | Marker::I8 => (2, 0),
        Marker::U16 | Marker::I16 => (3, 0),
        Marker::U32 | Marker::I32 | Marker::F32 => (5, 0),
        Marker::U64 | Marker::I64 | Marker::F64 => (9, 0),
        Marker::FixStr(size) => (1 + u64::from(size), 0),
        Marker::Str8 | Marker::Bin8 => (2 + count(1), 0),
        Marker::Str16 | Marker::Bin16 => (3 + count(2), 0),
        Marker::Str32 | Marker::Bin32 => (5 + count(4), 0),
        Marker::FixExt1 => (3, 0),
        Marker::FixExt2 => (4, 0),
        Marker::FixExt4 => (6, 0),
        Marker::FixExt8 => (10, 0),
        Marker::FixExt16 => (18, 0),
        Marker::Ext8 => (3 + count(1), 0),
        Marker::Ext16 => (4 + count(2), 0),
        Marker::Ext32 => (6 + count(4), 0),
        Marker::FixArray(items) => (1, items.into()),
        Marker::Array16 => (3, count(2)),
        Marker::Array32 => (5, count(4)),
        Marker::FixMap(entries) => (1, 2 * u64::from(entries)),
        Marker::Map16 => (3, 2 * count(2)),
        Marker::Map32 => (5, 2 * count(4)),
        _ => (1, 0),
    }
}
