import type { EnvironmentPolicy, Permissions } from "./permissions.ts";
import type { RestoredFiles } from "./tool.ts";

/** Who asks for an operation, and with which rights. The rights can change from one operation to the next. */
export interface ExecutorScope extends Permissions {
  /** Operations with the same id share their commands, their sandbox and its temporary files. */
  readonly id: string;
  readonly environmentPolicy?: EnvironmentPolicy;
}

/** What a turn needs to know about the place where it works. All paths are real paths on the executor. */
export interface WorkspaceFacts {
  readonly cwd: string;
  /** The root of the repository around `cwd`, or else `cwd`. Paths in diffs start here. */
  readonly repositoryRoot: string;
  /** The nearest folder that holds one of the root markers, or else `cwd`. */
  readonly projectRoot: string;
  /** The name of the default shell, such as `bash`. */
  readonly shell: string;
  /** A few sentences that tell the model what its commands can and cannot do. */
  readonly sandboxDescription: string;
  readonly writableRoots: readonly string[];
  readonly networkAccess: boolean;
  /** For the user, such as that an interrupted patch was undone. */
  readonly warnings: readonly string[];
}

/** Files or folders to read. A relative path starts at the scope's `cwd`. */
export interface ReadRequest {
  readonly paths: readonly string[];
  /** Of a longer file, only this many bytes are read. */
  readonly maxBytes: number;
  /** The text goes into the prompt unasked, so credentials and Git's data are refused even under full access. */
  readonly forPrompt?: boolean;
}

/** What is at one path. `path` is the real path, and `size` is that of the whole file. */
export type ReadResult = { readonly path: string } & (
  | { readonly kind: "file"; readonly base64: string; readonly size: number }
  /** The names are sorted, and those of folders end with a slash. */
  | { readonly kind: "folder"; readonly entries: readonly string[] }
  | { readonly kind: "missing" }
  /** The policy does not allow it. `reason` is a sentence. Adding `toOpen` to `readableRoots` would allow it. */
  | { readonly kind: "denied"; readonly reason: string; readonly toOpen?: string }
  /** `reason` is a phrase, such as "permission denied". */
  | { readonly kind: "failed"; readonly reason: string }
);

/** Where and how a command would run. */
export interface PreparedCommand {
  /** The real path of its folder. */
  readonly cwd: string;
  /** The path of its shell. */
  readonly shell: string;
  /** Why it cannot run at all. */
  readonly problem?: string;
  /** Why no sandbox can start, if it was asked for. */
  readonly noSandbox?: { readonly message: string; readonly hint?: string };
}

/** A command to start. */
export interface CommandRequest {
  /** The caller chooses it, and it is unique within the scope's id. */
  readonly commandId: number;
  /** The first entry is an absolute path. */
  readonly argv: readonly string[];
  readonly cwd: string;
  /** Gives it a terminal. Without one, its stdin is closed. */
  readonly tty: boolean;
  /** False runs it with the executor's own rights, which needs an approval or full access. */
  readonly sandboxed: boolean;
}

/** What a command has printed, on stdout and stderr, since the last read. */
export interface CommandOutput {
  readonly text: string;
  /** How many bytes before `text` were dropped, because the reader was far behind. */
  readonly dropped?: number;
  /** Connections to these unlisted hosts have begun to wait for `answerHost`. */
  readonly hosts?: readonly string[];
  /** Present in the last read. A signal counts as 128 plus its number. */
  readonly exitCode?: number;
}

/** What a sandboxed command has done so far. `output` is the end of what it has printed. */
export interface CommandReport {
  readonly command: string;
  readonly cwd: string;
  readonly output: string;
  /** Absent while it runs. */
  readonly exitCode?: number;
}

/** Something that the sandbox kept from a command. */
export interface Obstacle {
  /** A sentence or two for the model. */
  readonly text: string;
  /** The path or the host that the user could open for it. */
  readonly access?: string;
}

/**
 * The executor's answer on whether commands may reach a host. `waiting` means that a command is trying to connect, and
 * `host` is the normalised name.
 */
export interface HostState {
  readonly host: string;
  readonly state: "allowed" | "waiting" | "unlisted";
}

/** A path that a patch names. */
export interface PatchPath {
  /** As the patch spells it. */
  readonly name: string;
  /** `edit` and `write` follow a link. `write` reads the file only if it exists, and `create` never does. */
  readonly use: "edit" | "write" | "move" | "delete" | "create";
}

/** The type and permission bits of a file, as `stat` gives them, and its bytes. Those of a link are its target. */
export interface FileContent {
  readonly mode: number;
  readonly base64: string;
}

/** What a patch finds at one of its paths. */
export interface PatchTarget {
  /** Its folders hold no links. */
  readonly path: string;
  /** Equal for two spellings of one name, as on a disk that ignores case. */
  readonly identity: string;
  readonly exists: boolean;
  /** Present if the file was read. */
  readonly content?: FileContent;
  /** Why the file cannot be edited in place, such as "permission denied". */
  readonly unwritable?: string;
  /** Why writing here needs the user's approval. */
  readonly needsApproval?: string;
}

