import { WindlassError } from "@windlass/protocol";
import { toWindlassError } from "@windlass/protocol/internal";
import { type RuntimeParts, type SessionParts, splitOptions } from "../options.ts";
import { namesProvider, noProviderError } from "../provider/choose-provider.ts";
import { withControls } from "../session/controls.ts";
import { startSession } from "../session/start-session.ts";
import type { OpenSessionOptions, Runtime, RuntimeSessionOptions, WindlassSession } from "../session/types.ts";
import { resolveSettings } from "../settings/resolve.ts";
import { type Services, startServices } from "./services.ts";
import type { RuntimeOptions } from "./types.ts";

/** Waits for all the work, and then rejects with the first failure, if there was one. */
async function settle(work: readonly Promise<unknown>[]): Promise<void> {
  for (const outcome of await Promise.allSettled(work)) if (outcome.status === "rejected") throw outcome.reason;
}

/** A session closes the toolkits that it was given, so one that fails to open does too. */
async function closingToolkitsOnFailure(
  { toolkits }: RuntimeSessionOptions,
  open: () => Promise<WindlassSession>,
): Promise<WindlassSession> {
  try {
    return await open();
  } catch (error) {
    await Promise.allSettled([toolkits ?? []].flat().map(async (toolkit) => toolkit.close?.()));
    throw toWindlassError(error);
  }
}

/** A runtime, and the way to open a session on it from options that are already split. */
function createRuntime(services: Services): {
  runtime: Runtime;
  open(parts: SessionParts, ownsRuntime?: boolean): Promise<WindlassSession>;
} {
  /** The way to close each open session. */
  const closers = new Set<() => Promise<void>>();
  let closing: Promise<void> | undefined;

  function close(): Promise<void> {
    closing ??= settle([...closers].map((closeSession) => closeSession())).finally(services.close);
    return closing;
  }

  async function open(parts: SessionParts, ownsRuntime = false): Promise<WindlassSession> {
    const closed = (): WindlassError => new WindlassError("session_closed", "The runtime is closed.");
    if (closing) throw closed();
    const started = await startSession(services, parts);
    const closeCore = started.session.close.bind(started.session);
    const closeSession = (): Promise<void> => closeCore().finally(() => closers.delete(closeSession));
    if (closing) {
      await closeSession();
      throw closed();
    }
    closers.add(closeSession);
    return withControls(started, { services, runtime, close: ownsRuntime ? close : closeSession });
  }

  const runtime: Runtime = {
    openSession: (options = {}) => closingToolkitsOnFailure(options, () => open(splitOptions("session", options))),
    listModels: () => services.models.manager.listModels(),
    close,
    [Symbol.asyncDispose]: close,
  };
  return { runtime, open };
}

function servicesFor({ home, provider, common }: RuntimeParts): Promise<Services> {
  const settings = resolveSettings(home);
  if (!namesProvider(provider, settings)) throw noProviderError();
  return startServices(settings, provider, common);
}

/** Opens what sessions can share: the provider's connections, model facts and MCP servers. Close it when done. */
export async function openRuntime(options: RuntimeOptions = {}): Promise<Runtime> {
  return createRuntime(await servicesFor(splitOptions("runtime", options))).runtime;
}

/** Opens a conversation on a runtime of its own, which closes with it. Close it, or use `await using`. */
export function openSession(options: OpenSessionOptions = {}): Promise<WindlassSession> {
  return closingToolkitsOnFailure(options, async () => {
    const parts = splitOptions("both", options);
    const { runtime, open } = createRuntime(await servicesFor(parts));
    try {
      // The MCP servers have gone to the runtime.
      return await open({ ...parts, common: { signal: parts.common.signal } }, true);
    } catch (error) {
      await runtime.close();
      throw error;
    }
  });
}
