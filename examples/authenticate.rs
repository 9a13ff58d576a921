//! Enrols wearers and verifies claims from memory, as an embedding program would.

use anyhow::Result;
use fitprint::{
    Interval, WallTime,
    auth::{Authenticator, Probe, Template, Verdict},
    ingest::Simulator,
};

fn main() -> Result<()> {
    let simulator =
        Simulator { people: 9, days: 30, every: Interval::MINUTE, ..Simulator::default() };
    let cohort = simulator.run()?.cohort;
    let day = |number| WallTime::from(simulator.start) + Interval::DAY * number;
    eprintln!("These wearers are simulated.");

    // Enrol all but the last person on four weeks. Each template could go through a database.
    let mut auth = Authenticator::default();
    for (person, recording) in cohort.iter().take(8) {
        let row =
            Template::new(&recording.during(&(day(0)..day(28))), &auth.settings())?.to_bytes();
        auth.insert(person.clone(), Template::from_bytes(&row)?)?;
    }
    println!("8 enrolled; {}\n", auth.threshold());

    // Two days later, each person's tracker claims to be worn by p01.
    let now = day(30);
    for (person, recording) in &cohort {
        let probe = Probe::no_older_than(recording, Interval::HOUR, now);
        let verdict = describe(auth.verify("p01", probe)?);
        let search = auth.identify(probe);
        let found = search.person().map_or("nobody", |found| found.as_str());
        println!("{person} as p01: {verdict:<17} a search finds {found}");
    }

    // What the template has learned from cannot be used again.
    let own = &cohort.values()[0];
    let refresh = auth.refresh("p01", own)?;
    println!("\nRefreshed p01 from {} of {} later windows", refresh.learned, refresh.windows);
    println!(
        "An old day as p01: {}",
        describe(auth.verify("p01", &own.during(&(day(0)..day(1))))?)
    );
    Ok(())
}

fn describe(verdict: Verdict) -> String {
    match verdict {
        Verdict::Accepted { score } => format!("accepted ({score:.1});"),
        Verdict::Rejected { score } => format!("rejected ({score:.1});"),
        Verdict::CannotTell(reason) => format!("cannot tell ({reason})"),
    }
}
