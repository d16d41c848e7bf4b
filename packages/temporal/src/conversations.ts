import { randomUUID } from "node:crypto";
import {
  type Client,
  WorkflowExecutionAlreadyStartedError,
  WorkflowNotFoundError,
  WorkflowUpdateFailedError,
} from "@temporalio/client";
import {
  type ApprovalDecision,
  type PendingApproval,
  type RolloutRecord,
  type RolloutStore,
  type TerminalEvent,
  WindlassError,
} from "@windlass/protocol";
import { checkChoice, errorMessage, toJsonSchema } from "@windlass/protocol/internal";
import type { TurnInput } from "@windlass/sdk";
import {
  type Answer,
  type ConversationRef,
  type ConversationStatus,
  DECISIONS,
  DEFAULT_TASK_QUEUE,
  diskQueueOf,
  WORKFLOW_TYPE,
  type WorkflowState,
} from "./contract.ts";
import { type FollowedEvent, followEvents } from "./event-log.ts";
import {
  checkId,
  hasCode,
  headerOf,
  type Message,
  readMessage,
  type TurnOptions,
  writeMessage,
} from "./side-rollouts.ts";

/** What {@link createConversations} takes. */
export interface ConversationsOptions {
  readonly client: Client;
  /** Gives a tenant's store, the same as the workers'. */
  store(tenant: string): RolloutStore;
  /** The default is `windlass`. */
  readonly taskQueue?: string;
  /** A workflow continues as new once its history has this many events. The default is 1,000. */
  readonly maxHistoryEvents?: number;
}

/** The conversations of all tenants. */
export interface Conversations {
  /** Starts a conversation, or goes on with the stored one of this id. `title` and `cwd` are what `store.list` shows. */
  start(options: {
    readonly tenant: string;
    readonly id?: string;
    readonly title?: string;
    readonly cwd?: string;
    /** The `disk` of the workers that have its workspace. By default, that of the first worker to claim it. */
    readonly disk?: string;
  }): Promise<Conversation>;
  /** A handle to a conversation that has been started. Nothing is asked until it is used. */
  get(conversation: ConversationRef): Conversation;
}

/** A conversation that runs on the workers. */
export interface Conversation extends ConversationRef {
  readonly workflowId: string;
  /** Queues a turn, and gives its id. With your own `turnId`, a repeated call starts nothing new. */
  send(input: TurnInput, options?: TurnOptions & { readonly turnId?: string }): Promise<string>;
  /** Adds a message to the running turn, and gives its id. If no turn takes it, it starts one with that id. */
  steer(text: string): Promise<string>;
  /** Cancels one turn, or the running one and all that wait for it. */
  cancel(turnId?: string): Promise<void>;
  /** The requests for approval that wait for an answer. It reads the store, and needs no worker. */
  pending(): Promise<PendingApproval[]>;
  /** Answers a request. The model is told the `reason` of a denial. It settles once the answer is durable. */
  approve(requestId: string, decision: ApprovalDecision, options?: { readonly reason?: string }): Promise<void>;
  /** A turn's events, from its start or from `after`, until it has completed or failed. */
  events(turnId: string, options?: { after?: number; signal?: AbortSignal }): AsyncIterable<FollowedEvent>;
  /** Waits for a turn's answer. It rejects with the turn's error. */
  result(
    turnId: string,
    options?: { signal?: AbortSignal },
  ): Promise<Omit<Extract<TerminalEvent, { type: "turn.completed" }>, "type">>;
  status(): Promise<ConversationStatus>;
  /** Ends the workflow once its turns have ended. The stored conversation stays. */
  close(): Promise<void>;
}

/** The latest turn's id and its deferred requests. */
function openRequests(records: readonly unknown[]): { turnId?: string; requests: PendingApproval[] } {
  const all = records as readonly (RolloutRecord | null)[];
  const start = all.findLastIndex((record) => record?.type === "turn" || record?.type === "end");
  const turn = all[start];
  if (turn?.type !== "turn") return { requests: [] };
  const requests = new Map<string, PendingApproval>();
  for (const record of all.slice(start)) {
    if (record?.type === "approval") {
      requests.set(record.id, { id: record.id, callId: record.callId, request: record.request });
    } else if (record?.type === "decision" && record.decision !== "defer") requests.delete(record.id);
  }
  return { turnId: turn.id, requests: [...requests.values()] };
}

function temporalError(cause: unknown): WindlassError {
  const reason = errorMessage((cause as Error | undefined)?.cause ?? cause);
  return new WindlassError("connection", `The call to Temporal failed: ${reason}`, { cause, retryable: true });
}

function checkInput(input: TurnInput): void {
  if (typeof input === "string" ? input.trim() !== "" : Array.isArray(input) && input.length > 0) return;
  throw new WindlassError("invalid_argument", "A message must be text that is not empty, or a list of parts.");
}

