//! Text files in which each line is a keyword and its values, such as a game's stages.
//!
//! ```
//! use plugin_api::{lines, prelude::*};
//!
//! #[derive(Default)]
//! struct Stage { name: String, coins: Vec<Vec3> }
//!
//! fn parse(text: &str) -> Result<Stage, String> {
//!     let mut stage = Stage::default();
//!     lines::read(text, |line| {
//!         match line.keyword() {
//!             "name" => stage.name = line.rest("a name")?,
//!             "coin" => stage.coins.push(line.vec3("a coordinate", -99.0..=99.0)?),
//!             _ => return Err(line.unknown(&["name", "coin"])),
//!         }
//!         Ok(())
//!     })?;
//!     Ok(stage)
//! }
//!
//! assert_eq!(parse("name The reef\ncoin 1 2 3  # by the door")?.coins, [vec3(1.0, 2.0, 3.0)]);
//! assert!(parse("\ncoin 1 2").is_err_and(|error| error.starts_with("line 2: a coordinate is missing")));
//! # fn run(ctx: &mut Context) {
//! let stage = ctx.assets().parsed("reef.stage", parse);
//! # }
//! # Ok::<(), String>(())
//! ```

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::str::{FromStr, SplitWhitespace};

use glam::Vec3;

use crate::Assets;

/// Calls `take` for each line that is not blank. `#` begins a comment.
///
/// An error gains the line's number. It is an error too if `take` leaves a word unread.
pub fn read(
    text: &str,
    mut take: impl FnMut(&mut Line) -> Result<(), String>,
) -> Result<(), String> {
    read_each(text, &mut take)
}

fn read_each(
    text: &str,
    take: &mut dyn FnMut(&mut Line) -> Result<(), String>,
) -> Result<(), String> {
    for (number, text) in (1..).zip(text.lines()) {
        let mut words = text.split('#').next().unwrap_or_default().split_whitespace();
        let Some(keyword) = words.next().map(str::to_lowercase) else { continue };
        let mut line = Line { number, keyword: &keyword, words };
        take(&mut line)
            .and_then(|()| line.end())
            .map_err(|cause| format!("line {number}: {cause}"))?;
    }
    Ok(())
}

/// One line of a file. Its values are read in order, and `what` names each in an error.
pub struct Line<'a> {
    number: usize,
    keyword: &'a str,
    words: SplitWhitespace<'a>,
}

impl<'a> Line<'a> {
    /// The line's first word, in lower case.
    pub fn keyword(&self) -> &'a str {
        self.keyword
    }

    /// Which line of the file this is, counting from 1.
    pub fn line_number(&self) -> usize {
        self.number
    }

    /// Whether the line has another value.
    pub fn has_more(&self) -> bool {
        self.words.clone().next().is_some()
    }

    /// The next value, as it was typed.
    pub fn word(&mut self, what: &str) -> Result<&'a str, String> {
        self.words.next().ok_or_else(|| format!("{what} is missing after `{}`", self.keyword))
    }

    /// All the words that are left, of which there must be one.
    pub fn rest(&mut self, what: &str) -> Result<String, String> {
        let first = self.word(what)?.to_string();
        Ok(self.words.by_ref().fold(first, |text, word| text + " " + word))
    }

    /// The next value, as a number of the range's type.
    pub fn number<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, String>
    where
        T: FromStr + PartialOrd + Display,
    {
        let word = self.word(what)?;
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (from, to) = range.into_inner();
            let span = match "0.5".parse::<T>() {
                Ok(_) => format!("a number from {from} to {to}, with a point for decimals"),
                Err(_) => format!("a whole number from {from} to {to}"),
            };
            format!("{what} is {span}, not \"{word}\"")
        })
    }

    /// The next three values, each in the range.
    pub fn vec3(&mut self, what: &str, range: RangeInclusive<f32>) -> Result<Vec3, String> {
        let mut next = || self.number(what, range.clone());
        Ok(Vec3::new(next()?, next()?, next()?))
    }

    /// What the next value stands for, whatever its letter case.
    pub fn choice<T: Copy>(&mut self, what: &str, choices: &[(&str, T)]) -> Result<T, String> {
        let word = self.word(what)?;
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|(_, value)| *value).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
            format!("{what} cannot be \"{word}\"; it is one of: {}", names.join(", "))
        })
    }

    /// The error for a line whose keyword is none of these.
    pub fn unknown(&self, keywords: &[&str]) -> String {
        format!("a line cannot begin with \"{}\"; use: {}", self.keyword, keywords.join(", "))
    }

    fn end(&mut self) -> Result<(), String> {
        match self.words.next() {
            Some(word) => Err(format!("\"{word}\" is one value too many for `{}`", self.keyword)),
            None => Ok(()),
        }
    }
}

impl Assets {
    /// What `parse` makes of a text file, which it reads only once. See [`lines`](crate::lines).
    ///
    /// A missing file or an error stops the game, and names the file. Under `cabinet dev` the game
    /// goes on with the file as it was.
    #[track_caller]
    pub fn parsed<T: 'static>(
        &self,
        file: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Rc<T> {
        let result = self.memo(file, || match self.text(file) {
            Some(text) => parse(&text).map(Rc::new),
            None => Err("it cannot be read".into()),
        });
        match &*result {
            Ok(value) => value.clone(),
            Err(cause) => panic!("{file}: {cause}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Vec<String>, String> {
        let mut values = Vec::new();
        read(text, |line| {
            values.push(match line.keyword() {
                "name" => line.rest("a name")?,
                "at" => line.vec3("a coordinate", -9.0..=9.0)?.to_string(),
                "count" => line.number("a count", 0..=200_usize)?.to_string(),
                "sky" => line.choice("the sky", &[("dusk", 1), ("frost", 2)])?.to_string(),
                _ => return Err(line.unknown(&["name", "at", "count", "sky"])),
            });
            Ok(())
        })?;
        Ok(values)
    }

    #[test]
    fn a_file_as_people_type_it_reads_like_a_clean_one() {
        let typed = "\n# mine\n\tNAME  Big  Top # really\r\nSky FROST\n\nAt\t+1 -2.0 .5 \ncount 07";
        assert_eq!(parse(typed).unwrap(), ["Big Top", "2", "[1, -2, 0.5]", "7"]);
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (line, cause) in [
            ("at 1 2", "a coordinate is missing after `at`"),
            ("at 1 2 3 4", "\"4\" is one value too many for `at`"),
            ("at 1,5 2 3", "a number from -9 to 9, with a point for decimals, not \"1,5\""),
            ("at 1 nan 3", "not \"nan\""),
            ("count 1.5", "a count is a whole number from 0 to 200, not \"1.5\""),
            ("count 201", "not \"201\""),
            ("sky plaid", "the sky cannot be \"plaid\"; it is one of: dusk, frost"),
            ("name # none", "a name is missing"),
            ("rocks 3", "cannot begin with \"rocks\"; use: name, at, count, sky"),
        ] {
            let error = parse(&format!("count 1\n\n{line}")).unwrap_err();
            assert!(error.starts_with("line 3: ") && error.contains(cause), "{error}");
        }
    }
}
