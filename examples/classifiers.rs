//! Runs the twenty classifiers on any table, and prints a JSON line for each.

use std::{
    fs,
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
    /// Numeric columns under a header, then the class. A cell that is empty, NA or ? is missing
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
    let names: Vec<&str> = train.columns.iter().map(|(name, _)| name.as_str()).collect();
    let Some((&class, columns @ [_, ..])) = names.split_last() else {
        bail!("{}: the first line must name some columns and then the class", train.path.display());
    };
    let text = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    Ok(Task {
        train: train.numbers(columns)?,
        classes: train.column((columns.len(), class), "a class", text)?,
        test: test.numbers(columns)?,
    })
}

/// A CSV file as text.
struct Sheet<'a> {
    path: &'a Path,
    /// Each column's name, and its place in a row.
    columns: Vec<(String, usize)>,
    rows: Vec<StringRecord>,
}

impl<'a> Sheet<'a> {
    fn read(path: &'a Path) -> Result<Self> {
        let read = || -> Result<Vec<StringRecord>> {
            let text = fs::read_to_string(path)?;
            let header = text.trim_start().lines().next().unwrap_or_default();
            let uses = |&delimiter: &u8| header.matches(char::from(delimiter)).count();
            let delimiter = b"\t;,".iter().copied().max_by_key(uses).unwrap_or(b',');
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
            Ok(builder.from_reader(text.as_bytes()).into_records().collect::<csv::Result<_>>()?)
        };
        let mut rows = read().with_context(|| format!("cannot read {}", path.display()))?;
        rows.retain(|row| !row.as_slice().is_empty());
        ensure!(!rows.is_empty(), "{} is empty", path.display());
        let header = rows.remove(0);
        if let Some(row) = rows.iter().find(|row| row.len() != header.len()) {
            let (path, cells, names) = (path.display(), row.len(), header.len());
            bail!(
                "{path}, line {}: {cells} cells under a header of {names}, which must come first",
                line(row)
            );
        }
        // Spreadsheets leave columns with neither a name nor a value.
        let is_used = |place: usize| rows.iter().chain([&header]).any(|row| !row[place].is_empty());
        let columns = header.iter().map(String::from).zip(0..).filter(|(_, at)| is_used(*at));
        Ok(Self { path, columns: columns.collect(), rows })
    }

    /// The place of the column at `index` if it has that `name`, or else of the only one that has.
    fn find(&self, index: usize, name: &str) -> Result<usize> {
        let is_named = |(other, _): &&(String, usize)| other.eq_ignore_ascii_case(name);
        let named: Vec<_> = self.columns.iter().filter(is_named).collect();
        match (self.columns.get(index).filter(is_named), &named[..]) {
            (Some((_, place)), _) | (None, &[(_, place)]) => Ok(*place),
            _ => bail!(
                "{} must have one column named `{name}`, and has {}",
                self.path.display(),
                named.len()
            ),
        }
    }

    /// Each cell of a column, as `parse` reads it.
    fn column<T>(
        &self,
        (index, name): (usize, &str),
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Vec<T>> {
        let (path, place) = (self.path.display(), self.find(index, name)?);
        let cell = |row: &StringRecord| {
            let (text, line) = (&row[place], line(row));
            parse(text).with_context(|| {
                format!("{path}, line {line}: `{text}` in column `{name}` is not {expected}")
            })
        };
        self.rows.iter().map(cell).collect()
    }

    fn numbers(&self, names: &[&str]) -> Result<Table> {
        let number = |text: &str| match text {
            "" | "?" | "NA" | "N/A" | "n/a" => Some(f64::NAN),
            _ => text.parse().ok().filter(|value: &f64| !value.is_infinite()),
        };
        let columns = names.iter().copied().enumerate();
        let columns = columns.map(|column| self.column(column, "a finite number", number));
        let values = columns.collect::<Result<Vec<_>>>()?.concat();
        let values = Array2::from_shape_vec((names.len(), self.rows.len()), values)?;
        Ok(Table::new(names.iter().copied(), values.reversed_axes())?)
    }
}

fn line(row: &StringRecord) -> u64 {
    row.position().map_or(0, csv::Position::line)
}
