//! A state survives saving, and carries over into a changed type.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Debug;
use std::num::NonZeroU32;

use glam::{Quat, Vec2, Vec3};
use plugin_api::state::{self, Reader, to_bytes, to_tree};
use plugin_api::wire::ResetCause::{self, New, Removed, Rounded, Unfit};
use plugin_api::{Body, Color};
use proptest::collection::{btree_map, hash_map, vec};
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

macro_rules! states {
    ($($item:item)*) => {$(#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)] $item)*};
}

/// Straight from its bytes, which must give the same as by way of a tree.
fn restore<T: Serialize + DeserializeOwned>(value: &T) -> T {
    let read = &|reader: Reader| T::deserialize(reader);
    let exact = state::restore_exact(&to_bytes(value).unwrap(), read).unwrap();
    let by_tree = state::restore_tree(&to_tree(value).unwrap(), read).unwrap();
    let text = |value| format!("{:?}", to_tree(value).unwrap());
    assert_eq!(text(&exact), text(&by_tree));
    exact
}

fn carry<T: Serialize + DeserializeOwned>(
    old: &impl Serialize,
    fresh: &T,
) -> (T, Vec<(String, ResetCause)>) {
    let (value, resets) =
        state::carry(&to_tree(old).unwrap(), &to_tree(fresh).unwrap(), &|reader| {
            T::deserialize(reader)
        })
        .unwrap();
    (value, resets.into_iter().map(|reset| (reset.field, reset.cause)).collect())
}

#[track_caller]
fn assert_carries<T: Serialize + DeserializeOwned + PartialEq + Debug>(
    old: impl Serialize,
    fresh: T,
    expected: T,
    resets: &[(&str, ResetCause)],
) {
    let resets = resets.iter().map(|(field, cause)| (field.to_string(), *cause)).collect();
    assert_eq!(carry(&old, &fresh), (expected, resets));
}

/// One game before an edit...
mod before {
    use super::*;
    states! {
        pub struct Enemy { pub health: i32, pub name: String, pub gone: bool, pub mode: Mode }
        pub enum Mode { Idle, Chase { target: u8 }, Flee(f32), Dance }
        pub struct World { pub score: u16, pub enemies: Vec<Enemy>, pub boss: Option<Enemy>, pub rooms: BTreeMap<(i8, i8), Vec<Enemy>> }
    }
}

/// ...and after: fields and variants added, removed, reordered and retyped, at every depth.
mod after {
    use super::*;
    states! {
        pub struct Enemy { pub mode: Mode, pub armour: u8, pub name: Option<String>, pub health: f64 }
        pub enum Mode { Sleep, Flee(f32), Chase { speed: f32, target: u64 }, Idle }
        pub struct World { pub rooms: HashMap<(i32, i32), Vec<Enemy>>, pub level: u8, pub boss: Option<Enemy>, pub enemies: Vec<Enemy>, pub score: i64 }
    }
}

fn enemy() -> impl Strategy<Value = before::Enemy> {
    use before::Mode::*;
    let mode = prop_oneof![
        Just(Idle),
        Just(Dance),
        any::<u8>().prop_map(|target| Chase { target }),
        (-9.0..9.0_f32).prop_map(Flee)
    ];
    (any::<i32>(), ".{0,6}", any::<bool>(), mode)
        .prop_map(|(health, name, gone, mode)| before::Enemy { health, name, gone, mode })
}

fn world() -> impl Strategy<Value = before::World> {
    let parts = (
        any::<u16>(),
        vec(enemy(), 0..20),
        proptest::option::of(enemy()),
        btree_map(any::<(i8, i8)>(), vec(enemy(), 0..3), 0..4),
    );
    parts.prop_map(|(score, enemies, boss, rooms)| before::World { score, enemies, boss, rooms })
}

fn migrated(old: &before::Enemy, armour: u8) -> after::Enemy {
    let mode = match old.mode {
        before::Mode::Idle => after::Mode::Idle,
        before::Mode::Chase { target } => after::Mode::Chase { speed: 0.0, target: target.into() },
        before::Mode::Flee(speed) => after::Mode::Flee(speed),
        before::Mode::Dance => after::Mode::Sleep,
    };
    after::Enemy { mode, armour, name: Some(old.name.clone()), health: old.health.into() }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_same_type_restores_exactly(
        world in world(),
        awkward: (Option<Option<Option<u8>>>, Option<()>, i128, u128, char, Result<u64, i64>),
        nested in proptest::option::of(btree_map(any::<Option<bool>>(), any::<Option<u8>>(), 0..2)),
        bits: (u32, u64),
    ) {
        let value = (world, awkward, nested);
        prop_assert_eq!(&restore(&value), &value);
        prop_assert_eq!(carry(&value, &value), (value.clone(), Vec::new()));
        let floats = (f32::from_bits(bits.0), f64::from_bits(bits.1));
        prop_assert_eq!(format!("{:?}", restore(&floats)), format!("{floats:?}"));
    }

    #[test]
    fn what_the_exact_reader_takes_of_damaged_bytes_is_what_a_tree_gives(world in world(), at: usize, byte: u8) {
        let mut bytes = to_bytes(&world).unwrap();
        let (at, read) = (at % bytes.len(), &|reader: Reader| before::World::deserialize(reader));
        prop_assert_eq!(state::restore_exact(&bytes[..at], read), None);
        bytes[at] = byte;
        if let Some(exact) = state::restore_exact(&bytes, read) {
            let tree = rmpv::decode::read_value(&mut &bytes[..]).unwrap();
            prop_assert_eq!(format!("{exact:?}"), format!("{:?}", state::restore_tree(&tree, read).unwrap()));
        }
    }

    #[test]
    fn carrying_over_equals_a_migration_written_for_the_edit(old in world()) {
        let first = after::Enemy { mode: after::Mode::Sleep, armour: 5, name: None, health: 1.0 };
        let fresh = after::World { rooms: HashMap::new(), level: 1, boss: None, enemies: vec![first], score: 0 };
        let room = |((x, y), enemies): (&(i8, i8), &Vec<before::Enemy>)| (((*x).into(), (*y).into()), enemies.iter().map(|e| migrated(e, 0)).collect());
        let expected = after::World {
            rooms: old.rooms.iter().map(room).collect(),
            level: 1,
            boss: old.boss.as_ref().map(|boss| migrated(boss, 0)),
            enemies: old.enemies.iter().map(|enemy| migrated(enemy, 5)).collect(),
            score: old.score.into(),
        };
        let (carried, resets) = carry(&old, &fresh);
        prop_assert_eq!(carried, expected);
        let named = |field: &str, cause| resets.contains(&(field.into(), cause));
        prop_assert!(named("level", New));
        prop_assert_eq!(named("enemies[].armour", New), !old.enemies.is_empty());
        prop_assert_eq!(named("boss.gone", Removed), old.boss.is_some());
        prop_assert_eq!(named("boss.armour", New), old.boss.is_some());
        prop_assert_eq!(named("enemies[].mode", Unfit), old.enemies.iter().any(|enemy| enemy.mode == before::Mode::Dance));
        prop_assert!(resets.iter().all(|(field, _)| ["level", "armour", "mode", "speed", "gone"].iter().any(|end| field.ends_with(end))));
    }

    #[test]
    fn any_state_carries_into_an_unrelated_type(old in world()) {
        let fresh = (vec![Body::default()], NonZeroU32::MAX, before::Mode::Dance);
        prop_assert_eq!(carry(&(&old.boss, &old.rooms, old.score), &fresh).0, fresh);
    }

    #[test]
    fn equal_hash_collections_save_as_equal_trees(map in hash_map(any::<u16>(), any::<u8>(), 0..40)) {
        let save = || to_tree(&(map.iter().collect::<HashMap<_, _>>(), map.keys().collect::<HashSet<_>>())).unwrap();
        prop_assert_eq!(save(), save());
        prop_assert_eq!(restore(&map), map);
    }
}

#[test]
fn a_retyped_value_is_kept_if_it_fits_and_named_if_it_does_not() {
    states! { struct Metres(f32); }
    let old = (
        300_u32,
        -1,
        73.6_f32,
        2.0_f32,
        "text",
        Some(4),
        None::<u8>,
        1.5_f32,
        Vec2::new(1.0, 2.0),
        true,
    );
    let fresh = (9_u8, 9_u32, 9, 9, 9.0_f32, 9, 9, Metres(9.0), Vec3::splat(9.0), 9);
    let expected = (9, 9, 74, 2, 9.0, 4, 9, Metres(1.5), Vec3::new(1.0, 2.0, 9.0), 1);
    assert_carries(
        old,
        fresh,
        expected,
        &[("0", Unfit), ("1", Unfit), ("2", Rounded), ("4", Unfit), ("6", Unfit), ("8.2", New)],
    );
}

#[test]
fn neutral_values_are_usable_ones() {
    states! {
        struct Old { id: u8 }
        enum Expr { Sum(Box<Expr>, Box<Expr>), Zero }
        struct Grown { id: u8, turn: Quat, body: Body, count: NonZeroU32, tint: Color, pet: Option<u8>, expr: Expr }
    }
    let expr = Expr::Sum(Expr::Zero.into(), Expr::Zero.into());
    let expected = Grown {
        id: 4,
        turn: Quat::IDENTITY,
        body: Body::default(),
        count: NonZeroU32::MIN,
        tint: Color::WHITE,
        pet: None,
        expr,
    };
    assert_eq!(carry(&vec![Old { id: 4 }], &Vec::<Grown>::new()).0, [expected]);
}

#[test]
fn only_the_values_that_a_type_refuses_are_reset() {
    let count = |n| NonZeroU32::new(n).unwrap();
    assert_carries(
        vec![5, 0, 7],
        vec![count(2)],
        vec![count(5), count(2), count(7)],
        &[("[]", Unfit)],
    );
}

#[test]
fn serde_attributes_keep_their_meaning() {
    fn seven() -> u8 {
        7
    }
    states! {
        struct Old { hp: u8, #[serde(skip_serializing_if = "Option::is_none", default)] pet: Option<u8> }
        #[serde(deny_unknown_fields)]
        struct Renamed {
            #[serde(alias = "hp")] health: u8,
            #[serde(default = "seven")] luck: u8,
            #[serde(skip_serializing_if = "Option::is_none", default)] pet: Option<u8>,
        }
    }
    let (old, fresh) = (Old { hp: 42, pet: None }, Renamed { health: 100, luck: 1, pet: Some(1) });
    assert_eq!(restore(&old), old);
    assert_carries(&old, fresh, Renamed { health: 42, luck: 1, pet: None }, &[("luck", New)]);
    assert_eq!(
        carry(&vec![old], &Vec::<Renamed>::new()).0,
        [Renamed { health: 42, luck: 7, pet: None }]
    );
}

#[test]
fn flattened_and_tagged_types_restore_and_gain_fields() {
    states! {
        #[serde(tag = "kind")] enum Shot { Laser { heat: u8 } }
        #[serde(tag = "kind")] enum NewShot { Laser { heat: u8, range: u8 } }
        struct Inner { x: u8 }
        struct Flat { #[serde(flatten)] inner: Inner, shot: Shot }
        struct NewFlat { #[serde(flatten)] inner: Inner, shot: NewShot, y: u8 }
    }
    let old = Flat { inner: Inner { x: 1 }, shot: Shot::Laser { heat: 2 } };
    let new =
        |x, heat| NewFlat { inner: Inner { x }, shot: NewShot::Laser { heat, range: 8 }, y: 9 };
    assert_eq!(restore(&old), old);
    assert_eq!(carry(&old, &new(0, 0)).0, new(1, 2));
}

#[test]
fn untagged_types_restore_with_every_kind_of_value_and_skipped_fields() {
    states! {
        #[serde(untagged)]
        enum Loose {
            Nothing, Flag(bool), Whole(i64), Part(f32), Text(String), List(Vec<Loose>),
            Pet { name: Option<Option<u8>>, #[serde(skip_serializing_if = "Option::is_none")] age: Option<u8> },
        }
    }
    use Loose::*;
    let pet = Pet { name: Some(None), age: None };
    let all =
        List(vec![Nothing, Flag(true), Whole(-70_000), Whole(9), Part(0.5), Text("a".into()), pet]);
    assert_eq!(restore(&all), all);
}

#[test]
fn the_exact_reader_takes_nothing_that_another_type_wrote() {
    fn read<T: DeserializeOwned>(old: impl Serialize) -> Option<T> {
        state::restore_exact(&to_bytes(&old).unwrap(), &|reader| T::deserialize(reader))
    }
    assert_eq!(read::<((u8, u8), u8)>(((1, 2), 3)), Some(((1, 2), 3)));
    assert_eq!(read::<((u8, u8), u8)>(((1, 2, 3),)), None);
    assert_eq!((read::<u8>(300), read::<f32>(1), read::<Vec<u8>>("a")), (None, None, None));
}

#[test]
fn an_entry_whose_key_no_longer_fits_is_dropped_and_harms_no_other() {
    let old = BTreeMap::from([(0, 'a'), (7, 'b'), (300, 'c')]);
    let (carried, resets) = carry(&old, &BTreeMap::<u8, char>::new());
    assert_eq!((carried, resets.len()), (BTreeMap::from([(0, 'a'), (7, 'b')]), 1));
}

#[test]
fn nesting_is_limited_with_a_message() {
    states! { struct Link { next: Option<Box<Link>> } }
    let chain =
        |links| (0..links).fold(Link { next: None }, |next, _| Link { next: Some(next.into()) });
    assert_eq!(restore(&chain(90)), chain(90));
    assert!(to_tree(&chain(300)).unwrap_err().to_string().contains("nested over 200 deep"));
}
