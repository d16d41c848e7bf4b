/** Lets calls run together, except that an exclusive one runs alone. They start in the order of asking. */
export class CallLock {
  readonly #waiting: { readonly exclusive: boolean; start(): void }[] = [];
  #running = 0;
  #isExclusive = false;

  /** A call holds the lock until its work has settled, or until it calls `release`. */
  run<T>(exclusive: boolean, work: (release: () => void) => Promise<T>): Promise<T> {
    if (this.#waiting.length === 0 && this.#admit(exclusive)) return this.#hold(work);
    return new Promise<void>((start) => this.#waiting.push({ exclusive, start })).then(() => this.#hold(work));
  }

  /** Settles when no call is running or waiting. */
  async idle(): Promise<void> {
    while (this.#running > 0) await this.run(true, async () => undefined);
  }

  #admit(exclusive: boolean): boolean {
    if (this.#running > 0 && (exclusive || this.#isExclusive)) return false;
    this.#running++;
    this.#isExclusive = exclusive;
    return true;
  }

  #hold<T>(work: (release: () => void) => Promise<T>): Promise<T> {
    let held = true;
    const release = (): void => {
      if (!held) return;
      held = false;
      this.#running--;
      while (this.#waiting[0] && this.#admit(this.#waiting[0].exclusive)) this.#waiting.shift()?.start();
    };
    const outcome = work(release);
    outcome.then(release, release);
    return outcome;
  }
}
