//! Asks a tool which passes it adds for some steps, with `--dump-pass-pipeline`.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use passgen_runtime::pipeline_text::Assignment;
use passgen_runtime::suggest::quoted_list;
use passgen_runtime::{Pipeline, Step};

use crate::check::pipeline::{ANY, nesting};
use crate::check::{Checked, Found};
use crate::programs::{self, Tool};
use crate::read::tool::questions::{self, Question};
use crate::upstream::passes::inner_pipeline;

/// The dumps of so many of the longest pipelines fit in what one run may print.
const QUESTIONS_IN_A_RUN: usize = 96;

/// One step that is no nest.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pass {
    /// The operations that it is nested under, outermost first.
    pub nest: Vec<String>,
    /// Whether an `any(…)` starts with it. Two of those in a row are not the same as one.
    pub opens_any: bool,
    pub flag: String,
    /// Each flag with its value, as the text has them.
    pub options: Vec<(String, String)>,
}

impl Pass {
    pub fn value(&self, option: &str) -> Option<&str> {
        self.options.iter().find(|(flag, _)| flag == option).map(|(_, value)| value.as_str())
    }

    /// All of it but its options.
    pub fn place(&self) -> (&[String], bool, &str) {
        (&self.nest, self.opens_any, &self.flag)
    }

    pub fn call(&self) -> String {
        let options: Vec<_> =
            self.options.iter().map(|(flag, value)| format!("{flag}={value}")).collect();
        if options.is_empty() {
            self.flag.clone()
        } else {
            format!("{}{{{}}}", self.flag, options.join(" "))
        }
    }

    /// Whether it is `@name`, or has that among the steps in an option. Elsewhere, as in
    /// `exclude=@main`, an `@` is text.
    pub fn has_hook(&self, model: &Checked) -> bool {
        let is_hook = |name: &str| {
            let pipelines = model.layers().flat_map(|layer| layer.pipelines());
            pipelines.flat_map(|(_, pipeline)| pipeline.hooks()).any(|hook| hook.value == name)
        };
        let held = self.options.iter().filter(|(option, _)| self.holds_steps(model, option));
        let words = held.flat_map(|(_, value)| value.split([',', '(', ')', '{', '}', '"', '\'']));
        self.flag.starts_with('@') || words.filter_map(|word| word.strip_prefix('@')).any(is_hook)
    }

    /// Whether its `option` holds a pipeline.
    pub fn holds_steps(&self, model: &Checked, option: &str) -> bool {
        let entry = model.find(&self.flag).map(Found::entry);
        entry.and_then(|it| inner_pipeline(it, it.option(option)?)).is_some()
    }

    /// Whether it stands in the same nest at `depth` as the one before it, if both have that name.
    pub fn continues(&self, earlier: &Self, depth: usize) -> bool {
        let is_new =
            self.opens_any && self.nest.iter().rposition(|name| name == ANY) == Some(depth);
        self.nest.get(depth).is_some_and(|name| earlier.nest.get(depth) == Some(name)) && !is_new
    }
}

/// `value` without the braces or quotes around it.
pub fn unwrapped(value: &str) -> &str {
    let inside = |[open, close]: [char; 2]| value.strip_prefix(open)?.strip_suffix(close);
    [['{', '}'], ['"', '"'], ['\'', '\'']].into_iter().find_map(inside).unwrap_or(value)
}

/// The passes of the pipeline `text`, which has no wrapper.
pub fn passes(text: &str) -> Result<Vec<Pass>, String> {
    let mut all = Vec::new();
    let pipeline =
        text.parse().map_err(|error: passgen_runtime::Error| error.message().to_owned())?;
    flatten(&pipeline, &mut Vec::new(), &mut all);
    Ok(all)
}

fn flatten(pipeline: &Pipeline, nest: &mut Vec<String>, all: &mut Vec<Pass>) {
    for step in &pipeline.steps {
        match step {
            Step::Pass(call) => {
                let given = Assignment::all("", &call.options).flatten();
                let options = given.map(|it| (it.flag.to_owned(), it.value.to_owned())).collect();
                all.push(Pass {
                    nest: nest.clone(),
                    opens_any: false,
                    flag: call.flag.clone(),
                    options,
                });
            }
            Step::Nest(inner) => {
                let first = all.len();
                nest.push(inner.anchor.clone());
                flatten(&inner.pipeline, nest, all);
                nest.pop();
                if let Some(first) = all.get_mut(first) {
                    first.opens_any |= inner.anchor == ANY;
                }
            }
        }
    }
}

