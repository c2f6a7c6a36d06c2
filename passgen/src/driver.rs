//! The steps that the command line and a build script share: read, check and emit.

use crate::check::{self, Checked};
use crate::diagnostic::{Diagnostics, Severity};
use crate::emit::{Host, Settings, c_header, rust};
use crate::model::{Implementation, Model};
use crate::names;
#[cfg(feature = "build")]
use crate::output::Batch;
use crate::read::{self, Request};
use crate::source::Sources;

/// What one run has read, and what it found wrong.
#[derive(Debug, Default)]
pub struct Driver {
    pub sources: Sources,
    pub diagnostics: Diagnostics,
}

impl Driver {
    /// Reads and checks. `None` after an error, which includes what `settings` cannot honour.
    #[cfg(feature = "build")]
    pub fn load(&mut self, request: &Request, settings: &Settings) -> Option<Checked> {
        let model = read::read(request, &mut self.sources, &mut self.diagnostics);
        let checked = self.check(model, settings);
        #[cfg(feature = "cli")]
        read::rust::files::respell(&self.sources, &mut self.diagnostics);
        checked
    }

    /// The second half of [`Self::load`].
    pub fn check(&mut self, model: Model, settings: &Settings) -> Option<Checked> {
        match settings.host {
            Host::Mlir => check::anchors::check(&model, &mut self.diagnostics),
            Host::Pliron => self.check_for_pliron(&model, settings),
        }
        if settings.c_api {
            check::c::check(&model, &settings.prefix, &mut self.diagnostics);
        }
        check::check(model, &mut self.diagnostics)
    }

    /// [`Self::load`] for a command that is not about the definitions' own faults, and so leaves
    /// their warnings to `check`.
    #[cfg(feature = "build")]
    pub fn load_quietly(&mut self, request: &Request) -> Option<Checked> {
        let checked = self.load(request, &Settings::default());
        self.diagnostics.retain(|diagnostic| diagnostic.severity == Severity::Error);
        checked
    }

    /// Fails the run if it has only warnings.
    pub fn deny_warnings(&mut self) {
        if self.diagnostics.has(Severity::Warning) && !self.diagnostics.has(Severity::Error) {
            self.error("there are warnings, and `--deny-warnings` is set");
        }
    }

    /// Reports an error that has no place in a definition.
    pub fn error(&mut self, message: impl Into<String>) {
        self.diagnostics.error_near(None, message.into());
    }

    fn check_for_pliron(&mut self, model: &Model, settings: &Settings) {
        for (_, pass) in model.passes() {
            if pass.implementation != Implementation::Rust {
                let message = format!("pliron cannot run `{}`, which is an MLIR pass", pass.flag);
                self.diagnostics.error(pass.flag.span, message).help(
                    "to write it in Rust, set `implementation = \"rust\"` on the pass or its group",
                );
            }
        }
        for group in model.groups.iter().filter(|_| settings.c_api) {
            let message = format!("the group `{}` can have no C API in pliron", group.name);
            self.diagnostics
                .error(group.name.span, message)
                .help("the C API hands out MLIR passes: leave it out, or use the MLIR host");
        }
    }
}

/// The Rust modules and, if `settings` ask for the C API, its stubs and headers.
#[cfg(feature = "build")]
pub fn rust_and_c<'a>(checked: &'a Checked, settings: &'a Settings) -> Vec<Batch<'a>> {
    let headers = if settings.c_api { c_header::files(checked, settings, &[]) } else { Vec::new() };
    vec![
        Batch { kind: "rust", files: rust::files(checked, settings) },
        Batch { kind: "c", files: headers },
    ]
}

/// `prefix`, if C names can start with it.
pub fn c_prefix(prefix: &str) -> Result<String, String> {
    if names::is_identifier(prefix) {
        Ok(prefix.to_owned())
    } else {
        Err(format!("the prefix {prefix:?} is not an identifier, such as `mlir` or `my_project`"))
    }
}
