//! Puts text that runs both ways in Unicode's order.
//!
//! egui lays sections out from left to right, and turns round each that is in a right-to-left
//! script. So every such word is made a section, and the sections are put in the order that shows.

use std::ops::Range;

use egui::Painter;
use egui::text::{ByteIndex, LayoutJob, LayoutSection};
use unicode_bidi::{BidiClass, BidiInfo, bidi_class};
use unicode_bidi_mirroring::get_mirrored;

/// `job` has one section.
pub fn ordered(job: LayoutJob, painter: &Painter) -> LayoutJob {
    if job.text.is_ascii() {
        return job;
    }
    let (info, format) = (BidiInfo::new(&job.text, None), &job.sections[0].format);
    if !info.has_rtl() {
        return job;
    }
    let width = |text: &str| {
        painter.layout_no_wrap(text.into(), format.font_id.clone(), format.color).size().x
    };
    let mut pieces = Vec::new();
    for paragraph in &info.paragraphs {
        let Range { start, end } = paragraph.range;
        let end = start + job.text[start..end].trim_end_matches(['\n', '\r']).len();
        for line in lines(&job.text, start..end, job.wrap.max_width, width) {
            if !line.is_empty() {
                let (levels, runs) = info.visual_runs(paragraph, line);
                for run in runs {
                    pieces.extend(pieces_of(&job.text[run.clone()], levels[run.start].is_rtl()));
                }
            }
            pieces.push("\n".into());
        }
    }
    pieces.pop();
    let mut ordered = LayoutJob::default();
    for piece in pieces {
        let start = ordered.text.len();
        ordered.text += &piece;
        ordered.sections.push(LayoutSection::new(
            ByteIndex(start)..ByteIndex(ordered.text.len()),
            format.clone(),
        ));
    }
    ordered
}

/// Lines are broken before they are ordered, between words.
fn lines(
    text: &str,
    paragraph: Range<usize>,
    most: f32,
    width: impl Fn(&str) -> f32,
) -> Vec<Range<usize>> {
    let (mut lines, mut line, mut used) = (Vec::new(), paragraph.start..paragraph.start, 0.0);
    let trimmed = |line: Range<usize>| line.start..line.start + text[line].trim_end().len();
    for word in text[paragraph].split_inclusive(' ') {
        if !line.is_empty() && used + width(word.trim_end()) > most {
            lines.push(trimmed(line.clone()));
            (line.start, used) = (line.end, 0.0);
        }
        line.end += word.len();
        used += width(word);
    }
    lines.push(trimmed(line));
    lines
}

/// From left to right. Signs, spaces and Arabic digits go singly, where no script can turn them.
fn pieces_of(run: &str, is_rtl: bool) -> Vec<String> {
    use BidiClass::{AL, BN, L, NSM, R};
    let (mut pieces, mut in_word) = (Vec::<String>::new(), false);
    for letter in run.chars() {
        let class = bidi_class(letter);
        let (is_letter, is_mark) =
            (if is_rtl { matches!(class, R | AL) } else { class == L }, matches!(class, NSM | BN));
        match pieces.last_mut() {
            Some(last) if is_mark || is_letter && in_word => last.push(letter),
            _ => pieces.push(get_mirrored(letter).filter(|_| is_rtl).unwrap_or(letter).into()),
        }
        in_word = is_letter || is_mark && in_word;
    }
    if is_rtl {
        pieces.reverse();
    }
    pieces
}
