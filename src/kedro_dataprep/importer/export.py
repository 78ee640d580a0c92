"""The parts of an exported flow that matter to us. The export's other keys are ignored."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

Tree = dict[str, Any]
"""An expression as the export stores it, read by `trees.py`."""


class Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class ColumnNote(Part):
    type: list[str] = []


class Annotations(Part):
    output_column_annotations: dict[str, ColumnNote] = {}


class Task(Part):
    type: str
    parameters: dict[str, Tree] = {}
    annotations: Annotations = Annotations()
    output_name: str = ""


class RecordedStep(Part):
    task: Task
    table_data: Any = None
    active: bool = True


class Metric(Part):
    uid: str


class Rule(Part):
    dq_metric: Metric
    parameters: dict[str, Tree] = {}
    comment: str = ""


class Script(Part):
    """A recipe, or the steps that parse a dataset."""

    id: int
    name: str = ""
    description: str = ""
    steps: list[RecordedStep] = []
    dq_script_rules: list[Rule] = []


class FlowNode(Part):
    id: int
    script_id: int | None = None
    wrangled: bool = False


class Edge(Part):
    """`port` is None for a recipe's main input."""

    upstream: int = Field(alias="inFlowNodeId")
    downstream: int = Field(alias="outFlowNodeId")
    port: int | None = Field(None, alias="outPortId")


class Insertion(Part):
    index: int
    order: int = 0


class VariableValue(Part):
    value: str = ""


class ParameterValue(Part):
    model_config = ConfigDict(extra="allow")

    variable: VariableValue | None = None
    pattern: dict[str, Any] | None = None


class Parameter(Part):
    override_key: str = ""
    insertion_indices: list[Insertion] = []
    value: ParameterValue = ParameterValue()


class RunParameter(Part):
    parameter: Parameter = Field(alias="runParameterEdit")


class Parameterized(Part):
    run_parameters: list[RunParameter] = []


class Relation(Part):
    relational_path: list[str] = []
    table_name: str = ""
    raw: list[str] = []


class Conversion(Part):
    selection: list[str] = []


class DataSource(Parameterized):
    parsing_script_id: int | None = None
    type: str = ""
    bucket: str = ""
    path: str = ""
    dynamic_path: str = ""
    relationalsource: Relation | None = None
    converted_source: Conversion | None = None


class FileOutput(Parameterized):
    path: str
    action: str = "create"
    format: str = "csv"
    compression: str = "none"
    header: bool = True
    delim: str = ","


class TableOutput(Parameterized):
    target_type: str = ""
    path: list[str] = []
    table_name: str
    action: str
    parameters: dict[str, Any] = {}


class Output(Part):
    flow_node_id: int
    writesettings: list[FileOutput] = []
    publications: list[TableOutput] = []
    sqlscripts: list[Any] = []


class Webhook(Part):
    name: str = ""
    url: str
    method: str = "post"
    headers: dict[str, str] = {}
    body: str = ""
    secret_key: str = ""
    retry_on_failure: bool = False
    trigger_event: str = "onJobSuccess"


class Flow(Part):
    name: str = ""
    description: str = ""
    flownodes: list[FlowNode]
    flowedges: list[Edge] = []
    recipes: list[Script]
    datasources: list[DataSource] = []
    outputobjects: list[Output] = []
    runparameters: list[RunParameter] = []
    flowrunparameteroverrides: list[Parameter] = []
    webhookflowtasks: list[Webhook] = []


class Artifact(Part):
    id: int
    artifact_storage_id: int


class Contents(Part):
    flows: list[Flow] = Field(min_length=1)
    artifacts: list[Artifact] = []


class Replacement(Part):
    """One line of a Standardize mapping."""

    input: str | bool = ""
    output: str | bool = ""


class Export(Part):
    """`mappings` holds each Standardize mapping that the archive has, by its artifact's id."""

    data: Contents
    mappings: dict[int, list[Replacement]] = {}
