"""Runs the answer boxes' own JavaScript, so that marking cannot drift from the book."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from workedout import script

from .text import InputError

NUMBER_READERS = [script(f"questions/{n}.js") for n in ("notation", "typed-number", "readings")]

READ = """json => {
  const [text, key] = JSON.parse(json);
  try {
    return JSON.stringify(Readings.of(text, key)[0].map((each) => TypedNumber.read(each).value));
  } catch (error) {
    if (error instanceof TypedNumber.Unreadable) return "[]";
    throw error;
  }
}"""


@dataclass(frozen=True)
class Judgement:
    """As judge.js gives it. Marking adds the verdicts from "blank" on."""

    verdict: Literal["right", "wrong", "unclear", "blank", "carried", "written"]
    message: str = ""
    mistake: int | None = None


class Judge:
    def __init__(self) -> None:
        try:
            import quickjs  # some computers must compile it, so nothing else asks for it
        except ImportError:
            raise InputError(
                "Marking needs one more package. Run `pip install -r requirements-marking.txt`."
            ) from None
        self._engine = quickjs.Context()
        for path in [*NUMBER_READERS, script("questions/judge.js")]:
            self._engine.eval(path.read_text(encoding="utf-8"))
        self._judge = self._engine.eval("json => JSON.stringify(judgeAnswer(...JSON.parse(json)))")
        self._read = self._engine.eval(READ)

    def __call__(self, typed: str, key: dict[str, Any]) -> Judgement:
        return Judgement(**json.loads(self._judge(json.dumps([typed, key]))))

    def value(self, typed: str, key: dict[str, Any]) -> float | str | None:
        """What was chosen, or the reading of a number that is nearest to the answer."""
        if "choices" in key:
            return typed if typed in key["choices"] else None
        readings = json.loads(self._read(json.dumps([typed, key]))) if typed else []
        numbers = [float(each) for each in readings if each is not None]
        return min(numbers, key=lambda each: abs(each - key["answer"]), default=None)
