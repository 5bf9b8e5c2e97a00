//! The lines of an OBJ or MTL file.

use crate::fault::{Fault, malformed, shortened};

pub(super) struct Statement<'a> {
    /// Where it starts, from 1.
    pub line: usize,
    /// In small letters.
    pub keyword: &'a str,
    pub rest: &'a str,
}

/// Calls `read` with each statement, with continued lines joined and comments left out.
pub(super) fn each(
    text: &str,
    mut read: impl FnMut(Statement) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut lines = text.lines().map(uncommented).zip(1..);
    let mut joined = String::new();
    while let Some((mut words, line)) = lines.next() {
        joined.clear();
        while let Some(start) = words.strip_suffix('\\') {
            joined.extend([start, " "]);
            words = lines.next().map_or("", |(next, _)| next);
        }
        joined.push_str(words);
        let end = joined.find(char::is_whitespace).unwrap_or(joined.len());
        joined[..end].make_ascii_lowercase();
        read(Statement { line, keyword: &joined[..end], rest: joined[end..].trim() })?;
    }
    Ok(())
}

/// Names hold this sign too, as in 3ds Max's `Material #25`, so here it starts a comment only
/// after a space and before something other than a digit.
fn uncommented(line: &str) -> &str {
    // Files that were joined end to end have a byte-order mark at the start of a later line.
    let line = line.trim_start_matches('\u{feff}').trim();
    let starts_comment = |at: &usize| {
        let is_number = line[at + 1..].starts_with(|next: char| next.is_ascii_digit());
        *at == 0 || (line[..*at].ends_with(char::is_whitespace) && !is_number)
    };
    let comment = line.match_indices('#').map(|(at, _)| at).find(starts_comment);
    line[..comment.unwrap_or(line.len())].trim_end()
}

impl Statement<'_> {
    /// For a statement that holds no name.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.rest.split('#').next().unwrap_or_default().split_whitespace()
    }

    /// The first `N` numbers, with zeros for those that are absent, and how many there were.
    pub fn numbers<const N: usize>(&self, least: usize) -> Result<([f32; N], usize), Fault> {
        let (line, mut numbers, mut count) = (self.line, [0.0; N], 0);
        for (word, number) in self.words().zip(&mut numbers) {
            *number = word.parse().map_err(|_| {
                let hint = if word.contains(',') { "; write decimals with a point" } else { "" };
                malformed!("line {line} has \"{}\", which is not a number{hint}", shortened(word))
            })?;
            count += 1;
        }
        if count < least {
            let keyword = self.keyword;
            return Err(malformed!(
                "line {line} has {count} of the {least} numbers that \"{keyword}\" needs"
            ));
        }
        Ok((numbers, count))
    }
}
