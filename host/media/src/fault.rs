/// Why a file cannot be loaded. Each reads as the end of `cannot load "name": …`.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("there is no such file{}", suggestion(.nearest))]
    Missing { nearest: Vec<String> },
    #[error("the path leads out of the assets folder; move the file into that folder")]
    Outside,
    #[error("it is not a file")]
    NotAFile,
    #[error("the file is empty")]
    Empty,
    #[error("{0}")]
    Unreadable(#[from] std::io::Error),
    #[error("it has {count} {unit}, but the limit is {most}")]
    TooLarge { count: u64, most: u64, unit: &'static str },
    #[error("{0}")]
    Malformed(String),
    #[error("in \"{name}\", {cause}")]
    Within { name: String, cause: Box<Fault> },
    #[error("it is damaged in a way that stopped its decoder; save it again")]
    DecoderPanicked,
}

impl Fault {
    /// Blames another file, which the asset needs.
    pub fn within(self, name: &str) -> Self {
        Self::Within { name: shortened(name), cause: Box::new(self) }
    }
}

/// A [`Fault::Malformed`], from the arguments of `format!`.
macro_rules! malformed {
    ($($words:tt)*) => { $crate::fault::Fault::Malformed(format!($($words)*)) };
}
pub(crate) use malformed;

fn suggestion(nearest: &[String]) -> String {
    match nearest {
        [] => String::new(),
        names => format!("; did you mean \"{}\"?", names.join("\" or \"")),
    }
}

/// Words from a file or a game, made fit to quote in a message.
pub(crate) fn shortened(words: &str) -> String {
    const MOST_CHARACTERS: usize = 160;
    let mut letters = words.chars().map(|letter| if letter.is_control() { '?' } else { letter });
    let start: String = letters.by_ref().take(MOST_CHARACTERS).collect();
    if letters.next().is_some() { start + "…" } else { start }
}