/** What becomes of one real path. */
export interface FileWrite {
  readonly path: string;
  /** The mode and the SHA-256, in hex, that the file must still have. Without it, the path must be free. */
  readonly expected?: { readonly mode: number; readonly sha256: string };
  /** The new bytes. Without them, the file is removed. */
  readonly base64?: string;
  /** The path, among those with `expected`, whose mode and owner the new file gets. */
  readonly inherits?: string;
  /** The type and permission bits of the new file, in place of inherited ones. The bytes of a link are its target. */
  readonly mode?: number;
}

/** What to undo. With neither member, it is the latest turn in the folder that changed a file and is not undone. */
export interface UndoRequest {
  /** These turns, oldest first. */
  readonly turnIds?: readonly string[];
  /** The folder's latest undo. */
  readonly redo?: boolean;
}

/** A file as it was before some turns, and as it is now. A version is absent where there is no file. */
export interface ChangedFile {
  readonly path: string;
  readonly before?: FileContent;
  readonly after?: FileContent;
  /** Why its content is not known. */
  readonly uncovered?: string;
}

/**
 * Runs commands and reads and writes files for the workspace tools, on this machine or elsewhere. Every argument and
 * result is plain JSON. An operation that fails rejects with a `WindlassError`, whose message the model may get. One
 * executor can serve many sessions, and it enforces the scope of each operation.
 */
export interface Executor {
  /**
   * Starts a turn, and assumes that any file may have changed since the last. It also finishes or undoes an interrupted
   * patch.
   */
  startTurn(
    scope: ExecutorScope,
    request: { readonly turnId?: string; readonly rootMarkers?: readonly string[] },
  ): Promise<WorkspaceFacts>;
  /** Called after a turn in which commands ran or a patch was tried. */
  endTurn(scope: ExecutorScope): Promise<{ readonly warnings: readonly string[] }>;
  /** Gives one result for each path, in order. */
  read(scope: ExecutorScope, request: ReadRequest): Promise<readonly ReadResult[]>;

  /** Finds a command's folder and shell, and with `sandboxed` starts the sandbox. Nothing runs. */
  prepareCommand(
    scope: ExecutorScope,
    request: { readonly workdir?: string; readonly shell?: string; readonly sandboxed: boolean },
  ): Promise<PreparedCommand>;
  /** Settles once the process has started. The caller then calls `readOutput` until it gives an exit code. */
  startCommand(scope: ExecutorScope, request: CommandRequest): Promise<void>;
  /** Waits for new output or the command's end. It may give up and return no text. */
  readOutput(scope: ExecutorScope, request: { readonly commandId: number }): Promise<CommandOutput>;
  /** Types bytes into a command's terminal, and says how many it had room for. */
  writeInput(
    scope: ExecutorScope,
    request: { readonly commandId: number; readonly base64: string },
  ): Promise<{ readonly written: number }>;
  /** Says what the sandbox probably kept from a command, if anything. */
  explainCommand(scope: ExecutorScope, request: CommandReport): Promise<readonly Obstacle[]>;
  /**
   * Says whether commands may reach a host such as `example.com:443`. It rejects with `invalid_argument` if the text is
   * not a host.
   */
  checkHost(scope: ExecutorScope, request: { readonly host: string }): Promise<HostState>;
  /** Passes on the user's answer about a host. One that is allowed stays so until the scope is released. */
  answerHost(scope: ExecutorScope, request: { readonly host: string; readonly allowed: boolean }): Promise<void>;
  /** Ends commands with every process that they started, and settles when those are gone. */
  stopCommands(scope: ExecutorScope, request: { readonly commandIds: readonly number[] }): Promise<void>;

  /**
   * Finds and reads the files that a patch names, from `cwd`. It rejects with `tool_failed` if the policy forbids a
   * path, and with `invalid_argument` if one cannot be read.
   */
  preparePatch(
    scope: ExecutorScope,
    request: { readonly cwd: string; readonly paths: readonly PatchPath[] },
  ): Promise<readonly PatchTarget[]>;
  /** Makes all writes or none. `approved` allows the paths that need approval. It lists backups that are left over. */
  commitPatch(
    scope: ExecutorScope,
    request: { readonly writes: readonly FileWrite[]; readonly approved: boolean },
  ): Promise<{ readonly leftovers: readonly string[] }>;

  /** Restores the files that turns changed, except those that were changed again. It is absent without snapshots. */
  undo?(scope: ExecutorScope, request: UndoRequest): Promise<RestoredFiles>;
  /** The files that these turns changed and that still differ, sorted by path. It is absent without snapshots. */
  readChanges?(scope: ExecutorScope, request: { readonly turnIds: readonly string[] }): Promise<readonly ChangedFile[]>;

  /** Ends the scope's commands and its sandbox. The executor stays usable for other scopes. */
  release(scope: ExecutorScope): Promise<void>;
}
