//! Generates the TOML twin of the library, for the tests to compare it with.

fn main() {
    passgen::Build::new().input("twin.toml").host(passgen::Host::Pliron).generate();
}
