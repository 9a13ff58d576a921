//! Whose is a file that names nobody?
//!
//! Its folders tell, once those that belong to an export's own layout are set aside: in
//! `people/p01/Takeout/Fitbit/Global Export Data`, only `p01` says anything about the owner.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use fitprint_core::PersonId;

use crate::{formats::Tidy, source::Entry};

/// The names on the way to a file that may be its owner's, outermost first.
pub(crate) type Home = Vec<String>;

/// The words of which trackers, and people, build the names of an export's files and folders.
const LAYOUT: &str = "account active activities activity and api apple auto backup body \
    calories center csv daily dashboard data database day db distance docs export exports \
    files fit fitabase fitbit fitness gadgetbridge global google health heart height hlth hourly \
    hr info intraday json life log logs merged mi min minute minutes my narrow personal physical \
    profile rate raw seconds site sleep sport stage stages step steps takeout user web weight \
    wide your zepp 1min 15min 30second";

fn is_layout(word: &str) -> bool {
    word.is_empty() || LAYOUT.split(' ').filter_map(|w| word.strip_prefix(w)).any(is_layout)
}

/// What remains of a name without its dates and words of layout, if anything does.
fn distinctive(name: &str) -> Option<String> {
    let is_digits = |word: &str, len| word.len() == len && word.bytes().all(|b| b.is_ascii_digit());
    let is_year = |word: &str| is_digits(word, 4) && word.starts_with("20");
    let words: Vec<_> = name.split(['_', '-', ' ', '.', '&']).collect();
    let mut kept = Vec::new();
    let mut at = 0;
    while let Some(&word) = words.get(at) {
        let month_and_day = words[at + 1..].iter().take(2).take_while(|w| is_digits(w, 2)).count();
        let is_stamp = words.len() > 1
            && (is_digits(word, 8) && word.starts_with("20") || at > 0 && is_digits(word, 13));
        if is_year(word) && month_and_day > 0 {
            at += month_and_day;
        } else if !is_stamp && (word.len() > 40 || !is_layout(&word.to_lowercase())) {
            kept.push(word);
        }
        at += 1;
    }
    if kept.len() == words.len() {
        return Some(name.to_owned());
    }
    (!kept.is_empty()).then(|| kept.join("_"))
}

/// A folder's name, if it may be a person's.
fn folder_name(folder: &str) -> Option<String> {
    takeout(folder).or_else(|| distinctive(folder).map(|_| folder.to_owned()))
}

/// What the parts of one Takeout share: `takeout-20240101T090000Z-001.zip`, `-002.zip`.
fn takeout(name: &str) -> Option<String> {
    let (time, _) = name.strip_prefix("takeout-")?.split_once('-')?;
    time.ends_with('Z').then(|| format!("takeout-{time}"))
}

/// The id in a folder such as `person=p01`, as DuckDB, Polars and Spark partition a table.
pub(crate) fn partition(entry: &Entry) -> Option<PersonId> {
    let mut pairs = entry.folders.iter().filter_map(|folder| folder.split_once('='));
    pairs.find(|(column, _)| Tidy::names_people(column)).map(|(_, id)| id.into())
}

/// The home of a file. Its own name counts only if a file holds a whole person.
pub(crate) fn home(entry: &Entry, by_file: bool) -> Home {
    let stem = Path::new(&entry.name).file_stem().filter(|_| by_file);
    let file = stem.and_then(|stem| distinctive(&stem.to_string_lossy()));
    // Google keeps adding a folder for each measure.
    let folders = entry.folders.iter().take_while(|folder| !folder.ends_with("_GoogleData"));
    folders.filter_map(|folder| folder_name(folder)).chain(file).collect()
}

