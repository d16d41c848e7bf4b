import { execFile, spawn } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { deflateSync } from "node:zlib";
import { type Environment, WindlassError } from "@windlass/protocol";
import { errorCode } from "../files/file-system.ts";
import { sha256 } from "../files/file-version.ts";
import type { Policy } from "../policy/policy.ts";
import { findProgram } from "../sandbox/programs.ts";

const CONFIG = `[core]
\trepositoryformatversion = 0
\tcompression = 1
\tfsync = none
\tprotectNTFS = false
\tsharedRepository = 0600
[index]
\tskipHash = true
`;
/** These win over the workspace's `.gitattributes`, so bytes are stored as they are. */
const ATTRIBUTES = "* -text !eol -ident !filter !working-tree-encoding\n";

/** How one run of git differs from the next. */
export interface GitOptions {
  readonly workTree?: string;
  readonly index?: string;
  readonly input?: string;
  readonly timeoutMs?: number;
  /** An exit code that is no failure. */
  readonly accept?: number;
}

/** The id that Git gives to a file's bytes. */
export function blobId(bytes: Buffer): string {
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** The entries of output that git separates with NUL. */
export function entriesOf(output: Buffer): string[] {
  return output.toString().split("\0").slice(0, -1);
}

/** The text of a file, or nothing if it does not exist. */
export function readIfPresent(path: string): string | undefined {
  try {
    return fs.readFileSync(path, "utf8");
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

/**
 * The snapshots of one workspace: a Git folder of Windlass's own. Git is given no other settings than this folder's, so
 * it runs nothing that the workspace or the user has configured, and it never writes in the workspace's repository.
 */
export class Store {
  readonly folder: string;
  /** Says which files are hidden. It ignores the session's mode and `allowRead`, so no credential is ever stored. */
  readonly policy: Policy;
  readonly env: Environment;
  readonly #closing = new AbortController();
  #git: string | undefined;

  constructor(allStores: string, policy: Policy, env: Environment) {
    this.folder = join(allStores, sha256(Buffer.from(policy.cwd)).slice(0, 24));
    this.policy = policy;
    this.env = env;
  }

  /** Makes the store unless it exists. That is quicker than `git init`, and copies no hooks. */
  create(): void {
    if (fs.existsSync(join(this.folder, "HEAD"))) return;
    for (const name of ["objects", "refs", "info", "turns", "undos"]) {
      fs.mkdirSync(join(this.folder, name), { recursive: true, mode: 0o700 });
    }
    this.write("config", CONFIG);
    this.write("info/attributes", ATTRIBUTES);
    this.write("HEAD", "ref: refs/heads/unused\n");
  }

  /** Writes a file of the store by renaming, so that another process never reads half of it. */
  write(name: string, content: string | Buffer): void {
    const draft = join(this.folder, `draft-${randomUUID()}`);
    fs.writeFileSync(draft, content, { mode: 0o600 });
    fs.renameSync(draft, join(this.folder, name));
  }

  /** Stores bytes as Git would, without the few milliseconds that starting git would add to each patch. */
  writeBlob(bytes: Buffer): string {
    const id = blobId(bytes);
    const name = `objects/${id.slice(0, 2)}/${id.slice(2)}`;
    fs.mkdirSync(dirname(join(this.folder, name)), { recursive: true, mode: 0o700 });
    this.write(name, deflateSync(Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes]), { level: 1 }));
    return id;
  }

  /** The bytes of some blobs, by id. */
  async readBlobs(ids: readonly string[]): Promise<Map<string, Buffer>> {
    const blobs = new Map<string, Buffer>();
    if (ids.length === 0) return blobs;
    const output = await this.git(["cat-file", "--batch"], { input: `${ids.join("\n")}\n` });
    let at = 0;
    for (const id of ids) {
      const start = output.indexOf("\n", at) + 1;
      const [, type, size] = output.toString("latin1", at, start - 1).split(" ");
      if (type !== "blob")
        throw new WindlassError("storage", `The snapshots in ${this.folder} have lost a file (${id}).`);
      blobs.set(id, output.subarray(start, start + Number(size)));
      at = start + Number(size) + 1;
    }
    return blobs;
  }

  /** Runs git on the store, and gives what it prints. */
  git(
    args: readonly string[],
    { workTree, index, input, timeoutMs = 120_000, accept }: GitOptions = {},
  ): Promise<Buffer> {
    const env = { ...this.#gitEnvironment(), GIT_WORK_TREE: workTree, GIT_INDEX_FILE: index };
    const options = { cwd: workTree ?? this.folder, env, timeout: timeoutMs, signal: this.#closing.signal };
    return new Promise((resolve, reject) => {
      const child = execFile(
        this.#program(),
        args,
        { ...options, encoding: "buffer", maxBuffer: 2 ** 31 },
        (error, out, err) => {
          if (!error || error.code === accept) return resolve(out);
          if (options.signal.aborted) return reject(new WindlassError("cancelled", "the session was closed"));
          if (error.killed) return reject(new WindlassError("time_limit", `git took over ${timeoutMs / 1000} seconds`));
          const why = err.toString().trim().split("\n").at(-1) || error.message;
          reject(new WindlassError("storage", `git failed: ${why}`, { cause: error }));
        },
      );
      // If git exits before it has read its input, its exit code says why.
      child.stdin?.on("error", () => {}).end(input);
    });
  }

  /** Drops the objects that no reference has needed for a day. That can take seconds, so nothing waits for it. */
  collectGarbage(): void {
    const options = { cwd: this.folder, env: this.#gitEnvironment(), detached: true, stdio: "ignore" } as const;
    // If it fails, the objects stay until the next time.
    spawn(this.#program(), ["gc", "--quiet", "--prune=1.day.ago"], options)
      .on("error", () => {})
      .unref();
  }

  /** Ends the runs of git that are under way. */
  close(): void {
    this.#closing.abort();
  }

  #gitEnvironment(): Record<string, string> {
    return { GIT_DIR: this.folder, GIT_CONFIG_NOSYSTEM: "1", GIT_ATTR_NOSYSTEM: "1", LC_ALL: "C" };
  }

  #program(): string {
    this.#git ??= findProgram("git", this.env, this.policy);
    if (!this.#git) throw new WindlassError("not_found", "git is not installed");
    return this.#git;
  }
}
