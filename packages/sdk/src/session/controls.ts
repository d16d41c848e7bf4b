import type { Session, SessionSettings, WebSearchSettings } from "@windlass/core";
import { createSecretMask, SANDBOX_MODES } from "@windlass/protocol";
import { checkChoice } from "@windlass/protocol/internal";
import type { Workspace } from "@windlass/tools";
import type { Config } from "../settings/types.ts";
import type { SessionParts } from "./open-session.ts";
import { webSearchOf } from "./turn-settings.ts";
import type { SessionInfo, WindlassSession } from "./types.ts";

/** Every approval policy. */
export const APPROVAL_POLICIES = ["on-request", "never"] as const;

/** What the controls act on. */
export interface Controlled extends SessionParts {
  readonly workspace: Workspace | undefined;
  /** What the session was started with. */
  readonly settings: Partial<SessionSettings>;
  readonly config: Config;
  readonly secrets: () => readonly string[];
  /** The caller's own option, before any default. */
  readonly webSearch: WebSearchSettings | undefined;
}

/** Adds `info`, and the means to change model and permissions, to a core session. */
export function withControls(session: Session, controlled: Controlled): WindlassSession {
  const { plan, conversation, connection, models, workspace, config } = controlled;
  let { settings, webSearch } = controlled;
  let { sandbox } = plan;

  function apply(changes: Partial<SessionSettings>): void {
    session.update(changes);
    settings = { ...settings, ...changes };
  }

  return {
    id: session.id,
    get model() {
      return session.model;
    },
    get settings() {
      return session.settings;
    },
    get history() {
      return session.history;
    },
    get usage() {
      return session.usage;
    },
    get info(): SessionInfo {
      const { model } = session;
      return {
        model: model.slug,
        provider: settings.provider ?? connection.id,
        baseUrl: connection.baseUrl,
        cwd: plan.cwd,
        sandbox,
        writableRoots: plan.writableRoots,
        networkAccess: sandbox === "danger-full-access" || (sandbox === "workspace-write" && !!plan.networkAccess),
        approvalPolicy: settings.approvalPolicy ?? "on-request",
        effort: settings.reasoningEffort ?? model.default_reasoning_level ?? undefined,
        reasoningSummary: settings.reasoningSummary ?? model.default_reasoning_summary,
        stored: conversation.stored,
      };
    },
    tokenStatus: session.tokenStatus,
    run: session.run,
    compact: session.compact,
    preview: session.preview,
    update(changes) {
      webSearch = changes.webSearch ?? webSearch;
      apply(changes);
    },
    async setModel(slug, { effort = controlled.settings.reasoningEffort } = {}) {
      apply({ model: await models.manager.getModelInfo(slug), reasoningEffort: effort });
    },
    setPermissions({ sandbox: mode = sandbox, approvalPolicy = settings.approvalPolicy ?? "on-request" }) {
      checkChoice("approvalPolicy", approvalPolicy, APPROVAL_POLICIES);
      sandbox = checkChoice("sandbox", mode, SANDBOX_MODES);
      workspace?.setSandbox(sandbox);
      apply({ approvalPolicy, webSearch: webSearchOf(config, webSearch, sandbox) });
    },
    mask: (text) => createSecretMask(controlled.secrets).text(text),
    listModels: () => models.manager.listModels(),
    close: session.close,
    [Symbol.asyncDispose]: session.close,
  };
}
