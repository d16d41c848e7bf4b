import { basename } from "node:path";
import {
  createSecretMask,
  type Environment,
  type Executor,
  type ExecutorScope,
  type SecretMask,
} from "@windlass/protocol";
import { findJournals } from "../files/find-journals.ts";
import { projectFolders } from "../files/project-root.ts";
import { createPolicy, type Policy } from "../policy/policy.ts";
import { defaultShell } from "../processes/shell.ts";
import { describeSandbox } from "../sandbox/describe.ts";
import { Scratch } from "../sandbox/scratch.ts";
import { withSnapshots } from "../snapshots/with-snapshots.ts";
import type { LocalCommands } from "./commands.ts";
import { readPath } from "./read.ts";

/** What {@link createLocalExecutor} takes. */
export interface LocalExecutorOptions {
  /** The environment that commands get once it is filtered. It also says where the user's files are. */
  readonly env: Environment;
  /** The Windlass home, which is unreadable and never writable. */
  readonly home?: string;
  /** A variable that holds one of these secrets is kept from commands, whatever its name. */
  readonly secrets?: Pick<SecretMask, "text">;
  /** The folder in which to keep snapshots for undo. It must lie in `home` or outside the writable folders. */
  readonly snapshots?: string;
}

/** What the executor keeps for one scope id. */
interface ScopeState {
  /** By the scope's JSON. A policy fixes its real paths when it is made, so a later link cannot widen it. */
  readonly policies: Map<string, Policy>;
  readonly scratch: Scratch;
  commands?: Promise<LocalCommands>;
  /** No journal was left when the workspace was last looked at. */
  recovered?: boolean;
}

/** Makes the executor for this machine. Nothing is loaded, scanned or started before it is needed. */
export function createLocalExecutor({ env, home, secrets, snapshots }: LocalExecutorOptions): Executor {
  const states = new Map<string, ScopeState>();

  function stateOf({ id, cwd }: ExecutorScope): ScopeState {
    const state = states.get(id) ?? { policies: new Map(), scratch: new Scratch(env, cwd) };
    states.set(id, state);
    return state;
  }

  function policyOf(scope: ExecutorScope): Policy {
    const { policies, scratch } = stateOf(scope);
    const key = JSON.stringify(scope);
    const policy = policies.get(key) ?? createPolicy({ ...scope, env, home }, scratch);
    policies.set(key, policy);
    return policy;
  }

  function commandsOf(scope: ExecutorScope): Promise<LocalCommands> {
    const state = stateOf(scope);
    state.commands ??= import("./commands.ts").then(
      ({ LocalCommands }) => new LocalCommands(env, { ...createSecretMask([]), ...secrets }, state.scratch),
    );
    return state.commands;
  }

  /** The scope's commands, if it has had any. */
  const existingCommands = ({ id }: ExecutorScope): Promise<LocalCommands> | undefined => states.get(id)?.commands;

  async function recover(scope: ExecutorScope, { cwd, mode }: Policy): Promise<string[]> {
    const state = stateOf(scope);
    const journals = state.recovered ? [] : findJournals(cwd);
    state.recovered = journals.length === 0;
    if (state.recovered) return [];
    const { recoverPatches } = await import("../files/recover.ts");
    const writableRoots = mode === "read-only" ? [] : scope.writableRoots;
    const policy = policyOf({ ...scope, writableRoots, mode: "workspace-write" });
    return recoverPatches(cwd, journals, (path) => policy.checkWrite(path, { followLast: false }).allowed);
  }

  const executor: Executor = {
    async startTurn(scope, { rootMarkers }) {
      const policy = policyOf(scope);
      const { cwd, writableRoots, networkAccess } = policy;
      (await existingCommands(scope))?.processes.expectChanges();
      const [repositoryRoot] = projectFolders(cwd);
      return {
        cwd,
        repositoryRoot,
        projectRoot: rootMarkers ? projectFolders(cwd, rootMarkers)[0] : repositoryRoot,
        shell: basename(defaultShell(env, policy)),
        sandboxDescription: describeSandbox(policy),
        writableRoots,
        networkAccess,
        warnings: await recover(scope, policy),
      };
    },
    async endTurn(scope) {
      return { warnings: (await (await existingCommands(scope))?.processes.checkRepositories()) ?? [] };
    },
    async read(scope, request) {
      // Full access is for what the model asks to do. A cloned repository still may not put credentials in the prompt.
      const confined = request.forPrompt && scope.mode === "danger-full-access";
      const policy = policyOf(confined ? { ...scope, mode: "read-only" } : scope);
      return request.paths.map((path) => readPath(policy, path, request, env));
    },
    prepareCommand: async (scope, request) => (await commandsOf(scope)).prepare(policyOf(scope), request),
    startCommand: async (scope, request) =>
      (await commandsOf(scope)).start(policyOf(scope), scope.environmentPolicy ?? {}, request),
    readOutput: async (scope, { commandId }) =>
      (await existingCommands(scope))?.read(commandId) ?? { text: "", exitCode: -1 },
    writeInput: async (scope, { commandId, base64 }) => ({
      written: (await existingCommands(scope))?.write(commandId, Buffer.from(base64, "base64")) ?? 0,
    }),
    explainCommand: async (scope, report) => (await existingCommands(scope))?.explain(policyOf(scope), report) ?? [],
    async checkHost(scope, { host }) {
      const { networkAccess, allowedHosts } = policyOf(scope);
      if (networkAccess) return { host, state: "allowed" };
      const gateway = await (await commandsOf(scope)).gateway();
      gateway.list(allowedHosts);
      return gateway.stateOf(host);
    },
    answerHost: async (scope, { host, allowed }) => (await (await commandsOf(scope)).gateway()).answer(host, allowed),
    stopCommands: async (scope, { commandIds }) => (await existingCommands(scope))?.processes.end(commandIds),
    preparePatch: async (scope, { cwd, paths }) =>
      (await import("./patches.ts")).preparePatch(policyOf(scope), cwd, paths),
    commitPatch: async (scope, { writes, approved }) => ({
      leftovers: (await import("./patches.ts")).commitPatch(policyOf(scope), writes, approved),
    }),
    async release(scope) {
      try {
        await (await existingCommands(scope))?.close();
      } finally {
        const scratch = states.get(scope.id)?.scratch;
        states.delete(scope.id);
        await scratch?.close();
      }
    },
  };
  return snapshots === undefined ? executor : withSnapshots(executor, { folder: snapshots, env, home });
}
