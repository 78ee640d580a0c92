"""`kedro new --starter dataprep`."""

import json
from contextlib import closing
from importlib import metadata, resources
from pathlib import Path

from kedro.framework.cli.starters import KedroStarterSpec

from kedro_dataprep.plans.packaged import QUIET_LOGGING
lazy from kedro_dataprep.cli.inputs import Inputs
lazy from kedro_dataprep.cli.scaffold import Project, add_flow
lazy from kedro_dataprep.engines.run import Run

STARTERS = [KedroStarterSpec("dataprep", str(Path(__file__).with_name("starter_template")))]

PLUGIN = "kedro-dataprep"
SHARED_MODULES = ("__main__.py", "cli.py", "pipeline_registry.py")
IGNORED_BY_GIT = """\
.venv/
.viz/
__pycache__/
*.egg-info/
build/
dist/
conf/local/*
!conf/local/.gitkeep
data/*
!data/orders/
data/orders/*
!data/orders/input/
"""


def complete(package: str) -> None:
    """In the new project's folder, add this package's own project files and a first flow."""
    flows = resources.files("dataprep_flows")
    settings = Path("pyproject.toml").read_text(encoding="utf-8")
    contents = {
        **{f"src/{package}/{name}": (flows / name).read_text() for name in SHARED_MODULES},
        f"src/{package}/__init__.py": "",
        f"src/{package}/pipelines/__init__.py": "",
        "conf/logging.yml": QUIET_LOGGING.read_text(),
        # A wheel does not carry hidden files.
        "conf/local/.gitkeep": "",
        ".gitignore": IGNORED_BY_GIT,
        ".telemetry": "consent: false\n",
        "pyproject.toml": settings.replace(f'["{PLUGIN}"]', json.dumps([_requirement()])),
    }
    for name, content in contents.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content, encoding="utf-8")
    with closing(Run()) as run:
        add_flow(Project.around_here(), "orders", "data/orders/input/orders.csv", Inputs(run))


def _requirement() -> str:
    """This plugin, from where it was installed: the same name on an index may be someone else's."""
    # In a checkout, the metadata that a build left in src/ comes first, and names no origin.
    origins = (each.read_text("direct_url.json") for each in metadata.distributions(name=PLUGIN))
    origin = json.loads(next(filter(None, origins), "{}"))
    if control := origin.get("vcs_info"):
        return f"{PLUGIN} @ {control['vcs']}+{origin['url']}@{control['commit_id']}"
    return f"{PLUGIN} @ {origin['url']}" if origin else PLUGIN
