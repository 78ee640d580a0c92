import json
import os
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from kedro_dataprep.cli.apply import apply
from kedro_dataprep.engines.files.options import ReadOptions
from tests.support.project import SCRIPTS, bank_root, dataprep, read_rows, write_files
from tests.support.servers.scripted import Answer, scripted

STOCK = "item;qty\nbolt;9\nnut;10\n"


@pytest.fixture(autouse=True)
def folder(tmp_path):
    recipes = {"none.wrangle": "", "least.wrangle": "\ufeffkeep row: qty >= $least\n"}
    write_files(tmp_path, {"in.csv": STOCK, **recipes})


def test_rows_go_to_stdout_and_the_summary_to_stderr(cli):
    result = cli("apply", "least.wrangle", "-", "--var", "least=10", stdin=STOCK)
    assert result.stdout == "item,qty\nnut,10\n"
    assert "2 rows from stdin" in result.stderr
    assert "1 row, 2 columns" in result.stderr


@pytest.mark.parametrize(
    ("given", "cell"), [("0451", "0451"), ("NO", "NO"), ("'1.10'", "1.10"), ("a=b,c", '"a=b,c"')]
)
def test_variables_arrive_as_typed(cli, given, cell):
    Path("r.wrangle").write_text("set col: qty value: $v")
    result = cli("apply", "r.wrangle", "in.csv", "--var", f"v={given}")
    assert result.stdout.splitlines()[1] == f"bolt,{cell}"


def test_another_dataset(cli):
    Path("more.csv").write_text("qty,item\n3,pin\n")
    Path("r.wrangle").write_text("union with: more")
    result = cli("apply", "r.wrangle", "in.csv", "--with", "more=more.csv")
    assert result.stdout == "item,qty\nbolt,9\nnut,10\npin,3\n"


@pytest.mark.parametrize(
    ("recipe", "told"),
    [
        ("drop col: price", "It is not in in.csv."),
        ("derive value: price * 2", "It is not in in.csv."),
        ("rule type: notMissing col: price", "It is not in in.csv."),
        ("join with: more on: item", "It is not in more.csv."),
        ("join with: more on: part", "It is not in in.csv."),
        ("join with: more row: item == price", "It is not in in.csv, more.csv."),
        ("drop col: qty\nsort order: QTY", "It is in in.csv, but does not reach this step."),
    ],
)
def test_an_unknown_column_names_the_input(cli, recipe, told):
    Path("more.csv").write_text("part,bin\npin,A\n")
    Path("r.wrangle").write_text(recipe)
    result = cli("apply", "r.wrangle", "in.csv", "--with", "more=more.csv", code=1)
    assert result.stderr.startswith("Error: r.wrangle, line ")
    assert result.stderr.count(told) == 1


def test_a_message_that_quotes_such_words_is_not_about_a_column(cli):
    Path("r.wrangle").write_text("""settype col: qty type: "There is no column 'x'." """)
    assert "in.csv" not in cli("apply", "r.wrangle", "in.csv", code=1).stderr


@pytest.mark.parametrize("stream", ["-", "pipe", "http://ann:sesame@127.0.0.1:9/in.csv"])
def test_a_stream_has_no_dates(cli, stream):
    os.mkfifo("pipe")
    result = cli("apply", "none.wrangle", stream, "--dates", "yesterday", stdin=STOCK, code=1)
    assert "`dates` (--dates) has no files to choose from" in result.stderr
    assert "sesame" not in result.stderr


def test_options(cli):
    Path("in.txt").write_bytes("x\nitem:qty\ncafé:1,5\nnut:-\na:b:c\n".encode("cp1252"))
    reading = "--delimiter : --encoding cp1252 --header-line 2 --missing - --bad-rows reject"
    more = "--columns qty=Float:, --optional-columns bin -o out.parquet --rejected bad.csv"
    assert cli("apply", "none.wrangle", "in.txt", *reading.split(), *more.split()).stdout == ""
    expected = {"item": ["café", "nut"], "qty": [1.5, None], "bin": [None, None]}
    assert pq.read_table("out.parquet").to_pydict() == expected
    assert [row["_row"] for row in read_rows("bad.csv")] == ["5"]
    result = cli("apply", "none.wrangle", "in.csv", "--no-header", "--output-format", "jsonl")
    assert result.stdout.startswith('{"column1":"item","column2":"qty"}\n')


