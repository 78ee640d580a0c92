"""Flows that Dataprep itself exported, against calculations in plain Python."""

import csv
import shutil
import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta
from zipfile import ZipFile

import pyarrow.parquet as pq
import pyjson5
import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

from kedro_dataprep.importer.archive import read_export
from kedro_dataprep.importer.project_files import imported
from tests.support.project import dataprep, kedro, read_rows, write_files

CUSTOMER = [
    *("IMSI", "CONTRACT_END", "CONTRACT_START", "SUBSCRIBER_AGE", "STATUS", "WEB_CHAT_ID"),
    *("COUNTRY", "TITLE", "FIRST_NAME", "LAST_NAME", "SSN", "ADDRESS", "CITY", "STATE", "ZIP"),
    *("PHONE", "EMAIL", "TWITTER", "OCCUPATION"),
]


@pytest.fixture
def exported(corpus):
    def find(words):
        (archive,) = (corpus / "exports").glob(f"*{words}*.zip")
        return archive

    return find


@pytest.fixture
def run(exported, corpus, project):
    """Import a flow, give it its real inputs and those already in `inputs`, and run it."""

    def import_and_run(words, *options):
        dataprep("import", exported(words), "--name", "moved", *options, cwd=project)
        shutil.copytree(corpus / "exports/data", project / "data/moved/input", dirs_exist_ok=True)
        kedro("run", "--pipelines", "moved", cwd=project)
        (output,) = [*project.glob("data/moved/output/*"), *project.glob("data/**/*.parquet")]
        return read_rows(output) if output.suffix == ".csv" else pq.read_table(output).to_pylist()

    return import_and_run


@pytest.fixture
def inputs(project):
    (folder := project / "data/moved/input").mkdir(parents=True)
    return folder


def write_customers(path, occupations=("baker", "", "smith", "baker")):
    rows = [
        {name: f"{name.lower()} {n}" for name in CUSTOMER}
        | {"IMSI": f"31017{n}", "SUBSCRIBER_AGE": f"3{n}", "ZIP": f"0050{n}", "OCCUPATION": job}
        | {"CONTRACT_START": f"01/2{n}/19", "CONTRACT_END": f"12/2{n}/21", "STATE": "NY"}
        for n, job in enumerate(occupations)
    ]
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, CUSTOMER)
        writer.writeheader()
        writer.writerows(rows)
    return rows


def pairs(path, delimiter):
    return dict(line.split(delimiter) for line in path.read_text().splitlines()[1:])


def test_every_export_binds_and_gives_the_names_that_it_records(corpus):
    archives = [each for each in (corpus / "exports").glob("*.zip") if "v6.4" not in each.name]
    assert len(archives) >= 15
    for archive in archives:
        draft = imported(read_export(archive), "moved", (), {}).draft
        assert draft.problems == [], archive.name
        assert not [note for note in draft.notes if "Dataprep recorded" in note], archive.name


def test_no_address_or_token_is_copied(corpus):
    private = set()
    for archive in (corpus / "exports").glob("v[71]*.zip"):
        result = imported(read_export(archive), "moved", (), {})
        written = "".join((*result.sources.values(), *result.conf.values()))
        with ZipFile(archive) as packed:
            (name,) = [name for name in packed.namelist() if ".json" in name]
            (flow,) = pyjson5.decode(packed.read(name).decode())["data"]["flows"]
        places = [source.get("path") or "" for source in flow["datasources"]]
        found = {part for place in places for part in place.split("/") if "@" in part}
        for webhook in flow.get("webhookflowtasks", ()):
            found |= {v for k, v in webhook["headers"].items() if k.lower() == "authorization"}
        assert not [text for text in found if text in written], archive.name
        private |= found
    assert len(private) >= 2


def test_an_export_from_before_6_8_is_refused(exported, project):
    assert "release 6.4" in dataprep("import", exported("v6.4"), cwd=project, code=1).stderr


