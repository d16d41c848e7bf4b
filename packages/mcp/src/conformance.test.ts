import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { describeWith, newerNode } from "@windlass/test-support/needs";
import { expect, it } from "vitest";

const client = fileURLToPath(new URL("fixtures/conformance-client.mjs", import.meta.url));

const AUTH = `metadata-default metadata-var1 metadata-var2 metadata-var3 basic-cimd scope-from-www-authenticate
  scope-from-scopes-supported scope-omitted-when-undefined scope-step-up scope-retry-limit token-endpoint-auth-basic
  token-endpoint-auth-post token-endpoint-auth-none pre-registration 2025-03-26-oauth-metadata-backcompat
  2025-03-26-oauth-endpoint-fallback resource-mismatch offline-access-scope offline-access-not-supported`;

describeWith(["node22"], "the official conformance suite", () => {
  it.each(["initialize", "tools_call", ...AUTH.split(/\s+/).map((name) => `auth/${name}`)])("passes %s", (scenario) => {
    const suite = createRequire(import.meta.url).resolve("@modelcontextprotocol/conformance/dist/index.js");
    const loopback = fileURLToPath(new URL("fixtures/loopback.mjs", import.meta.url));
    const args = ["--import", loopback, suite, "client", "--command", `${process.execPath} ${client}`];
    const { status, stderr } = spawnSync(newerNode, [...args, "--scenario", scenario], { encoding: "utf8" });
    expect(stderr).toMatch(/Passed: [1-9].*, 0 failed, 0 warnings/);
    expect(status).toBe(0);
  });
});
