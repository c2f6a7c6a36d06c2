//! Lowers options, and copies those of option sets to where they are used.

use passgen_runtime::suggest;

use super::declarations::{history, name_or};
use super::{Fields, Lowering};
use crate::model::{PassOption, Scalar, Shape, Type, Value};
use crate::names;
use crate::source::{Spanned, Text};

impl Lowering<'_> {
    pub(super) fn options(&mut self, owner: &mut Fields) -> Vec<PassOption> {
        let mut options = Vec::new();
        for mut fields in owner.tables("option") {
            match fields.text("use") {
                Some(used) => options.extend(self.shared(&used, fields).into_iter().flatten()),
                None => options.extend(self.own(fields)),
            }
        }
        options.shrink_to_fit();
        options
    }

    fn own(&mut self, mut fields: Fields) -> Option<PassOption> {
        self.refuse(&fields, |key| key == "defaults", "it goes with `use`; write `default`");
        let needed = ["flag", "type"].into_iter().filter(|_| fields.key("use").is_none());
        for key in needed.filter(|key| fields.key(key).is_none()) {
            self.diagnostics
                .error(fields.span, format!("an option needs the key `{key}`"))
                .help("give it a `flag` and a `type`, or take it from an option set with `use`");
        }
        let ty = fields.text("type").and_then(|text| self.ty(&text));
        let flag = fields.text("flag")?;
        let name = name_or(&mut fields, &flag, names::cpp::member);
        let mut option = PassOption::new(flag, name, ty?);
        adjust(&mut option, fields);
        Some(option)
    }

    fn ty(&mut self, text: &Text) -> Option<Spanned<Type>> {
        let inside = |wrapper: &str| {
            text.trim().strip_prefix(wrapper)?.trim_start().strip_prefix('<')?.strip_suffix('>')
        };
        let (shape, item) = match (inside("list"), inside("optional")) {
            (Some(item), _) => (Shape::List, item.trim()),
            (_, Some(item)) => (Shape::Optional, item.trim()),
            _ => (Shape::One, text.trim()),
        };
        if !item.contains(['<', '>']) {
            return Some(text.span.holding(Type { shape, scalar: Scalar::from_name(item) }));
        }
        let (message, help) = match shape {
            Shape::One => ("malformed type", "write `T`, `list<T>` or `optional<T>`"),
            _ => (
                "`list` and `optional` nest at most 1 deep",
                "option text cannot tell the levels apart; declare the inner type with `[type.Name]`",
            ),
        };
        self.diagnostics.error(text.span, message).help(help);
        None
    }

    /// The options that `use = "Set"` or `use = "Set.flag"` stands for.
    fn shared(&mut self, used: &Text, mut fields: Fields) -> Option<Vec<PassOption>> {
        let (name, flag) = used.split_once('.').map_or((&***used, None), |(a, b)| (a, Some(b)));
        let Some(&position) = self.sets.get(name) else {
            if !self.model.incomplete {
                let known = self.model.option_sets.iter().map(|set| set.name.as_str());
                self.diagnostics
                    .error(used.span, format!("unknown option set `{name}`"))
                    .help(suggest::advice(name, "option sets", known));
            }
            return None;
        };
        let mut options = self.model.option_sets[position].options.clone();
        if let Some(flag) = flag {
            let is_fixed = |key: &str| ["flag", "type", "defaults"].contains(&key);
            self.refuse(
                &fields,
                is_fixed,
                "a shared option keeps its flag and type, and takes `default`",
            );
            let position = self.position(&options, name, &used.span.holding(flag.to_owned()))?;
            let mut option = options.swap_remove(position);
            adjust(&mut option, fields);
            return Some(vec![option]);
        }
        let help = format!("a whole set takes only `defaults`; for one option, use `{name}.flag`");
        self.refuse(&fields, |key| key != "defaults", &help);
        for (flag, default) in fields.named_values("defaults") {
            if let Some(position) = self.position(&options, name, &flag) {
                set_default(&mut options[position], default);
            }
        }
        Some(options)
    }

    fn position(&mut self, options: &[PassOption], set: &str, flag: &Text) -> Option<usize> {
        let position = options.iter().position(|option| option.flag == *flag);
        if position.is_none() {
            self.diagnostics
                .error(flag.span, format!("the set `{set}` has no option `{flag}`"))
                .help(suggest::advice(flag, "options", options.iter().map(|it| it.flag.as_str())));
        }
        position
    }

    fn refuse(&mut self, fields: &Fields, is_refused: impl Fn(&str) -> bool, help: &str) {
        // A key with the table's own span only stands in for one that was reported already.
        for key in fields.keys().filter(|key| is_refused(key) && key.span != fields.span) {
            self.diagnostics.error(key.span, format!("`{key}` has no meaning here")).help(help);
        }
    }
}

/// Applies the keys that a new option and a shared one both take.
fn adjust(option: &mut PassOption, mut fields: Fields) {
    fn replace<T>(slot: &mut Option<T>, value: Option<T>) {
        *slot = value.or(slot.take());
    }
    if let Some(name) = fields.text("name") {
        option.name = name;
    }
    if let Some(help) = fields.text("help") {
        option.help = help.value;
    }
    if let Some(default) = fields.value("default") {
        set_default(option, default);
    }
    if fields.key("one-of").is_some() {
        option.constraint.one_of = fields.values("one-of");
    }
    replace(&mut option.constraint.min, fields.value("min"));
    replace(&mut option.constraint.max, fields.value("max"));

    let history = history(&mut fields);
    option.history.former_flags.extend(history.former_flags);
    replace(&mut option.history.deprecated, history.deprecated);

    let mut cpp = fields.table("cpp");
    replace(&mut option.cpp.ty, cpp.text("type"));
    replace(&mut option.cpp.default, cpp.text("default"));
    replace(&mut option.cpp.flags, cpp.text("flags"));
}

fn set_default(option: &mut PassOption, default: Spanned<Value>) {
    option.default = Some(default);
    // It spelt the default that has just been replaced.
    option.cpp.default = None;
}
