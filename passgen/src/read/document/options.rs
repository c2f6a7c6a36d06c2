//! Lowers options, and copies those of option sets to where they are used.

use super::declarations::{update, update_history, update_levels};
use super::passes::{Inherited, take_inherited};
use super::{Fields, Lowering};
use crate::diagnostic::Diagnostics;
use crate::limits::{Copies, LIST};
use crate::model::names;
use crate::model::{OptionDef, Scalar, Shape, Type, Value};
use crate::source::{Spanned, Text};

impl Lowering<'_> {
    /// Adds the options under `owner` to those that it inherits, or changes them.
    pub(super) fn options(&mut self, owner: &mut Fields, options: &mut Vec<OptionDef>) {
        let mut inherited: Inherited =
            options.iter().map(|option| option.flag.to_string()).zip(0..).collect();
        let mut added = Vec::new();
        for mut fields in owner.tables("option") {
            let after = fields.text("after");
            if let Some(position) = take_inherited(&mut inherited, &fields) {
                self.change(&mut options[position], fields);
                after.inspect(|after| {
                    self.diagnostics
                        .error(after.span, "an inherited option keeps its place")
                        .help("`after` places a new option");
                });
            } else if let Some(used) = fields.text("use") {
                added.push((after, self.shared(&used, fields).unwrap_or_default()));
            } else {
                added.push((after, Vec::from_iter(self.own(fields))));
            }
        }
        for (after, new) in added {
            // Too many are refused later, and placing each takes quadratic time.
            let after = after.filter(|_| options.len() <= LIST.most);
            let before = after.and_then(|flag| find(options, "this pass", &flag, self.diagnostics));
            let position = before.map_or(options.len(), |position| position + 1);
            options.splice(position..position, new);
        }
        options.shrink_to_fit();
    }

    fn change(&mut self, option: &mut OptionDef, mut fields: Fields) {
        let is_refused = |key: &str| ["use", "defaults"].contains(&key);
        self.refuse(&fields, is_refused, "this changes an inherited option, which takes `default`");
        update(&mut option.flag, fields.text("flag"));
        if let Some(ty) = fields.text("type").and_then(|text| self.ty(&text)) {
            (option.ty, option.cpp.ty) = (ty, None);
        }
        adjust(option, fields);
    }

    fn own(&mut self, mut fields: Fields) -> Option<OptionDef> {
        self.refuse(&fields, |key| key == "defaults", "it goes with `use`; write `default`");
        let needed = ["flag", "type"].into_iter().filter(|_| fields.key("use").is_none());
        for key in needed.filter(|key| fields.key(key).is_none()) {
            self.diagnostics
                .error(fields.span, format!("an option needs the key `{key}`"))
                .help("give it a `flag` and a `type`, or take it from an option set with `use`");
        }
        let ty = fields.text("type").and_then(|text| self.ty(&text));
        let flag = fields.text("flag")?;
        // C++ cannot give a field two names, so it keeps the one that the first flag gave it.
        let first_flag = fields.peek("former-flags").next().unwrap_or(&flag);
        let name = flag.span.holding(names::member_name(first_flag));
        let mut option = OptionDef::new(flag, name, ty?);
        adjust(&mut option, fields);
        Some(option)
    }

    fn ty(&mut self, text: &Text) -> Option<Spanned<Type>> {
        let inside = |wrapper: &str| {
            text.trim().strip_prefix(wrapper)?.trim_start().strip_prefix('<')?.strip_suffix('>')
        };
        let entry = inside("map").and_then(|both| both.split_once(','));
        let (shape, item) = match (entry, inside("list"), inside("optional")) {
            (Some((key, item)), ..) => (Shape::Map(key.trim()), item.trim()),
            (_, Some(item), _) => (Shape::List, item.trim()),
            (.., Some(item)) => (Shape::Optional, item.trim()),
            _ => (Shape::One, text.trim()),
        };
        if !shape.key().into_iter().chain([&item]).any(|name| name.contains(['<', '>'])) {
            let shape = shape.with_key(|key| Scalar::from_name(key));
            return Some(text.span.holding(Type::new(shape, Scalar::from_name(item))));
        }
        let (message, help) = match shape {
            Shape::One => ("malformed type", "write `T`, `list<T>`, `optional<T>` or `map<K,V>`"),
            _ => (
                "`list`, `optional` and `map` nest at most 1 deep",
                "option text cannot tell the levels apart; declare the inner type with `[type.Name]`",
            ),
        };
        self.diagnostics.error(text.span, message).help(help);
        None
    }

    /// The options that `use = "Set"` or `use = "Set.flag"` stands for.
    fn shared(&mut self, used: &Text, mut fields: Fields) -> Option<Vec<OptionDef>> {
        if self.copies.is_spent() {
            return None;
        }
        let (name, flag) = used.split_once('.').map_or((&***used, None), |(a, b)| (a, Some(b)));
        let Some(&position) = self.sets.get(name) else {
            if !self.model.incomplete {
                let known = self.model.option_sets.iter().map(|set| set.name.as_str());
                let message = format!("unknown option set `{name}`");
                self.diagnostics.unknown(used.span, message, (name, "option sets"), known);
            }
            return None;
        };
        let options = &self.model.option_sets[position].options.current;
        let set = format!("the set `{name}`");
        if let Some(flag) = flag {
            let flag = used.span.holding(flag.to_owned());
            let option = &options[find(options, &set, &flag, self.diagnostics)?];
            self.copies.add(Copies::size(option), used.span, self.diagnostics)?;
            let mut option = option.clone();
            let is_fixed = |key: &str| ["flag", "type", "defaults"].contains(&key);
            self.refuse(
                &fields,
                is_fixed,
                "a shared option keeps its flag and type, and takes `default`",
            );
            adjust(&mut option, fields);
            return Some(vec![option]);
        }
        self.copies.add(Copies::size(options), used.span, self.diagnostics)?;
        let mut options = options.clone();
        let help = format!("a whole set takes only `defaults`; for one option, use `{name}.flag`");
        self.refuse(&fields, |key| key != "defaults", &help);
        for (flag, default) in fields.named_values("defaults") {
            if let Some(position) = find(&options, &set, &flag, self.diagnostics) {
                set_default(&mut options[position], default);
            }
        }
        Some(options)
    }

    fn refuse(&mut self, fields: &Fields, is_refused: impl Fn(&str) -> bool, help: &str) {
        // A key with the table's own span only stands in for one that was reported already.
        for key in fields.keys().filter(|key| is_refused(key) && key.span != fields.span) {
            self.diagnostics.error(key.span, format!("`{key}` has no meaning here")).help(help);
        }
    }
}

