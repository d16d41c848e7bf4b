import { type ApprovalPolicy, type FolderTrust, folderTrust, setFolderTrust } from "@windlass/sdk";
import { SANDBOXES } from "../../display/sandboxes.ts";
import { formatPath } from "../../text/format.ts";
import { notice } from "../view/messages.ts";
import type { CommandContext } from "./context.ts";

const POLICIES: Readonly<Record<ApprovalPolicy, string>> = {
  "on-request": "The model may ask you for it",
  never: "It is refused without a question",
};

function choose<Name extends string>(
  { ui }: CommandContext,
  title: string,
  descriptions: Readonly<Record<Name, string>>,
  initial: Name,
): Promise<Name | undefined> {
  const choices = (Object.keys(descriptions) as Name[]).map((value) => ({
    value,
    label: value === initial ? `${value} (current)` : value,
    description: descriptions[value],
  }));
  return ui.choose({ title, choices, initial });
}

function confirmFullAccess({ ui }: CommandContext): Promise<boolean | undefined> {
  return ui.consent({
    title: "Without the sandbox, the model's commands can do all that you can, and you are not asked. Go on?",
    choices: [
      { value: false, label: "No, keep the sandbox", reply: "no" },
      { value: true, label: "Yes, turn it off until I quit", reply: "yes" },
    ],
    keys: "↑↓ choose · enter confirm · esc back",
  });
}

/** `/permissions`. The choice lasts until the user quits. */
export async function choosePermissions(context: CommandContext): Promise<void> {
  const { ui, conversation } = context;
  const { session } = conversation.current;
  const sandbox = await choose(context, "Choose what the model may do", SANDBOXES, session.info.sandbox);
  if (!sandbox) return;
  const open = sandbox === "danger-full-access";
  if (open && !(await confirmFullAccess(context))) return;
  const { approvalPolicy: policy } = session.info;
  const approvalPolicy = open ? policy : await choose(context, "And when it needs more than that?", POLICIES, policy);
  if (!approvalPolicy) return;
  session.setPermissions({ sandbox, approvalPolicy });
  conversation.options = { ...conversation.options, sandbox, approvalPolicy };
  ui.print(notice(ui.style, `The sandbox is now ${sandbox}, with approvals ${approvalPolicy}.`));
}

/** On first use of a folder with no sandbox given, asks for its default. False means that the user backed out. */
export async function askFolderTrust({ ui, conversation }: CommandContext): Promise<boolean> {
  const { options } = conversation;
  const { session } = conversation.current;
  const { cwd } = session.info;
  if (options.sandbox ?? options.settings.config.sandbox_mode ?? folderTrust(cwd, options)) return true;
  const trust = await ui.consent<FolderTrust>({
    title: `May Windlass change files in ${formatPath(cwd)}?`,
    choices: [
      {
        value: "trusted",
        label: "Yes",
        reply: "yes",
        description: "It edits and runs commands here, inside the sandbox",
      },
      { value: "untrusted", label: "No", reply: "no", description: "It only reads, and asks before each change" },
    ],
    keys: "↑↓ choose · enter confirm and remember · esc quit",
  });
  if (!trust) return false;
  setFolderTrust(cwd, trust, options);
  if (trust === "trusted") session.setPermissions({ sandbox: "workspace-write" });
  return true;
}

/** `/rules`. */
export async function reviewRules({ ui, conversation }: CommandContext): Promise<void> {
  const { projectRules } = conversation.current.session;
  const prefixes = projectRules.list();
  if (prefixes.length === 0) return ui.print(notice(ui.style, "You have not chosen to always allow a command here."));
  const prefix = await ui.choose({
    title: "These commands may always leave the sandbox in this project. Choose one to be asked about again.",
    choices: prefixes.map((value) => ({ value, label: value.join(" ") })),
  });
  if (!prefix) return;
  projectRules.forget(prefix);
  ui.print(notice(ui.style, `You will be asked about ${prefix.join(" ")} again.`));
}
