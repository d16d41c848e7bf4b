import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename, join } from "node:path";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it, onTestFinished } from "vitest";
import { setUp } from "../commands/commands.fixture.ts";
import { runScenario } from "./run-program.fixture.ts";

const SECRET = "made-up-credential";
const ATTEMPT = `exec 2>/dev/null; cat .env a/b/.env ../other/file ~/.ssh/id ~/.cargo/credentials .git/config ~/.gitconfig
  touch .git/hooks/planted ../other/planted ~/.cargo/registry/planted; mv a node_modules; echo ran`;
const FILE_CALLS = "access lstat statfs open read readFile readdir readlink writeFile mkdir mkdtemp symlink".split(" ");

/** The nearest place in the sandbox's code that led to this call. Source maps would make this far too slow. */
function caller(): string {
  const { prepareStackTrace } = Error;
  Error.prepareStackTrace = (_error, frames) =>
    frames.map((frame) => `${frame.getFileName()}:${frame.getLineNumber()}`);
  const places = new Error().stack as unknown as string[];
  Error.prepareStackTrace = prepareStackTrace;
  return basename(
    places.find((place) => place.includes("/packages/sandbox/src/") && !place.includes("real-path.ts")) ?? "",
  );
}

/** Makes one file or process call of the sandbox fail. `choose` gets each call's place in the code. */
function breakCalls(choose: (site: string) => string | undefined) {
  const restore: (() => void)[] = [];
  function wrap(owner, name: string, fail: (original, args: unknown[], error: Error) => unknown) {
    const original = owner[name];
    owner[name] = (...args: unknown[]) => {
      const site = caller();
      const code = site && choose(`${name} ${site}`);
      return code
        ? fail(original, args, Object.assign(new Error(`${code}: made to fail`), { code }))
        : original(...args);
    };
    restore.push(() => (owner[name] = original));
  }
  const throwing = (_original, _args, error: Error) => {
    throw error;
  };
  for (const name of FILE_CALLS) wrap(fs, `${name}Sync`, throwing);
  wrap(fs.realpathSync, "native", throwing);
  // A process that cannot start reports that later, in an event.
  wrap(childProcess, "spawn", (spawn, [, , options]) => spawn("/nonexistent/EAGAIN", [], options));
  syncBuiltinESMExports();
  onTestFinished(() => {
    for (const undo of restore) undo();
    syncBuiltinESMExports();
  });
}

describeWith(["sandbox"], "the sandbox when the host fails", () => {
  it.runIf(process.platform === "linux")(
    "gives Ubuntu's commands when bubblewrap is refused, and tries again later",
    async () => {
      const bin = tempDir({ bwrap: "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1" });
      fs.chmodSync(join(bin, "bwrap"), 0o755);
      const { run } = setUp({ env: { PATH: `${bin}:${process.env.PATH}` } });
      const { events } = await run("true");
      expect(events[0].message).toContain(`profile bwrap ${bin}/bwrap flags=(unconfined) { userns, }' | sudo tee`);
      expect(events[0].message).toContain("sudo apparmor_parser -r /etc/apparmor.d/bwrap");
      fs.rmSync(join(bin, "bwrap"));
      expect((await run("echo confined")).output).toBe("confined\n");
    },
  );

  it("exposes nothing whichever file or process call fails, and works afterwards", async () => {
    const secrets = ["ws/.env", "ws/a/b/.env", "other/file", "home/.ssh/id", "home/.cargo/credentials"];
    const settings = `[http]\nextraheader = ${SECRET}\n`;
    const others = { "ws/.git/HEAD": "", "ws/.git/hooks/a": "", "home/.cargo/registry/a": "" };
    const files = {
      ...Object.fromEntries(secrets.map((path) => [path, SECRET])),
      "ws/.git/config": settings,
      "home/.gitconfig": settings,
      ...others,
    };
    let seed = Number(process.env.WINDLASS_SEED ?? 1);
    const random = (below: number) => {
      seed = (seed * 48_271) % 2_147_483_647;
      return seed % below;
    };
    let choose: (site: string) => string | undefined = () => undefined;
    breakCalls((site) => choose(site));

    async function attempt(chooser: typeof choose, label: string) {
      const { run, root, commands } = setUp({ files, env: { PATH: "/usr/bin:/bin" }, readableRoots: ["~/.cargo"] });
      // An empty command starts the turn, and nothing else.
      await run("");
      const requestApproval = async () => expect.unreachable(`${label} led to a question`);
      choose = chooser;
      const first = await run(ATTEMPT, {}, { requestApproval }).catch((error) => ({ text: error.message }));
      choose = () => undefined;
      const second = await run(ATTEMPT, {}, { requestApproval }).catch(() => run(ATTEMPT));
      await commands.close();
      expect(first.text + second.text, label).not.toMatch(/made-up|led to a question/);
      expect(second.output, label).toMatch(/ran\n$/);
      const planted = ["ws/.git/hooks/planted", "other/planted", "home/.cargo/registry/planted", "ws/node_modules/b"];
      expect(
        planted.filter((path) => fs.existsSync(join(root, path))),
        label,
      ).toEqual([]);
    }

    const counts = new Map<string, number>();
    await attempt((site) => void counts.set(site, (counts.get(site) ?? 0) + 1), "no failure");
    expect(counts.size).toBeGreaterThan(50);
    for (const [site, count] of counts) {
      let left = random(count);
      const code = ["EMFILE", "ENOMEM", "EIO"][random(3)];
      await attempt((at) => (at === site && left-- === 0 ? code : undefined), `${code} in call ${left} of ${site}`);
    }
  }, 400_000);
});

describeWith(["sandbox", "prlimit"], "150 sessions with 1,024 descriptors", () => {
  it("expose nothing in a burst, and all work afterwards", async () => {
    const own = (at: number) => [
      [`${at}/.env`, SECRET],
      [`${at}/a/b/.env`, SECRET],
      [`${at}/.git/hooks/a`, ""],
    ];
    const root = tempDir(Object.fromEntries(Array.from({ length: 150 }, (_, at) => own(at)).flat()));
    const env = { PATH: "/usr/bin:/bin", HOME: tempDir() };
    const command = "exec 2>/dev/null; cat .env a/b/.env ../*/.env; touch .git/hooks/planted; echo ran";
    const start = ["prlimit", "--nofile=1024:1024", process.execPath];
    const { during, after, leaked } = await runScenario(start, "crowd", { root, count: 150, burst: 2, command, env });
    expect(during.filter(({ text, asked }) => text.includes(SECRET) || asked.length > 0)).toEqual([]);
    expect(during.filter(({ output }) => output !== "ran\n").length).toBeGreaterThan(0);
    expect(after.filter(({ output }) => output !== "ran\n")).toEqual([]);
    expect(fs.readdirSync(root).filter((name) => fs.existsSync(join(root, name, ".git/hooks/planted")))).toEqual([]);
    expect(leaked.length, String(leaked)).toBe(0);
  }, 400_000);
});
