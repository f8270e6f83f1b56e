/* global Settling */
// Starts reveal.js, fits what is wide, and shares the keys with an explorable.
(() => {
  const { Reveal, RevealNotes, MathJax } = /** @type {any} */ (window);
  const [HEIGHT, NARROWEST, WIDEST] = [768, 1024, 1366];
  const COLUMN = 904; // of the narrowest slide, which is also the one that is printed
  const SPARE = 20; // for an explorable's note, which may gain a line

  /** A slide takes the screen's shape, from 4:3 to 16:9. */
  const width = () =>
    Math.round(Math.min(WIDEST, Math.max(NARROWEST, (HEIGHT * innerWidth) / innerHeight)));
  const frame = () => new Promise(requestAnimationFrame);
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

  /** Formulas and code cannot wrap, so they shrink. @param {HTMLElement[]} blocks */
  function fit(blocks) {
    const widths = blocks.map((block) => block.scrollWidth);
    blocks.forEach((block, i) => {
      if (widths[i] > COLUMN) block.style.setProperty("--fit", String((COLUMN - 8) / widths[i]));
    });
  }

  /** Lays it out at the width that can be magnified most. @param {HTMLElement} root */
  function magnify(root) {
    const { clientWidth, clientHeight } = /** @type {HTMLElement} */ (root.parentElement);
    let best = { across: 0, scale: 0 };
    for (let across = 640; clientWidth / across >= best.scale; across += 20) {
      root.style.setProperty("--width", `${across}px`);
      const scale = Math.min(clientWidth / across, clientHeight / (root.offsetHeight + SPARE));
      if (!scale) return;
      if (scale >= best.scale) best = { across, scale };
    }
    root.style.setProperty("--width", `${best.across}px`);
    root.style.setProperty("--scale", String(best.scale));
    root.style.left = `${(clientWidth - best.across * best.scale) / 2}px`;
  }

  /** A clicker sends the page keys, which must turn the slide even from a slider. @param {KeyboardEvent} event */
  function leaveControl(event) {
    const { key, target } = event;
    const isControl = target instanceof HTMLElement && target.closest(".explorable");
    if (!isControl || !["PageDown", "PageUp", "Escape"].includes(key)) return;
    target.blur();
    event.preventDefault();
    if (key === "Escape") event.stopPropagation();
  }

  async function start() {
    await Reveal.initialize({
      width: width(),
      height: HEIGHT,
      margin: 0,
      maxScale: 10,
      center: false,
      display: "flex",
      hash: true,
      controlsTutorial: false,
      navigationMode: "linear",
      transition: "none",
      backgroundTransition: "none",
      scrollActivationWidth: null,
      plugins: [RevealNotes],
      keyboardCondition: (/** @type {KeyboardEvent} */ { key, target }) =>
        !(key === " " && target instanceof Element && target.closest(".explorable")),
    });
    addEventListener("keydown", leaveControl, { capture: true });
    addEventListener("resize", () => Reveal.configure({ width: width() }));

    await MathJax.startup.promise;
    await frame().then(frame); // Only a layout asks for the fonts.
    await document.fonts.ready;
    fit(all(".fitted"));
    while (all(".explorable[aria-busy=true]").length) await frame();
    for (const root of all(".explorable-figure > .explorable")) {
      new ResizeObserver(() => magnify(root)).observe(/** @type {Element} */ (root.parentElement));
    }
  }

  Settling.waitFor(start());
})();
