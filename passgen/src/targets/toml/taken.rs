//! Hands out names that nothing in the folder has.

use std::collections::{HashMap, HashSet};

/// The names in use, each in the form in which two would collide.
pub struct Taken {
    names: HashSet<String>,
    form: fn(&str) -> String,
    /// The number at which the last search for each wanted name ended.
    numbers: HashMap<String, usize>,
}

impl Taken {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>, form: fn(&str) -> String) -> Self {
        Self { names: names.map(form).collect(), form, numbers: HashMap::new() }
    }

    /// Takes the first that is free of `Name`, `OwnerName`, `OwnerName2` and so on.
    pub fn claim(&mut self, wanted: &str, owner: &str) -> String {
        let number = self.numbers.entry(wanted.to_owned()).or_default();
        loop {
            let name = match *number {
                0 => wanted.to_owned(),
                1 => format!("{owner}{wanted}"),
                number => format!("{owner}{wanted}{number}"),
            };
            *number += 1;
            if self.names.insert((self.form)(&name)) {
                return name;
            }
        }
    }
}
