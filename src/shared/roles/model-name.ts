import { z } from 'zod';
import type { ModelChoice } from '../models';

export const RULE_VOICE = 'rules';

const KEY_OR_ADDRESS = /:\/\/|^(?:sk-|gsk_|xai-|AIza)/;
const NAME_ONLY = "Give only the model's name, such as llama3.1:8b, with no address or key";

/** A role names its model and nothing more, so that a role from someone else can't choose where prompts go. */
export const modelNameSchema = z
  .string(NAME_ONLY)
  .trim()
  .regex(/^\w[\w.:/@+-]{0,199}$/, NAME_ONLY)
  .refine((name) => !KEY_OR_ADDRESS.test(name), NAME_ONLY);

interface Voices {
  model: ModelChoice | null;
  seats: Record<string, ModelChoice | null>;
}

/**
 * The voice of a role that names a model, on the endpoints that the user chose for this debate: the one where that
 * model already sits, else the main one. With neither it is the rule agent, so a role never starts spending.
 */
function namedVoice(name: string, { model, seats }: Voices): ModelChoice | null {
  if (name === RULE_VOICE) return null;
  const seated = [model, ...Object.values(seats)].find((choice) => choice?.model === name);
  return seated ?? (model && { ...model, model: name });
}

/** A voice that was given for the seat itself comes before the role's own. */
export function withRoleModels(
  voices: Voices,
  roles: readonly { name: string; model?: string | null | undefined }[],
): Voices {
  const named = roles.flatMap(({ name, model }) =>
    model ? [[name, namedVoice(model, voices)] as const] : [],
  );
  return { model: voices.model, seats: { ...Object.fromEntries(named), ...voices.seats } };
}

/** Each model that these voices and roles could call, once. */
export function panelModels(voices: Voices, roles: Parameters<typeof withRoleModels>[1] = []): ModelChoice[] {
  const { model, seats } = withRoleModels(voices, roles);
  const choices = [model, ...Object.values(seats)].filter((choice) => choice !== null);
  return [...new Map(choices.map((one) => [`${one.provider} ${one.baseUrl} ${one.model}`, one])).values()];
}
