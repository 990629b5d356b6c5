// Numbers as people read them.

/**
 * @param {number} value
 * @param {string[]} units each 1000 times the one before
 */
function scaled(value, units) {
  let unit = 0;
  for (; value >= 1000 && unit + 1 < units.length; unit++) value /= 1000;
  const decimals = unit === 0 || value >= 100 ? 0 : value >= 10 ? 1 : 2;
  return value.toFixed(decimals) + units[unit];
}

/** @param {number} ns */
export function formatTime(ns) {
  return ns ? scaled(ns, [" ns", " µs", " ms", " s"]) : "0";
}

/**
 * @param {number} weight a sum of periods
 * @param {boolean} isTime
 */
export function formatWeight(weight, isTime) {
  return isTime ? formatTime(weight) : scaled(weight, ["", " k", " M", " G", " T"]);
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function formatShare(part, whole) {
  const percent = whole ? (100 * part) / whole : 0;
  return percent > 0 && percent < 0.05 ? "<0.1%" : `${percent.toFixed(1)}%`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function formatCount(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
