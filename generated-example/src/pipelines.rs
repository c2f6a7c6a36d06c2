//! This module holds the hooks of the pipelines that `pipelines/` declares.

use passgen_mlir::Steps;
use passgen_mlir::runtime::Error;

use crate::{GpuLowerToRocdlPipelineHooks, GpuLowerToRocdlPipelineOptions};

impl GpuLowerToRocdlPipelineHooks for GpuLowerToRocdlPipelineOptions {
    fn refuse_wave_size(&self, _: &mut Steps) -> Result<(), Error> {
        let (chip, lanes) = (&self.chip, self.wave_size.unwrap_or_default());
        Err(Error::new(format!("`{chip}` has no wavefronts of {lanes} lanes"))
            .with_help("leave `wave-size` out to get the size that the chip has"))
    }
}
