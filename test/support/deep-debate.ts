import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { estimateTokens } from '../../src/main/models';
import { readDocument } from '../../src/main/sources/documents/read/read-document';
import { startMarketServer } from './market-server';
import { panelReply, roleOf, roundOf, startPanel } from './scripted-panel';
import { testCore } from './test-core';
import { testData } from './test-data';

/** As long as a talkative model's: four points of two full sentences each. */
export function wordyReply(body) {
  const reply = JSON.parse(panelReply(body));
  const why = (index) =>
    `Point ${'abcd'[index]} of the ${roleOf(body)} in round ${roundOf(body)}: ${'this reading has tended to lead the price, '.repeat(3)}and nothing offsets it.`;
  const points = reply.points && [0, 1, 2, 3].map((index) => ({ ...reply.points[0], why: why(index) }));
  return JSON.stringify({ ...reply, points });
}

/** The percentage of the bytes of these prompts that repeat the start of an earlier one. */
export function repeatedShare(prompts: string[]) {
  const bytes = prompts.map((prompt) => Buffer.from(prompt));
  const shared = (a: Buffer, b: Buffer) => {
    const differs = a.findIndex((byte, index) => byte !== b[index]);
    return differs < 0 ? a.length : differs;
  };
  const repeated = bytes.map((prompt, index) =>
    Math.max(0, ...bytes.slice(0, index).map((earlier) => shared(prompt, earlier))),
  );
  return (100 * repeated.reduce((a, b) => a + b)) / Buffer.concat(bytes).length;
}

/** With how many days ago each is taken to have come out. */
const NVDA_LIBRARY = {
  'edgar/NVDA-10-K-2024-01-28.htm': 372,
  'releases/NVDA-2024-11-20.html': 100,
  'transcripts/NVDA-2024-11-20.txt': 100,
  'edgar/NVDA-10-K-2025-01-26.htm': 2,
  'releases/NVDA-2025-02-26.html': 2,
  'transcripts/NVDA-2025-02-26.txt': 2,
};

export async function addNvdaLibrary(core) {
  for (const [name, daysAgo] of Object.entries(NVDA_LIBRARY)) {
    const parsed = await readDocument({ name, bytes: readFileSync(testData('documents', name)) });
    const knownAt = new Date(Date.now() - daysAgo * 86_400_000).toISOString();
    const { title, kind } = parsed;
    core.documents.add(
      { symbol: 'NVDA', title: title ?? name, kind, origin: 'user', source: name, url: null, knownAt },
      parsed,
    );
  }
}

/** The tokens of a frontier model's full reply, which is longer than the stand-in's own. */
function replyTokens(body) {
  const [role, round] = [roleOf(body), roundOf(body)];
  if (role === 'researcher') return round < 3 ? 150 : 650;
  return { bull: 900, bear: 900, juror: 200, chair: 1500 }[role] ?? (!role ? 100 : round > 1 ? 250 : 550);
}

/** Padded to that length, in a field that nothing reads. */
function fullLengthReply(body) {
  const reply = wordyReply(body);
  const padding = 'and '.repeat(Math.max(0, replyTokens(body) - estimateTokens(reply)));
  return JSON.stringify({ ...JSON.parse(reply), padding });
}

const DOLLARS_A_MILLION = { input: 3, output: 15 };

/** A core with every desk and the default caps, and a model that is billed as a real one would be. */
export async function setUpDeepDebate({ delayMs = 0, isPriced = true, thinkingTokens = 0 } = {}) {
  const arrivals: number[] = [];
  const reply = (body) => {
    arrivals.push(performance.now());
    const text = fullLengthReply(body);
    const usage = {
      prompt_tokens: estimateTokens(body.messages.map(({ content }) => content).join('\n')),
      completion_tokens: estimateTokens(text) + thinkingTokens,
    };
    return { text, usage };
  };
  const [markets, model] = [await startMarketServer(), await startPanel({ reply, delayMs })];
  onTestFinished(markets.close);
  const core = testCore({
    mirror: markets.url,
    env: { ROSTRUM_SEC_CONTACT: 'tester@example.com', ROSTRUM_API_KEY: 'made-up' },
  });
  // A hosted provider's rules apply to it: eight calls at once, and room to think.
  const choice = { ...model.choice, provider: 'openai' as const };
  const { input, output } = DOLLARS_A_MILLION;
  const price = {
    provider: 'openai',
    model: 'stand-in',
    input: `${input}`,
    output: `${output}`,
    asOf: '2026-01-01',
  };
  if (isPriced) core.settings.update({ limits: { ...core.settings.get().limits, prices: [price] } });
  const request = {
    symbol: 'NVDA',
    depth: 'deep',
    question: 'Should I trim before earnings?',
    panel: { model: choice, seats: {} },
  };
  return { core, model, choice, arrivals, request };
}
