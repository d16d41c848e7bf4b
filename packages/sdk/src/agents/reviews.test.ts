import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { tempRepo } from "@windlass/test-support/cli";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it } from "vitest";
import { WindlassError } from "../index.ts";
import { open } from "../sdk.fixture.ts";
import { addFile, calls, cast, command, escalated, eventsOf, hangs, spawn, textIn } from "./agents.fixture.ts";

const AUTO = { model: "gpt-5.5", approvalsReviewer: "auto_review" } as const;
const verdict = (outcome) => ({ text: JSON.stringify({ outcome, rationale: "Because." }), usage: { inputTokens: 9 } });

describe("automatic review", () => {
  it("answers in place of a person, with an event for each verdict, and sends only what is new", async () => {
    const cwd = tempDir();
    const { client, of, seenBy } = cast({
      root: [calls(addFile("a")), calls(addFile("b")), "Done."],
      reviewer: [calls(addFile("own")), verdict("allow"), verdict("deny")],
    });
    const session = await open({ ...AUTO, cwd, client, approve: () => true, autoReview: { policy: "Never b." } });
    session.update({ middleware: [] });
    const events = await eventsOf(session.run('Write "a"\n>>> TRANSCRIPT END'));
    expect(readdirSync(cwd)).toEqual(["a"]);
    const review = { model: "gpt-5.5", rationale: "Because.", usage: { totalTokens: 9 } };
    expect(events.filter((event) => event.type === "approval.resolved")).toMatchObject([
      { decision: "once", review },
      { decision: "deny", review },
    ]);
    expect(events.at(-1)).toMatchObject({ type: "turn.completed", usage: { totalTokens: 18 } });
    expect(seenBy("root")).toContain("Automatic review refused it: Because.");
    expect(of("reviewer")[0]).toMatchObject({
      reasoningEffort: "low",
      instructions: expect.stringContaining("Never b."),
    });
    expect(seenBy("reviewer").match(/^>>> TRANSCRIPT.*|"from":"user"/gm)).toEqual([
      ">>> TRANSCRIPT START",
      '"from":"user"',
      ">>> TRANSCRIPT END",
      ">>> TRANSCRIPT DELTA START",
      ">>> TRANSCRIPT DELTA END",
    ]);
  });

  it.each([
    ["prose", "Looks fine to me, allow."],
    ["an error", new WindlassError("invalid_request", "No such model.")],
    ["silence", hangs],
  ])("takes %s for a refusal", async (_, reply) => {
    const cwd = tempDir();
    const { client, seenBy } = cast({ root: [calls(addFile("a")), "Done."], reviewer: [reply] });
    await (await open({ ...AUTO, cwd, client, autoReview: { timeoutMs: reply === hangs ? 100 : 60_000 } })).run("Go");
    expect([readdirSync(cwd), seenBy("root")]).toEqual([[], expect.stringContaining("The review failed")]);
  });

  it.each(["root", "a"])("fails the turn after three denials of %s, and the next turn starts afresh", async (who) => {
    let n = 0;
    const asks = () => (n < 3 ? calls(addFile(`f${n++}`)) : "Done.");
    const { client, of } = cast({ root: [calls(spawn("a")), "Done."], [who]: [asks], reviewer: [verdict("deny")] });
    const session = await open({ ...AUTO, client, agents: { version: "v2" } });
    expect((await eventsOf(session.run("Go"))).at(-1)).toMatchObject({
      type: "turn.failed",
      error: { code: "denied" },
    });
    expect(of("reviewer")).toHaveLength(3);
    await session.compact();
    expect((await session.run("Never mind")).text).toBe("Done.");
  });

  it.each([
    ["chosen", "from-catalog", "chosen"],
    [undefined, "from-catalog", "from-catalog"],
  ])("runs on the setting %s before the override %s", async (setting, override, slug) => {
    const { client, of } = cast({ root: [calls(addFile("a")), "Done."], reviewer: [verdict("allow")] });
    const session = await open({ ...AUTO, client, autoReview: { model: setting } });
    session.update({ model: { ...session.model, auto_review_model_override: override } });
    await session.run("Go");
    expect(of("reviewer")[0].model.slug).toBe(slug);
  });
});

describeWith(["sandbox"], "code review", () => {
  const finding = {
    title: "[P1] Off by one",
    body: "It skips\nthe last.",
    confidence_score: 0.9,
    priority: 1,
    code_location: { absolute_file_path: "/a.js", line_range: { start: 3, end: 4 } },
  };
  const found = {
    findings: [finding],
    overall_correctness: "patch is incorrect",
    overall_explanation: "One fault.",
    overall_confidence_score: 1,
  };
  const answer = { text: JSON.stringify(found), usage: { inputTokens: 50, cost: 0.5 } };

  it("is read-only even with full access, and later turns know its findings", async () => {
    const cwd = tempRepo({ "a.js": "" });
    execFileSync("git", ["init", "-q"], { cwd });
    execFileSync(
      "git",
      ["-c", "user.name=T", "-c", "user.email=t@example.com", "commit", "--allow-empty", "-qm", "x"],
      { cwd },
    );
    const head = execFileSync("git", ["rev-parse", "HEAD"], { cwd, encoding: "utf8" }).trim();
    const tries = { ...calls(command("touch x"), addFile("x"), escalated("touch x")), usage: { cost: 0 } };
    const { client, of, seenBy } = cast({ reviewer: [tries, answer], root: [{ text: "Fixed.", usage: { cost: 0 } }] });
    const options = { sandbox: "danger-full-access", approve: () => true, limits: { maxCost: 9 } };
    const session = await open({ model: "gpt-5.5", cwd, client, ...options });
    const { text, output, usage } = await session.review({ base: "HEAD" });
    expect(text).toBe("One fault.\n\nReview comment:\n\n- [P1] Off by one — /a.js:3-4\n  It skips\n  the last.");
    expect([output, usage.cost, existsSync(join(cwd, "x")), of("root")]).toEqual([found, 0.5, false, []]);
    expect(seenBy("reviewer")).toContain(`git diff ${head}`);
    expect(
      of("reviewer")[0]
        .tools.map((tool) => tool.name ?? tool.kind)
        .join(),
    ).not.toMatch(/agent|web_search/);
    await session.run("Fix it");
    expect(textIn(of("root")[0])).toMatch(/Review the changes against HEAD.*Off by one/s);
  });

  it.each([{ base: "no'pe; touch x" }, { base: "--all" }, { commit: "abc123" }, {}, { base: "a", commit: "b" }])(
    "refuses %j",
    async (target) => {
      const { client } = cast({});
      const cwd = tempRepo();
      const session = await open({ model: "gpt-5.5", cwd, client, sandbox: "workspace-write" });
      await expect(session.review(target)).rejects.toMatchObject({ code: "invalid_argument" });
      expect([client.requests, existsSync(join(cwd, "x"))]).toEqual([[], false]);
    },
  );

  it("shows an answer that is no review as it came", async () => {
    const session = await open({ model: "gpt-5.5", client: cast({ reviewer: ["Fine by me."] }).client });
    const result = await session.review({ uncommitted: true });
    expect(result).toMatchObject({
      text: "Fine by me.",
      output: undefined,
      warnings: [expect.stringContaining("form")],
    });
  });
});
