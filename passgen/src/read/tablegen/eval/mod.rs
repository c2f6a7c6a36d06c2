//! The evaluator runs statements in order, and computes each value only when something reads it.
//!
//! A statement builds a [`layout::Layout`]: which expression gives each field. Reading a field
//! evaluates that expression against the finished record, which is TableGen's late resolution.

mod arguments;
mod budget;
mod checks;
mod expressions;
mod instance;
mod layout;
mod loops;
mod multiclass;
mod ods;
mod operators;
mod passes;
mod print;
mod record;
mod scope;
mod statements;
mod types;
mod unused;
mod value;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::budget::Budget;
use self::layout::Layout;
use self::record::Record;
use self::scope::{Global, Time, Variable};
use self::statements::Context;
use self::value::{RecordId, Value};
use super::limits::Stack;
use super::syntax::tree::{Class, Multiclass, Type};
use super::syntax::{Name, Names, Program};
use super::{Error, Kind, Ods, PassRecord, Result, is_own};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::source::{FileId, Sources, Span};

/// The passes of `program`. Warnings, and errors that did not end evaluation, go to `diagnostics`.
/// Its operations and dialects go to `ods`.
pub fn passes(
    program: &Program,
    names: &Names,
    sources: &Sources,
    stack: Stack,
    ods: &mut Ods,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<PassRecord>> {
    let mut evaluator = Evaluator {
        names,
        sources,
        input: program.input,
        is_partial: program.is_partial,
        diagnostics,
        errors: Vec::new(),
        budget: Budget::new(program.bytes, stack),
        tables: Tables::default(),
        records: Vec::new(),
        variables: Vec::new(),
        bound: Vec::new(),
        open_sets: Vec::new(),
        now: Time::default(),
        misses: 0,
    };
    // A skipped statement may define the name that an error should suggest, so read again in full.
    let is_doubtful = |error: &Error| program.is_partial && !error.is_fatal();
    let passes = evaluator
        .run(program)
        .map_err(|error| if is_doubtful(&error) { error.of_kind(Kind::Again) } else { error })?;
    if evaluator.errors.is_empty() {
        evaluator.ods(ods);
    }
    Ok(passes)
}

struct Evaluator<'a> {
    names: &'a Names,
    sources: &'a Sources,
    input: FileId,
    /// Whether statements of the libraries were left out.
    is_partial: bool,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// The place of each error so far.
    errors: Vec<Option<Span>>,
    budget: Budget,
    tables: Tables<'a>,
    records: Vec<Record<'a>>,
    variables: Vec<Variable<'a>>,
    /// The variables of each `!foreach`, `!filter` and `!foldl` in progress.
    bound: Vec<(Name, Value)>,
    /// The records that each `defset` in progress has collected.
    open_sets: Vec<Vec<Value>>,
    now: Time,
    /// How often a look-up by name found no record. Such a record may still be defined later.
    misses: usize,
}

/// What has been defined.
#[derive(Default)]
struct Tables<'a> {
    classes: FxHashMap<Name, (&'a Class, Rc<Layout<'a>>)>,
    multiclasses: FxHashMap<Name, (&'a Multiclass, Context<'a>)>,
    aliases: FxHashMap<Name, &'a Type>,
    globals: FxHashMap<Box<str>, Global>,
    instances: FxHashMap<instance::InstanceKey, RecordId>,
    /// Anonymous records, by the number in `anonymous_7`. A `defm` takes a number without a record.
    anonymous: Vec<Option<RecordId>>,
}

impl<'a> Evaluator<'a> {
    fn run(&mut self, program: &'a Program) -> Result<Vec<PassRecord>> {
        let (mut context, mut file) = (Context::default(), None);
        for statement in program.statements.iter().map(|parsed| &parsed.statement) {
            if file.replace(statement.span.file) != Some(statement.span.file) {
                context.is_own = is_own(statement.span.file, self.input, self.sources);
            }
            self.statement(statement, &mut context)?;
        }
        if self.errors.is_empty() { self.passes() } else { Ok(Vec::new()) }
    }

    /// Asks for a full reading if statements were skipped. Call this before a step whose result
    /// could depend on a statement that nothing mentions.
    fn need_all_statements(&self, at: Span) -> Result<()> {
        if self.is_partial {
            return Err(Error::new(at, "this needs every statement").of_kind(Kind::Again));
        }
        Ok(())
    }

    /// Records the error of a step that later steps do not need. Fails if evaluation must stop.
    fn recover<T>(&mut self, outcome: Result<T>) -> Result<()> {
        match outcome {
            Ok(_) => Ok(()),
            Err(error) if error.is_fatal() || self.is_partial => Err(error),
            Err(error) if self.errors.len() + 1 >= limits::MOST_READ_ERRORS => Err(error),
            Err(error) => {
                self.keep(&error);
                Ok(())
            }
        }
    }

    /// Reports `error` once for its place, since a faulty expression fails for each field that
    /// reads it.
    fn keep(&mut self, error: &Error) {
        let place = error.diagnostic.span;
        if !self.errors.contains(&place) {
            self.diagnostics.push(error.diagnostic.clone());
        }
        self.errors.push(place);
    }
}

fn encloses(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && outer.bytes().contains(&inner.bytes().start)
}
