use cabinet_ui::{GameEntry, GameKind};
use serde_json::json;

use crate::games;
use crate::home::Home;
use crate::output;

pub fn list(home: &Home, as_json: bool) {
    let entries: Vec<GameEntry> = games::installed(home).collect();
    if as_json {
        let row = |entry: &GameEntry| json!({"id": entry.id, "title": entry.title(), "path": entry.library.to_string_lossy(), "sandboxed": entry.kind == GameKind::Sandboxed, "problem": entry.game.as_ref().err()});
        return output::print(entries.iter().map(row).collect::<serde_json::Value>());
    }
    let width = entries.iter().map(|entry| entry.id.chars().count()).max().unwrap_or_default();
    for entry in &entries {
        let (id, library) = (&entry.id, entry.library.display());
        output::print(match &entry.game {
            Ok(game) if entry.kind == GameKind::Native => {
                format!("{id:width$}  {} (native code)", game.title)
            }
            Ok(game) => format!("{id:width$}  {}", game.title),
            Err(problem) => format!("{id:width$}  cannot load \"{library}\": {problem}"),
        });
    }
    let advice = "To add a game, use `cabinet install`, or put its library in";
    output::print(format_args!("\n{advice} {}", home.games().display()));
}