fn find(
    options: &[OptionDef],
    owner: &str,
    flag: &Text,
    diagnostics: &mut Diagnostics,
) -> Option<usize> {
    let position = options.iter().position(|option| option.flag == *flag);
    if position.is_none() {
        let message = format!("{owner} has no option `{flag}`");
        let known = options.iter().map(|option| option.flag.as_str());
        diagnostics.unknown(flag.span, message, (flag, "options"), known);
    }
    position
}

/// Applies the keys that a new option and a shared one both take.
fn adjust(option: &mut OptionDef, mut fields: Fields) {
    update(&mut option.name, fields.text("name"));
    update(&mut option.help, fields.text("help").map(|text| text.value));
    let required = fields.boolean("required");
    if let Some(default) = fields.value("default") {
        set_default(option, default);
    } else if required == Some(true) {
        // The default was inherited, and a required option has none.
        (option.default, option.rust_default) = (None, None);
    }
    update(&mut option.required, required);
    update(&mut option.code_only, fields.boolean("code-only"));
    update(&mut option.rust_default, fields.table("rust").text("default").map(Some));
    if fields.key("one-of").is_some() {
        option.constraint.one_of = fields.values("one-of");
    }
    update(&mut option.constraint.min, fields.value("min").map(Some));
    update(&mut option.constraint.max, fields.value("max").map(Some));
    update_history(&mut option.history, &mut fields);
    update_levels(&mut option.levels, &mut fields);

    let mut cpp = fields.table("cpp");
    update(&mut option.cpp.ty, cpp.text("type").map(Some));
    update(&mut option.cpp.default, cpp.text("default").map(Some));
    update(&mut option.cpp.flags, cpp.text("flags").map(Some));
}

fn set_default(option: &mut OptionDef, default: Spanned<Value>) {
    option.default = Some(default);
    option.required = false;
    // These expressions spelt the default that has just been replaced.
    (option.cpp.default, option.rust_default) = (None, None);
}
