"""`fitprint convert` beside DuckDB, Polars and lxml: heart rates to hourly means, and a large tidy table to days.

Each side goes from the file to a sorted CSV on the same cores. Only fitprint pays for starting a process.
"""

from __future__ import annotations

import random
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import duckdb
import polars as pl
from lxml import etree

from .common import Comparison, build, data, fastest, output

FITABASE_TIME = "%m/%d/%Y %I:%M:%S %p"
FITBIT_TIME = "%m/%d/%y %H:%M:%S"
HEART_RATE = "HKQuantityTypeIdentifierHeartRate"
Peer = Callable[[Path, Path], None]


def fitabase(path: Path) -> pl.DataFrame:
    """Writes 100 MB of Furberg's heart rates, repeated under fresh ids. Returns them as one person's."""
    with zipfile.ZipFile(data() / "furberg" / "april.zip") as archive:
        name = next(name for name in archive.namelist() if "heartrate_seconds" in name)
        header, *rows = archive.read(name).splitlines(keepends=True)
    text = header + b"".join(copy + row[1:] for copy in (b"1", b"2", b"3") for row in rows)
    path.write_bytes(text[: text.rindex(b"\n", 0, 100_000_000) + 1])
    time = pl.datetime(2020, 1, 1) + pl.duration(seconds=5 * pl.int_range(pl.len()))
    return pl.read_csv(path).select(time=time, bpm="Value")


def write_rows(path: Path, rows: pl.DataFrame, template: str, time: str, joint: str, frame: str) -> None:
    """Writes each row by the template, and all of them within the frame."""
    texts = (template.format(time=t, bpm=bpm) for t, bpm in rows.select(pl.col("time").dt.strftime(time), "bpm").rows())
    path.write_text(frame.format(joint.join(texts)))


def duckdb_means(rows: str, out: Path) -> None:
    query = f"SELECT person, date_trunc('hour', time) AS time, avg(bpm) AS heart_rate_bpm FROM ({rows}) GROUP BY ALL"
    duckdb.connect().execute(f"COPY ({query} ORDER BY ALL) TO '{out}'")


def duckdb_csv(path: Path, out: Path) -> None:
    columns = "{'person': 'BIGINT', 'time': 'TIMESTAMP', 'bpm': 'INTEGER'}"
    options = f"auto_detect = false, header = true, columns = {columns}, timestampformat = '{FITABASE_TIME}'"
    duckdb_means(f"FROM read_csv('{path}', {options})", out)


def duckdb_json(path: Path, out: Path) -> None:
    columns = "{'dateTime': 'TIMESTAMP', 'value': 'STRUCT(bpm INTEGER)'}"
    source = f"read_json('{path}', format = 'array', columns = {columns}, timestampformat = '{FITBIT_TIME}')"
    duckdb_means(f"SELECT 0 AS person, dateTime AS time, value.bpm AS bpm FROM {source}", out)


def polars_means(rows: pl.LazyFrame, time: str, out: Path) -> None:
    hour = pl.col("time").str.to_datetime(time).dt.truncate("1h")
    rows.group_by("person", hour).agg(heart_rate_bpm=pl.mean("bpm")).sort("person", "time").sink_csv(out)


def polars_csv(path: Path, out: Path) -> None:
    polars_means(pl.scan_csv(path, new_columns=["person", "time", "bpm"]), FITABASE_TIME, out)


def polars_json(path: Path, out: Path) -> None:
    rows = pl.read_json(path, schema={"dateTime": pl.String, "value": pl.Struct({"bpm": pl.Int32})}).lazy()
    polars_means(rows.select(person=0, time="dateTime", bpm=pl.col("value").struct.field("bpm")), FITBIT_TIME, out)


class Hours:
    """An lxml target, which sees each tag and builds no tree."""

    def __init__(self) -> None:
        self.readings: defaultdict[str, list[float]] = defaultdict(list)

    def start(self, _tag: str, attributes: dict[str, str]) -> None:
        if attributes.get("type") == HEART_RATE:
            self.readings[attributes["startDate"][:13]].append(float(attributes["value"]))

    def close(self) -> list[float]:
        return [sum(values) / len(values) for _, values in sorted(self.readings.items())]


def lxml_xml(path: Path, out: Path) -> None:
    pl.DataFrame({"heart_rate_bpm": etree.parse(path, etree.XMLParser(target=Hours()))}).write_csv(out)


