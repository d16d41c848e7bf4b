import type { Session } from "@windlass/core";
import { type ModelInfo, type Toolkit, WindlassError } from "@windlass/protocol";
import { checkChoice, toWindlassError } from "@windlass/protocol/internal";
import { checkNotStraying, hasProvider, noProviderError } from "../provider/choose-provider.ts";
import { type Connection, connect } from "../provider/connect.ts";
import { chosenSlug, lookUpModel, type Models, openModels } from "../provider/models.ts";
import { surroundings } from "../settings/home.ts";
import { WEB_SEARCH_MODES } from "../settings/keys.ts";
import { APPROVAL_POLICIES, withControls } from "./controls.ts";
import { openConversation, type PendingConversation } from "./conversations.ts";
import { openMcp } from "./mcp.ts";
import { sessionSecrets } from "./secrets.ts";
import { turnSettings } from "./turn-settings.ts";
import type { OpenSessionOptions, WindlassSession } from "./types.ts";
import { openWorkspace, planWorkspace, type WorkspacePlan } from "./workspace.ts";

/** What a session is made from. */
export interface SessionParts {
  readonly plan: WorkspacePlan;
  readonly conversation: PendingConversation;
  readonly connection: Connection;
  readonly models: Models;
  readonly model: ModelInfo;
}

function checkOptions(options: OpenSessionOptions): void {
  for (const [one, other] of [
    ["resume", "fork"],
    ["record", "replay"],
  ] as const) {
    if (options[one] !== undefined && options[other] !== undefined) {
      throw new WindlassError("invalid_argument", `The options ${one} and ${other} cannot be used together.`);
    }
  }
  if (options.approvalPolicy !== undefined) checkChoice("approvalPolicy", options.approvalPolicy, APPROVAL_POLICIES);
  // In plain JavaScript, each of these mistakes would grant more than was meant.
  if (options.settings instanceof Promise) {
    throw new WindlassError("invalid_argument", "The option settings is a promise.", { hint: "Await loadSettings()." });
  }
  if (typeof (options.networkAccess ?? false) !== "boolean") {
    throw new WindlassError("invalid_argument", "The option networkAccess must be true or false.");
  }
  if (options.webSearch) checkChoice("webSearch.mode", options.webSearch.mode ?? "cached", WEB_SEARCH_MODES);
  if (!hasProvider(options)) throw noProviderError();
}

/** Reports the warnings at the start of a turn, where the session drops repeats, and closes the provider at the end. */
function providerToolkit({ connection, models }: SessionParts): Toolkit {
  return {
    startTurn(turn) {
      for (const warning of models.warnings) turn.warn(warning);
      return {};
    },
    close: async () => connection.provider?.close(),
  };
}

/** Joins the parts. Nothing that it adds starts a process or a connection before the first turn. */
export async function assemble(parts: SessionParts, options: OpenSessionOptions): Promise<WindlassSession> {
  const { plan, conversation, connection, models, model } = parts;
  const { config } = surroundings(options);
  const { capabilities } = connection;
  const workspace = options.workspace === false ? undefined : openWorkspace(plan, config);
  const mcp = await openMcp(options, plan.cwd);
  const more = [...(options.secrets ?? []), ...(mcp?.secrets() ?? [])];
  const secrets = sessionSecrets(config, plan, connection.provider, more);
  let { client } = connection;
  if (options.record !== undefined) {
    const { createRecordingClient } = await import("@windlass/core/testing");
    client = createRecordingClient(client, { file: options.record, secrets, capabilities });
  }
  const settings = { ...turnSettings(config, options, plan.sandbox), provider: connection.id };
  const session: Session = await conversation.start({
    ...settings,
    client,
    model,
    capabilities,
    secrets,
    cwd: plan.cwd,
    toolkits: [providerToolkit(parts), workspace, mcp, ...(options.toolkits ?? [])].filter((kit) => kit !== undefined),
    codeMode: async () => (await import("@windlass/code-mode")).createCodeMode(),
    resolveModel: models.manager.getModelInfo,
    onContextWindow: models.manager.learnContextWindow,
  });
  return withControls(session, { ...parts, workspace, settings, config, secrets, webSearch: options.webSearch });
}

/** Opens a conversation: settings, then provider, model, tools and session. Close it, or use `await using`. */
export async function openSession(options: OpenSessionOptions = {}): Promise<WindlassSession> {
  let conversation: PendingConversation | undefined;
  let connection: Connection | undefined;
  try {
    checkOptions(options);
    const plan = planWorkspace(options);
    conversation = await openConversation(options, plan.cwd);
    checkNotStraying(conversation.previous?.provider, options);
    connection = await connect(options);
    // Asking without the key would only add a warning to the turn's own failure.
    const models = openModels(connection.key?.missing ? undefined : connection.provider, options);
    const model =
      connection.model ??
      (typeof options.model === "object"
        ? options.model
        : await lookUpModel(chosenSlug(connection, options, conversation.previous), connection, models, options));
    return await assemble({ plan, conversation, connection, models, model }, options);
  } catch (error) {
    const open = [conversation?.writer, connection?.provider, ...(options.toolkits ?? [])];
    await Promise.allSettled(open.map(async (part) => part?.close?.()));
    throw toWindlassError(error);
  }
}
