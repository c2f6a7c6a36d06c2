//! Generates the probes' interface.

fn main() {
    passgen::Build::new().input("probes.toml").host(passgen::Host::Pliron).generate();
}