/// `all` as pipeline text, from `depth` nests on.
pub fn text(all: &[Pass], depth: usize) -> String {
    let texts = all.chunk_by(|one, next| next.continues(one, depth)).map(|same| {
        match same[0].nest.get(depth) {
            Some(anchor) => nesting::nested(anchor, &text(same, depth + 1)),
            None => same[0].call(),
        }
    });
    texts.collect::<Vec<_>>().join(",")
}

pub type Dump = Result<Vec<Pass>, Refusal>;

#[derive(Clone, PartialEq)]
pub enum Refusal {
    /// The tool's message.
    Refused(String),
    Crashed,
    /// The C++ classes of passes that have no flag.
    Unregistered(Vec<String>),
    Unreadable(String),
}

/// Prints the rest of a sentence that starts with the tool's name.
impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(message) => write!(f, "refuses it: {message}"),
            Self::Crashed => f.write_str("crashes when it builds or prints it"),
            Self::Unregistered(names) => {
                write!(f, "adds passes that it has not registered: {}", quoted_list(names, "and"))
            }
            Self::Unreadable(reason) => write!(f, "prints what is no pipeline text: {reason}"),
        }
    }
}

/// What `tool` makes of each of `texts`, which are steps with no wrapper.
pub fn ask(tool: &Tool, texts: &[String]) -> Result<Vec<Dump>, String> {
    let distinct: Vec<_> =
        texts.iter().filter(|it| !it.is_empty()).collect::<BTreeSet<_>>().into_iter().collect();
    let shares = programs::in_shares(&distinct, QUESTIONS_IN_A_RUN, |share| {
        share.chunks(QUESTIONS_IN_A_RUN).map(|run| ask_at_once(tool, run)).collect::<Vec<_>>()
    });
    let dumps = shares.into_iter().flatten().collect::<Result<Vec<_>, _>>()?;
    let dumps: HashMap<_, _> = distinct.into_iter().zip(dumps.into_iter().flatten()).collect();
    Ok(texts.iter().map(|text| dumps.get(text).cloned().unwrap_or(Ok(Vec::new()))).collect())
}

fn ask_at_once(tool: &Tool, texts: &[&String]) -> Result<Vec<Dump>, String> {
    let questions: Vec<_> = texts.iter().map(|text| Question::anywhere(text)).collect();
    let answers = questions::ask(tool, &["--dump-pass-pipeline"], &questions);
    let answers = answers.map_err(|rest| format!("`{tool}` {rest}"))?;
    if answers.is_empty() {
        return Err(format!("`{tool}` does not print its pipelines, which takes MLIR 19 or later"));
    }
    let dump = |question| match (answers.dumped(question), answers.whole(question)) {
        (Some(text), _) if text.contains(NAMELESS) => Err(Refusal::Unregistered(nameless(text))),
        (Some(text), _) => passes(text).map_err(Refusal::Unreadable),
        (None, Some(said)) if !said.contains("Pass Manager with") => {
            Err(Refusal::Refused(reason(said)))
        }
        (None, _) => Err(Refusal::Crashed),
    };
    Ok(questions.iter().map(dump).collect())
}

/// MLIR prints a pass that has no flag as `unknown<Class>`.
const NAMELESS: &str = "unknown<";

fn nameless(dump: &str) -> Vec<String> {
    let classes =
        dump.split(NAMELESS).skip(1).filter_map(|rest| rest.split('>').next()?.rsplit("::").next());
    classes.map(str::to_owned).collect::<BTreeSet<_>>().into_iter().collect()
}

fn reason(said: &str) -> String {
    let mut lines = said.lines().filter(|line| !["", "^"].contains(&line.trim()));
    let first = lines.clone().find(|line| line.contains("error: ")).or(lines.next());
    let first = first.unwrap_or_default();
    first.rsplit_once("error: ").map_or(first, |(_, message)| message).trim().to_owned()
}

/// The values that each pass has if it is given none, as a tool prints them.
pub struct Defaults(HashMap<String, Pass>);

impl Defaults {
    pub fn of<'p>(tool: &Tool, passes: impl Iterator<Item = &'p Pass>) -> Result<Self, String> {
        let flags: BTreeSet<_> = passes.map(|pass| pass.flag.clone()).collect();
        let dumps = ask(tool, &Vec::from_iter(flags))?.into_iter().flatten().flatten();
        Ok(Self(dumps.map(|pass| (pass.flag.clone(), pass)).collect()))
    }

    pub fn has(&self, pass: &str, option: &str, value: &str) -> bool {
        self.0.get(pass).is_some_and(|bare| bare.value(option) == Some(value))
    }

    pub fn leave_out(&self, pass: &mut Pass) {
        pass.options.retain(|(option, value)| !self.has(&pass.flag, option, value));
    }
}
