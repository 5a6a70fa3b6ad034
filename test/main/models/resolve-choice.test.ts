import { describe, expect, it } from 'vitest';
import { resolveChoice } from '../../../src/main/models';

describe('resolveChoice', () => {
  it.each([
    [{}, 'openai', null],
    [{ provider: 'llama.cpp' }, 'llamacpp', null],
    [{ baseUrl: 'https://api.groq.com/openai/v1/' }, 'groq', null],
    [{ baseUrl: 'https://api.deepseek.com/v1' }, 'deepseek', null],
    [{ baseUrl: 'localhost:11434' }, 'ollama', 'http://localhost:11434/v1'],
    [{ baseUrl: 'http://127.0.0.1:5000' }, 'custom', 'http://127.0.0.1:5000/v1'],
    [{ baseUrl: 'https://api.openai.com.example/v1' }, 'custom', 'https://api.openai.com.example/v1'],
    [{ baseUrl: 'http://api.openai.com/v1' }, 'custom', 'http://api.openai.com/v1'],
    [{ provider: 'llamacpp', baseUrl: 'http://127.0.0.1:5000/v1' }, 'llamacpp', 'http://127.0.0.1:5000/v1'],
  ])('reads %o', (options, provider, baseUrl) => {
    const env = { OPENAI_BASE_URL: 'https://elsewhere.example' };
    expect(resolveChoice({ model: ' small ', ...options }, env)).toEqual({
      provider,
      baseUrl,
      model: 'small',
    });
  });

  it.each([
    ['0.0.0.0', null],
    [':9000', 'http://127.0.0.1:9000/v1'],
    ['attic.local', 'http://attic.local:11434/v1'],
  ])('follows OLLAMA_HOST=%s', (OLLAMA_HOST, baseUrl) => {
    expect(resolveChoice({ model: 'small', provider: 'ollama' }, { OLLAMA_HOST }).baseUrl).toBe(baseUrl);
  });

  it.each([
    { baseUrl: 'not an address' },
    { baseUrl: '' },
    { baseUrl: 'ftp://models.example' },
    { baseUrl: 'https://me:hunter2@models.example/v1' },
    { baseUrl: 'https://models.example/v1?key=hunter2' },
    { provider: 'acme' },
    { provider: 'custom' },
    { model: ' ' },
  ])('refuses %o without repeating a secret', (options) => {
    expect(() => resolveChoice({ model: 'small', ...options }, {})).toThrow(
      expect.objectContaining({ kind: 'bad-input', message: expect.not.stringContaining('hunter2') }),
    );
  });
});
