// Speaks of a setting by the label that its field has on the page.
import { checkSettings, type SettingValues } from "../../host/settings/file.ts";
import { LABELS } from "./view.ts";

/** What is in quotes is the owner's own text. */
export function withLabels(text: string): string {
  return text.replace(/"[^"]*"|(?:the )?\b((?:wifi|mqtt)-[a-z]+|^name)\b/gm, (all, name) =>
    name in LABELS ? `“${LABELS[name as keyof typeof LABELS]}”` : all,
  );
}

export function checkFields(fields: object): SettingValues {
  try {
    return checkSettings(fields);
  } catch (cause) {
    throw new Error(withLabels((cause as Error).message).replace(/$/gm, "."), { cause });
  }
}
