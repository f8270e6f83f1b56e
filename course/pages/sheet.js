/* global Readings, TypedNumber */
/* exported startSheet */
"use strict";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Box */

/** A sheet says how each entry is read, keeps it in the browser, and saves the file to hand in. */
function startSheet() {
  const find = (/** @type {string} */ selector) =>
    /** @type {HTMLElement} */ (document.querySelector(selector));
  const [button, saved, unkept] = ["button", "#saved", "#unkept"].map(find);
  const boxes = /** @type {Box[]} */ ([...document.querySelectorAll("[data-problem]")]);
  const heading = JSON.parse(button.dataset.heading ?? "");

  /** `maxlength` would cut pasted text short in silence. @param {Pick<Box, "value" | "dataset">} box */
  const isTooLong = ({ value, dataset }) => value.length > Number(dataset.longest);

  /**
   * The page has no answers, so this goes only by the form that is asked for.
   * @param {Box} box
   * @returns {{message: string, isDoubtful?: boolean}}
   */
  function readingOf({ value, dataset }) {
    if (isTooLong({ value, dataset })) {
      return { message: `This has ${value.length} characters. The limit is ${dataset.longest}.`, isDoubtful: true };
    }
    if (!value.trim() || !dataset.form) return { message: "" };
    const key = JSON.parse(dataset.form);
    try {
      return describe(Readings.of(value, key).map((each) => each.map(TypedNumber.read)), key);
    } catch (error) {
      if (!(error instanceof TypedNumber.Unreadable)) throw error;
      return { message: `This cannot be read as a number. ${error.message}`, isDoubtful: true };
    }
  }

  /**
   * @param {ReturnType<typeof TypedNumber.read>[][]} statements Each has one reading or more.
   * @param {{figures: number, probability: boolean}} key
   */
  function describe(statements, { figures, probability }) {
    const shown = (/** @type {{value: number}[]} */ numbers) => [
      ...new Set(numbers.map(({ value }) => Number(value.toPrecision(12)))),
    ];
    const numbers = statements.flat();
    if (statements.some((readings) => shown(readings).length > 1)) {
      const meanings = shown(numbers).join(" or ");
      return { message: `This could mean ${meanings}. Type the one you mean.`, isDoubtful: true };
    }
    const stray = numbers.find(({ value }) => probability && (value < 0 || value > 1));
    if (stray) {
      const isBarePercentage = stray.value > 1 && stray.value <= 100 && !stray.isPercentage;
      const advice = isBarePercentage ? ` If you mean ${shown([stray])}%, add the % sign.` : "";
      return { message: `A probability lies between 0 and 1.${advice}`, isDoubtful: true };
    }
    const doubts = [
      shown(numbers).length > 1 && "Each must be right, so it is safer to give one.",
      numbers.some((number) => number.figures < figures) &&
        `Unless it is exact, give at least ${figures} significant figures.`,
    ];
    const sentences = [`Read as ${shown(numbers).join(" and ")}.`, ...doubts.filter(Boolean)];
    return { message: sentences.join(" ") };
  }

  /** @param {Box} box */
  function showReading(box, { message, isDoubtful = false } = readingOf(box)) {
    const line = /** @type {Element} */ (box.closest(".answer")?.querySelector(".reading"));
    line.textContent = message;
    line.classList.toggle("doubtful", isDoubtful);
  }

  /** Each answer has an entry of its own, so that no tab writes back an old copy of the rest. */
  const entryOf = (/** @type {Box} */ { dataset }) =>
    `bayes-book:homework:v1:${heading.code}:${dataset.problem}:${dataset.fingerprint}`;

  /** Storage may be blocked or full. @param {() => void} use */
  function withStorage(use) {
    try {
      use();
    } catch {
      unkept.hidden = false;
    }
  }

  /** @type {Map<Box, string | null>} What storage held when last read or written. */
  const seen = new Map();

  /** Takes up what is new in storage. Text that could not be stored is left alone. */
  function catchUp() {
    for (const box of boxes) {
      const text = localStorage.getItem(entryOf(box));
      if (text === null || text === seen.get(box)) continue;
      seen.set(box, text);
      box.value = text;
      showReading(box);
      noteChange();
    }
  }

  function noteChange() {
    if (saved.textContent) saved.textContent = "Your answers have changed. Press Save again.";
  }

  /** @param {Box} box */
  function keep(box) {
    withStorage(() => {
      localStorage.setItem(entryOf(box), box.value);
      seen.set(box, box.value);
    });
    // Half a fraction is no mistake, so complaints wait until the box is left.
    const reading = readingOf(box);
    showReading(box, reading.isDoubtful ? { message: "" } : reading);
    noteChange();
  }

  /** @type {(what: string, test: (box: Box) => unknown) => string} */
  function listed(what, test) {
    const numbers = boxes.filter(test).map(({ dataset }) => dataset.number);
    return numbers.length ? ` ${what}: ${numbers.join(", ")}.` : "";
  }

  /** The doubtful entries that the student has been asked about. */
  let queried = "";

  function save() {
    if (boxes.some(isTooLong)) {
      saved.textContent = `Nothing is saved yet.${listed("Answers to shorten", isTooLong)}`;
      return;
    }
    const isDoubtful = (/** @type {Box} */ box) => readingOf(box).isDoubtful;
    const doubts = listed("Answers to look at again", isDoubtful);
    const entries = JSON.stringify(boxes.filter(isDoubtful).map(({ value }) => value));
    if (doubts && entries !== queried) {
      queried = entries;
      saved.textContent = `Nothing is saved yet.${doubts} To keep them as they are, press Save again.`;
      return;
    }
    const answers = Object.fromEntries(
      boxes.map(({ value, dataset }) => [
        dataset.problem,
        { fingerprint: dataset.fingerprint, typed: value },
      ]),
    );
    const text = JSON.stringify({ ...heading, answers }, null, 2);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    link.download = button.dataset.file ?? "";
    link.click();
    saved.textContent =
      `Hand in ${link.download}, from your downloads.` +
      listed("Problems left blank", (box) => !box.value.trim()) +
      doubts;
  }

  for (const box of boxes) {
    box.addEventListener("input", () => keep(box));
    box.addEventListener("blur", () => showReading(box));
    box.addEventListener("keydown", (event) => "key" in event && event.key === "Enter" && showReading(box));
  }
  // A complaint that appeared as the box lost focus could push the button from under the pointer.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => {
    for (const box of boxes) showReading(box);
    save();
  });
  for (const event of ["storage", "pageshow", "focus"]) {
    addEventListener(event, () => withStorage(catchUp));
  }
  // Otherwise at pageshow. In a file's first moments, Chromium may give it storage that keeps nothing.
  if (document.readyState === "complete") withStorage(catchUp);
  document.getElementById("cannot-start")?.remove();
}

if (document.querySelector("[data-heading]")) startSheet();
