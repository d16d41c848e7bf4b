import type { FetchLike, Transport } from "@modelcontextprotocol/client";
import type { Environment, SecretMask } from "@windlass/protocol";
import type { McpServerConfig } from "../types.ts";

/** The most that a server may send for one answer, notifications and noise included. */
export const MAX_REPLY_LENGTH = 32 * 1024 * 1024;

/** Why a server that passed {@link MAX_REPLY_LENGTH} was dropped. */
export const FLOODED = "It sent more than 32 MiB without finishing an answer.";

/** Why a connection was dropped whose session the server has forgotten. */
export const SESSION_EXPIRED = "Its session has expired.";

/** All that it takes to reach one server. */
export interface ServerSetup {
  readonly id: string;
  readonly config: McpServerConfig;
  readonly env: Environment;
  readonly cwd: string;
  readonly fetch: FetchLike;
  readonly loginDir: string | undefined;
  readonly secrets: SecretMask;
  /** Masks these values from now on. */
  addSecrets(values: readonly (string | undefined)[]): void;
}

/** A way to one server. */
export interface Link {
  readonly transport: Transport;
  /** The end of what the server wrote to stderr. */
  stderr?(): string;
  /** Frees all that the link holds. With `lost`, the server is unreachable and is not told. It never rejects. */
  close(lost: boolean): Promise<void>;
}

/** Called when a link can no longer be used, with a sentence that says why. */
export type OnLost = (reason: string) => void;
