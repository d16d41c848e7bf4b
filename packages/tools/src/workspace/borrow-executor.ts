import type { Executor } from "@windlass/protocol";

/**
 * The executor of a subagent, whose scope has its parent's id. The turn, its snapshots and the sandbox stay the
 * parent's, so the subagent ends only its own commands. `onWork` says that the parent's turn has had work done in it.
 */
export function borrowExecutor(executor: Executor, onWork: () => void): Executor {
  const commandIds: number[] = [];
  const own: Partial<Executor> = {
    startTurn: (scope, { rootMarkers }) => executor.startTurn(scope, { rootMarkers }),
    startCommand(scope, request) {
      onWork();
      commandIds.push(request.commandId);
      return executor.startCommand(scope, request);
    },
    endTurn: async () => ({ warnings: [] }),
    release: async (scope) => (commandIds.length > 0 ? executor.stopCommands(scope, { commandIds }) : undefined),
  };
  // A host's executor can be an instance of a class, whose methods a spread would lose.
  return new Proxy(own, {
    get: (_own, name: keyof Executor) => own[name] ?? executor[name]?.bind(executor),
  }) as Executor;
}
