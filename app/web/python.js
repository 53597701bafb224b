// The worker that runs Python, as the shell sees it. One that has failed is started again when next asked.

export class Python {
  #worker = null;
  #asked = new Map();
  #count = 0;
  #ready;

  /** It starts when `ready` resolves, so that a first visit fetches nothing twice. */
  constructor(ready) {
    this.#ready = ready.then(() => this.#started());
  }

  /** Resolves to {status, reply}. */
  ask(question, signal) {
    return new Promise((resolve, reject) => {
      const number = ++this.#count;
      this.#asked.set(number, { resolve, reject });
      signal?.addEventListener("abort", () => {
        if (this.#asked.delete(number)) this.#worker?.postMessage({ cancel: number });
        reject(new Error("stopped"));
      });
      this.#ready.then(() => this.#asked.has(number) && this.#started().postMessage({ number, question })).catch(reject);
    });
  }

  #started() {
    if (this.#worker) return this.#worker;
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = (event) => this.#fail(event.message);
    this.#worker.onmessage = ({ data: { number, answer, fault, fatal } }) => {
      if (fatal) return this.#fail(fault);
      if (fault) console.error(fault);
      this.#asked.get(number)?.[fault ? "reject" : "resolve"](fault ? new Error(fault) : answer);
      this.#asked.delete(number);
    };
    return this.#worker;
  }

  #fail(fault) {
    console.error(fault);
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#asked.values()) reject(new Error(fault));
    this.#asked.clear();
  }
}
