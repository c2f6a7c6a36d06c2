//! Reads the files, folders and tools of a run, each with the reader of its format.

mod files;
#[cfg(feature = "tool")]
mod json;
mod known;
mod memory;
mod order;
mod stated;
mod toml;
mod tools;
#[cfg(not(feature = "attributes"))]
mod without_rust;

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::mem::take;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

pub use self::memory::{Memory, Stamp};
pub use self::toml::is_toml_of_definitions;
use super::stack::on_large_stack;
use crate::diagnostic::Diagnostics;
use crate::model::Model;
use crate::source::{FileId, Sources};

/// What to read.
#[derive(Clone, Debug, Default)]
#[allow(clippy::struct_excessive_bools, reason = "each switch is independent of the others")]
pub struct Request {
    pub inputs: Vec<Input>,
    /// Definitions that are referred to and not generated. A folder counts at any depth.
    pub known: Vec<Input>,
    /// The tool in which pipelines are to run. It is known, and it decides what exists.
    pub opt: Option<PathBuf>,
    pub opt_scope: OptScope,
    pub tool_run: ToolRun,
    /// Whether `inputs` are the files that `known` stands for.
    pub is_known: bool,
    /// Where TableGen looks for an `include`.
    pub include_folders: Vec<PathBuf>,
    /// The macros that TableGen's preprocessor starts with.
    pub defines: Vec<String>,
    /// The cargo features that are on in Rust inputs. `None` stands for all.
    pub features: Option<Vec<String>>,
    /// Whether to look for mistakes in the TableGen libraries that no pass needs.
    pub checks_libraries: bool,
    /// Whether the TableGen inputs are files that a project builds one by one, so that they may
    /// share passes and derived group names. Code that is generated in one run cannot have that.
    pub is_project: bool,
    /// Whether TOML is to take the place of the TableGen, so that what is not read is lost.
    pub is_import: bool,
    /// Whether the descriptions of TableGen passes may be left out, to save time.
    pub skips_descriptions: bool,
    /// Likewise their options.
    pub skips_options: bool,
    /// Whether to take what can be made of TOML that has a syntax error, as completion must.
    pub reads_broken_toml: bool,
    /// Where a process that runs again and again keeps the known definitions.
    pub memory: Option<Arc<Memory>>,
}

/// Which definitions the tool of `--opt` overrules, where it has their flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OptScope {
    /// The known ones. The inputs are what is checked or generated, and the tool may lag behind them.
    #[default]
    Known,
    /// The inputs too, apart from pipelines with steps, which are to be expanded.
    Passes,
    /// Every one, since a flag in pipeline text means what the tool has under it.
    All,
}

#[cfg(feature = "tool")]
impl Request {
    pub fn opt_tool(&self) -> Option<crate::programs::Tool> {
        self.opt.as_ref().map(|program| self.tool_run.of(program))
    }
}

/// How each tool of a request is run.
#[derive(Clone, Debug)]
pub struct ToolRun {
    pub arguments: Vec<OsString>,
    pub time_limit: Duration,
    /// Is told what goes on while a tool is read, and an empty text at the end.
    pub progress: fn(&str),
}

impl ToolRun {
    pub const DEFAULT_SECONDS: u64 = 20;

    #[cfg(feature = "tool")]
    pub fn of(&self, program: &Path) -> crate::programs::Tool {
        let (program, arguments) = (program.to_owned(), self.arguments.clone());
        crate::programs::Tool { program, arguments, time_limit: self.time_limit }
    }
}

impl Default for ToolRun {
    fn default() -> Self {
        let time_limit = Duration::from_secs(Self::DEFAULT_SECONDS);
        Self { arguments: Vec::new(), time_limit, progress: |_| () }
    }
}

/// A file, a folder of TOML files, `tool:PROGRAM`, or `-` for TableGen on standard input.
#[derive(Clone, Debug)]
pub struct Input {
    pub path: PathBuf,
    /// The name of the group of a tool, of a Rust file, or of a TableGen file with any extension.
    pub group: Option<String>,
}

impl Input {
    /// The program of `tool:PROGRAM`. A file that exists may have such a name too.
    pub fn program(&self) -> Option<&Path> {
        self.path.to_str()?.strip_prefix("tool:").filter(|_| !self.path.exists()).map(Path::new)
    }

    pub fn is_standard_input(&self) -> bool {
        self.path == Path::new("-")
    }

    /// Adds its text to `sources`.
    pub fn load(&self, sources: &mut Sources) -> io::Result<FileId> {
        if !self.is_standard_input() {
            return sources.load(&self.path, None);
        }
        let text = sources.read_text(io::stdin(), 0)?;
        Ok(sources.add_unsaved("stdin", text))
    }

    pub fn is_snapshot(&self) -> bool {
        self.extension().as_deref() == Some("json")
    }

    /// Whether it is read as TableGen.
    pub fn is_tablegen(&self) -> bool {
        match self.extension().as_deref() {
            _ if self.path.is_dir() || self.program().is_some() => false,
            Some("td") => true,
            Some("toml" | "json" | "rs") => false,
            _ => self.group.is_some() || self.is_standard_input(),
        }
    }

