"""One run of a plan, from its start to its end, whichever way it ends."""

import logging
import time
from contextlib import ExitStack, suppress
from dataclasses import asdict, replace
from datetime import UTC, datetime

from kedro.framework import project
from kedro.framework.context import KedroContext
from kedro.io import DataCatalog
from kedro.io.core import generate_timestamp
from kedro.pipeline import Pipeline

from kedro_dataprep.datasets.base import TableDataset
from kedro_dataprep.datasets.dependencies import refuse_unstated_edges
from kedro_dataprep.engines.files.storage import storage_for
from kedro_dataprep.engines.run import Run
from kedro_dataprep.errors import DataprepError, listed
from kedro_dataprep.plans import graph, logs
from kedro_dataprep.plans.bridge import Bridge
from kedro_dataprep.plans.config import ConfigLoader
from kedro_dataprep.plans.history import History
from kedro_dataprep.plans.locks import locked
from kedro_dataprep.plans.plan import Plan, plans_for
from kedro_dataprep.plans.progress import working
from kedro_dataprep.plans.recorder import Recorder
from kedro_dataprep.plans.redaction import secrets_among, without_secrets
from kedro_dataprep.plans.registry import DEFAULT, default_pipeline, is_unknown
from kedro_dataprep.plans.result import RunResult
from kedro_dataprep.plans.summary import summarise
from kedro_dataprep.plans.variables import RUN_TIME
from kedro_dataprep.table.findings import Finding
lazy from kedro_dataprep.plans.tasks.base import Project
lazy from kedro_dataprep.plans.tasks.references import References
lazy from kedro_dataprep.plans.tasks.sequence import TaskSequence


