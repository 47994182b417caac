//! Headings and stems that turn round what stands under them, as "Do not" and "Myth" do.

use super::Analysis;
use super::words::cue;
use crate::input::Kind;
use crate::judge::roles::Role;
use crate::text::sentence::form;
use crate::text::word_list::WordList;

/// Model-written: in a heading, they say that what follows is not so, or is not to be done.
static DISOWNING: WordList = WordList::new(
    "myth myths misconception misconceptions rumour rumours rumor rumors false wrong incorrect mistakes avoid \
    dont donts don'ts don’ts forbidden prohibited banned exclusions excluded rejected declined withdrawn \
    cancelled canceled deprecated unsupported \
    Mythos Mythen Irrtum verboten vermeiden abgelehnt mythe mythes interdit éviter mito mitos prohibido evitar \
    Миф Мифы Запрещено خرافة خرافات ممنوع تجنب",
);
/// In words. A longer heading is a statement of its own, as a headline is.
const LONGEST_DISOWNING: usize = 6;
const LONGEST_DISOWNING_TITLE: usize = 3;

impl Analysis {
    /// Whether a sentence is one, if anything stands under it.
    pub fn disowns(&self, above: usize) -> bool {
        let own = &self.sentences()[above];
        let is_heading =
            self.profiles[above].role == Role::Heading && own.words as usize <= LONGEST_DISOWNING;
        let mut spellings = self.text.tokens[above].iter().map(|&word| self.text.words.get(word));
        (is_heading || own.has(form::ENDS_WITH_COLON))
            && (self.words(above).any(|word| word.has(cue::NEGATION))
                || spellings.any(|each| DISOWNING.has(each)))
    }

    /// Those that a sentence stands right under.
    pub fn disowners(&self, sentence: usize) -> impl Iterator<Item = usize> {
        let is_item = self.sentences()[sentence].kind == Kind::Item;
        let heading = self.headings(sentence).next().filter(|&heading| {
            let own = &self.sentences()[heading];
            let (is_marked, is_inner) = (own.kind.is_heading(), self.profiles[heading].rank > 0);
            // A text's first line, unmarked, is a headline or a mail's subject.
            let is_short = own.words as usize <= LONGEST_DISOWNING_TITLE;
            is_item || (is_marked && is_inner) || (is_short && (is_marked || is_inner))
        });
        let stem = self.contexts[sentence].stem.map(|stem| stem as usize);
        heading.into_iter().chain(stem).filter(|&above| self.disowns(above))
    }
}
