"""Kedro's configuration loader, with variables, plans and a `local` folder that always counts."""

import os
import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

import yaml
from kedro.config import MissingConfigException, OmegaConfigLoader
from kedro.utils import find_kedro_project, is_kedro_project
from omegaconf import MISSING, DictConfig, Node, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from kedro_dataprep.engines.settings import UNSET
from kedro_dataprep.errors import DataprepError, unknown_name
from kedro_dataprep.plans import plain_yaml
from kedro_dataprep.plans.variables import BUILT_IN, Variable, resolve

LOCAL = "local"

# OmegaConf's resolvers belong to the process, so loaders take turns with them.
_RESOLVERS = threading.RLock()


class ConfigError(DataprepError):
    """A mistake on the command line or in `conf/`, found before anything ran."""


class ConfigLoader(OmegaConfigLoader):
    """Reads `base`, then the chosen environment, then `local`.

    Attributes:
        variables: Each variable's value. The catalog has it as `${var:name}`, and nodes as
            `params:name`.
    """

    def __init__(
        self,
        conf_source: str | Path,
        env: str | None = None,
        runtime_params: dict[str, Any] | None = None,
        **options: Any,
    ) -> None:
        self.variables: dict[str, Any] = {}
        options = {"base_env": "base", "default_run_env": LOCAL, **options}
        with reading():
            super().__init__(conf_source, None if env == LOCAL else env, **options)
            declared = self._declared_variables()
            given = runtime_params or {}
            self.variables = resolve(declared, given, _project_folder(conf_source))
            others = {name: value for name, value in given.items() if name not in declared}
            self.runtime_params = self._parameter_overrides(others) | {
                name: literal(str(given[name])) for name in given.keys() & declared
            }

    @property
    def environment(self) -> str:
        return self.env or self.default_run_env

    def __bool__(self) -> bool:
        # Kedro's loader is a mapping that looks empty.
        return True

    def __getitem__(self, key: str) -> dict[str, Any]:
        with reading():
            OmegaConf.register_resolver("var", self._variable, replace=True)
            OmegaConf.register_resolver("credentials", self._credentials, replace=True)
            config: dict[str, Any] = {}
            with suppress(MissingConfigException):  # no file of this kind
                config = super().__getitem__(key)
            if LOCAL in self._environments() and self.environment != LOCAL and key not in self:
                folder = self._get_conf_env_path(LOCAL)
                local = self.load_and_merge_dir_config(
                    folder, self.config_patterns[key], key, set(), key == "credentials"
                )
                config = self._merge_configs(config, local, key, folder)
        return config | self.variables if key == "parameters" else config

    def entries(self, kind: str, loader: type[yaml.SafeLoader]) -> Iterator[tuple[str, str, Any]]:
        """The file, name and content of each entry in the files `<kind>*.yml`, `base` first."""
        for environment in self._environments():
            for path in sorted(self._fs.glob(f"{self._get_conf_env_path(environment)}/{kind}*")):
                if path.endswith((".yml", ".yaml")):
                    file = f"conf/{environment}/{PurePosixPath(path).name}"
                    entries = plain_yaml.read_entries(self._read(path), file, loader)
                    for name, entry in entries.items():
                        if not name.startswith("_"):  # these only hold anchors
                            yield file, name, entry

    def _read_dir_configs(self, *arguments: Any, **options: Any) -> Any:
        """Kedro's step that reads a folder's files, of whatever kind."""
        configs = super()._read_dir_configs(*arguments, **options)
        for path in configs:
            plain_yaml.refuse_surprises(self._read(path.as_posix()), "/".join(path.parts[-3:]))
        return configs

    @staticmethod
    def _resolve_environment_variables(config: DictConfig) -> None:
        """As Kedro does, but one that is unset stops only what uses it."""

        def lookup(name: str, *default: object) -> object:
            return os.environ.get(name, default[0] if default else UNSET.format(name))

        OmegaConf.register_resolver("oc.env", lookup, replace=True)
        try:
            OmegaConf.resolve(config)
        finally:
            OmegaConf.clear_resolver("oc.env")

    def _read(self, path: str) -> bytes:
        with self._fs.open(path) as stream:
            return bytes(stream.read())

    def _environments(self) -> list[str]:
        root = str(PurePosixPath(self._get_conf_env_path(self.base_env)).parent)
        found = [
            PurePosixPath(entry["name"]).name
            for entry in self._fs.ls(root, detail=True)
            if entry["type"] == "directory" or self._fs.isdir(entry["name"])
        ]
        if self.environment not in found:
            raise DataprepError(unknown_name("environment", self.environment, sorted(found)))
        wanted = dict.fromkeys([self.base_env, self.environment, LOCAL])
        return [environment for environment in wanted if environment in found]

    def _declared_variables(self) -> dict[str, Variable]:
        """An entry with settings declares a variable; a bare value changes its default."""
        variables = dict(BUILT_IN)
        entries = list(self.entries("variables", plain_yaml.AS_TEXT))
        for file, name, entry in entries:
            if isinstance(entry, dict):
                if name in variables:
                    raise DataprepError(
                        f"{file} declares the variable {name!r} a second time. "
                        f"To change its value, write `{name}: VALUE`."
                    )
                variables[name] = Variable.declared(name, entry, file)
        for file, name, entry in entries:
            if name not in variables:
                raise DataprepError(
                    f"{file}: {unknown_name('variable', name, variables)} "
                    f"To declare it, write `{name}: {{type: text, default: VALUE}}`."
                )
            if not isinstance(entry, dict):
                variables[name] = replace(variables[name], default=entry)
        return variables

    def _parameter_overrides(self, given: dict[str, Any]) -> dict[str, Any]:
        """Names that are not variables must be in `parameters.yml`. Text there stays text."""
        overrides = OmegaConf.create()
        parameters = self["parameters"] if given else {}
        known = dict(_dotted(parameters))
        for name, value in given.items():
            if name not in known:
                raise DataprepError(unknown_name("variable", name, sorted(known)))
            if not isinstance(value, str):
                OmegaConf.update(overrides, name, value)
            elif isinstance(known[name], str):
                OmegaConf.update(overrides, name, literal(value))
            elif plain_yaml.SURPRISING.fullmatch(value):
                raise DataprepError(
                    f"The parameter {name!r} is not text, so {value} would be changed. Write "
                    "true, false or a plain number, or put quotes around its default."
                )
            else:
                overrides.merge_with_dotlist([f"{name}={value}"])
        return OmegaConf.to_container(overrides)  # type: ignore[return-value]

    def _variable(self, name: str, *, _node_: Node) -> Any:
        if name not in self.variables:
            raise DataprepError(unknown_name("variable", name, self.variables))
        if self.variables[name] is None and _node_._value() != f"${{var:{name}}}":
            return UNSET.format(name)  # an error only for a flow that uses the entry
        return self.variables[name]

    def _credentials(self, name: str) -> Any:
        """A block, or None. Kedro's own `credentials: name` stops every flow if it is absent."""
        return self["credentials"].get(name)