def test_every_read_option_is_on_the_command_line():
    assert {each.name for each in fields(ReadOptions)} <= {each.name for each in apply.params}


def test_tolerance(cli):
    Path("in.csv").write_text("qty\n1\n" + "many\n" * 11)
    arguments = ["apply", "least.wrangle", "in.csv", "--var", "least=1"]
    result = cli(*arguments, code=1)
    assert result.stdout == ""
    assert "Did not write stdout" in result.stderr
    assert cli(*arguments, "--tolerance", "1").stdout == "qty\n1\n"


def test_a_web_address_is_shown_without_its_signature(cli):
    with scripted(Answer(200, STOCK), Answer(403)) as server:
        url = f"{server.url}/stock.csv?signature=s3cret"
        read, refused = cli("apply", "none.wrangle", url), cli("apply", "none.wrangle", url, code=1)
    assert read.stdout == "item,qty\nbolt,9\nnut,10\n"
    assert refused.stderr == f"Error: Cannot read {server.url}/stock.csv: 403 Forbidden.\n"
    assert "s3cret" not in read.output


@pytest.mark.parametrize("password", ["hun/ter2", "hun#ter2", "hun?ter2"])
def test_a_password_that_spoils_its_address_is_not_shown(cli, password):
    result = cli("profile", f"http://127.0.0.1:{password}@127.0.0.1:9/a.csv", code=1)
    assert result.stderr == "Error: Cannot read http://127.0.0.1:9/a.csv: InvalidURL.\n"


@pytest.mark.parametrize(
    ("option", "path", "added"),
    [
        ("-o", "/dev/stdout", "item,qty\nbolt,9\nnut,10\n"),
        ("-o", "/dev/fd/1", ""),
        ("--rejected", "/dev/stdout", ""),
    ],
)
def test_the_file_behind_stdout_is_not_replaced(option, path, added):
    Path("log.txt").write_text("earlier\n")
    command = [SCRIPTS / "dataprep", "apply", "none.wrangle", "in.csv", option, path]
    with Path("log.txt").open("a") as log:
        done = subprocess.run(command, stdout=log, stderr=subprocess.PIPE, check=False)
    assert done.returncode == (0 if added else 1)
    assert Path("log.txt").read_text() == f"earlier\n{added}"


def test_a_profile_names_a_web_address_without_its_secrets(cli):
    with scripted(Answer(200, STOCK)) as server:
        url = server.url.replace("//", "//ann:hunter2@") + "/stock.csv?signature=s3cret"
        cli("profile", url, "-o", "out.html")
    page = Path("out.html").read_text(encoding="utf-8")
    assert f"<title>{server.url}/stock.csv</title>" in page
    assert "hunter2" not in page
    assert "s3cret" not in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("absent.wrangle in.csv", "Cannot read absent.wrangle: No such file"),
        ("none.wrangle absent", "No file matches absent"),
        ("least.wrangle in.csv", "--var least=VALUE"),
        ("least.wrangle in.csv --var lest=1", "Did you mean 'least'"),
        (
            "least.wrangle in.csv --var least=1 --no-header",
            "least.wrangle, line 1: There is no col",
        ),
        ("none.wrangle in.csv -o in.csv", "the input in.csv matches it"),
        ("none.wrangle http://[oops/in.csv", "Cannot read http://[oops/in.csv"),
        pytest.param(f"none.wrangle {'x' * 300}", "Cannot read xxx", id="long name"),
        pytest.param(f"none.wrangle {'x' * 300}.csv", "Cannot read xxx", id="long file"),
        pytest.param(f"none.wrangle in.csv -o {'x' * 300}", "Cannot write xxx", id="long output"),
    ],
)
def test_a_mistake_is_one_message(cli, arguments, message):
    result = cli("apply", *arguments.split(), code=1)
    assert result.stdout == ""
    assert result.stderr.startswith("Error: ")
    assert message in result.stderr
    assert Path("in.csv").read_text() == STOCK


