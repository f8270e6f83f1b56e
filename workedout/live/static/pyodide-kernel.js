import { SERVE, isSavingData } from "./site.js";

const ADVICE =
  "Check your connection, reload the page and try again. To work with no network, get the " +
  `book’s source and run ${SERVE}.`;
const NO_WEBASSEMBLY =
  "Python needs WebAssembly, which is switched off in this browser, as a lockdown or " +
  `enhanced-security mode does. Allow it for this site, or get the book’s source and run ${SERVE}.`;

const started = (/** @type {string} */ script) =>
  new Worker(new URL(script, import.meta.url), { type: "module" });

/** The one that early.js has started, if any. */
export function takeEarlyWorker() {
  const worker = window.earlyWorker;
  delete window.earlyWorker;
  return worker;
}

/** Into the browser's cache, while the worker is too busy to download. @param {string[]} urls */
function prefetch(urls) {
  for (const url of urls) {
    fetch(url)
      .then((response) => response.blob())
      .catch(() => "The worker will try for itself.");
  }
}

/** Pyodide in a worker, where an endless loop cannot freeze the page. */
export class PyodideKernel {
  #worker;
  /** @type {Worker | undefined} */
  #compiler;

  constructor() {
    if (typeof WebAssembly === "undefined") throw new Error(NO_WEBASSEMBLY);
    this.#worker = takeEarlyWorker() ?? started("pyodide-worker.js");
  }

  /** @type {import("./kernel.js").Kernel["run"]} */
  run(request, receive, progress) {
    return new Promise((resolve, reject) => {
      this.#worker.onerror = () => reject(new Error(`Python could not be started. ${ADVICE}`));
      this.#worker.onmessage = ({ data: message }) => {
        if (message.kind === "finished") resolve();
        else if (message.kind === "not-started") reject(new Error(`${message.data} ${ADVICE}`));
        else if (message.kind === "crashed") reject(new Error(message.data));
        else if (message.kind === "progress") progress(message.data);
        else if (message.kind === "soon") this.#prepareFigures(request, message.data);
        else receive(JSON.parse(message.data));
      };
      this.#worker.postMessage({ request });
    });
  }

  /**
   * Figures follow an input. With no bytecode kept, most of their wait would go on compiling.
   * @param {import("./kernel.js").Request} request
   * @param {{home: string, wheels: string[], isFirstVisit: boolean}} needs
   */
  #prepareFigures({ warm, trial }, { home, wheels, isFirstVisit }) {
    if (!(warm || trial) || isSavingData()) return;
    if (!isFirstVisit) return prefetch(wheels);
    const compiler = (this.#compiler = started("compiler-worker.js"));
    compiler.onmessage = ({ data: bytecode }) =>
      bytecode ? this.#worker.postMessage({ bytecode }) : compiler.terminate();
    compiler.postMessage({ home, wheels });
  }

  close() {
    this.#compiler?.terminate();
    this.#worker.terminate();
  }
}
