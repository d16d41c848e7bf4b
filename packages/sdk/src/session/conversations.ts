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
  /** Where it is kept, if it is. */
  readonly store: RolloutStore | undefined;
  /** What a stored one last ran with. It is read before the session has checked it. */
  readonly previous?: Partial<RolloutSetup>;
  /** Holds a resumed conversation's lock until `start` hands it on. */
  readonly writer?: RolloutWriter;
  start(options: SessionOptions): Session | Promise<Session>;
}

/** Keeps one conversation in memory, for a session that starts from a stored one and must write nothing. */
function memoryStore(start: readonly unknown[]): RolloutStore {
  let records = [...start];
  const writer: RolloutWriter = {
    append(added) {
      for (const record of added) records.push(record);
    },
    close() {},
  };
  return {
    async create(header) {
      records = [header];
      return writer;
    },
    open: async () => ({ records, writer }),
    read: async () => records,
    list: async () => [],
  };
}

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
    const kept = stored ? store : undefined;
    return { stored, store: kept, start: (session) => createSession({ ...session, store: kept }) };
  }
  if (!store) {
    throw new WindlassError("invalid_argument", "There is no store to find the conversation in.", {
      hint: "Pass settings, home or store.",
    });
  }
  const id = await idOf(choice, store, cwd);
  const resuming = resume !== undefined;
  const source = stored ? store : memoryStore(await store.read(id));
  let opened: { records: readonly unknown[]; writer?: RolloutWriter } | undefined = resuming
    ? await source.open(id)
    : { records: await source.read(id) };
  const { writer } = opened;
  // Hands the session what was just read, so that a large rollout is parsed once.
  const preloaded: RolloutStore = {
    create: (header) => source.create(header),
    open: async (own, from) => (opened && writer ? { records: opened.records, writer } : source.open(own, from)),
    read: async (own) => opened?.records ?? source.read(own),
    list: (filter) => source.list(filter),
  };
  return {
    stored,
    store: stored ? store : undefined,
    writer,
    previous:
      (opened.records as readonly (Partial<RolloutSetup> | null)[]).findLast((record) => record?.type === "setup") ??
      undefined,
    async start(session) {
      try {
        return await (resuming ? resumeSession : forkSession)(id, { ...session, store: preloaded, forkAt });
      } finally {
        // The session keeps its store, which must not keep every record that compaction has since replaced.
        opened = undefined;
      }
    },
  };
}
