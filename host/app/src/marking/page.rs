//! The rows as one web page, which has its pictures inside it and asks for nothing.

use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::encode_text;
use image::codecs::jpeg::JpegEncoder;

use super::Row;

const STYLE: &str = include_str!("page.css");
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const PICTURE_SIDE: u32 = 800;
const JPEG_QUALITY: u8 = 82;

/// `games` is how many were given, which is more than there are rows after an interruption.
pub fn page(rows: &[Row], games: usize) -> String {
    let passed = rows.iter().filter(|row| row.passed).count();
    let mut tally = format!(
        r#"<span class="ok">{passed} passed</span> <span class="bad">{} failed</span>"#,
        rows.len() - passed
    );
    if games > rows.len() {
        tally += &format!(" <span>{} not checked</span>", games - rows.len());
    }
    let links: String = rows.iter().enumerate().map(link).collect();
    let cards: String = rows.iter().enumerate().map(card).collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>Cabinet test report</title>
<style>{STYLE}</style>
<header><h1>Test report</h1><p>{tally}</p><nav>{links}</nav></header>
<main>
{cards}</main>
</html>
"#
    )
}

fn class(passed: bool) -> &'static str {
    if passed { "ok" } else { "bad" }
}

fn link((number, row): (usize, &Row)) -> String {
    format!(
        r##"<a class="{}" href="#game-{number}">{}</a>"##,
        class(row.passed),
        encode_text(row.name())
    )
}

fn card((number, row): (usize, &Row)) -> String {
    let picture = row.screenshot.as_deref().and_then(picture);
    let picture = picture.unwrap_or(r#"<div class="blank">No picture</div>"#.into());
    let mut facts = vec![format!("{} of {} checks", row.checks_passed(), row.checks.len())];
    facts.extend(row.score.map(|score| format!("score {score}, {}", row.outcome_word())));
    facts.extend(row.id.clone());
    let item = |class: &str, name: &str, text: Option<&str>| {
        let text = text.map(|text| format!("<pre>{}</pre>", encode_text(text))).unwrap_or_default();
        format!(r#"<li class="{class}">{}{text}</li>"#, encode_text(name))
    };
    let checks =
        row.checks.iter().map(|it| item(class(it.passed), &it.name, it.message.as_deref()));
    let warnings = row.warnings.iter().map(|warning| item("warning", "warning", Some(warning)));
    let log = (!row.log.is_empty()).then(|| item("log", "printed", Some(&row.log.join("\n"))));
    format!(
        r#"<article id="game-{number}">{picture}<section><h2>{} <span class="{}">{}</span></h2><p>{}</p><ul>{}</ul></section></article>
"#,
        encode_text(row.name()),
        class(row.passed),
        if row.passed { "Passed" } else { "Failed" },
        encode_text(&facts.join(" · ")),
        checks.chain(warnings).chain(log).collect::<String>()
    )
}

fn picture(path: &str) -> Option<String> {
    let (mut image, mut bytes) = (image::open(path).ok()?, Vec::new());
    if image.width().max(image.height()) > PICTURE_SIDE {
        image = image.thumbnail(PICTURE_SIDE, PICTURE_SIDE);
    }
    image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)).ok()?;
    let data = BASE64_STANDARD.encode(bytes);
    Some(format!(r#"<img alt="The game as it was played" src="data:image/jpeg;base64,{data}">"#))
}