@contextmanager
def reading() -> Iterator[None]:
    """Whatever goes wrong in reading configuration is a mistake in it."""
    with _RESOLVERS:
        try:
            yield
        except OmegaConfBaseException as error:
            problem = str(error).splitlines()[0].rpartition("resolving interpolation: ")[2]
            raise ConfigError(f"In the configuration, at {error.full_key}: {problem}") from None
        except (DataprepError, yaml.YAMLError, ValueError, FileNotFoundError) as error:
            raise ConfigError(str(error)) from None


def _dotted(parameters: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in parameters.items():
        yield f"{prefix}{key}", value
        if isinstance(value, dict):
            yield from _dotted(value, f"{prefix}{key}.")


def literal(text: str) -> str:
    """Text that OmegaConf will leave as it is."""
    if text.lstrip("\\") == MISSING:
        return f"\\{text}"
    return re.sub(r"(\\*)\$\{", r"\1\1\\${", text)


def literal_settings(settings: Any) -> Any:
    """`literal` for each text among some values, however deep."""
    if isinstance(settings, Mapping):
        return {name: literal_settings(value) for name, value in settings.items()}
    if isinstance(settings, list | tuple):
        return list(map(literal_settings, settings))
    return literal(settings) if isinstance(settings, str) else settings


def _project_folder(conf_source: str | Path) -> Path:
    beside = Path(conf_source).absolute().parent
    return beside if is_kedro_project(beside) else find_kedro_project(Path.cwd()) or Path.cwd()
