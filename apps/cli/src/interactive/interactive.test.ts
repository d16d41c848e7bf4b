import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { serve } from "../cli.fixture.ts";
import { escalated, LONG, run, setUp } from "./terminal.fixture.ts";

const count = (text: string, part: string) => text.split(part).length - 1;

describeWith(["tmux", "sandbox"], "the interactive CLI in a terminal", () => {
  it("goes through a whole conversation, and resumes it", LONG, async () => {
    const patch = "*** Begin Patch\n*** Update File: a.txt\n@@\n-old\n+新的 🎉\n*** End Patch";
    const { server, cwd, env, terminal, lastInput, modes } = await setUp([
      { reasoning: "Thinking it over", calls: [{ name: "apply_patch", input: patch }] },
      "**Edited** it. 完成 \x1b[2J",
      escalated("touch denied"),
      escalated("touch allowed"),
      "Approval done",
      run("echo live output; until [ -e go ]; do sleep 0.1; done", { yield_time_ms: 30_000 }),
      "Steering done",
      { text: "Never ending", stopAfter: -1, ending: "hang" },
      "Paste done",
      // A change of model may take one more request, to compact.
      ...Array(3).fill(({ raw }) => (raw.includes("Go on") ? "Resume done" : "Model done")),
    ]);
    await terminal.shell("windlass");
    await terminal.answer("May Windlass change files");
    await terminal.sees(/gpt-5\.5 .*workspace-write · \d+% context left/);

    await terminal.send("Edit it");
    await terminal.sees("• Edited it. 完成 \\x1b[2J");
    expect(terminal.all()).toMatch(/Thinking it over[\s\S]*1 - old\n.*1 \+ 新的 🎉/);
    expect(readFileSync(join(cwd, "a.txt"), "utf8")).toBe("新的 🎉\n");

    await terminal.idle();
    await terminal.send("Ask me");
    await terminal.answer("\\$ touch denied\n\n─+\n  Run this command", "Up");
    await terminal.answer("\\$ touch allowed\n\n─+\n  Run this command");
    await terminal.sees("Approval done");
    expect(["denied", "allowed"].map((name) => existsSync(join(cwd, name)))).toEqual([false, true]);

    await terminal.idle();
    await terminal.send("Wait");
    await terminal.sees("└ live output");
    await terminal.send("Also this");
    await terminal.sees("↳ Also this");
    writeFileSync(join(cwd, "go"), "");
    await terminal.sees(/› Also this\n\n• Steering done/);
    expect(lastInput()).toContain("Also this");

    await terminal.idle();
    await terminal.send("Hang");
    await terminal.sees("Never ending");
    await terminal.send("Keep me");
    terminal.type("Draft");
    terminal.press("Escape");
    await terminal.sees(/› Keep me\n[\s\S]*Interrupted\.\n\n─+\n› Draft/);

    terminal.paste("\none\n\ttwo \x07\n");
    await terminal.sees("␉two \\x07");
    expect(server.requests).toHaveLength(8);
    terminal.press("Enter");
    await terminal.sees("Paste done");
    expect(lastInput()).toContain(JSON.stringify("Draft\none\n\ttwo \\x07"));
    expect(count(lastInput(), "Keep me")).toBe(1);

    await terminal.idle();
    for (const columns of [200, 50, 80]) {
      terminal.resize(columns, 30);
      await terminal.sees(new RegExp(`Paste done\n\n─{${columns - 1}}\n› Ask anything.*\n─{${columns - 1}}\n.*$`));
    }
    expect(["earlier output", "Ask anything", "Approval done"].map((part) => count(terminal.all(), part))).toEqual([
      1, 1, 1,
    ]);

    await terminal.send("/model");
    await terminal.answer("Choose a model", "Down");
    await terminal.sees("Choose the reasoning effort");
    terminal.type("low");
    await terminal.sees("Search: low");
    terminal.press("Enter");
    await terminal.answer("cannot read the history");
    await terminal.sees("The model is now");
    const model = /The model is now (\S+), with low effort/.exec(terminal.screen())?.[1];
    expect(model).not.toBe("gpt-5.5");
    await terminal.send("Who are you");
    await terminal.sees("Model done");
    expect(server.requests.at(-1)?.body).toMatchObject({ model, reasoning: { effort: "low" } });

    await terminal.idle();
    await terminal.send("/diff");
    await terminal.sees(/› \/diff\n\n {2}a\.txt \+1 -1/);
    terminal.press("C-d");
    await terminal.sees(/windlass resume \S+\nready>$/);
    expect(terminal.modes()).toBe(modes);

    await terminal.shell("clear; windlass resume; echo code $?");
    await terminal.answer("just now +Edit it");
    await terminal.sees(/Model done[\s\S]*workspace-write/);
    await terminal.send("Go on");
    await terminal.sees("Resume done");
    expect(lastInput()).toContain("Who are you");
    await terminal.send("/quit");
    await terminal.sees("code 0");
    expect(readdirSync(env.HOME ?? "")).toEqual([]);
  });

  it("lets no key that was typed ahead approve, and keeps the text", LONG, async () => {
    let release = () => {};
    const held = new Promise<void>((resolve) => {
      release = resolve;
    });
    const { cwd, terminal } = await setUp([() => held.then(() => escalated("touch never"))]);
    await terminal.shell("windlass -s read-only Start");
    await terminal.sees("esc to interrupt");
    terminal.type("yes");
    await terminal.sees("› yes");
    release();
    await terminal.sees("enter confirm");
    terminal.press("Enter");
    await terminal.sees(/↳ yes[\s\S]*Run this command/);
    terminal.press("Escape");
    await terminal.sees(/› yes\n\n! Interrupted/);
    expect(existsSync(join(cwd, "never"))).toBe(false);
  });

  it("runs the other commands, with no colour under NO_COLOR", LONG, async () => {
    const cut = { text: "Partial", stopAfter: -1, ending: "cut" } as const;
    const refused = { status: 401, body: { error: { message: "Bad key" } } };
    const { terminal, lastInput } = await setUp([cut, "First answer", "A summary", refused], { NO_COLOR: "1" });
    await terminal.shell("windlass One");
    await terminal.answer("May Windlass change files", "Down");
    await terminal.sees(/› One\n\n• First answer[\s\S]*read-only/);
    await terminal.idle();
    await terminal.send("/compact");
    await terminal.sees("Compacted the conversation");
    await terminal.send("/permissions");
    await terminal.answer("Choose what the model may do", "Down");
    await terminal.answer("And when it needs more", "Down");
    await terminal.send("/new");
    await terminal.sees(/windlass resume \S+\n\nWindlass/);
    await terminal.send("/status");
    await terminal.sees(/Sandbox +workspace-write.*\n.*Approvals +never/);
    await terminal.send("Two");
    await terminal.sees(/✗[\s\S]*Bad key/);
    expect(lastInput()).not.toContain("A summary");
    await terminal.idle();
    await terminal.send("/resume");
    await terminal.answer("just now +One");
    await terminal.sees(/• First answer\n\n· The conversation has been compacted/);
    terminal.type("/he");
    await terminal.sees("List the commands and keys");
    terminal.press("Enter");
    await terminal.sees("› /help");
    terminal.press("Enter");
    await terminal.sees("Ctrl-Z");
    expect(terminal.all("-e")).not.toContain("\x1b[");
    terminal.press("C-c");
    await terminal.sees("Press Ctrl-C again");
    terminal.press("C-c");
    await terminal.sees(/ready>$/);
  });

  it("offers the efforts that a server reports, and resumes on the same server", LONG, async () => {
    const thinker = {
      id: "a/thinker",
      architecture: {},
      top_provider: {},
      supported_parameters: ["tools", "reasoning"],
    };
    const routes = { "GET /v1/models": { body: { data: [{ id: "gpt-5.5" }, thinker] } } };
    const { server, provider } = await serve((_, index) => `Answer ${index}`, { routes });
    const { terminal, server: standing } = await setUp([]);
    async function effortSent() {
      const answer = `Answer ${server.requests.length}`;
      await terminal.send("Hi");
      await terminal.sees(answer);
      await terminal.idle();
      const { model, reasoning } = server.requests.at(-1).body;
      return `${model} ${reasoning?.effort}`;
    }
    await terminal.shell(`windlass -s read-only ${provider.join(" ")}`);
    await terminal.idle();
    await terminal.send("/compact");
    await terminal.sees("nothing to summarise");
    await terminal.send("/model");
    await terminal.answer("Choose a model", "Down");
    await terminal.sees("Choose the reasoning effort of a/thinker");
    terminal.press("Escape");
    await terminal.sees("gpt-5.5 medium ·");
    await terminal.send("/model");
    await terminal.answer("Choose a model", "Down");
    await terminal.answer("Choose the reasoning effort", "Down");
    await terminal.send("/new");
    expect(await effortSent()).toBe("a/thinker high");
    await terminal.send("/model gpt-5.5");
    await terminal.send("/new");
    expect(await effortSent()).toBe("gpt-5.5 medium");

    await terminal.send("/quit");
    await terminal.sees(/ready>$/);
    const command = terminal.screen().split("To continue, run:").at(-1).replace("ready>", "").replace(/\s+/g, " ");
    await terminal.shell(`clear; ${command} -s read-only`);
    await terminal.idle();
    expect(await effortSent()).toBe("gpt-5.5 medium");
    expect(standing.requests).toEqual([]);
  });

  it("restores the terminal when the conversation cannot be opened", LONG, async () => {
    const { terminal, modes } = await setUp([]);
    await terminal.shell("windlass resume 01900000-0000-7000-8000-000000000000; echo code $?");
    await terminal.sees(/code 1\nready>$/);
    expect(terminal.modes()).toBe(modes);
  });

  it.each([
    ["SIGTERM", "code 143"],
    ["SIGHUP", "code 129"],
    ["SIGUSR2", /Error: crash[\s\S]*code 1\n/],
  ] as const)("restores the terminal when suspended, and on %s", LONG, async (signal, ending) => {
    const crash = join(tempDir({ "crash.cjs": 'process.on("SIGUSR2", () => { throw Error("crash") })' }), "crash.cjs");
    const { terminal, modes } = await setUp([{ text: "So far", stopAfter: -1, ending: "hang" }]);
    await terminal.shell(`"$NODE" -r ${crash} "$CLI" -s read-only Start`);
    await terminal.sees("So far");
    expect(terminal.modes()).not.toBe(modes);
    terminal.press("C-z");
    await terminal.sees(/Stopped[\s\S]*ready>$/);
    expect(terminal.modes()).toBe(modes);
    await terminal.shell("fg; echo code $?");
    await terminal.sees(/So far[\s\S]*esc to interrupt/);
    terminal.kill(signal);
    await terminal.sees(ending);
    expect(terminal.modes()).toBe(modes);
  });
});
