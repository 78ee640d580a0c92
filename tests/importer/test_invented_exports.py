"""What the real exports do not have: odd names, unknown steps, secrets and damage."""

import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.support.project import dataprep, kedro, read_rows, write_files

PETS = "name,kind\nRex,DOG\nTom,cat\n"


def text(value):
    return {"kind": "constant", "type": "String", "value": value}


def column(name):
    return {"kind": "column", "type": "Column", "value": name}


def listing(*items):
    return {"kind": "array", "type": "Array", "value": list(items)}


def step(verb, **parameters):
    return {"task": {"type": verb, "parameters": parameters}}


def flow(*steps, names=("pets", "tidy"), title="Pets", **parts):
    """One file of pets, and one recipe of these steps."""
    parsing = [
        step("Load"),
        step("SplitRows", on=text("\n")),
        step("Split", on=text(","), **{"as": listing(text("column2"), text("column3"))}),
        step("Header", **{"as": listing(text("name"), text("kind"))}),
    ]
    return {
        "name": title,
        "flownodes": [{"id": 1, "scriptId": 1}, {"id": 2, "scriptId": 2, "wrangled": True}],
        "flowedges": [{"inFlowNodeId": 1, "outFlowNodeId": 2}],
        "recipes": [
            {"id": 1, "name": names[0], "steps": parsing},
            {"id": 2, "name": names[1], "steps": [step("Load"), *steps]},
        ],
        "datasources": [{"parsingScriptId": 1, "type": "gs", "path": "/upload/pets.csv"}],
        **parts,
    }


def archive(folder, flow, members=None, **data):
    definition = {"metadata": {"trifactaVersion": "10.4.0"}, "data": {"flows": [flow], **data}}
    with ZipFile(folder / "flow.zip", "w", ZIP_DEFLATED) as packed:
        for name, content in {"flow.json": json.dumps(definition), **(members or {})}.items():
            packed.writestr(name, content)
    return folder / "flow.zip"


def move(project, flow, *options, code=0, **contents):
    write_files(project, {"data/pets/input/pets.csv": PETS})
    packed = archive(project.parent, flow, **contents)
    return dataprep("import", packed, "--name", "pets", *options, cwd=project, code=code).stderr


def result(project):
    kedro("run", "--pipelines", "pets", cwd=project)
    (output,) = (project / "data/pets/output").glob("*.csv")
    return [tuple(row.values()) for row in read_rows(output)]


def written(project):
    files = [*project.glob("src/*/pipelines/pets/*.*"), *project.glob("conf/base/*_pets.yml")]
    return "".join(file.read_text() for file in files)


DROP_KIND = step("Drop", col=listing(column("kind")))


@pytest.mark.parametrize(
    "names",
    [
        ("My pets v1.2.csv", "My pets v1.2.csv"),
        ("動物", "Ζώα 2"),
        ("../../outside", '"""); import os #${oc.env:HOME}'),
    ],
)
def test_any_name_is_only_a_name(project, names):
    move(project, flow(DROP_KIND, names=names, title=names[1]))
    assert result(project) == [("Rex",), ("Tom",)]
    assert {path.name for path in project.parent.iterdir()} == {"shop", "flow.zip"}


def test_comments_mappings_and_rules_come_along(project):
    load = step("Load", location=text("artifactId://7"))
    load["task"]["outputName"] = "mapping"
    pets = flow(
        step("Comment", comment=text("One spelling each")),
        load,
        step("Standardize", col=column("kind"), artifactTable={"value": "mapping"}),
    )
    rule = {"dqMetric": {"uid": "not_missing"}, "parameters": {"column": column("name")}}
    pets["recipes"][1]["dqScriptRules"] = [rule]
    members = {"artifact_70.data": '{"input": "DOG", "output": "dog"}\n'}
    move(project, pets, members=members, artifacts=[{"id": 7, "artifactStorageId": 70}])
    assert "// One spelling each\nstandardize" in written(project)
    assert "rule type: notMissing col: name" in written(project)
    assert result(project) == [("Rex", "dog"), ("Tom", "cat")]


def test_an_unknown_step_is_marked_and_stops_the_run(project):
    told = move(project, flow(step("Telepathy", col=column("name")), DROP_KIND), code=1)
    assert "tidy.wrangle: A step `telepathy` could not be imported" in told
    assert "drop col: kind" in written(project)
    assert "telepathy" in kedro("run", "--pipelines", "pets", cwd=project, code=1).stderr
    assert not (project / "data/pets/output").exists()


def test_a_webhook_is_off_and_holds_nothing_private(project):
    webhook = {
        "name": "Tell",
        "url": "http://127.0.0.1:9/hooks/catch/123456/hush1/",
        "headers": {"Authorization": "Bearer hush2"},
        "body": json.dumps({"to": "hush3@example.com", "api_key": "hush4", "job": "$jobId"}),
        "secretKey": "hush5",
    }
    comment = step("Comment", comment=text("Ask hush6@example.com"))
    told = move(project, flow(comment, DROP_KIND, webhookflowtasks=[webhook]))
    assert "hush" not in written(project) + told
    assert "is off until you set `enabled: true`" in told
    assert result(project) == [("Rex",), ("Tom",)]


