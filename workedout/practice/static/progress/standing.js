/* global judgeAnswer, SavedAnswers */
/* exported Standing */
"use strict";

/**
 * Where a piece of work belongs. It has no page if the book has no place for it.
 * @typedef {{label: string, page?: PageTasks, anchor?: string}} Home
 */

/** How far a reader has come, worked out from the book's tasks and the saved entries. */
class Standing {
  /** @type {Map<string, Home>} By "question", "check", "problem" or "page", a space, and an id. */
  #homes = new Map();
  /** @type {Map<string, string>} By kind, a space, and name. */
  #texts;
  /** @type {Map<string, Entry[]>} By problem. */
  #practice = new Map();

  /** @param {PageTasks[]} pages @param {Entry[]} entries */
  constructor(pages, entries) {
    this.pages = pages;
    this.chapters = pages.filter((page) => page.questions.length + page.checks.length + page.problems.length);
    this.entries = entries;
    this.#texts = new Map(entries.map(({ kind, name, text }) => [`${kind} ${name}`, text]));
    for (const entry of entries) {
      const problem = Standing.problemOf(entry);
      if (!problem) continue;
      if (!this.#practice.has(problem)) this.#practice.set(problem, []);
      this.#practice.get(problem)?.push(entry);
    }
    for (const page of pages) {
      /** @type {(id: string, label: string, anchor: string) => unknown} */
      const add = (id, label, anchor) => this.#homes.set(id, { label, page, anchor });
      add(`page ${page.name}`, "", "");
      for (const { id, title } of page.checks) add(`check ${id}`, title, id);
      for (const { id, title } of page.problems) add(`problem ${id}`, title, `practice-${id}`);
      for (const { key, title } of page.questions) {
        add(`question ${key.id}`, title, `question-${key.id}`);
      }
    }
  }

  /** @param {Entry} entry */
  static problemOf({ name }) {
    return name.match(/^practice\/([^/]+)\//)?.[1];
  }

  /** @param {Entry} entry @returns {Home} */
  homeOf(entry) {
    const { kind, name } = entry;
    /** @type {(id: string, describe: (label: string) => string) => Home} */
    const home = (id, describe) => {
      const found = this.#homes.get(id);
      return found ? { ...found, label: describe(found.label) } : { label: name };
    };
    const [page] = name.split(/\.html|:/);
    const problem = Standing.problemOf(entry);
    if (problem) return home(`problem ${problem}`, (title) => `Practice: ${title}`);
    if (kind === "checked") return home(`check ${name}`, (title) => `${title}: code that passed`);
    if (kind === "edit") return home(`page ${page}`, () => "An edited cell");
    if (kind === "inputs") return home(`page ${page}`, () => "Your numbers");
    if (kind === "examples") return home(`page book/${page}`, () => "Your examples");
    const [id, otherAnswer] = name.split("@");
    return home(`question ${id}`, (title) => (otherAnswer ? `${title}, with other numbers` : title));
  }

  /** @param {Entry} entry */
  textInUse({ kind, name }) {
    return this.#texts.get(`${kind} ${name}`);
  }

  /** The answer under that name, unless it was copied. @param {string} name */
  #ownAnswer(name) {
    return this.#texts.has(`helped ${name}`) ? undefined : this.#texts.get(`answer ${name}`);
  }

  /** An answer is judged afresh, as it is in its box. @param {QuestionTask} question */
  isDone({ key, isGuess }) {
    const answer = this.#ownAnswer(key.id);
    const verdict = answer === undefined ? "" : judgeAnswer(answer, key).verdict;
    return verdict === "right" || (isGuess && verdict === "wrong");
  }

  /** @param {QuestionTask} question */
  isMissed(question) {
    const { id } = question.key;
    const isNoted = ["answer", "missed", "helped"].some((kind) => this.#texts.has(`${kind} ${id}`));
    const wasTried = isNoted || Standing.#isTry(this.#texts.get(`draft ${id}`));
    return wasTried && !question.isGuess && !this.isDone(question);
  }

  /** @param {string | undefined} draft */
  static #isTry(draft) {
    return SavedAnswers.isMiss(JSON.parse(draft ?? "null"));
  }

  /** @param {{id: string}} check */
  hasPassed({ id }) {
    return this.#texts.has(`checked ${id}`);
  }

  /**
   * Whether any of its variants is all the reader's own work.
   * A part's name ends with its letter, and the number of answers that the variant needs.
   * @param {ProblemTask} problem
   */
  isSolved({ id }) {
    const names = new Set((this.#practice.get(id) ?? []).map(({ name }) => name));
    const own = [...names].filter((name) => this.#ownAnswer(name) !== undefined);
    return own.some((name) => {
      const [, variant = name, needed = "1"] = name.match(/^(.+)-[a-z](\d)$/) ?? [];
      return own.filter((other) => other.startsWith(variant)).length >= Number(needed);
    });
  }

  /** @param {ProblemTask} problem */
  isUnsolved(problem) {
    const entries = this.#practice.get(problem.id) ?? [];
    const wasTried = entries.some(({ kind, text }) => kind !== "draft" || Standing.#isTry(text));
    return wasTried && !this.isSolved(problem);
  }

  /** The furthest of the chapters in which the reader has answered or tried anything. */
  #latestChapter() {
    const tries = this.entries.filter(({ kind }) => !["inputs", "examples", "place"].includes(kind));
    const begun = new Set(tries.map((entry) => this.homeOf(entry).page));
    return this.chapters.filter((page) => begun.has(page)).pop();
  }

  /** That chapter, the first of each kind of task in it that is untried, and the chapter after it. */
  next() {
    const page = this.#latestChapter();
    if (!page) return { following: this.chapters[0] };
    return {
      page,
      question: page.questions.find((q) => !(q.isGuess || this.isDone(q) || this.isMissed(q))),
      check: page.checks.find((check) => !this.hasPassed(check)),
      problem: page.problems.find((each) => !(this.isSolved(each) || this.isUnsolved(each))),
      following: this.chapters.at(this.chapters.indexOf(page) + 1),
    };
  }

  /**
   * Those that are not yet mended, with the commonest first. Each counts once in a variant.
   * `open` has the problems in which it has not been followed by a right answer.
   */
  misconceptions() {
    /** @type {Map<string, {name: string, times: number, problems: Set<string>, open: Set<string>}>} */
    const found = new Map();
    for (const entry of this.entries.filter(({ kind }) => kind === "mistake")) {
      const [, problem, hash, ...words] = entry.name.split("/");
      const name = words.join("/");
      const { times = 0, problems = new Set(), open = new Set() } = found.get(name) ?? {};
      const isMended = entry.text || this.#ownAnswer(`practice/${problem}/${hash}`) !== undefined;
      if (!isMended && this.#homes.has(`problem ${problem}`)) open.add(problem);
      found.set(name, { name, times: times + 1, problems: problems.add(problem), open });
    }
    return [...found.values()].filter(({ open }) => open.size).sort((a, b) => b.times - a.times);
  }
}
