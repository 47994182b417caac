//! A manual's list of options, in which each option's line heads the text that describes it.

use super::{Block, Kind};
use crate::text::chars::is_terminated;

const LONGEST_LINE_BYTES: usize = 160;
/// Under any other heading.
const DEPTH: u8 = 6;

/// Makes a heading of each option that stands alone above a paragraph, or above lines that are indented further.
pub fn head_descriptions(text: &str, blocks: Vec<Block>) -> Vec<Block> {
    let opens_with_option = |block: &Block| {
        matches!(block.kind, Kind::Paragraph | Kind::Code)
            && block.origin.as_ref().is_none_or(|origin| origin.speaker.is_none())
            && is_option(text[block.span.clone()].trim_start())
    };
    if !blocks.iter().any(opens_with_option) {
        return blocks;
    }
    let mut headed = Vec::with_capacity(blocks.len());
    for (index, block) in blocks.iter().enumerate() {
        let own = text[block.span.clone()].trim_end();
        let start = block.span.start + own.len() - own.trim_start().len();
        let (line, rest) = own.trim_start().split_once('\n').unwrap_or((own.trim_start(), ""));
        let is_described = || match rest {
            "" => blocks.get(index + 1).is_some_and(|next| next.kind == Kind::Paragraph),
            _ => {
                let indent = text[..start].len() - text[..start].trim_end_matches([' ', '\t']).len();
                block.kind == Kind::Paragraph && rest.len() - rest.trim_start().len() > indent
            }
        };
        if opens_with_option(block)
            && line.len() <= LONGEST_LINE_BYTES
            && !is_terminated(line)
            && is_described()
        {
            let end = start + line.len();
            headed.push(Block {
                span: start..end,
                kind: Kind::Heading(DEPTH),
                is_listed: false,
                ..block.clone()
            });
            headed.extend((!rest.is_empty()).then(|| Block { span: end..block.span.end, ..block.clone() }));
        } else {
            headed.push(block.clone());
        }
    }
    headed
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
