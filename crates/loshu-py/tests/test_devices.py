"""Counting on a GPU. These need a package built with the feature `gpu` and an adapter, and LOSHU_TEST_GPU=1 says so."""

import os

import pytest
from loshu import Puzzle

needs_gpu = pytest.mark.skipif(not os.environ.get("LOSHU_TEST_GPU"), reason="needs a GPU")
pytestmark = pytest.mark.filterwarnings("ignore:.*only imitates a GPU")


def test_a_device_that_is_not_there_is_named():
    star = Puzzle.builtin("hexagram")
    with pytest.raises(ValueError, match="`cpu`, `gpu`"):
        star.count(device="cuda")
    with pytest.raises(RuntimeError, match="GPU|gpu:99"):
        star.count(device="gpu:99")


@needs_gpu
def test_the_gpu_gives_the_published_count():
    star = Puzzle.builtin("star:8")
    assert star.count("reflections", device="gpu") == 112  # OEIS A200720
    assert star.counts(device="gpu").to_json() == star.counts().to_json()


@needs_gpu
def test_a_count_that_stays_on_the_cpu_warns_its_caller():
    with pytest.warns(UserWarning, match="stays on the CPU") as warned:
        assert Puzzle.builtin("square:4").count(device="gpu", engine="sets") == 7040
    assert [warning.filename for warning in warned] == [__file__]


@needs_gpu
def test_the_time_limit_stops_it():
    with pytest.raises(TimeoutError):
        Puzzle.builtin("star:20").count(device="gpu", time_limit=2)
