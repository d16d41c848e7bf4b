import { WindlassError } from "@windlass/protocol";
import { toWindlassError } from "@windlass/protocol/internal";
import { type RuntimeParts, splitOptions } from "../options.ts";
import { namesProvider, noProviderError } from "../provider/choose-provider.ts";
import { withControls } from "../session/controls.ts";
import { type StartedSession, startSession } from "../session/start-session.ts";
import type { OpenSessionOptions, Runtime, RuntimeSessionOptions, WindlassSession } from "../session/types.ts";
import { resolveSettings } from "../settings/resolve.ts";
import { type Services, startServices } from "./services.ts";
import type { RuntimeOptions } from "./types.ts";

/** Waits for all the work, and then rejects with the first failure, if there was one. */
async function settle(work: readonly Promise<unknown>[]): Promise<void> {
  for (const outcome of await Promise.allSettled(work)) if (outcome.status === "rejected") throw outcome.reason;
}

const closedError = (): WindlassError => new WindlassError("session_closed", "The runtime is closed.");

/** A session closes the toolkits that it was given, so one that fails to open does too. */
async function failToOpen({ toolkits }: RuntimeSessionOptions, error: unknown, services?: Services): Promise<never> {
  await Promise.allSettled([toolkits ?? [], services ?? []].flat().map(async (part) => part.close?.()));
  throw toWindlassError(error);
}

/** A runtime, and the way to add a session to it. With `ownsRuntime`, closing that session closes the runtime. */
function createRuntime(services: Services): {
  runtime: Runtime;
  add(started: StartedSession, ownsRuntime: boolean): Promise<WindlassSession>;
} {
  /** The way to close each open session. */
  const closers = new Set<() => Promise<void>>();
  let closing: Promise<void> | undefined;

  function close(): Promise<void> {
    closing ??= settle([...closers].map((closeSession) => closeSession())).finally(services.close);
    return closing;
  }

  async function add(started: StartedSession, ownsRuntime: boolean): Promise<WindlassSession> {
    const closeCore = started.session.close.bind(started.session);
    if (closing) {
      await closeCore();
      throw closedError();
    }
    const closeSession = (): Promise<void> => closeCore().finally(() => closers.delete(closeSession));
    closers.add(closeSession);
    return withControls(started, { services, runtime, close: ownsRuntime ? close : closeSession });
  }

  async function start(options: RuntimeSessionOptions): Promise<StartedSession> {
    if (closing) throw closedError();
    return startSession(services, splitOptions("session", options));
  }

  const runtime: Runtime = {
    openSession: async (options = {}) => add(await start(options).catch((error) => failToOpen(options, error)), false),
    listModels: () => services.models.manager.listModels(),
    close,
    [Symbol.asyncDispose]: close,
  };
  return { runtime, add };
}

function servicesFor({ home, provider, common }: RuntimeParts): Promise<Services> {
  const settings = resolveSettings(home);
  if (!namesProvider(provider, settings)) throw noProviderError(settings.env);
  return startServices(settings, provider, common);
}

/** Opens what sessions can share: the provider's connections, model facts and MCP servers. Close it when done. */
export async function openRuntime(options: RuntimeOptions = {}): Promise<Runtime> {
  return createRuntime(await servicesFor(splitOptions("runtime", options))).runtime;
}

/** Opens a conversation on a runtime of its own, which closes with it. Close it, or use `await using`. */
export async function openSession(options: OpenSessionOptions = {}): Promise<WindlassSession> {
  let services: Services | undefined;
  try {
    const parts = splitOptions("both", options);
    services = await servicesFor(parts);
    // The other common options have gone to the runtime.
    const started = await startSession(services, { ...parts, common: { signal: parts.common.signal } });
    return await createRuntime(services).add(started, true);
  } catch (error) {
    return failToOpen(options, error, services);
  }
}
