// What a search finds.

/**
 * Marks the names that contain `query`, ignoring case; or that match it, if it is /between
 * slashes/. Plain text is the default because names are full of brackets, dots and stars.
 * @param {string[]} names
 * @param {string} query
 */
export function matchNames(names, query) {
  const lower = query.toLowerCase();
  let matches = (/** @type {string} */ name) => name.toLowerCase().includes(lower);
  try {
    const pattern = /^\/.+\/$/.test(query) && new RegExp(query.slice(1, -1));
    if (pattern) matches = (name) => pattern.test(name);
  } catch {
    // Not a regular expression, so it is searched for as text.
  }
  return Uint8Array.from(names, (name) => Number(query !== "" && matches(name)));
}
