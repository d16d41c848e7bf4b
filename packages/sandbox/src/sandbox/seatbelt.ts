import { execFile } from "node:child_process";
import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { errorMessage } from "@windlass/protocol/internal";
import { type Sandbox, unavailable, withScratchFolders } from "./sandbox.ts";
import { listeningPorts, seatbeltArguments } from "./seatbelt-profile.ts";

const SANDBOX_EXEC = "/usr/bin/sandbox-exec";

async function run(program: string, args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd: "/", env: {}, maxBuffer: 2 ** 26 })).stdout;
}

/** Prepares Seatbelt for a session. Each command gets a profile of its own. */
export async function startSeatbelt(): Promise<Sandbox> {
  const tmp = await realpath(await mkdtemp(join(tmpdir(), "windlass-")));
  const close = (): Promise<void> => rm(tmp, { recursive: true, force: true });
  try {
    const layout = { layers: [], pinned: [] };
    const trial = seatbeltArguments({ layout, workspaceRoots: [], tmp, network: { closedPorts: [] } });
    await run(SANDBOX_EXEC, [...trial, "/usr/bin/true"]);
  } catch (error) {
    await close();
    const cause = (error as { stderr?: string }).stderr || errorMessage(error);
    throw unavailable(cause, "Seatbelt does not start inside another sandbox.");
  }
  return {
    isAlive: () => true,
    close,
    async prepare(policy, layout) {
      // macOS has one loopback interface for everyone, so the host's servers are shut out port by port.
      const network = policy.networkAccess
        ? "full"
        : { closedPorts: listeningPorts(await run("/usr/sbin/netstat", ["-an", "-p", "tcp"])) };
      const { workspaceRoots } = policy;
      return (launch) => {
        const args = seatbeltArguments({ layout, workspaceRoots, tmp, terminal: launch.terminal, network });
        return {
          ...launch,
          argv: [SANDBOX_EXEC, ...args, "--", ...launch.argv],
          env: withScratchFolders(launch.env, policy, tmp),
        };
      };
    },
  };
}
