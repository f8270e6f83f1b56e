"""The checks that a lab's notebook carries, so that a student needs no grader installed."""

import inspect
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np
from IPython.core.getipython import get_ipython

_shell: Any = get_ipython()
_tasks_passed: set[str] = set()


def assert_close(actual: Any, wanted: Any, within: float = 1e-6) -> None:
    """For numbers, arrays and dictionaries of numbers. Shapes and keys must match too."""
    complaint = f"expected {wanted}, but got {actual}"
    if isinstance(wanted, dict):
        assert isinstance(actual, dict) and actual.keys() == wanted.keys(), complaint
        actual, wanted = [actual[key] for key in wanted], list(wanted.values())
    assert np.shape(actual) == np.shape(wanted), complaint
    assert np.all(abs(np.array(actual, float) - np.array(wanted, float)) <= within), complaint


def check(task: int) -> Callable[[Any], None]:
    """Runs a test at once. As in otter-grader, its parameters name the notebook's variables."""

    def run(test: Any) -> None:
        _tasks_passed.discard(str(task))
        try:
            test(*map(test.__globals__.get, inspect.signature(test).parameters))
        except Exception as error:
            print(f"Task {task} does not pass yet.")
            for frame in traceback.extract_tb(error.__traceback__)[1:]:
                if frame.name != "assert_close":
                    print(f"  in {frame.name}: {frame.line}")
            print(f"  {type(error).__name__}: {error}")
        else:
            _tasks_passed.add(str(task))
            print(f"Task {task} passes this check.")

    return run


def after(tasks: str, cell: str) -> None:
    """The magic `%%after 1 2`, which runs its cell only if those tasks have passed."""
    if waiting := [task for task in tasks.split() if task not in _tasks_passed]:
        print(f"Run this cell again once these tasks pass their checks: {', '.join(waiting)}.")
    else:
        _shell.run_cell(cell)


_shell.register_magic_function(after, "cell")
