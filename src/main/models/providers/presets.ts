import { PROVIDER_IDS, type Provider, type ProviderId } from '../../../shared/models';

/** How JSON is asked for: a schema that the server enforces, its JSON mode, or words alone. */
export type JsonMode = 'schema' | 'json' | 'prompt';
export type LengthField = 'max_tokens' | 'max_completion_tokens';

export interface Preset extends Provider {
  /** Strongest first. */
  modes: readonly JsonMode[];
  lengthField: LengthField;
  streamsSchema: boolean;
  /** Takes `reasoning_effort`, with which a model is told to think little. */
  takesEffort: boolean;
  /** Lists its prices with its models, and reports each call's cost. */
  publishesPrices: boolean;
}

const USUAL = {
  keyVariable: null,
  local: false,
  modes: ['schema', 'json', 'prompt'],
  lengthField: 'max_tokens',
  streamsSchema: true,
  takesEffort: false,
  publishesPrices: false,
} as const;

export const PRESETS: Record<ProviderId, Preset> = {
  openai: {
    ...USUAL,
    id: 'openai',
    name: 'OpenAI',
    baseUrl: 'https://api.openai.com/v1',
    keyVariable: 'OPENAI_API_KEY',
    takesEffort: true,
    lengthField: 'max_completion_tokens',
  },
  groq: {
    ...USUAL,
    id: 'groq',
    name: 'Groq',
    baseUrl: 'https://api.groq.com/openai/v1',
    keyVariable: 'GROQ_API_KEY',
    takesEffort: true,
    streamsSchema: false,
  },
  openrouter: {
    ...USUAL,
    id: 'openrouter',
    name: 'OpenRouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    keyVariable: 'OPENROUTER_API_KEY',
    publishesPrices: true,
  },
  deepseek: {
    ...USUAL,
    id: 'deepseek',
    name: 'DeepSeek',
    baseUrl: 'https://api.deepseek.com',
    keyVariable: 'DEEPSEEK_API_KEY',
    modes: ['json', 'prompt'],
  },
  gemini: {
    ...USUAL,
    id: 'gemini',
    name: 'Gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    keyVariable: 'GEMINI_API_KEY',
    takesEffort: true,
  },
  anthropic: {
    ...USUAL,
    id: 'anthropic',
    name: 'Anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    keyVariable: 'ANTHROPIC_API_KEY',
    // It accepts `response_format` and ignores it.
    modes: ['prompt'],
  },
  ollama: { ...USUAL, id: 'ollama', name: 'Ollama', baseUrl: 'http://127.0.0.1:11434/v1', local: true },
  lmstudio: {
    ...USUAL,
    id: 'lmstudio',
    name: 'LM Studio',
    baseUrl: 'http://127.0.0.1:1234/v1',
    local: true,
    modes: ['schema', 'prompt'],
  },
  llamacpp: { ...USUAL, id: 'llamacpp', name: 'llama.cpp', baseUrl: 'http://127.0.0.1:8080/v1', local: true },
  custom: { ...USUAL, id: 'custom', name: 'Other address', baseUrl: null },
  assistant: { ...USUAL, id: 'assistant', name: 'The assistant', baseUrl: null },
};

/** Where the local servers listen unless told otherwise. llama.cpp has had two defaults. */
export const LOCAL_PORTS: Readonly<Record<string, ProviderId>> = {
  11434: 'ollama',
  1234: 'lmstudio',
  8080: 'llamacpp',
  9931: 'llamacpp',
};

export function providers(): Provider[] {
  return PROVIDER_IDS.map((id) => PRESETS[id]).map(({ id, name, baseUrl, keyVariable, local }) => ({
    id,
    name,
    baseUrl,
    keyVariable,
    local,
  }));
}