class PlanRun:
    """`start` comes before the first node. `end` always follows, even if `start` never came.

    Attributes:
        result: What has happened so far.
        run: What the run's datasets share.
        saved: The datasets written so far.
    """

    def __init__(
        self, context: KedroContext, pipelines: list[str] | None, run_id: str | None
    ) -> None:
        config = context.config_loader
        self._config = config if isinstance(config, ConfigLoader) else None
        self._context = context
        names = sorted({default_pipeline() if n == DEFAULT else n for n in pipelines or [DEFAULT]})
        self.result = RunResult(
            id=run_id or generate_timestamp(),
            plan="+".join(names),
            environment=self._config.environment if self._config else context.env or "local",
            pipelines=tuple(names),
            variables=self._config.variables if self._config else {},
            started=datetime.now(UTC),
        )
        variables = self.result.variables
        labels = {"plan": self.result.plan, "run": self.result.id}
        self.run = Run(variables.get(RUN_TIME, self.result.started), variables, labels)
        self.saved: set[str] = set()
        self.secrets = secrets_among(variables)
        self._began = time.monotonic()
        self.bridge: Bridge | None = None
        self._recorder: Recorder | None = None
        self._progress = ExitStack()
        self._held = ExitStack()
        self._held.callback(self.run.close)
        self._tables: dict[str, TableDataset] = {}
        self._stored: list[str] = []
        self._outputs: dict[str, list[str]] = {}
        self._tasks: list[TaskSequence] | None = None
        if logs.logger.level == logging.NOTSET:
            logs.logger.setLevel(logging.INFO)

    def start(self, pipeline: Pipeline, catalog: DataCatalog, runner: str) -> None:
        """Refuse a run that cannot work, claim its outputs, and hand its datasets the `Run`."""
        datasets = graph.datasets_of(pipeline, catalog, runner)
        for tasks in self._read_plans(catalog):
            tasks.check()
        in_turn = (name for node in pipeline.nodes for name in (*node.inputs, *node.outputs))
        self._tables = {n: d for n in in_turn if isinstance(d := datasets.get(n), TableDataset)}
        for dataset in self._tables.values():
            dataset.run = self.run
        refuse_unstated_edges(pipeline, datasets)
        self._stored = graph.stored_outputs(pipeline, catalog)
        self.bridge = Bridge(pipeline, catalog, self.run)
        if root := self.result.variables.get("root"):
            places = [graph.place_of(datasets[name]) for name in self._stored]
            storage = graph.storage_of(root, datasets.values())
            self._recorder = recorder = Recorder(History(root, storage), self.result, self.secrets)
            self._held.enter_context(locked(places, storage, f"{root}/runs/locks"))
            names = dict(zip(places, self._stored, strict=True))
            self.run.review = lambda url, outcome: recorder.review(names.get(url, url), outcome)
            recorder.begin()
        self._progress.enter_context(working(f"Running {self.result.plan}", self.run))

    def end(self, error: BaseException | None = None) -> None:
        """Tell what became of the outputs, run the tasks, and let go of everything.

        Raises:
            TaskError: When the pipeline succeeded and a task did not.
        """
        result = self.result
        if result.status != "running":
            return
        self._progress.close()
        with self._held:
            if self._tasks is None:
                with suppress(DataprepError):  # `error` came first, and is the one to tell
                    self._read_plans(None)
            if error:
                result.fail(error, self.secrets.hide)
            else:
                result.status = "succeeded"
            result.outcomes = {n: d.outcome for n, d in self._tables.items() if d.outcome}
            for name, outcome in self.bridge.outcomes.items() if self.bridge else ():
                result.outcomes[name] = replace(outcome, published=name in self.saved)
            self._tell_outcomes()
            failure = self._run_tasks()
            result.seconds = time.monotonic() - self._began
            self._finish()
        if failure and not error:
            raise failure

    def _finish(self) -> None:
        """The result is complete, and the outputs are still claimed."""
        result = self.result
        root = result.variables.get("root")
        # A misspelt name is no plan's, so it has no history to add to.
        if root and not self._recorder and not any(map(is_unknown, result.pipelines)):
            with suppress(DataprepError):  # the run failed before it began, perhaps for this reason
                self._recorder = Recorder(History(root, storage_for(root)), result, self.secrets)
        if self._recorder:
            self._recorder.end()
        if not result.error:
            message = f"The plan {result.plan} succeeded in {result.seconds:.1f} s."
            logs.say(message, run=result.id, plan=result.plan, status=result.status)

    def _read_plans(self, catalog: DataCatalog | None) -> list[TaskSequence]:
        self._tasks = []
        if self._config:
            self.secrets.add_credentials(self._config["credentials"])
            plans = plans_for(self.result.pipelines, self._config)
            if plans and {plan.pipeline for plan in plans} <= set(self.result.pipelines):
                self.result.plan = "+".join(plan.name for plan in plans)
            for plan in plans:
                if plan.tasks:
                    self._tasks.append(self._sequence(plan, self._config, catalog))
        return self._tasks

    def _sequence(
        self, plan: Plan, config: ConfigLoader, catalog: DataCatalog | None
    ) -> TaskSequence:
        outputs = graph.stored_outputs(project.pipelines[plan.pipeline], catalog) if catalog else []
        self._outputs[plan.name] = outputs
        references = References(self.result, outputs, config["credentials"], self.secrets)
        package, folder = str(project.PACKAGE_NAME), self._context.project_path
        home = Project(package, folder, str(config.conf_source))
        return TaskSequence(plan, references, home)

    def _tell_outcomes(self) -> None:
        told: list[Finding] = []
        for name, whole in self.result.outcomes.items():
            outcome = without_secrets(whole, self.secrets)
            # Outputs that share steps share their findings.
            fresh = replace(outcome, findings=tuple(f for f in outcome.findings if f not in told))
            told += fresh.findings
            logs.say(
                summarise([fresh]), dataset=name, outcome=asdict(replace(outcome, profile=None))
            )
        written = [name for name in self._stored if name in self.saved]
        if others := [name for name in written if name not in self.result.outcomes]:
            logs.say(f"Wrote {listed(others)}")
        if not written and not self.result.error:
            logs.say("Nothing was written: the nodes that ran have no output in the catalog.")

    def _run_tasks(self) -> BaseException | None:
        # A task's failure makes the failure tasks before it due, so there are two rounds.
        failures = [
            tasks.run([name for name in self._outputs[tasks.plan.name] if name not in self.saved])
            for tasks in (self._tasks or []) * 2
        ]
        return next(filter(None, failures), None)
