//! The arguments `--allow` and `--warn`, which every command that reads definitions takes.

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches};

use crate::diagnostic::{Level, Levels, Lint};

pub fn arguments() -> [Arg; 2] {
    Level::ALL.map(|level| {
        let names =
            Lint::ALL.iter().map(|lint| PossibleValue::new(lint.name()).help(lint.summary()));
        Arg::new(level.name())
            .long(level.name())
            .value_name("NAME")
            .action(ArgAction::Append)
            .value_delimiter(',')
            .value_parser(PossibleValuesParser::new(names))
            .hide_possible_values(true)
            .help_heading("Warnings")
            .help(match level {
                Level::Allow => "Do not show the warning that is printed as `warning[NAME]`",
                Level::Warn => "Show a warning that is off by default, or was allowed before",
            })
    })
}

/// What a command's arguments ask for. Of two for one name, the later wins.
pub fn levels(matches: &ArgMatches) -> Levels {
    let mut asked = Vec::new();
    for level in Level::ALL {
        let Ok(Some(names)) = matches.try_get_many::<String>(level.name()) else { continue };
        let positions = matches.indices_of(level.name()).into_iter().flatten();
        let lints = names.filter_map(|name| Lint::named(name));
        asked.extend(positions.zip(lints).map(|(position, lint)| (position, lint, level)));
    }
    asked.sort_by_key(|&(position, ..)| position);
    let mut levels = Levels::default();
    for (_, lint, level) in asked {
        levels.set(lint, level);
    }
    levels
}
