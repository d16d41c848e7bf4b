import type { Policy } from "../policy/policy.ts";

/** Tells the model, in a few sentences, what its commands can and cannot do. */
export function describeSandbox(policy: Policy, platform: NodeJS.Platform = process.platform): string {
  if (policy.mode === "danger-full-access") return "Commands run without a sandbox, with all files and the network.";
  if (platform !== "linux" && platform !== "darwin") return "There is no sandbox here, so each command needs approval.";
  const linux = platform === "linux";
  const files =
    policy.mode === "read-only"
      ? "Commands run in a read-only sandbox."
      : `Commands run in a sandbox and can write only in ${policy.writableRoots.join(", ")}, never in .git.`;
  const hasTmp = policy.writableRoots.includes(linux ? "/tmp" : "/private/tmp");
  const temporary = hasTmp ? "" : ` Temporary files go in ${linux ? "a private /tmp" : "$TMPDIR"}.`;
  let network = "The network is on.";
  if (!policy.networkAccess) {
    network = linux
      ? "There is no network; later commands, but not the user, can reach a localhost server that you start."
      : "There is no network; a localhost server can be reached only by the command that starts it.";
  }
  return `${files}${temporary} Credential and .env files are hidden. ${network} Unix sockets are blocked.`;
}
