// The names that the manual's code blocks use without defining them: the reader's own code, and what an earlier block
// on the page has made.
import type * as sdk from "@windlass/sdk";

declare global {
  const session: sdk.WindlassSession;
  const settings: sdk.Settings;
  const store: sdk.RolloutStore;
  const executor: sdk.Executor;
  const issue: sdk.Tool;
  const query: sdk.Tool;
  const apiKey: string;
  const baseUrl: string;
  const cwd: string;
  const home: string;
  const tracker: { get(id: number, options: { signal: AbortSignal }): Promise<{ title: string }> };
  const pool: { end(): Promise<void> };
  function askUser(question: string, signal: AbortSignal): Promise<boolean>;
  function createEmptyStore(): Promise<sdk.RolloutStore>;
  function describeTables(database: typeof pool): Promise<string>;
  function isRemoval(name: string, input: unknown): boolean;
  function runTests(): Promise<string | undefined>;

  // The globals of a script in code mode.
  const tools: Record<string, (input: unknown) => Promise<Record<string, unknown>>>;
  function text(value: unknown): void;
}
