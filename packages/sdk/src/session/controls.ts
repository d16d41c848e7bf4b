import type { Session } from "@windlass/core";
import { createSecretMask, SANDBOX_MODES } from "@windlass/protocol";
import { checkChoice } from "@windlass/protocol/internal";
import { APPROVAL_POLICIES } from "../options.ts";
import { applyRules } from "../rules/command-rules.ts";
import type { Services } from "../runtime/services.ts";
import type { StartedSession } from "./start-session.ts";
import { webSearchOf } from "./turn-settings.ts";
import type { Runtime, SessionInfo, WindlassSession } from "./types.ts";

/** Where a session runs, and how it ends. */
interface Owner {
  readonly services: Services;
  readonly runtime: Runtime;
  close(): Promise<void>;
}

/** Extends core's session in place, so that every member of core's is one of the SDK's too. */
export function withControls(started: StartedSession, { services, runtime, close }: Owner): WindlassSession {
  const { session, plan, workspace, mcp, secrets, stored, given, rules } = started;
  const { connection } = services;
  const { reasoningEffort: firstEffort } = session.settings;
  let { sandbox } = plan;
  /** Web search follows the sandbox until the host sets it with `update`. */
  let { webSearch } = session.settings;

  const controls: Omit<WindlassSession, keyof Session> & Pick<Session, "close" | typeof Symbol.asyncDispose> = {
    runtime,
    review: started.review,
    projectRules: applyRules(session, rules, {
      cwd: plan.cwd,
      writableRoots: plan.writableRoots,
      settings: services.settings,
    }),
    get info(): SessionInfo {
      const { model, settings } = session;
      return {
        model: model.slug,
        provider: settings.provider ?? connection.id,
        baseUrl: connection.baseUrl,
        cwd: plan.cwd,
        sandbox,
        writableRoots: plan.writableRoots,
        networkAccess: sandbox === "danger-full-access" || (sandbox === "workspace-write" && !!plan.networkAccess),
        allowedHosts: plan.allowedHosts ?? [],
        approvalPolicy: settings.approvalPolicy ?? "on-request",
        effort: settings.reasoningEffort ?? model.default_reasoning_level ?? undefined,
        reasoningSummary: settings.reasoningSummary ?? model.default_reasoning_summary,
        stored,
      };
    },
    async setModel(slug, { effort = firstEffort } = {}) {
      session.update({ model: await started.lookUp(slug), reasoningEffort: effort });
    },
    setPermissions({ sandbox: mode = sandbox, approvalPolicy = session.settings.approvalPolicy ?? "on-request" }) {
      checkChoice("approvalPolicy", approvalPolicy, APPROVAL_POLICIES);
      sandbox = checkChoice("sandbox", mode, SANDBOX_MODES);
      workspace?.setSandbox(sandbox);
      session.update({ approvalPolicy });
      if (session.settings.webSearch !== webSearch) return;
      webSearch = webSearchOf(services.settings.config, given.webSearch, sandbox);
      session.update({ webSearch });
    },
    listSkills: async () => (await workspace?.listSkills()) ?? [],
    runningCommands: () => workspace?.runningCommands() ?? [],
    stopCommand: async (commandId) => workspace?.stopCommand(commandId),
    diff: async () => createSecretMask(secrets).json(await workspace?.diff(session.turns.map((turn) => turn.id))),
    redo: async () => (await workspace?.undo({ redo: true })) ?? { restored: [], skipped: [] },
    mask: (text) => createSecretMask(secrets).text(text),
    listModels: runtime.listModels,
    mcpStatus: async (options) => (await mcp?.status(options)) ?? [],
    close,
    [Symbol.asyncDispose]: close,
  };
  const whole = Object.defineProperties(session, Object.getOwnPropertyDescriptors(controls)) as WindlassSession;
  started.hooks?.attach(whole);
  return whole;
}