@pytest.mark.parametrize("pattern", ["202?.csv", "<date:yyyy>.csv", r"<regex:\d{4}>.csv"])
def test_an_input_may_be_any_pattern(project, pattern):
    write_files(project, {"in/2025.csv": "name,kind\nKit,fox\n", "in/other.csv": PETS})
    move(project, flow(DROP_KIND), "--input", f"in/{pattern}")
    assert result(project) == [("Kit",)]


def test_an_input_that_is_no_pattern_must_exist(project):
    assert "there is no file in.csv" in move(project, flow(), "--input", "in.csv", code=1)


def test_nothing_is_overwritten_unasked(project):
    move(project, flow(DROP_KIND))
    before = written(project)
    other = flow(step("Drop", col=listing(column("name"))))
    assert "add --overwrite" in move(project, other, code=1)
    assert written(project) == before
    move(project, other, "--overwrite")
    assert result(project) == [("DOG",), ("cat",)]


def test_overwriting_removes_only_what_the_import_wrote(project):
    move(project, flow(DROP_KIND))
    own = {
        "src/shop/pipelines/pets/mine.wrangle": "deduplicate\n",
        "conf/base/plans_pets.yml": "nightly: {pipeline: pets}\n",
    }
    write_files(project, own)
    move(project, flow(DROP_KIND, names=("pets", "neat")), "--overwrite")
    assert {name: (project / name).read_text() for name in own} == own
    recipes = {path.name for path in project.glob("src/shop/pipelines/pets/*.wrangle")}
    assert recipes == {"mine.wrangle", "neat.wrangle"}
    assert not list(project.rglob("*.bak"))


def test_overwriting_sets_aside_what_was_edited_or_is_in_the_way(project):
    move(project, flow(DROP_KIND))
    folder = "src/shop/pipelines/pets"
    own = {
        f"{folder}/tidy.wrangle": "// edited\n",
        f"{folder}/neat.wrangle": "// added\n",
        "conf/base/catalog_pets.yml": "pets_pets: {type: MemoryDataset}\n",
    }
    write_files(project, own | {f"{folder}/tidy.wrangle.bak": "// older\n"})
    told = move(project, flow(DROP_KIND, names=("pets", "neat")), "--overwrite")
    kept = {
        f"{folder}/tidy.wrangle.bak": "// older\n",
        f"{folder}/tidy.wrangle.2.bak": "// edited\n",
        f"{folder}/neat.wrangle.bak": "// added\n",
        "conf/base/catalog_pets.yml.bak": "pets_pets: {type: MemoryDataset}\n",
    }
    assert {name: (project / name).read_text() for name in kept} == kept
    assert "conf/base/catalog_pets.yml.bak" in told
    assert result(project) == [("Rex",), ("Tom",)]


def test_overwriting_an_import_that_has_no_list_of_its_files_loses_nothing(project):
    move(project, flow(DROP_KIND))
    folder = project / "src/shop/pipelines/pets"
    (folder / "imported.json").unlink()
    write_files(folder, {"mine.wrangle": "deduplicate\n"})
    move(project, flow(step("Drop", col=listing(column("name")))), "--overwrite")
    assert (folder / "mine.wrangle").read_text() == "deduplicate\n"
    assert [path.read_text() for path in folder.glob("*.bak")] == ["drop col: kind\n"]


def test_overwriting_names_a_file_that_is_no_longer_yaml(project):
    move(project, flow(DROP_KIND))
    write_files(project, {"conf/base/plans_pets.yml": "nightly: [unclosed\n"})
    assert "plans_pets.yml, line 2" in move(project, flow(DROP_KIND), "--overwrite", code=1)


def test_a_flow_that_was_written_by_hand_is_never_overwritten(project):
    assert "was not imported" in move(project, flow(), "--name", "orders", "--overwrite", code=1)
    assert (project / "src/shop/pipelines/orders/recipe.wrangle").exists()


@pytest.mark.parametrize(
    ("members", "told"),
    [
        ({"flow.json": '{"metadata": '}, "'flow.json' is damaged"),
        ({"flow.json": '{"metadata": {"trifactaVersion": "9.0"}}'}, "not laid out as an export"),
        ({"other.json5": "{}"}, "It has 2 .json or .json5 files"),
        ({"padding": "0" * (51 << 20)}, "may hold 50 MB"),
    ],
    ids=["cut off", "no flow", "two flows", "too large"],
)
def test_a_bad_archive_is_refused(project, members, told):
    assert told in move(project, flow(), members=members, code=1)
    assert written(project) == ""


def test_a_cut_off_zip_is_refused(project):
    packed = archive(project.parent, flow())
    packed.write_bytes(packed.read_bytes()[:-30])
    assert "It is damaged" in dataprep("import", packed, cwd=project, code=1).stderr
