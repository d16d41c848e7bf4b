import type { ModelClient, ProviderCapabilities, Wire, WireName } from "@windlass/protocol";
import type { LOCAL_PROVIDERS } from "../settings/keys/providers.ts";

/** A kind of local model server. */
export type LocalProvider = (typeof LOCAL_PROVIDERS)[number];

/** Which provider to use. The first that is set wins: `replay`, `client`, `baseUrl`, `oss`, `provider`, the settings. */
export interface ConnectOptions {
  /** A recording to answer from. It needs no provider and no key. */
  readonly replay?: string;
  /** Any `ModelClient`, in place of a provider. */
  readonly client?: ModelClient;
  /** Any model server, such as `http://localhost:8080/v1`. Its key is `apiKey`, else `WINDLASS_API_KEY`. */
  readonly baseUrl?: string;
  /** Finds a local server: any kind, or only this one. */
  readonly oss?: boolean | LocalProvider;
  /** `openai`, a preset such as `anthropic`, or the id of a `[model_providers.ID]` table. */
  readonly provider?: string;
  /** Replaces the key that the provider would use. It may not be empty. */
  readonly apiKey?: string;
  /** The API that the server speaks: `responses`, `chat`, `messages`, or a `Wire` of your own. */
  readonly wire?: WireName | Wire;
  /** Headers that are added to each request to the provider. */
  readonly headers?: Readonly<Record<string, string>>;
  /** Fields that are added to each request, such as `temperature`. `null` removes a field. */
  readonly extraBody?: Readonly<Record<string, unknown>>;
  /** Raises or lowers what the provider is known to accept. */
  readonly capabilities?: Partial<ProviderCapabilities>;
}
