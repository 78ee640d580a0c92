"""What a run at three in the morning relies on: alerts, signals, claims and the run time."""

import json
import re
import signal
import time
from textwrap import indent

import pytest

from kedro_dataprep.engines.files.storage import storage_for
from kedro_dataprep.errors import BusyError
from kedro_dataprep.plans import locks
from tests.support.project import CHECKOUT, conf_with, finish, kedro_run, params, start
from tests.support.servers.scripted import HANG
from tests.support.servers.vertex import JOB, Vertex, state


def documented(mark):
    """The YAML example in docs/plans.md that holds `mark`."""
    examples = re.findall(r"```yaml\n(.*?)```", (CHECKOUT / "docs/plans.md").read_text(), re.S)
    (example,) = (example for example in examples if mark in example)
    return example


SLACK = indent(documented("name: slack"), "    ")


@pytest.fixture
def planned(tmp_path):
    """The options that run the training environment with these tasks."""

    def options(tasks, **files):
        plan = f"nightly:\n  pipeline: bank_marketing\n  tasks:\n{tasks}"
        files = {f"training/{name}.yml": text for name, text in {"plans": plan, **files}.items()}
        return [f"--conf-source={conf_with(tmp_path / 'conf', files)}"]

    return options


@pytest.mark.parametrize(
    ("files", "code", "told"),
    [
        ({}, 1, "training/input/*"),
        ({"catalog": "bank_input: {type: no.Such}"}, 2, "The catalog entry 'bank_input'"),
        ({"catalog": "bank_input: {path: '${var:rot}'}"}, 2, "Did you mean 'root'?"),
    ],
)
def test_slack_is_told_of_a_missing_input_or_a_broken_catalog(
    root, serve, planned, files, code, told
):
    (root / "training/input/campaign.csv").unlink()
    slack = serve()
    webhook = {"SLACK_WEBHOOK_URL": f"{slack.url}/services/T0/B0/hush"}
    log = kedro_run(root, *planned(SLACK, **files), environ=webhook, code=code)
    (request,) = slack.requests
    assert request.path == "/services/T0/B0/hush"
    assert request.json["text"] == "The plan nightly failed"
    assert told in request.json["blocks"][0]["text"]["text"]
    assert "hush" not in log


def test_a_plan_for_a_misspelt_pipeline_is_an_error(root, planned):
    log = kedro_run(root, *planned("", plans="nightly: {pipeline: bank_marketng}"), code=2)
    assert "Did you mean 'bank_marketing'?" in log


def test_a_backfill_sets_the_time_and_logs_can_be_json(root, serve, planned):
    server = serve()
    options = planned(
        f"    - {{name: tell, url: '{server.url}', text: '{{{{ var.day }}}} {{{{ var.note }}}}'}}",
        variables="{day: {type: date, default: yesterday}, note: {}, store: {}}",
    )
    environ = {"DATAPREP_RUN_TIME": "2024-03-01T03:00Z", "DATAPREP_LOG_FORMAT": "json"}
    log = kedro_run(root, *options, "--params=store=NO,note='0451, 1.10'", environ=environ)
    assert server.requests[0].body == b"2024-02-29 0451, 1.10"
    lines = [json.loads(line) for line in log.splitlines()]
    assert lines[0]["outcome"]["published"] is True
    assert lines[-1]["status"] == "succeeded"


def test_a_second_run_is_refused_until_the_first_has_ended_or_is_killed(root, serve, planned):
    server = serve(HANG)
    first = start(
        "kedro", "run", *planned(f"    - {{name: a, url: '{server.url}'}}"), *params(root=root)
    )
    try:
        assert server.asked.wait(120)
        log = kedro_run(root, code=75)
        assert f"Another run is writing {root}/training/output/bank-marketing.csv" in log
    finally:
        first.kill()
        first.communicate()
    assert "succeeded" in kedro_run(root)


def test_claims_in_a_bucket_exclude_each_other_and_lapse(gcs):
    folder = f"{gcs.new_bucket()}/locks"
    storage = storage_for(folder)
    killed = {"version": 1, "outputs": ["a"], "until": time.time() - 1}
    storage.write(f"{folder}/killed.json", json.dumps(killed).encode())
    with locks.locked(["a", "b"], storage, folder), locks.locked(["c"], storage, folder):
        with pytest.raises(BusyError, match="writing b"), locks.locked(["b"], storage, folder):
            pass
        assert len(storage.entries(folder)) == 2
    assert storage.entries(folder) == []


@pytest.mark.parametrize(
    "claim", [b'{"version": 2, "outputs": [], "until": 0}', b'{"version": 1}', b"[]", b""]
)
def test_a_claim_that_cannot_be_read_is_neither_ignored_nor_removed(gcs, claim):
    folder = f"{gcs.new_bucket()}/locks"
    gcs.fs.pipe_file(f"{folder}/other.json", claim)
    with (
        pytest.raises(BusyError, match=r"other\.json is not a claim that this release can read"),
        locks.locked(["a"], storage_for(folder), folder),
    ):
        pass
    assert [entry.name for entry in storage_for(folder).entries(folder)] == ["other.json"]


@pytest.fixture
def bucket(gcs, root):
    url = gcs.new_bucket()
    for path in root.rglob("*.csv"):
        gcs.fs.put_file(str(path), f"{url}/{path.relative_to(root)}")
    return url


def test_in_a_bucket_the_embedded_model_must_be_asked_for(gcs, bucket):
    assert "prediction_url=embedded" in kedro_run(bucket, "--env=inference", code=2)
    kedro_run(bucket, "--env=inference", prediction_url="embedded")
    predictions = gcs.fs.cat(f"{bucket}/inference/output/bank-marketing-inference/predictions.csv")
    assert predictions.splitlines()[0].endswith(b",Deposit_1_scores,Deposit_2_scores")


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_cancels_the_vertex_job_and_tells_slack(
    bucket, google, serve, tmp_path, stop, code
):
    vertex, slack = Vertex(state("RUNNING")), serve()
    stand_in = f"      endpoint: {serve(vertex).url}\n      poll_seconds: 0.05\n"
    plans = {"inference/plans.yml": documented("type: vertex") + stand_in + SLACK}
    options = ["--env=inference", f"--conf-source={conf_with(tmp_path / 'conf', plans)}"]
    options += params(root=bucket, gcp_project="acme")
    run = start("kedro", "run", *options, environ={"SLACK_WEBHOOK_URL": slack.url})
    polled = vertex.polled.wait(120)
    run.send_signal(stop)
    assert "The run was interrupted." in finish(run, code).stderr
    assert polled
    (job,) = vertex.submitted
    assert job["inputConfig"]["gcsSource"]["uris"] == [
        f"{bucket}/inference/output/bank-marketing.csv"
    ]
    assert vertex.cancelled == [JOB]
    assert b"interrupted" in slack.requests[0].body
