// Runs workedout/runtime/precompile.py. It posts each module's bytecode, and null at the end.

const LIBRARY = "/tmp/python.zip";

/** @param {string | URL} url */
async function bytesAt(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {{home: string, wheels: string[]}} job */
async function compile({ home, wheels }) {
  const [{ loadPyodide }, library, ...packages] = await Promise.all([
    import(`${home}pyodide.mjs`),
    ...[new URL("python.zip", import.meta.url), ...wheels].map(bytesAt),
  ]);
  /** @type {any} */
  let files;
  await loadPyodide({
    indexURL: home,
    stdout: (/** @type {string} */ path) => postMessage(path ? files.readFile(path) : null),
    /** @type {(system: any, paths: {sitePackages: string}) => void} */
    fsInit(system, { sitePackages }) {
      files = system;
      /** @type {Record<string, string>} */
      const homes = { [LIBRARY]: "/book" };
      files.writeFile(LIBRARY, library);
      for (const [index, wheel] of packages.entries()) {
        homes[`/tmp/${index}.zip`] = sitePackages;
        files.writeFile(`/tmp/${index}.zip`, wheel, { canOwn: true });
      }
      // As sitecustomize, it runs before the seconds that Pyodide spends on its own imports.
      files.writeFile(
        `${sitePackages}/sitecustomize.py`,
        `import sys; sys.path.append("${LIBRARY}")\n` +
          `from runtime.precompile import main; main(${JSON.stringify(homes)})`,
      );
    },
  });
}

self.onmessage = async ({ data }) => {
  await compile(data).catch(() => "The first worker will try for itself.");
  postMessage(null);
};
