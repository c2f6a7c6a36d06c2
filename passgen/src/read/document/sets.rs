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
        let mut sets: Vec<Sets> = sets.map(Iterator::collect).collect();
        for position in in_order_of_use(&sets) {
            for (name, mut fields) in mem::take(&mut sets[position]) {
                let mut options = Vec::new();
                self.options(&mut fields, &mut options);
                self.sets.entry(name.value.clone()).or_insert(self.model.option_sets.len());
                self.model.option_sets.push(OptionSet { name, options: options.into() });
            }
        }
    }
}

/// The position of each document, after those that it needs. A cycle is cut where it closes.
fn in_order_of_use(documents: &[Sets]) -> Vec<usize> {
    let mut owners = HashMap::new();
    for (position, sets) in documents.iter().enumerate() {
        for (name, _) in sets {
            owners.entry(name.as_str()).or_insert(position);
        }
    }
    let needs = |position: usize| {
        let uses =
            documents[position].iter().flat_map(|(_, set)| set.peek_in_each("option", "use"));
        uses.filter_map(|used| owners.get(used.split('.').next()?).copied())
    };
    let (mut order, mut is_seen) = (Vec::new(), vec![false; documents.len()]);
    for start in 0..documents.len() {
        let mut open = Vec::new();
        if !mem::replace(&mut is_seen[start], true) {
            open.push((start, needs(start)));
        }
        while let Some((position, needed)) = open.last_mut() {
            if let Some(next) = needed.find(|&next| !mem::replace(&mut is_seen[next], true)) {
                open.push((next, needs(next)));
            } else {
                order.push(*position);
                open.pop();
            }
        }
    }
    order
}
