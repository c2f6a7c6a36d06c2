//! The arguments about generated code that several commands share.

use clap::{Args, ValueEnum};

use crate::model::{Host, names};

#[derive(Args)]
pub struct Prefix {
    /// What C names start with
    #[arg(long, default_value = names::DEFAULT_PREFIX, value_parser = names::checked_prefix)]
    pub prefix: String,
}

#[derive(Args)]
pub struct HostArgument {
    /// The framework that the generated Rust runs its passes in
    #[arg(long, default_value = "mlir")]
    host: HostName,
}

/// Stands in for [`Host`], whose public interface must not depend on clap.
#[derive(Clone, Copy, ValueEnum)]
enum HostName {
    Mlir,
    Pliron,
}

impl HostArgument {
    pub fn get(&self) -> Host {
        match self.host {
            HostName::Mlir => Host::Mlir,
            HostName::Pliron => Host::Pliron,
        }
    }
}
