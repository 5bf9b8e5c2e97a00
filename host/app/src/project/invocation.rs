//! Reads the compiler's command line from what `cargo build --verbose` says.

use std::path::PathBuf;
use std::{env, mem};

pub struct Invocation {
    pub program: PathBuf,
    pub arguments: Vec<String>,
}

impl Invocation {
    /// The one that built a crate as a game's library, unless it went through a wrapper.
    pub fn find(log: &str, crate_name: &str) -> Option<Self> {
        let start = format!(" --crate-name {crate_name} ");
        let commands = log.lines().filter_map(|line| line.trim().strip_prefix("Running `"));
        let command = commands.filter(|it| it.contains(" --crate-type cdylib "));
        let command =
            command.filter_map(|it| it.strip_suffix('`')).rfind(|it| it.contains(&start))?;
        // Cargo quotes the arguments for the user's shell, and never the program.
        let (program, arguments) = command.split_at(command.find(&start)?);
        let is_for_windows = cfg!(windows) && env::var_os("MSYSTEM").is_none();
        let arguments =
            if is_for_windows { split_for_windows(arguments) } else { shlex::split(arguments)? };
        let program = PathBuf::from(program);
        (program.is_file() || program.as_os_str() == "rustc").then_some(Self { program, arguments })
    }

    pub fn value_of(&self, flag: &str) -> Option<&str> {
        self.arguments.iter().skip_while(|it| *it != flag).nth(1).map(String::as_str)
    }
}

/// There a backslash is itself, except in a run that ends at a quotation mark.
fn split_for_windows(line: &str) -> Vec<String> {
    let (mut words, mut word) = (Vec::new(), String::new());
    let (mut is_quoted, mut backslashes) = (false, 0_usize);
    for letter in line.trim().chars() {
        match letter {
            '"' => {
                word.truncate(word.len() - backslashes.div_ceil(2));
                if backslashes.is_multiple_of(2) {
                    is_quoted = !is_quoted;
                } else {
                    word.push(letter);
                }
            }
            ' ' if !is_quoted => words.push(mem::take(&mut word)),
            _ => word.push(letter),
        }
        backslashes = if letter == '\\' { backslashes + 1 } else { 0 };
    }
    words.push(word);
    words
}

#[test]
fn arguments_are_split_as_windows_quotes_them() {
    let line = r#" src\lib.rs --out-dir "C:\My Games\\" --cfg "feature=\"a\"" "" x"#;
    let words = [r"src\lib.rs", "--out-dir", r"C:\My Games\", "--cfg", r#"feature="a""#, "", "x"];
    assert_eq!(split_for_windows(line), words);
}

#[test]
fn the_command_is_that_of_the_games_library_and_never_a_wrapper() {
    let log = |program: &str| {
        format!(
            "     Running `{program} --crate-name frog --crate-type cdylib --out-dir deps`\n\
             Running `{program} --crate-name frog --crate-type lib --out-dir other`\n"
        )
    };
    assert_eq!(
        Invocation::find(&log("rustc"), "frog").unwrap().value_of("--out-dir"),
        Some("deps")
    );
    assert!(Invocation::find(&log("rustc"), "toad").is_none());
    assert!(Invocation::find(&log("sccache rustc"), "frog").is_none());
}
