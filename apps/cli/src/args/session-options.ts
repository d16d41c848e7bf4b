import { existsSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { type ImagePart, WindlassError } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import {
  type LoadSettingsOptions,
  loadSettings,
  type OpenSessionOptions,
  readImage,
  type Settings,
  setFolderTrust,
} from "@windlass/sdk";
import type { Flags } from "./flags.ts";
import type { Invocation } from "./parse.ts";

/** The options of a session that the CLI opens. */
export type CliSessionOptions = OpenSessionOptions & { readonly settings: Settings; readonly cwd: string };

/** The real path of a folder that a flag names. */
function folder(path: string, flag: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(path);
  throw new WindlassError("invalid_argument", `${flag} names ${resolve(path)}, which is not a folder.`);
}

/** Which settings the flags ask for. */
export function settingsOptions(flags: Flags): LoadSettingsOptions {
  const features = (names: readonly string[] | undefined, on: boolean): string[] =>
    (names ?? []).map((name) => `features.${name}=${on}`);
  return {
    profile: flags.profile,
    overrides: [...(flags.config ?? []), ...features(flags.enable, true), ...features(flags.disable, false)],
    strict: flags["strict-config"],
    ignoreUserConfig: flags["ignore-user-config"],
  };
}

/** What the flags set, over the settings. */
export function flagOptions({ command, flags, conversation }: Invocation): Omit<CliSessionOptions, "settings"> {
  return {
    cwd: flags.cd ? folder(flags.cd, "--cd") : process.cwd(),
    model: flags.model,
    provider: flags.provider,
    baseUrl: flags["base-url"],
    wire: flags.wire,
    oss: flags["local-provider"] ?? flags.oss,
    sandbox: flags.yolo ? "danger-full-access" : (flags.sandbox ?? (flags["approve-for-me"] && "workspace-write")),
    approvalsReviewer: flags["approve-for-me"] && "auto_review",
    approvalPolicy: flags.yolo && "never",
    writableRoots: flags["add-dir"]?.map((path) => folder(path, "--add-dir")),
    limits: { maxSteps: flags["max-steps"], maxTokens: flags["max-tokens"], maxCost: flags["max-cost"] },
    [command === "exec fork" ? "fork" : "resume"]: conversation,
    rules: flags["ignore-rules"] && false,
    ephemeral: flags.ephemeral,
    record: flags.record && resolve(flags.record),
    replay: flags.replay && resolve(flags.replay),
  };
}

/** The flags together with the user's settings. */
export async function loadSessionOptions(invocation: Invocation): Promise<CliSessionOptions> {
  const options = { ...flagOptions(invocation), settings: await loadSettings(settingsOptions(invocation.flags)) };
  const { otel } = options.settings.config;
  if (!otel?.endpoint) return options;
  const { startTelemetry } = await import("../telemetry.ts");
  return { ...options, middleware: [startTelemetry(otel.endpoint, otel)] };
}

/** Stores what `--trust` says. */
export function saveTrust(flags: Flags, { cwd, settings }: CliSessionOptions): void {
  if (flags.trust) setFolderTrust(cwd, "trusted", { settings });
}

/** The images of `--image`. A value that names no file may list several, with commas. */
export async function readImages(flags: Flags): Promise<ImagePart[]> {
  const read = (value: string): Promise<ImagePart[]> =>
    Promise.all((existsSync(value) ? [value] : value.split(",")).map((path) => readImage(resolve(path)))).catch(
      (cause: unknown) => {
        const hint = /\s/.test(value) ? "--image takes several files: put -- between them and the prompt." : undefined;
        throw hint ? new WindlassError("invalid_argument", errorMessage(cause), { hint, cause }) : cause;
      },
    );
  return (await Promise.all((flags.image ?? []).map(read))).flat();
}