function handleOf(options: ConversationsOptions, { tenant, id }: ConversationRef): Conversation {
  if (typeof tenant !== "string" || tenant === "" || tenant.length > 200) {
    throw new WindlassError("invalid_argument", "tenant must be a string of 1 to 200 characters.");
  }
  const workflowId = `windlass/${tenant}/${checkId("A conversation's id", id)}`;
  const workflow = options.client.workflow.getHandle(workflowId);
  const store = options.store(tenant);

  const notRunning = (): WindlassError =>
    new WindlassError("not_found", `Conversation ${id} has not been started, or has been closed.`);

  function explain(cause: unknown): never {
    if (cause instanceof WorkflowNotFoundError) throw notRunning();
    if (cause instanceof WorkflowUpdateFailedError) {
      const message = `The answer to the request was refused. ${errorMessage(cause.cause)}`;
      throw new WindlassError("invalid_argument", message, { cause });
    }
    throw temporalError(cause);
  }

  const signal = (name: string, ...ids: string[]): Promise<void> => workflow.signal(name, ...ids).catch(explain);

  /** Stores a message and signals its id. Nothing is stored for a workflow that is not there to take it. */
  async function post(name: "send" | "steer", messageId: string, message: Message): Promise<string> {
    checkInput(message.input);
    const { closeTime, status } = await workflow.describe().catch(explain);
    if (closeTime && status.name !== "CONTINUED_AS_NEW") throw notRunning();
    await writeMessage(store, id, messageId, message);
    await signal(name, messageId);
    return messageId;
  }

  const conversation: Conversation = {
    tenant,
    id,
    workflowId,
    async send(input, { turnId = randomUUID(), ...given } = {}) {
      if (given.output) given.output = toJsonSchema(given.output);
      return post("send", checkId("turnId", turnId), { input, options: given });
    },
    steer: (text) => post("steer", randomUUID(), { input: text }),
    cancel: async (turnId) => signal("cancel", ...(turnId === undefined ? [] : [checkId("turnId", turnId)])),
    pending: async () => openRequests(await store.read(id)).requests,
    async approve(requestId, decision, { reason } = {}) {
      checkChoice("decision", decision, DECISIONS);
      const { turnId, requests } = openRequests(await store.read(id));
      if (!requests.some((request) => request.id === requestId)) {
        throw new WindlassError("not_found", `Conversation ${id} has no open request ${JSON.stringify(requestId)}.`, {
          hint: "It may have an answer already. pending() lists the open requests.",
        });
      }
      const answer: Answer = { requestId, decision, ...(reason && { reasonId: randomUUID() }) };
      if (reason && answer.reasonId) await writeMessage(store, id, answer.reasonId, { input: reason });
      // With this id, Temporal takes the same answer once however often it is sent.
      const updateId = `${requestId}/${decision}`;
      await workflow.executeUpdate("approve", { args: [turnId, answer], updateId }).catch(explain);
    },
    async *events(turnId, { after = 0, signal = new AbortController().signal } = {}) {
      if (!Number.isSafeInteger(after) || after < 0) {
        throw new WindlassError("invalid_argument", "after must be the cursor of an event, or 0.");
      }
      await readMessage(store, id, checkId("turnId", turnId));
      yield* followEvents(store, id, turnId, after, signal);
    },
    async result(turnId, given) {
      for await (const { event } of conversation.events(turnId, { signal: given?.signal })) {
        if (event.type === "turn.failed") throw new WindlassError(event.error.code, event.error.message, event.error);
        if (event.type !== "turn.completed") continue;
        const { type: _type, ...result } = event;
        return result;
      }
      throw new WindlassError("internal", `The events of turn ${turnId} ended without its outcome.`);
    },
    status: () => workflow.query<ConversationStatus>("status").catch(explain),
    close: () => signal("close"),
  };
  return conversation;
}

/** Makes the client's side: it starts conversations, and reaches them from any machine. */
export function createConversations(options: ConversationsOptions): Conversations {
  const { client, taskQueue = DEFAULT_TASK_QUEUE, maxHistoryEvents = 1000 } = options;
  if (!(maxHistoryEvents >= 20)) throw new WindlassError("invalid_argument", "maxHistoryEvents must be at least 20.");
  return {
    get: (conversation) => handleOf(options, conversation),
    async start({ tenant, id = randomUUID(), title = "", cwd, disk }) {
      const conversation = handleOf(options, { tenant, id });
      const store = options.store(tenant);
      try {
        await (await store.create(headerOf(id, { title, ...(cwd && { cwd }) }))).close();
      } catch (error) {
        // It is no failure if the conversation is stored already.
        await store.read(id).catch((second) => Promise.reject(hasCode(second, "not_found") ? error : second));
      }
      const state: WorkflowState = { conversation: { tenant, id }, maxHistoryEvents, turns: [], waitingFor: [] };
      if (disk !== undefined) state.diskQueue = diskQueueOf(taskQueue, disk);
      try {
        await client.workflow.start(WORKFLOW_TYPE, { workflowId: conversation.workflowId, taskQueue, args: [state] });
      } catch (cause) {
        if (cause instanceof WorkflowExecutionAlreadyStartedError) return conversation;
        throw temporalError(cause);
      }
      return conversation;
    },
  };
}