def test_ecommerce_runs_unedited(run, corpus):
    source = corpus / "ecommerce/all_sessions.csv"
    rows = run("ecommerce", "--input", source)
    hits = {
        tuple(v for k, v in hit.items() if k not in ("itemQuantity", "itemRevenue")): hit
        for hit in read_rows(source)
        if hit["totalTransactionRevenue"] and hit["type"] == "PAGE"
    }
    assert len(rows) == 71
    assert sorted((r["unique_session_id"], float(r["totalTransactionRevenue1"])) for r in rows) == (
        sorted(
            (f"{hit['fullVisitorId']}-{hit['visitId']}", int(hit["totalTransactionRevenue"]) / 1e6)
            for hit in hits.values()
        )
    )


def test_missing_days(run):
    # The recipe adds 0 to n days to the day before each gap, so the file's last day is left out.
    days = [date(2020, 1, 1) + timedelta(n) for n in range(42)]
    found = [row["All days"] for row in run("missing_days") if row["All days"]]
    assert found == [day.isoformat() for day in days]


def test_custom_calendars(run):
    rows, start = run("custom_calendars"), datetime(2019, 1, 1)
    assert len(rows) == 1000
    for n, row in enumerate(rows):
        assert row["Days Calendar"] == f"{start + timedelta(n):%d-%m-%Y}"
        assert row["Weeks Calendar"] == f"{start + timedelta(7 * n):%d-%m-%Y}"
        assert row["Months Calendar"] == f"01-{n % 12 + 1:02}-{2019 + n // 12}"
        assert row["Hours Calendar"] == str(start + timedelta(hours=n))


def test_crosstab(run, corpus):
    workbook = CalamineWorkbook.from_path(corpus / "exports/data/Excel_Crosstab.xlsx")
    phases, kinds, periods, *lines = workbook.get_sheet_by_index(
        0, load_merged_cells=False
    ).to_python()
    assert [tuple(row.values()) for row in run("crosstab")] == [
        (*line[:2], phases[n], kinds[n], f"{periods[n].month}/1/2020", f"{line[n]:.0f}")
        for line in lines
        for n in range(2, 14)
    ]


def test_properties_as_columns(run, inputs):
    customers = write_customers(inputs / "customer_small.csv")
    rows = run("properties")
    assert rows == [each | pairs(inputs / "Properties.txt", "\t") for each in customers]


def test_columns_mapping(run, inputs):
    customers = write_customers(inputs / "input_customers.csv")
    rows = run("columns_mapping")
    mapping = pairs(inputs / "Columns_mapping.csv", ";")
    for each in customers:
        for name in ("CONTRACT_START", "CONTRACT_END"):
            each[name] = datetime.strptime(each[name], "%m/%d/%y").date().isoformat()
    assert rows == [{new: each[old] for new, old in mapping.items()} for each in customers]


def test_most_frequent_value(run, inputs):
    write_customers(inputs / "customer_small.csv")
    found = [row["OCCUPATION"] for row in run("most_frequent")]
    assert found == ["baker", "baker", "smith", "baker"]


def test_values_found_in_a_list(run, inputs):
    with xlsxwriter.Workbook(inputs / "Sites_Names_Data.xlsx") as workbook:
        sheet = workbook.add_worksheet("Example")
        for n, row in enumerate(
            [
                ("name", "site", "type"),
                ("Fiat corner", "http://corner.example.com", "Auto repair shop"),
                ("Plain", "http://plain.example.com", "Auto repair shop"),
                ("Town", "http://volvo.example.com", "Auto repair shop"),
                ("Skoda cafe", "http://cafe.example.com", "Cafe"),
            ]
        ):
            sheet.write_row(n, 0, row)
    assert [row["name"] for row in run("found_in_a_list")] == ["FIAT CORNER", "TOWN"]


def test_a_query_of_a_database_waits_for_its_credential(exported, project):
    dataprep("import", exported("v6.8_53"), "--name", "moved", cwd=project)
    kedro("run", "--pipelines", "orders", cwd=project)
    assert "moved_database" in kedro("run", "--pipelines", "moved", cwd=project, code=1).stderr

    with closing(sqlite3.connect(project / "shop.sqlite")) as database:
        database.executescript("CREATE TABLE Customers AS SELECT 'Ada' AS name")
    login = f"moved_database: {{con: 'sqlite:///{project}/shop.sqlite'}}"
    write_files(project, {"conf/local/credentials.yml": login})
    kedro("run", "--pipelines", "moved", cwd=project)
    assert read_rows(*project.glob("data/moved/output/*")) == [{"name": "Ada"}]
