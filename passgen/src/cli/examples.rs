//! The arguments that say how to run examples.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use crate::commands::examples::Tool;

#[derive(Args)]
pub struct Examples {
    /// Run every example with this program, such as mlir-opt
    #[arg(long, value_name = "TOOL")]
    opt: Option<PathBuf>,
    /// A further argument for TOOL, such as --load-pass-plugin=FILE
    #[arg(long, value_name = "ARGUMENT", requires = "opt", allow_hyphen_values = true)]
    opt_arg: Vec<OsString>,
    /// How long one example may run
    #[arg(long, value_name = "SECONDS", requires = "opt", default_value_t = 20)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    opt_timeout: u64,
}

impl Examples {
    pub fn tool(self) -> Option<Tool> {
        let time_limit = Duration::from_secs(self.opt_timeout);
        self.opt.map(|program| Tool { program, arguments: self.opt_arg, time_limit })
    }
}
