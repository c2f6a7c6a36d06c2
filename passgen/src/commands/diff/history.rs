//! Changes to the flags and the deprecation of an entry, an option or an enum value.

use super::Comparison;
use super::callers::{Caller, Symbol};
use super::pairing::Facts;
use crate::source::Text;
use crate::targets::markdown::text::{code, plain};
use crate::views::callers::Subject;

impl Comparison<'_> {
    /// Compares two items that the report calls `kind`, as in "Option", and places by `within`, as
    /// in " of `cse`". `subject` gives what code would name if the item had a certain flag.
    pub(super) fn history<'f>(
        &mut self,
        kind: &str,
        within: &str,
        [old, new]: [Facts<'f>; 2],
        subject: impl Fn(&'f Text) -> Option<Subject<'f>>,
    ) {
        let (current, history) = (new.flag, new.history);
        for flag in old.history.flags(old.flag).filter(|flag| *flag != current) {
            let (was, now) = (code(flag), code(current));
            let sentence = match (flag == old.flag, history.former_flags.contains(flag)) {
                (false, true) => continue,
                (false, false) if self.has_tool => continue,
                (false, false) => format!("{kind} {now}{within} lost its former flag {was}."),
                (true, true) => format!("{kind} {was}{within} was renamed to {now}."),
                (true, false) => format!("{kind} {was}{within} was probably renamed to {now}."),
            };
            let symbols = |flag: &'f Text| -> Vec<Symbol> {
                let in_code = subject(flag).into_iter().flat_map(|subject| self.symbols(subject));
                [(Caller::Pipeline, flag.to_string())].into_iter().chain(in_code).collect()
            };
            let kept: Vec<_> = history.flags(current).flat_map(symbols).collect();
            let pairs = symbols(flag).into_iter().zip(symbols(current));
            let change = self.changed(sentence);
            for (before, (caller, after)) in pairs {
                let is_covered = kept.contains(&before);
                change.renames([(caller, [before.1, after])], is_covered);
            }
            change.suggest_former("former-flags", &history.former_flags, flag);
        }
        if let (None, Some(note)) = (&old.history.deprecated, &history.deprecated) {
            self.changed(format!("{kind} {}{within} is deprecated.", code(current)))
                .note(plain(note));
        }
    }
}
