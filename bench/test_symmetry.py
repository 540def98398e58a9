"""The orders of loshu's symmetry groups against nauty's."""

import random

import algebra
import product
import pytest
from figures import complete, cube, hexagon, labelling, polygon, prism, square, star, wheel


def random_graph(seed):
    return labelling(f"random{seed}", random.Random(seed).sample(complete(7), 5 + seed % 12), "vertex-magic")


FIGURES = [
    *(star(n, k) for n in range(5, 14) for k in range(2, (n + 1) // 2)),
    *(square(n, kind) for n in range(3, 8) for kind in ("magic", "semi", "pandiagonal")),
    *(labelling("prism", prism(n, k), "edge-magic") for n, k in [(4, 1), (5, 2), (8, 3), (10, 2), (10, 3)]),
    *map(random_graph, range(40)),
    *(cube(3), cube(4), hexagon(4), polygon(3, 6), polygon(5, 4), labelling("wheel", wheel(6), "supermagic")),
]


@pytest.mark.parametrize("figure", FIGURES, ids=lambda figure: figure.name)
def test_the_group_has_the_order_that_nauty_finds(figure):
    # A sum that cannot be met leaves the group as it is, and nothing to search.
    done = product.run("count", "-", "--sum", 0, "--format", "json", stdin=figure.disguised().toml())
    assert done.json()["group_orders"]["structure"] == algebra.group(figure)[0]
