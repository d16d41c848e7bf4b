import type { OAuthClientProvider } from "@modelcontextprotocol/client";
import type { ServerSetup } from "../transport/link.ts";
import { LoginFile } from "./login-file.ts";
import { createOAuthProvider } from "./provider.ts";

/** Tells the user how to log in to a server. */
export function loginAdvice({ id }: ServerSetup): string {
  return `Run \`windlass mcp login ${id}\`.`;
}

/** The user's login to a server, if there is one. It renews its tokens, but never opens a browser during a turn. */
export function storedLogin(setup: ServerSetup, url: URL): OAuthClientProvider | undefined {
  const file = setup.loginDir === undefined ? undefined : new LoginFile(setup.loginDir, url.href);
  if (!file?.read()?.tokens) return undefined;
  return createOAuthProvider(setup, file, {
    redirectUrl: "http://127.0.0.1/callback",
    ask(page) {
      file.update({ wantedScope: page.searchParams.get("scope") ?? undefined });
      throw new Error(`Its login has expired, or lacks the rights for this. ${loginAdvice(setup)}`);
    },
  });
}
