//! Puts the answers of a [`Workspace`](crate::commands::editor::Workspace) in the protocol's terms.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ls_types::request::{self, Request};
use ls_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, CodeActionResponse,
    CompletionItem, CompletionItemKind, CompletionItemTag, CompletionParams, CompletionResponse,
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, GotoDefinitionParams,
    GotoDefinitionResponse, Hover, HoverContents, HoverParams, Location, MarkupContent, MarkupKind,
    NumberOrString, Position, Range, ReferenceParams, TextDocumentPositionParams, TextEdit, Uri,
    WorkspaceEdit,
};
use serde_json::{Value, json};

use super::{Server, file};
use crate::commands::editor::{Completions, Finding, Kind, Place, Point};
use crate::diagnostic::Severity;
use crate::targets::markdown::text::code_block;

pub fn capabilities() -> Value {
    json!({
        // Each change is sent as the whole text.
        "textDocumentSync": { "openClose": true, "change": 1, "save": true },
        "completionProvider": { "triggerCharacters": ["(", "{", "=", "$", "|"] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "codeActionProvider": { "codeActionKinds": [CodeActionKind::QUICKFIX] },
    })
}

/// `None` for a `method` that is not among the capabilities.
pub fn to_request(
    server: &Server,
    method: &str,
    params: Value,
) -> Option<serde_json::Result<Value>> {
    fn by<R: Request>(
        server: &Server,
        params: Value,
        answer: fn(&Server, R::Params) -> R::Result,
    ) -> serde_json::Result<Value> {
        serde_json::to_value(answer(server, serde_json::from_value(params)?))
    }
    Some(match method {
        request::Completion::METHOD => by::<request::Completion>(server, params, completion),
        request::HoverRequest::METHOD => by::<request::HoverRequest>(server, params, hover),
        request::GotoDefinition::METHOD => {
            by::<request::GotoDefinition>(server, params, definition)
        }
        request::References::METHOD => by::<request::References>(server, params, references),
        request::CodeActionRequest::METHOD => {
            by::<request::CodeActionRequest>(server, params, fixes)
        }
        _ => return None,
    })
}

pub fn diagnostics(server: &Server, file: &Path) -> Vec<Diagnostic> {
    server.workspace.findings(file).iter().map(|finding| diagnostic(server, finding)).collect()
}

fn diagnostic(server: &Server, finding: &Finding) -> Diagnostic {
    let (severity, code) = match finding.severity {
        Severity::Error => (DiagnosticSeverity::ERROR, None),
        Severity::Warning(lint) => (DiagnosticSeverity::WARNING, Some(lint.name().to_owned())),
    };
    let related = finding.related.iter().filter_map(|(place, label)| {
        Some(DiagnosticRelatedInformation {
            location: location(server, place)?,
            message: label.clone(),
        })
    });
    Diagnostic {
        range: range(&finding.place),
        severity: Some(severity),
        code: code.map(NumberOrString::String),
        source: Some("passgen".to_owned()),
        message: finding.message.clone(),
        related_information: Some(related.collect()),
        ..Diagnostic::default()
    }
}

fn fixes(
    server: &Server,
    CodeActionParams { text_document, range: asked, .. }: CodeActionParams,
) -> Option<CodeActionResponse> {
    let mut findings = server.workspace.findings(&file(&text_document.uri)?);
    findings.retain(|it| it.place.start <= point(asked.end) && point(asked.start) <= it.place.end);
    let action = |finding: &Finding, (place, text): &(Place, String)| {
        let edits = vec![TextEdit::new(range(place), text.clone())];
        CodeActionOrCommand::CodeAction(CodeAction {
            title: format!("Write `{text}`"),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![diagnostic(server, finding)]),
            edit: Some(WorkspaceEdit::new(HashMap::from([(text_document.uri.clone(), edits)]))),
            is_preferred: Some(finding.fixes.len() == 1),
            ..CodeAction::default()
        })
    };
    Some(findings.iter().flat_map(|it| it.fixes.iter().map(move |fix| action(it, fix))).collect())
}

fn completion(
    server: &Server,
    CompletionParams { text_document_position, .. }: CompletionParams,
) -> Option<CompletionResponse> {
    let (file, point) = cursor(&text_document_position)?;
    let Completions { place, choices } = server.workspace.completions(&file, point)?;
    let items = choices.into_iter().map(|choice| CompletionItem {
        kind: Some(match choice.kind {
            Kind::Pass => CompletionItemKind::FUNCTION,
            Kind::Operation => CompletionItemKind::MODULE,
            Kind::Option => CompletionItemKind::PROPERTY,
            Kind::Value => CompletionItemKind::ENUM_MEMBER,
            Kind::Own => CompletionItemKind::VARIABLE,
        }),
        // An editor's own idea of a word ends at a dash.
        text_edit: Some(TextEdit::new(range(&place), choice.text.clone()).into()),
        tags: choice.is_deprecated.then(|| vec![CompletionItemTag::DEPRECATED]),
        ..CompletionItem::new_simple(choice.text, choice.detail)
    });
    Some(CompletionResponse::Array(items.collect()))
}

fn hover(
    server: &Server,
    HoverParams { text_document_position_params, .. }: HoverParams,
) -> Option<Hover> {
    let (file, point) = cursor(&text_document_position_params)?;
    let (place, text) = server.workspace.description(&file, point)?;
    let text = MarkupContent { kind: MarkupKind::Markdown, value: code_block("text", &text) };
    Some(Hover { contents: HoverContents::Markup(text), range: Some(range(&place)) })
}

fn definition(
    server: &Server,
    GotoDefinitionParams { text_document_position_params, .. }: GotoDefinitionParams,
) -> Option<GotoDefinitionResponse> {
    let (file, point) = cursor(&text_document_position_params)?;
    location(server, &server.workspace.definition(&file, point)?)
        .map(GotoDefinitionResponse::Scalar)
}

fn references(
    server: &Server,
    ReferenceParams { text_document_position, context, .. }: ReferenceParams,
) -> Option<Vec<Location>> {
    let (file, point) = cursor(&text_document_position)?;
    let users = server.workspace.users(&file, point)?;
    let declared = context.include_declaration.then(|| server.workspace.definition(&file, point));
    Some(declared.flatten().iter().chain(&users).filter_map(|it| location(server, it)).collect())
}

fn cursor(position: &TextDocumentPositionParams) -> Option<(PathBuf, Point)> {
    Some((file(&position.text_document.uri)?, point(position.position)))
}

fn point(position: Position) -> Point {
    Point { line: position.line as usize, column: position.character as usize }
}

fn range(place: &Place) -> Range {
    let narrow = |number| u32::try_from(number).unwrap_or(u32::MAX);
    let [start, end] =
        [place.start, place.end].map(|it| Position::new(narrow(it.line), narrow(it.column)));
    Range::new(start, end)
}

/// An open file keeps the name that the editor gave it, which may lead through a link.
fn location(server: &Server, place: &Place) -> Option<Location> {
    let open = server.open.get(&place.file).map(|(uri, _)| uri.clone());
    Some(Location::new(open.or_else(|| Uri::from_file_path(&place.file))?, range(place)))
}
