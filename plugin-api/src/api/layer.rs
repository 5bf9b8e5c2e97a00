/// One of 32 groups of colliders, which others can ignore. A collider starts in layer 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layer(pub(crate) u32);

impl Layer {
    /// The layer with this number, from 0 to 31.
    pub const fn new(number: u32) -> Self {
        assert!(number < 32, "layers are numbered 0 to 31");
        Self(1 << number)
    }
}
