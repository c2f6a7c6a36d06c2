//! Finds a short condition on the options that is true in some trials and false in others.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Trial;
use super::knobs::{Knob, Sort};

/// A longer condition would more likely fit the trials by chance than be the pipeline's own.
const MOST_TESTS: usize = 6;

/// For each trial, whether the condition is to hold, if that matters.
pub type Wanted = Vec<Option<bool>>;

/// A question about one option, with its answer in each trial.
struct Test {
    text: String,
    opposite: String,
    answers: Vec<bool>,
}

pub struct Fitter {
    tests: Vec<Test>,
    found: HashMap<Wanted, Option<String>>,
}

impl Fitter {
    pub fn new(knobs: &[Knob], trials: &[Trial]) -> Self {
        let mut tests = Vec::new();
        for (at, knob) in knobs.iter().enumerate().filter(|(_, knob)| knob.values.len() > 1) {
            let mut add = |text: String, opposite: String, holds: &dyn Fn(&str) -> bool| {
                let answers: Vec<_> =
                    trials.iter().map(|it| holds(&knob.values[it.choice[at]])).collect();
                let others = answers.iter().map(|answer| !answer).collect();
                tests.push(Test { text: text.clone(), opposite: opposite.clone(), answers });
                tests.push(Test { text: opposite, opposite: text, answers: others });
            };
            let flag = knob.flag();
            match knob.sort {
                Sort::Bool => add(flag.to_owned(), format!("!{flag}"), &|value| value == "true"),
                Sort::Text | Sort::List => {
                    add(flag.to_owned(), format!("!{flag}"), &|it| !it.is_empty());
                }
                Sort::Enum | Sort::Integer | Sort::Float => {}
            }
            let named = knob
                .values
                .iter()
                .enumerate()
                .filter(|(at, it)| Some(*at) != knob.telltale() && !it.is_empty());
            for (_, value) in named.filter(|_| ![Sort::Bool, Sort::List].contains(&knob.sort)) {
                let literal =
                    if knob.sort == Sort::Text { format!("\"{value}\"") } else { value.clone() };
                if let (Sort::Integer, Ok(bound)) = (knob.sort, value.parse::<i128>()) {
                    let is_above = |it: &str| it.parse::<i128>().is_ok_and(|own| own > bound);
                    add(format!("{flag} > {bound}"), format!("{flag} <= {bound}"), &is_above);
                }
                add(format!("{flag} == {literal}"), format!("{flag} != {literal}"), &|it| {
                    it == value
                });
            }
        }
        Self { tests, found: HashMap::new() }
    }

    /// `wanted` must be true somewhere, and false somewhere.
    pub fn condition(&mut self, wanted: &Wanted) -> Option<String> {
        if !self.found.contains_key(wanted) {
            self.found.insert(wanted.clone(), self.shortest(wanted));
        }
        self.found[wanted].clone()
    }

    /// Either cases of which one holds, or the opposite of those in which the condition fails.
    fn shortest(&self, wanted: &Wanted) -> Option<String> {
        let unwanted: Wanted = wanted.iter().map(|it| it.map(|holds| !holds)).collect();
        let any = self.cases(wanted).map(|cases| (cases, false));
        let none = self.cases(&unwanted).map(|cases| (cases, true));
        let (cases, is_opposite) =
            any.into_iter().chain(none).min_by_key(|(all, _)| all.concat().len())?;
        let [outer, inner] = if is_opposite { [" && ", " || "] } else { [" || ", " && "] };
        let texts = cases.iter().map(|case| {
            let tests = case.iter().map(|&at| &self.tests[at]);
            let spelt: Vec<_> =
                tests.map(|it| if is_opposite { &*it.opposite } else { &*it.text }).collect();
            if cases.len() > 1 && case.len() > 1 {
                format!("({})", spelt.join(inner))
            } else {
                spelt.join(inner)
            }
        });
        Some(texts.collect::<Vec<_>>().join(outer))
    }

    /// Lists of tests. In each trial that is `wanted`, and in no other, all of some list hold.
    fn cases(&self, wanted: &Wanted) -> Option<Vec<Vec<usize>>> {
        let having =
            |value| (0..wanted.len()).filter(|&at| wanted[at] == Some(value)).collect::<Vec<_>>();
        let (mut open, mut cases) = (having(true), Vec::<Vec<_>>::new());
        while !open.is_empty() {
            let (mut good, mut bad, mut case) = (open.clone(), having(false), Vec::new());
            while !bad.is_empty() {
                let best = self.sharpest(&good, &bad)?;
                let holds = |at: &usize| self.tests[best].answers[*at];
                good.retain(holds);
                bad.retain(holds);
                case.push(best);
            }
            open.retain(|at| !good.contains(at));
            case.sort_unstable();
            cases.push(case);
            if cases.concat().len() > MOST_TESTS {
                return None;
            }
        }
        Some(cases)
    }

    /// The test that best tells the `good` trials from the `bad`. One that keeps all the good is best.
    fn sharpest(&self, good: &[usize], bad: &[usize]) -> Option<usize> {
        let scores = self.tests.iter().enumerate().filter_map(|(at, test)| {
            let [kept, missed] =
                [good, bad].map(|all| all.iter().filter(|&&it| test.answers[it]).count());
            let purity = kept * 1000 / (kept + missed).max(1);
            (kept > 0 && missed < bad.len()).then_some((
                kept == good.len(),
                purity,
                kept,
                Reverse(at),
            ))
        });
        scores.max().map(|(.., Reverse(at))| at)
    }
}
