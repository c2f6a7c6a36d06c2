//! `passgen generate`.

use std::collections::BTreeSet;
use std::mem::ManuallyDrop;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::inputs::Inputs;
use super::terminal;
use crate::check::{self, Checked};
use crate::diagnostic::{Diagnostics, Severity};
use crate::driver::{self, Driver};
use crate::emit::cpp::{self, Layout};
use crate::emit::{Host, Settings, c_header, markdown};
use crate::model::Group;
use crate::names;
use crate::output::{self, Batch};

/// Write the code and the docs of every pass
#[derive(Args)]
#[command(after_help = "Examples:
  passgen generate defs --out out
  passgen generate defs --out docs/passes --emit markdown --check")]
pub struct Generate {
    #[command(flatten)]
    inputs: Inputs,
    /// The folder to write in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// What to write, with commas between [default: every kind that the host has]
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    emit: Vec<Kind>,
    /// Write nothing, and fail if DIR is stale
    #[arg(long)]
    check: bool,
    /// Give each pass's C++ base class a file, so that editing its help recompiles one source
    #[arg(long)]
    split: bool,
    /// Print the path of every file and folder that was read, for a build system to watch
    #[arg(long)]
    print_inputs: bool,
    /// What C names start with
    #[arg(long, default_value = names::c::DEFAULT_PREFIX, value_parser = driver::c_prefix)]
    prefix: String,
    /// The framework that the generated Rust runs its passes in
    #[arg(long, default_value = "mlir")]
    host: HostName,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// Options, create functions and registration
    Rust,
    /// A header for each group, with the Rust behind it
    C,
    /// What mlir-tblgen gives, and the header with the C++ behind it
    Cpp,
    /// A page for each group
    Markdown,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum HostName {
    Mlir,
    Pliron,
}

impl From<HostName> for Host {
    fn from(name: HostName) -> Self {
        match name {
            HostName::Mlir => Self::Mlir,
            HostName::Pliron => Self::Pliron,
        }
    }
}

impl Generate {
    pub fn run(self, driver: &mut Driver) {
        let host = self.host.into();
        let settings = Settings { host, prefix: self.prefix.clone(), c_api: self.emits(Kind::C) };
        let request = self.inputs.request();
        // The exit frees it faster.
        let Some(checked) = driver.load(&request, &settings).map(ManuallyDrop::new) else { return };
        let in_cpp = if self.emits(Kind::Cpp) {
            check::cpp::groups(&checked, !self.emit.is_empty(), &mut driver.diagnostics)
        } else {
            Vec::new()
        };
        if self.emit.contains(&Kind::C) {
            report_groups_without_c_api(&checked, &mut driver.diagnostics);
        }
        if driver.diagnostics.has(Severity::Error) {
            return;
        }
        if self.print_inputs {
            // A folder changes when a file is added to it.
            let folders = request.inputs.iter().map(|it| &*it.path).filter(|path| path.is_dir());
            let folders = folders.collect::<BTreeSet<_>>().into_iter();
            let files = driver.sources.paths().filter(|path| path.is_file());
            let paths: Vec<_> =
                folders.chain(files).map(|it| format!("{}\n", it.display())).collect();
            terminal::print(driver, &paths.concat());
        }
        let without_help = self.split.then(|| checked.without_help());
        let for_headers = without_help.as_ref().unwrap_or(&checked);
        let batches = self.batches(&checked, for_headers, &settings, &in_cpp);
        let done = if self.check {
            output::stale_files(&self.out, batches).map(|stale| report_stale(driver, stale))
        } else {
            output::write(&self.out, batches)
        };
        if let Err(error) = done {
            driver.error(error.to_string());
        }
    }

    fn emits(&self, kind: Kind) -> bool {
        if self.emit.is_empty() {
            self.host == HostName::Mlir || matches!(kind, Kind::Rust | Kind::Markdown)
        } else {
            self.emit.contains(&kind)
        }
    }

    fn batches<'a>(
        &self,
        checked: &'a Checked,
        for_headers: &'a Checked,
        settings: &'a Settings,
        in_cpp: &[&'a Group],
    ) -> Vec<Batch<'a>> {
        let mut batches = Vec::new();
        if self.emits(Kind::Rust) || self.emits(Kind::C) {
            batches.extend(driver::rust_and_c(checked, settings));
        }
        if self.emits(Kind::Cpp) {
            let layout = if self.split { Layout::PerPass } else { Layout::Together };
            let mut files = cpp::files(checked, in_cpp, &settings.prefix, layout);
            // Rust and C++ share the C headers. They go with C++, which `--emit rust` leaves alone.
            batches.iter_mut().filter(|it| it.kind == "c").for_each(|it| it.files.clear());
            files.extend(c_header::files(for_headers, settings, in_cpp));
            batches.push(Batch { kind: "cpp", files });
        }
        if self.emits(Kind::Markdown) {
            batches.push(Batch { kind: "markdown", files: markdown::files(checked) });
        }
        batches
    }
}

/// Explains each header that `--emit c` leaves out: with an error, if that is all of them.
fn report_groups_without_c_api(checked: &Checked, diagnostics: &mut Diagnostics) {
    let has_any = checked.groups.iter().any(|group| checked.has_c_api(group));
    for group in checked.groups.iter().filter(|group| !checked.has_c_api(group)) {
        let name = &group.name;
        let message = format!("nothing defines the C functions of `{name}`, so it gets no header");
        let report = if has_any {
            diagnostics.warning(name.span, message)
        } else {
            diagnostics.error(name.span, message)
        };
        report.help(
            "list its passes in a `pass_group!` that has `c_api`, and give that file as the input",
        );
    }
}

fn report_stale(driver: &mut Driver, stale: Vec<String>) {
    let count = stale.len();
    for (message, number) in stale.into_iter().zip(1..) {
        let error = driver.diagnostics.error_near(None, message);
        if number == count {
            error.help("run the same command without `--check`");
        }
    }
}
