from benchmarks.wide.job import JOBS
from kedro_dataprep import quality, steps
from kedro_dataprep.steps.registry import VERBS
from kedro_dataprep.wrangle import parse_recipe

PACKAGES = (steps.__name__, quality.__name__)  # other tests register verbs of their own


def test_every_verb_is_in_a_job():
    used = {step.verb for job in JOBS.values() for step in parse_recipe(job.recipe).steps}
    # Aliases share a definition, and `unsupported` only stops the run.
    timed = {VERBS[name].define for name in used | {"unsupported"}}
    untimed = {name: verb.define for name, verb in VERBS.items() if verb.define not in timed}
    assert [
        name for name, define in untimed.items() if define.__module__.startswith(PACKAGES)
    ] == []
