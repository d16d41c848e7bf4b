import { hostedModelToolSpecs, type SessionSettings } from "@windlass/core";
import type { ModelInfo, Tool, Toolkit } from "@windlass/protocol";

/** A model as the ordinary form of the API serves it, which is the form that has hosted tools. */
const ordinary = (model: ModelInfo): ModelInfo => ({ ...model, use_responses_lite: false });

/** Offers `web.run` to a model that would get hosted search if it were not a Lite model. */
export function searchToolkit(settings: () => SessionSettings, lookUp: () => Promise<ModelInfo> | undefined): Toolkit {
  let tool: Tool | undefined;
  let current: SessionSettings;
  return {
    async startTurn({ model }) {
      current = settings();
      if (!model.use_responses_lite || hostedModelToolSpecs({ ...current, model: ordinary(model) }).length === 0) {
        return {};
      }
      const { webRunTool } = await import("./web-run.ts");
      tool ??= webRunTool(async () => ({ ...current, model: ordinary((await lookUp()) ?? current.model) }));
      return { tools: [tool] };
    },
  };
}
