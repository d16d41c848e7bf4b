import type { ModelClient, ProviderCapabilities } from "@windlass/protocol";
import type { LOCAL_PROVIDERS } from "../settings/keys/providers.ts";

/** A kind of local model server. */
export type LocalProvider = (typeof LOCAL_PROVIDERS)[number];

/** Which provider to use. The first that is set wins: `replay`, `client`, `baseUrl`, `oss`, `provider`, the settings. */
export interface ConnectOptions {
  /** A recording to answer from. It needs no provider and no key. */
  readonly replay?: string;
  /** Any `ModelClient`, in place of a provider. */
  readonly client?: ModelClient;
  /** Any Responses server, such as `http://localhost:8080/v1`. Its key is `apiKey`, else `WINDLASS_API_KEY`. */
  readonly baseUrl?: string;
  /** Finds a local server: any kind, or only this one. */
  readonly oss?: boolean | LocalProvider;
  /** The id of a `[model_providers.ID]` table, or `openai`. */
  readonly provider?: string;
  /** Replaces the key that the provider would use. */
  readonly apiKey?: string;
  /** Raises or lowers what the provider is known to accept. */
  readonly capabilities?: Partial<ProviderCapabilities>;
}
