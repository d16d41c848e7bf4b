import type { ContentPart } from "@windlass/protocol";

/** The longest delay that a timer takes. Importing protocol's constant would make each worker load zod as it starts. */
export const MAX_DELAY_MS = 2 ** 31 - 1;

/** What a worker is started with. */
export interface WorkerSettings {
  readonly memoryLimitMb: number;
}

/** A script and all that it can see. */
export interface Script {
  readonly source: string;
  readonly toolNames: readonly string[];
  /** `ALL_TOOLS`, as JSON. */
  readonly catalog: string;
  readonly store: ReadonlyMap<string, string>;
}

/** Changes to the store. Values are JSON, and null removes a key. */
export type StoreChanges = ReadonlyMap<string, string | null>;

/** What the host tells a worker. */
export type HostMessage =
  | { readonly type: "run"; readonly script: Script }
  | { readonly type: "settle"; readonly id: number; readonly ok: boolean; readonly json: string }
  | { readonly type: "store"; readonly changes: StoreChanges };

/** What a worker tells the host. `done` comes last, and `reusable` says whether the thread is fit for another script. */
export type WorkerMessage =
  | { readonly type: "output"; readonly part: ContentPart }
  | { readonly type: "call"; readonly id: number; readonly name: string; readonly json: string }
  | { readonly type: "store"; readonly changes: StoreChanges }
  | { readonly type: "yield" }
  | { readonly type: "done"; readonly error?: string; readonly openCalls: number; readonly reusable: boolean };

/** Brings a copy of the store up to date. */
export function applyChanges(store: Map<string, string>, changes: StoreChanges): void {
  for (const [key, json] of changes) {
    if (json === null) store.delete(key);
    else store.set(key, json);
  }
}
