//! Checks that each condition of a pipeline makes sense for the types of the options that it names.

use std::ops::Range;

use passgen_runtime::{Error, Settings, suggest};

use super::steps::Resolver;
use super::syntax;
use crate::check::Item;
use crate::check::pipeline::descriptors;
use crate::model::{
    Builtin, Condition, Enum, Kind, Operator, OptionDef, OptionRef, Predicate, Shape, Test, Value,
};

impl Resolver<'_, '_> {
    pub(super) fn test(&mut self, test: &syntax::Test) -> Option<Test> {
        let written = self.prepared.text[test.bytes.clone()].lines().map(str::trim);
        let written = written.collect::<Vec<_>>().join(" ").trim().to_owned();
        Some(Test { condition: self.condition(&test.condition)?, written })
    }

    fn condition(&mut self, condition: &syntax::Condition) -> Option<Condition> {
        match condition {
            syntax::Condition::Option(bytes) => self.bare(bytes.clone()),
            syntax::Condition::Compare { option, operator, literal } => {
                self.comparison(option.clone(), *operator, literal.clone())
            }
            syntax::Condition::In { option, literals } => {
                let is = |value: &Range<_>| {
                    self.comparison(option.clone(), Operator::Equal, value.clone())
                };
                let all: Vec<_> = literals.iter().map(is).collect();
                all.into_iter().collect::<Option<_>>().map(any_of)
            }
            syntax::Condition::Not(inner) => self.condition(inner).map(Condition::negated),
            syntax::Condition::All(parts) => self.each(parts).map(Condition::All),
            syntax::Condition::Any(parts) => self.each(parts).map(Condition::Any),
        }
    }

    fn each(&mut self, parts: &[syntax::Condition]) -> Option<Vec<Condition>> {
        // Every part is checked, even after one has failed.
        let checked: Vec<_> = parts.iter().map(|part| self.condition(part)).collect();
        checked.into_iter().collect()
    }

    /// An option on its own: a boolean that is true, any other optional that is present, or a text or
    /// a list that is not empty.
    fn bare(&mut self, bytes: Range<usize>) -> Option<Condition> {
        let (model, (named, option)) = (self.checker.model, self.own_option(bytes.clone())?);
        let of = |predicate| Some(Condition::Of(named.clone(), predicate));
        match (&option.ty.shape, model.item(option)) {
            _ if option.code_only => {}
            (Shape::List | Shape::Map(_), _) => {
                return of(Predicate::HasNoItems).map(Condition::negated);
            }
            (_, Item::Builtin(Builtin::Bool)) => return of(Predicate::IsTrue),
            (Shape::Optional, _) => return of(Predicate::IsPresent),
            (Shape::One, Item::Builtin(Builtin::String | Builtin::Path)) => {
                return of(Predicate::IsEmptyText).map(Condition::negated);
            }
            (Shape::One, _) => {}
        }
        let ty = model.type_name(option);
        let error = Error::new(format!("`{named}` is `{ty}`, which is neither true nor false"));
        self.fail(&error.with_help("compare it with a value"), bytes)
    }

    fn comparison(
        &mut self,
        name: Range<usize>,
        operator: Operator,
        bytes: Range<usize>,
    ) -> Option<Condition> {
        let (model, (named, option)) = (self.checker.model, self.own_option(name.clone())?);
        let written = &self.prepared.text[bytes.clone()];
        let is_single = !option.ty.shape.is_collection() && !option.code_only;
        if is_single && self.names_an_option(written, model.item(option)) {
            return self.two_options((named, option), operator, bytes);
        }
        let compared = match model.item(option) {
            Item::Enum(declared) if is_single => among(named, declared, operator, written),
            Item::Builtin(builtin) if is_single && builtin != Builtin::Pipeline => {
                let literal = literal(&self.owner.flag, option, builtin, operator, written);
                literal.map(|literal| Condition::Of(named, Predicate::Compare(operator, literal)))
            }
            _ => {
                let ty = model.type_name(option);
                let error =
                    Error::new(format!("`{}` is `{ty}`, which cannot be compared", option.flag));
                return self.fail(&error.with_help("a hook can look at any value"), name);
            }
        };
        compared.map_or_else(|error| self.fail(&error.at(bytes.clone()), bytes), Some)
    }
}

impl Resolver<'_, '_> {
    /// Whether `word` is an option. Beside one of the type `item`, a value of that type stays one.
    fn names_an_option(&self, word: &str, item: Item) -> bool {
        let is_value = match item {
            Item::Enum(declared) => declared.values.iter().any(|value| value.flag.value == word),
            _ => item.kind().is_some_and(|kind| {
                kind != Kind::Text && Value::parse(kind, word.into()).is_some()
            }),
        };
        !is_value && self.owner.option(word).is_some()
    }

