"""The plugin's Kedro hook. Kedro loads it in every project, so it imports next to nothing."""

import sys
from contextvars import ContextVar
from typing import Any

from kedro.framework.context import KedroContext
from kedro.framework.hooks import hook_impl
from kedro.io import DataCatalog
from kedro.pipeline import Node, Pipeline

from kedro_dataprep.datasets.signatures import table_inputs
from kedro_dataprep.errors import DataprepError
from kedro_dataprep.plans.config import ConfigLoader
lazy from kedro_dataprep.plans.plan_run import PlanRun


class SessionHooks:
    """Tells one session's `PlanRun` what Kedro does."""

    def __init__(self, context: KedroContext) -> None:
        self._context = context
        self.plan_run: PlanRun | None = None

    @hook_impl
    def before_pipeline_run(
        self, run_params: dict[str, Any], pipeline: Pipeline, catalog: DataCatalog
    ) -> None:
        if isinstance(self._context.config_loader, ConfigLoader) or _has_tables(pipeline, catalog):
            plan_run = self._open(run_params["pipeline_names"], run_params["run_id"])
            try:
                plan_run.start(pipeline, catalog, run_params["runner"])
            except BaseException as error:
                plan_run.end(error)
                raise

    @hook_impl
    def before_node_run(self, node: Node, inputs: dict[str, Any]) -> dict[str, Any] | None:
        bridge = self.plan_run and self.plan_run.bridge
        return bridge.inputs_for(node, inputs) or None if bridge else None

    @hook_impl
    def after_node_run(self, node: Node, outputs: dict[str, Any]) -> None:
        if self.plan_run and self.plan_run.bridge:
            # Kedro goes on to save from this same mapping.
            outputs.update(self.plan_run.bridge.outputs_of(node, outputs))

    @hook_impl
    def after_dataset_saved(self, dataset_name: str) -> None:
        if self.plan_run:
            self.plan_run.saved.add(dataset_name)

    @hook_impl
    def on_node_error(self, error: Exception, node: Node) -> None:
        if self.plan_run and not isinstance(error, DataprepError):
            error.add_note(f"In the node {node.name}.")

    @hook_impl
    def after_pipeline_run(self) -> None:
        if self.plan_run:
            self.plan_run.end()

    @hook_impl
    def on_pipeline_error(self, error: Exception) -> None:
        if self.plan_run:
            self.plan_run.end(error)

    def on_session_error(self, error: BaseException, pipelines: list[str]) -> PlanRun:
        """For what Kedro has no hook for: Ctrl-C, and errors before the pipeline starts."""
        plan_run = self.plan_run or self._open(pipelines, None)
        plan_run.end(error)
        return plan_run

    def _open(self, pipelines: list[str] | None, run_id: str | None) -> PlanRun:
        self.plan_run = PlanRun(self._context, pipelines, run_id)
        return self.plan_run


session_hooks: ContextVar[SessionHooks | None] = ContextVar("session_hooks", default=None)


class PluginHooks:
    """One instance serves the whole process, so it gives each session hooks of its own."""

    @hook_impl
    def after_context_created(self, context: KedroContext) -> None:
        manager, name = context._hook_manager, "kedro-dataprep session"
        if manager.has_plugin(name):
            manager.unregister(name=name)
        session_hooks.set(SessionHooks(context))
        manager.register(session_hooks.get(), name)


def _has_tables(pipeline: Pipeline, catalog: DataCatalog) -> bool:
    datasets = [catalog.get(name) for name in pipeline.datasets()]
    # Each of these is imported by now, if it is in use.
    base = sys.modules.get("kedro_dataprep.datasets.base")
    if base and any(isinstance(each, base.TableDataset) for each in datasets):
        return True
    return "kedro_dataprep.table" in sys.modules and any(map(table_inputs, pipeline.nodes))


hooks = PluginHooks()
