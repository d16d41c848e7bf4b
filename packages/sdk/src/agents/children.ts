import type { ChildHost, ReviewTarget } from "@windlass/agents";
import type { Session, SessionSettings } from "@windlass/core";
import type { Middleware, ModelInfo, RolloutStore, Toolkit, ToolkitOffer, ToolkitTurn } from "@windlass/protocol";
import type { Workspace } from "@windlass/tools";
import type { Services } from "../runtime/services.ts";
import { appendMiddleware } from "../session/own-middleware.ts";
import type { WindlassSession } from "../session/types.ts";
import type { Config } from "../settings/types.ts";
import type { AgentOptions, AgentSettings } from "./types.ts";

/** What children take from the session that opens them. */
export interface Parent {
  id(): string;
  /** As they were when its turn started. */
  settings(): SessionSettings;
  readonly workspace: Workspace | undefined;
  /** Toolkits that give a child the tools of the root session's toolkits, such as those of MCP servers. */
  readonly lent: readonly Toolkit[];
  readonly store: RolloutStore | undefined;
  /** The tree's sessions that are open now. */
  readonly open: Set<Session>;
  lookUp(slug: string): Promise<ModelInfo>;
}

/** The part of a session that has to do with its children. */
export interface Children {
  /** All of the session's toolkits. */
  readonly toolkits: readonly Toolkit[];
  /** Joins the session that was made with them, and gives its `review`. */
  attach(session: Session): WindlassSession["review"];
}

/** Kept, since a repeated `import()` resolves the path again. */
let loading: Promise<typeof import("./load.ts")> | undefined;

/** Which subagent tools a model gets, if any. */
function versionFor(model: ModelInfo, own: AgentSettings, config: Config, hasWorkspace: boolean) {
  const { agents, features } = config;
  const chosen = own.version ?? (features?.multi_agent_v2?.enabled ? "v2" : agents?.version);
  const enabled = own.enabled ?? (own.version ? true : (agents?.enabled ?? features?.multi_agent));
  const stated = model.multi_agent_version;
  const byDefault = hasWorkspace && stated !== "disabled" && (stated !== null || !model.used_fallback_model_metadata);
  if (!(enabled ?? (chosen !== undefined || byDefault))) return undefined;
  return chosen ?? (stated === "v2" ? "v2" : "v1");
}

/** Splits a toolkit into the session's own, and one that only repeats its latest offer to children. */
function lend(toolkit: Toolkit): { own: Toolkit; lent: Toolkit } {
  let offer: ToolkitOffer = {};
  const { startStep, beforeAnswer, endTurn, rewind, close } = toolkit;
  const own: Toolkit = {
    startTurn: async (turn) => (offer = await toolkit.startTurn(turn)),
    startStep: startStep && (async (turn) => (offer = (await startStep.call(toolkit, turn)) ?? offer)),
    beforeAnswer: beforeAnswer?.bind(toolkit),
    endTurn: endTurn?.bind(toolkit),
    rewind: rewind?.bind(toolkit),
    close: close?.bind(toolkit),
  };
  return { own, lent: { startTurn: () => offer, startStep: startStep && (() => offer) } };
}

/** Adds subagents and reviewers to a session's toolkits. Their code is loaded only when one of them is on. */
export async function withChildren(
  services: Services,
  options: AgentOptions,
  parts: Pick<Parent, "workspace" | "store" | "lookUp"> & { readonly others: readonly Toolkit[] },
): Promise<Children> {
  const { config } = services.settings;
  const { workspace } = parts;
  const split = parts.others.map(lend);
  const open = new Set<Session>();
  let session: Session;
  let current: { settings: SessionSettings; turn: ToolkitTurn };
  let team: Toolkit | undefined;
  let hosting: ChildHost | undefined;

  async function load() {
    loading ??= import("./load.ts");
    const loaded = await loading;
    const lent = split.map((one) => one.lent);
    hosting ??= loaded.childHost({ ...parts, lent, open, id: () => session.id, settings: () => current.settings });
    return { ...loaded, host: hosting };
  }

  const toolkit: Toolkit = {
    async startTurn(turn) {
      current = { settings: { ...session.settings, approvalPolicy: turn.approvalPolicy }, turn };
      const versionOf = (model: ModelInfo) => versionFor(model, options.agents ?? {}, config, workspace !== undefined);
      if (!team && !versionOf(turn.model) && !options.subagents?.length) return {};
      const { createTeam, host } = await load();
      team ??= createTeam(host, services, options, { versionOf, effort: () => current.settings.reasoningEffort });
      return team.startTurn(turn);
    },
    startStep: (turn) => team?.startStep?.(turn),
    beforeAnswer: () => team?.beforeAnswer?.(),
    async endTurn(outcome) {
      await team?.endTurn?.(outcome);
      await Promise.all([...open].map((child) => child.close()));
      return undefined;
    },
  };

  let reviewer: Middleware | undefined;
  if ((options.approvalsReviewer ?? config.approvals_reviewer ?? "user") !== "user") {
    const { autoReview, host } = await load();
    const { model, policy, timeout_ms: timeoutMs } = config.auto_review ?? {};
    const given = options.autoReview ?? {};
    reviewer = autoReview(host, {
      model: given.model ?? model,
      policy: given.policy ?? policy,
      timeoutMs: given.timeoutMs ?? timeoutMs,
    });
  }

  function reviewing(target: ReviewTarget, model = config.review_model): Middleware {
    const contextFor = (callId: string) => (current.turn as Required<ToolkitTurn>).contextFor(callId);
    let layer: ReturnType<typeof import("./load.ts").codeReview>;
    return {
      async turn(turn, next) {
        const { codeReview, host } = await load();
        layer = codeReview(host, { target, model, contextFor });
        return layer.turn(turn, next);
      },
      model: (call, next) => layer.model(call, next),
    };
  }

  return {
    // The toolkit is split in two: children must end before the workspace does, but its tools come last in the prompt.
    toolkits: [
      { startTurn: () => ({}), endTurn: toolkit.endTurn },
      ...(workspace ? [workspace] : []),
      ...split.map((one) => one.own),
      { ...toolkit, endTurn: undefined },
    ],
    attach(attached) {
      session = attached;
      const { update } = session;
      // Automatic review answers in the user's place, so it must be the last middleware.
      if (reviewer) appendMiddleware(session, [reviewer]);
      return (target, { model, signal } = {}) => {
        const { middleware = [] } = session.settings;
        // A turn keeps the settings that it starts with, so no other turn and no child gets this middleware.
        update({ middleware: [reviewing(target, model), ...middleware] });
        try {
          return Object.assign(session.run("Review", { signal }), { steer: () => false });
        } finally {
          update({ middleware });
        }
      };
    },
  };
}
