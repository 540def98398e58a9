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
 * Says whether it could. If not, what was kept before stays.
 * @param {Store} store
 * @param {string} key
 * @param {unknown} value
 */
export function tryToKeep(store, key, value) {
  try {
    window[store].setItem(`loshu ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * What was kept before must not pass for a value that does not fit.
 * @param {Store} store
 * @param {string} key
 * @param {unknown} value
 */
export const keep = (store, key, value) => tryToKeep(store, key, value) || tryToKeep(store, key, null);
