//! Runs the twenty classifiers on any table, and prints a JSON line for each.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, bail, ensure};
use clap::{
    Parser,
    builder::{PossibleValuesParser, TypedValueParser},
};
use csv::StringRecord;
use fitprint::{
    Labels, Learner, Model, Table,
    classic::Classifier,
    core::{folds::Fold, ndarray::Array2},
    features::{Featuriser, FiveFeatures},
    ingest::Simulator,
    resample::Grid,
    windowing::Windows,
};
use serde_json::json;

/// Fits each classifier on TRAIN and predicts TEST. With no files, it tells simulated people apart.
#[derive(Parser)]
struct Arguments {
    /// Numeric columns under a header, then the class. An empty cell is missing
    #[arg(requires = "test")]
    train: Option<PathBuf>,
    /// The same columns without the class
    test: Option<PathBuf>,
    /// Run just this classifier
    #[arg(long, value_name = "NAME", value_parser = any_classifier())]
    only: Option<Classifier>,
}

fn any_classifier() -> impl TypedValueParser<Value = Classifier> {
    let names = Classifier::ALL.iter().map(|classifier| classifier.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

struct Task {
    train: Table,
    classes: Vec<String>,
    test: Table,
}

fn main() -> Result<()> {
    let Arguments { train, test, only } = Arguments::parse();
    let task = match train.zip(test) {
        Some((train, test)) => read_task(&train, &test)?,
        None => simulate()?,
    };
    let (labels, names) = Labels::encode(&task.classes);
    labels.check_trainable(&task.train)?;

    let mut failures = 0;
    for classifier in only.as_ref().map_or(Classifier::ALL, std::slice::from_ref) {
        let start = Instant::now();
        match classifier.fit(&task.train, &labels).and_then(|model| model.predict(&task.test)) {
            Ok(predicted) => {
                let seconds = start.elapsed().as_secs_f64();
                let predictions: Vec<_> =
                    predicted.into_iter().map(|class| &names[class]).collect();
                let line =
                    json!({ "name": classifier, "seconds": seconds, "predictions": predictions });
                writeln!(io::stdout(), "{line}")?;
            }
            Err(error) => {
                eprintln!("{classifier}: {error}");
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "{failures} of the classifiers could not use these tables");
    Ok(())
}

/// Five simulated people's earlier days, and their later ones.
fn simulate() -> Result<Task> {
    eprintln!("No files given: these are the later days of 5 simulated people.");
    let cohort = Simulator { people: 5, days: 60, ..Simulator::default() }.run()?.cohort;
    let hourly = Grid::hourly().apply(&cohort)?;
    let days = Windows::days(&hourly);
    let table = FiveFeatures::WithoutHeartRate.table(days.as_slice())?;
    let (people, rows_of) = (days.people(), days.people().rows_by_class());
    let fold = Fold::testing(table.rows(), |row| {
        row >= rows_of[people[row]][rows_of[people[row]].len() / 2]
    });
    let classes = fold.train.iter().map(|&row| format!("person {}", people[row] + 1)).collect();
    Ok(Task { train: table.select(&fold.train), classes, test: table.select(&fold.test) })
}

fn read_task(train: &Path, test: &Path) -> Result<Task> {
    let (train, test) = (Sheet::read(train)?, Sheet::read(test)?);
    let Some((class, columns @ [_, ..])) = train.header.split_last() else {
        bail!(
            "{}: the first line must name some columns and then the class, with commas between",
            train.path.display()
        );
    };
    Ok(Task {
        train: train.numbers(columns)?,
        classes: train.texts(class)?,
        test: test.numbers(columns)?,
    })
}

/// A CSV file as text.
struct Sheet<'a> {
    path: &'a Path,
    header: Vec<String>,
    rows: Vec<StringRecord>,
}

impl<'a> Sheet<'a> {
    fn read(path: &'a Path) -> Result<Self> {
        let read = || -> csv::Result<_> {
            let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_path(path)?;
            let header = reader.headers()?.iter().map(String::from).collect();
            let mut rows: Vec<StringRecord> = reader.records().collect::<csv::Result<_>>()?;
            rows.retain(|row| !row.as_slice().is_empty());
            Ok(Self { path, header, rows })
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    /// Each cell of the named column, as `parse` reads it.
    fn column<T>(
        &self,
        name: &str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Vec<T>> {
        let path = self.path.display();
        let places: Vec<usize> =
            (0..self.header.len()).filter(|&place| self.header[place] == name).collect();
        let [place] = places[..] else {
            bail!("{path} must have one column named `{name}`, and has {}", places.len())
        };
        let cell = |row: &StringRecord| {
            let (text, line) = (&row[place], row.position().map_or(0, csv::Position::line));
            parse(text).with_context(|| {
                format!("{path}, line {line}: `{text}` in column `{name}` is not {expected}")
            })
        };
        self.rows.iter().map(cell).collect()
    }

    fn texts(&self, name: &str) -> Result<Vec<String>> {
        self.column(name, "a class", |text| (!text.is_empty()).then(|| text.to_owned()))
    }

    fn numbers(&self, names: &[String]) -> Result<Table> {
        let number = |text: &str| if text.is_empty() { Some(f64::NAN) } else { text.parse().ok() };
        let columns = names.iter().map(|name| self.column(name, "a number", number));
        let values = columns.collect::<Result<Vec<_>>>()?.concat();
        Ok(Table::new(
            names,
            Array2::from_shape_vec((names.len(), self.rows.len()), values)?.reversed_axes(),
        )?)
    }
}
