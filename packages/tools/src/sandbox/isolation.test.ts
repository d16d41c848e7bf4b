import { once } from "node:events";
import { existsSync } from "node:fs";
import { type AddressInfo, createServer, type ListenOptions } from "node:net";
import { basename, join } from "node:path";
import { describeWith, which } from "@windlass/test-support/needs";
import { describe, expect, it, onTestFinished } from "vitest";
import { approving, node, setUp, sleeper } from "../commands/commands.fixture.ts";

const linux = process.platform === "linux";
const escalated = { sandbox_permissions: "require_escalated" };

async function listen(options: ListenOptions) {
  const server = createServer((socket) => socket.on("error", () => {}).end("reached")).listen(options);
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return options.path ? options : { host: "127.0.0.1", port: (server.address() as AddressInfo).port };
}

const connect = (target: object) =>
  node(`net.connect(${JSON.stringify(target)}).on("error", () => console.log("denied")).pipe(process.stdout)`);

const serve = (then: string) =>
  node(`const server = http.createServer((_, res) => res.end("served")).listen(0, "127.0.0.1", () => {
    const url = "http://127.0.0.1:" + server.address().port; ${then} })`);

describeWith(["sandbox"], "sockets and processes in the sandbox", () => {
  it("reaches the host's TCP ports only with the network on", async () => {
    const cmd = connect(await listen({ host: "127.0.0.1", port: 0 }));
    expect((await setUp().run(cmd)).output).toBe("denied\n");
    expect((await setUp({ networkAccess: true }).run(cmd)).output).toBe("reached");
  });

  it.each([false, true])("reaches no Unix socket of the host, however new (network: %s)", async (networkAccess) => {
    const { run, cwd, root } = setUp({ networkAccess });
    await run("true");
    for (const path of [join(cwd, "s"), join(root, "s"), ...(linux ? [`\0${basename(root)}`] : [])]) {
      const cmd = connect(await listen({ path }));
      expect((await run(cmd)).output).toBe("denied\n");
      expect((await run(cmd, escalated, approving)).output).toBe("reached");
    }
  });

  it("lets a test call its own loopback server", async () => {
    const cmd = serve("fetch(url).then((res) => res.text()).then((text) => { console.log(text); process.exit(); })");
    expect((await setUp({ mode: "read-only" }).run(cmd)).output).toBe("served\n");
  });

  describe.runIf(linux)("on Linux", () => {
    it("lets later commands, but no other session, reach and stop a dev server", async () => {
      const { run } = setUp();
      await run(`${serve('fs.writeFileSync("new", url); fs.renameSync("new", "url")')} > log 2>&1 & echo $! > pid`);
      const { output: url } = await run("until [ -e url ]; do sleep 0.02; done; cat url");
      const get = node(`fetch("${url}").then((res) => res.text(), () => "down").then(console.log)`);
      expect((await run(get)).output).toBe("served\n");
      expect((await setUp().run(get)).output).toBe("down\n");
      await run("kill $(cat pid); while kill -0 $(cat pid); do sleep 0.02; done");
      expect((await run(get)).output).toBe("down\n");
    });

    it("sees no process of the host, and nothing of those that confine it", async () => {
      const { run } = setUp();
      const { command, count } = sleeper();
      await run(`ONLY_OUTSIDE=made-up ${command} &`, escalated, approving);
      await expect.poll(count, { timeout: 30_000 }).toBe(1);
      const { output } = await run("cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline");
      expect(output).toContain("PAGER=cat");
      expect(output).not.toContain("ONLY_OUTSIDE");
      expect(output).not.toContain(command.slice(6));
      expect((await run("test -d /proc/1/root/ || test -d /proc/$PPID/root/")).exit_code).toBe(1);
    });

    it("has no capabilities, and can gain none", async () => {
      const { run } = setUp();
      expect((await run("grep -E '^(CapPrm|CapEff|NoNewPrivs)' /proc/self/status")).output).toBe(
        "CapPrm:\t0000000000000000\nCapEff:\t0000000000000000\nNoNewPrivs:\t1\n",
      );
      expect((await run("unshare --user true")).output).toContain("Operation not permitted");
      expect((await run("test -w /proc/sys/kernel/core_pattern")).exit_code).toBe(1);
    });

    it.runIf(which("cc"))(
      "has Unix sockets only where the host's are out of sight, and cannot type into its terminal",
      async () => {
        const source = `#include <errno.h>
        #include <stdio.h>
        #include <sys/ioctl.h>
        #include <sys/socket.h>
        int main(void) {
          int pair[2];
          printf("%d ", socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair));
          printf("%d ", socketpair(AF_UNIX, SOCK_DGRAM, 0, pair));
          printf("%d", ioctl(0, TIOCSTI, "x") < 0 && errno == EPERM);
        }`;
        const files = { "ws/main.c": source };
        expect((await setUp({ files }).run("cc main.c && ./a.out", { tty: true })).output).toBe("0 0 1");
        const { run } = setUp({ files, allowRead: ["/"] });
        expect((await run("cc main.c && ./a.out", { tty: true })).output).toBe("0 -1 1");
      },
    );

    it("inherits no terminal of another command, and no namespace", async () => {
      const { run } = setUp();
      await run(sleeper().command, { ...escalated, tty: true, yield_time_ms: 1 }, approving);
      const { output } = await run("ls -l /proc/self/fd/");
      expect(output).toContain("/dev/null");
      expect(output).not.toMatch(/ptmx|pts|mnt:/);
    });

    it("applies loader variables only inside", async () => {
      const { output } = await setUp({ env: { LD_PRELOAD: "/absent.so" } }).run("echo $LD_PRELOAD");
      expect(output).toMatch(/^[^\n]*absent\.so[^\n]*\n\/absent\.so\n$/);
    });

    it("passes the locale on", async () => {
      const { output } = await setUp({ env: { LANG: "POSIX", LC_ALL: "C" } }).run("printenv LANG LC_ALL");
      expect(output).toBe("POSIX\nC\n");
    });

    it("has a private /tmp under read-only too", async () => {
      const { run, root } = setUp({ mode: "read-only" });
      const file = `/tmp/${basename(root)}-private`;
      expect((await run(`touch ${file}`)).exit_code).toBe(0);
      expect(existsSync(file)).toBe(false);
    });

    it("starts again after a command has ended its namespaces", async () => {
      const { run } = setUp();
      // The second process of the namespace holds it open.
      expect((await run("grep -qx cat /proc/2/comm && kill 2 && sleep 600")).exit_code).toBe(137);
      await expect.poll(async () => (await run("echo back")).output, { timeout: 30_000 }).toBe("back\n");
    });
  });
});
