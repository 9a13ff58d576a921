//! The audit, from files to reports.

use std::{
    collections::BTreeMap,
    fs::{self, DirBuilder},
    io::{self, Write},
    path::{Path, PathBuf},
};

use fitprint_attack::audit::{Audit, Exposure, Release, Subject, Verdict};
use fitprint_core::{Context, Estimate};
use fitprint_ingest::{Cause, check_output, save, tidy};
use fitprint_report::AuditReport;

use crate::{Result, Study};

/// The files of a saved audit, within its folder.
const FILES: [&str; 3] = ["report.html", "report.json", "private/people.csv"];

/// Reads a file, folder or zip and runs every attack that it allows, as if it were published as it is.
///
/// ```no_run
/// let audited = fitprint::audit("study.zip")?;
/// println!("{}", audited.report);
/// audited.save("audit")?;
/// # Ok::<(), fitprint::Error>(())
/// ```
///
/// # Errors
/// As [`Study::read`] and [`Study::audit`].
pub fn audit(path: impl AsRef<Path>) -> Result<Audited> {
    Study::read([path])?.audit()
}

impl Study {
    /// Audits the data as if it were published as it is.
    ///
    /// # Errors
    /// As [`Audit::run`].
    pub fn audit(&self) -> Result<Audited> {
        self.audit_with(&Audit::default(), Context::default())
    }

    /// As [`audit`](Self::audit), with settings, a seed and an observer.
    ///
    /// ```
    /// use fitprint::{Context, Study, attack::audit::Audit, ingest::Simulator};
    ///
    /// let study = Study::simulated(Simulator { days: 14, ..Simulator::default() })?;
    /// let strict = Audit { max_risk: Some(0.1), ..Audit::default() };
    /// let audited = study.audit_with(&strict, Context::default())?;
    /// assert_eq!(audited.report.findings.exposure.limit, 0.1);
    /// # Ok::<(), fitprint::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Audit::run`].
    pub fn audit_with(&self, audit: &Audit, context: Context<'_>) -> Result<Audited> {
        let subject = Subject { profiles: Some(&self.profiles), ..Subject::from(&self.cohort) };
        let mut report = AuditReport::new(audit.run_with(subject, context)?, audit.clone());
        report.input = self.origin.clone();
        Ok(Audited { report, inputs: self.paths.clone() })
    }

    /// Audits a finished release of this data, however it was made, given the file of its key.
    ///
    /// # Errors
    /// As [`tidy::read_key`] and [`Audit::run`].
    pub fn audit_release(
        &self,
        release: Self,
        key: impl AsRef<Path>,
        audit: &Audit,
        context: Context<'_>,
    ) -> Result<Audited> {
        let Self { cohort, profiles, origin, paths } = release;
        let release = Release { cohort, key: tidy::read_key(&key)?.into_iter().collect() };
        // A table of profiles may be given with either side.
        let profiles = profiles.into_iter().chain(self.profiles.clone()).collect();
        let subject =
            Subject { profiles: Some(&profiles), ..Subject::release(&self.cohort, &release) };
        let mut report = AuditReport::new(audit.run_with(subject, context)?, audit.clone());
        (report.input, report.original) = (origin, Some(self.origin.clone()));
        Ok(Audited { report, inputs: [&self.paths[..], &paths, &[key.as_ref().into()]].concat() })
    }
}

/// A finished audit.
#[derive(Debug, Clone, PartialEq)]
pub struct Audited {
    /// What it found.
    pub report: AuditReport,
    inputs: Vec<PathBuf>,
}

impl Audited {
    /// How the risk stands to the limit.
    pub fn verdict(&self) -> Verdict {
        self.report.findings.exposure.verdict
    }

    /// The strongest attacker's risk, unless no attack could run.
    pub fn risk(&self) -> Option<Estimate> {
        self.report.findings.exposure.risk()
    }

    /// Writes `report.html` and `report.json`, which can be shared, and `private/people.csv` with
    /// each person's risk. The folder is made if need be.
    ///
    /// # Errors
    /// If one of those files is an input, in which case none is written, or the disk fails.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<()> {
        let folder = folder.as_ref();
        let paths @ [html, json, people] = &FILES.map(|name| folder.join(name));
        paths.iter().try_for_each(|path| check_output(path, &self.inputs))?;
        make_folders(folder).map_err(|error| Cause::Io(error).in_file(folder, None))?;
        save(people, &self.inputs, |file| write_people(&self.report.findings.exposure, file))?;
        save(json, &self.inputs, |file| {
            serde_json::to_writer_pretty(&mut *file, &self.report)?;
            writeln!(file)
        })?;
        Ok(save(html, &self.inputs, |file| file.write_all(self.report.to_html().as_bytes()))?)
    }
}

fn make_folders(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut private = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
    private.recursive(true).create(folder.join("private"))
}

/// A row for each target, with their greatest risk and then that of each attack.
fn write_people(exposure: &Exposure, out: impl Write) -> io::Result<()> {
    let attacks = || exposure.attacks.iter().filter(|attack| !attack.by_person.is_empty());
    let risks: Vec<BTreeMap<_, _>> =
        attacks().map(|it| it.by_person.iter().cloned().collect()).collect();
    let names = attacks().map(|attack| format!("{}: {}", attack.attacker, attack.unit));
    let mut table = csv::Writer::from_writer(out);
    table.write_record(["person".into(), "risk".into()].into_iter().chain(names))?;
    for (person, greatest) in exposure.by_person() {
        let own = [Some(&greatest)].into_iter().chain(risks.iter().map(|risks| risks.get(person)));
        let cells = own.map(|risk| risk.map_or_else(String::new, |risk| format!("{risk:.4}")));
        table.write_record([tidy::escape(person.as_str()).into()].into_iter().chain(cells))?;
    }
    table.flush()
}
