//! This module runs `assert` and `dump`, and computes unread fields to find their mistakes.

use std::rc::Rc;

use super::layout::Source;
use super::record::Record;
use super::scope::{Env, Site};
use super::value::{RecordId, Value};
use super::{Evaluator, encloses};
use crate::diagnostic::{Diagnostic, Lint, Severity};
use crate::read::tablegen::syntax::tree::Check;
use crate::read::tablegen::{Error, Result};
use crate::source::Span;

/// Showing a message costs as much as this many steps.
const DUMP_STEPS: usize = 5000;

impl<'a> Evaluator<'a> {
    /// Runs the record's assertions. With `in_full`, also computes every field.
    pub fn check_record(&mut self, id: RecordId, in_full: bool) -> Result<()> {
        let (layout, span) = (Rc::clone(&self.record(id).layout), self.record(id).span);
        for (check, site) in &layout.checks {
            let outcome = self.check(check, self.record_env(id, *site));
            self.recover(outcome.map_err(|error| self.within(error, id)))?;
        }
        for (index, field) in layout.fields.iter().enumerate().take_while(|_| in_full) {
            if !field.may_stay_open {
                let outcome = self.field_at(id, index, span);
                self.recover(outcome.map_err(|error| self.within(error, id)))?;
            }
        }
        Ok(())
    }

    /// Adds the record's place to `error`, unless the error lies in the record's own text.
    pub fn within(&self, error: Error, id: RecordId) -> Error {
        let Record { span, layout, .. } = self.record(id);
        let is_inside = |place: Span| {
            let is_own = |source: &Source| matches!(source.site, Site::Inside { part: 0, .. });
            let sources = layout.fields.iter().filter_map(|field| field.source);
            let mut sources = sources.chain(layout.locals.iter().filter_map(|local| local.source));
            encloses(*span, place)
                || layout.parts[0].class.is_none()
                    && sources.any(|source| is_own(&source) && encloses(source.expr.span, place))
        };
        if error.diagnostic.span.is_some_and(is_inside) || !error.diagnostic.related.is_empty() {
            return error;
        }
        error.related(*span, "for this record")
    }

    pub fn check(&mut self, check: &'a Check, env: Env) -> Result<()> {
        if let Some(condition) = &check.condition
            && self.holds(condition, env)?
        {
            return Ok(());
        }
        let span = check.message.span;
        let message = match self.evaluate(&check.message, env)? {
            Value::String(message) => message.text.to_string(),
            other => self.repr(&other, span)?,
        };
        if let Some(condition) = &check.condition {
            return Err(Error::new(condition.span, format!("assertion failed: {message}")));
        }
        self.budget.work(DUMP_STEPS + message.len(), span)?;
        self.diagnostics.push(Diagnostic::new(
            Severity::Warning(Lint::TablegenDump),
            Some(span),
            format!("dump: {message}"),
        ));
        Ok(())
    }
}
