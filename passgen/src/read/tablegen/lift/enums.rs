//! Lifts a `cl::values` table to an enum.

use std::collections::{HashMap, HashSet};

use super::Lifter;
use crate::cpp_text::{self, Row};
use crate::diagnostic::Levels;
use crate::model::{Enum, EnumValue, History, Model, Scalar};
use crate::model::{names, reserved};
use crate::source::Text;

/// Finds the enums and types of a model without going through them all.
#[derive(Default)]
pub struct TypeIndex {
    type_names: HashSet<String>,
    /// Positions among the enums.
    by_cpp_type: HashMap<String, Vec<usize>>,
}

impl TypeIndex {
    pub fn of(model: &Model) -> Self {
        let mut index = Self::default();
        index.type_names.extend(model.types.iter().map(|custom| names::type_name(&custom.name)));
        for (position, declared) in model.enums.iter().enumerate() {
            index.add(position, declared);
        }
        index
    }

    fn add(&mut self, position: usize, declared: &Enum) {
        self.type_names.insert(names::type_name(&declared.name));
        if let Some(ty) = &declared.cpp_type {
            self.by_cpp_type.entry(ty.value.clone()).or_default().push(position);
        }
    }
}

impl Lifter<'_> {
    /// The name of the enum for `rows`, which is declared unless an equal one is.
    pub(super) fn enumeration(
        &mut self,
        ty: &Text,
        rows: &[Row],
        flags: &Text,
        pass: &str,
    ) -> String {
        let mut taken = HashSet::new();
        let values: Vec<_> = rows.iter().map(|row| self.value(row, flags, &mut taken)).collect();
        let alike = self.types.by_cpp_type.get(ty.as_str()).into_iter().flatten();
        if let Some(equal) =
            alike.map(|&at| &self.model.enums[at]).find(|other| other.values == values)
        {
            return equal.name.value.clone();
        }
        let owner = pass.strip_suffix("Pass").unwrap_or(pass);
        let candidate = |attempt| names::candidate(cpp_text::last_name(ty), owner, attempt);
        let name =
            (0..usize::MAX).map(candidate).find(|name| self.is_free(name)).unwrap_or_default();
        let position = self.model.enums.len();
        let declared = self.model.enums.push_mut(Enum {
            name: ty.span.holding(name.clone()),
            help: String::new(),
            values,
            incomplete: false,
            removed_values: Vec::new(),
            cpp_type: Some(ty.clone()),
            levels: Levels::default(),
        });
        self.types.add(position, declared);
        name
    }

    fn is_free(&self, name: &str) -> bool {
        let as_type = names::type_name(name);
        Scalar::is_free_name(name)
            && !reserved::is_keyword(name)
            && !reserved::is_type(&as_type)
            && !self.reserved.contains(&as_type)
            && !self.types.type_names.contains(&as_type)
    }

    /// Named after its enumerator where that is free, and otherwise after its flag.
    fn value(&self, row: &Row, flags: &Text, taken: &mut HashSet<String>) -> EnumValue {
        let enumerator =
            row.value.path().map(|path| without_k(cpp_text::last_name(&path)).to_owned());
        let from_flag = names::value_name(&row.flag);
        let numbered = (2..=taken.len() + 2).map(|number| format!("{from_flag}{number}"));
        let mut candidates = enumerator.into_iter().chain([from_flag.clone()]).chain(numbered);
        let name = candidates.find(|name| taken.insert(names::type_name(name))).unwrap_or_default();
        let place = self.part(flags, &row.value);
        EnumValue {
            flag: self.part(flags, &row.written_flag).holding(row.flag.clone()),
            name: place.holding(name),
            help: row.help.clone(),
            history: History::default(),
            cpp_value: Some(place.holding(row.value.text().to_owned())),
        }
    }
}

/// `All` for `kAll`, since that prefix is a habit of C++ alone.
fn without_k(name: &str) -> &str {
    name.strip_prefix('k').filter(|rest| rest.starts_with(char::is_uppercase)).unwrap_or(name)
}
