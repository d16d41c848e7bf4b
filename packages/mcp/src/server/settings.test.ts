import { expect, it } from "vitest";
import { createMcpToolkit } from "../index.ts";

it("tells the secrets among a server's settings from the rest", () => {
  const servers = {
    local: {
      command: "x",
      args: ["--api-key=arg1", "--token", "arg2", "--root", "/srv", "keys", "postgres://me:pw1@db/x"],
      env: { GITHUB_PAT: "env1", GIT_AUTHOR_NAME: "name", KEY_FILE: "/k", DATABASE_URL: "postgres://me:pw2@db/x" },
      env_vars: ["MY_SECRET", "REGION"],
    },
    bridge: { command: "x", args: ["-e", "GH_TOKEN=arg3", "--env=DB=pg://me:pw3@db", "--header", "X-Api-Key: arg4"] },
    web: {
      url: "https://example.com/mcp?apiKey=query1&page=2",
      bearer_token_env_var: "PLAIN",
      http_headers: { Authorization: "Bearer header1", Accept: "text/plain" },
      env_http_headers: { "X-Api-Key": "OTHER", "X-Region": "REGION" },
    },
  };
  const env = { MY_SECRET: "env2", REGION: "eu", PLAIN: "bearer1", OTHER: "header2", UNUSED_TOKEN: "no" };
  const toolkit = createMcpToolkit({ servers, env, cwd: "/" });
  const expected = [
    "Bearer header1",
    ..."arg1 arg2 arg3 arg4 bearer1 env1 env2 header1 header2 pw1 pw2 pw3 query1".split(" "),
  ];
  expect(toolkit.secrets().toSorted()).toEqual(expected);
});
