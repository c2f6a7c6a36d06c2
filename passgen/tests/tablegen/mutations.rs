//! The samples of the language, damaged at random. `MUTATION_ROUNDS` asks for more.

use std::{env, fs};

use crate::libraries::{dump, project};
use crate::{check, here, refusal};

const SAMPLES: [&str; 4] = [
    include_str!("language/classes.td"),
    include_str!("language/lexical.td"),
    include_str!("language/operators.td"),
    include_str!("language/statements.td"),
];
const ODD_WORDS: [&str; 12] = [
    "?",
    "-1",
    "0",
    "64",
    "[]",
    "\"\"",
    "é",
    "{}",
    "NAME",
    "\n#else\n",
    "0x7fffffffffffffff",
    "-9223372036854775808",
];

/// The same numbers on every run.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }
}

fn is_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '!'
}

/// Words, and single characters between them.
fn pieces(mut text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while let Some(first) = text.chars().next() {
        let length =
            text.find(|character| !is_word(character)).unwrap_or(text.len()).max(first.len_utf8());
        pieces.push(&text[..length]);
        text = &text[length..];
    }
    pieces
}

/// Mostly swaps a word for one of its kind, since that gets past the parser.
fn mutate(mut pieces: Vec<&str>, random: &mut Random) -> String {
    let kind = |piece: &str| {
        piece.chars().next().map(|first| (is_word(first), first == '!', first.is_ascii_digit()))
    };
    for _ in 0..=random.below(3) {
        let words: Vec<_> =
            (0..pieces.len()).filter(|&index| pieces[index].starts_with(is_word)).collect();
        if words.is_empty() {
            break;
        }
        let (word, any) = (words[random.below(words.len())], random.below(pieces.len()));
        match random.below(10) {
            0 => pieces[any] = "",
            1 => pieces.truncate(any.max(word + 1)),
            2 => pieces[any] = ODD_WORDS[random.below(ODD_WORDS.len())],
            3..6 => pieces[word] = ODD_WORDS[random.below(ODD_WORDS.len())],
            _ => {
                let alike: Vec<_> =
                    pieces.iter().filter(|piece| kind(piece) == kind(pieces[word])).collect();
                pieces[word] = alike[random.below(alike.len())];
            }
        }
    }
    pieces.concat()
}

fn rounds() -> usize {
    env::var("MUTATION_ROUNDS").map_or(12, |count| count.parse().unwrap())
}

#[test]
fn damaged_input_gets_errors_and_no_panic() {
    let samples = SAMPLES.map(pieces);
    let mut random = Random(22);
    let mut has_evaluated = false;
    for _ in 0..rounds() {
        let folder = tempfile::tempdir().unwrap();
        let mut command = check(folder.path());
        for index in 0..50 {
            let name = format!("input{index}.td");
            let text = mutate(samples[index % samples.len()].clone(), &mut random);
            fs::write(folder.path().join(&name), text).unwrap();
            command.arg(name);
        }
        let reported = refusal(command.arg("-I").arg(here()));
        has_evaluated |= reported.contains(", but this is ");
    }
    assert!(has_evaluated, "no input reached evaluation");
}

#[test]
fn a_valid_input_gives_the_same_passes_as_a_library() {
    let samples = SAMPLES.map(pieces);
    let mut random = Random(23);
    let damaged = samples.iter().cycle().map(|sample| mutate(sample.clone(), &mut random));
    let mut compared = 0;
    for text in SAMPLES.map(str::to_owned).into_iter().chain(damaged.take(rounds() * 20)) {
        let folder = project(&text, "");
        let [itself, library] = ["lib/library.td", "input.td"].map(|input| {
            dump(&folder, input).arg("-I").arg(here().join("language")).output().unwrap()
        });
        assert!(matches!(library.status.code(), Some(0 | 1)), "{text}\n{library:?}");
        if itself.status.success() {
            assert_eq!(
                String::from_utf8(library.stdout),
                String::from_utf8(itself.stdout),
                "{text}"
            );
            compared += 1;
        }
    }
    assert!(compared > SAMPLES.len(), "no damaged input was valid");
}
