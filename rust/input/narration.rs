//! Paragraphs between turns that are no speaker's, as in an article that quotes a dialogue.

use super::census::is_personal;
use super::labels::Turn;
use super::lines::Line;
use super::stamps::lone_time;
use super::turns::Layout;
use crate::text::chars::is_quote;

/// The lines at which a speaker's words have ended though no other's begin, in order.
pub fn starts(layout: Layout, lines: &[Line]) -> Vec<usize> {
    if layout == Layout::Stamped
        || !lines.iter().any(|line| line.follows_blank || line.trimmed.ends_with(is_quote))
    {
        return Vec::new();
    }
    let turns: Vec<(usize, Turn)> =
        (0..lines.len()).filter_map(|at| Some((at, layout.turn(lines, at)?))).collect();
    let has_closed =
        |turn: &Turn, at: usize| turn.said.starts_with(is_quote) && lines[at - 1].trimmed.ends_with(is_quote);
    // Each turn that has a further paragraph, and the line that opens it.
    let further = |(index, (at, turn)): (usize, &(usize, Turn))| {
        let end = turns.get(index + 1).map_or(lines.len(), |(next, _)| *next);
        let mut said = (at + 1..end).filter(|&each| lone_time(lines[each].trimmed).is_none());
        if turn.said.is_empty() {
            said.next();
        }
        Some((index, said.find(|&each| lines[each].follows_blank || has_closed(turn, each))?))
    };
    let further: Vec<(usize, usize)> = turns.iter().enumerate().filter_map(further).collect();
    // Where speeches often run to several paragraphs, or there is nothing but talk, the speaker goes on.
    let is_framed = turns.first().is_some_and(|&(first, _)| first > 0) && further.len() * 2 <= turns.len();
    let is_narration = |&(index, at): &(usize, usize)| {
        let (turn, line) = (&turns[index].1, lines[at].trimmed);
        let is_interviewers = line.ends_with(['?', '؟', '？'])
            && turns
                .get(index + 1)
                .is_some_and(|(next, answer)| *next == at + 1 && answer.speaker == turn.speaker);
        (has_closed(turn, at) && !line.starts_with(is_quote))
            || is_interviewers
            || (is_framed && !is_personal(line))
    };
    further.into_iter().filter(is_narration).map(|(_, at)| at).collect()
}
