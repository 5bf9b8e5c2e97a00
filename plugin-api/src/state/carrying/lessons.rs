//! What is learned about a changed type while carrying a state over to it.
//!
//! A type shows what it will not accept only by failing, and a failed read cannot be resumed. So
//! each failure is noted against its place in the type, and the read starts again.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt::Write;
use std::rc::Rc;

use crate::state::Value;
use crate::state::error::Problem;
use crate::wire::{Reset, ResetCause};

/// Past this many refused values at one place, every old value there is given up.
const MAX_REFUSALS: usize = 32;
/// How many neutral values are tried at one place.
const MAX_NEUTRALS: usize = 4;

/// One step from a value to a part of it. All the items of a list share a step.
#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Root,
    Field(&'a str),
    Index(usize),
    Each,
    Key,
    /// An enum and its variant.
    Variant(&'a str, &'a str),
}

/// A place in a type.
#[derive(Clone, Copy)]
pub(super) struct Path<'a> {
    parent: Option<&'a Path<'a>>,
    step: Step<'a>,
    hash: u64,
    pub depth: usize,
}

impl<'a> Path<'a> {
    pub const ROOT: Self = Self { parent: None, step: Step::Root, hash: 0, depth: 0 };

    pub fn join(&'a self, step: Step<'a>) -> Self {
        let mix =
            |hash: u64, part: u64| (hash.rotate_left(5) ^ part).wrapping_mul(0x517c_c1b7_2722_0a95);
        let hash = match step {
            Step::Field(name) | Step::Variant(_, name) => {
                name.bytes().map(u64::from).fold(mix(self.hash, 1), mix)
            }
            Step::Index(index) => mix(mix(self.hash, 2), index as u64),
            Step::Root | Step::Each => mix(self.hash, 3),
            Step::Key => mix(self.hash, 4),
        };
        Self { parent: Some(self), step, hash, depth: self.depth + 1 }
    }

    /// How many values of this enum the place lies inside.
    pub fn nesting(&self, name: &str) -> usize {
        let here = matches!(self.step, Step::Variant(owner, _) if owner == name);
        usize::from(here) + self.parent.map_or(0, |parent| parent.nesting(name))
    }

    fn spell(&self) -> String {
        let mut text = self.parent.map(Self::spell).unwrap_or_default();
        let dot = if text.is_empty() { "" } else { "." };
        let _ = match self.step {
            Step::Root => Ok(()),
            Step::Field(name) | Step::Variant(_, name) => write!(text, "{dot}{name}"),
            Step::Index(index) => write!(text, "{dot}{index}"),
            Step::Each => write!(text, "[]"),
            Step::Key => write!(text, " (keys)"),
        };
        text
    }
}

/// What is known of one place.
#[derive(Clone, Default)]
pub(super) struct Lesson {
    /// Fields that have no default, so need a value even where no state has one.
    pub required: Vec<&'static str>,
    /// Fields that the old state has under an alias.
    pub aliased: Vec<&'static str>,
    refused: Vec<Value>,
    refuses_fresh: bool,
    /// How many neutral values have been refused.
    pub neutral: usize,
}

impl Lesson {
    pub fn takes_old(&self, value: &Value) -> bool {
        self.refused.len() <= MAX_REFUSALS
            && !self.refused.iter().any(|refused| identical(refused, value))
    }

    pub fn takes_fresh(&self) -> bool {
        !self.refuses_fresh
    }
}

/// Unlike `==`, this finds a NaN equal to itself.
fn identical(a: &Value, b: &Value) -> bool {
    let bytes = |value| {
        let mut bytes = Vec::new();
        let _ = rmpv::encode::write_value(&mut bytes, value);
        bytes
    };
    a == b || bytes(a) == bytes(b)
}

#[derive(Default)]
pub struct Lessons {
    /// An exact restore learns nothing: its first failure is final.
    pub open: bool,
    places: RefCell<HashMap<u64, Rc<Lesson>>>,
    resets: RefCell<HashMap<u64, Reset>>,
    /// How many old values have not fitted, counting each item of a list.
    pub misfits: Cell<usize>,
}

impl Lessons {
    pub fn open() -> Self {
        Self { open: true, ..Self::default() }
    }

    pub(super) fn at(&self, path: &Path<'_>) -> Option<Rc<Lesson>> {
        self.places.borrow().get(&path.hash).cloned()
    }

    pub(super) fn note(&self, path: &Path<'_>, cause: ResetCause) {
        self.misfits.set(
            self.misfits.get()
                + usize::from(matches!(cause, ResetCause::Unfit | ResetCause::Rounded)),
        );
        self.resets.borrow_mut().entry(path.hash).or_insert_with(|| {
            let field = if path.depth == 0 { "the whole state".into() } else { path.spell() };
            Reset { field, cause }
        });
    }

    pub fn take_resets(&self) -> Vec<Reset> {
        let mut resets: Vec<Reset> = self.resets.take().into_values().collect();
        resets.sort();
        resets
    }

    /// Returns false if nothing is left to try at this place.
    pub(super) fn learn(
        &self,
        path: &Path<'_>,
        problem: &Problem,
        old: Option<&Value>,
        has_fresh: bool,
    ) -> bool {
        if !self.open {
            return false;
        }
        let mut places = self.places.borrow_mut();
        let lesson = Rc::make_mut(places.entry(path.hash).or_default());
        match (problem, old) {
            (Problem::MissingField(name), _) if !lesson.required.contains(name) => {
                lesson.required.push(name)
            }
            (Problem::DuplicateField(name), _) if !lesson.aliased.contains(name) => {
                lesson.aliased.push(name)
            }
            (_, Some(old)) if lesson.takes_old(old) => lesson.refused.push(old.clone()),
            _ if has_fresh && lesson.takes_fresh() => lesson.refuses_fresh = true,
            _ if lesson.neutral < MAX_NEUTRALS => lesson.neutral += 1,
            _ => return false,
        }
        true
    }
}
