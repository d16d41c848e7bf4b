import type { OAuthClientProvider, StoredOAuthTokens } from "@modelcontextprotocol/client";
import { badSetting } from "../server/settings.ts";
import type { ServerSetup } from "../transport/link.ts";
import type { LoginStore } from "./login-file.ts";

/** How a flow reaches the user. */
export interface Consent {
  readonly redirectUrl: string;
  readonly state?: string;
  ask(url: URL): void | Promise<void>;
}

/** The client that the settings name, for a server that does not register clients itself. */
function configuredClient({ config, env }: ServerSetup): { client_id: string; client_secret?: string } | undefined {
  const { client_id, client_secret_env_var: variable } = config.oauth ?? {};
  if (!client_id) return undefined;
  if (variable && !env[variable]) throw badSetting(`${variable}, which should hold its client secret, is not set.`);
  return { client_id, client_secret: variable && env[variable] };
}

/** Gives the client library a login to use and to renew. Each token that passes through is added to the masks. */
export function createOAuthProvider(setup: ServerSetup, store: LoginStore, consent: Consent): OAuthClientProvider {
  const { config } = setup;
  const { state } = consent;
  let verifier = "";
  let lastTokens: StoredOAuthTokens | undefined;

  function noted(tokens: StoredOAuthTokens | undefined): StoredOAuthTokens | undefined {
    setup.addSecrets([tokens?.access_token, tokens?.refresh_token, tokens?.id_token]);
    lastTokens = tokens;
    return tokens;
  }

  return {
    redirectUrl: consent.redirectUrl,
    clientMetadataUrl: config.oauth?.client_metadata_url,
    clientMetadata: {
      client_name: "Windlass",
      redirect_uris: [consent.redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      scope: config.scopes?.join(" "),
    },
    ...(state && { state: () => state }),
    clientInformation() {
      const client = configuredClient(setup) ?? store.read()?.client;
      setup.addSecrets([client?.client_secret]);
      return client;
    },
    saveClientInformation: (client) => store.update({ client: config.oauth?.client_id ? undefined : client }),
    tokens: () => noted(store.read()?.tokens),
    saveTokens: (tokens) => store.update({ tokens: noted(tokens) }),
    discoveryState: () => store.read()?.discovery,
    saveDiscoveryState: (discovery) => store.update({ discovery }),
    codeVerifier: () => verifier,
    saveCodeVerifier(value) {
      verifier = value;
    },
    redirectToAuthorization: (url) => consent.ask(url),
    invalidateCredentials(what) {
      // A refresh token works once. If another process has used it, the tokens that it stored are good.
      if (store.read()?.tokens?.access_token !== lastTokens?.access_token) return;
      if (what === "all") store.update({ client: undefined, tokens: undefined, discovery: undefined });
      else if (what !== "verifier") store.update({ [what]: undefined });
    },
  };
}
