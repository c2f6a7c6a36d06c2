//! Resolves a value that a step puts together: text with `${option}` in it, a list with options
//! among its items, or steps.

use std::ops::Range;

use passgen_runtime::pipeline_text::unquoted;
use passgen_runtime::{Error, Settings};

use super::forwards::of_item;
use super::steps::Resolver;
use super::syntax;
use crate::check::Item;
use crate::check::pipeline::ANY;
use crate::check::pipeline::options::Signature;
use crate::check::pipeline::placement::Place;
use crate::model::{Conversion, Kind, OptionDef, Part, Piece, Shape, Source, Step};
use crate::upstream::passes::{self, InnerPipeline};

/// The option of a callee that is given a value.
#[derive(Clone, Copy)]
pub struct Target<'t, 'a> {
    pub callee: &'t Signature<'a>,
    pub position: usize,
}

impl<'a> Target<'_, 'a> {
    pub fn option(self) -> &'a OptionDef {
        &self.callee.found.entry().options[self.position]
    }

    pub fn subject(self) -> String {
        format!("option `{}` of `{}`", self.option().flag, self.callee.descriptor.flag)
    }
}

impl Resolver<'_, '_> {
    /// Reads the value at `bytes`, which has a `$` and is more than one option.
    pub(super) fn parts(&mut self, target: Target, bytes: Range<usize>) -> Option<Source> {
        let (option, text) = (target.option(), &self.prepared.text);
        if option.code_only || option.ty.shape.key().is_some() {
            let error =
                Error::new(format!("{} takes only the whole of an option", target.subject()));
            return self.fail(&error.with_help("forward one that has the same type"), bytes);
        }
        let is_braced = text[bytes.clone()].starts_with('{') && text[bytes.clone()].ends_with('}');
        let bytes = bytes.start + usize::from(is_braced)..bytes.end - usize::from(is_braced);
        if option.ty.shape != Shape::List {
            return Some(Source::Parts(vec![self.text(target, bytes)?]));
        }
        let items = items(text, bytes).into_iter().map(|item| self.item(target, item));
        // Every item is checked, even after one has failed.
        let items: Vec<_> = items.collect();
        items.into_iter().collect::<Option<_>>().map(Source::Parts)
    }

    fn item(&mut self, target: Target, bytes: Range<usize>) -> Option<Part> {
        let (model, written) = (self.checker.model, &self.prepared.text[bytes.clone()]);
        if !has_dollar(written) {
            let assignment = format!("{}={{{written}}}", target.option().flag);
            let item = Settings::parse(target.callee.descriptor, &assignment, &mut Vec::new())
                .and_then(|given| {
                    let item = given.iter().find_map(|(_, value)| value.items.first().cloned());
                    item.ok_or_else(|| Error::new("this item of the list is empty"))
                });
            return match item {
                Ok(item) => Some(Part::Text(vec![Piece::Text(item)])),
                Err(error) => self.fail(&error.at(bytes.clone()), bytes),
            };
        } else if !is_one_option(written) {
            return self.text(target, bytes);
        }
        let (named, own) = self.own_option(bytes.start + 1..bytes.end)?;
        let conversion = match model.item(target.option()) {
            _ if own.code_only
                || own.ty.shape.key().is_some()
                || !has_text(model.item(own), own) =>
            {
                None
            }
            _ if target.option().has_unknown_type() => Some(Conversion::Text),
            to => of_item(model.item(own), to),
        };
        conversion.map(|conversion| Part::Option(named.clone(), conversion)).or_else(|| {
            let (found, wanted) = (model.type_name(own), model.type_name(target.option()));
            let message =
                format!("`${named}` is `{found}`, but {} is `{wanted}`", target.subject());
            let help = format!("give it the type of an item; `${{{named}}}` is its value as text");
            self.fail(&Error::new(message).with_help(help), bytes)
        })
    }

    /// Reads text with options in it.
    fn text(&mut self, target: Target, bytes: Range<usize>) -> Option<Part> {
        let (option, model) = (target.option(), self.checker.model);
        let written = &self.prepared.text[bytes.clone()];
        if model.item(option).kind().is_some_and(|kind| kind != Kind::Text)
            || matches!(model.item(option), Item::Enum(_))
        {
            let message =
                format!("this is text, but {} is `{}`", target.subject(), model.type_name(option));
            return self
                .fail(&Error::new(message).with_help("forward an option as `$name`"), bytes);
        } else if written.contains(['"', '\'']) {
            let error = Error::new("text with an option in it cannot have quotes");
            return self.fail(&error.with_help("put braces around text that has a space"), bytes);
        }
        let (mut pieces, mut start) = (Vec::new(), bytes.start);
        while let Some(offset) = self.prepared.text[start..bytes.end].find('$') {
            let (dollar, text) = (start + offset, &self.prepared.text[..bytes.end]);
            pieces.extend((offset > 0).then(|| Piece::Text(text[start..dollar].to_owned())));
            let rest = &text[dollar + 1..];
            // A tool may not tell a list from a text, and takes the items as one text.
            let is_item =
                option.may_be_a_list() && (dollar == bytes.start || text[..dollar].ends_with(','));
            let name = match rest.strip_prefix('{').and_then(|inside| inside.find('}')) {
                Some(length) => dollar + 2..dollar + 2 + length,
                None if is_item => dollar + 1..dollar + 1 + rest.find(',').unwrap_or(rest.len()),
                None => {
                    let error = Error::new(
                        "this `$` is neither a whole value nor an item of a list",
                    )
                    .with_help(
                        "write `${name}` for an option in text, or quote a `$` that is text",
                    );
                    return self.fail(&error, dollar..dollar + 1);
                }
            };
            start = name.end + (name.start - dollar - 1);
            pieces.push(self.piece(name)?);
        }
        pieces.extend(
            (start < bytes.end)
                .then(|| Piece::Text(self.prepared.text[start..bytes.end].to_owned())),
        );
        Some(Part::Text(pieces))
    }

