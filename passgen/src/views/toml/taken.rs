//! Hands out names that nothing in the folder has.

use std::collections::{HashMap, HashSet};

use crate::model::names;

pub struct Taken<'a> {
    owner: &'a str,
    /// Two names collide if this gives the same for both.
    form: fn(&str) -> String,
    forms: HashSet<String>,
    /// Where the search for each wanted name goes on, since thousands of sets may want the same one.
    attempts: HashMap<String, usize>,
}

impl<'a> Taken<'a> {
    pub fn new<'n>(
        in_use: impl Iterator<Item = &'n str>,
        owner: &'a str,
        form: fn(&str) -> String,
    ) -> Self {
        Self { owner, form, forms: in_use.map(form).collect(), attempts: HashMap::new() }
    }

    pub fn claim(&mut self, wanted: &str) -> String {
        let attempt = self.attempts.entry(wanted.to_owned()).or_default();
        loop {
            let name = names::candidate(wanted, self.owner, *attempt);
            *attempt += 1;
            if self.forms.insert((self.form)(&name)) {
                return name;
            }
        }
    }
}
