use std::{fs, path::PathBuf, process::Command};

use tempfile::TempDir;

/// An empty folder to run the binary in.
pub(crate) struct Sandbox(TempDir);

/// How a run ended.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Runs `fitprint` with the words of `arguments`.
    pub(crate) fn run(&self, arguments: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fitprint"));
        let output =
            command.args(arguments.split_whitespace()).current_dir(&self.0).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code(), stdout, stderr }
    }

    /// The JSON of a run that succeeds.
    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> serde_json::Value {
        let run = self.run(&format!("{arguments} --json"));
        assert_eq!(run.status, Some(0), "{run:?}");
        serde_json::from_str(&run.stdout).unwrap()
    }

    /// The message of a run that fails on bad input.
    #[track_caller]
    pub(crate) fn error(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!((run.status, run.stdout.as_str()), (Some(1), ""), "{run:?}");
        run.stderr
    }
}
