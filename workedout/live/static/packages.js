/** @typedef {{name: string, file_name: string, imports: string[], depends: string[]}} Package */

const EXCEL = "openpyxl"; // Pyodide's distribution lacks it, so the site has its own copy
const NOT_FOR_SVG = ["fonttools", "pytz"]; // slow to unpack, and loaded if a cell does need them
const MATPLOTLIB_IN_STEPS = [
  "numpy.ma, PIL.PngImagePlugin, pyparsing",
  "runtime.brisk_matplotlib",
  "matplotlib.text",
  "matplotlib.axes",
  "matplotlib.figure",
];

/** Loads whatever Pyodide's distribution has, when a cell needs it. */
export class Packages {
  #pyodide;
  #announce;
  #fetchExcel;
  /** @type {Record<string, Package>} */
  #lock;
  /** @type {Set<string>} What has failed is tried once for each of the reader's requests. */
  #failed = new Set();
  #hasExcel = false;

  /**
   * @param {any} pyodide
   * @param {(name: string) => void} announce
   * @param {() => Promise<ArrayBuffer>} fetchExcel
   */
  constructor(pyodide, announce, fetchExcel) {
    this.#pyodide = pyodide;
    this.#announce = announce;
    this.#fetchExcel = fetchExcel;
    this.#lock = pyodide.lockfile.packages;
    const { matplotlib } = this.#lock;
    matplotlib.depends = matplotlib.depends.filter((name) => !NOT_FOR_SVG.includes(name));
  }

  forgive() {
    this.#failed.clear();
  }

  /** @param {string} name */
  files(name) {
    return this.#lacking(name).map((each) => each.file_name);
  }

  /**
   * @param {string[]} modules
   * @returns {Promise<string | undefined>} Why a cell that imports them cannot run, if it cannot.
   */
  async provide(modules) {
    const names = Object.keys(this.#lock).filter((name) =>
      this.#lock[name].imports.some((module) => modules.includes(module)),
    );
    for (const name of modules.includes(EXCEL) ? [...names, EXCEL] : names) {
      if (!this.#has(name) && !this.#failed.has(name)) {
        this.#announce(name);
        await this.#load(name).catch(() => "It is checked below.");
        if (name === "matplotlib" && this.#has(name)) {
          await this.#importMatplotlib().catch(() => "The cell's own import reports it.");
        }
        this.#announce("");
      }
      if (!this.#has(name)) {
        this.#failed.add(name);
        return `It needs ${name}, which did not arrive. Your next change or Run tries again.`;
      }
    }
  }

  /** No message is heard during an import, so breaks let in what compiler-worker.js has made. */
  async #importMatplotlib() {
    for (const part of MATPLOTLIB_IN_STEPS) {
      this.#pyodide.runPython(`import ${part}`);
      await new Promise((resume) => setTimeout(resume));
    }
  }

  /** @param {string} name */
  #lacking(name) {
    const all = new Set([name]);
    for (const each of all) for (const other of this.#lock[each].depends) all.add(other.toLowerCase());
    const packages = [...all].map((each) => this.#lock[each]);
    return packages.filter((each) => !(each.name in this.#pyodide.loadedPackages));
  }

  /** @param {string} name */
  #has(name) {
    return name === EXCEL ? this.#hasExcel : !this.#lacking(name).length;
  }

  /** @param {string} name */
  async #load(name) {
    if (name !== EXCEL) {
      const names = this.#lacking(name).map((each) => each.name);
      return this.#pyodide.loadPackage(names, { errorCallback() {}, messageCallback() {} });
    }
    this.#pyodide.unpackArchive(await this.#fetchExcel(), "zip", { extractDir: "/book" });
    this.#pyodide.runPython("import importlib; importlib.invalidate_caches()");
    this.#hasExcel = true;
  }
}
