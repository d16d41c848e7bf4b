import { createSecretMask } from "@windlass/protocol";
import { expect, it } from "vitest";
import { commandEnvironment, type EnvironmentPolicy, secretValues } from "./environment.ts";

const filter = (env: Record<string, string>, policy: EnvironmentPolicy = {}, known: string[] = []) => {
  const result = commandEnvironment(env, policy, createSecretMask(known));
  return Object.keys(env).filter((name) => name in result);
};

it.each([
  "OPENAI_API_KEY",
  "apikey",
  "Npm_Token",
  "npm_config__authToken",
  "CLIENT_SECRET",
  "PGPASSWORD",
  "DB_PASS",
  "MYSQL_PWD",
  "GPG_PASSPHRASE",
  "gcp_credentials",
  "GITHUB_PAT",
  "BASIC_AUTH",
  "STRIPEKEY",
  "GH_TOKENS",
])("removes and masks %s", (name) => {
  expect(filter({ [name]: "made-up-value" })).toEqual([]);
  expect(secretValues({ [name]: "made-up-value" })).toEqual(["made-up-value"]);
});

it("keeps ordinary variables", () => {
  const env = { PATH: "/bin", OLDPWD: "/", GIT_AUTHOR_NAME: "A", COMPASS: "n", DATABASE_URL: "postgres://db/app" };
  expect(filter(env)).toEqual(Object.keys(env));
  expect(secretValues(env)).toEqual([]);
});

it("does not mask a value because its name happens to hold the letters of a secret's", () => {
  const env = {
    KEYCLOAK_REALM: "acme-internal",
    KEYBOARD_LAYOUT: "us-international",
    TOKENIZERS_BACKEND: "sentencepiece",
    MAX_OUTPUT_TOKENS: "4096",
    SURVEYMONKEY_TEAM: "research-north",
  };
  expect(filter(env)).toEqual(Object.keys(env));
  expect(secretValues(env)).toEqual([]);
});

it("removes the provider's variables and known values, even with the filter off", () => {
  const env = { GATEWAY: "short", COPY: "Bearer made-up-0123456789", MY_TOKEN: "t" };
  const policy = { providerVariables: ["GATEWAY"], ignoreDefaultExcludes: true };
  expect(filter(env, policy, ["made-up-0123456789"])).toEqual(["MY_TOKEN"]);
  expect(secretValues(env, policy)).toEqual(["short"]);
});

it("removes a URL with a password, but keeps the proxy and masks its password", () => {
  const env = {
    DATABASE_URL: "postgres://app:made-up-password@db/app",
    https_proxy: "http://u:made-up-proxy-word@p:1",
  };
  expect(secretValues(env)).toEqual(["made-up-password", "made-up-proxy-word"]);
  expect(filter(env, {}, secretValues(env))).toEqual(["https_proxy"]);
});

it("does not mask a value that only says where a secret is", () => {
  expect(secretValues({ SSH_KEY_PATH: "/home/user/project/key", TOKEN_URL: "https://example.com/token" })).toEqual([]);
  expect(secretValues({ KEYRING: process.cwd(), KEY: "/made/up+base64" })).toEqual(["/made/up+base64"]);
});

it("leaves Git no half of its settings", () => {
  expect(filter({ GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "http.extraHeader", GIT_CONFIG_VALUE_0: "x" })).toEqual([]);
});

it("follows inherit, exclude, include_only and set", () => {
  const env = { PATH: "/bin", AWS_REGION: "x", "A.B": "x", AxB: "x", CI: "1" };
  expect(filter(env, { inherit: "core" })).toEqual(["PATH"]);
  expect(filter(env, { inherit: "none" })).toEqual([]);
  expect(filter(env, { exclude: ["aws_*", "A.B", "C?"] })).toEqual(["PATH", "AxB"]);
  expect(filter(env, { includeOnly: ["path", "CI"], exclude: ["CI"] })).toEqual(["PATH"]);
  const set = { NPM_TOKEN: "chosen", TERM: "xterm" };
  expect(commandEnvironment(env, { set }, createSecretMask([]))).toMatchObject({ ...set, PAGER: "cat" });
});
