import type { ChildHost, ChildRequest } from "@windlass/agents";
import { createSession, resumeSession, type Session, type SessionOptions } from "@windlass/core";
import type { Middleware, RolloutHeader, Toolkit } from "@windlass/protocol";
import { isObject } from "@windlass/protocol/internal";
import type { Workspace } from "@windlass/tools";
import type { Parent } from "./children.ts";

/** A request for approval goes on to the parent, and would otherwise pass through the same middleware twice. */
function inherited(layer: Middleware): Middleware[] {
  const { turn, steer, model, tool, liveOutput } = layer;
  if (!layer.approval) return [layer];
  if (!turn && !steer && !model && !tool) return [];
  return [
    {
      turn: turn?.bind(layer),
      steer: steer?.bind(layer),
      model: model?.bind(layer),
      tool: tool?.bind(layer),
      liveOutput,
    },
  ];
}

async function optionsFor(parent: Parent, request: ChildRequest): Promise<SessionOptions> {
  const settings: SessionOptions = parent.settings();
  const { model: slug = settings.model.slug, approve, history } = request;
  const isSameModel = slug === settings.model.slug;
  const isReviewer = request.parent.agent.kind.endsWith("review");
  const notes = [settings.developerInstructions, request.developerInstructions];
  return {
    ...settings,
    parent: request.parent,
    // A store that does not know `parentId` then still leaves the child out of a folder's conversations.
    cwd: undefined,
    store: parent.store,
    history,
    warnings: undefined,
    model: isSameModel ? settings.model : await parent.lookUp(slug),
    reasoningEffort: request.reasoningEffort ?? (isSameModel ? settings.reasoningEffort : undefined),
    instructions: request.instructions ?? settings.instructions,
    developerInstructions: notes.filter(Boolean).join("\n\n") || undefined,
    tools: request.tools ?? settings.tools,
    source: isReviewer ? "reviewer" : settings.source,
    approve,
    approvalPolicy: approve ? settings.approvalPolicy : "never",
    middleware: [...request.middleware, ...(settings.middleware ?? []).flatMap(inherited)],
  };
}

/** Opens children with the parent's settings, middleware, secrets and tools, and with at most its rights. */
export function childHost(parent: Parent): ChildHost {
  const { store, open } = parent;
  return {
    stored: store !== undefined,
    async open(request) {
      const options = await optionsFor(parent, request);
      const workspace: Workspace | undefined = parent.workspace?.share(request.sandbox);
      const lent: Toolkit[] = request.tools ? [] : [...parent.lent];
      const own = request.toolkit?.(
        childHost({ ...parent, workspace, id: () => session.id, settings: () => session.settings }),
      );
      const toolkits = [workspace, ...lent, own].filter((toolkit) => toolkit !== undefined);
      const session: Session =
        request.resume && store
          ? await resumeSession(request.resume, { ...options, toolkits, store })
          : createSession({ ...options, toolkits });
      const { close } = session;
      open.add(session);
      return Object.assign(session, { close: () => close().finally(() => open.delete(session)) });
    },
    async list() {
      const parentId = parent.id();
      const headers: RolloutHeader[] = [];
      // A host's store may not know the filter, or keep only some of a header in its list.
      for (const summary of (await store?.list({ parentId })) ?? []) {
        if (summary.cwd) continue;
        const header = summary.agent ? summary : (await store?.read(summary.id))?.[0];
        if (isObject(header) && header.parentId === parentId) headers.unshift(header as unknown as RolloutHeader);
      }
      return headers;
    },
  };
}
