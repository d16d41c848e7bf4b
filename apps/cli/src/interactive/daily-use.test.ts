import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempRepo } from "@windlass/test-support/cli";
import { describeWith } from "@windlass/test-support/needs";
import { expect, it } from "vitest";
import { PNG } from "../cli.fixture.ts";
import { escalated, LONG, run, setUp } from "./terminal.fixture.ts";

const START = "windlass -s workspace-write";

describeWith(["tmux", "sandbox"], "daily use of the terminal", () => {
  it("builds a prompt from a file search, an image, a command's output and an editor", LONG, async () => {
    const cwd = tempRepo({ "src/parse-date.ts": "", "my shot.png": PNG });
    const editor = { EDITOR: 'sh -c \'echo " edited" >> "$0"\'' };
    const { terminal, lastInput, home } = await setUp(["Seen", "Again"], editor, cwd);
    await terminal.shell(START);
    await terminal.idle();
    terminal.type("!echo $OPENAI_API_KEY shared; exit 3");
    await terminal.sees("› !echo");
    terminal.press("Enter");
    await terminal.sees(/shared\n {2}exit 3/);
    terminal.type("!!echo private; sleep 600");
    await terminal.sees("› !!echo");
    terminal.press("Enter");
    await terminal.sees("\n  private");
    terminal.press("Escape");
    await terminal.sees("ended by SIGKILL");

    terminal.type("Fix @prsdt");
    await terminal.sees("→ src/parse-date.ts");
    terminal.press("Enter");
    await terminal.sees("› Fix src/parse-date.ts");
    terminal.paste(`'${cwd}/my shot.png'`);
    await terminal.sees("[image 1: my shot.png]");
    terminal.press("C-g");
    await terminal.sees("png]  edited");
    terminal.press("Enter");
    await terminal.sees("• Seen");
    expect(lastInput()).toMatch(/Fix src\/parse-date\.ts.*edited.*\[secret\] shared.*exit 3.*data:image\/png/);
    expect(lastInput()).not.toMatch(/private|sk-test/);

    await terminal.idle();
    await terminal.send("My key is sk-test-0123456789");
    await terminal.sees("• Again");
    await terminal.send("/quit");
    expect(readFileSync(join(home, "history.jsonl"), "utf8")).not.toContain("sk-test");
    await terminal.shell(`clear; ${START}`);
    await terminal.idle();
    terminal.press("Up");
    await terminal.sees("› My key is [secret]");
    terminal.press("C-r");
    terminal.type("parse");
    await terminal.sees("Search: parse");
    terminal.press("Enter");
    await terminal.sees("› Fix src/parse-date.ts");
  });

  it("collapses reads, expands output, takes y for an answer and asks for attention", LONG, async () => {
    const script = [
      run("seq 101 130"),
      run("cat a.txt"),
      run("grep -n nothing a.txt"),
      escalated("touch made"),
      "Done",
    ];
    const { terminal, cwd, server } = await setUp(script);
    await terminal.shell(`${START} Go`);
    await terminal.sees(/Run this command[\s\S]*enter confirm/);
    expect(terminal.format("#{pane_title} #{window_bell_flag}")).toMatch(/^Waiting for you · .* · Windlass 1$/);
    expect(terminal.all()).toContain("\n\n• Read a.txt\n• Searched for nothing in a.txt (no matches)\n");
    terminal.type("n");
    await terminal.sees("→ No");
    terminal.press("BSpace");
    await terminal.sees(/→ Yes, once[\s\S]*enter confirm[^─]*$/);
    terminal.type("y");
    await terminal.sees("› y");
    // The time spent at the question must not count as the command's.
    await new Promise((resolve) => setTimeout(resolve, 4000));
    terminal.press("Enter");
    await terminal.sees("• Done");
    expect(terminal.screen()).not.toMatch(/after ([4-9]|\d\d)s/);
    expect(existsSync(join(cwd, "made"))).toBe(true);
    expect(JSON.stringify(server.requests.at(-1).body.input)).not.toContain('"text":"y"');
    await terminal.until(() => expect(terminal.format("#{pane_title}")).toMatch(/^Done · /));

    expect(terminal.all()).not.toContain("101\n");
    terminal.press("C-o");
    await terminal.sees("▾ cat a.txt\n  old");
    terminal.press("C-o");
    await terminal.until(() => expect(terminal.all()).toContain("▾ seq 101 130\n  101\n"));
  });

  it("shows a background command in the footer, and stops it", LONG, async () => {
    const { terminal } = await setUp([run("sleep 600", { yield_time_ms: 250 }), "Started"]);
    await terminal.shell(`${START} Go`);
    await terminal.sees("1 running (/ps)");
    await terminal.send("/ps");
    await terminal.answer("Choose a command to stop");
    await terminal.sees(/^(?![\s\S]*1 running)[\s\S]*Stopped sleep 600/);
  });

  it("goes on with a turn that was killed at an approval", LONG, async () => {
    const { terminal, cwd } = await setUp([escalated("touch made"), "Done"]);
    await terminal.shell(`${START} Go`);
    await terminal.sees("Run this command");
    terminal.kill("SIGKILL");
    await terminal.sees("Killed");
    terminal.type("stty sane; clear; windlass resume --last -s workspace-write\n");
    await terminal.answer("The last turn is waiting for your approval");
    await terminal.answer("touch made[\\s\\S]*Run this command");
    await terminal.sees("• Done");
    expect(existsSync(join(cwd, "made"))).toBe(true);
  });

  it("never runs a command that was not typed in full", LONG, async () => {
    const { terminal, server } = await setUp([]);
    await terminal.shell(START);
    await terminal.idle();
    await terminal.send("/qit");
    await terminal.sees("There is no command /qit. Did you mean /quit?");
    await terminal.send("/modl gpt-5");
    await terminal.sees("Did you mean /model?");
    terminal.type("/q");
    await terminal.sees("Leave Windlass");
    terminal.press("Enter");
    await terminal.sees("› /quit");
    expect(server.requests).toEqual([]);
  });

  it("copies, forks, clears, lists servers and writes AGENTS.md", LONG, async () => {
    const { terminal, lastInput } = await setUp(["First ✓", "Second", "Third"], { SSH_CONNECTION: "1" });
    terminal.tmux(["set", "-g", "set-clipboard", "on"]);
    await terminal.shell(`${START} One`);
    await terminal.sees("• First");
    await terminal.idle();
    await terminal.send("/copy");
    await terminal.until(() => expect(terminal.tmux(["show-buffer"])).toBe("First ✓"));
    await terminal.send("/mcp");
    await terminal.sees("There are no MCP servers");
    await terminal.send("/fork");
    await terminal.sees("You are now in a copy");
    await terminal.send("Two");
    await terminal.sees("• Second");
    expect(lastInput()).toContain("First ✓");
    await terminal.idle();
    await terminal.send("/clear");
    await terminal.until(() => expect(terminal.screen()).not.toContain("Second"));
    await terminal.send("/init");
    await terminal.sees("• Third");
    expect(lastInput()).toMatch(/^(?!.*First).*write an AGENTS\.md/);
    expect(new Set(terminal.all().match(/(?<=windlass resume )\S+/g)).size).toBe(2);
    expect(terminal.all()).toContain("• Second");
  });

  it(
    "says first that a change of model compacts, and remembers the model until the settings change",
    LONG,
    async () => {
      const { terminal, home, server } = await setUp(["Hello"]);
      await terminal.shell(`${START} Hi`);
      await terminal.sees("• Hello");
      await terminal.idle();
      await terminal.send("/model gpt-6.3-astra low");
      await terminal.answer("gpt-6.3-astra cannot read the history of gpt-5.5", "Down");
      await terminal.sees("gpt-5.5 medium ·");
      await terminal.send("/model gpt-6.3-astra low");
      await terminal.answer("cannot read the history");
      await terminal.sees("The model is now");
      expect(server.requests).toHaveLength(1);
      for (const [flags, shown] of [
        ["", "gpt-6.3-astra low ·"],
        ["-m gpt-5.5", "gpt-5.5 medium ·"],
      ]) {
        await terminal.send("/quit");
        await terminal.shell(`clear; ${START} ${flags}`);
        await terminal.sees(shown);
      }
      await terminal.send("/quit");
      writeFileSync(join(home, "config.toml"), 'model_reasoning_effort = "high"\n', { flag: "a" });
      await terminal.shell(`clear; ${START}`);
      await terminal.sees("gpt-5.5 high ·");
    },
  );
});
