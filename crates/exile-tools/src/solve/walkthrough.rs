//! A route in words: what to do in each place, without the walking in between.

use quadrille_core::text::capital;
use quadrille_exile_engine::engine::Move;

use super::clause::{Clause, Writer};
use super::index::Index;
use super::relevance::Relevance;
use super::report::Step;
use super::transcript::Scene;
use crate::inspect::outline::one_line;

/// A line takes no more lesser deeds once it is this long.
const LINE_LENGTH: usize = 110;

/// The start of a text, on one line and cut at a word.
pub(super) fn excerpt(text: &str, most: usize) -> String {
    let text = one_line(text);
    let Some((end, _)) = text.char_indices().nth(most) else { return text };
    let cut = text[..end].rfind(' ').unwrap_or(end);
    format!("{}...", text[..cut].trim_end_matches(|c: char| c.is_ascii_punctuation()))
}

/// The walkthrough of a route: a line for each deed, or for each place that is only passed through.
pub(super) fn steps(index: &Index, relevance: &Relevance, scenes: &[Scene]) -> Vec<Step> {
    steps_with_ends(index, relevance, scenes).into_iter().map(|it| it.0).collect()
}

/// The same, each line with how many of the route's actions have been taken by its end.
pub(super) fn steps_with_ends(
    index: &Index,
    relevance: &Relevance,
    scenes: &[Scene],
) -> Vec<(Step, usize)> {
    let (mut ends, mut taken) = (Vec::new(), 0);
    let writer = Writer { index, relevance };
    let mut lines: Vec<(String, Vec<Clause>)> = Vec::new();
    let is_wait = |scene: &Scene| matches!(scene.play, Move::Pause | Move::Rest);
    let mut has_moved = true;
    for run in scenes
        .chunk_by(|a, b| is_wait(a) && is_wait(b) && a.answers.iter().all(|it| it.0.is_chance()))
    {
        let (place, last) = (writer.place(&run[0]), &run[run.len() - 1]);
        taken += run.iter().flat_map(Scene::actions).count();
        let Some(clause) = writer.clause(run) else { continue };
        match lines.last_mut() {
            Some((known, clauses))
                if *known == place
                    && !has_moved
                    && !(clause.is_deed && clauses.iter().any(|it| it.is_deed))
                    && clauses.iter().map(|it| it.text.len()).sum::<usize>() < LINE_LENGTH =>
            {
                clauses.push(clause);
            }
            _ => lines.push((place, vec![clause])),
        }
        ends.truncate(lines.len() - 1);
        ends.push(taken);
        has_moved = last.before.situation.town != last.after.situation.town;
    }
    let step = |(place, clauses): (String, Vec<Clause>)| {
        let texts = Vec::from_iter(clauses.into_iter().map(|it| it.text));
        Step { place, text: capital(&texts.join("; ")) + "." }
    };
    lines.into_iter().map(step).zip(ends).collect()
}
