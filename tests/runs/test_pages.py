"""The report and Kedro-Viz, in a browser."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from uv import find_uv_bin

from tests.support.project import CHECKOUT, bank_root, dataprep, kedro_run, write_files
from tests.support.servers.process import HOST, free_ports, listening, running

MARKUP = "<img src=x onerror=alert(1)></style><b>"


def opened(chromium, path, **context):
    page = chromium.new_page(**context)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    assert requests == [path.as_uri()]
    return page


def test_a_runs_report_on_a_phone_in_the_dark(chromium, tmp_path):
    kedro_run(bank_root(tmp_path))
    report = Path(kedro_run(tmp_path).partition("Report: ")[2].splitlines()[0])
    page = opened(chromium, report, viewport={"width": 360, "height": 700}, color_scheme="dark")
    expect(page.locator("h1")).to_have_text("training succeeded")
    assert page.locator("h3").all_inner_texts() == ["Columns", "Target", "Rules", "Recipe"]
    expect(page.locator("article")).to_have_count(17)
    rule = page.locator("li", has_text="Age must be between 18 and 120")
    expect(rule.locator(".trend i")).to_have_count(2)
    rule.get_by_text("First failing rows").click()
    assert rule.locator("td code").all_inner_texts() == ["17"] * 3
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 23, 28)"


def test_markup_is_text_among_500_columns(chromium, tmp_path):
    names = [MARKUP, *(f"c{n}" for n in range(499))]
    rows = [[MARKUP, *(str(n * row) for n in range(499))] for row in range(30)]
    write_files(tmp_path, {"in.csv": "\n".join(map(",".join, [names, *rows]))})
    dataprep("profile", "in.csv", "-o", "out.html", cwd=tmp_path)
    page = opened(chromium, tmp_path / "out.html")
    expect(page.locator("article")).to_have_count(500)
    expect(page.locator("img, article b")).to_have_count(0)
    expect(page.locator("h4 span").first).to_have_text(MARKUP)
    expect(page.locator(".tallies span").first).to_have_text(MARKUP)


@pytest.fixture(scope="module")
def viz(tmp_path_factory):
    """Kedro-Viz is laid over this environment: installed in it, its hooks would slow each run."""
    (port,) = free_ports(1)
    command = [find_uv_bin(), "run", "--no-project", "--python", sys.executable]
    command += ["--with", "kedro-viz==12.6.0"]
    command += ["python", Path(__file__).parents[1] / "support/servers/run_viz.py", port, CHECKOUT]
    with running(command, tmp_path_factory.mktemp("viz"), lambda: listening(port)):
        yield f"http://{HOST}:{port}"


def test_kedro_viz_shows_layers_steps_and_previews(chromium, viz):
    page = chromium.new_page()
    graph = page.request.get(f"{viz}/api/main").json()
    assert graph["layers"] == ["input", "staging", "output"]
    assert "bank_recipe" in graph["modular_pipelines"]
    nodes = {node["name"]: node["id"] for node in graph["nodes"]}
    step = page.request.get(f"{viz}/api/nodes/{nodes['5_standardize_Deposit']}").json()
    assert "standardize col: Deposit" in str(step["preview"])
    rows = page.request.get(f"{viz}/api/nodes/{nodes['bank_input']}").json()["preview"]
    assert (rows["columns"][0], len(rows["data"])) == ("age", 10)

    page.goto(f"{viz}/?expandAllPipelines=true")
    expect(page.locator("#nodes").get_by_text("5_standardize_Deposit", exact=True)).to_be_visible(
        timeout=60_000
    )
