import {
  auth,
  computeScopeUnion,
  discoverOAuthServerInfo,
  extractWWWAuthenticateParams,
  type FetchLike,
  IssuerMismatchError,
  type OAuthDiscoveryState,
} from "@modelcontextprotocol/client";
import { WindlassError } from "@windlass/protocol";
import { abortError, errorMessage, untilAborted } from "@windlass/protocol/internal";
import { serverText } from "../server/server-text.ts";
import { badSetting, serverUrl } from "../server/settings.ts";
import { serverFetch } from "../transport/http.ts";
import type { ServerSetup } from "../transport/link.ts";
import type { McpLoginOptions } from "../types.ts";
import { listenForCallback } from "./callback.ts";
import { type Login, LoginFile, type LoginStore } from "./login-file.ts";
import { createOAuthProvider } from "./provider.ts";

const LOGIN_TIMEOUT_MS = 10 * 60_000;

const PROBE: RequestInit = {
  method: "POST",
  redirect: "manual",
  headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
  body: JSON.stringify({ jsonrpc: "2.0", id: 0, method: "tools/list" }),
};

/**
 * The login page's address comes from the server, so it is checked: a browser would also open a file or start a
 * program.
 */
function checkedPage(page: URL): string {
  if (/^https?:$/.test(page.protocol)) return page.href;
  throw new Error("Its login page is not an http:// or https:// address.");
}

/**
 * Servers of the 2025-03-26 protocol publish their login's metadata at their root, whatever path its issuer has. That
 * is accepted only for an issuer on the server's own origin, which cannot pass for anyone else.
 */
async function ownIssuer(url: URL, fetchFn: FetchLike, mismatch: Error): Promise<OAuthDiscoveryState> {
  const found = await discoverOAuthServerInfo(url, { fetchFn, skipIssuerMetadataValidation: true });
  const issuer = found.authorizationServerMetadata?.issuer ?? "";
  if (found.resourceMetadata || !URL.canParse(issuer) || new URL(issuer).origin !== url.origin) throw mismatch;
  return { ...found, authorizationServerUrl: issuer };
}

async function authorize(
  setup: ServerSetup,
  file: LoginFile,
  options: McpLoginOptions,
  signal: AbortSignal,
): Promise<void> {
  const url = serverUrl(setup.config);
  const send = serverFetch(url, setup);
  const fetchFn: FetchLike = (target, init) => send(target, { ...init, signal });
  // A refusal says where the server's metadata is, and which rights it wants.
  const refusal = await fetchFn(url, PROBE);
  await refusal.body?.cancel();
  const challenge = extractWWWAuthenticateParams(refusal);

  // The old login stays until the new one is whole.
  let login: Login = { client: undefined, wantedScope: undefined };
  const draft: LoginStore = {
    read: () => login,
    update(changes) {
      login = { ...login, ...changes };
    },
  };
  const callback = await listenForCallback(setup.config.oauth?.callback_port);
  try {
    const provider = createOAuthProvider(setup, draft, { ...callback, ask: (page) => options.open(checkedPage(page)) });
    const scope = computeScopeUnion(setup.config.scopes?.join(" ") ?? challenge.scope, file.read()?.wantedScope);
    const flow = { serverUrl: url, fetchFn, resourceMetadataUrl: challenge.resourceMetadataUrl, scope };
    await auth(provider, flow).catch(async (error: unknown) => {
      if (!(error instanceof IssuerMismatchError)) throw error;
      draft.update({ discovery: await ownIssuer(url, fetchFn, error) });
      await auth(provider, flow);
    });
    const answer = await untilAborted(callback.answer, signal);
    const code = answer.get("code");
    if (!code) throw new Error(`It refused: ${answer.get("error_description") ?? answer.get("error") ?? "no code"}.`);
    await auth(provider, { ...flow, authorizationCode: code, iss: answer.get("iss") ?? undefined });
    file.update(login);
  } finally {
    callback.close();
  }
}

function loginFile({ id, config, loginDir }: ServerSetup): LoginFile {
  if (!config.url) throw badSetting(`The MCP server "${id}" has no url, and only HTTP servers have logins.`);
  if (loginDir === undefined) throw badSetting("There is no folder to keep logins in: set home or loginDir.");
  return new LoginFile(loginDir, serverUrl(config).href);
}

/** Logs the user in to a server through their browser, and stores the tokens. */
export async function logIn(setup: ServerSetup, options: McpLoginOptions): Promise<void> {
  const file = loginFile(setup);
  const timeout = AbortSignal.timeout(LOGIN_TIMEOUT_MS);
  try {
    await authorize(setup, file, options, options.signal ? AbortSignal.any([options.signal, timeout]) : timeout);
  } catch (error) {
    if (options.signal?.aborted) throw abortError(options.signal);
    const cause = errorMessage((error as Error).cause ?? error);
    const reason = timeout.aborted ? "There was no answer within ten minutes." : serverText(cause, setup.secrets);
    throw new WindlassError("auth", `The login to the MCP server "${setup.id}" failed. ${reason}`);
  }
}

/** Removes a server's tokens, and returns whether there were any. */
export function logOut(setup: ServerSetup): boolean {
  return loginFile(setup).remove();
}
