import json
import shutil
from pathlib import Path

import pytest

from tests.support.project import bank_root, conf_with, dataprep, kedro, kedro_run, write_files

OUTPUT = "training/output/bank-marketing.csv"


def records(root, plan="training"):
    return [json.loads(path.read_text()) for path in sorted(root.glob(f"runs/{plan}/*.json"))]


def stored_text(root):
    return "".join(path.read_text() for path in root.glob("runs/*/*.*") if path.suffix != ".lock")


def keep_lines(root, lines):
    path = root / "training/input/campaign.csv"
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:lines]))


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    root = bank_root(tmp_path_factory.mktemp("root"))
    kedro_run(root, prediction_url="https://me:hunter2@example.invalid/p?key=hunter3")
    return root


@pytest.fixture
def root(first_run, tmp_path):
    return Path(shutil.copytree(first_run, tmp_path / "root"))


def test_a_record_holds_the_run_and_no_secret(first_run):
    (record,) = records(first_run)
    assert (record["version"], record["status"], record["plan"]) == (1, "succeeded", "training")
    assert record["variables"]["min_age"] == 18
    outcome = record["outcomes"]["bank_output"]
    assert outcome["inputs"][0]["files"] == [str(first_run / "training/input/campaign.csv")]
    assert outcome["inputs"][0]["rows"] == outcome["rows_out"] + outcome["rows_rejected"] == 1500
    assert outcome["profile"]["rows"] == outcome["rows_out"]
    assert "hunter" not in stored_text(first_run)


def test_a_variable_that_is_named_like_a_secret_is_not_recorded(tmp_path):
    names = ["db_pwd", "db_passwd", "access_key", "url_signature", "credentials"]
    declared = "".join(f"{name}: {{type: text, default: hunter2}}\n" for name in names)
    conf = conf_with(tmp_path / "conf", {"base/variables_private.yml": declared})
    root = bank_root(tmp_path / "root")
    kedro_run(root, "--conf-source", conf, credential_name="shop")
    assert "hunter" not in stored_text(root)
    assert records(root)[0]["variables"]["credential_name"] == "shop"


def test_a_secret_variable_is_hidden_in_the_paths_steps_and_rules_that_use_it(tmp_path):
    recipe = (
        "rule type: notEqual col: a value: $salt_secret\n"
        "derive value: IF($long_token == a, 0, a + 1)\n"  # its warning has the step, cut short
        "keep row: a != $long_token\n"
    )
    project = tmp_path / "shop"
    kedro("new", "--starter=dataprep", "--name=shop", cwd=tmp_path)
    write_files(project, {"it's-hunter2.csv": "a\nx\n1\n"})
    dataprep("new", "mine", "--input", "it's-hunter2.csv", cwd=project)
    declared = 'salt_secret: {default: "it\'s-hunter2"}\ntoken_separator: {default: a}\n'
    declared += f"long_token: {{default: {'hunter3' * 40}}}\n"
    files = {"conf/base/variables_mine.yml": declared}
    write_files(project, files | {"src/shop/pipelines/mine/recipe.wrangle": recipe})
    log = kedro_run(project / "data", "--pipelines=mine", cwd=project)
    assert "a must not equal '[secret]'" in log
    assert "could not be read as a number" in log
    assert "hunter" not in log + stored_text(project / "data")
    (record,) = records(project / "data", "mine")
    assert record["outcomes"]["mine_output"]["steps"][-1] == "keep row: a != '[secret]'"


def test_drift_warns_or_keeps_the_old_output(root):
    before = (root / OUTPUT).read_bytes()
    keep_lines(root, 300)
    assert "The count of rows went from 1,496 to" in kedro_run(root, drift="fail", code=3)
    assert (root / OUTPUT).read_bytes() == before
    assert "drift     warned" in kedro_run(root)
    assert "drift     " not in kedro_run(root, drift="fail")
    assert [each["status"] for each in records(root)] == ["succeeded", "failed", *["succeeded"] * 2]
    listing = dataprep("runs", "--root", root).stdout.splitlines()
    assert [line.split()[2] for line in listing] == [
        "STATUS",
        *["succeeded"] * 2,
        "failed",
        "succeeded",
    ]
    assert "Did not write" in dataprep("runs", listing[3].split()[0], "--root", root).stdout

    assert "Deleted 0 records" in dataprep("runs", "--prune=1", "--root", root).stderr
    assert "Deleted 0 records" in dataprep("runs", "--prune=9999999", "--root", root).stderr
    assert "takes no RUN_ID" in dataprep("runs", "last", "--prune=0", "--root", root, code=2).stderr
    assert "Give its RUN_ID" in dataprep("runs", "--json", "--root", root, code=2).stderr
    assert "Deleted 3 records" in dataprep("runs", "--prune=0", "--root", root).stderr
    assert [path.stem for path in root.glob("runs/training/*")] == [listing[1].split()[0]] * 2


def test_counts_only_keeps_no_value(tmp_path, first_run):
    kedro_run(bank_root(tmp_path), record="counts")
    assert "illiterate" in stored_text(first_run)
    assert "illiterate" not in stored_text(tmp_path)
    assert records(tmp_path)[0]["outcomes"]["bank_output"]["profile"]["columns"][0]["valid"] == 1496


def test_a_run_that_cannot_start_leaves_a_record_and_a_damaged_one_stops_nothing(root):
    (root / "runs/training/9999.json").write_text("{")
    shutil.rmtree(root / "training/input")
    kedro_run(root, code=1)
    (root / "runs/training/9999.json").unlink()
    assert "No file matches" in records(root)[-1]["error"]


@pytest.mark.parametrize("names", ["patnets", "patents_x", "patents,patnets", "../patents"])
def test_an_unknown_pipeline_leaves_no_record(tmp_path, names):
    assert "There is no pipeline" in kedro_run(tmp_path, "--pipelines", names, code=2)
    assert not list(tmp_path.iterdir())


def test_a_known_pipeline_that_fails_before_it_starts_leaves_a_record(tmp_path):
    kedro_run(tmp_path, "--pipelines", "patents", "--from-nodes", "nowhere", code=2)
    assert [each["status"] for each in records(tmp_path, "patents")] == ["failed"]


def test_a_record_of_version_1_opens(tmp_path):
    (tmp_path / "runs/training").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("record_1.json"), tmp_path / "runs/training/1.json")
    shown = dataprep("runs", "last", "--root", tmp_path).stdout
    assert "training: succeeded" in shown
    assert "2 rows, 1 column" in shown
