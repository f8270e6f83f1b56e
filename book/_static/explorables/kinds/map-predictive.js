/* global Explorables, ExplorableText */
Explorables.define(
  "map-predictive",
  /** @param {Explorable.Kit<{forecasts: number[]}, {posterior: number[], map: number[], predictive: number} | null>} kit */
  ({ data: { forecasts }, lookUp }) => {
    /** @param {number[]} map @param {number} predictive */
    function verdict(map, predictive) {
      const sides = new Set(map.map((forecast) => Math.sign(forecast - 0.5)));
      if (sides.size > 1) return "The MAP hypotheses tie, on opposite sides of one half.";
      if (predictive === 0.5) return "The predictive is exactly one half.";
      return sides.has(Math.sign(predictive - 0.5))
        ? "They agree: both are on the same side of one half."
        : "They disagree: they are on opposite sides of one half.";
    }

    return {
      view(state) {
        const row = lookUp(state);
        if (!row) return Explorables.NO_WEIGHT;
        const { posterior, map, predictive } = row;
        const bars = forecasts.map((x, i) => ({ x, y: posterior[i] }));
        const tallest = bars.filter(({ x }) => map.includes(x));
        /** @type {Explorable.Chart} */
        const chart = {
          alt: `Bars of ${bars.map(({ x, y }) => `${y.toFixed(2)} at ${x}`).join(", ")}, which balance at ${predictive.toFixed(3)}.`,
          height: 230,
          x: {
            domain: [0, 1],
            title: "chance of rain",
            ticks: ExplorableText.ticks([0, 0.25, 0.5, 0.75, 1]),
          },
          y: { domain: [-0.27, 1.2], title: "posterior", ticks: ExplorableText.ticks([0, 0.5, 1]) },
          boxes: bars.map(({ x, y }) => ({
            x: x - 0.028,
            x2: x + 0.028,
            y,
            y2: 0,
            tone: "posterior",
          })),
          rules: [
            { x: 0.5, x2: 0.5, y: 0, y2: 1.1, tone: "muted", dash: [2, 4] },
            { x: 0, x2: 1, y: 0, y2: 0, tone: "ink", width: 2 },
          ],
          dots: [{ x: predictive, y: -0.06, tone: "predictive", shape: "triangle-up", size: 340 }],
          labels: [
            { x: 0.5, y: 1.1, text: "one half", side: "above", tone: "muted" },
            {
              x: predictive,
              y: -0.11,
              text: "predictive",
              side: "below",
              tone: "predictive",
              bold: true,
            },
            ...bars.map(
              /** @returns {Explorable.Label} */ (bar) => ({
                ...bar,
                text: bar.y.toFixed(2).replace(/^0/, ""),
                side: "above",
              }),
            ),
            // Tied labels are staggered, since two of the bars stand close together.
            ...tallest.map(
              /** @returns {Explorable.Label} */ ({ x, y }, i) => ({
                x,
                y: y + 0.1 * (1 + (i % 2)),
                text: "MAP",
                side: "above",
                tone: "accent",
                bold: true,
              }),
            ),
          ],
        };
        return {
          charts: [chart],
          readouts: [
            { label: "MAP prediction", value: map.join(", "), tone: "accent" },
            { label: "Predictive", value: predictive.toFixed(3), tone: "predictive" },
          ],
          note: verdict(map, predictive),
        };
      },
    };
  },
);
