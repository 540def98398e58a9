"""Summaries, and how a run takes its place on the page."""

import re

import pytest
import tables
from tables import Timing

HEADER = ["task", "time"]
PAGE = "Above\n\n<!-- first -->\n\nBetween\n\n<!-- second -->\n| kept |\n|---|\n"


def test_a_summary_has_the_mean_the_worst_and_the_losses():
    timings = [Timing("a", 0.031, 16), Timing("b", 0.5, 0.25), Timing("c", 3.206, 2), Timing("no peer", 0.1)]
    assert tables.summary("all", "C", timings) == ["all", "4", "3.2 s, c", "C", "2.0×", "0.25×, b", "1"]


def test_a_stopped_peer_makes_the_mean_a_bound():
    timings = [Timing("a", 1, 1600, is_bound=True), Timing("b", 1, 1)]
    assert tables.summary("all", "C", timings)[4:] == ["> 40×", "1.0×, b", "0"]


def test_tasks_with_no_peer_have_no_ratio():
    assert tables.summary("all", "–", [Timing("a", 9.96)]) == ["all", "1", "10 s, a", "–", "–", "–", "–"]


def test_a_run_replaces_its_own_rows_where_they_stand():
    page = PAGE
    for run, rows in [("a", [["x", "1"], ["y", "2"]]), ("ab", [["`a`", "3"]]), ("a", [["z", "4"]])]:
        page = tables.with_run(page, "first", run, "Xeon", [HEADER, *rows])
    table = "| task | time | run |\n|---|---|---|\n| z | 4 | `a`, Xeon |\n| `a` | 3 | `ab`, Xeon |\n"
    assert page == PAGE.replace("<!-- first -->\n", f"<!-- first -->\n{table}")


def test_rows_under_another_header_go():
    page = tables.with_run(PAGE, "second", "a", "Xeon", [HEADER, ["x", "1"]])
    assert page.endswith("<!-- second -->\n| task | time | run |\n|---|---|---|\n| x | 1 | `a`, Xeon |\n")


def test_a_table_that_the_page_lacks_is_an_error():
    with pytest.raises(ValueError):
        tables.with_run(PAGE, "third", "a", "Xeon", [HEADER])


def test_the_page_has_the_tables_that_the_benchmark_writes():
    pytest.importorskip("ortools")
    import run

    assert re.findall(r"<!-- (.*) -->", run.PAGE.read_text()) == list(run.TABLES)
