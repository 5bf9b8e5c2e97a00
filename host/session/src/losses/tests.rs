use std::collections::{BTreeMap, HashMap, HashSet};

use glam::{Quat, Vec2, Vec3};
use plugin_api::state::{carry, to_tree};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::*;

macro_rules! states {
    ($($item:item)*) => {$(#[derive(Serialize, Deserialize)] $item)*};
}

states! {
    struct Holder<T> { it: T }
    enum Mood { Calm, Hurt(u8), Dazed { ticks: u8 } }
    enum BareMood { Calm, Hurt, Dazed }
}

/// The fields that are cut when a value is carried over into the type of `fresh`.
fn cut<T: Serialize + DeserializeOwned>(old: impl Serialize, fresh: T) -> Vec<String> {
    let (old, fresh) = (to_tree(&Holder { it: old }).unwrap(), to_tree(&Holder { it: fresh }));
    let (new, resets) = carry(&old, &fresh.unwrap(), &|it| Holder::<T>::deserialize(it)).unwrap();
    find(&old, &to_tree(&new).unwrap(), &resets)
}

#[test]
fn a_value_that_arrives_in_part_is_named() {
    for named in [
        cut(vec![1, 2, 3, 4, 5], [0; 3]),
        cut(Vec3::ONE, Vec2::ZERO),
        cut((1, "a", 2.5), (0, String::new())),
        cut(Mood::Hurt(42), BareMood::Calm),
        cut(Mood::Dazed { ticks: 3 }, BareMood::Calm),
        cut(vec![5, 5, 5], HashSet::<i32>::new()),
        cut(Quat::IDENTITY, Vec3::ZERO),
        cut(16_777_217, 0.0_f32),
        cut(0.1_f64, 0.0_f32),
        cut(Some(Vec3::ONE), Some(Vec2::ZERO)),
    ] {
        assert_eq!(named, ["it"]);
    }
}

#[test]
fn a_loss_is_named_once_however_deep_it_lies() {
    let old = vec![BTreeMap::from([(1, Holder { it: Vec3::X })])];
    let fresh = Vec::<BTreeMap<u8, Holder<Vec2>>>::new();
    assert_eq!(cut(old, fresh), ["it[][].it"]);
    assert_eq!(cut(vec![Vec3::X; 500], vec![Vec2::X]), ["it[]"]);
    let cells = BTreeMap::from([((1, 2, 3), 'a'), ((4, 5, 6), 'b')]);
    assert_eq!(cut(cells, BTreeMap::<(u8, u8), char>::new()), ["it (keys)"]);
}

#[test]
fn a_field_that_a_tagged_type_drops_is_named() {
    states! {
        #[serde(tag = "kind")] enum Shot { Laser { heat: u8, range: u8 } }
        #[serde(tag = "kind")] enum NewShot { Laser { heat: u8 } }
    }
    assert_eq!(cut(Shot::Laser { heat: 1, range: 9 }, NewShot::Laser { heat: 0 }), ["it.range"]);
}

#[test]
fn what_arrives_whole_or_was_named_by_the_game_is_not_named() {
    states! {
        struct Old { hp: u8, gone: u8, speed: f32 }
        struct New { speed: i32, #[serde(alias = "hp")] health: u8, armour: u8 }
    }
    let old = || Old { hp: 7, gone: 1, speed: 1.5 };
    for named in [
        cut(vec![3, 1, 2], BTreeSet::<u8>::new()),
        cut(vec!["b", "a"], HashSet::<String>::new()),
        cut(Vec2::ONE, Vec3::ZERO),
        cut((0.1_f32, f32::NAN, 7, true, 2.0), (0.0_f64, 0.0_f64, 0.0_f32, 0, 0)),
        cut((Some(None::<u8>), 4), (None::<Option<u64>>, None::<u8>)),
        cut(BareMood::Hurt, Mood::Calm),
        cut(vec![old(), old()], Vec::<New>::new()),
        cut(HashMap::from([("a", old())]), BTreeMap::<String, New>::new()),
        cut((1, (300, "a")), (0, (0_u8, 0))),
        cut(BTreeMap::from([(1, 1), (300, 2)]), HashMap::<u8, u8>::new()),
        cut(BTreeMap::from([((1, 2), 1)]), BTreeMap::<(u8, u8, u8), u8>::new()),
    ] {
        assert_eq!(named, [""; 0]);
    }
}
