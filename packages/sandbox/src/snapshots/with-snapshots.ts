import { resolve } from "node:path";
import { type Environment, type Executor, type ExecutorScope, WindlassError } from "@windlass/protocol";
import { createPolicy, type Policy } from "../policy/policy.ts";
import { isWithin, realPath } from "../policy/real-path.ts";
import { onlyReads } from "./only-reads.ts";
import type { Recorder } from "./recorder.ts";

/** Where snapshots are kept, and whose they are. */
export interface SnapshotOptions {
  readonly folder: string;
  readonly env: Environment;
  readonly home: string | undefined;
}

interface ScopeState {
  turnId?: string;
  recorder?: Promise<Recorder>;
  /** The commands that can change files, and how to stop one that is still waiting for its snapshot. */
  readonly writers: Map<number, () => void>;
}

/** Adds undo to the local executor. Nothing is loaded or stored until a turn is about to change a file. */
export function withSnapshots(executor: Executor, { folder, env, home }: SnapshotOptions): Executor {
  const states = new Map<string, ScopeState>();

  function stateOf({ id }: ExecutorScope): ScopeState {
    const state = states.get(id) ?? { writers: new Map() };
    states.set(id, state);
    return state;
  }

  const strictPolicy = ({ cwd, denyRead, writableRoots }: ExecutorScope): Policy =>
    createPolicy({ cwd, denyRead, writableRoots, env, home });

  /** A command that could write in the store could make git run a program outside the sandbox. */
  function storeFolderFor(scope: ExecutorScope): string {
    const path = resolve(folder);
    if (home && isWithin(path, resolve(home))) return path;
    if (!strictPolicy(scope).workspaceRoots.some((root) => isWithin(realPath(path), root))) return path;
    throw new WindlassError("invalid_argument", `Snapshots cannot be kept in ${path}, where commands can write.`);
  }

  function recorderOf(scope: ExecutorScope): Promise<Recorder> {
    const state = stateOf(scope);
    state.recorder ??= Promise.all([import("./recorder.ts"), import("./store.ts")]).then(
      ([{ Recorder }, { Store }]) => {
        return new Recorder(new Store(storeFolderFor(scope), strictPolicy(scope), env));
      },
    );
    return state.recorder;
  }

  async function afterCommand({ id }: ExecutorScope, commandId: number): Promise<void> {
    const state = states.get(id);
    if (state?.writers.delete(commandId)) (await state.recorder)?.afterCommand(commandId);
  }

  return {
    ...executor,
    async startTurn(scope, request) {
      storeFolderFor(scope);
      const state = stateOf(scope);
      // A preview has no id, and can come in the middle of a turn.
      state.turnId = request.turnId ?? state.turnId;
      return executor.startTurn(scope, request);
    },
    async endTurn(scope) {
      const [own, { warnings }] = await Promise.all([
        states.get(scope.id)?.recorder?.then((recorder) => recorder.endTurn()),
        executor.endTurn(scope),
      ]);
      return { warnings: [...warnings, ...(own ?? [])] };
    },
    async startCommand(scope, request) {
      const { commandId, argv, sandboxed } = request;
      const { turnId, writers } = stateOf(scope);
      const mayWrite = !sandboxed || scope.mode === "workspace-write";
      if (turnId === undefined || !mayWrite || onlyReads(argv.at(-1) ?? ""))
        return executor.startCommand(scope, request);
      try {
        await new Promise((ready, reject) => {
          writers.set(commandId, () => reject(new WindlassError("cancelled", "It was cancelled.")));
          const stillWanted = (recorder: Recorder): unknown =>
            writers.has(commandId) && recorder.beforeCommand(turnId, commandId);
          recorderOf(scope).then(stillWanted).then(ready, reject);
        });
        await executor.startCommand(scope, request);
      } catch (error) {
        await afterCommand(scope, commandId);
        throw error;
      }
    },
    async readOutput(scope, request) {
      const output = await executor.readOutput(scope, request);
      if (output.exitCode !== undefined) await afterCommand(scope, request.commandId);
      return output;
    },
    async writeInput(scope, request) {
      const { turnId, writers } = stateOf(scope);
      if (turnId !== undefined && writers.has(request.commandId)) {
        await (await recorderOf(scope)).beforeCommand(turnId, request.commandId);
      }
      return executor.writeInput(scope, request);
    },
    stopCommands(scope, request) {
      for (const commandId of request.commandIds) states.get(scope.id)?.writers.get(commandId)?.();
      return executor.stopCommands(scope, request);
    },
    async commitPatch(scope, request) {
      const { turnId } = stateOf(scope);
      const commit = (): ReturnType<Executor["commitPatch"]> => executor.commitPatch(scope, request);
      return turnId === undefined ? commit() : (await recorderOf(scope)).aroundPatch(turnId, request.writes, commit);
    },
    async undo(scope, request) {
      const [recorder, { undo }] = await Promise.all([recorderOf(scope), import("./undo.ts")]);
      return recorder.whenQuiet(() => undo(recorder.store, request));
    },
    async readChanges(scope, { turnIds }) {
      const [recorder, { readChanges }] = await Promise.all([recorderOf(scope), import("./undo.ts")]);
      return recorder.whenQuiet(() => readChanges(recorder.store, turnIds));
    },
    async release(scope) {
      const state = states.get(scope.id);
      states.delete(scope.id);
      await Promise.all([executor.release(scope), state?.recorder?.then((recorder) => recorder.store.close())]);
    },
  };
}
