//! TOML as people type it. A value that lacks its quotes is given them, and any other line that
//! TOML refuses becomes a comment, so that one slip costs one line.

use toml_edit::{DocumentMut, TomlError, Value};

use crate::file::Unreadable;

/// A file with more slips than this, or that takes more parsing to mend, is damaged.
const MAX_SLIPS: usize = 200;
const MAX_PARSED_BYTES: usize = 2 << 20;
const LEFT_OUT: &str = "# left out: ";

#[derive(Default)]
pub struct TypedToml {
    pub document: DocumentMut,
    /// A message for each line that was left out.
    pub slips: Vec<String>,
    /// The ends of lines that are not UTF-8, as they were read and as they are written back.
    garbled: Vec<(String, Vec<u8>)>,
}

impl From<DocumentMut> for TypedToml {
    fn from(document: DocumentMut) -> Self {
        Self { document, ..Self::default() }
    }
}

impl TypedToml {
    pub fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        let mut lines = Lines { all: text.lines().map(Into::into).collect(), parsed_bytes: 0 };
        let mut slips = Vec::new();
        let document = loop {
            match lines.parse(lines.all.len())? {
                Ok(document) => break document,
                Err(error) if slips.len() >= MAX_SLIPS => return Err(Unreadable::damaged(error)),
                Err(error) => slips.extend(lines.mend(&error)?),
            }
        };
        let ends = bytes.split(|byte| b"\r\n".contains(byte)).map(|line| {
            line[line.iter().position(|byte| *byte == b'#').unwrap_or(0)..].trim_ascii_end()
        });
        let garbled = ends.filter(|end| str::from_utf8(end).is_err()).take(MAX_SLIPS);
        let garbled = garbled.map(|end| (String::from_utf8_lossy(end).into(), end.into()));
        Ok(Self { document, slips, garbled: garbled.collect() })
    }

    pub fn write(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for line in self.document.to_string().lines() {
            let mut ends = self.garbled.iter();
            let found = ends
                .find_map(|(read, typed)| Some((line.trim_end().strip_suffix(read)?, &typed[..])));
            let (start, end) = found.unwrap_or((line, &[]));
            bytes.extend([start.as_bytes(), end, b"\n"].concat());
        }
        bytes
    }
}

struct Lines {
    all: Vec<String>,
    parsed_bytes: usize,
}

impl Lines {
    /// Parses the first so many.
    fn parse(&mut self, count: usize) -> Result<Result<DocumentMut, TomlError>, Unreadable> {
        let text: String = self.all[..count].iter().flat_map(|line| [line, "\n"]).collect();
        self.parsed_bytes += text.len();
        if self.parsed_bytes > MAX_PARSED_BYTES {
            return Err(Unreadable::damaged("too many of its lines are not TOML"));
        }
        Ok(text.parse())
    }

    /// Mends the line that has caused an error. Returns a message if it had to be left out.
    fn mend(&mut self, error: &TomlError) -> Result<Option<String>, Unreadable> {
        // A bracket that is never closed is noticed only some lines later.
        let mut at = self.line_at(error.span().map_or(usize::MAX, |span| span.start));
        while self.parse(at)?.is_err() {
            at -= 1;
        }
        let typed = self.all[at].clone();
        if let Some(quoted) = quoted(&typed) {
            self.all[at] = quoted;
            if self.parse(at + 1)?.is_ok() {
                return Ok(None);
            }
        }
        self.all[at] = format!("{LEFT_OUT}{typed}");
        self.parse(at + 1)?.map_err(|_| Unreadable::damaged(error))?;
        // The lines of a table would otherwise join the one before.
        let is_heading = |line: &str| line.trim_start().starts_with('[');
        let mut extent = "is";
        if is_heading(&typed) {
            extent = "is, with the lines under it,";
            let under = self.all[at + 1..].iter_mut().take_while(|line| !is_heading(line));
            for line in under.filter(|line| !line.trim().is_empty() && !line.starts_with('#')) {
                line.insert_str(0, LEFT_OUT);
            }
        }
        let is_repeated = typed.parse::<DocumentMut>().is_ok();
        let cause = if is_repeated { "it repeats an earlier one" } else { "it cannot be read" };
        Ok(Some(format!("line {} {extent} left out, as {cause}\n{}", at + 1, typed.trim())))
    }

    fn line_at(&self, offset: usize) -> usize {
        let mut end = 0;
        let holds_offset = |line: &String| {
            end += line.len() + 1;
            end > offset
        };
        self.all.iter().position(holds_offset).unwrap_or(self.all.len() - 1)
    }
}

/// The line with quotes round its value, if that is a bare word or number.
fn quoted(line: &str) -> Option<String> {
    let (key, rest) = line.split_once('=')?;
    let value = rest.split('#').next()?.trim_end();
    let (word, remark) = (value.trim_start(), &rest[value.len()..]);
    let is_bare = !word.is_empty() && !word.contains(['"', '\'', '[', '{']);
    is_bare.then(|| format!("{key}= {}{remark}", Value::from(word)))
}
