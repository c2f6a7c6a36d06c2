//! Speaks the Language Server Protocol on standard input and output. The answers come from
//! [`Workspace`]; this module only takes messages in turn.

mod answers;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::time::Duration;

use ls_types::notification::{self, Notification as _};
use ls_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    InitializeParams, PublishDiagnosticsParams, Uri,
};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{from_value, json};

use crate::commands::editor::{Workspace, identity};

/// How long typing must pause before the other open files are checked again.
const PAUSE: Duration = Duration::from_millis(200);

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Server {
    connection: Connection,
    workspace: Workspace,
    /// Each open file, as the editor names it, with its version.
    open: BTreeMap<PathBuf, (Uri, i32)>,
    /// The file that was edited last, whose diagnostics go first.
    edited: Option<PathBuf>,
    /// The open files whose diagnostics may be out of date.
    stale: BTreeSet<PathBuf>,
}

/// Serves until the editor says to exit.
pub fn run(mut workspace: Workspace) -> Result<()> {
    let (connection, threads) = Connection::stdio();
    let (id, parameters) = connection.initialize_start()?;
    workspace.folders = folders(from_value(parameters)?);
    let about = json!({ "name": "passgen", "version": env!("CARGO_PKG_VERSION") });
    connection.initialize_finish(
        id,
        json!({ "capabilities": answers::capabilities(), "serverInfo": about }),
    )?;

    let (open, edited, stale) = Default::default();
    Server { connection, workspace, open, edited, stale }.serve()?;
    Ok(threads.join()?)
}

#[expect(deprecated, reason = "some editors send only the root")]
fn folders(parameters: InitializeParams) -> Vec<PathBuf> {
    let listed = parameters.workspace_folders.into_iter().flatten().map(|folder| folder.uri);
    let folders: BTreeSet<_> =
        listed.chain(parameters.root_uri).filter_map(|uri| file(&uri)).collect();
    folders.into_iter().collect()
}

fn file(uri: &Uri) -> Option<PathBuf> {
    uri.to_file_path().filter(|_| uri.scheme().as_str() == "file").map(|path| identity(&path))
}

impl Server {
    fn serve(mut self) -> Result<()> {
        while let Some(message) = self.next_message()? {
            match message {
                Message::Request(request) if self.connection.handle_shutdown(&request)? => {
                    return Ok(());
                }
                Message::Request(request) => self.answer(request)?,
                // A notification has no answer that could carry an error.
                Message::Notification(notification) => _ = self.take_note(notification),
                Message::Response(_) => {}
            }
        }
        Err("the editor has gone without a `shutdown`".into())
    }

    /// Sends diagnostics while no message is waiting, so that a burst of edits is checked once.
    fn next_message(&mut self) -> Result<Option<Message>> {
        let mut wait = PAUSE;
        while !self.stale.is_empty() {
            let edited = self.edited.clone().filter(|file| self.stale.contains(file));
            let patience = if edited.is_some() { Duration::ZERO } else { wait };
            match self.connection.receiver.recv_timeout(patience) {
                Err(error) if error.is_timeout() => {}
                received => return Ok(received.ok()),
            }
            wait = if edited.is_some() { PAUSE } else { Duration::ZERO };
            if let Some(file) = edited.or_else(|| self.stale.first().cloned()) {
                self.stale.remove(&file);
                let found = guarded(|| answers::diagnostics(self, &file)).unwrap_or_default();
                let (uri, version) = self.open[&file].clone();
                self.publish(PublishDiagnosticsParams::new(uri, found, Some(version)))?;
            }
        }
        Ok(self.connection.receiver.recv().ok())
    }

    fn answer(&self, Request { id, method, params }: Request) -> Result<()> {
        let (code, message) = match guarded(|| answers::to_request(self, &method, params)) {
            Some(Some(Ok(result))) => return self.send(Response::new_ok(id, result)),
            Some(Some(Err(error))) => (ErrorCode::InvalidParams, error.to_string()),
            Some(None) => (ErrorCode::MethodNotFound, format!("passgen has no `{method}`")),
            None => (ErrorCode::InternalError, "passgen has a fault: see its log".to_owned()),
        };
        self.send(Response::new_err(id, code as i32, message))
    }

    fn take_note(&mut self, Notification { method, params }: Notification) -> Result<()> {
        match method.as_str() {
            notification::DidOpenTextDocument::METHOD => {
                let opened = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                self.set_text(opened.uri, Some((opened.version, opened.text)));
            }
            notification::DidChangeTextDocument::METHOD => {
                let DidChangeTextDocumentParams { text_document, mut content_changes } =
                    from_value(params)?;
                let whole = content_changes.pop().ok_or("a change has no text")?;
                self.set_text(text_document.uri, Some((text_document.version, whole.text)));
            }
            notification::DidCloseTextDocument::METHOD => {
                let uri = from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri;
                self.set_text(uri.clone(), None);
                self.publish(PublishDiagnosticsParams::new(uri, Vec::new(), None))?;
            }
            notification::DidSaveTextDocument::METHOD => {}
            _ => return Ok(()),
        }
        // Any file may include or know the one that has changed.
        self.stale = self.open.keys().cloned().collect();
        Ok(())
    }

    fn set_text(&mut self, uri: Uri, text: Option<(i32, String)>) {
        let Some(file) = file(&uri) else { return };
        match &text {
            Some((version, _)) => self.open.insert(file.clone(), (uri, *version)),
            None => self.open.remove(&file),
        };
        self.workspace.set_text(&file, text.map(|(_, text)| text));
        self.edited = Some(file);
    }

    fn publish(&self, parameters: PublishDiagnosticsParams) -> Result<()> {
        self.send(Notification::new(
            notification::PublishDiagnostics::METHOD.to_owned(),
            parameters,
        ))
    }

    fn send(&self, message: impl Into<Message>) -> Result<()> {
        Ok(self.connection.sender.send(message.into())?)
    }
}

/// A panic loses one answer and not the server. The panic's own message is on standard error.
fn guarded<T>(job: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(job)).ok()
}
