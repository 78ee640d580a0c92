"""Gradient-boosted trees over a table of text cells."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd
from sklearn import metrics
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import train_test_split

from kedro_dataprep.errors import DataprepError, counted, unknown_name

MOST_CATEGORIES = 255  # the trees' own limit; rarer values count as missing
MOST_CLASSES = 50
MOST_TRAINING_ROWS = 200_000
FEWEST_ROWS_PER_CLASS = 5
HELD_OUT_SHARE = 0.2

Features = dict[str, list[str] | None]
"""Each column that the trees use, with its categories, or None when it holds numbers."""


@dataclass(frozen=True)
class Model:
    label: str
    features: Features
    trees: HistGradientBoostingClassifier
    classes: list[str]
    held_out: dict[str, Any]

    def scores(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Each class's probability, in columns named `<label>_<class>_scores`."""
        for name in self.features.keys() - set(rows):
            raise DataprepError(f"The model needs the column {name!r}, which the input lacks.")
        names = [f"{self.label}_{value}_scores" for value in self.classes]
        scores = self.trees.predict_proba(_matrix(rows, self.features)) if len(rows) else None
        return pd.DataFrame(scores, index=rows.index, columns=names)


def fit(batches: Iterable[pd.DataFrame], label: str, ignore: Iterable[str] = ()) -> Model:
    """Fit to four fifths of the labelled rows, and measure on the rest."""
    rows = _labelled_sample(batches, label)
    for name in set(ignore) - set(rows):
        raise DataprepError(unknown_name("column to ignore", name, map(str, rows)))
    classes = _classes(rows[label])
    features = _features(rows.drop(columns=[label, *ignore]))
    answers = pd.Index(classes).get_indexer(pd.Index(rows[label]))
    known, unseen, known_answers, unseen_answers = train_test_split(
        _matrix(rows, features), answers, test_size=HELD_OUT_SHARE, stratify=answers, random_state=0
    )
    trees = HistGradientBoostingClassifier(
        categorical_features=[categories is not None for categories in features.values()],
        learning_rate=0.06,
        max_iter=200,
        max_features=0.5,
        min_samples_leaf=min(20, 1 + len(known) // 20),
        l2_regularization=1,
        early_stopping=False,
        random_state=0,
    ).fit(known, known_answers)
    scores = trees.predict_proba(unseen)
    held_out = {
        "rows": len(unseen),
        "roc_auc": metrics.roc_auc_score(np.eye(len(classes))[unseen_answers], scores),
        "log_loss": metrics.log_loss(unseen_answers, scores),
        "accuracy": metrics.accuracy_score(unseen_answers, scores.argmax(axis=1)),
    }
    return Model(label, features, trees, classes, held_out)


def _labelled_sample(batches: Iterable[pd.DataFrame], label: str) -> pd.DataFrame:
    """Every labelled row or, past the limit, a seeded sample from the whole file."""
    lots = np.random.default_rng(0)
    sample = pd.DataFrame()
    for batch in batches:
        if label not in batch:
            raise DataprepError(unknown_name("label column", label, map(str, batch)))
        labelled = batch[batch[label] != ""]
        drawn = labelled.set_axis(lots.random(len(labelled)))
        sample = pd.concat([sample, drawn]).sort_index().head(MOST_TRAINING_ROWS)
    return sample


def _classes(labels: pd.Series[str]) -> list[str]:
    counts = labels.value_counts()
    if not 2 <= len(counts) <= MOST_CLASSES or counts.min() < FEWEST_ROWS_PER_CLASS:
        rarest = f", the rarest in {counted(counts.min(), 'row')}" if len(counts) else ""
        raise DataprepError(
            f"A model needs 2 to {MOST_CLASSES} values of {labels.name}, each in at least "
            f"{FEWEST_ROWS_PER_CLASS} rows. The training data has {len(counts):,}{rarest}."
        )
    return sorted(counts.index)


def _features(rows: pd.DataFrame) -> Features:
    features: Features = {}
    for name, cells in rows.items():
        filled = cells[cells != ""]
        if filled.nunique() < 2:
            continue
        # A few stray words, such as "unknown", do not make a column of numbers a category.
        is_numeric = _numbers(filled).notna().mean() >= 0.9
        categories = list(filled.value_counts().index[:MOST_CATEGORIES])
        features[str(name)] = None if is_numeric else categories
    if not features:
        raise DataprepError("No column of the training data varies, so there is nothing to learn.")
    return features


def _matrix(rows: pd.DataFrame, features: Features) -> npt.NDArray[np.float64]:
    """An empty cell, a word among numbers and a category never seen are all missing values."""
    columns = [
        _numbers(rows[name])
        if categories is None
        else rows[name].map({value: code for code, value in enumerate(categories)})
        for name, categories in features.items()
    ]
    return np.column_stack([column.to_numpy(float, na_value=np.nan) for column in columns])


def _numbers(cells: pd.Series[str]) -> pd.Series[float]:
    return pd.to_numeric(cells, errors="coerce").replace([np.inf, -np.inf], np.nan)