/// The paths that belong together, each group with the name that a lone owner takes.
///
/// A path stands alone, unless it is one of several parts of a Takeout, or of several files in one
/// export, as `Fitbit/*.json` gives.
pub(crate) fn exports<'a>(paths: &[&'a Path]) -> Vec<(String, Vec<&'a Path>)> {
    let mut places = BTreeMap::new();
    let mut groups: Vec<(String, Vec<&Path>)> = Vec::new();
    for &path in paths {
        let whole = whole_export(path);
        let new = groups.len();
        match whole.map(|whole| (*places.entry(whole.clone()).or_insert(new), whole)) {
            Some((at, whole)) if at < new => {
                groups[at].0 = path_name(&whole);
                groups[at].1.push(path);
            }
            _ => groups.push((path_name(path), vec![path])),
        }
    }
    groups
}

/// The export of which a path is a part, if its name says nothing else.
fn whole_export(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let is_layout = |name: &std::ffi::OsStr| distinctive(&name.to_string_lossy()).is_none();
    if let Some(name) = takeout(&path.file_name()?.to_string_lossy()) {
        return Some(path.with_file_name(name));
    }
    let extension = path.extension()?.to_ascii_lowercase();
    (extension == "json" || extension == "csv").then_some(())?;
    is_layout(path.file_stem()?).then_some(())?;
    let mut folders = path.ancestors().skip(1);
    folders.find(|folder| !folder.file_name().is_some_and(is_layout)).map(Path::to_owned)
}

/// The name of the path itself.
fn path_name(path: &Path) -> String {
    let whole = path.file_name().map_or_else(|| path.canonicalize(), |_| Ok(path.to_owned()));
    let whole = whole.unwrap_or_default();
    let name = if path.is_dir() { whole.file_name() } else { whole.file_stem() };
    name.map_or("wearer".into(), |name| name.to_string_lossy().into())
}

/// An id for each home: the fewest names that set it apart from the others.
///
/// A lone home takes the name of the path, since a folder inside an export may bear the wearer's
/// real name. A folder that a table lists as an id (`is_id`) always keeps it.
pub(crate) fn ids<'a>(
    homes: &[&'a Home],
    path_name: &str,
    is_id: impl Fn(&str) -> bool,
) -> BTreeMap<&'a Home, PersonId> {
    let shared = |a: &Home, b: &Home| a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let mut sorted = homes.to_vec();
    sorted.sort_unstable();
    let common = sorted.first().zip(sorted.last()).map_or(0, |(first, last)| shared(first, last));
    let id = |at: usize| {
        let home = sorted[at];
        let neighbours = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| sorted.get(at));
        let needed = neighbours.map(|other| shared(home, other) + 1).max().unwrap_or(0);
        let own = &home[common..needed.clamp(common, home.len())];
        match home.iter().find(|name| is_id(name)) {
            Some(name) => name.as_str().into(),
            None if own.is_empty() => path_name.into(),
            None => own.join("/").into(),
        }
    };
    (0..sorted.len()).map(|at| (sorted[at], id(at))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layout_and_dates_say_nothing_of_the_owner() {
        let layout = ["Physical Activity_GoogleData", "user-site-export", "HEARTRATE_AUTO"];
        let dated = ["steps_2020-03-01", "2020-03", "SLEEP_1612547502385"];
        for name in layout.into_iter().chain(["Personal & Account"]).chain(dated) {
            assert_eq!(distinctive(name), None, "{name}");
        }
        for (name, rest) in [("A7_minuteStepsNarrow_20160412_20160512", "A7"), ("p-01", "p-01")] {
            assert_eq!(distinctive(name).as_deref(), Some(rest));
        }
        assert_eq!(distinctive("2020").as_deref(), Some("2020"));
    }

    #[test]
    fn ids_use_no_more_names_than_set_people_apart() {
        let named = |paths: &[&str]| -> Vec<String> {
            let homes: Vec<Home> =
                paths.iter().map(|path| path.split('/').map(String::from).collect()).collect();
            let ids = ids(&homes.iter().collect::<Vec<_>>(), "given", |name| name == "p09");
            homes.iter().map(|home| ids[home].to_string()).collect()
        };
        assert_eq!(named(&["RealName"]), ["given"]);
        assert_eq!(named(&["study/p09"]), ["p09"]);
        assert_eq!(named(&["s/p1/RealName", "s/a/x", "s/a/y"]), ["p1", "a/x", "a/y"]);
    }
}
