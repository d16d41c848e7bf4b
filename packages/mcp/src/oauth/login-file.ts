import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type {
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from "@modelcontextprotocol/client";
import { WindlassError } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";

/** What is kept of the login to one server. */
export interface Login {
  readonly client?: StoredOAuthClientInformation;
  readonly tokens?: StoredOAuthTokens;
  readonly discovery?: OAuthDiscoveryState;
  /** The rights that a refused call needed, which the next login asks for. */
  readonly wantedScope?: string;
}

/** Somewhere to keep a login. */
export interface LoginStore {
  read(): Login | undefined;
  update(changes: Login): void;
}

/** The private file of one server's login. It is named for the address, so a token never goes to another one. */
export class LoginFile implements LoginStore {
  readonly #path: string;

  constructor(folder: string, url: string) {
    const hash = process.getBuiltinModule("node:crypto").createHash("sha256").update(url).digest("hex");
    this.#path = join(folder, `${hash.slice(0, 32)}.json`);
  }

  /** Reads the file each time, since another process may have renewed the tokens. */
  read(): Login | undefined {
    try {
      return JSON.parse(readFileSync(this.#path, "utf8"));
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code === "ENOENT") return undefined;
      // A syntax error would quote the tokens.
      const reason = cause instanceof SyntaxError ? "it is damaged" : errorMessage(cause);
      throw new WindlassError("storage", `The login in ${this.#path} cannot be read: ${reason}. Log out and in again.`);
    }
  }

  update(changes: Login): void {
    const draft = `${this.#path}.${process.pid}`;
    const text = JSON.stringify({ ...this.read(), ...changes });
    mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
    try {
      writeFileSync(draft, text, { mode: 0o600 });
      renameSync(draft, this.#path);
    } finally {
      rmSync(draft, { force: true });
    }
  }

  /** Returns whether there was a login to remove. */
  remove(): boolean {
    try {
      rmSync(this.#path);
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return false;
      throw error;
    }
  }
}