    fn two_options(
        &mut self,
        (named, option): (OptionRef, &OptionDef),
        operator: Operator,
        bytes: Range<usize>,
    ) -> Option<Condition> {
        let (model, (other_named, other)) = (self.checker.model, self.own_option(bytes.clone())?);
        let is_equality = [Operator::Equal, Operator::Unequal].contains(&operator);
        match (model.item(option), model.item(other)) {
            _ if other.ty.shape.is_collection() || other.code_only => {}
            (Item::Enum(own), Item::Enum(theirs)) if own.name == theirs.name => {
                return Some(two_enums(&named, own, operator, &other_named));
            }
            (Item::Builtin(Builtin::Pipeline), _) => {}
            (Item::Builtin(Builtin::Bool), _) if !is_equality => {}
            (Item::Builtin(own), Item::Builtin(theirs))
                if own == theirs || [own.kind(), theirs.kind()] == [Kind::Integer; 2] =>
            {
                return Some(Condition::Of(named, Predicate::CompareWith(operator, other_named)));
            }
            _ => {}
        }
        let [own, theirs] = [option, other].map(|option| model.type_name(option));
        let message = format!(
            "`{named}` is `{own}` and `{other_named}` is `{theirs}`, which cannot be compared so"
        );
        self.fail(&Error::new(message).with_help("compare two integers, or two of one type"), bytes)
    }
}

fn any_of(mut parts: Vec<Condition>) -> Condition {
    if parts.len() == 1 { parts.remove(0) } else { Condition::Any(parts) }
}

/// For some value of `declared`: the `right` option has it, and the `left` compares so with it.
fn two_enums(
    left: &OptionRef,
    declared: &Enum,
    operator: Operator,
    right: &OptionRef,
) -> Condition {
    if operator == Operator::Unequal {
        return two_enums(left, declared, Operator::Equal, right).negated();
    }
    let cases = declared.values.iter().filter_map(|value| {
        let has_it = among(right.clone(), declared, Operator::Equal, &value.flag).ok()?;
        Some(Condition::All(vec![
            has_it,
            among(left.clone(), declared, operator, &value.flag).ok()?,
        ]))
    });
    any_of(cases.collect())
}

fn unquoted(written: &str) -> Option<&str> {
    written.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
}

/// The values of `declared` of which the comparison holds.
fn among(
    option: OptionRef,
    declared: &Enum,
    operator: Operator,
    written: &str,
) -> Result<Condition, Error> {
    let flag = unquoted(written).unwrap_or(written);
    let flags = || declared.values.iter().map(|value| value.flag.as_str());
    let Some(position) = flags().position(|known| known == flag) else {
        let error = Error::new(format!("`{flag}` is not a value of `{}`", declared.name));
        return Err(error.with_help(suggest::advice(flag, "values", flags())));
    };
    let among = |operator: Operator| {
        let holding =
            flags().zip(0..).filter(|(_, at)| operator.holds(Some(usize::cmp(at, &position))));
        Condition::Of(
            option,
            Predicate::IsAmong(holding.map(|(flag, _)| flag.to_owned()).collect()),
        )
    };
    // An absent optional is among no values, and yet it is unequal to each.
    Ok(match operator {
        Operator::Unequal => among(Operator::Equal).negated(),
        _ => among(operator),
    })
}

/// Reads what an option of the type `builtin` is compared with, as option text would.
fn literal(
    owner: &str,
    option: &OptionDef,
    builtin: Builtin,
    operator: Operator,
    written: &str,
) -> Result<Value, Error> {
    let (flag, ty) = (&option.flag, builtin.name());
    let complaint = match (builtin.kind(), unquoted(written)) {
        (Kind::Text, None) => Some(format!("put the text in quotes: \"{written}\"")),
        (Kind::Bool | Kind::Integer | Kind::Float, Some(bare)) => {
            Some(format!("remove the quotes: {bare}"))
        }
        (Kind::Bool, _) if ![Operator::Equal, Operator::Unequal].contains(&operator) => {
            Some("a boolean has no order: use `==` or `!=`".to_owned())
        }
        _ => None,
    };
    if let Some(help) = complaint {
        return Err(
            Error::new(format!("`{flag}` is `{ty}`, which cannot be compared so")).with_help(help)
        );
    }
    let list = descriptors::single_value(owner, flag, builtin);
    let given = Settings::parse(list, &format!("{flag}={written}"), &mut Vec::new())?;
    let item = given.iter().find_map(|(_, value)| value.items.first().cloned()).unwrap_or_default();
    Value::parse(builtin.kind(), item)
        .ok_or_else(|| Error::new(format!("`{written}` is not a finite number")))
}
