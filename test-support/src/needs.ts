import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, it } from "vitest";

/** The path of a program on PATH. */
export function which(program: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path));
}

/** The folder of third-party streams, model lists and OpenAPI documents. */
export const corpus: string = process.env.WINDLASS_CORPUS ?? "";

/** A Node for other people's programs that need version 22: this one, or the one that WINDLASS_NEWER_NODE names. */
export const newerNode: string =
  Number.parseInt(process.versions.node, 10) >= 22 ? process.execPath : (process.env.WINDLASS_NEWER_NODE ?? "");

function sandboxStarts(): boolean {
  if (process.platform === "darwin") return true;
  return spawnSync("bwrap", ["--ro-bind", "/", "/", "--unshare-all", "true"]).status === 0;
}

const missing = {
  corpus: () => !corpus && "WINDLASS_CORPUS is not set",
  sandbox: () => !sandboxStarts() && "bubblewrap is absent or cannot start",
  bun: () => !which("bun") && "bun is not on PATH",
  curl: () => !which("curl") && "curl is not on PATH",
  "git-lfs": () => !which("git-lfs") && "git-lfs is not on PATH",
  ip: () => !which("ip") && "ip is not on PATH",
  litellm: () => !which("litellm") && "litellm is not on PATH",
  "llama-server": () => !which("llama-server") && "llama-server is not on PATH",
  node22: () => !newerNode && "this Node is older than 22, and WINDLASS_NEWER_NODE is not set",
  ollama: () => !which("ollama") && "ollama is not on PATH",
  openssl: () => !which("openssl") && "openssl is not on PATH",
  temporal: () => !which("temporal") && "temporal is not on PATH",
  tmux: () => !which("tmux") && "tmux is not on PATH",
  postgres: () => !which("postgres") && "postgres is not on PATH",
  prlimit: () => !which("prlimit") && "prlimit is not on PATH",
  python3: () => !which("python3") && "python3 is not on PATH",
};

/** A `describe` that skips, with the reason, when something is absent. With WINDLASS_NO_SKIP set, it fails instead. */
export function describeWith(needs: (keyof typeof missing)[], name: string, body: () => void): void {
  const reason = needs.map((need) => missing[need]()).find(Boolean);
  if (!reason) {
    describe(name, body);
    return;
  }
  it(name, ({ skip }) => {
    if (process.env.WINDLASS_NO_SKIP) throw new Error(`This test may not be skipped: ${reason}`);
    process.stderr.write(`Skipped "${name}": ${reason}\n`);
    skip(reason);
  });
}
