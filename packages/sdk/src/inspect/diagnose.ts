import { didYouMean, toWindlassError } from "@windlass/protocol/internal";
import { checkSandbox } from "@windlass/tools";
import { type RuntimeParts, type SessionParts, splitOptions } from "../options.ts";
import { namesProvider, noProviderError } from "../provider/choose-provider.ts";
import { slugOf } from "../provider/models.ts";
import { servedSlugs } from "../provider/served-models.ts";
import { type Services, startServices } from "../runtime/services.ts";
import { planWorkspace } from "../session/workspace.ts";
import { keyName } from "../settings/check-layer.ts";
import { loadSettings } from "../settings/load-settings.ts";
import { type ResolvedSettings, resolveSettings } from "../settings/resolve.ts";
import type { LoadSettingsOptions, Settings } from "../settings/types.ts";
import { probeEndpoint } from "./probe-endpoint.ts";
import type { Finding, InspectOptions } from "./types.ts";

type Check = Finding["check"];

function failed(check: Check, error: unknown, fix = "Correct what the message names."): Finding {
  const { message, hint } = toWindlassError(error);
  return { check, status: "failed", message, fix: hint ?? fix };
}

function skipped(why: string, ...checks: Check[]): Finding[] {
  return checks.map((check) => ({ check, status: "skipped", message: `Not checked: ${why}.` }));
}

function checkSettings({ home, files, ignored }: Settings): Finding[] {
  const fix = "Correct or remove it.";
  if (ignored.length > 0) return ignored.map((message) => ({ check: "settings", status: "warning", message, fix }));
  const message = files.length > 0 ? `Read ${files.join(" and ")}.` : `No file was read from ${home}; defaults apply.`;
  return [{ check: "settings", status: "ok", message }];
}

async function checkModel(
  { connection, models }: Services,
  chosen: string | undefined,
  signal?: AbortSignal,
): Promise<Finding> {
  const slug = chosen ?? models.configuredSlug() ?? (await models.defaultSlug(signal));
  const warning = (message: string, fix: string): Finding => ({ check: "model", status: "warning", message, fix });

  const served = await servedSlugs(connection, signal).catch((): readonly string[] => []);
  if (served.length > 0 && !served.includes(slug) && !served.includes(`${slug}:latest`)) {
    const fix = didYouMean(slug, served) ?? `Choose one that it lists, such as ${served.slice(0, 3).join(", ")}.`;
    return warning(`The server does not list ${slug}.`, fix);
  }
  const { model, values, window } = await models.manager.explainModel(slug, { signal });
  const table = `[${keyName(["models", slug])}] in config.toml`;
  const source = values.find(({ field }) => field === "context_window")?.source;
  const [lookupWarning] = models.warnings;
  if (lookupWarning) return warning(lookupWarning, `Check the server, or describe the model under ${table}.`);
  if (!model.supports_tools) return warning(`${slug} cannot call tools.`, "Choose a model that can.");
  if (source === "fallback") {
    const message = `Neither the catalog nor the server knows the window of ${slug}; ${window.resolved} tokens is a guess.`;
    return warning(message, `Set context_window under ${table}.`);
  }
  const size =
    window.resolved === null ? "no stated window" : `a window of ${window.resolved} tokens, from the ${source}`;
  return { check: "model", status: "ok", message: `${slug} has ${size}.` };
}

async function checkConnection(services: Services, slug: string | undefined, signal?: AbortSignal): Promise<Finding[]> {
  const { id, baseUrl, key, endpoint, client, wire } = services.connection;
  const model = (): Promise<Finding> => checkModel(services, slug, signal).catch((error) => failed("model", error));
  if (!endpoint) return [...skipped("the client is the caller's own", "key", "endpoint"), await model()];
  if (key?.missing) return [failed("key", key.missing), ...skipped("there is no key", "endpoint", "model")];

  const problem = await probeEndpoint(client, signal);
  if (problem?.code === "auth" || problem?.code === "quota") {
    const where = endpoint.keyVariables.at(-1) ?? `env_key under [${keyName(["model_providers", id])}]`;
    const fix = key?.source ? `The key comes from ${key.source}. ${problem.hint ?? ""}`.trim() : `Set ${where}.`;
    return [{ ...failed("key", problem), fix }, ...skipped("the key was not accepted", "endpoint", "model")];
  }
  const signed = key?.source ? `The key for ${id} comes from ${key.source}.` : `No key is sent to ${id}.`;
  const keyFinding: Finding = { check: "key", status: "ok", message: signed };
  if (problem && problem.code !== "rate_limited") {
    return [keyFinding, failed("endpoint", problem), ...skipped("the endpoint failed", "model")];
  }
  const endpointFinding: Finding = problem
    ? { ...failed("endpoint", problem), status: "warning" }
    : { check: "endpoint", status: "ok", message: `${baseUrl} answers, and has ${wire?.path}.` };
  return [keyFinding, endpointFinding, await model()];
}

async function checkProvider(
  { provider, common, session }: RuntimeParts & SessionParts,
  settings: ResolvedSettings,
): Promise<Finding[]> {
  let services: Services;
  try {
    if (!namesProvider(provider, settings)) {
      return [failed("key", noProviderError(settings.env)), ...skipped("there is no provider", "endpoint", "model")];
    }
    services = await startServices(settings, provider, common);
  } catch (error) {
    const why = "there is no endpoint";
    return [...skipped(why, "key"), failed("endpoint", error), ...skipped(why, "model")];
  }
  try {
    return await checkConnection(services, slugOf(session.model), common.signal);
  } finally {
    await services.close();
  }
}

async function checkWorkspace({ workspace }: SessionParts, settings: ResolvedSettings): Promise<Finding> {
  const plan = planWorkspace(workspace, settings);
  if (plan.sandbox === "danger-full-access") {
    const fix = 'Unless this machine is disposable, use sandbox_mode = "workspace-write".';
    return { check: "sandbox", status: "warning", message: "danger-full-access runs commands unconfined.", fix };
  }
  const status = await checkSandbox({ ...plan, mode: plan.sandbox });
  if (!status.available) {
    const fix = status.hint ?? "Until it starts, each command needs approval.";
    return { check: "sandbox", status: "failed", message: status.reason, fix };
  }
  return { check: "sandbox", status: "ok", message: `${status.kind} starts, and ${plan.cwd} is ${plan.sandbox}.` };
}

/**
 * Checks the settings, key, endpoint, model and sandbox, and rejects only for a wrong option. Its one request names a
 * model that does not exist, so that nothing is charged. Without `settings`, it loads them with the options in `load`.
 */
export async function diagnose({
  load,
  ...options
}: InspectOptions & { readonly load?: LoadSettingsOptions } = {}): Promise<readonly Finding[]> {
  const parts = splitOptions("both", options);
  const { home } = parts;
  const sandbox = (settings?: Settings): Promise<Finding> =>
    checkWorkspace(parts, resolveSettings({ ...home, settings })).catch((error) => failed("sandbox", error));
  let settings: Settings;
  try {
    settings = home.settings ?? (await loadSettings({ home: home.home, env: home.env, ...load }));
  } catch (error) {
    const rest = skipped("the settings did not load", "key", "endpoint", "model");
    return [failed("settings", error), ...rest, await sandbox()];
  }
  const [provider, workspace] = await Promise.all([
    checkProvider(parts, resolveSettings({ ...home, settings })),
    sandbox(settings),
  ]);
  return [...checkSettings(settings), ...provider, workspace];
}
