import { createSecretMask } from "@windlass/protocol";
import { buildResponsesRequest } from "@windlass/responses-api";
import { splitOptions } from "../options.ts";
import { startServices } from "../runtime/services.ts";
import { startSession } from "../session/start-session.ts";
import { resolveSettings } from "../settings/resolve.ts";
import type { InspectOptions, ModelReport } from "./types.ts";

/** What a request for this model would hold, and why, from the code that builds it. It needs no key. */
export async function explainModel(slug: string, options: InspectOptions = {}): Promise<ModelReport> {
  const parts = splitOptions("both", options);
  const { signal } = parts.common;
  const services = await startServices(resolveSettings(parts.home), parts.provider, parts.common);
  try {
    const { settings, connection, models } = services;
    const { id, baseUrl, capabilities, provider } = connection;
    const explanation = await models.manager.explainModel(slug, { signal });
    const started = await startSession(services, {
      ...parts,
      session: { ...parts.session, model: slug },
      common: { signal, ephemeral: true },
    });
    await using session = started.session;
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
      warnings: [...settings.warnings, ...models.warnings, ...refused],
    };
    return JSON.parse(createSecretMask(provider?.secrets() ?? []).text(JSON.stringify(report))) as ModelReport;
  } finally {
    await services.close();
  }
}
