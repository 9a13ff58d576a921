use std::{fs, thread};

use fitprint::auth::{Error, Flaw, Store, Template};
use tempfile::TempDir;

use super::wearers::*;

fn template(person: usize) -> Template {
    AUTH.template(id(person)).unwrap().clone()
}

fn store_of(people: impl IntoIterator<Item = usize>) -> (TempDir, Store) {
    let folder = TempDir::new().unwrap();
    let store = Store::at(folder.path().join("store"));
    for person in people {
        store.update(|auth| auth.insert(id(person), template(person))).unwrap();
    }
    (folder, store)
}

fn flaw(error: Error) -> Flaw {
    match error {
        Error::Store { cause, .. } => flaw(*cause),
        Error::Unreadable { flaw, .. } => flaw,
        other => panic!("{other}"),
    }
}

#[test]
fn a_template_survives_its_bytes() {
    let bytes = template(0).to_bytes();
    assert_eq!(Template::from_bytes(&bytes).unwrap(), template(0));
    assert_eq!(flaw(Template::from_bytes(&bytes[..bytes.len() - 1]).unwrap_err()), Flaw::Damaged);
}

#[test]
fn writers_at_once_lose_nobody() {
    let (_folder, store) = store_of([]);
    thread::scope(|scope| {
        for person in 0..ENROLLED {
            let store = &store;
            scope.spawn(move || {
                store.update(|auth| auth.insert(id(person), template(person))).unwrap();
            });
        }
    });
    let probe = accepted_day(0);
    assert_eq!(store.load().unwrap().identify(&probe), AUTH.identify(&probe));
}

#[test]
fn a_removal_clears_the_file_and_what_a_killed_writer_left() {
    let (folder, store) = store_of([0, 1, 2]);
    let file = folder.path().join("store");
    fs::write(folder.path().join(".store.draft"), &fs::read(&file).unwrap()[..100_000]).unwrap();
    assert_eq!(store.load().unwrap().templates().len(), 3);

    store.update(|auth| Ok(auth.remove(id(1)))).unwrap();
    let (never, _) = store_of([2, 0]);
    let files = fs::read_dir(folder.path())
        .unwrap()
        .flat_map(|entry| fs::read(entry.unwrap().path()).unwrap());
    assert!(files.eq(fs::read(never.path().join("store")).unwrap()));
}

#[test]
fn a_bad_file_is_named_for_what_it_is_and_left_alone() {
    let (folder, store) = store_of([0]);
    let file = folder.path().join("store");
    let whole = fs::read(&file).unwrap();
    let changed = |at: usize| [&whole[..at], &[whole[at] + 1], &whole[at + 1..]].concat();
    for (bytes, expected) in [
        (Vec::new(), Flaw::Damaged),
        (whole[..20].to_vec(), Flaw::Damaged),
        (whole[..whole.len() / 2].to_vec(), Flaw::Damaged),
        (changed(20), Flaw::Damaged),
        (changed("fitprint store\n".len()), Flaw::Newer { format: 2 }),
        (b"person,time,steps\n".to_vec(), Flaw::Foreign),
    ] {
        fs::write(&file, &bytes).unwrap();
        assert_eq!(flaw(store.update(|_| Ok(())).unwrap_err()), expected);
        assert!(fs::read(&file).unwrap() == bytes);
    }
}

#[test]
#[cfg(unix)]
fn the_file_is_private_and_a_link_to_it_stays_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, store) = store_of([0]);
    let [file, link] = ["store", "link"].map(|name| folder.path().join(name));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o644)).unwrap();
    symlink(&file, &link).unwrap();
    Store::at(&link).update(|auth| auth.insert(id(1), template(1))).unwrap();
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    assert!(link.is_symlink() && store.load().unwrap().templates().len() == 2);
}
