import { appendFileSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { folderTrust, loadSettings, setFolderTrust } from "../index.ts";

it("stores the last answer in a private file, and leaves config.toml as it was", () => {
  const [root, folder] = [tempDir({ "config.toml": "# mine\n" }), tempDir()];
  expect(folderTrust(folder, { home: root })).toBeUndefined();
  setFolderTrust(folder, "trusted", { home: root });
  expect(folderTrust(folder, { home: root })).toBe("trusted");
  setFolderTrust(folder, "untrusted", { home: root });
  expect(folderTrust(folder, { home: root })).toBe("untrusted");
  expect(readFileSync(join(root, "config.toml"), "utf8")).toBe("# mine\n");

  const home = join(root, "new");
  setFolderTrust(folder, "trusted", { home });
  expect([home, join(home, "trust.jsonl")].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

it("covers a repository's subfolders and links to it, but no repository inside and no plain folder's children", () => {
  const home = tempDir();
  const root = tempDir({ "repo/.git/HEAD": "", "repo/src/a": "", "repo/vendor/.git/HEAD": "", "plain/child/a": "" });
  symlinkSync(join(root, "repo"), join(root, "link"));
  for (const folder of ["repo", "plain"]) setFolderTrust(join(root, folder), "trusted", { home });
  const trusted = ["repo/src", "link/src", "repo/vendor", "plain", "plain/child"].filter(
    (folder) => folderTrust(join(root, folder), { home }) === "trusted",
  );
  expect(trusted).toEqual(["repo/src", "link/src", "plain"]);
});

it("lets [projects] win, and refuses to store an answer that it would hide", async () => {
  const folder = tempDir();
  const home = tempDir({ "config.toml": `[projects."${folder}/"]\ntrust_level = "untrusted"` });
  setFolderTrust(folder, "trusted", { home });
  const settings = await loadSettings({ home });
  expect(folderTrust(folder, { settings })).toBe("untrusted");
  expect(() => setFolderTrust(folder, "trusted", { settings })).toThrow("mark");
});

it("goes on after a torn line", () => {
  const [home, folder] = [tempDir(), tempDir()];
  setFolderTrust(folder, "trusted", { home });
  appendFileSync(join(home, "trust.jsonl"), '\n{"fol');
  setFolderTrust(folder, "untrusted", { home });
  expect(folderTrust(folder, { home })).toBe("untrusted");
});

it("stores nothing without a home", () => {
  expect(() => setFolderTrust(".", "trusted", {})).toThrow("without a Windlass home");
});
