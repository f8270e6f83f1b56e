/* exported ExplorableBayes */
/** The only inference done in the browser, for explorables with too many states to tabulate. */
const ExplorableBayes = (() => {
  const TIE = 1e-10;

  /** The log posterior, from log prior plus log likelihood. @param {number[]} logJoint */
  function normalise(logJoint) {
    const peak = Math.max(...logJoint);
    const total = logJoint.reduce((sum, log) => sum + Math.exp(log - peak), 0);
    return logJoint.map((log) => log - peak - Math.log(total));
  }

  /** The position of every maximum, within rounding error. @param {number[]} logs */
  function best(logs) {
    const peak = Math.max(...logs);
    return [...logs.keys()].filter((i) => logs[i] >= peak - TIE);
  }

  return { normalise, best };
})();
