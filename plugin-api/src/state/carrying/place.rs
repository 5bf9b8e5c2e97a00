use super::lessons::{Lessons, Path, Step};
use crate::state::error::Problem;
use crate::state::{Error, MAX_DEPTH, Value};
use crate::wire::ResetCause;

/// One place in the state, with the values that could fill it.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub old: Option<&'a Value>,
    pub(super) fresh: Option<&'a Value>,
    pub(super) path: Path<'a>,
    pub(super) lessons: &'a Lessons,
    /// Whether a place further up was reset, so that this one needs no mention.
    pub(super) reset: bool,
}

fn whole_number(value: &Value) -> Option<i128> {
    match value {
        Value::Integer(n) => n.as_i64().map(i128::from).or(n.as_u64().map(i128::from)),
        Value::F32(_) | Value::F64(_) => {
            value.as_f64().filter(|n| n.is_finite()).map(|n| n.round() as i128)
        }
        Value::Boolean(flag) => Some(i128::from(*flag)),
        _ => value.as_str()?.parse().ok(),
    }
}

/// Takes off the `{nil: x}` that marks a `Some` around something like a `None`.
fn inside_some(value: &Value) -> &Value {
    match value.as_map().map(Vec::as_slice) {
        Some([(Value::Nil, inner)]) => inner,
        _ => value,
    }
}

impl<'a> Place<'a> {
    pub fn root(old: &'a Value, fresh: Option<&'a Value>, lessons: &'a Lessons) -> Self {
        Self { old: Some(old), fresh, path: Path::ROOT, lessons, reset: false }
    }

    pub(super) fn part(
        &'a self,
        step: Step<'a>,
        old: Option<&'a Value>,
        fresh: Option<&'a Value>,
    ) -> Self {
        Self { old, fresh, path: self.path.join(step), ..*self }
    }

    pub fn check_depth(&self) -> Result<(), Error> {
        if self.path.depth > 2 * MAX_DEPTH {
            Err(Error::new("the state is nested too deeply"))
        } else {
            Ok(())
        }
    }

    pub fn learn(&self, mut error: Error) -> Error {
        if !matches!(*error.0, Problem::Learned)
            && self.lessons.learn(&self.path, &error.0, self.old, self.fresh.is_some())
        {
            *error.0 = Problem::Learned;
        }
        error
    }

    pub(super) fn note(&self, cause: ResetCause) {
        if !self.reset {
            self.lessons.note(&self.path, cause);
        }
    }

    /// Settles where this place's value comes from. In the result, `old` is that value, or `None`
    /// if it must be a neutral one.
    pub fn choose(self, fits: &dyn Fn(&Value) -> bool) -> Self {
        let lesson = self.lessons.at(&self.path);
        let fresh = self
            .fresh
            .filter(|fresh| fits(fresh) && lesson.as_ref().is_none_or(|l| l.takes_fresh()));
        if self.old.is_some_and(|old| fits(old) && lesson.as_ref().is_none_or(|l| l.takes_old(old)))
        {
            return Self { fresh, ..self };
        }
        self.note(if self.old.is_some() { ResetCause::Unfit } else { ResetCause::New });
        Self { old: fresh, fresh: None, reset: true, ..self }
    }

    /// Which neutral value to try: 0 first, then 1 for types such as `NonZero`.
    pub fn neutral(&self) -> usize {
        self.lessons.at(&self.path).map_or(0, |lesson| lesson.neutral)
    }

    pub fn integer(self, min: i128, max: i128) -> i128 {
        let chosen =
            self.choose(&|value| whole_number(value).is_some_and(|n| (min..=max).contains(&n)));
        if chosen.old.is_some_and(|value| value.as_f64().is_some_and(|n| n.fract() != 0.0)) {
            chosen.note(ResetCause::Rounded);
        }
        chosen.old.and_then(whole_number).unwrap_or_else(|| self.neutral() as i128)
    }

    pub fn unsigned_128(self) -> u128 {
        let digits = self.old.and_then(Value::as_str).and_then(|digits| digits.parse().ok());
        digits.unwrap_or_else(|| self.integer(0, i128::MAX) as u128)
    }

    pub fn single(self) -> f32 {
        self.float(f32::MAX.into()) as f32
    }

    pub fn double(self) -> f64 {
        self.float(f64::MAX)
    }

    fn float(self, max: f64) -> f64 {
        let fits = |value: &Value| value.as_f64().is_some_and(|n| !n.is_finite() || n.abs() <= max);
        self.choose(&fits).old.and_then(Value::as_f64).unwrap_or_else(|| self.neutral() as f64)
    }

    pub fn flag(self) -> bool {
        let flag =
            |value: &Value| value.as_bool().or(value.as_u64().filter(|n| *n <= 1).map(|n| n == 1));
        self.choose(&|value| flag(value).is_some()).old.and_then(flag).unwrap_or_default()
    }

    pub fn text(self) -> &'a str {
        self.choose(&Value::is_str).old.and_then(Value::as_str).unwrap_or_default()
    }

    pub fn letter(self) -> char {
        let letter = |value: &Value| value.as_str()?.parse::<char>().ok();
        self.choose(&|value| letter(value).is_some()).old.and_then(letter).unwrap_or(' ')
    }

    pub fn bytes(self) -> &'a [u8] {
        self.choose(&Value::is_bin).old.and_then(Value::as_slice).unwrap_or_default()
    }

    pub fn some(self) -> Option<Self> {
        let chosen = self.choose(&|_| true);
        let present =
            |value: Option<&'a Value>| value.filter(|value| !value.is_nil()).map(inside_some);
        Some(Self { old: Some(present(chosen.old)?), fresh: present(chosen.fresh), ..chosen })
    }

    /// Whether the old value is a `Some` that had to be marked as one.
    pub fn is_marked_some(&self) -> bool {
        self.old.is_some_and(|value| !std::ptr::eq(inside_some(value), value))
    }
}
