import { context } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { OTLPMetricExporter } from "@opentelemetry/exporter-metrics-otlp-proto";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { MeterProvider, PeriodicExportingMetricReader } from "@opentelemetry/sdk-metrics";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { tracing } from "@windlass/otel";
import type { Middleware } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import type { Config } from "@windlass/sdk";
import { exitTasks } from "./io/exit-tasks.ts";
import { VERSION } from "./version.ts";

/** A collector that is down delays the exit by no more than this. */
const EXPORT_TIMEOUT_MS = 3000;

/** Starts exporting to a collector until the CLI exits, and gives the middleware that feeds it. */
export function startTelemetry(
  endpoint: string,
  { headers, content, environment }: NonNullable<Config["otel"]>,
): Middleware {
  const exportTo = (signal: string): { url: string; headers: typeof headers; timeoutMillis: number } => ({
    url: `${endpoint.replace(/\/$/, "")}/v1/${signal}`,
    headers,
    timeoutMillis: EXPORT_TIMEOUT_MS,
  });
  const resource = resourceFromAttributes({
    "service.name": "windlass",
    "service.version": VERSION,
    "deployment.environment.name": environment,
  });
  const spans = new BatchSpanProcessor(new OTLPTraceExporter(exportTo("traces")));
  const reader = new PeriodicExportingMetricReader({ exporter: new OTLPMetricExporter(exportTo("metrics")) });
  const tracerProvider = new BasicTracerProvider({ resource, spanProcessors: [spans] });
  const meterProvider = new MeterProvider({ resource, readers: [reader] });
  context.setGlobalContextManager(new AsyncLocalStorageContextManager());
  exitTasks.push(async () => {
    const outcomes = await Promise.allSettled([tracerProvider.shutdown(), meterProvider.shutdown()]);
    const failed = outcomes.find((outcome) => outcome.status === "rejected");
    return failed && `Could not export to the collector at ${new URL(endpoint).origin}: ${errorMessage(failed.reason)}`;
  });
  return tracing({ agentName: "windlass", content, tracerProvider, meterProvider });
}