    fn extension(&self) -> Option<String> {
        self.path.extension().and_then(OsStr::to_str).map(str::to_ascii_lowercase)
    }
}

/// Reads all that it can. Each file that it opens is added to `sources`.
pub fn read(request: &Request, sources: &mut Sources, diagnostics: &mut Diagnostics) -> Model {
    let Read { mut model, opt, .. } = read_inputs(request, sources, diagnostics);
    if model.known.is_some() {
        known::name_classes(&mut model.groups, &model.catalog);
    }
    if let Some(opt) = opt.filter(|_| request.opt_scope != OptScope::Known) {
        opt.correct(&mut model, request.opt_scope);
    }
    model
}

#[derive(Default)]
struct Read {
    model: Model,
    /// What the tool of `--opt` has told.
    opt: Option<tools::Told>,
    stated: Vec<stated::Stated>,
    /// The inputs in TableGen, which are loaded and not yet read.
    tablegen: Vec<(Input, FileId)>,
}

fn read_inputs(request: &Request, sources: &mut Sources, diagnostics: &mut Diagnostics) -> Read {
    let inputs = order::arranged(&request.inputs);
    let mut read = Read::default();
    let mut work = || read = read_documents(&inputs, request, sources, diagnostics);
    // Any other input may be or include Rust, which `syn` parses by recursion.
    if inputs.iter().all(Input::is_tablegen) || on_large_stack(&mut work).is_none() {
        work();
    }
    // Last, so that it knows the names and the classes that the other inputs declare.
    #[cfg(feature = "tablegen")]
    {
        let tablegen: Vec<_> = read.tablegen.iter().map(|(input, file)| (input, *file)).collect();
        super::tablegen::lift::lower(&tablegen, request, &mut read.model, sources, diagnostics);
    }
    tools::join(&mut read.model);
    read.model.groups.sort_by_key(|group| group.name.span.file);
    read
}

/// Reads all `inputs` but those in TableGen, and what they know.
fn read_documents(
    inputs: &[Input],
    request: &Request,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Read {
    let (mut files, mut read) = (files::Files::new(request, sources, diagnostics), Read::default());
    let mut pending = inputs.to_vec();
    let mut seen: HashSet<_> = inputs.iter().filter_map(|it| it.path.canonicalize().ok()).collect();
    while !pending.is_empty() {
        for input in take(&mut pending) {
            add(&mut files, &mut read.tablegen, input, request);
        }
        // What a known file knows is known too.
        for stated in files.stated.iter().skip(read.stated.len()).filter(|_| request.is_known) {
            let named =
                known::files_of(&[Input { path: stated.path.clone(), group: None }], files.sources);
            pending.extend(
                named
                    .into_iter()
                    .filter(|it| it.path.canonicalize().is_ok_and(|real| seen.insert(real))),
            );
        }
        read.stated.clone_from(&files.stated);
    }
    // A known folder has both a TableGen file and the file that extends it.
    read.tablegen.retain(|(input, _)| !request.is_known || !files.has(&input.path));
    if !request.is_known
        && (!request.known.is_empty() || request.opt.is_some() || !read.stated.is_empty())
    {
        (read.model, read.opt) = match &request.memory {
            Some(memory) => memory.read(request, &read.stated, files.sources, files.diagnostics),
            None => known::read(request, &read.stated, files.sources, files.diagnostics),
        };
    }
    files.lower_into(&mut read.model);
    read
}

fn add(
    files: &mut files::Files,
    tablegen: &mut Vec<(Input, FileId)>,
    input: Input,
    request: &Request,
) {
    let Input { path, group } = &input;
    match input.extension().as_deref() {
        _ if let Some(program) = input.program() => {
            files.add_tool(program, group.as_deref(), &request.tool_run);
        }
        _ if input.is_tablegen() => match input.load(files.sources) {
            Ok(file) if cfg!(feature = "tablegen") => tablegen.push((input, file)),
            Ok(_) => files.refuse(path, files::NEEDS_TABLEGEN),
            Err(error) => files.refuse(path, error),
        },
        _ if path.is_dir() && group.is_none() => match toml_files_in(path) {
            Ok(_) => files.refuse(path, "it holds no TOML file"),
            Err(error) => files.refuse(path, error),
        },
        _ if let Err(error) = files.sources.identity(path) => files.refuse(path, error),
        Some("rs") => files.add_rust(&input, None),
        _ if group.is_some() => files.refuse(path, "only `.td` and `.rs` take `NAME=`"),
        Some("toml") => files.add(path, toml::parser(request)),
        #[cfg(feature = "tool")]
        Some("json") => files.add(path, json::parse),
        _ => files.refuse(
            path,
            "an input is a `.toml`, `.td`, `.rs` or `.json` file, a folder, or `tool:PROGRAM`",
        ),
    }
}

/// The files that `folder` stands for as an input.
pub fn toml_files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| {
        // Editors and macOS leave hidden files that are not TOML, whatever their names end in.
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        has_extension(path, "toml") && !is_hidden && !path.is_dir()
    });
    paths.sort();
    Ok(paths)
}

/// In upper or lower case.
pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
