//! A site's `index.html`. It has the loader in it, so that no other file lacks a hash in its name.

use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::encode_double_quoted_attribute as escaped;
use serde_json::Value;

use crate::package::Exported;

const TEMPLATE: &str = include_str!("../../../web/page/index.html");
const MARK: &str = r#"<meta name="generator" content="Cabinet">"#;

pub fn is_ours(page: &[u8]) -> bool {
    String::from_utf8_lossy(page).contains(MARK)
}

pub fn write(games: &[Exported], site: &Value) -> String {
    let (title, about) = match games {
        [only] => (only.game.title.clone(), only.game.about.clone()),
        _ => {
            // A line breaks between titles, and not within one.
            let titles = games.iter().map(|it| it.game.title.replace(' ', "\u{a0}"));
            ("Cabinet".into(), Vec::from_iter(titles).join("  ·  "))
        }
    };
    let fill = |name: &str| -> String {
        match name {
            "title" => escaped(&title).into(),
            "about" => escaped(&about).into(),
            // Nothing in a script's element may look like a tag.
            "site" => site.to_string().replace('<', "\\u003c"),
            "icon" => {
                let icon = BASE64_STANDARD
                    .encode(include_bytes!("../../../../assets/desktop/cabinet.svg"));
                format!("data:image/svg+xml;base64,{icon}")
            }
            "style" => include_str!("../../../web/page/style.css").into(),
            _ => include_str!("../../../web/page/loader.js").into(),
        }
    };
    // In one pass, so that a title is never taken for a name to fill in.
    let parts = TEMPLATE.split("{{").map(|part| match part.split_once("}}") {
        Some((name, rest)) => fill(name) + rest,
        None => part.into(),
    });
    parts.collect()
}
