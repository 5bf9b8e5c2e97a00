/// The last field of a struct that games make with `..`, as in `Body { spin, ..Body::at(place) }`.
///
/// `#[non_exhaustive]` would forbid that. But no game can name this type, so each must write the
/// `..`, and a later release can add a field without breaking it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoreToCome(());

impl MoreToCome {
    pub(crate) const FIELDS: Self = Self(());

    pub(crate) fn fields() -> Self {
        Self::FIELDS
    }
}
