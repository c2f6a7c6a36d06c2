//! The four pass back ends of mlir-tblgen, each of which makes one file from one group.

use std::path::PathBuf;

use super::Session;
use crate::check::{self, Checked};
use crate::output::cannot;
use crate::read::tablegen::{Extent, Reader};
use crate::read::{self, Input, Request};
use crate::targets::cpp::emit::{self as cpp_emit, Interface, Layout};
use crate::targets::{Selection, Settings, cpp, kind, markdown};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum BackEnd {
    #[default]
    Declarations,
    CHeader,
    CSource,
    Markdown,
}

/// What mlir-tblgen would be asked for.
#[derive(Default)]
pub struct DropIn {
    pub back_end: BackEnd,
    /// `None` for TableGen on standard input.
    pub input: Option<PathBuf>,
    /// The group's name in C++.
    pub name: Option<String>,
    /// The group's name in C.
    pub prefix: Option<String>,
    /// All that there is to say about reading, except for the input.
    pub request: Request,
    /// Whether TableGen gets passgen's own page, as TOML does.
    pub rich_doc: bool,
    /// The release of MLIR whose page TableGen gets, if not the latest.
    pub mlir_version: Option<u32>,
}

impl DropIn {
    fn input(&self) -> Input {
        let path = self.input.clone().unwrap_or_else(|| "-".into());
        // mlir-tblgen gives a group no name unless it is told one.
        Input { path, group: Some(String::new()) }
    }
}

/// The text of the file, unless there was an error.
pub fn run(session: &mut Session, asked: &DropIn) -> Option<String> {
    if asked.back_end == BackEnd::Markdown && !asked.rich_doc && asked.input().is_tablegen() {
        return tblgen_page(session, asked);
    }
    let model = &load(session, asked)?;
    let [group] = model.groups.as_slice() else {
        let message = format!("expected one group, found {}", model.groups.len());
        session.diagnostics.error_near(None, message).help("`passgen generate` takes any number");
        return None;
    };
    let [name, prefix] =
        [&asked.name, &asked.prefix].map(|given| given.as_ref().unwrap_or(&group.name));
    match asked.back_end {
        BackEnd::Declarations => {
            for pass in &group.passes {
                cpp::check::classes(model, pass, &mut session.diagnostics);
            }
            cpp::check::steps(model, group, &mut session.diagnostics);
            let is_tablegen = asked.input().is_tablegen();
            let interface = if is_tablegen { Interface::Tblgen } else { Interface::Full };
            let text = || cpp_emit::passes(model, group, name, Layout::Alone, interface);
            (!session.has_failed()).then(text)
        }
        BackEnd::CHeader => Some(cpp_emit::untyped_header(model, group, prefix)),
        BackEnd::CSource => Some(cpp_emit::untyped_source(model, group, prefix)),
        BackEnd::Markdown => Some(markdown::emit::sections(model, group)),
    }
}

fn tblgen_page(session: &mut Session, asked: &DropIn) -> Option<String> {
    let input = asked.input();
    session.sources.replaces_bad_bytes = true;
    let file = input.load(&mut session.sources).map_err(cannot("read", &input.path));
    let file = session.ok(file)?;
    let mut reader =
        Reader::new(asked.request.include_folders.clone(), asked.request.defines.clone());
    let passes =
        reader.read_loaded(file, Extent::Needed, &mut session.sources, &mut session.diagnostics);
    reader.leak();
    session.diagnostics.drop_warnings();
    let passes = passes?;
    for pass in &passes {
        pass.refuse_lost_bytes(&session.sources, &mut session.diagnostics);
    }
    let release = asked.mlir_version.unwrap_or(u32::MAX);
    (!session.has_failed()).then(|| markdown::tblgen::page(passes, release))
}

fn load(session: &mut Session, asked: &DropIn) -> Option<Checked> {
    let mut input = asked.input();
    let is_tablegen = input.is_tablegen();
    input.group.take_if(|_| !is_tablegen);
    let is_markdown = asked.back_end == BackEnd::Markdown;
    let request = Request {
        inputs: vec![input],
        skips_descriptions: !is_markdown,
        skips_options: matches!(asked.back_end, BackEnd::CHeader | BackEnd::CSource),
        ..asked.request.clone()
    };
    if !is_tablegen {
        let kind = if is_markdown { kind::MARKDOWN } else { kind::CPP };
        return session.load(&request, &Settings::of(Selection::named([kind])));
    }
    // What mlir-tblgen accepts must build as quietly as before. `passgen check` is stricter.
    session.sources.replaces_bad_bytes = true;
    let model = read::read(&request, &mut session.sources, &mut session.diagnostics);
    session.diagnostics.drop_warnings();
    (!session.has_failed()).then(|| check::accept(model))
}
