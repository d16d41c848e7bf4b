import type { Session } from "@windlass/core";
import type { McpToolkit } from "@windlass/mcp";
import type { ModelInfo } from "@windlass/protocol";
import type { AskModel, Workspace } from "@windlass/tools";
import { withChildren } from "../agents/children.ts";
import type { SessionHooks } from "../hooks/session-hooks.ts";
import type { SessionParts } from "../options.ts";
import { checkProviderChange } from "../provider/choose-provider.ts";
import type { Services } from "../runtime/services.ts";
import { searchToolkit } from "../search/toolkit.ts";
import { openConversation } from "./conversations.ts";
import { sessionSecrets } from "./secrets.ts";
import { sideSession } from "./side-session.ts";
import { turnSettings } from "./turn-settings.ts";
import type { EngineOptions, SandboxOptions, WindlassSession } from "./types.ts";
import { openWorkspace, planWorkspace, type WorkspacePlan } from "./workspace.ts";

/** A core session, and the parts that it was made from. */
export interface StartedSession {
  readonly session: Session;
  readonly plan: WorkspacePlan;
  readonly workspace: Workspace | undefined;
  readonly mcp: McpToolkit | undefined;
  readonly hooks: SessionHooks | undefined;
  readonly secrets: () => readonly string[];
  /** Whether the conversation is kept in a store. */
  readonly stored: boolean;
  /** The caller's own options for core, before any setting or default. */
  readonly given: EngineOptions;
  readonly rules: SandboxOptions["rules"];
  readonly review: WindlassSession["review"];
  /** Looks up a model for this session. The next turn reports the warnings. */
  lookUp(slug: string): Promise<ModelInfo>;
}

/** Joins a conversation, a model and tools. Nothing that it adds starts a process before the first turn. */
export async function startSession(services: Services, parts: SessionParts): Promise<StartedSession> {
  const { settings, connection, models } = services;
  const { capabilities } = connection;
  const { engine, session: own, common } = parts;
  const ephemeral = common.ephemeral ?? services.ephemeral;
  const plan = planWorkspace(parts.workspace, settings, ephemeral);
  const conversation = await openConversation(parts.conversation, { home: settings.home, cwd: plan.cwd, ephemeral });
  try {
    checkProviderChange(conversation.previous?.provider, connection.implicit);
    const turn = turnSettings(settings.config, engine, plan.sandbox);
    const lookUpWarnings: string[] = [];
    const lookUp = (slug: string | undefined, signal?: AbortSignal): Promise<ModelInfo> =>
      models.lookUp(slug, { personality: turn.personality, signal, onWarning: (text) => lookUpWarnings.push(text) });
    const model =
      connection.model ??
      (typeof own.model === "object"
        ? own.model
        : await lookUp(own.model ?? models.configuredSlug(conversation.previous), common.signal));

    const askModel: AskModel = async ({ prompt, ...own }, context) => {
      const instructions = "You are a careful programmer.";
      await using side = sideSession("rewrite_file", session.settings, context, { ...own, instructions });
      return (await side.run(prompt, { signal: context.signal })).text;
    };
    const workspace =
      parts.workspace.workspace === false ? undefined : openWorkspace({ ...plan, askModel }, settings.config);
    // MCP servers run on this machine, wherever the executor is.
    const mcp = await services.mcpToolkit(plan.executor ? process.cwd() : plan.cwd, common.mcpServers);
    const secrets = sessionSecrets(settings.config, plan, own.secrets ?? [], [connection.provider, mcp]);
    let { client } = connection;
    if (own.record !== undefined) {
      const { createRecordingClient } = await import("@windlass/core/recording");
      client = createRecordingClient(client, { file: own.record, secrets, capabilities });
    }
    const searchModel = settings.config.tools?.web_search?.model;
    const search = searchToolkit(
      () => session.settings,
      () => (searchModel ? lookUp(searchModel) : undefined),
    );
    const inHome = conversation.stored && !parts.conversation.store;
    const hooks =
      settings.hooks?.length || settings.config.notify?.length
        ? (await import("../hooks/session-hooks.ts")).openHooks(settings, plan, secrets, inHome)
        : undefined;
    const others = [mcp, search, ...(engine.toolkits ?? [])].filter((toolkit) => toolkit !== undefined);
    const { store } = conversation;
    const children = await withChildren(services, parts.children, { workspace, others, store, lookUp });
    const session: Session = await conversation.start({
      ...turn,
      provider: connection.id,
      client,
      model,
      capabilities,
      secrets,
      cwd: plan.cwd,
      toolkits: hooks ? [...children.toolkits, hooks.toolkit] : children.toolkits,
      codeMode: async () => (await import("@windlass/code-mode")).createCodeMode(),
      warnings: () => [...settings.warnings, ...lookUpWarnings],
      resolveModel: lookUp,
      onContextWindow: models.manager.learnContextWindow,
    });
    return {
      session,
      plan,
      workspace,
      mcp,
      hooks,
      secrets,
      stored: conversation.stored,
      given: engine,
      lookUp,
      rules: parts.workspace.rules,
      review: children.attach(session),
    };
  } catch (error) {
    // The first failure is the one to report.
    await Promise.allSettled([conversation.writer].map(async (writer) => writer?.close()));
    throw error;
  }
}
