use serde_json::json;

use crate::games::{self, Entry};
use crate::home::Home;
use crate::output;

pub fn list(home: &Home, as_json: bool) {
    let entries: Vec<Entry> = games::installed(home).collect();
    if as_json {
        let row = |entry: &Entry| json!({"id": entry.id, "title": entry.title(), "path": entry.library.to_string_lossy(), "problem": entry.game.as_ref().err()});
        return output::print(entries.iter().map(row).collect::<serde_json::Value>());
    }
    let width = entries.iter().map(|entry| entry.id.chars().count()).max().unwrap_or_default();
    for entry in &entries {
        match &entry.game {
            Ok(game) => output::print(format_args!("{:width$}  {}", entry.id, game.title)),
            Err(problem) => output::print(format_args!(
                "{:width$}  cannot load \"{}\": {problem}",
                entry.id,
                entry.library.display()
            )),
        }
    }
    output::print(format_args!(
        "\nTo add a game, use `cabinet install`, or put its library in {}",
        home.games().display()
    ));
}