    fn piece(&mut self, name: Range<usize>) -> Option<Piece> {
        let (model, (named, own)) = (self.checker.model, self.own_option(name.clone())?);
        let help = match (&own.ty.shape, model.item(own)) {
            (Shape::Optional, _) => "it may be absent, so give it a plain type",
            // One language prints `1` where another prints `1.0`.
            (Shape::One, item) if item.kind() == Some(Kind::Float) => "make it a `string`",
            (Shape::One, item) if !own.code_only && has_text(item, own) => {
                return Some(Piece::Option(named));
            }
            _ => "text takes one string, integer, boolean or enum",
        };
        let message =
            format!("`{named}` is `{}`, which cannot stand in text", model.type_name(own));
        self.fail(&Error::new(message).with_help(help), name)
    }
}

impl Resolver<'_, '_> {
    /// Resolves the steps in an option of a call that stands at `place`.
    pub(super) fn held(
        &mut self,
        target: Target,
        held: &syntax::Held,
        place: Place,
    ) -> Option<Source> {
        let (callee, option) = (target.callee.found.entry(), target.option());
        let kind = passes::inner_pipeline(callee, option)?;
        if kind != InnerPipeline::Wrapped {
            let place = if kind == InnerPipeline::Here { place } else { Place::root(ANY) };
            return Some(Source::Parts(vec![self.held_steps(None, &held.steps, place)]));
        }
        let mut parts = Vec::new();
        for step in &held.steps {
            let syntax::Step::Nest { anchor, steps } = step else {
                let error = Error::new(format!("{} takes steps in their anchor", target.subject()));
                return self
                    .fail(&error.with_help("wrap them, as in `func.func(…)`"), held.flag.clone());
            };
            for bytes in syntax::anchors(&self.prepared.text, anchor) {
                let name = &self.prepared.text[bytes];
                parts.push(self.held_steps(Some(name), steps, Place::root(name)));
            }
        }
        if parts.len() != 1 && option.ty.shape != Shape::List {
            let error = Error::new(format!("{} takes steps in one anchor", target.subject()));
            return self.fail(&error, held.flag.clone());
        }
        Some(Source::Parts(parts))
    }

    fn held_steps(&mut self, wrapper: Option<&str>, steps: &[syntax::Step], place: Place) -> Part {
        let steps: Vec<Step> = self.steps(steps, place, &mut None);
        Part::Steps { wrapper: wrapper.map(str::to_owned), steps }
    }
}

/// Whether every language prints a value of `option` alike. A `char` with no default is none.
fn has_text(item: Item, option: &OptionDef) -> bool {
    use crate::model::Builtin::{Char, Pipeline};
    match item {
        Item::Builtin(Char) => option.default.is_some() || option.ty.shape != Shape::One,
        Item::Builtin(builtin) => builtin != Pipeline,
        other => matches!(other, Item::Enum(_)),
    }
}

pub fn has_dollar(value: &str) -> bool {
    unquoted(value).any(|(_, c)| c == '$')
}

/// Whether `value` is `$flag` or `$(…)`, and no more.
pub fn is_one_option(value: &str) -> bool {
    value
        .strip_prefix('$')
        .is_some_and(|rest| rest.starts_with('(') || !rest.contains([',', '$', '{']))
}

/// The items of the list at `bytes` of `text`, without the space around them.
fn items(text: &str, bytes: Range<usize>) -> Vec<Range<usize>> {
    let mut depth = 0_usize;
    let commas = unquoted(&text[bytes.clone()]).filter(|(_, c)| {
        depth = (depth + usize::from("{([".contains(*c))).saturating_sub("})]".contains(*c).into());
        *c == ',' && depth == 0
    });
    let ends = commas.map(|(at, _)| bytes.start + at).chain([bytes.end]);
    let mut start = bytes.start;
    ends.map(|end| syntax::trimmed(text, std::mem::replace(&mut start, end + 1)..end)).collect()
}
