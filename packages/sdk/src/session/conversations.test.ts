import { readdirSync, readFileSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { createFileRolloutStore, listConversations, loadSettings } from "../index.ts";
import { open, serve, settingsOf } from "../sdk.fixture.ts";
import { createScriptedClient } from "../testing/index.ts";

const client = createScriptedClient(() => "ok");

async function converse(prompt, options) {
  const session = await open({ client, workspace: false, ...options });
  await session.run(prompt);
  await session.close();
  return session;
}

it("resumes by id, or the last of the folder, or the last of all", async () => {
  const [home, here, there] = [tempDir(), tempDir(), tempDir()];
  const first = await converse("Here", { home, cwd: here });
  const second = await converse("There", { home, cwd: there });
  utimesSync(join(home, "sessions", `${first.id}.jsonl`), 1, 1);
  const resumed = async (resume) => {
    await using session = await open({ client, home, cwd: here, resume });
    return [session.id, session.history.length];
  };
  expect(await resumed({ last: true, all: true })).toEqual([second.id, 2]);
  expect(await resumed({ last: true })).toEqual([first.id, 2]);
  expect(await resumed(second.id)).toEqual([second.id, 2]);
  await expect(open({ client, home, resume: { last: true } })).rejects.toMatchObject({ code: "not_found" });

  symlinkSync(here, join(there, "link"));
  expect(await listConversations({ home, cwd: join(there, "link") })).toMatchObject([{ id: first.id, title: "Here" }]);
  expect(await listConversations({ home })).toHaveLength(2);
  expect(await listConversations()).toEqual([]);
});

it("keeps a conversation's model unless one is given or the provider has changed", async () => {
  const settings = await settingsOf('model = "gpt-6-sol"');
  const { id } = await converse("Hi", { settings, model: "gpt-6-luna" });
  const slugOf = async (options) => {
    await using session = await open({ client, settings, resume: id, ...options });
    return session.info.model;
  };
  const overridden = await loadSettings({ home: settings.home, overrides: ["model=gpt-6-astra"] });
  expect(await slugOf({})).toBe("gpt-6-luna");
  expect(await slugOf({ resume: undefined, fork: id })).toBe("gpt-6-luna");
  expect(await slugOf({ model: "gpt-5.5" })).toBe("gpt-5.5");
  expect(await slugOf({ settings: overridden })).toBe("gpt-6-astra");
  expect(await slugOf({ client: undefined, baseUrl: (await serve()).baseUrl })).toBe("gpt-6-sol");
});

it("forks into a new conversation in the caller's store", async () => {
  const store = createFileRolloutStore({ dir: tempDir() });
  const source = await converse("One", { store });
  const fork = await converse("Two", { store, fork: source.id });
  expect(fork.history).toHaveLength(4);
  expect(await listConversations({ store })).toContainEqual(
    expect.objectContaining({ id: fork.id, forkedFrom: source.id }),
  );
});

it("writes nothing when ephemeral, even on a resume or a fork", async () => {
  const home = tempDir();
  const server = await serve();
  await converse("Hi", { home, ephemeral: true, client: undefined, baseUrl: server.baseUrl, model: "m" });
  expect(readdirSync(home)).toEqual([]);

  const { id } = await converse("One", { home });
  const snapshot = () => [readdirSync(home, { recursive: true }), readFileSync(join(home, "sessions", `${id}.jsonl`))];
  const before = snapshot();
  for (const choice of [{ resume: id }, { fork: id }]) {
    const session = await converse("Two", { home, ephemeral: true, ...choice });
    expect([session.history.length, session.info.stored]).toEqual([4, false]);
  }
  expect(snapshot()).toEqual(before);
});

it("holds a conversation for one session, and lets go of it when opening fails", async () => {
  const home = tempDir();
  const { id } = await converse("One", { home });
  await expect(open({ home, resume: id, baseUrl: (await serve()).baseUrl })).rejects.toThrow("lists none");
  await open({ client, home, resume: id });
  await expect(open({ client, home, resume: id })).rejects.toMatchObject({ code: "rollout_locked" });
});

it("replays a recording with no provider, model or key", async () => {
  const record = join(tempDir(), "run.jsonl");
  const server = await serve([{ calls: [{ name: "update_plan", arguments: { plan: [] } }] }, "Recorded."]);
  const settings = await settingsOf(`model = "gpt-5.5"\nopenai_base_url = "${server.baseUrl}"`);
  await (await open({ settings, record })).run("Plan");
  await server.close();

  const session = await open({ replay: record });
  expect((await session.run("Plan")).text).toBe("Recorded.");
  expect(session.info).toMatchObject({ model: "gpt-5.5", provider: "replay" });
  await expect((await open({ replay: record })).run("Other")).rejects.toMatchObject({ code: "replay_mismatch" });
});

it("does not take a conversation to OpenAI unless that is asked for", async () => {
  const { baseUrl } = await serve();
  const options = { home: tempDir(), env: { OPENAI_API_KEY: "sk-made-up-0123456789" } };
  const { id } = await converse("Private", { ...options, client: undefined, baseUrl, model: "local" });
  for (const choice of [{ resume: id }, { fork: id }]) {
    await expect(open({ ...options, ...choice })).rejects.toThrow(`held with ${new URL(baseUrl).host}`);
  }
  expect((await open({ ...options, resume: id, provider: "openai" })).info.provider).toBe("openai");
});
