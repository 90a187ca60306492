"""With the kernel or without, the scoring functions are functions like any other."""

import copy
import inspect
import os
import pickle
import pydoc
import subprocess
import sys
import typing
import weakref
from unittest.mock import create_autospec

import pytest

import cribscore
from cribscore import Rules, explain_hand, score_cards, score_hand, score_pegging

each = pytest.mark.parametrize("function", [score_hand, score_cards, score_pegging, explain_hand])


def run(code, **environment):
    command, env = [sys.executable, "-c", code], os.environ | environment
    return subprocess.check_output(command, env=env, text=True, timeout=100).split()


def test_the_signature_has_its_defaults_and_types():
    signature = inspect.signature(score_hand)
    assert " ".join(signature.parameters) == "hand starter crib dealer rules any_size"
    assert signature.parameters["rules"].default == Rules()
    assert signature.parameters["crib"].kind is inspect.Parameter.KEYWORD_ONLY
    assert typing.get_type_hints(score_hand)["return"] is signature.return_annotation is int
    with pytest.raises(TypeError):
        create_autospec(score_hand)(starter="5H")


@each
def test_help_shows_a_function_with_its_signature_and_example(function):
    name, text = function.__name__, pydoc.plain(pydoc.render_doc(function))
    assert f"function {name} in module cribscore" in text
    assert f">>> {name}(" in text
    assert all(parameter in text for parameter in inspect.signature(function).parameters)
    assert inspect.isfunction(function)
    assert f"def {name}(" in inspect.getsource(function)
    assert repr(function).startswith(f"<function {name} ")


@each
def test_it_is_pickled_and_copied_by_name(function):
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(function, protocol)) is function
    assert pickle.dumps(function, 0).startswith(f"ccribscore\n{function.__name__}\n".encode())
    assert copy.copy(function) is copy.deepcopy(function) is weakref.ref(function)() is function


def test_a_pickle_that_names_the_private_module_opens():
    assert pickle.loads(b"ccribscore._scoring.totals\nscore_hand\n.") is score_hand


def test_cloudpickle_names_it_too():
    cloudpickle = pytest.importorskip("cloudpickle")
    assert pickle.loads(cloudpickle.dumps(score_hand)) is score_hand


def test_in_a_class_it_becomes_a_method():
    class Row(list):
        points = score_hand

    assert Row(["5H", "5D", "5C", "JS"]).points("5S") == Row.points("5H 5D 5C JS", "5S") == 29


def test_the_environment_turns_the_kernel_off():
    code = "import cribscore as c; print(c.compiled, c.score_hand('5H 5D 5C JS | 5S'))"
    assert run(code, CRIBSCORE_PURE="1") == ["False", "29"]
    assert hasattr(score_hand, "__wrapped__") is cribscore.compiled


def test_two_imports_of_the_package_keep_their_own_cards():
    code = """if True:
        import sys
        from cribscore import DECK, explain_hand
        for name in [name for name in sys.modules if name.startswith("cribscore")]:
            del sys.modules[name]
        import cribscore
        for explain, deck in (explain_hand, DECK), (cribscore.explain_hand, cribscore.DECK):
            print(explain("AC AD 3H 7S | 9S").combos[0].cards == deck[:2])
    """
    assert run(code) == ["True", "True"]


def test_many_threads_agree_on_first_use():
    code = """if True:
        import sys
        from concurrent.futures import ThreadPoolExecutor
        from random import Random
        from threading import Barrier

        def work(_):
            barrier.wait()
            from cribscore import DECK, explain_hand, score_cards, score_hand, score_pegging
            return [
                (score_hand(h, s), explain_hand(h, s), score_cards(h), score_pegging(h[:3]))
                for s, *h in (Random(seed).sample(DECK, 5) for seed in range(40))
            ]

        sys.setswitchinterval(1e-5)
        barrier = Barrier(12)
        results = list(ThreadPoolExecutor(12).map(work, range(12)))
        barrier = Barrier(1)
        print(results.count(work(0)))
    """
    assert run(code) == ["12"]
