use crate::{File, Findings, Result};

/// A file format. Implement it, and add it to [`Importer::readers`](crate::Importer::readers).
///
/// A reader only says what a file holds, and on which clock. Folders, zips, duplicates, time
/// zones and sentinels are dealt with for it.
///
/// ```
/// use fitprint_core::{Channel, Interval};
/// use fitprint_ingest::{Cause, Clock, File, Findings, Importer, Reader, Result, Stream};
///
/// /// Lines such as `2020-03-01 8200`.
/// struct Pedometer;
///
/// impl Reader for Pedometer {
///     fn name(&self) -> &str {
///         "pedometer log"
///     }
///
///     fn recognises(&self, file: &File) -> bool {
///         file.name().ends_with(".ped")
///     }
///
///     fn read(&self, file: &File, found: &mut Findings) -> Result<()> {
///         let mut steps = Stream::every(Interval::DAY, Channel::Steps, Clock::Wall);
///         file.for_each_line(|line| {
///             let (day, count) = line.split_once(' ').unwrap_or((line, ""));
///             let day = day.parse().map_err(Cause::malformed)?;
///             steps.push(day, count.parse().map_err(Cause::malformed)?);
///             Ok(())
///         })?;
///         found.wearer().add(steps);
///         Ok(())
///     }
/// }
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("p01.ped");
/// # std::fs::write(&path, "2020-03-01 8200\n2020-03-02 9100\n")?;
/// let importer = Importer::default().with_reader(Pedometer);
/// let import = importer.read([&path])?;
/// assert_eq!(import.cohort.get("p01").unwrap().samples(Channel::Steps)[0].len(), 2);
///
/// std::fs::write(&path, "2020-03-01 8200\n2020-03-02 many\n")?;
/// assert!(importer.read([&path]).unwrap_err().to_string().contains("p01.ped, line 2: "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Reader: Send + Sync {
    /// The format's name, for the [`Account`](crate::Account).
    fn name(&self) -> &str;

    /// Whether the file is in this format, going by its name and [head](File::head).
    fn recognises(&self, file: &File) -> bool;

    /// Adds what the file holds to `found`.
    ///
    /// # Errors
    /// Usually one made by [`File::error`] or [`File::error_at`].
    fn read(&self, file: &File, found: &mut Findings) -> Result<()>;

    /// Whether one file holds all of a person's data, so that `p01.db` and `p02.db` in a folder
    /// are two people. By default a folder's files are one person's.
    fn one_file_a_person(&self) -> bool {
        false
    }
}
