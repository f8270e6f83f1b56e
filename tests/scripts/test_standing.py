"""What counts as done, what is worth another try, and what comes next."""

import pytest

from tests.support.node import judging
from tests.support.storage import BROWSER


def chapter(name):
    key = {"id": name, "answer": 7, "figures": 0, "mistakes": []}
    tasks = {"questions": [{"key": key, "isGuess": False}], "checks": [{"id": f"{name}-code"}]}
    return {"name": name, "problems": [{"id": f"{name}-drill"}], **tasks}


PAGES = [{"name": "front", "questions": [], "checks": [], "problems": []}, *map(chapter, "ab")]
AFTER = f"""(pages, stored, steps) => {{
  const {{ SavedAnswers, Standing, WorkFile, Date }} = ({BROWSER})("/", stored, 99);
  const actions = {{
    miss: () => SavedAnswers.setDraft("a", {{ text: "65", stage: "checked" }}),
    blank: () => SavedAnswers.setDraft("a", {{ text: " ", stage: "checked" }}),
    type: () => SavedAnswers.setDraft("a", {{ text: "6", stage: "typed" }}),
    look: () => SavedAnswers.noteHelp("a"),
    answer: () => SavedAnswers.setAnswer("a", "7"),
    clear: () => SavedAnswers.setAnswer("a", null),
    wait: () => Date.time += 61 * 60 * 1000,
  }};
  for (const step of steps) actions[step]();
  const standing = new Standing(pages, WorkFile.inUse()), [asked] = pages[1].questions;
  const {{ question, check, problem, following }} = standing.next();
  return {{
    state: standing.isDone(asked) ? "done" : standing.isMissed(asked) ? "missed" : "untried",
    unsolved: pages[1].problems.filter((each) => standing.isUnsolved(each)).length,
    next: [question?.key.id, check?.id, problem?.id, following?.name].filter(Boolean),
    mistakes: standing.misconceptions().map((each) => [each.name, each.times, each.problems.size]),
  }};
}}"""


@pytest.fixture(scope="module")
def after():
    def keyed(stored):
        return {f"bayes-book:{name.replace(' ', ':v1:/:', 1)}": stored[name] for name in stored}

    with judging() as call:
        yield lambda steps="", stored=(): call(AFTER, PAGES, keyed(stored), steps.split())


@pytest.mark.parametrize(
    ("steps", "state"),
    [
        ("type", "untried"),
        ("blank type", "untried"),
        ("miss", "missed"),
        ("miss type", "missed"),
        ("miss clear", "missed"),
        ("miss type answer", "done"),
        ("miss type answer clear", "untried"),
        ("look answer", "missed"),
        ("look answer clear answer", "missed"),
        ("look answer wait answer", "missed"),
        ("look answer wait clear answer", "done"),
        ("look wait answer", "done"),
    ],
)
def test_a_question_stays_missed_until_the_reader_answers_it_alone(after, steps, state):
    assert after(steps)["state"] == state


def test_a_stored_draft_whose_answer_was_shown_is_a_miss(after):
    assert after("type", {"draft a": '{"text": "65", "stage": "revealed"}'})["state"] == "missed"


@pytest.mark.parametrize(
    ("done", "steps"),
    [
        ([], ["a"]),
        (["answer a"], ["a-code", "a-drill", "b"]),
        (["answer a", "checked a-code", "answer practice/a-drill/1"], ["b"]),
        (["answer a", "checked b-code"], ["b", "b-drill"]),
    ],
)
def test_what_comes_next(after, done, steps):
    assert after(stored=dict.fromkeys(done, "7"))["next"] == steps


@pytest.mark.parametrize(("parts", "unsolved"), [("1-a2", 1), ("1-a2 2-b2", 1), ("1-a2 1-b2", 0)])
def test_a_problem_in_parts_needs_all_of_one_variants_answers(after, parts, unsolved):
    stored = {f"answer practice/a-drill/{part}": "7" for part in parts.split()}
    assert after(stored=stored)["unsolved"] == unsolved


def test_a_mistake_is_counted_by_variant_and_problem_until_it_is_mended(after):
    first, second = (f"mistake practice/a-drill/{variant}/Either/or" for variant in "12")
    assert after(stored={first: "", second: ""})["mistakes"] == [["Either/or", 2, 1]]
    assert after(stored={first: "mended", second: "mended"})["mistakes"] == []
    assert after(stored={first: "", "answer practice/a-drill/1": "7"})["mistakes"] == []
