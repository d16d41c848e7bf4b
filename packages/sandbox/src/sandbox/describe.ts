import type { Policy } from "../policy/policy.ts";

/** Tells the model, in a few sentences, what its commands can and cannot do. */
export function describeSandbox(policy: Policy, platform: NodeJS.Platform = process.platform): string {
  if (policy.mode === "danger-full-access") return "Commands run without a sandbox, with all files and the network.";
  if (platform !== "linux" && platform !== "darwin") return "There is no sandbox here, so each command needs approval.";
  const linux = platform === "linux";
  const files =
    policy.mode === "read-only"
      ? "Commands run in a read-only sandbox."
      : `Commands run in a sandbox and can write only in ${policy.writableRoots.join(", ")}, never in the user's .git.`;
  const seen = "They see the project and its toolchains, but not the user's other files, credentials or .env files.";
  const own = `Their ${linux ? "/tmp" : "$TMPDIR"} and home folder end with the session.`;
  const hosts = policy.allowedHosts.length > 0 ? ` except to ${policy.allowedHosts.join(", ")}` : "";
  const servers = linux
    ? "later commands, but not the user, can reach a localhost server that you start"
    : "a localhost server can be reached only by the command that starts it";
  return `${files} ${seen} ${own} ${policy.networkAccess ? "The network is on" : `There is no network${hosts}; ${servers}`}.`;
}
