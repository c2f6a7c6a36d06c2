//! This module finds the flags of passes that an unknown one may stand for.
//!
//! Counting letters misleads here: `convert-memref-to-llvm` is a few letters from
//! `convert-cf-to-llvm`, and has nothing to do with it. So flags are compared word by word.

use std::collections::HashSet;

use super::LONGEST_COMPARED;

/// If more flags than this fit equally well, none of them is likely.
const MOST_OFFERED: usize = 3;
/// Words that say nothing about which pass is meant.
const FILLERS: [&str; 8] = ["convert", "create", "lower", "lowering", "op", "ops", "pass", "to"];
/// The endings by which forms of one word differ, as `tile` and `tiling` do.
const ENDINGS: [&str; 8] = ["ation", "ing", "ion", "er", "ed", "es", "e", "s"];

/// The few of `candidates` that `name` is likely to mean, the nearest first.
pub fn likely<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    if name.len() > LONGEST_COMPARED {
        return Vec::new();
    }
    let written = Flag::new(name);
    let candidates = candidates.into_iter().filter(|flag| flag.len() <= LONGEST_COMPARED);
    let candidates: Vec<_> = candidates.map(Flag::new).collect();
    let words = candidates.iter().flat_map(|flag| &flag.words);
    let vocabulary: HashSet<_> = words.map(|word| word.text.as_str()).collect();

    let fitting = candidates
        .iter()
        .filter_map(|flag| Some((written.distance(flag, &vocabulary)?, flag.text)));
    let fitting: Vec<_> = fitting.collect();
    let least = fitting.iter().map(|(distance, _)| *distance).min();
    let best = fitting.into_iter().filter(|(distance, _)| Some(*distance) == least);
    let mut best: Vec<_> = best.map(|(_, flag)| flag).collect();
    best.sort_by_cached_key(|flag| strsim::osa_distance(name, flag));
    if best.len() > MOST_OFFERED { Vec::new() } else { best }
}

struct Flag<'a> {
    text: &'a str,
    /// Its letters and digits, in lower case.
    letters: String,
    /// Without the fillers.
    words: Vec<Word>,
}

struct Word {
    text: String,
    /// Whether it stands after the `to` of its flag, if that has one.
    is_after_to: Option<bool>,
}

impl<'a> Flag<'a> {
    fn new(text: &'a str) -> Self {
        let lower = text.to_lowercase();
        let all: Vec<_> =
            lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let to = all.iter().position(|word| *word == "to");
        let words = all.iter().enumerate().filter(|(_, word)| !is_filler(word));
        let words = words
            .map(|(at, word)| Word { text: (*word).to_owned(), is_after_to: to.map(|to| at > to) });
        Self { text, letters: all.concat(), words: words.collect() }
    }

    /// How far `other` is from this flag, unless it is too far to be meant.
    fn distance(&self, other: &Self, vocabulary: &HashSet<&str>) -> Option<usize> {
        // A name from C++, such as `createCSEPass`, has the letters and not the dashes.
        let bare = self.letters.trim_start_matches("create").trim_end_matches("pass");
        if [&self.letters, bare].contains(&other.letters.as_str()) {
            return Some(0);
        }
        let means = |own: &Word, theirs: &Word| own.means(theirs, vocabulary);
        let is_matched = |own: &&Word| other.words.iter().any(|theirs| means(own, theirs));
        let is_meant = |theirs: &&Word| self.words.iter().any(|own| means(own, theirs));
        let matched = self.words.iter().filter(is_matched).count();
        let dropped = self.words.len() - matched;
        let added = other.words.len() - other.words.iter().filter(is_meant).count();
        let is_exact = |own: &&Word| other.words.iter().any(|theirs| theirs.text == own.text);
        let exact = self.words.iter().filter(is_exact).count();
        let is_likely = match dropped {
            // Only words that are certain make up for words that were not written.
            0 => matched > 0 && added <= exact + usize::from(exact == matched),
            1 => matched > 1 && added == 0,
            _ => false,
        };
        is_likely.then_some(1 + dropped + added)
    }
}

impl Word {
    /// Whether this word, as it was written, may be meant as the word `known`.
    fn means(&self, known: &Self, vocabulary: &HashSet<&str>) -> bool {
        // `convert-cf-to-scf` does not mean `convert-scf-to-cf`.
        if self.is_after_to.zip(known.is_after_to).is_some_and(|(own, theirs)| own != theirs) {
            return false;
        }
        let (written, known) = (self.text.as_str(), known.text.as_str());
        let is_shortened = written.len() >= 4 && known.starts_with(written);
        // A word that some flag has is no slip of the hand, however near `scf` is to `cf`.
        stem(written) == stem(known)
            || (!vocabulary.contains(written) && (is_shortened || misspells(written, known)))
    }
}

fn is_filler(word: &str) -> bool {
    FILLERS.iter().any(|filler| word == *filler || (filler.len() > 4 && misspells(word, filler)))
}

fn stem(word: &str) -> &str {
    let stems = ENDINGS.iter().filter_map(|ending| word.strip_suffix(ending));
    stems.into_iter().find(|stem| stem.len() >= 3).unwrap_or(word)
}

fn misspells(written: &str, known: &str) -> bool {
    let allowed = match written.len().max(known.len()) {
        ..3 => return written.chars().rev().eq(known.chars()),
        // Short words that start differently, such as `tpu` and `gpu`, are two words.
        3..5 => usize::from(written.chars().next() == known.chars().next()),
        5..9 => 1,
        _ => 2,
    };
    written.len().abs_diff(known.len()) <= allowed
        && strsim::osa_distance(written, known) <= allowed
}
