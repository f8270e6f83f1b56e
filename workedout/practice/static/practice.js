/* global AnswerBox, Dom, SavedAnswers, SavedWork */
"use strict";

// Gives each practice problem an answer box, and other variants on request.
(() => {
  /**
   * As workedout/practice/variants.py writes it. A mistake is a misconception's name, and the reply.
   * All but that name are the book's own HTML.
   * A part that asks for sentences has no key, and a problem's only part no question of its own.
   * @typedef {{id: string, key: NumberKey | ChoiceKey | null, question: string, solution: string, mistakes: [string, string][]}} Part
   * @typedef {{id: string, question: string, parts: Part[]}} Variant
   */

  const { element, button } = Dom;

  /** @type {(className: string, innerHTML: string) => HTMLElement} */
  const block = (className, innerHTML) => Object.assign(element("div"), { className, innerHTML });

  /** @param {Variant} variant */
  const answersTo = ({ parts }) => parts.flatMap(({ id, key }) => (key ? SavedAnswers.get(id) : []));

  /** @param {Variant} variant */
  const isSolved = (variant) => answersTo(variant).every(({ answer }) => answer !== null);

  /** @param {Variant} variant */
  const isOwn = (variant) => isSolved(variant) && !answersTo(variant).some((each) => each.isHelped);

  /** What an answer box expects to find. @param {Part} part @param {HTMLElement} prompt */
  function markUp({ key, mistakes, solution }, prompt) {
    const replies = mistakes.map(([, reply]) => block("question-mistake", reply));
    const store = element("div", { class: "question-replies", hidden: "" }, ...replies);
    store.dataset.key = JSON.stringify(key);
    const summary = element("summary", {}, key ? "Worked solution" : "Compare with a good answer");
    const worked = element("details", { class: "question-hint" }, summary, block("", solution));
    const feedback = element("div", { class: "question-feedback" }, worked, store);
    return element("div", { class: "practice-part" }, prompt, feedback);
  }

  /** Nothing marks sentences here, but they are kept. @param {Element} holder @param {string} id */
  function writingBox(holder, id) {
    const area = element("textarea", { rows: "4" });
    const catchUp = () => (area.value = SavedAnswers.get(id).draft?.text ?? area.value);
    area.addEventListener("input", () => {
      SavedAnswers.setDraft(id, area.value ? { text: area.value, stage: "typed" } : null);
    });
    holder.lastElementChild?.before(element("label", { class: "practice-writing" }, "Your answer", area));
    catchUp();
    return { catchUp };
  }

  /** @type {(old: Element, shown: Element) => void} */
  function swap(old, shown) {
    const mathJax = Reflect.get(window, "MathJax");
    mathJax?.typesetClear?.([old]);
    old.replaceWith(shown);
    if (!mathJax?.startup?.promise) return; // When it starts, it will find the formulas itself.
    // It must have one job at a time, or a command whose extension is on its way is left undefined.
    const typeset = () => shown.isConnected && mathJax.typesetPromise([shown]);
    mathJax.startup.promise = mathJax.startup.promise.then(typeset, typeset);
  }

  class Problem {
    /** @type {{catchUp: () => unknown}[]} */
    boxes = [];
    index = 0;
    tally = element("span", { class: "question-precision" });
    back = button("question-quiet", "Previous", () => this.go(this.index - 1));

    /** @param {Element} holder */
    constructor(holder) {
      this.id = holder.id.replace(/^practice-/, "");
      /** @type {Variant[]} */
      this.variants = JSON.parse(holder.querySelector("script")?.textContent ?? "");
      this.shown = /** @type {Element} */ (holder.querySelector(".practice-variant"));
      const another = button("", "Another like this", () => this.go(this.next()));
      another.hidden = this.variants.length < 2;
      const row = [another, this.back, this.tally];
      this.shown.after(element("div", { class: "question-buttons practice-buttons" }, ...row));
      const place = SavedWork.get("place", this.id);
      this.show(Math.max(0, this.variants.findIndex(({ id }) => id === place)));
    }

    /** The next that is not solved, or if there is none, simply the next. */
    next() {
      const later = this.variants.map((_, step) => (this.index + 1 + step) % this.variants.length);
      return later.slice(0, -1).find((index) => !isSolved(this.variants[index])) ?? later[0];
    }

    /** @param {number} index */
    go(index) {
      this.show(index);
      SavedWork.set("place", this.id, this.variants[index].id);
      // A screen reader then reads the new question, and Tab leads to its box.
      /** @type {HTMLElement} */ (this.shown.querySelector(".question-prompt")).focus();
    }

    /** @param {number} index */
    show(index) {
      const [old, variant] = [this.shown, this.variants[index]];
      this.index = index;
      this.back.hidden = index === 0;
      const shared = Object.assign(block("question-prompt", variant.question), { tabIndex: -1 });
      const holders = variant.parts.map((part) =>
        markUp(part, part.question ? block("question-prompt", part.question) : shared),
      );
      const opening = shared.parentNode ? [] : [shared];
      swap(old, (this.shown = element("div", { class: "practice-variant" }, ...opening, ...holders)));
      this.boxes = variant.parts.map((part, n) =>
        part.key ? this.answerBox(holders[n], variant, part) : writingBox(holders[n], part.id),
      );
    }

    /** @param {Element} holder @param {Variant} variant @param {Part} part */
    answerBox(holder, variant, { id, mistakes }) {
      /** @param {Judgement} judgement */
      const note = ({ verdict, mistake }) => {
        if (mistake !== undefined) SavedWork.set("mistake", `${id}/${mistakes[mistake][0]}`, "");
        if (verdict === "right" && isOwn(variant)) this.mendMistakes();
        this.count();
      };
      const box = new AnswerBox(holder, () => this.count(), note);
      box.restore();
      holder.querySelector("details")?.addEventListener("toggle", () => box.noteHelp());
      return box;
    }

    mendMistakes() {
      for (const { name } of SavedWork.all("mistake")) {
        if (name.startsWith(`practice/${this.id}/`)) SavedWork.set("mistake", name, "mended");
      }
    }

    count() {
      const solved = this.variants.filter(isOwn).length;
      const howMany = solved === this.variants.length ? `all ${solved}` : solved;
      this.tally.textContent = solved ? `You have solved ${howMany}.` : "";
    }

    /** Each tab stays on its own variant, as the reader may be halfway through it on paper. */
    catchUp() {
      for (const box of this.boxes) box.catchUp();
      this.count();
    }
  }

  for (const holder of document.querySelectorAll(".practice-problem")) {
    const problem = new Problem(holder);
    SavedWork.watch(() => problem.catchUp());
  }
})();
