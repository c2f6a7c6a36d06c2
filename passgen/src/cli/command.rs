//! passgen's own commands. Each is a variant that declares its arguments, and an arm that calls its
//! job.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{CommandFactory as _, Parser};
use clap_complete::Shell;

use super::explain::Explain;
use super::shared::{HostArgument, Inputs, Opt, Passes, Prefix, Reading, Root};
use super::{build_rules, lsp};
use crate::check::pipeline::{Hooks, Style};
use crate::commands::editor::Workspace;
use crate::commands::{Session, browse, check, diff, import, import_pipeline, pipeline, site};
use crate::generate::{self, Mode};
use crate::read::Request;
use crate::source::Sources;
use crate::targets::{self, Selection, Settings};
use crate::views::{json_schema, snapshot};

/// Define a compiler pass once; generate its options, create functions, registration, C API and
/// docs.
#[derive(Parser)]
#[command(name = "passgen", version, after_help = AFTER_HELP)]
pub enum Command {
    /// Write the code and the docs of every pass
    #[command(after_help = "Examples:
  passgen generate defs --out out
  passgen generate defs --out docs/passes --emit markdown --check")]
    Generate {
        #[command(flatten)]
        inputs: Inputs,
        /// The folder to write in
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// What to write, with commas between [default: what the host has, but no Python or nanobind]
        #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = kinds())]
        emit: Vec<String>,
        /// Write nothing, and fail if DIR is stale
        #[arg(long)]
        check: bool,
        /// Give each pass's C++ base class a file, so that editing its help recompiles one source
        #[arg(long)]
        split: bool,
        /// Print the path of every file and folder that was read, for a build system to watch
        #[arg(long)]
        print_inputs: bool,
        #[command(flatten)]
        prefix: Prefix,
        #[command(flatten)]
        host: HostArgument,
    },
    /// Report every mistake, across all inputs together
    #[command(after_help = "Examples:
  passgen check defs --deny-warnings
  passgen check pipelines.toml --same-as mlir-opt")]
    Check {
        #[command(flatten)]
        inputs: Inputs,
        /// Fail on a warning too
        #[arg(long)]
        deny_warnings: bool,
        #[command(flatten)]
        prefix: Prefix,
        #[command(flatten)]
        opt: Opt,
        /// Compare each declared pipeline with the one that this tool has under its flag
        #[arg(long, value_name = "TOOL", conflicts_with = "opt")]
        same_as: Option<PathBuf>,
    },
    /// List the changes to an interface as Markdown, and fail if one breaks callers
    #[command(after_help = "Examples:
  passgen diff interface.json defs
  passgen diff tool:mlir-opt-19 tool:mlir-opt-22")]
    Diff {
        /// The earlier definitions: a file, a folder, a snapshot or tool:PROGRAM
        old: PathBuf,
        /// The later definitions
        new: PathBuf,
        #[command(flatten)]
        prefix: Prefix,
        #[command(flatten)]
        reading: Reading,
    },
    /// Check a pipeline against definitions or a tool, and print it in normal form
    #[command(after_help = "Examples:
  passgen pipeline 'builtin.module(rocdl-attach-target{chip=gfx942})' --defs defs
  passgen pipeline --opt mlir-opt -- --convert-scf-to-cf --canonicalize='top-down=false'")]
    Pipeline {
        /// What `--pass-pipeline` takes, a command line, a file with either, or - for standard input
        #[arg(required = true)]
        text: Vec<String>,
        #[command(flatten)]
        passes: Passes,
        /// Print each step on a line of its own
        #[arg(long)]
        indent: bool,
        /// Also print the options that have their default
        #[arg(long)]
        defaults: bool,
        /// Print each declared pipeline as its steps, which a stock mlir-opt runs
        #[arg(long)]
        expand: bool,
        /// Print `@name` for each hook, though no tool runs that
        #[arg(long, requires = "expand")]
        keep_hooks: bool,
        #[command(flatten)]
        root: Root,
        /// Fail on a warning too
        #[arg(long)]
        deny_warnings: bool,
    },
    /// Run a pipeline on IR, and say what each step did and why anything is left
    #[command(after_help = "Examples:
  passgen explain 'builtin.module(convert-scf-to-cf)' in.mlir --opt mlir-opt
  passgen explain 'builtin.module(convert-scf-to-cf)' in.mlir --opt mlir-opt --leaves llvm --repair")]
    Explain(Explain),
    /// List the passes and pipelines that pipeline text may name
    #[command(after_help = "Example:\n  passgen list bufferize --opt mlir-opt")]
    List {
        /// List only those that have each WORD in their flag, summary, anchor or options
        #[arg(value_name = "WORD")]
        words: Vec<String>,
        #[command(flatten)]
        passes: Passes,
    },
    /// Describe one pass or pipeline, and how to call it
    #[command(after_help = "Example:\n  passgen show canonicalize --opt mlir-opt")]
    Show {
        /// Its name in pipeline text
        flag: String,
        #[command(flatten)]
        passes: Passes,
    },
    /// Print the checked definitions as JSON, which is itself an input
    #[command(after_help = "Example:\n  passgen dump defs > interface.json")]
    Dump {
        #[command(flatten)]
        inputs: Inputs,
    },
    /// Convert a TableGen file, or a pipeline that a tool has, to TOML, which is then yours to edit
    #[command(after_help = "Examples:
  passgen import Demo=Passes.td -I llvm/include --out defs
  passgen import tool:mlir-opt --pipeline buffer-deallocation-pipeline --out defs")]
    Import {
        /// The TableGen file; NAME=FILE.td names its group. With --pipeline, tool:PROGRAM
        #[arg(value_name = "FILE.td")]
        input: PathBuf,
        /// The flag of a pipeline of the tool; it may be repeated
        #[arg(long, value_name = "FLAG")]
        pipeline: Vec<String>,
        /// The folder to write in, which may hold other definitions
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        #[command(flatten)]
        reading: Reading,
    },
    /// Write the doc site, which starts at DIR/index.html
    #[command(after_help = "Example:\n  passgen site defs --out site --opt mlir-opt")]
    Site {
        #[command(flatten)]
        inputs: Inputs,
        /// The folder to write in
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// The name of the site
        #[arg(long, default_value = "Pass reference")]
        title: String,
        #[command(flatten)]
        opt: Opt,
        #[command(flatten)]
        prefix: Prefix,
        #[command(flatten)]
        host: HostArgument,
    },
    /// Be an editor's language server, on standard input and output
    #[command(after_help = "Examples:
  passgen lsp
  passgen lsp --defs defs --opt build/bin/my-opt")]
    Lsp {
        #[command(flatten)]
        passes: Passes,
        #[command(flatten)]
        prefix: Prefix,
        /// Changes nothing: some editors pass it to every server
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print the JSON Schema of the TOML format, for editors
    #[command(after_help = "Example:\n  passgen schema > passgen.schema.json")]
    Schema,
    /// Print the script that completes passgen's command line in a shell
    #[command(after_help = "Example:\n  \
        passgen completions bash > ~/.local/share/bash-completion/completions/passgen")]
    Completions {
        /// The shell to complete in
        shell: Shell,
    },
    /// Print the path of a folder that holds the CMake module, which then runs this program
    #[command(after_help = "Example:\n  passgen cmake-dir | xargs ls")]
    CmakeDir,
    /// Print the Bazel rule, to be kept in a project
    #[command(after_help = "Example:\n  passgen bazel-rule > passgen.bzl")]
    BazelRule,
}

const AFTER_HELP: &str = "\
Example:
  passgen generate defs --out out

In place of mlir-tblgen (see `passgen -gen-pass-decls --help`):
  passgen -gen-pass-decls -name Demo Passes.td -I include -o Passes.h.inc

Exit status: 0 done, 1 bad input or a failed check, 2 bad usage.";

impl Command {
    /// Does the job, and returns what to print.
    pub fn run(self, session: &mut Session) -> Option<String> {
        match self {
            Self::Generate { inputs, out, emit, check, split, print_inputs, prefix, host } => {
                let (request, host) = (inputs.request(), host.get());
                let targets = match emit.as_slice() {
                    [] => Selection::default_for(host),
                    kinds => Selection::named(kinds.iter().map(String::as_str)),
                };
                let settings =
                    Settings { host, prefix: prefix.prefix, split, ..Settings::of(targets) };
                let mode = if check { Mode::Compare } else { Mode::Write };
                let is_sound = generate::run(session, &request, &settings, &out, mode);
                (is_sound && print_inputs).then(|| watched_paths(&request, &session.sources))
            }
            Self::Check { inputs, deny_warnings, prefix, opt, same_as } => {
                let compares = same_as.is_some();
                let request = opt.or(same_as).added_to(inputs.request());
                let report = check::run(session, &request, prefix.prefix, compares);
                if deny_warnings {
                    session.deny_warnings();
                }
                report
            }
            Self::Diff { old, new, prefix, reading } => {
                let [old, new] = [old, new].map(|input| reading.request(&[input]));
                diff::run(session, &old, &new, &prefix.prefix)
            }
            Self::Pipeline {
                text,
                passes,
                indent,
                defaults,
                expand,
                keep_hooks,
                root,
                deny_warnings,
            } => {
                let hooks = if keep_hooks { Hooks::Named } else { Hooks::Refused };
                let style = Style { shows_defaults: defaults, expands: expand, hooks };
                let all = pipeline::run(session, passes.request(), &text, &root.root, style)?;
                if deny_warnings {
                    session.deny_warnings();
                }
                let printed =
                    |normal| if indent { pipeline::indented(normal) } else { normal } + "\n";
                (!session.has_failed()).then(|| all.into_iter().map(printed).collect())
            }
            Self::Explain(arguments) => arguments.run(session),
            Self::List { words, passes } => browse::list(session, passes.request(), &words),
            Self::Show { flag, passes } => browse::show(session, passes.request(), &flag),
            Self::Dump { inputs } => {
                Some(snapshot::text(&session.load(&inputs.request(), &Settings::default())?))
            }
            Self::Import { input, pipeline, out, reading } => {
                let request = reading.request(&[input]);
                let paths = match &pipeline[..] {
                    [] => import::run(session, &request, &out),
                    flags => import_pipeline::run(session, &request, flags, &out),
                };
                Some(paths.iter().map(|path| line(path)).collect())
            }
            Self::Site { inputs, out, title, opt, prefix, host } => {
                let settings =
                    Settings { host: host.get(), prefix: prefix.prefix, ..Settings::default() };
                let request = opt.added_to(inputs.request());
                let has_pages = site::run(session, request, &settings, &out, &title);
                Some(directions(&out, has_pages?))
            }
            Self::Lsp { passes, prefix, stdio: _ } => {
                let levels = session.diagnostics.policy.everywhere.clone();
                let served = lsp::run(Workspace::new(passes.request(), prefix.prefix, levels));
                session.ok(served.map_err(|error| error.to_string())).and(None)
            }
            Self::Schema => Some(json_schema::text()),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "passgen", &mut script);
                Some(String::from_utf8_lossy(&script).into_owned())
            }
            Self::CmakeDir => Some(session.ok(build_rules::cmake_dir())? + "\n"),
            Self::BazelRule => Some(build_rules::BAZEL_RULE.to_owned()),
        }
    }
}

fn kinds() -> PossibleValuesParser {
    let kinds = targets::ALL.iter().map(|target| PossibleValue::new(target.kind).help(target.help));
    PossibleValuesParser::new(kinds)
}

/// One path to a line. A folder is among them because it changes when a file is added to it.
fn watched_paths(request: &Request, sources: &Sources) -> String {
    let inputs = request.inputs.iter().map(|input| input.path.as_path());
    let folders: BTreeSet<_> = inputs.filter(|path| path.is_dir()).collect();
    let files = sources.paths().filter(|path| path.is_file());
    folders.into_iter().chain(files).map(line).collect()
}

fn line(path: &Path) -> String {
    format!("{}\n", path.display())
}

/// Where to find the site that was written to `folder`.
fn directions(folder: &Path, has_pages: bool) -> String {
    let (index, source) = (folder.join("index.html"), folder.join(site::SOURCE));
    let (index, source) = (index.display(), source.display());
    if has_pages {
        return format!("The site starts at {index}\n");
    }
    format!(
        "mdBook was not found, so only the source of the site is written, in {source}\n\
         Install it with `cargo install mdbook --locked`, then run this again to get {index}\n\
         Or render the source elsewhere with `mdbook build {source}`.\n"
    )
}
