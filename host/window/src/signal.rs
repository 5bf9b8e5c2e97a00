use crate::pads::PadEvent;
use crate::screen_reader::ReaderEvent;

/// What reaches the window from elsewhere.
pub enum Signal {
    /// Another thread or task has news.
    Wake,
    Pad(PadEvent),
    Reader(ReaderEvent),
    Interrupt,
}

impl From<ReaderEvent> for Signal {
    fn from(event: ReaderEvent) -> Self {
        Self::Reader(event)
    }
}
