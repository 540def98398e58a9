// What the browser keeps for the page. Where it allows no storage, or that is full, the page works on without.

/** @typedef {"localStorage" | "sessionStorage"} Store The first lasts, and the second goes with its tab. */

/**
 * @param {Store} store
 * @param {string} key
 */
export function kept(store, key) {
  try {
    return JSON.parse(window[store].getItem(`loshu ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Store} store
 * @param {string} key
 * @param {unknown} value
 */
export function keep(store, key, value) {
  try {
    // What was kept before must not pass for this, if this does not fit.
    window[store].removeItem(`loshu ${key}`);
    window[store].setItem(`loshu ${key}`, JSON.stringify(value));
  } catch {}
}
