import { createSecretMask } from "@windlass/protocol";
import { buildResponsesRequest } from "@windlass/responses-api";
import { connect } from "../provider/connect.ts";
import { openModels } from "../provider/models.ts";
import { openConversation } from "../session/conversations.ts";
import { assemble } from "../session/open-session.ts";
import type { OpenSessionOptions } from "../session/types.ts";
import { planWorkspace } from "../session/workspace.ts";
import type { InspectOptions, ModelReport } from "./types.ts";

/** What a request for this model would hold, and why, from the code that builds it. It needs no key. */
export async function explainModel(slug: string, given: InspectOptions = {}): Promise<ModelReport> {
  const options: OpenSessionOptions = { ...given, ephemeral: true };
  const plan = planWorkspace(options);
  const conversation = await openConversation(options, plan.cwd);
  const connection = await connect(options);
  try {
    const { id, baseUrl, capabilities, provider } = connection;
    // Reading the cache is what shows a window that a refusal has taught.
    const models = openModels(connection.provider, given);
    const explanation = await models.manager.explainModel(slug, { signal: options.signal });
    await using session = await assemble({ plan, conversation, connection, models, model: explanation.model }, options);
    const { request, toolDecisions } = await session.preview();
    const { body, decisions } = provider?.explain(request) ?? buildResponsesRequest(request, { capabilities });
    const refused = [...decisions, ...toolDecisions].flatMap((decision) => decision.warning ?? []);
    const report: ModelReport = {
      slug,
      provider: { id, baseUrl, capabilities },
      model: explanation,
      request: decisions,
      tools: toolDecisions,
      requestBytes: Buffer.byteLength(JSON.stringify(body)),
      warnings: [...models.warnings, ...refused],
    };
    return JSON.parse(createSecretMask(provider?.secrets() ?? []).text(JSON.stringify(report))) as ModelReport;
  } finally {
    connection.provider?.close();
  }
}
