// Puts questions to the library, in a worker, so that the page never waits.

import { byId } from "page/elements.js";

const script = URL.createObjectURL(new Blob([byId("worker").textContent ?? ""], { type: "text/javascript" }));
const zipped = new Blob([fromBase85(byId("library").textContent ?? "")]);
const bytes = new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/**
 * Five digits make four bytes, as `loshu-pack` writes them: the characters from `#` up, but for `<`.
 * @param {string} text
 */
function fromBase85(text) {
  const [first, skipped, highest] = ["#".charCodeAt(0), "<".charCodeAt(0), 84];
  const words = new DataView(new ArrayBuffer(4 * Math.ceil(text.length / 5)));
  for (let group = 0; 5 * group < text.length; group++) {
    let word = 0;
    for (let at = 5 * group; at < 5 * group + 5; at++) {
      const code = text.charCodeAt(at);
      word = 85 * word + (at < text.length ? code - first - Number(code > skipped) : highest);
    }
    words.setUint32(4 * group, word);
  }
  return words.buffer.slice(0, Math.floor((4 * text.length) / 5));
}

/** A worker that takes one question at a time. */
export class Library {
  #searches;
  /** @type {Promise<Worker> | undefined} */
  #worker;
  /** @type {((answer: undefined) => void) | undefined} */
  #abandon;

  /** @param {{ searches: boolean }} use One that searches is started and warmed at once, any other when it is first asked. */
  constructor({ searches }) {
    this.#searches = searches;
    if (searches) this.#worker = this.#start();
  }

  async #start() {
    const worker = new Worker(script);
    worker.postMessage({ bytes: await bytes, searches: this.#searches });
    return worker;
  }

  /** Ends the question under way, which then gives `undefined`. */
  stop() {
    if (this.#abandon) {
      this.#abandon(undefined);
      this.#abandon = undefined;
      this.#worker?.then((worker) => worker.terminate());
      this.#worker = this.#start();
    }
  }

  /**
   * Asks, in place of any question under way. Bad input is thrown as the library's message.
   * @template {keyof Answers} Question
   * @param {Question} question
   * @param {object} state
   * @param {(report: Progress) => void} [progress]
   * @returns {Promise<Answers[Question] | undefined>}
   */
  ask(question, state, progress) {
    this.stop();
    return new Promise((resolve, reject) => {
      this.#abandon = resolve;
      this.#worker ??= this.#start();
      this.#worker.then((worker) => {
        worker.onmessage = ({ data }) => {
          if (this.#abandon !== resolve) return;
          if ("done" in data) return progress?.(data);
          if ("error" in data) reject(new Error(data.error));
          else resolve(data.answer);
          if (data.broken) this.stop();
          this.#abandon = undefined;
        };
        worker.postMessage([question, JSON.stringify(state)]);
      }, reject);
    });
  }
}
