import { createSecretMask, WindlassError } from "@windlass/protocol";
import { didYouMean, untilAborted } from "@windlass/protocol/internal";
import type { Member, View } from "./pool-members.ts";
import { secretsOf } from "./server/settings.ts";
import { namespaceNames } from "./tools/names.ts";
import type { ServerSetup } from "./transport/link.ts";
import type { McpPool, McpPoolOptions, McpServerConfig, McpToolkit, McpToolkitOptions } from "./types.ts";

/** How long a server that no session uses is kept for the next one. */
const IDLE_MS = 60_000;

/** One server, shared by the toolkits that give it the same settings. */
interface Entry {
  readonly setup: ServerSetup;
  /** The same array until a login renews a token. */
  secrets: readonly string[];
  users: number;
  member?: Promise<Member>;
  idle?: NodeJS.Timeout;
}

const load = (): Promise<typeof import("./pool-members.ts")> => import("./pool-members.ts");

function createEntry(options: McpPoolOptions, id: string, config: McpServerConfig, cwd: string): Entry {
  const { env, fetch = globalThis.fetch, loginDir } = options;
  const addSecrets: ServerSetup["addSecrets"] = (values) => {
    const fresh = values.filter((value): value is string => !!value && !entry.secrets.includes(value));
    if (fresh.length > 0) entry.secrets = [...entry.secrets, ...fresh];
  };
  const setup = { id, config, env, cwd, fetch, loginDir, addSecrets, secrets: createSecretMask(() => entry.secrets) };
  const entry: Entry = { setup, secrets: secretsOf(config, env), users: 0 };
  return entry;
}

/** Makes a set of MCP servers that sessions share. Nothing loads or starts before a toolkit's first turn. */
export function createMcpPool(options: McpPoolOptions): McpPool {
  const entries = new Map<string, Entry>();
  const stopping = new Set<Promise<void>>();
  let poolClosed = false;

  function stop(key: string, entry: Entry): void {
    clearTimeout(entry.idle);
    entries.delete(key);
    // A member that failed to load has no process to end.
    const stopped = Promise.allSettled([entry.member?.then(({ server }) => server.close())]).then(() => {
      stopping.delete(stopped);
    });
    stopping.add(stopped);
  }

  function toolkit({ cwd, servers }: Parameters<McpPool["toolkit"]>[0]): McpToolkit {
    const sorted = Object.entries({ ...options.servers, ...servers }).sort(([a], [b]) => (a < b ? -1 : 1));
    const namespaces = namespaceNames(sorted.map(([id]) => id));
    const used = sorted.map(([id, config], at) => {
      const namespace = namespaces[at] as string;
      // A stdio server works in its workspace, so sessions in other folders need their own.
      const key = JSON.stringify([id, namespace, config, config.url ? "" : cwd]);
      const entry = entries.get(key) ?? createEntry(options, id, config, cwd);
      entries.set(key, entry);
      clearTimeout(entry.idle);
      entry.users++;
      return { key, entry, namespace };
    });
    let view: Promise<View> | undefined;
    let masked = { parts: [] as (readonly string[])[], all: [] as readonly string[] };
    let closed = false;

    function open(): NonNullable<typeof view> {
      if (closed || poolClosed)
        return Promise.reject(new WindlassError("session_closed", "The MCP toolkit is closed."));
      const members = used.map(({ entry, namespace }) => {
        entry.member ??= load().then(({ createMember }) => createMember(entry.setup, namespace));
        return entry.member;
      });
      view ??= Promise.all([load(), ...members]).then(([{ viewOf }, ...loaded]) => viewOf(loaded));
      return view;
    }

    return {
      startTurn: async (turn) => untilAborted((await open()).startTurn(turn), turn.signal),
      startStep: async (turn) => untilAborted((await open()).startStep(turn), turn.signal),
      status: async ({ signal } = {}) => untilAborted((await open()).status(), signal),
      secrets() {
        if (used.some(({ entry }, at) => entry.secrets !== masked.parts[at])) {
          const parts = used.map(({ entry }) => entry.secrets);
          masked = { parts, all: [...new Set(parts.flat())] };
        }
        return masked.all;
      },
      async close() {
        if (closed) return;
        closed = true;
        for (const { key, entry } of used) {
          if (--entry.users === 0 && !poolClosed) entry.idle = setTimeout(stop, IDLE_MS, key, entry).unref();
        }
      },
    };
  }

  function setupOf(id: string): ServerSetup {
    const ids = Object.keys(options.servers);
    if (!ids.includes(id)) {
      const hint = didYouMean(id, ids) ?? `Add a [mcp_servers.${id}] table with its url.`;
      throw new WindlassError("not_found", `There is no MCP server "${id}".`, { hint });
    }
    return createEntry(options, id, options.servers[id] as McpServerConfig, "").setup;
  }

  return {
    toolkit,
    login: async (id, login) => (await import("./oauth/log-in.ts")).logIn(setupOf(id), login),
    logout: async (id) => (await import("./oauth/log-in.ts")).logOut(setupOf(id)),
    async close() {
      poolClosed = true;
      for (const [key, entry] of entries) stop(key, entry);
      await Promise.all(stopping);
    },
  };
}

/** Makes a toolkit with servers of its own, which end when it closes. */
export function createMcpToolkit(options: McpToolkitOptions): McpToolkit {
  const pool = createMcpPool(options);
  return { ...pool.toolkit({ cwd: options.cwd }), close: pool.close };
}
