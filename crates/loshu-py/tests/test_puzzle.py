"""The package as a notebook uses it. Counts are OEIS A006052 and A200720, or those of the corpus."""

import doctest
import itertools
import json
import math
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
import time
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import loshu
import pytest
from loshu import Puzzle

ROOT = Path(__file__).parents[3]


def command(*arguments):
    return subprocess.run([sys.executable, "-m", "loshu", *arguments], capture_output=True, text=True)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/graphs.md"])
def test_the_examples_in_the_docs(page, monkeypatch, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.S))
    test = doctest.DocTestParser().get_doctest(examples, {}, page, page, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert outcome.attempted > 0 and outcome.failed == 0


@pytest.mark.parametrize(
    "values",
    [
        range(1, 10),
        range(17, 0, -2),
        "1..9",
        (n / 10 for n in range(1, 10)),
        [n * 1e-8 for n in (0, 1, 2, -1, -2, 4, -4)] + ["0.00000003", "-0.00000003"],
        {Fraction(n, 8) for n in range(1, 10)},
    ],
)
def test_a_pool_may_be_written_in_any_of_pythons_ways(values):
    assert Puzzle.builtin("square:3", values=values).count() == 8


def test_the_keys_of_the_puzzle_file_are_arguments():
    cross = Puzzle(
        lines=[["A", "C", "E"], "B C D"],
        given={"C": [1, 3]},
        rules="A < E",
        positions={"A": (1, 0), "B": (0, 1), "C": (1, 1), "D": (2, 1), "E": (1, 2.0)},
    )
    expected = [
        (a, b, c, d, e) for a, b, c, d, e in itertools.permutations(range(1, 6)) if a + e == b + d and c < 4 and a < e
    ]
    assert sorted(solution.values for solution in cross.solutions()) == expected
    assert cross.count("reflections") == len(expected) // 2
    assert pickle.loads(pickle.dumps(cross)) == cross


def test_numbers_come_back_exact():
    assert Puzzle.builtin("square:3", values="1/8..9/8 step 1/8").solve().sum == Fraction(15, 8)
    assert Puzzle(lines=[[f"c{n}" for n in range(25)]]).counts().counts["none"] == math.factorial(25)
    assert Puzzle.builtin("square:3", values="any").count() == math.inf
    assert Puzzle.builtin("star:5").solve() is None


def test_solutions_are_lazy_and_draw_themselves():
    first = next(Puzzle.builtin("square:5", title="<b> & co").solutions())
    assert sum(first[:5]) == first.sum == 65 and first["r1c1"] == first[0]
    assert pickle.loads(pickle.dumps(first)) == first
    texts = {node.text for node in ElementTree.fromstring(first._repr_svg_()).iter()}
    assert {"<b> & co", *map(str, first)} <= texts


def test_answers_are_those_of_the_command_line():
    star = Puzzle.builtin("hexagram")
    for answer, arguments in [
        (star.explain(), ["explain", "hexagram"]),
        (star.replace(given={"A": 8, "B": 1}).hint(all=True), ["hint", "hexagram", "--all", "--given", "A=8,B=1"]),
        (star.generate("hard", 2, seed=5), ["generate", "hexagram", "--difficulty", "hard", "-n2", "--seed", "5"]),
        (star.check({"A": 3, "B": 3}), ["check", "hexagram", "3,3" + ",_" * 10]),
    ]:
        assert dict(answer) == json.loads(command(*arguments, "--format", "json").stdout)
        assert str(answer) == command(*arguments).stdout.rstrip()


def test_bad_input_raises_the_command_lines_message(tmp_path):
    path = tmp_path / "star.toml"
    path.write_text('lines = ["A B C"]\nvaleus = 3\n')
    for make, arguments in [
        (lambda: Puzzle.load(path), [path]),
        (lambda: Puzzle.builtin("hexagam"), ["hexagam"]),
        (lambda: Puzzle.builtin("hexagram", values=range(3)), ["hexagram", "--values", "0..2 step 1"]),
    ]:
        with pytest.raises(ValueError) as raised:
            make()
        assert f"error: {raised.value}\n" == command("count", *arguments).stderr
    for bad in [{"up_to": "turns"}, {"threads": 0}, {"memory": "1GiB"}, {"engine": "anneal"}]:
        with pytest.raises(ValueError):
            Puzzle.builtin("pinwheel").count(**bad)


def test_a_search_for_the_best_that_is_cut_short_keeps_its_record():
    gaps = ", ".join(f"|{a} - {b}|" for a, b in itertools.combinations("ABCDEFGHIJKLMNOP", 2))
    ruler = Puzzle(values="0..999", rules=f"different({gaps})")
    with pytest.raises(loshu.Unproved, match="so far") as caught:
        ruler.solve(minimize="max(cells)", time_limit=2)
    stop = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(stop, TimeoutError) and ruler.check(stop.solution)
    # The shortest Golomb ruler with 16 marks has the length 177: OEIS A003022.
    assert stop.bound <= 177 <= stop.best == max(stop.solution)


def test_a_count_that_is_cut_short_is_never_an_int():
    with pytest.raises(TimeoutError, match="at least"):
        Puzzle.builtin("star:17").count(time_limit=0.1)


@pytest.mark.parametrize("call", [Puzzle.count, lambda puzzle: next(puzzle.solutions())])
def test_a_long_call_lets_other_threads_run_and_answers_to_ctrl_c(call):
    # A search of this figure finds nothing for a very long time.
    puzzle = Puzzle.builtin("square:6:pandiagonal", values="1..37", rules="r1c1 + r4c4 < r2c2")

    def interrupt():
        time.sleep(0.3)
        os.kill(os.getpid(), signal.SIGINT)

    # A shell starts background jobs with the signal ignored, and Python then leaves it so.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        call(puzzle)


def test_the_command_is_included():
    assert command("--version").stdout == f"loshu {loshu.__version__}\n"
    assert command("solve", "star:5").returncode == 1


def test_conditions_have_keyword_arguments():
    assert Puzzle.builtin("circle:8", totals="primes").count("reflections") == 2, "OEIS A051252"
    assert Puzzle.builtin("triangle:4", powers=[1, 2]).count() == 48
    solution = Puzzle(rules=["x > 1", "A*B = 3"], values="1..3", let={"x": "B / 2"}).solve()
    assert (solution.values, solution.let, solution["x"]) == ((1, 3), {"x": Fraction(3, 2)}, Fraction(3, 2))
    assert solution.to_json() == '{"sum":null,"values":[1,3],"let":{"x":"3/2"}}'


def test_help_names_keyword_arguments_and_no_flag():
    with pytest.raises(ValueError, match='`up_to="structure"`'):
        Puzzle(["A B", "C D"]).count("rotations")


def test_a_letter_that_the_font_lacks_gets_a_warning(tmp_path):
    sheet = Puzzle(["A B C", "C D E"], title="魔方陣").sheet()
    with pytest.warns(UserWarning, match="魔") as warned:
        sheet.save(tmp_path / "sheet.png")
    assert [warning.filename for warning in warned] == [__file__]
    assert "魔方陣" in sheet.to_svg()


def test_a_puzzle_with_no_solution_warns_of_the_reading_that_has_one():
    puzzle = Puzzle.parse("x + y = 5, x + z = 6, y + z = 7")
    with pytest.warns(UserWarning, match='values="2..4"'):
        assert puzzle.solve() is None
    assert puzzle.otherwise()["solutions"][0]["values"] == [2, 3, 4]
    assert puzzle.notes[0].startswith("Read as equations")
    assert Puzzle.parse("_ _ _\n_ _ _\n_ _ _", lines=["rows", "columns"]).count() == 72


def test_a_formula_is_called_with_a_sum():
    """The closed form is that of OEIS A002817."""
    formula = pickle.loads(pickle.dumps(Puzzle.builtin("square:3:semi", values="0..", repeats=True).formula()))
    for n in [*range(20), 10**40 + 1]:
        assert formula(n) == (n + 1) * (n + 2) * (n * n + 3 * n + 4) // 8
    with pytest.raises(ValueError, match="from 0 up"):
        formula(-1)
    with pytest.raises(TypeError):
        formula(1.5)
    with pytest.raises(ValueError, match='values="1.."'):
        Puzzle.builtin("hexagram").formula()


def test_a_formula_with_a_period_agrees_with_its_series_in_sympy():
    sympy = pytest.importorskip("sympy")
    formula, x = Puzzle.builtin("triangle:3", values="1..").formula("reflections"), sympy.Symbol("x")
    series = sympy.sympify(formula).series(x, 0, 15).removeO()
    published = [0] * 9 + [1, 3, 5, 13, 14, 25]  # OEIS A380853
    assert [series.coeff(x, n) for n in range(15)] == list(map(formula, range(15))) == published


def test_a_book_is_that_of_the_command(tmp_path):
    plan = ROOT / "examples/worksheet.toml"
    book = loshu.book(plan)
    assert book.to_json() == command("book", str(plan), "--format", "json").stdout.strip()
    assert loshu.book(plan.read_text()) == book != loshu.book(plan, seed=2)
    assert pickle.loads(pickle.dumps(book)).to_svg() == book.to_svg()
    loshu.book(plan.read_text().replace("a4", "6x9in")).save(tmp_path / "book.pdf")
    assert re.search(rb"/MediaBox ?\[0 0 432 648\]", (tmp_path / "book.pdf").read_bytes())
    with pytest.raises(ValueError, match="plan:3"):
        loshu.book("[[section]]\npuzzle = 'hexagram'\nnumber = 0")
