use passgen_pliron::{pass, pipeline};

#[pass(flag = "sweep", implementation = "rust")]
pub struct Sweep {
    #[option]
    depth: u32,
}

impl passgen_pliron::Pass for Sweep {
    fn run(
        &mut self,
        _: passgen_pliron::pliron::context::Ptr<passgen_pliron::pliron::operation::Operation>,
        _: &mut passgen_pliron::pliron::context::Context,
        _: &mut passgen_pliron::pliron::pass::AnalysisManager,
    ) -> passgen_pliron::pliron::result::Result<passgen_pliron::pliron::pass::PassResult> {
        Ok(passgen_pliron::changed(self.depth > 0))
    }
}

#[pipeline(flag = "unlisted", steps = "sweep")] //~
pub struct Unlisted {}

#[pipeline(flag = "misspelt", uses(Sweep), steps = "sweep{dept=1}")] //~
pub struct Misspelt {}

#[pipeline(flag = "mistyped", uses(Sweep), steps = "sweep{depth=$depth}")] //~
pub struct Mistyped {
    pub depth: String,
}

#[pipeline(flag = "foreign", steps = "dce, cse")] //~
pub struct Foreign {}

#[pipeline(flag = "unhooked", steps = "dce, @more")] //~
pub struct Unhooked {}

fn main() {
    let mut passes = passgen_pliron::pliron::pass::Passes::default();
    add_mistyped_with(&mut passes, MistypedOptions::default().depth("1")).unwrap();
}