def polars_xml(path: Path, out: Path) -> None:
    """No XML parser, but patterns on lines: it works while each record has a line of its own."""
    lines = pl.scan_csv(path, has_header=False, new_columns=["line"], separator="\x01", quote_char=None)
    line = pl.col("line")
    time, bpm = line.str.extract('startDate="(.{19})'), line.str.extract(' value="([^"]*)').cast(pl.Float64)
    rows = lines.filter(line.str.contains(f'"{HEART_RATE}"', literal=True)).select(person=0, time=time, bpm=bpm)
    polars_means(rows, "%Y-%m-%d %H:%M:%S", out)


def duckdb_days(path: Path, out: Path) -> None:
    sums = "sum(COLUMNS('steps|distance|calories|sleep'))"
    days = f"SELECT person, time::DATE AS day, avg(heart_rate_bpm) AS heart_rate_bpm, {sums} FROM '{path}' GROUP BY ALL"
    duckdb.connect().execute(f"COPY ({days} ORDER BY person, day) TO '{out}'")


def shuffle(path: Path, out: Path) -> None:
    header, *rows = path.read_bytes().splitlines(keepends=True)
    random.Random(0).shuffle(rows)
    out.write_bytes(header + b"".join(rows))


def compare(scratch: Path) -> Iterator[Comparison]:
    csv, json, xml = scratch / "heartrate_seconds_merged.csv", scratch / "heart_rate.json", scratch / "export.xml"
    shuffled, tidy, parquet = scratch / "heartrate_shuffled.csv", scratch / "tidy.csv", scratch / "tidy.parquet"
    rows = fitabase(csv)
    shuffle(csv, shuffled)
    row = '{{"dateTime": "{time}", "value": {{"bpm": {bpm}, "confidence": 3}}}}'
    write_rows(json, rows.head(1_400_000), row, FITBIT_TIME, ", ", "[{}]")
    record = (
        f' <Record type="{HEART_RATE}" sourceName="Watch" sourceVersion="10.2" device="&lt;&lt;HKDevice: 0x3012772a0'
        '&gt;, name:Apple Watch, manufacturer:Apple Inc., model:Watch, hardware:Watch6,7, software:10.2&gt;" '
        'unit="count/min" creationDate="{time}" startDate="{time}" endDate="{time}" value="{bpm}">\n'
        '  <MetadataEntry key="HKMetadataKeyHeartRateMotionContext" value="0"/>\n </Record>'
    )
    write_rows(xml, rows.head(450_000), record, "%F %T +0000", "\n", "<HealthData>\n{}\n</HealthData>\n")
    binary, ours, theirs = build("fitprint-cli", binary="fitprint"), scratch / "ours.csv", scratch / "theirs.csv"
    output(binary, "simulate", "--people", "10000", "--days", "30", "--out", tidy)
    output(binary, "convert", tidy, "--every", "1h", "--out", parquet)

    jobs: list[tuple[str, Path, str, dict[str, Peer]]] = [
        ("Fitabase CSV to hourly means", csv, "1h", {"DuckDB": duckdb_csv, "Polars": polars_csv}),
        ("shuffled Fitabase CSV to hourly means", shuffled, "1h", {"DuckDB": duckdb_csv}),
        ("Fitbit JSON to hourly means", json, "1h", {"DuckDB": duckdb_json, "Polars": polars_json}),
        ("Apple Health XML to hourly means", xml, "1h", {"lxml": lxml_xml, "Polars, by patterns": polars_xml}),
        ("tidy CSV (10,000 simulated people) to days", tidy, "1d", {"DuckDB": duckdb_days}),
        ("tidy Parquet (10,000 simulated people) to days", parquet, "1d", {"DuckDB": duckdb_days}),
    ]
    for name, path, every, peers in jobs:
        convert = partial(output, binary, "convert", path, "--time-zone", "UTC", "--every", every, "--out", ours)
        our_seconds, _ = fastest(convert)
        for peer, run in peers.items():
            peer_seconds, _ = fastest(partial(run, path, theirs))
            a, b = (pl.read_csv(table, infer_schema_length=None)["heart_rate_bpm"] for table in (ours, theirs))
            agrees = len(a) == len(b) and bool(((a.fill_null(0) - b.fill_null(0)).abs() < 1e-3).all())
            job = f"{path.stat().st_size / 1e6:.0f} MB of {name}"
            yield Comparison(job, peer, our_seconds, peer_seconds, agrees, f"{len(a)} and {len(b)} means")
