import { applyChanges, type StoreChanges } from "../messages.ts";

const MAX_STORE_LENGTH = 16 * 1024 * 1024;
const MAX_KEYS = 10_000;

/** A script's copy of the session's store. Writes are gathered, so that a loop of them cannot flood the host. */
export class ScriptStore {
  readonly #values = new Map<string, string>();
  #unsent = new Map<string, string | null>();
  #length = 0;

  constructor(values: StoreChanges) {
    this.update(values);
  }

  get(key: string): string | undefined {
    return this.#values.get(key);
  }

  set(key: string, json: string | null): void {
    const keys = this.#values.size + (this.#values.has(key) ? 0 : 1);
    if (json !== null && (keys > MAX_KEYS || this.#lengthWith(key, json) > MAX_STORE_LENGTH)) {
      throw new RangeError("The store holds at most 16 MiB under 10,000 keys. store(key, undefined) frees a key.");
    }
    this.update(new Map([[key, json]]));
    this.#unsent.set(key, json);
  }

  /** Takes in what other scripts wrote. */
  update(changes: StoreChanges): void {
    for (const [key, json] of changes) this.#length = this.#lengthWith(key, json);
    applyChanges(this.#values, changes);
  }

  /** The writes since the last call. */
  takeChanges(): StoreChanges {
    const changes = this.#unsent;
    this.#unsent = new Map();
    return changes;
  }

  #lengthWith(key: string, json: string | null): number {
    const size = (value: string | null | undefined): number => (value ? key.length + value.length : 0);
    return this.#length - size(this.#values.get(key)) + size(json);
  }
}
