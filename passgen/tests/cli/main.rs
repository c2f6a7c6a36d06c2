//! The program and the build script API, as a user runs them.
