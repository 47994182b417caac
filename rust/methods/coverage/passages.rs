//! Which sentences are offered together, and what each passage brings with it.

use super::links::Rescue;
use super::units::Units;
use crate::analysis::Analysis;
use crate::judge::antecedents;
use crate::methods::Task;
use crate::rows::Rows;
use crate::select::budget::Unit;

/// Below this chance of needing an earlier sentence, none is looked for.
const LEAST_NEED: f32 = 0.1;
/// From this chance on, a sentence is also offered together with the one that it needs.
pub const LEAST_OFFERED_NEED: f32 = 0.3;
const LONGEST_CHAIN: usize = 3;

/// For each sentence, whether it is some other's stem. A stem is never quoted alone.
pub fn stems(analysis: &Analysis) -> Vec<bool> {
    let mut is_stem = vec![false; analysis.contexts.len()];
    analysis
        .contexts
        .iter()
        .filter_map(|context| context.stem)
        .for_each(|stem| is_stem[stem as usize] = true);
    is_stem
}

/// The rescues of some sentences by the `is_offered`, and of those in turn. `refund` takes a sentence, and the
/// chance that the antecedent removes its fault. The rescuers that `sentences` lacked are added to it.
pub fn rescues(
    analysis: &Analysis,
    sentences: &mut Vec<u32>,
    is_offered: &[bool],
    refund: impl Fn(usize, f32) -> f32,
) -> Vec<Rescue> {
    let (mut rescues, mut is_listed) = (Vec::new(), vec![false; is_offered.len()]);
    sentences.iter().for_each(|&sentence| is_listed[sentence as usize] = true);
    let mut round = 0..sentences.len();
    for depth in 1..=LONGEST_CHAIN {
        for place in round.clone() {
            let (sentence, needs) =
                (sentences[place], analysis.profiles[sentences[place] as usize].faults.needs);
            let likeliest =
                (needs > LEAST_NEED).then(|| antecedents::likeliest(analysis, sentence as usize)).flatten();
            let Some((antecedent, chance)) = likeliest.filter(|&(antecedent, _)| is_offered[antecedent])
            else {
                continue;
            };
            if !is_listed[antecedent] && needs > LEAST_OFFERED_NEED && depth < LONGEST_CHAIN {
                is_listed[antecedent] = true;
                sentences.push(antecedent as u32);
            }
            rescues.push(Rescue {
                sentence,
                antecedent: antecedent as u32,
                refund: refund(sentence as usize, needs * chance),
            });
        }
        round = round.end..sentences.len();
    }
    rescues.retain(|rescue| is_listed[rescue.antecedent as usize]);
    rescues.sort_unstable_by_key(|rescue| rescue.sentence);
    rescues
}

/// Each sentence's unit, and the chains that end in it, with their preambles. Their order does not depend on the
/// documents'. `heads` names the headings that a sentence is to be shown under.
pub fn offer(
    task: &Task,
    sentences: &[u32],
    units: &Units,
    rescues: &[Rescue],
    heads: impl Fn(usize, &mut Vec<u32>),
) -> (Rows<u32>, Rows<u32>) {
    let analysis = task.analysis;
    let mut sentences = sentences.to_vec();
    sentences.iter_mut().for_each(|sentence| *sentence = units.of(&{ *sentence })[0]);
    sentences.sort_unstable_by_key(|&sentence| (analysis.profiles[sentence as usize].wording, sentence));
    sentences.dedup();
    let antecedent = |sentence: u32| {
        let place = rescues.binary_search_by_key(&sentence, |rescue| rescue.sentence).ok()?;
        let antecedent = rescues[place].antecedent;
        (analysis.profiles[sentence as usize].faults.needs > LEAST_OFFERED_NEED
            && units.of(&antecedent).len() == 1)
            .then_some(antecedent)
    };
    let (mut passages, mut preambles) = (Rows::default(), Rows::default());
    let (mut passage, mut preamble) = (Vec::new(), Vec::new());
    for sentence in &sentences {
        passage.clear();
        passage.extend(units.of(sentence));
        for length in 1..=LONGEST_CHAIN {
            let disowners = passage.iter().flat_map(|&member| analysis.disowners(member as usize));
            let denials: Vec<u32> = disowners.map(|above| above as u32).collect();
            preamble.clone_from(&denials);
            for member in passage.iter().map(|&member| member as usize) {
                preamble.extend(analysis.contexts[member].stem);
                heads(member, &mut preamble);
            }
            preamble.sort_unstable();
            preamble.dedup();
            preamble.retain(|each| !passage.contains(each));
            let citation = u64::from(task.costs.citation(analysis, passage[0] as usize));
            let fits = |preamble: &[u32]| {
                task.costs.sum(&passage) + task.costs.sum(preamble) + citation <= task.costs.limit.into()
            };
            // A sentence that fits only without all that stands above it loses the outermost first.
            let counts_lines = task.costs.unit == Unit::Sentences;
            while !preamble.is_empty() && !fits(&preamble) && (length == 1 || counts_lines) {
                let Some(outermost) = preamble.iter().position(|above| !denials.contains(above)) else {
                    break;
                };
                preamble.remove(outermost);
            }
            if !fits(&preamble) {
                break;
            }
            passages.push_row(passage.iter().copied());
            preambles.push_row(preamble.iter().copied());
            let Some(earlier) = antecedent(passage[0]) else { break };
            passage.insert(0, earlier);
        }
    }
    (passages, preambles)
}
