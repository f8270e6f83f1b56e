/* global Explorables */
Explorables.define(
  "cancer",
  /** @param {Explorable.Kit<unknown, number[]>} kit */
  ({ lookUp }) => {
    const SIDE = 100;

    /**
     * `count` people, packed into the top left corner as nearly in a square as they go.
     * @param {number} count @param {Explorable.Paint} paint
     */
    function corner(count, paint) {
      const side = Math.floor(Math.sqrt(count));
      const rest = count - side * side;
      return [
        { x: 0, y: 0, x2: side, y2: side, ...paint },
        { x: side, y: 0, x2: side + 1, y2: Math.min(rest, side), ...paint },
        { x: 0, y: side, x2: Math.max(rest - side, 0), y2: side + 1, ...paint },
      ];
    }

    /** @param {Explorable.Box & Explorable.Paint} box */
    const opposite = (box) => ({
      ...box,
      x: SIDE - box.x,
      y: SIDE - box.y,
      x2: SIDE - box.x2,
      y2: SIDE - box.y2,
    });

    /** The gaps between people. @returns {Explorable.Point[]} */
    const lattice = () =>
      Array.from({ length: SIDE + 1 }, (_, k) =>
        (k % 2 ? [SIDE, 0] : [0, SIDE]).map((y) => ({ x: k, y })),
      ).flat();

    /** @param {Explorable.Box} ends @returns {Explorable.Stroke & {points: Explorable.Point[]}} */
    const pointer = ({ x, y, x2, y2 }) => ({
      points: [
        { x, y },
        { x: x2, y: y2 },
      ],
      tone: "ink",
    });

    /** An expected count need not be whole. @param {number} count */
    const people = (count) => count.toLocaleString("en", { maximumFractionDigits: 1 });

    /** @param {number} share */
    const percent = (share) => `${(100 * share).toFixed(1)}%`;

    /** @param {number[]} counts @returns {Explorable.Chart} */
    function crowd([found, missed, alarmed, cleared]) {
      const positive = found + alarmed;
      // The sides of the three blocks, and where their labels go.
      const [ill, square, lost] = [found, positive, missed].map(Math.sqrt);
      const [right, below] = [Math.min(square + 3, 46), Math.max(square + 4, 10)];
      /** @type {(Explorable.Box & {count: number})[]} */
      const pointers = [
        { count: found, x: ill / 2, y: Math.min(ill / 2, 4), x2: right + 1, y2: 4 },
        {
          count: alarmed,
          x: Math.min(ill / 2, 4),
          y: Math.max((ill + square) / 2, square - 5),
          x2: 4,
          y2: below,
        },
        {
          count: missed,
          x: SIDE - lost / 2,
          y: SIDE - Math.min(lost / 2, 4),
          x2: SIDE - lost - 6,
          y2: SIDE - 4,
        },
      ];
      return {
        alt: `10,000 people. With cancer, ${people(found)} test positive and ${people(missed)} negative. Without, ${people(alarmed)} test positive and ${people(cleared)} negative.`,
        title: "10,000 people, a square each",
        height: 300,
        x: { domain: [0, SIDE] },
        y: { domain: [SIDE, 0] },
        boxes: [
          { x: 0, y: 0, x2: SIDE, y2: SIDE, tone: "faint", opacity: 0.6 },
          ...corner(Math.round(positive), { tone: "posterior", opacity: 0.5 }),
          ...corner(Math.round(found), { tone: "accent" }),
          ...corner(Math.round(missed), { tone: "ink" }).map(opposite),
        ],
        lines: [
          { points: lattice(), tone: "paper", width: 0.5 },
          { points: lattice().map(({ x, y }) => ({ x: y, y: x })), tone: "paper", width: 0.5 },
          ...pointers.filter(({ count }) => count).map(pointer),
        ],
        labels: [
          {
            x: right,
            y: 4,
            text: `${people(found)} cancer, positive`,
            side: "right",
            tone: "accent",
            bold: true,
          },
          {
            x: 0,
            y: below + 3,
            text: `${people(alarmed)} no cancer, positive`,
            side: "right",
            tone: "posterior",
            bold: true,
          },
          {
            x: 0,
            y: Math.max(below + 11, 62),
            text: `${people(cleared)} no cancer, negative`,
            side: "right",
          },
          {
            x: SIDE - lost - 5,
            y: SIDE - 4,
            text: `${people(missed)} cancer, negative`,
            side: "left",
          },
        ],
      };
    }

    /** @param {number} positive @param {number} posterior @returns {Explorable.Chart} */
    function positives(positive, posterior) {
      return {
        alt: `Of those who test positive, ${percent(posterior)} have cancer.`,
        title: `The ${people(positive)} who test positive`,
        height: 56,
        x: { domain: [0, 1] },
        y: { domain: [0, 1] },
        boxes: [
          { x: 0, x2: posterior, y: 0.42, y2: 1, tone: "accent" },
          { x: posterior, x2: 1, y: 0.42, y2: 1, tone: "posterior", opacity: 0.5 },
        ],
        rules: [{ x: posterior, x2: posterior, y: 0.42, y2: 1, tone: "paper", width: 1.5 }],
        labels: [
          {
            x: -0.02,
            y: 0.18,
            text: `${percent(posterior)} cancer`,
            side: "right",
            tone: "accent",
            bold: true,
          },
          {
            x: 1.02,
            y: 0.18,
            text: `${percent(1 - posterior)} no cancer`,
            side: "left",
            tone: "posterior",
            bold: true,
          },
        ],
      };
    }

    return {
      view(state) {
        const [posterior, ...counts] = lookUp(state);
        const [found, , alarmed] = counts;
        const positive = found + alarmed;
        return {
          charts: [crowd(counts), positives(positive, posterior)],
          readouts: [
            { label: "P(cancer | positive)", value: percent(posterior), tone: "accent" },
            { label: "Cancer among positives", value: `${people(found)} of ${people(positive)}` },
          ],
        };
      },
    };
  },
);