def test_a_catalog_name_inside_a_project(tmp_path):
    root = bank_root(tmp_path / "root")
    write_files(root, {"inference/input/campaign.csv": "age\n-\n30\n"})
    options = ["--env", "inference", "--params", f"root={root}", "--missing", "-"]
    result = dataprep("apply", tmp_path / "none.wrangle", "bank_input", *options)
    assert result.stdout == "age,y\n,\n30,\n"
    result = dataprep("apply", tmp_path / "none.wrangle", "bank_inptu", *options, code=1)
    assert "Did you mean 'bank_input'" in result.stderr


def test_outside_a_project_it_imports_neither_kedro_nor_pandas():
    script = (
        "import sys; from kedro_dataprep.cli import main; main(standalone_mode=False);"
        "print(*{'kedro', 'pandas', 'gcsfs', 'requests'} & set(sys.modules), end='')"
    )
    command = [sys.executable, "-c", script, "apply", "none.wrangle", "in.csv", "-o", "out.csv"]
    assert subprocess.check_output(command, text=True) == ""


@pytest.mark.parametrize(("unsure", "sure"), [("1.250", "2,5"), ("1,250", "2.5")])
def test_one_file_does_not_settle_the_decimal_mark_of_another(cli, tmp_path, unsure, sure):
    files = {"a.txt": f"n;price\n1;{unsure}\n", "b.txt": f"n;price\n2;{sure}\n"}
    write_files(tmp_path, files | {"sum.wrangle": "groupby value: SUM(price)"})
    assert "could separate thousands" in cli("apply", "sum.wrangle", "*.txt", code=1).stderr

    write_files(tmp_path, {"a.txt": files["a.txt"] + f"3;{sure}\n"})
    assert cli("apply", "sum.wrangle", "*.txt").stdout == "sum_price\n1255\n"


def test_a_bad_value_is_reported_once_however_it_is_used(cli, tmp_path):
    recipe = "derive value: IF(qty > 3, qty * 2, qty + 1)"
    write_files(tmp_path, {"in.csv": STOCK + "pin;few\n", "r.wrangle": recipe})
    assert cli("apply", "r.wrangle", "in.csv").stderr.count("could not be read") == 1


@pytest.mark.parametrize(
    ("name", "content", "numbers"),
    [
        ("in.csv", 'Title\n\na,b\n1,"x\ny"\n\n2,z\n3,4,5\n0,0\n', ["8", "4", "6"]),
        ("in.jsonl", '{"a":1}\n\nbad\n{"a":2}\n{"a":0}\n', ["3", "2", "5"]),
        ("in.json", '[{"a":1},\n\n{"a":0},{"a":2}]', ["2", "4"]),
    ],
)
def test_a_rejected_row_has_its_number_and_an_unreadable_one_its_line(cli, name, content, numbers):
    Path(name).write_text(content)
    Path("zero.wrangle").write_text("rule type: equal col: a value: 0 action: reject")
    options = ["--rejected", "r.jsonl", "--bad-rows", "reject", "--tolerance", 1]
    cli("apply", "zero.wrangle", name, *options)
    rows = [json.loads(line) for line in Path("r.jsonl").read_text().splitlines()]
    assert [(row["_file"], row["_row"]) for row in rows] == [(name, n) for n in numbers]


@pytest.mark.parametrize(
    ("recipe", "options", "message"),
    [
        ("comment", ["--rejected", "-"], "Cannot write to `-`"),
        ("comment", ["-o", "./slip.wrangle"], "it is the recipe"),
        ("comment", ["--rejected", "slip.wrangle"], "it is the recipe"),
        ("comment", ["--header-line", 3], "nothing from line 3 on"),
        ("comment", ["--header-line", 3, "--format", "lines"], "nothing from line 3 on"),
        ("rule type: formula value: []", [], "`value:` is an empty list"),
        ("unpivot col: a, b as: '', ''", [], "A name in `as:` is empty"),
        ("extract col: a on: '1' as: ''", [], "A name in `as:` is empty"),
    ],
)
def test_what_can_only_be_a_slip_is_refused(cli, recipe, options, message):
    Path("in.csv").write_text("a,b\n1,2\n")
    Path("slip.wrangle").write_text(recipe)
    assert message in cli("apply", "slip.wrangle", "in.csv", *options, code=1).stderr
    assert not Path("-").exists()


def test_a_column_may_not_be_given_an_empty_name(cli):
    result = cli("apply", "none.wrangle", "in.csv", "--names", " ", "--names", "b", code=1)
    assert "A name in `names` (--names) is empty" in result.stderr
