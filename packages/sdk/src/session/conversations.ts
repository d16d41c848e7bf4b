import { join } from "node:path";
import type { Session, SessionOptions } from "@windlass/core";
import { createFileRolloutStore, createSession, forkSession, resumeSession } from "@windlass/core";
import {
  type RolloutSetup,
  type RolloutStore,
  type RolloutSummary,
  type RolloutWriter,
  WindlassError,
} from "@windlass/protocol";
import { resolveSettings } from "../settings/resolve.ts";
import { realPath } from "../settings/trust.ts";
import type { HomeOptions } from "../settings/types.ts";
import type { ConversationChoice, ConversationOptions } from "./types.ts";

/** Where conversations are kept: in `store`, else in the home. */
export type StoreOptions = HomeOptions & Pick<ConversationOptions, "store">;

/** A new or a stored conversation that has no session yet. */
export interface PendingConversation {
  readonly stored: boolean;
  /** What a stored one last ran with. It is read before the session has checked it. */
  readonly previous?: Partial<RolloutSetup>;
  /** Holds a resumed conversation's lock until `start` hands it on. */
  readonly writer?: RolloutWriter;
  start(options: SessionOptions): Session | Promise<Session>;
}

const DISCARD: RolloutWriter = { append() {}, close() {} };

function storeOf(options: ConversationOptions, home: string | undefined): RolloutStore | undefined {
  return options.store ?? (home ? createFileRolloutStore({ dir: join(home, "sessions") }) : undefined);
}

/** Stored conversations, the latest first: those of `cwd`, or without it all. */
export async function listConversations(
  options: StoreOptions & { readonly cwd?: string; readonly limit?: number } = {},
): Promise<readonly RolloutSummary[]> {
  const { cwd, limit } = options;
  const store = storeOf(options, resolveSettings(options).home);
  return (await store?.list({ cwd: cwd === undefined ? cwd : realPath(cwd), limit })) ?? [];
}

async function idOf(choice: ConversationChoice, store: RolloutStore, cwd: string): Promise<string> {
  if (typeof choice === "string") return choice;
  const [latest] = await store.list({ cwd: choice.all ? undefined : cwd, limit: 1 });
  if (latest) return latest.id;
  throw new WindlassError("not_found", `There is no stored conversation${choice.all ? "" : ` for ${cwd}`}.`, {
    hint: choice.all ? undefined : "Add --all (the option all) to look in every folder.",
  });
}

/** Reads the conversation to resume or fork, if there is one, so that its model is known before the session starts. */
export async function openConversation(
  options: ConversationOptions,
  { home, cwd, ephemeral }: { readonly home: string | undefined; readonly cwd: string; readonly ephemeral: boolean },
): Promise<PendingConversation> {
  const { resume, fork, forkAt } = options;
  if (forkAt !== undefined && fork === undefined) {
    throw new WindlassError("invalid_argument", "The option forkAt needs the option fork.");
  }
  const store = storeOf(options, home);
  const stored = store !== undefined && !ephemeral;
  const choice = resume ?? fork;
  if (choice === undefined) {
    return { stored, start: (session) => createSession({ ...session, store: stored ? store : undefined }) };
  }
  if (!store) {
    throw new WindlassError("invalid_argument", "There is no store to find the conversation in.", {
      hint: "Pass settings, home or store.",
    });
  }
  const id = await idOf(choice, store, cwd);
  const resuming = resume !== undefined;
  let opened = resuming && stored ? await store.open(id) : { records: await store.read(id), writer: DISCARD };
  const { writer } = opened;
  // Hands the session what was just read, so that a large rollout is parsed once.
  const preloaded: RolloutStore = {
    create: async (header) => (stored ? store.create(header) : DISCARD),
    // A session opens its conversation again, with `from`, after it has released it.
    open: async (own, later) => (later && stored ? store.open(own, later) : opened),
    read: async () => opened.records,
    list: (filter) => store.list(filter),
  };
  return {
    stored,
    writer,
    previous:
      (opened.records as readonly (Partial<RolloutSetup> | null)[]).findLast((record) => record?.type === "setup") ??
      undefined,
    async start(session) {
      try {
        return await (resuming ? resumeSession : forkSession)(id, { ...session, store: preloaded, forkAt });
      } finally {
        // The session keeps its store, which must not keep every record that compaction has since replaced.
        opened = { records: [], writer };
      }
    },
  };
}
