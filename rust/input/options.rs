//! A manual's list of options, in which each option's line heads the text that describes it.

use super::{Block, Kind};
use crate::text::chars::is_terminated;

const LONGEST_LINE_BYTES: usize = 160;
/// Under any other heading.
const DEPTH: u8 = 6;

/// Makes a heading of each option that stands alone above a paragraph, or above lines that are indented further.
pub fn head_descriptions(text: &str, blocks: Vec<Block>) -> Vec<Block> {
    let own = |block: &Block| &text[block.span.clone()];
    let may_hold_option = |block: &Block| {
        matches!(block.kind, Kind::Paragraph | Kind::Code)
            && block.origin.as_ref().is_none_or(|origin| origin.speaker.is_none())
            && own(block).split('\n').any(|line| is_option(line.trim_start()))
    };
    if !blocks.iter().any(may_hold_option) {
        return blocks;
    }
    let mut headed = Vec::with_capacity(blocks.len());
    for (index, block) in blocks.iter().enumerate() {
        if !may_hold_option(block) {
            headed.push(block.clone());
            continue;
        }
        let (mut unread, mut start) = (block.span.start, block.span.start);
        for line in own(block).split_inclusive('\n') {
            let span = start + indent(line)..start + line.len();
            start = span.end;
            let is_described = || {
                let next = blocks.get(index + 1).filter(|next| next.kind == Kind::Paragraph);
                match &text[span.end..block.span.end] {
                    "" => next.is_some_and(|next| {
                        own(block).trim() == line.trim()
                            || margin(text, next.span.start) > margin(text, span.start)
                    }),
                    rest => block.kind == Kind::Paragraph && indent(rest) > margin(text, span.start),
                }
            };
            if is_option(line.trim())
                && line.trim().len() <= LONGEST_LINE_BYTES
                && !is_terminated(line)
                && is_described()
            {
                headed.push(Block { span: unread..span.start, ..block.clone() });
                unread = span.end;
                headed.push(Block { span, kind: Kind::Heading(DEPTH), is_listed: false, ..block.clone() });
            }
        }
        headed.push(Block { span: unread..block.span.end, ..block.clone() });
    }
    headed.retain(|block| !text[block.span.clone()].trim().is_empty());
    headed
}

/// The blanks right before a place.
fn margin(text: &str, at: usize) -> usize {
    at - text[..at].trim_end_matches([' ', '\t']).len()
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// "--depth=<n>" or "-d, --depth N", and not a signature such as "--Dana" or a dash before a remark.
fn is_option(line: &str) -> bool {
    let is_syntax = || {
        let words = line.lines().next().unwrap_or_default().split(['[', '(']).next().unwrap_or_default();
        words.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count() <= 1
    };
    match line.as_bytes() {
        [b'-', b'-', b'a'..=b'z', ..] => is_syntax(),
        [b'-', b'0'..=b'9', rest @ ..] => rest.starts_with(b", -") && is_syntax(),
        [b'-', letter, b' ' | b',', ..] => letter.is_ascii_alphabetic() && is_syntax(),
        _ => false,
    }
}
