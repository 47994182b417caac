//! Code that only its indentation marks.

const LEAST_INDENT: usize = 3;
/// In lines. The limit keeps the time linear.
const LONGEST_LISTING: usize = 300;
const TAB_COLUMNS: usize = 4;

fn indent(line: &str) -> usize {
    let blanks = line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t'));
    blanks.map(|byte| if byte == b' ' { 1 } else { TAB_COLUMNS }).sum()
}

/// How many of some lines, none of them blank, are code that is set in from the line `above` them.
pub fn code_lines<'a>(above: &str, lines: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let least = indent(above) + LEAST_INDENT;
    let set_in = lines.take_while(|line| indent(line) >= least).map(str::trim);
    let is_prose = |line: &str| {
        let words =
            line.split(' ').filter(|word| word.trim_end_matches([',', '.']).chars().all(char::is_alphabetic));
        !line.starts_with(['#', '/'])
            && (line.starts_with(['-', '*']) || words.count() * 10 > 8 * line.split(' ').count().max(6))
    };
    let code = set_in.take(LONGEST_LISTING).take_while(|line| !is_prose(line));
    let has_syntax =
        |line: &&str| line.contains(['=', '{', '}', '$', '_']) || line.ends_with([')', ':', ';']);
    let (count, marked) = (code.clone().count(), code.filter(has_syntax).count());
    let is_announced = above.trim_end().ends_with("::") && !above.trim_start().starts_with("..");
    (count > 0 && (is_announced || marked * 2 >= count)).then_some(count)
}
