//! The rows as CSV, in which what a student wrote stays text.

use std::error::Error;

use csv::{QuoteStyle, WriterBuilder};

use super::Row;

const COLUMNS: [&str; 11] = [
    "game",
    "id",
    "passed",
    "checks_passed",
    "checks",
    "score",
    "outcome",
    "failed_checks",
    "messages",
    "warnings",
    "screenshot",
];
/// Excel's cells hold 32,767 letters, and it counts some as two.
const MAX_CELL_CHARS: usize = 16_000;

pub fn spreadsheet(rows: &[Row]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut sheet =
        WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(Vec::new());
    sheet.write_record(COLUMNS)?;
    for row in rows {
        let failed = || row.checks.iter().filter_map(|it| Some((&*it.name, it.message.as_ref()?)));
        let messages = failed().map(|(name, message)| format!("{name}: {message}"));
        sheet.write_record([
            text(&row.game),
            text(row.id.as_deref().unwrap_or_default()),
            row.passed.to_string(),
            row.checks_passed().to_string(),
            row.checks.len().to_string(),
            row.score.map(|score| score.to_string()).unwrap_or_default(),
            row.outcome_word(),
            text(&Vec::from_iter(failed().map(|(name, _)| name)).join(", ")),
            text(&Vec::from_iter(messages).join("\n")),
            text(&row.warnings.join("\n")),
            text(row.screenshot.as_deref().unwrap_or_default()),
        ])?;
    }
    let bytes = sheet.into_inner()?;
    // Excel reads UTF-8 only after this mark, which some other readers take for a part of the text.
    let mark = if bytes.is_ascii() { "" } else { "\u{feff}" };
    Ok([mark.as_bytes(), &bytes].concat())
}

/// An apostrophe keeps a spreadsheet from taking text for a formula, a number or a date.
fn text(typed: &str) -> String {
    let bare = typed.trim();
    let is_formula = bare.starts_with(['=', '+', '-', '@']) || typed.starts_with(['\t', '\r']);
    let is_figure = bare.contains(|letter: char| letter.is_ascii_digit())
        && bare.chars().all(|letter| letter.is_ascii_digit() || " .,:/-%$()eE".contains(letter));
    let is_truth = ["true", "false"].iter().any(|word| bare.eq_ignore_ascii_case(word));
    let guard = (is_formula || is_figure || is_truth).then_some('\'');
    guard.into_iter().chain(typed.chars().take(MAX_CELL_CHARS)).collect()
}

#[test]
fn only_text_that_would_not_stay_text_is_guarded() {
    for typed in ["=1+1", " @SUM(A1)", "-2", "+x", "\tx", "007", "3-4", "1e5", "TRUE"] {
        assert_eq!(text(typed), format!("'{typed}"));
    }
    for typed in ["ana", "", "./bo", "2048-clone", "a = b"] {
        assert_eq!(text(typed), typed);
    }
}
