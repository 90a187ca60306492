"""Imports run one way, counting those inside functions and those only for type checkers."""

import ast
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import cribscore

PACKAGE = Path(cribscore.__file__).parent
GAMES = "boardless", "eliminator", "classic"
JOBS = "rules move state snapshot events saved encoding drawing bots expert variant"

# Each part may import those on earlier lines. The last line may also import its own members.
LAYERS = [
    ["_errors", "_base"],
    ["_kernel", "_draw"],
    ["_cards"],
    ["_scoring"],
    ["_protocol"],
    [*GAMES],
    ["_variants"],
    ["_game"],
]
LAYER_OF = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}


def name_of(path):
    parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


@cache
def imports():
    """For each module, the modules of the package that it names."""
    paths = {name_of(path): path for path in PACKAGE.rglob("*.py")}
    graph = {}
    for module, path in paths.items():
        named = set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                named.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{module} has a relative import"
                for alias in node.names:
                    inner = f"{node.module}.{alias.name}"
                    named.add(inner if inner in paths else node.module)
        graph[module] = (named & paths.keys()) - {module}
    return graph


def part_of(module):
    return module.removeprefix("cribscore.").split(".")[0]


def test_no_modules_import_each_other_in_a_circle():
    order = list(TopologicalSorter(imports()).static_order())  # raises CycleError
    assert order.index("cribscore._cards.card") < order.index("cribscore.classic._state")


def test_no_layer_imports_a_later_one():
    for module, named in imports().items():
        depth = LAYER_OF.get(part_of(module), len(LAYERS))
        later = [each for each in named if LAYER_OF.get(part_of(each), len(LAYERS)) > depth]
        assert not later, module


@pytest.mark.parametrize("game", GAMES)
def test_shared_code_reaches_a_game_only_through_its_variant(game):
    # The commands have a screen for each game, and Game.settle names Boardless's types.
    allowed = {game, "_variants", "_cli"}
    users = {
        module
        for module, named in imports().items()
        if game in map(part_of, named) and part_of(module) not in allowed
    }
    assert users <= ({"cribscore._game.game"} if game == "boardless" else set())


def test_the_games_have_one_plan():
    for game in GAMES:
        for job in JOBS.split():
            assert f"cribscore.{game}._{job}" in imports()
        bridges = [
            module
            for module, named in imports().items()
            if module.startswith(f"cribscore.{game}._solver") and "_kernel" in map(part_of, named)
        ]
        assert bridges == [f"cribscore.{game}._solver.kernel"]
