//! One file with all that it can name, read as far as its mistakes allow.

use std::ops::Range;
use std::path::Path;

use super::Point;
use crate::check::pipeline::declared::mentions::{Mention, Role, mentions};
use crate::check::{Checked, Found, Item, Origin};
use crate::model::{Entry, EnumValue, Model, OptionDef};
use crate::read::{self, Request};
use crate::session::Session;
use crate::source::{Excerpt, FileId, Sources, Span, Text};
use crate::targets::{Job, Settings};
use crate::views::terminal;

pub struct View {
    pub sources: Sources,
    pub model: Checked,
    /// The file that is being edited.
    pub file: FileId,
    pub steps: Vec<Steps>,
}

/// The `steps` of a pipeline. The check drops those that have a mistake, so they are taken before it.
pub struct Steps {
    pub text: Excerpt,
    pub origin: Origin,
    pub owner: String,
    /// The operation that the definition gives as its anchor.
    anchor: Option<String>,
}

/// What a word stands for.
#[derive(Clone, Copy)]
pub enum Symbol<'a> {
    Callee(Found<'a>),
    Option(&'a OptionDef),
    Value(&'a OptionDef, &'a EnumValue),
}

impl<'a> Symbol<'a> {
    /// Its flag, with the place of its definition.
    pub fn flag(self) -> &'a Text {
        match self {
            Self::Callee(found) => &found.entry().flag,
            Self::Option(option) => &option.flag,
            Self::Value(_, value) => &value.flag,
        }
    }
}

pub fn load(session: &mut Session, request: &Request) -> Option<(Checked, Vec<Steps>)> {
    let request = Request { reads_broken_toml: true, ..request.clone() };
    let model = read::read(&request, &mut session.sources, &mut session.diagnostics);
    let known = model.known.iter().flat_map(|known| steps_of(known, Origin::Known));
    let mut steps: Vec<_> = steps_of(&model, Origin::Own).chain(known).collect();
    for Steps { text, .. } in &mut steps {
        text.locate(&session.sources);
    }
    Some((session.check_despite_errors(model, &Settings::default())?, steps))
}

fn steps_of(model: &Model, origin: Origin) -> impl Iterator<Item = Steps> {
    model.pipelines().filter_map(move |(_, pipeline)| {
        Some(Steps {
            text: pipeline.written.clone()?,
            origin,
            owner: pipeline.flag.to_string(),
            anchor: pipeline.anchor.operation().map(str::to_owned),
        })
    })
}

impl View {
    pub fn new(
        sources: Sources,
        (model, steps): (Checked, Vec<Steps>),
        file: &Path,
    ) -> Option<Self> {
        Some(Self { file: sources.find(file)?, sources, model, steps })
    }

    /// The steps that `point` is in, and its offset in their text.
    pub fn steps_at(&self, point: Point) -> Option<(&Steps, usize)> {
        let offset = point.offset(&self.sources, self.file);
        let mut here = self.steps.iter().filter(|steps| steps.text.text.span.file == self.file);
        here.find_map(|steps| Some((steps, steps.text.offset_of(offset)?)))
    }

    /// The words of `text`, which is all of `steps` or their start.
    pub fn mentions(&self, steps: &Steps, text: &str) -> Vec<Mention> {
        mentions(&self.model, text, steps.anchor.as_deref())
    }

    /// The name at `point`, be it in steps or in its own definition.
    pub fn symbol_at(&self, point: Point) -> Option<(Span, Symbol<'_>)> {
        if let Some((steps, at)) = self.steps_at(point) {
            let mut all = self.mentions(steps, &steps.text).into_iter();
            let mention = all.find(|it| it.bytes.start <= at && at <= it.bytes.end)?;
            return Some((steps.text.span(mention.bytes.clone()), self.symbol(steps, &mention)?));
        }
        let offset = point.offset(&self.sources, self.file);
        let cursor = Span::new(self.file, offset..offset);
        self.model.entries().find_map(|(_, entry)| {
            let name =
                [&entry.flag, &entry.name].into_iter().find(|it| it.span.contains(cursor))?;
            Some((name.span, Symbol::Callee(self.model.find(&entry.flag)?)))
        })
    }

    pub fn symbol(&self, steps: &Steps, mention: &Mention) -> Option<Symbol<'_>> {
        let word = &steps.text[mention.bytes.clone()];
        let own = || self.owner(steps)?.option(word).map(Symbol::Option);
        let value = |option| {
            let Item::Enum(declared) = self.model.item(option) else { return None };
            let is_meant = |value: &&EnumValue| value.flags().any(|flag| flag.value == word);
            Some(Symbol::Value(option, declared.values.iter().find(is_meant)?))
        };
        match &mention.role {
            Role::Callee(_) => self.model.find_from(steps.origin, word).map(Symbol::Callee),
            Role::Operation(_) => None,
            Role::Option { callee } => self.callee(steps, callee)?.option(word).map(Symbol::Option),
            Role::Value { callee, option } => {
                value(self.callee(steps, callee)?.option(&steps.text[option.clone()])?)
            }
            Role::Own => own(),
            Role::Comparand { option } => {
                value(self.owner(steps)?.option(&steps.text[option.clone()])?).or_else(own)
            }
        }
    }

    /// The pipeline that has `steps`.
    pub fn owner(&self, steps: &Steps) -> Option<&Entry> {
        self.model.find_from(steps.origin, &steps.owner).map(Found::entry)
    }

    /// What the word at these `bytes` of `steps` calls.
    pub fn callee(&self, steps: &Steps, bytes: &Range<usize>) -> Option<&Entry> {
        self.model.find_from(steps.origin, &steps.text[bytes.clone()]).map(Found::entry)
    }

    pub fn describe(&self, symbol: Symbol) -> String {
        match symbol {
            Symbol::Callee(found) => {
                terminal::show(Job { model: &self.model, settings: &Settings::default() }, found)
            }
            Symbol::Option(option) | Symbol::Value(option, _) => {
                terminal::option(&self.model, option)
            }
        }
    }
}
