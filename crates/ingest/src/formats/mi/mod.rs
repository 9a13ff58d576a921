//! The Mi Band's apps: Mi Fit (now Zepp Life), Mi Fitness and Gadgetbridge.

#[cfg(feature = "gadgetbridge")]
mod gadgetbridge;
mod mi_fit;
mod mi_fitness;

pub(super) use self::{mi_fit::MiFit, mi_fitness::MiFitness};
use crate::{File, Findings, Reader, Result};

/// Gadgetbridge's SQLite database. It is recognised in any build, so that the lack of the
/// feature is an error and not a file skipped.
pub(super) struct Gadgetbridge;

impl Reader for Gadgetbridge {
    fn name(&self) -> &str {
        "Gadgetbridge"
    }

    fn recognises(&self, file: &File) -> bool {
        file.head().starts_with(b"SQLite format 3\0")
    }

    #[cfg(feature = "gadgetbridge")]
    fn read(&self, file: &File, found: &mut Findings) -> Result<()> {
        gadgetbridge::read(file, found)
    }

    #[cfg(not(feature = "gadgetbridge"))]
    fn read(&self, file: &File, _: &mut Findings) -> Result<()> {
        Err(file.error(crate::Cause::NeedsFeature("gadgetbridge")))
    }

    fn one_file_a_person(&self) -> bool {
        true
    }
}
