import json
from pathlib import Path

import pandas as pd
import pytest

import peglab
from support import blind, command, files, late, printed


def test_built_in_strategies_give_the_commands_folder():
    strategies = {"classic": {}, "climb": {}, "guided": {"strategy": "guided"}}
    peglab.compare(["cross", "plus"], strategies, runs=8, evaluations=900, out="module")
    command(
        "compare cross plus --strategy classic,climb,guided --runs 8 --evaluations 900 --out typed"
    )
    assert files("module") == files("typed")


def test_each_key_is_a_group_whose_runs_are_those_of_evolve():
    odd = "=<b>1</b>"
    strategies = {"classic": {}, "007": {"population": 30}, odd: {"mutation": late}, "blind": blind}
    comparison = peglab.compare("triangle", strategies, runs=6, evaluations=2000, out="study")
    groups = comparison.to_dict()["groups"]
    assert [group["strategy"] for group in groups] == list(strategies)
    assert [group["label"] for group in groups] == list(strategies)
    assert comparison.to_dict() == json.loads(Path("study/summary.json").read_text())
    assert "007 is classic with population 30." in Path("study/summary.md").read_text()
    assert "<b>" not in comparison._repr_html_()

    costs = pd.DataFrame(comparison.runs).set_index(["strategy", "seed"])["evaluations"]
    for seed in range(1, 7):
        same = {"seed": seed, "evaluations": 2000}
        assert costs["007", seed] == peglab.evolve("triangle", **same, population=30).evaluations
        assert costs[odd, seed] == peglab.evolve("triangle", **same, mutation=late).evaluations
        assert costs["blind", seed] == peglab.search("triangle", blind, **same).evaluations

    assert printed("report study --out again") == comparison.to_dict()
    assert printed("check study")["results"][0]["verdict"] == "cannot_be_rerun"


def test_named_settings_can_be_checked_and_merged_without_python():
    strategies = {"small": {"population": 20}, "patient": {"patience": 9}}
    for folder, seed, runs in [("a", 1, 4), ("b", 5, 4), ("whole", 1, 8)]:
        whole = peglab.compare("arrow", strategies, seed=seed, runs=runs, out=folder)
    assert printed("report a b --out merged") == whole.to_dict()
    assert printed("check merged")["holds"]


def test_shared_keywords_go_to_each_strategy_that_has_them():
    strategies = {"classic": {}, "big": {"population": 500}, "blind": blind}
    comparison = peglab.compare("cross", strategies, runs=2, population=[20, 30])
    groups = comparison.to_dict()["groups"]
    assert [group["settings"].get("population") for group in groups] == [20, 30, 500, None]


@pytest.mark.parametrize(
    ("strategies", "keywords", "message"),
    [
        ({"classic": {"strategy": "guided"}}, {}, "a built-in strategy has that name"),
        ({"climb": {"strategy": "anneal"}}, {}, "a built-in strategy has that name"),
        ({"classic": {"mutation": late}}, {}, "a built-in strategy has that name"),
        ({"climb": {"population": 20}}, {}, "does not use --population"),
        ({"": {}}, {}, "a name must be"),
        ({"a": {"population": 20}, "a ": {"population": 30}}, {}, "two strategies are named"),
        ({"a": {"population": 5}, "classic": {}}, {}, "survivors"),
        ({"classic": {}}, {"strategy": "guided"}, "not both"),
        ({}, {}, "0 groups"),
    ],
)
def test_a_group_that_would_mislead_is_refused(strategies, keywords, message):
    with pytest.raises(peglab.Error, match=message):
        peglab.compare("cross", strategies, runs=2, **keywords)


def test_a_name_that_may_be_misspelled_gets_a_note(capsys):
    peglab.compare("cross", {"anneel": {}}, runs=2)
    assert '"anneel" is no built-in strategy' in capsys.readouterr().err


class Counted:
    """An algorithm that counts its runs, and can be made to fail in one."""

    def __init__(self, fails_at=None, skips=0):
        self.runs, self.fails_at, self.skips = 0, fails_at, skips

    def __call__(self, task):
        self.runs += 1
        if self.runs == self.fails_at:
            raise KeyboardInterrupt
        for _ in range(self.skips):
            task.dice.fraction()
        blind(task)


@pytest.mark.parametrize("out", ["study", None])
@pytest.mark.parametrize("skips", [0, 1])
def test_runs_that_were_cut_short_are_kept_unless_the_code_has_changed(out, skips):
    def compare(algorithm, out):
        return peglab.compare("triangle", {"mine": algorithm}, runs=40, evaluations=300, out=out)

    with pytest.raises(KeyboardInterrupt):
        compare(Counted(fails_at=33), out)
    resumed, fresh = Counted(skips=skips), Counted(skips=skips)
    assert compare(resumed, out).runs == compare(fresh, "fresh").runs
    # Thirty runs had finished. Five of them are tried again, or one if that differs already.
    assert resumed.runs - fresh.runs == (1 if skips else 5 - 30)


def test_a_finished_comparison_runs_the_users_code_anew():
    first, second = Counted(), Counted()
    for algorithm in (first, second):
        peglab.compare("triangle", {"mine": algorithm}, runs=10, evaluations=300, out="study")
    assert first.runs == second.runs
