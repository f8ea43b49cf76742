import csv
import html
import io
import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from causalboard.registry.datasets import identify
from causalboard.registry.methods import find_method
from causalboard.site.pages import scaling
from causalboard.site.pages import speed as page
from causalboard.site.templating import files_of
from causalboard.tracking import speed
from causalboard.tracking.speed import Commit, History, Ratio, Step


def commit(number):
    return Commit(str(number) * 40, number, f"2026-01-0{number}", f"Change <b>{number}</b>")


def history(title, *ratios, noise=1.01, reaches=9):
    steps = [
        Step(
            commit=commit(number),
            changes=1,
            ratio=Ratio(value, value / noise, value * noise),
            seconds=0.02,
            rounds=8,
            processor="Z80",
        )
        for number, value in enumerate(ratios, start=2)
    ]
    words = {"name": title, "title": title, "workload": "One size."}
    return History(**words, first=commit(1), reaches=commit(reaches), files=[], steps=steps)


@pytest.mark.parametrize(
    ("ratios", "opening"),
    [
        ((1.0, 1.02), "No: "),
        ((1.0, 1.1), "Yes: A takes 1.10 times as long as at commit 1111111."),
        ((1.5, 1 / 1.5), "No: "),  # undone
        ((1.03, 1.03, 1.03), "Yes: A takes 1.09 times as long as at commit 1111111."),
        ((0.5, 1.2), "Yes: A takes 1.20 times as long as at commit 2222222."),
    ],
)
def test_a_part_is_slower_if_any_earlier_commit_was_faster(ratios, opening):
    answer = page.answer([history("A", *ratios), history("B", 0.5)])
    assert answer.startswith(opening)
    assert len(re.findall(r"\.(?: |$)", answer)) == 2


def test_noise_is_not_called_a_no():
    answer = page.answer([history("A", 1.0, noise=1.2)])
    assert answer.startswith("Perhaps: A may take up to 1.20 times as long")


def test_many_quiet_steps_are_no_doubt():
    assert page.answer([history("A", *[1.0] * 7, noise=1.05)]).startswith("No: ")


def test_the_answer_reaches_no_further_than_every_part():
    answer = page.answer([history("A", 1.0), history("B", reaches=4)])
    assert "from commit 1111111 to 4444444 of 2026-01-04" in answer


def test_the_page_opens_with_an_answer_that_its_tables_bear_out(tmp_path):
    speed.write(tmp_path, [history("A", 0.5, 1.2), history("B"), history("C", 1.0)])
    files = files_of(list(page.pages(SimpleNamespace(folder=tmp_path))), tmp_path, ours=set())
    markup = files["speed.html"]
    opening = html.unescape(re.search(r"</h1>\s*<p[^>]*>(.*?)</p>", markup)[1])
    assert opening.startswith("Yes: A takes 1.20 times as long as at commit 2222222.")
    rows = list(csv.DictReader(io.StringIO(files["tables/speed.csv"])))
    assert [row["Slower than before?"] for row in rows] == [
        "yes (1.20 times 2222222)",
        "no (code unchanged)",
        "no",
    ]
    assert rows[0]["Answer"] == opening
    assert "Yes: A takes 1.20 times" in files["tables/speed.tex"]
    assert rows[0]["Now over first"] == "0.60 [0.59, 0.61]"
    assert "Slower at 3333333: “Change &lt;b&gt;3&lt;/b&gt;”" in markup
    assert re.findall(r"<h2>(.)</h2>", markup) == ["A", "B"]


@pytest.mark.parametrize(
    ("method", "caps"),
    [
        ("gplvm", ["keeps 1,500 rows"]),
        ("gplvm[max_rows=300]", ["keeps 300 rows"]),
        ("nonsens", ["tests on 2,000 rows"]),
        ("ncc", []),  # it trains on few rows, but scores all
    ],
)
def test_a_cap_on_rows_comes_from_the_method(method, caps):
    assert [cap.text for cap in scaling.row_caps(find_method(method).record)] == caps


def test_sizes_that_were_stored_before_a_parameter_was_added_stay_in_their_family():
    def stored(d, lacking=None):
        record = identify(f"scm[d={d}]")
        parameters = {name: value for name, value in record.parameters.items() if name != lacking}
        return SimpleNamespace(datasets=[replace(record, parameters=parameters)], cells=[])

    datasets = [stored(10), stored(20), stored(100, "bent"), stored(500, "bent")]
    (family,) = scaling._swept(datasets, "d")
    assert [step.size for step in family.steps] == [10, 20, 100, 500]
