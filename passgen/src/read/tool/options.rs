//! Works out the type and the default of a tool's options.
//!
//! `--help` names the type of an item, but shows a list as it shows a scalar. So the tool is given
//! values that only a list or an optional takes. Defaults come from a dump of the bare pass.

use std::collections::HashMap;

use passgen_runtime::pipeline_text::Assignment;
use passgen_runtime::{OptionDescriptor, Scalar};

use super::help::{Listed, ListedOption};
use super::questions::{Answers, Question};
use crate::model::{Builtin, Kind, Shape, Value};
use crate::source::Span;

/// An option that no pass has. If the tool complains of it, it has taken the option before.
const NO_OPTION: &str = "passgen-no-option";

/// What LLVM's own parsers call their values.
const LLVM_NAMES: [(&str, Builtin); 5] = [
    ("int", Builtin::I32),
    ("uint", Builtin::U32),
    ("long", Builtin::I64),
    ("ulong", Builtin::U64),
    ("number", Builtin::F64),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Item {
    Builtin(Builtin),
    Enum,
    PassManager,
}

/// One option of one pass or pipeline.
pub struct Probe<'a> {
    owner: &'a Listed,
    option: &'a ListedOption,
    /// `None` for a type that the tool describes in its own words, such as `<target registry>`.
    item: Option<Item>,
    /// Only a tool that passgen generated says this in `--help`.
    said_shape: Option<Shape<()>>,
}

impl<'a> Probe<'a> {
    pub fn new(owner: &'a Listed, option: &'a ListedOption) -> Self {
        let name = option.value_name.as_deref().unwrap_or(Builtin::Bool.name());
        let inside = |wrapper| name.strip_prefix(wrapper)?.strip_suffix('>');
        let (name, said_shape) =
            match (inside("list<").or(name.strip_suffix(",...")), inside("optional<")) {
                (Some(item), _) => (item, Some(Shape::List)),
                (_, Some(item)) => (item, Some(Shape::Optional)),
                _ => (name, None),
            };
        let own_names = Builtin::ALL.iter().map(|builtin| (builtin.name(), *builtin));
        // Any option may call its value a `pipeline`, and mean other text than that type takes.
        let mut names =
            LLVM_NAMES.into_iter().chain(own_names).filter(|(name, _)| *name != "pipeline");
        let is_word =
            |flag: &str| flag.chars().all(|c| c.is_ascii_alphanumeric() || "-_.+:".contains(c));
        let item = match option.values.as_slice() {
            [] if name == "pass-manager" => Some(Item::PassManager),
            [] => {
                names.find(|(known, _)| *known == name).map(|(_, builtin)| Item::Builtin(builtin))
            }
            values => values.iter().all(|(flag, _)| is_word(flag)).then_some(Item::Enum),
        };
        Self { owner, option, item, said_shape }
    }

    /// The question whose dump tells a list of texts from one text.
    pub fn question_to_dump(&self) -> Option<Question> {
        let flag = &self.option.flag;
        let is_open = self.is_text() && self.said_shape.is_none() && !self.owner.is_pipeline;
        is_open.then(|| Question::anywhere(&format!("{}{{{flag}=a {flag}=b}}", self.owner.flag)))
    }

    /// The questions whether any other type takes two values, and whether it takes none.
    pub fn questions_to_parse(&self) -> Option<[Question; 2]> {
        let sample = match self.item.filter(|_| !self.is_text() && self.said_shape.is_none())? {
            Item::Builtin(_) => "1",
            Item::Enum => &self.option.values[0].0,
            Item::PassManager => "any()",
        };
        let (owner, flag) = (&self.owner.flag, &self.option.flag);
        let values = [format!("{sample},{sample}"), String::new()];
        Some(
            values
                .map(|value| Question::anywhere(&format!("{owner}{{{flag}={value} {NO_OPTION}}}"))),
        )
    }

    /// The type, if the answers to this probe's questions settle it.
    pub fn ty(&self, dumps: &Answers, parses: &Answers) -> Option<(Shape<()>, Item)> {
        let is_taken = |question| {
            let mut complaints = parses.whole(question)?.lines();
            // The last complaints quote all of the option text.
            Some(complaints.any(|line| line.contains(NO_OPTION) && !line.contains("with options")))
        };
        let flag = &self.option.flag;
        let has_both = |dump: &str| dump.replace("={", "=").contains(&format!("{flag}=a,b"));
        let reads_nothing_as_a_value = matches!(self.kind(), Some(Kind::Bool | Kind::Float));
        let shape = match (self.question_to_dump(), &self.questions_to_parse()) {
            (Some(twice), _) if dumps.dumped(&twice).is_some_and(has_both) => Shape::List,
            (_, Some([two, _])) if is_taken(two)? => Shape::List,
            // With no value, a switch is on and a float is zero.
            (_, Some([_, none])) if !reads_nothing_as_a_value && is_taken(none)? => Shape::Optional,
            _ => self.said_shape.unwrap_or(Shape::One),
        };
        Some((shape, self.item?))
    }

    /// The default of an option of this `shape`, given its assignment in a dump.
    pub fn default(&self, shape: Shape<()>, printed: &Assignment) -> Option<Value> {
        let descriptor = OptionDescriptor::new("", shape.runtime(), Scalar::String);
        let items = printed.items_of(&descriptor).ok()?.into_iter().map(|text| match self.item? {
            Item::Builtin(builtin) if !text.contains(char::is_control) => {
                Value::parse(builtin.kind(), builtin.runtime().normalize(&text, &mut vec![]).ok()?)
            }
            Item::Enum if self.option.values.iter().any(|(flag, _)| *flag == text) => {
                Some(Value::Text(text))
            }
            _ => None,
        });
        let mut items: Vec<_> = items.collect::<Option<_>>()?;
        match shape {
            Shape::List => Some(Value::List(
                items.into_iter().map(|item| Span::BUILT_IN.holding(item)).collect(),
            )),
            _ => items.pop(),
        }
    }

    fn kind(&self) -> Option<Kind> {
        if let Item::Builtin(builtin) = self.item? { Some(builtin.kind()) } else { None }
    }

    fn is_text(&self) -> bool {
        self.kind() == Some(Kind::Text)
    }
}

/// By flag, the assignments in the dump of `pass` with no option given.
pub fn printed_defaults<'d>(pass: &Listed, dumps: &'d Answers) -> HashMap<&'d str, Assignment<'d>> {
    let dump = dumps.dumped(&Question::anywhere(&pass.flag)).filter(|_| !pass.is_pipeline);
    let options = dump.and_then(|dump| dump.strip_prefix(&pass.flag)?.strip_prefix('{'));
    let options = options.and_then(|rest| rest.strip_suffix('}')).unwrap_or_default();
    let mut printed: Vec<Assignment> = Vec::new();
    let mut is_last_kept = false;
    for assignment in Assignment::all("", options).flatten() {
        let is_option = pass.options.iter().any(|option| option.flag == assignment.flag);
        if is_option {
            printed.push(assignment);
        } else if is_last_kept {
            // MLIR 19 prints a value with a space in it bare, so that it seems to end there.
            printed.pop();
        }
        is_last_kept = is_option;
    }
    printed.into_iter().map(|assignment| (assignment.flag, assignment)).collect()
}
