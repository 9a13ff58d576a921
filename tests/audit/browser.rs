//! The pages, as Chromium lays them out.

use std::{fs, os::unix::fs::MetadataExt, path::Path, process::Command};

use fitprint::{Context, Study, defence::Protect, ingest::Simulator};

/// Shows a page in a wide and a narrow frame, and writes what is wrong with it. A frame is needed
/// because the page's own policy forbids scripts.
const HARNESS: &str = r#"<!DOCTYPE html><meta charset="utf-8">
<iframe src="page.html" width="1200" height="800"></iframe>
<iframe src="page.html" width="360" height="640"></iframe>
<script>
onload = () => {
  const lines = [...document.querySelectorAll("iframe")].map(frame => {
    const page = frame.contentDocument, box = element => element.getBoundingClientRect();
    const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1 && a.bottom <= b.bottom + 1;
    const charts = [...page.querySelectorAll("svg")];
    const faults = Object.entries({
      "scrolls sideways": page.documentElement.scrollWidth > page.documentElement.clientWidth,
      "verdict is not first": box(page.querySelector(`#verdict h2`)).bottom > 250,
      "loads something": frame.contentWindow.performance.getEntriesByType("resource").length > 0,
      "has no chart": charts.length == 0,
      "has a tiny chart": charts.some(chart => box(chart).width < 300),
      "cuts a label off": charts.some(chart =>
        [...chart.querySelectorAll("text")].some(text => !inside(box(text), box(chart)))),
    }).filter(([, found]) => found).map(([fault]) => fault);
    return `${frame.width}: ${faults.join(", ") || "sound"}`;
  });
  document.body.textContent = lines.join("; ");
};
</script>"#;

fn chromium(folder: &Path, action: &str, file: &str) -> String {
    // Chromium's sandbox refuses to start as root. The folder is ours, so its owner tells.
    let is_root = fs::metadata(folder).unwrap().uid() == 0;
    let output = Command::new("chromium")
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update"])
        .args(is_root.then_some("--no-sandbox"))
        .args(["--allow-file-access-from-files", "--user-data-dir=profile", action])
        .arg(folder.join(file))
        .current_dir(folder)
        .output()
        .expect("chromium is on the PATH");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs chromium"]
fn the_reports_read_well_wide_narrow_and_on_paper() {
    let study = Study::simulated(Simulator { days: 28, ..Simulator::default() }).unwrap();
    let audited = study.audit().unwrap();
    let defences = ["none", "synthesise"].map(|text| text.parse().unwrap()).into();
    let protect = Protect { defences, ..Protect::default() };
    let protected = study.protect_with(&protect, study.release_grid(), Context::default()).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("harness.html"), HARNESS).unwrap();
    for page in [protected.report.to_html(), audited.report.to_html()] {
        fs::write(folder.join("page.html"), page).unwrap();
        let seen = chromium(folder, "--dump-dom", "harness.html");
        assert!(seen.contains("<body>1200: sound; 360: sound"), "{seen}");
    }
    chromium(folder, "--print-to-pdf=page.pdf", "page.html");
    let pdf = fs::read(folder.join("page.pdf")).unwrap();
    let pages = pdf.windows(12).filter(|bytes| bytes == b"/Type /Page\n").count();
    assert!((2..=5).contains(&pages), "{pages} pages");
}
