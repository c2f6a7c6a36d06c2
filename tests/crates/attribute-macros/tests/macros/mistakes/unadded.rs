#![deny(unused_must_use)]
#![allow(deprecated)]

fn main() -> Result<(), passgen_pliron::runtime::Error> {
    passgen_test_attribute_macros::create_tile()?; //~
    Ok(())
}
