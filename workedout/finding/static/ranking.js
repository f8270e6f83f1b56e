/* exported BookSearch */
/* global SearchFormulas, SearchWords */
"use strict";

/** Puts the book's places in order for a query. docs/search.md explains the order. */
const BookSearch = (() => {
  const { FORMULA, split, standard, stem, significant, subject, nearest } = SearchWords;
  const { compact, shape } = SearchFormulas;

  /** What it is worth that the query is a name of a place, by how closely the two agree. */
  const NAMED = {
    term: { letters: 960, words: 900, stems: 760, part: 450 },
    mention: { letters: 940, words: 880, stems: 740, part: 430 },
    slide: { letters: 920, words: 820, stems: 700, part: 370 },
    section: { letters: 800, words: 720, stems: 680, part: 400 },
    exercise: { letters: 790, words: 710, stems: 670, part: 360 },
  };
  const API = { code: 1000, exactCase: 780, plainWord: 345, lastPart: 330 };
  const SYMBOL = { same: 930, sameShape: 910 };
  const TEXT = { phrase: 260, passage: 180, scattered: 100, termInQuery: 120 };
  const IN_SOLUTION = 110; // the most that a solution starts from, so that the teaching comes first
  const SOME_WORDS = 60; // the most that a place scores with only some of the words
  const LONGEST_QUERY = 300;
  const QUOTING = ["term", "mention", "numbered", "symbol"]; // these are found by name alone
  const ASIDE = 40; // what a passage loses for being code, or in the API reference

  /** @param {string[]} words Spaces and hyphens make no difference to this. */
  const joined = (words) => words.map(standard).join("");

  /** @param {string} text */
  function asName(text) {
    const all = split(text);
    const words = significant(all);
    return {
      text: text.normalize("NFKD"),
      letters: [all.join(""), joined(all)],
      words: words.map(standard),
      stems: words.map(stem),
    };
  }

  /**
   * Unless it is a formula, a query is tried only on the places that share a key with it.
   * @type {(spellings: string[], words: string[]) => string[]}
   */
  const keysOf = (spellings, words) => [...spellings, words.join(""), `${words[0]?.slice(0, 3)}…`];

  /** @param {Place} place */
  function prepare(place) {
    const passages = place.passages.map(([anchor, text, isCode]) => {
      const words = split(text);
      const stems = words.map(stem);
      return { anchor, text, isCode, words, stems, phrase: ` ${stems.join(" ")} ` };
    });
    const names = place.names.map(asName);
    const stems = new Set([...names, ...passages].flatMap((each) => each.stems));
    const keys = [...stems, ...names.flatMap(({ letters, words }) => keysOf(letters, words))];
    if (place.kind === "symbol") keys.push(...place.names.map(compact).map(shape));
    return { place, names, passages, stems, keys };
  }

  /** @typedef {ReturnType<typeof prepare>} Entry */
  /** @typedef {Entry["passages"][number]} Passage */

  /** @param {string} text @param {string[]} all */
  function asQuery(text, all) {
    const words = subject(all);
    return {
      text,
      cased: text.normalize("NFKD").replace("^", ""),
      letters: [all.join(""), joined(all)],
      wordings: [joined(significant(all)), joined(words)],
      typedWords: words,
      words: words.map(standard),
      stems: [...new Set(words.map(stem))],
      symbols: SearchFormulas.typed(text),
      isFormula: SearchFormulas.isFormula(text),
      phrase: ` ${all.map(stem).join(" ")} `,
      isPhrase: all.length > 1,
    };
  }

  /** @typedef {ReturnType<typeof asQuery>} Query */

  /** @param {Entry} entry @param {Query} query */
  function nameScore({ place, names }, query) {
    if (place.kind === "api") return apiScore(place.names[0], query.text);
    if (place.kind === "solution") return 0;
    if (place.kind === "symbol") {
      const symbols = place.names.map(compact);
      if (symbols.includes(query.symbols)) return SYMBOL.same;
      return symbols.map(shape).includes(shape(query.symbols)) ? SYMBOL.sameShape : 0;
    }
    if (place.kind === "numbered") {
      const [word, number] = names[0].words;
      const asked = /^(?:\(|([a-z]{2,})\.? ?\(?)(\d+\.\d+)\)?$/.exec(query.text.toLowerCase());
      return asked?.[2] === number && word.startsWith(asked[1] ?? "eq") ? API.code : 0;
    }
    const worth = NAMED[place.kind];
    const scores = names.map((name, position) => {
      const tieBreak = Number(name.text === query.cased) * 2 + Number(position === 0);
      const isExact = name.letters.some((each) => query.letters.includes(each));
      if (isExact) return worth.letters + tieBreak;
      if (query.isFormula) return 0;
      const wording = query.wordings.indexOf(name.words.join(""));
      if (wording >= 0) return worth.words + tieBreak - 5 * wording;
      if (isShortened(name.words, query.words)) return worth.stems + tieBreak;
      const shared = query.stems.filter((each) => name.stems.includes(each)).length;
      if (shared === query.stems.length) {
        const share = shared / new Set(name.stems).size;
        const sameForm = query.words.every((word) =>
          name.words.some((other) => other.startsWith(word.slice(0, 7))),
        );
        return (share === 1 ? worth.stems : worth.part + 40 * share + 90 * +sameForm) + tieBreak;
      }
      if (place.kind !== "term" || shared < name.stems.length) return 0;
      // As in "probability mass function (PMF)".
      const isAllNames = query.stems.every((s) => names.some(({ stems }) => stems.includes(s)));
      return (isAllNames ? worth.part : TEXT.termInQuery) + (50 * shared) / query.stems.length;
    });
    return Math.max(...scores);
  }

  /** As "max likelihood" is, or "naive Bayesian". @param {string[]} a @param {string[]} b */
  function isShortened(a, b) {
    const begins = (/** @type {string} */ long, /** @type {string} */ short) =>
      long === short || (/^\D{3}/.test(short) && long.startsWith(short));
    if (a.length < 2 || a.length !== b.length) return false;
    return a.every((word, n) => begins(word, b[n]) || begins(b[n], word));
  }

  /** @param {string} name Such as `bayescore.Belief.update`. @param {string} typed */
  function apiScore(name, typed) {
    const path = typed.replace(/^`|`$/g, "").replace(/\(.*/, "").replace(/^(bc)?\./, "");
    const isCode = path !== typed || /[._]|[a-z][A-Z]/.test(path);
    const endsWith = (/** @type {string} */ end) =>
      `.${name.toLowerCase()}`.endsWith(`.${end.toLowerCase()}`);
    if (!endsWith(path)) {
      return /^[\w.]+$/.test(path) && endsWith(path.replace(/.*\./, "")) ? API.lastPart : 0;
    }
    const sameCase = name.endsWith(path);
    // Many classes share Belief's methods, and it is where they are explained.
    const isMain = name.startsWith("bayescore.Belief.");
    const tieBreak = Number(sameCase) * 5 - name.split(".").length + Number(isMain) / 2;
    if (isCode) return API.code + tieBreak;
    return (sameCase && /^[A-Z]/.test(path) ? API.exactCase : API.plainWord) + tieBreak;
  }

  /** @param {Place} place @param {Passage} passage @param {number} score */
  function discounted({ kind }, { isCode }, score) {
    if (kind === "solution") return Math.max(0, Math.min(score - ASIDE, IN_SOLUTION));
    return isCode || kind === "api" ? Math.max(0, score - ASIDE) : score;
  }

  /** The first passage that has the formula. @param {Entry} entry @param {Query} query */
  function passageWithFormula({ place, passages }, { symbols }) {
    const hasIt = (/** @type {Passage} */ { text }) =>
      text.split(FORMULA).some((part, n) => n % 2 && compact(part).includes(symbols));
    const passage = QUOTING.includes(place.kind) ? undefined : passages.find(hasIt);
    if (!passage) return { score: 0, passage: passages[0] };
    return { score: discounted(place, passage, TEXT.phrase), passage };
  }

  /**
   * The passage that answers best, and its score.
   * @param {Entry} entry @param {Query} query @param {Map<string, number>} rarity Of each stem.
   */
  function bestPassage({ place, passages, stems }, query, rarity) {
    const weigh = (/** @type {string[]} */ some) =>
      some.reduce((sum, each) => sum + (rarity.get(each) ?? 0), 0);
    const inPlace = query.stems.filter((each) => stems.has(each));
    let best = { score: 0, passage: passages[0] };
    if (!inPlace.length || QUOTING.includes(place.kind)) return best;
    const spread = passages.filter((each) => inPlace.some((s) => each.stems.includes(s))).length;
    for (const passage of passages) {
      const found = inPlace.filter((each) => passage.stems.includes(each));
      if (!found.length) continue;
      let score = inPlace.length === query.stems.length ? TEXT.scattered : 0;
      if (found.length === query.stems.length) score = TEXT.passage;
      if (query.isPhrase && passage.phrase.includes(query.phrase)) score = TEXT.phrase;
      score = discounted(place, passage, score);
      const uses = passage.stems.filter((each) => found.includes(each)).length;
      score += (30 * weigh(found)) / weigh(query.stems) + Math.log(uses) + 4 * Math.log(spread);
      if (passage.words.some((word) => query.words.includes(standard(word)))) score += 10;
      if (score > best.score) best = { score, passage };
    }
    return best;
  }

  /**
   * How much of the query a place has, where its name does not answer it.
   * @param {Entry} entry @param {Passage | undefined} passage @param {Query} query
   */
  function coverage({ place, names, stems }, passage, query) {
    const has = QUOTING.includes(place.kind) ? new Set(names.flatMap((name) => name.stems)) : stems;
    const lacks = [...new Set(query.typedWords)].filter((word) => !has.has(stem(word)));
    const isTogether = query.stems.length === 1 || !!passage?.phrase.includes(query.phrase);
    return { lacks, isWhole: !lacks.length && isTogether };
  }

  /** @param {Place[]} places */
  function over(places) {
    const entries = places.map(prepare);
    /** @type {Map<string, Set<Entry>>} */
    const byKey = new Map();
    for (const entry of entries) {
      for (const key of entry.keys) byKey.set(key, (byKey.get(key) ?? new Set()).add(entry));
    }
    const withKey = (/** @type {string} */ key) => [...(byKey.get(key) ?? [])];
    const withStem = (/** @type {string} */ s) => withKey(s).filter(({ stems }) => stems.has(s));

    /** @param {Query} query */
    function candidates({ isFormula, letters, wordings, words, stems, phrase, symbols }) {
      if (isFormula) return entries;
      const keys = [...keysOf([...letters, ...wordings], words), ...stems, shape(symbols)];
      keys.push(phrase.trim().replace(/.* /, "")); // a method may be called "where" or "between"
      const found = new Set(keys.flatMap(withKey));
      return entries.filter((entry) => found.has(entry));
    }

    /** @type {Map<string, number>} */
    const weights = new Map();

    /** Every word, weighted towards those in the names of terms. */
    function vocabulary() {
      if (weights.size) return weights;
      for (const { kind, names, passages } of places) {
        const weight = kind === "term" ? 100 : 1;
        const texts = [...names, ...(kind === "term" ? [] : passages.map(([, text]) => text))];
        for (const word of texts.flatMap(split)) {
          weights.set(word, (weights.get(word) ?? 0) + weight);
        }
      }
      return weights;
    }

    /**
     * @param {Entry} entry @param {string} url @param {Passage} [passage]
     * @returns {Omit<SearchResult, "lacks" | "isWhole">}
     */
    function result({ place }, url, passage) {
      const { kind, names, where } = place;
      const [text, isCode] = [passage?.text ?? "", passage?.isCode ?? false];
      if (kind !== "slide") return { kind, url, title: names[0], where, text, isCode };
      const page = url.split("#")[0];
      const onPage = places.filter((p) => p.kind === "section" && p.url.startsWith(`${page}#`));
      const section = onPage.find((each) => each.url === url) ?? onPage[0];
      const lands = [...new Set([section?.where, section?.names[0]])].join(" › ");
      const opening = section?.passages.find(([, , isCode]) => !isCode)?.[1] ?? "";
      return { kind, url, title: names[0], where: `${where} → ${lands}`, text: opening, isCode };
    }

    /** The places that match, best first. @param {Query} query */
    function rank(query) {
      const rarity = new Map(
        query.stems.map((s) => [s, Math.log(1 + places.length / (withStem(s).length || 1))]),
      );
      const matches = candidates(query).flatMap((entry) => {
        const named = nameScore(entry, query);
        const { score, passage } = query.isFormula
          ? passageWithFormula(entry, query)
          : bestPassage(entry, query, rarity);
        if (named <= 0 && score <= 0) return [];
        const { url } = entry.place;
        const passageUrl = passage ? url.replace(/#.*/, `#${passage.anchor}`) : url;
        const landing = named >= score ? url : passageUrl;
        const isWhole = query.isFormula || named >= API.lastPart;
        const covers = isWhole ? { lacks: [], isWhole } : coverage(entry, passage, query);
        return { entry, passage, passageUrl, covers, url: landing, score: Math.max(named, score) };
      });
      matches.sort((a, b) => b.score - a.score);
      // Places with only some of the words are a last resort.
      const least = matches[0]?.score > SOME_WORDS ? SOME_WORDS : 0;
      return matches.filter(({ score }) => score > least);
    }

    /** A definition's paragraph is not listed again. @param {ReturnType<typeof rank>} matches */
    function results(matches) {
      const seen = new Set();
      return matches.flatMap(({ entry, passage, passageUrl, covers, url }) => {
        if (seen.has(url) || seen.has(entry)) return [];
        seen.add(url).add(passageUrl).add(entry);
        return { ...result(entry, url, passage), ...covers };
      });
    }

    /** @param {string[]} words */
    const unknown = (words) => subject(words).filter((word) => !withStem(stem(word)).length);

    /**
     * The term that these words nearly spell, as "Monte Hall" does, or else the words themselves.
     * @param {string[]} words
     */
    function misremembered(words) {
      const terms = places.filter(({ kind }) => kind === "term").flatMap(({ names }) => names);
      const isNear = (/** @type {string[]} */ name) =>
        name.length === words.length &&
        name.some((word, n) => word === words[n]) &&
        name.every((word, n) => nearest(words[n], new Map([[word, 1]])) === word);
      return terms.map(split).find(isNear) ?? words;
    }

    /**
     * `corrected` is what was looked for, if that was something else, and `missing` has the words
     * that the book never uses. `stems` are those to pick out in an excerpt.
     * @param {string} typed
     */
    function search(typed) {
      const text = typed.trim().slice(0, LONGEST_QUERY);
      let words = split(text);
      let [query, corrected] = [asQuery(text, words), ""];
      if (!words.length && !query.isFormula) {
        return { results: [], corrected, missing: [], stems: [] };
      }
      let matches = rank(query);
      const isNamed = () => query.isFormula || matches[0]?.score >= API.lastPart;
      const strange = unknown(words);
      if (!isNamed() && (strange.length || matches[0]?.score <= SOME_WORDS)) {
        const known = vocabulary();
        const meant = strange.length
          ? words.map((word) => (strange.includes(word) ? nearest(word, known) : word))
          : misremembered(words);
        if (meant.join() !== words.join()) {
          corrected = meant.join(/^\w+_\w+$/.test(text) ? "_" : " ");
          [words, query] = [meant, asQuery(corrected, meant)];
          matches = rank(query);
        }
      }
      const stems = query.isFormula ? [] : [...query.stems];
      // The book may seldom use the name that was typed, so its own name's places follow.
      if (matches[0]?.entry.place.kind === "term" && matches[0].score >= NAMED.term.stems) {
        const [name] = matches[0].entry.place.names;
        const ownName = asQuery(name, split(name));
        matches = [...matches, ...rank(ownName).filter(({ score }) => score >= TEXT.passage)];
        stems.push(...ownName.stems);
      }
      const missing = isNamed() ? [] : unknown(words);
      return { results: results(matches), corrected, missing, stems };
    }

    return search;
  }

  return { over };
})();
