import { expect, it } from "vitest";
import { createPolicy, type SandboxOptions } from "../policy/policy.ts";
import { describeSandbox } from "./describe.ts";

it.each<[Partial<SandboxOptions>, NodeJS.Platform, RegExp]>([
  [{}, "linux", /read-only.*Their \/tmp.*no network; later commands/],
  [{}, "darwin", /\$TMPDIR.*only by the command that starts it/],
  [{ mode: "workspace-write", networkAccess: true }, "linux", /write only in \/project, .*network is on/],
  [{ mode: "danger-full-access" }, "linux", /without a sandbox/],
  [{}, "freebsd", /needs approval/],
])("describes %j on %s", (options, platform, expected) => {
  expect(describeSandbox(createPolicy({ cwd: "/project", env: {}, ...options }), platform)).toMatch(expected);
});
