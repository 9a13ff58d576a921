use crate::sandbox::Sandbox;

const LINK: &str = "link --known known.csv --release release.csv";

/// Strides of 0.68, 0.74 and 0.80 m are known; the release has 0.80 twice, and 0.61.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let table = |rows: &[(&str, u32, u32, u32)]| {
        let row = |&(id, day, steps, stride_cm): &(&str, u32, u32, u32)| {
            format!("{id},2020-03-{day:02},{steps},{}\n", steps * stride_cm / 100)
        };
        format!("person,date,steps,distance_m\n{}", rows.iter().map(row).collect::<String>())
    };
    sandbox.write(
        "known.csv",
        table(&[("a", 2, 9_000, 68), ("b", 2, 7_000, 74), ("c", 2, 8_000, 80)]),
    );
    sandbox.write(
        "release.csv",
        table(&[("a", 9, 6_000, 80), ("a", 10, 9_000, 80), ("z", 9, 8_000, 61)]),
    );
    sandbox
}

#[test]
fn each_id_gets_candidates_and_room_for_nobody() {
    let json = sandbox().json(LINK);
    let [found, stranger] = json["matches"].as_array().unwrap().as_slice() else {
        panic!("{json}")
    };
    assert_eq!([&found["person"], &found["candidates"][0]["person"]], ["a", "c"]);
    assert!(stranger["unknown_probability"].as_f64().unwrap() > 0.8);

    let candidates = found["candidates"].as_array().unwrap().iter();
    let known: f64 = candidates.map(|candidate| candidate["probability"].as_f64().unwrap()).sum();
    assert!((known + found["unknown_probability"].as_f64().unwrap() - 1.0).abs() < 1e-9);
}

#[test]
fn the_table_lists_as_many_candidates_as_asked() {
    let run = sandbox().run(&format!("{LINK} --top 1"));
    let row = run.stdout.lines().nth(2).unwrap();
    assert!(row.starts_with("a ") && row.contains(" c ") && !row.contains(','), "{row}");
    assert!(run.stderr.contains("Compared steps every 1d, distance every 1d."), "{run:?}");
}

#[test]
fn bad_input_names_its_files_and_cause() {
    let sandbox = sandbox();
    sandbox.write("release.csv", "person,date,calories\nx,2020-03-09,2100\n");
    assert!(
        sandbox.error(LINK).contains("cannot link release.csv to known.csv: no channel in common")
    );
    sandbox.write("release.csv", "person,date,steps\nx,2020-03-09,-5\n");
    assert!(sandbox.error(LINK).contains("release.csv, line 2"));
    assert_eq!(sandbox.run("link --known known.csv").status, Some(2));
}
