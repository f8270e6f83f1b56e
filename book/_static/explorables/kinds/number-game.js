/* global Explorables, ExplorableDom, ExplorableText, NumberGameInput, NumberGameInference, NumberGameBoard */
Explorables.define(
  "number-game",
  /** @param {Explorable.Kit<{examples: number[], spaces: Record<string, NumberGameSpace>}, never>} kit */
  ({ data, controls, header, footer, panel, current, set }) => {
    const { element, button } = ExplorableDom;
    const { count, ticks } = ExplorableText;
    const { NUMBERS } = NumberGameInference;
    const PRESETS = [[16], [16, 8, 2, 64], [16, 23, 19, 20], [60, 80, 10, 30], [60, 52, 57, 55]];
    const { id } = /** @type {HTMLElement} */ (header.closest(".explorable"));
    const address = NumberGameInput.readAddress(controls);
    let linked = "";

    const field = element("input", {
      id: `${id}-examples`,
      type: "text",
      autocomplete: "off",
      spellcheck: "false",
      placeholder: "16, 8, 2, 64",
      "aria-describedby": `${id}-problem`,
    });
    const problem = element(
      "p",
      { id: `${id}-problem`, class: "explorable-problem", role: "alert" },
      address.fault,
    );
    const link = element("a", {}, "Link to this game");
    const grid = NumberGameBoard.grid((number) => {
      /** @type {number[]} */
      const examples = current().examples;
      const others = examples.filter((other) => other !== number);
      choose(examples.includes(number) ? others : [...others, number]);
    });
    const table = NumberGameBoard.table(grid.outline);

    /** Put a list in the box, as if it had been typed. @param {number[]} chosen */
    function choose(chosen) {
      field.value = chosen.join(", ");
      readField();
    }

    /** Bad text stays in the box to be mended, and the last good examples stay on the board. */
    function readField() {
      const read = NumberGameInput.parse(field.value);
      problem.textContent = typeof read === "string" ? read : "";
      field.setAttribute("aria-invalid", String(typeof read === "string"));
      if (typeof read !== "string") set({ examples: read });
    }

    /** @param {string} title @param {HTMLElement} content */
    const titled = (title, content) =>
      element("div", {}, element("div", { class: "explorable-title" }, title), content);

    field.value = (address.state.examples ?? data.examples).join(", ");
    field.addEventListener("input", readField);
    header.append(
      element(
        "div",
        { class: "explorable-row" },
        element("label", { for: field.id }, "Examples"),
        field,
        button("Clear", () => choose([])),
      ),
      element(
        "div",
        { class: "explorable-row number-game-presets" },
        "Try",
        ...PRESETS.map((preset) => button(preset.join(", "), () => choose(preset))),
      ),
      problem,
    );
    header.after(panel);
    footer.append(
      element(
        "div",
        { class: "number-game-board" },
        titled("Pick numbers as examples", grid.root),
        titled("Leading concepts", table.root),
      ),
      element(
        "p",
        { class: "number-game-help" },
        "Each square fills with its chance of being in the concept. Point at a concept to outline its numbers.",
      ),
      element("p", { class: "number-game-help" }, link),
    );

    return {
      start: { examples: data.examples },
      opening: address.state,
      onReset: () => choose(data.examples),
      view(state) {
        const { total, ranked, tied, membership } = NumberGameInference.infer(
          data.spaces[state.space],
          state,
        );
        grid.show(membership, state.examples);
        table.show(ranked);
        link.href = NumberGameInput.link(state, id).href;
        // Merely opening the chapter leaves its address alone.
        if (linked && linked !== link.href) NumberGameInput.writeAddress(new URL(link.href));
        linked = link.href;

        const likely = membership.filter((p) => p > 0.5).length;
        /** @type {Explorable.Chart} */
        const chart = {
          alt: `Membership from 1 to 100: ${likely} of the numbers are more likely in the concept than not.`,
          title: "Chance of being in the concept",
          tone: "predictive",
          height: 84,
          x: { domain: [0, 101], ticks: ticks([1, 20, 40, 60, 80, 100]) },
          y: { domain: [0, 1.12], ticks: ticks([0, 0.5, 1]) },
          boxes: NUMBERS.map((n) => ({
            x: n - 0.4,
            x2: n + 0.4,
            y: membership[n - 1],
            y2: 0,
            tone: "predictive",
          })),
          dots: NUMBERS.filter((n) => state.examples.includes(n)).map((x) => ({
            x,
            y: 1.1,
            tone: "ink",
            shape: "triangle-down",
            size: 55,
          })),
        };
        return {
          charts: [chart],
          readouts: [
            {
              label: tied > 1 ? `MAP concept (first of ${tied} tied)` : "MAP concept",
              value: ranked[0].name,
              tone: "posterior",
            },
            {
              label: "Concepts that fit",
              value: `${count(ranked.length)} of ${count(total)}`,
            },
          ],
          note:
            tied > 1 && state.predict === "map"
              ? `${tied} concepts tie for the MAP. The board shows the first.`
              : "",
        };
      },
    };
  },
);
