import { flag, inert, key, named, noticed, table, text, url } from "../shapes.ts";

const exporter = noticed("Windlass exports only to otel.endpoint.", "none");

/** Where the CLI sends spans and metrics. */
export const TELEMETRY_KEYS = {
  otel: table({
    endpoint: key(url, "The OTLP/HTTP collector to which the CLI exports. Without it, nothing is exported."),
    headers: key(named(text), "A table of headers for the collector."),
    content: key(flag, "Also exports instructions, messages, arguments and results.", "`false`"),
    environment: key(text, "The name of the deployment, such as `staging`."),
    exporter,
    trace_exporter: exporter,
    metrics_exporter: exporter,
    log_user_prompt: inert,
  }),
};
