//! Lowers option sets, each file's after those of the files whose sets it uses.

use std::collections::HashMap;
use std::mem;

use super::{Document, Fields, Lowering};
use crate::model::OptionSet;
use crate::source::Text;

/// The sets of one document, in declared order.
type Sets = Vec<(Text, Fields)>;

impl Lowering<'_> {
    pub(super) fn option_sets(&mut self, documents: &mut [Document]) {
        let sets = documents.iter_mut().map(|document| document.root.named_tables("option-set"));
        let mut pending: Vec<Sets> = sets.map(Iterator::collect).collect();
        let mut owners = HashMap::new();
        for (position, sets) in pending.iter().enumerate() {
            for (name, _) in sets {
                owners.entry(name.value.clone()).or_insert(position);
            }
        }
        for position in 0..pending.len() {
            self.sets_of(position, &mut pending, &owners);
        }
    }

    /// Takes the sets of one document out of `pending`, so that a cycle is cut where it closes.
    fn sets_of(&mut self, position: usize, pending: &mut [Sets], owners: &HashMap<String, usize>) {
        let sets = mem::take(&mut pending[position]);
        for used in sets.iter().flat_map(|(_, set)| set.peek_in_each("option", "use")) {
            if let Some(&owner) = used.split('.').next().and_then(|name| owners.get(name)) {
                self.sets_of(owner, pending, owners);
            }
        }
        for (name, mut fields) in sets {
            let mut options = Vec::new();
            self.options(&mut fields, &mut options);
            self.sets.entry(name.value.clone()).or_insert(self.model.option_sets.len());
            self.model.option_sets.push(OptionSet { name, options: options.into() });
        }
    }
}
