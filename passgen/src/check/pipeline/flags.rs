//! Makes pipeline text of the command line of a tool, as the tool itself would.

use std::collections::HashSet;

use passgen_runtime::suggest::quoted_list;
use passgen_runtime::{Pipeline, Step, mlir_text};

use super::{nesting, report_in};
use crate::check::{Checked, Found};
use crate::diagnostic::{Diagnostics, Lint};
use crate::model::Anchor;
use crate::source::Excerpt;
use crate::upstream::flags;

const PIPELINE_FLAGS: [&str; 2] = ["pass-pipeline", "p"];

/// The pipeline text of each of `commands` that runs passes, for IR whose outermost operation is
/// `root`. One warning names all that is left out.
pub fn texts(
    model: &Checked,
    commands: &[Vec<Excerpt>],
    root: &str,
    diagnostics: &mut Diagnostics,
) -> Vec<Excerpt> {
    let mut reader = Reader { model, root, diagnostics, left_out: Vec::new() };
    // If none seems to, a misspelt pass is the likely reason, and reading them all finds that.
    let has_one = commands.iter().any(|words| runs_passes(model, words));
    let mut texts = Vec::new();
    for words in commands {
        if !has_one || runs_passes(model, words) {
            texts.extend(reader.command(words));
        } else {
            reader.left_out.extend(words.first());
        }
    }
    reader.report_left_out();
    texts
}

/// `--flag` or `--flag=value`, with one dash or two.
struct Flag {
    name: Excerpt,
    value: Option<Excerpt>,
}

impl Flag {
    fn of(word: &Excerpt) -> Option<Self> {
        let rest =
            word.strip_prefix("--").or(word.strip_prefix('-')).filter(|rest| !rest.is_empty())?;
        let (start, equals) = (word.len() - rest.len(), word.find('='));
        let value = equals.map(|at| word.part(at + 1..word.len()));
        Some(Self { name: word.part(start..equals.unwrap_or(word.len())), value })
    }
}

fn is_opt(word: &Excerpt) -> bool {
    let program = word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    program.ends_with("-opt") || program.ends_with("_opt")
}

/// The words before the first flag. The tool may follow a prompt, or a program such as `env`.
fn leading(words: &[Excerpt]) -> &[Excerpt] {
    &words[..words.iter().take_while(|word| Flag::of(word).is_none()).count()]
}

/// Tells a tool such as `mlir-opt` from the other programs of a script, such as `FileCheck`.
fn runs_passes(model: &Checked, words: &[Excerpt]) -> bool {
    let leading = leading(words);
    let is_pass = |flag: Flag| *flag.name == *PIPELINE_FLAGS[0] || model.find(&flag.name).is_some();
    leading.is_empty()
        || leading.iter().any(is_opt)
        || words.iter().filter_map(Flag::of).any(is_pass)
}

struct Reader<'a> {
    model: &'a Checked,
    root: &'a str,
    diagnostics: &'a mut Diagnostics,
    left_out: Vec<&'a Excerpt>,
}

impl<'a> Reader<'a> {
    fn command(&mut self, words: &'a [Excerpt]) -> Option<Excerpt> {
        let (mut whole, mut steps) = (None, Vec::new());
        let leading = leading(words);
        // A pass that lacks its dashes must be named in the warning, and not pass for the program.
        let first = leading.first().filter(|word| self.model.find(word).is_none());
        let program = leading.iter().position(is_opt).or(first.map(|_| 0));
        let mut rest = words.iter().skip(program.map_or(0, |at| at + 1));
        while let Some(word) = rest.next() {
            match Flag::of(word) {
                Some(flag) if PIPELINE_FLAGS.contains(&&*flag.name) => {
                    let text = flag.value.or_else(|| rest.next().cloned());
                    let earlier = whole.replace((word, text.unwrap_or(word.part(0..0))));
                    self.left_out.extend(earlier.map(|(word, _)| word));
                }
                Some(flag) if !self.is_other_flag(&flag.name) => steps.push(self.step(flag)),
                None if word.starts_with(['–', '—', '−']) => {
                    self.diagnostics
                        .error(word.text.span, "this starts with a typographic dash")
                        .help("retype it as `--`");
                }
                _ => self.left_out.push(word),
            }
        }
        match (whole, steps.is_empty()) {
            (Some((_, text)), true) => Some(text),
            (Some((word, _)), false) => {
                self.diagnostics
                    .error(
                        word.text.span,
                        "MLIR refuses `--pass-pipeline` beside the flags of passes",
                    )
                    .help("move those passes into the pipeline");
                None
            }
            (None, _) => {
                let mut steps = steps.into_iter().flatten();
                let first = steps.next().unwrap_or_else(|| words[0].part(0..0));
                let all = steps.fold(first, |all, step| all.followed_by(",", &step));
                Some(all.wrapped(&format!("{}(", self.root), ")"))
            }
        }
    }

    fn is_other_flag(&self, name: &str) -> bool {
        let is_of_tool = self.model.tools().any(|tool| tool.other_flags.contains(name));
        (is_of_tool || flags::is_of_mlir_opt(name)) && self.model.find(name).is_none()
    }

    /// MLIR nests a pass directly under its anchor, whatever may have to stand between.
    fn step(&mut self, Flag { name, value }: Flag) -> Option<Excerpt> {
        let step = match value.as_ref().filter(|options| !options.is_empty()) {
            Some(options) => name.clone().followed_by("{", options).wrapped("", "}"),
            None => name.clone(),
        };
        self.check_stands_alone(&step, &name, value.as_deref().unwrap_or_default())?;
        let Some(entry) = self.model.find(&name).map(Found::entry) else {
            return Some(step);
        };
        if entry.anchor == Anchor::Unknown || nesting::has_only_a_class(self.model, entry) {
            let message =
                format!("what `{}` runs on is not known, so it is not nested", entry.flag);
            self.diagnostics
                .warning(Lint::UnknownOperation, name.text.span, message)
                .help("the tool's `--dump-pass-pipeline` shows how it nests the flag");
        }
        Some(match &entry.anchor {
            Anchor::Operation(anchor) if anchor.value != self.root => {
                step.wrapped(&format!("{anchor}("), ")")
            }
            _ => step,
        })
    }

    /// A stray brace or quote in one flag must not change what the next ones mean.
    fn check_stands_alone(&mut self, step: &Excerpt, name: &str, options: &str) -> Option<()> {
        let (message, help) =
            match step.parse::<Pipeline>().as_ref().map(|parsed| &parsed.steps[..]) {
                _ if mlir_text::unbalanced(options).is_some() && !name.contains('{') => (
                    "pipeline text cannot hold braces that do not pair up",
                    "run this pass by its flag",
                ),
                Ok([Step::Pass(call)]) if call.flag == name && call.options == options => {
                    return Some(());
                }
                Ok(_) => ("a flag names one pass", "write its options as in `--flag='a=1 b=2'`"),
                Err(error) => {
                    report_in(step, error, self.diagnostics);
                    return None;
                }
            };
        self.diagnostics.error(step.text.span, message).help(help);
        None
    }

    fn report_left_out(&mut self) {
        let Some(first) = self.left_out.first() else { return };
        let mut seen = HashSet::new();
        let words = self.left_out.iter().map(|word| word.text.as_str());
        let names: Vec<_> = words.filter(|word| seen.insert(*word)).collect();
        let message = format!("left out, as no pass: {}", quoted_list(&names, "and"));
        self.diagnostics.warning(Lint::NotAPass, first.text.span, message);
    }
}
