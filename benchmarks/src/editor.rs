//! How long an editor waits for `passgen lsp`, with MLIR's whole include folder known.

use std::fs;
use std::io::BufReader;
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::time::Instant;

use lsp_server::{Message, Notification, Request};
use passgen_test_support::{mlir_include, repository, scratch};
use serde_json::{Value, json};

use crate::cost::{median, run_rounds};
use crate::passgen;
use crate::report::{table, target, time};

struct Editor {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    uri: String,
    version: i32,
}

pub fn run() {
    let (folder, include) = (scratch("benchmark-editor"), mlir_include());
    let mut lsp = passgen();
    lsp.args(["lsp", "-I"]).arg(&include).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut server = lsp.spawn().unwrap();
    let (input, output) =
        (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
    let mut editor = Editor { input, output, uri: String::new(), version: 0 };
    editor.ask("initialize", json!({ "capabilities": {}, "rootUri": uri(&folder) }));
    editor.tell("initialized", json!({}));

    let text =
        fs::read_to_string(repository().join("generated-example/examples/python/pipelines.toml"));
    let text = format!("known = [{{ file = '{}' }}]\n{}", include.display(), text.unwrap());
    let line = text.lines().position(|line| line.starts_with("func.func(canonicalize")).unwrap();
    table("Answer | Median | Slowest");
    let first = editor.open(&folder.join("pipelines.toml"), &text);
    println!("| The first diagnostics, which read the known files | {} | |", time(first));

    let mut slowest = row("Diagnostics after an edit", || editor.edit(&text.replace("cse", "sce")));
    let at = json!({
        "textDocument": { "uri": editor.uri },
        "position": { "line": line, "character": "func.func(c".len() },
        "context": { "includeDeclaration": true, "triggerKind": 1 },
    });
    for (title, method) in [
        ("Completion", "completion"),
        ("Hover", "hover"),
        ("Definition", "definition"),
        ("Users of a pass", "references"),
    ] {
        let asked = || {
            timed(|| assert!(!editor.ask(&format!("textDocument/{method}"), at.clone()).is_null()))
        };
        slowest = slowest.max(row(title, asked));
    }

    let passes = include.join("mlir/Conversion/Passes.td");
    let text = fs::read_to_string(&passes).unwrap();
    editor.tell("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri } }));
    editor.next_diagnostics();
    editor.open(&passes, &text);
    slowest = slowest
        .max(row("Diagnostics after an edit of `Conversion/Passes.td`", || editor.edit(&text)));
    target("each answer after the first takes under 100 ms", slowest < 0.1);

    editor.ask("shutdown", Value::Null);
    editor.tell("exit", Value::Null);
    assert!(server.wait().unwrap().success());
}

/// Prints the row, and returns its slowest time.
fn row(title: &str, answer: impl FnMut() -> f64) -> f64 {
    let times = run_rounds(51, answer);
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!("| {title} | {} | {} |", time(median(times.into_iter())), time(slowest));
    slowest
}

fn timed(job: impl FnOnce()) -> f64 {
    let start = Instant::now();
    job();
    start.elapsed().as_secs_f64()
}

fn uri(path: &Path) -> String {
    format!("file://{}", path.display())
}

impl Editor {
    /// The seconds until its diagnostics come.
    fn open(&mut self, path: &Path, text: &str) -> f64 {
        self.uri = uri(path);
        let document = json!({ "uri": self.uri, "languageId": "", "version": 0, "text": text });
        timed(|| {
            self.tell("textDocument/didOpen", json!({ "textDocument": document }));
            self.next_diagnostics();
        })
    }

    /// Likewise.
    fn edit(&mut self, text: &str) -> f64 {
        self.version += 1;
        let document = json!({ "uri": self.uri, "version": self.version });
        let change = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        timed(|| {
            self.tell("textDocument/didChange", change);
            self.next_diagnostics();
        })
    }

    fn ask(&mut self, method: &str, parameters: Value) -> Value {
        let request = Request::new(0.into(), method.to_owned(), parameters);
        Message::from(request).write(&mut self.input).unwrap();
        let Message::Response(response) = self.next() else { panic!("no answer to {method}") };
        response.response_result.unwrap()
    }

    fn tell(&mut self, method: &str, parameters: Value) {
        Message::from(Notification::new(method.to_owned(), parameters))
            .write(&mut self.input)
            .unwrap();
    }

    fn next_diagnostics(&mut self) {
        assert!(matches!(self.next(), Message::Notification(_)));
    }

    fn next(&mut self) -> Message {
        Message::read(&mut self.output).unwrap().unwrap()
    }
}
