"""The plugin's Kedro datasets. Each is imported when a catalog first names it."""

lazy from kedro_dataprep.datasets.database import DatabaseDataset as DatabaseDataset
lazy from kedro_dataprep.datasets.dependencies import reading_after as reading_after
lazy from kedro_dataprep.datasets.files import FileDataset as FileDataset
lazy from kedro_dataprep.datasets.validator import RulesValidator as RulesValidator
lazy from kedro_dataprep.datasets.versioned import VersionedDataset as VersionedDataset
lazy from kedro_dataprep.datasets.warehouse import WarehouseDataset as WarehouseDataset
