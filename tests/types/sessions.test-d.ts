import type { Session } from "@windlass/core";
import {
  type ErrorCode,
  isWindlassError,
  loadSettings,
  type Middleware,
  openRuntime,
  openSession,
  toolOutput,
  type Usage,
} from "@windlass/sdk";
import { expectTypeOf } from "vitest";

const veto: Middleware = {
  tool: (call, next) => (call.name === "rm" ? toolOutput({ content: "Not here.", isError: true }) : next(call)),
};

await using runtime = await openRuntime({ baseUrl: "http://localhost:8080/v1", apiKey: "key" });
await using session = await runtime.openSession({ cwd: ".", middleware: [veto], approve: () => "defer" });
expectTypeOf(session).toExtend<Session>();
expectTypeOf(await openSession({ oss: true, sandbox: "read-only" })).toEqualTypeOf(session);

// @ts-expect-error The key belongs to the runtime.
runtime.openSession({ apiKey: "key" });
// @ts-expect-error The sandbox belongs to a session.
openRuntime({ sandbox: "read-only" });
// @ts-expect-error There is no such mode.
openSession({ sandbox: "write" });
// @ts-expect-error The settings must be awaited.
openSession({ settings: loadSettings() });

for await (const event of session.run("")) {
  if (event.type === "text.delta") expectTypeOf(event.text).toBeString();
  if (event.type === "turn.completed") expectTypeOf(event.usage).toEqualTypeOf<Usage>();
  // @ts-expect-error Only some events have text.
  event.text;
}

const { config } = await loadSettings();
expectTypeOf(config.limits?.max_steps).toEqualTypeOf<number | undefined>();
expectTypeOf(config.sandbox_mode).toEqualTypeOf<"read-only" | "workspace-write" | "danger-full-access" | undefined>();

declare const error: unknown;
if (isWindlassError(error)) expectTypeOf(error.code).toEqualTypeOf<ErrorCode>();
