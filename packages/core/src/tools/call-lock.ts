/** Lets calls run together, except that an exclusive one runs alone. They start in the order of asking. */
export class CallLock {
  /** The latest exclusive call. */
  #barrier: Promise<unknown> | undefined;
  readonly #running = new Set<Promise<unknown>>();

  /** `work` must not reject. */
  run<T>(exclusive: boolean, work: () => Promise<T>): Promise<T> {
    const before = exclusive && this.#running.size > 0 ? Promise.all(this.#running) : this.#barrier;
    const call = before ? before.then(work) : work();
    void call.then(() => {
      this.#running.delete(call);
      if (this.#barrier === call) this.#barrier = undefined;
    });
    // An exclusive call ends after all earlier calls, so later calls need to wait only for it.
    if (exclusive) {
      this.#running.clear();
      this.#barrier = call;
    }
    this.#running.add(call);
    return call;
  }

  /** Settles when no call is running or waiting. */
  async idle(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running);
  }
}
