//! This module turns doc comments into summaries, descriptions and help, unless those keys are
//! written.

use syn::spanned::Spanned;
use syn::{Attribute, Expr, ExprLit, Lit, Meta};

use super::{Entries, Reader, has, imply, text};
use crate::model::Value;
use crate::read::document::Data;
use crate::read::prose::dedent;
use crate::source::Text;

impl Reader<'_> {
    /// The first paragraph is the summary, and the rest the description.
    pub(super) fn summarize(&mut self, attributes: &[Attribute], entries: &mut Entries) {
        let Some(comment) = self.comment(attributes, entries, "summary") else { return };
        let (summary, description) = comment.split_once("\n\n").unwrap_or((&comment, ""));
        if !has(entries, "summary") {
            let yes = Data::Scalar(Value::Bool(true));
            imply(entries, "summary-has-code", comment.span.holding(yes));
        }
        imply(entries, "summary", text(comment.span, unwrapped(summary)));
        imply(entries, "description", text(comment.span, description));
    }

    pub(super) fn help(&mut self, attributes: &[Attribute], entries: &mut Entries) {
        let Some(comment) = self.comment(attributes, entries, "help") else { return };
        let paragraphs: Vec<_> = comment.split("\n\n").map(unwrapped).collect();
        imply(entries, "help", text(comment.span, paragraphs.join("\n\n")));
    }

    /// The item's doc comment. A computed comment, such as `include_str!(…)`, is an error unless
    /// `key` is written.
    fn comment(&mut self, attributes: &[Attribute], entries: &Entries, key: &str) -> Option<Text> {
        let (mut first, mut lines) = (None, Vec::new());
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("doc")) {
            let Meta::NameValue(doc) = &attribute.meta else { continue };
            let mut value = &doc.value;
            while let Expr::Group(group) = value {
                value = &group.expr;
            }
            let Expr::Lit(ExprLit { lit: Lit::Str(literal), .. }) = value else {
                if !has(entries, key) {
                    self.error(value.span(), "this doc comment is not known until it is compiled")
                        .help(format!("write it out, or add `{key} = \"…\"`"));
                }
                return None;
            };
            first.get_or_insert(literal.span());
            lines.extend(without_stars(&literal.value()));
        }
        Some(self.place(first?).holding(dedent(&lines.join("\n"))))
    }
}

/// The lines of one comment, without the margin of stars that a block comment may have.
fn without_stars(comment: &str) -> Vec<String> {
    let is_starred = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('*');
    let has_margin = comment.split('\n').skip(1).all(is_starred);
    let lines = comment.split('\n').enumerate().map(|(number, line)| match line.split_once('*') {
        _ if line.trim().is_empty() => "",
        Some((_, rest)) if has_margin && number > 0 => rest,
        _ => line,
    });
    lines.map(str::to_owned).collect()
}

fn unwrapped(paragraph: &str) -> String {
    paragraph.trim().lines().map(str::trim).collect::<Vec<_>>().join(" ")
}
