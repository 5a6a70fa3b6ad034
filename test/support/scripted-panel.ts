import { onTestFinished } from 'vitest';
import { startModelServer, type ModelServerOptions } from './model-server';

const promptOf = (body) =>
  body.messages
    .slice(0, 2)
    .map(({ content }) => content)
    .join('\n');

/** `bull`, `juror`, `risk`, `chair` and so on; undefined for any other call. */
export const roleOf = (body) => /You are (?:the|a) ([A-Z]{4,})/.exec(promptOf(body))?.[1].toLowerCase();

export function roundOf(body) {
  const named = [...promptOf(body).matchAll(/(?:, in|This is) round (\d+)\./g)];
  // A researcher's prompt holds its earlier rounds.
  return Number(named.at(roleOf(body) === 'researcher' ? -1 : 0)?.[1]);
}

/** `outlook`, `risk` or `price`; undefined for any other call. */
export const researcherOf = (body) => /You are a RESEARCHER \((\w+)/.exec(promptOf(body))?.[1].toLowerCase();

/** A figure as the prompt gives it. */
export const quotedFact = (body, id: string) =>
  promptOf(body)
    .split('\n')
    .find((line) => line.startsWith(`${id}: `))
    .split(' = ')
    .at(-1);

/** By researcher, and then by round: as many calls as it may make. */
const RESEARCH_CALLS = {
  outlook: [
    [
      'search:outlook for next quarter',
      'search:gross margin',
      'statements:revenue, gross margin',
      'search:demand',
    ],
    ['read:d1.20', 'search:supply constraints', 'search:operating expenses', 'search:new products'],
  ],
  risk: [
    ['search:export controls', 'search:customer concentration', 'statements:inventory', 'search:competition'],
    ['read:d2 Risk Factors', 'search:purchase obligations', 'search:litigation', 'base_rates:drawdown 10%'],
  ],
  price: [
    ['prices:', 'base_rates:move -2%', 'peers:', 'search:share repurchases'],
    [
      'search:cash flow',
      'base_rates:rsi below 40',
      'calculate:(price.close/sma.200-1)*100',
      'search:dividend',
    ],
  ],
};

/** Uses every round, and then reports the close and the last passages that it was shown. */
function researchReply(body) {
  const calls = (RESEARCH_CALLS[researcherOf(body)][roundOf(body) - 1] ?? []).map((call) => {
    const [tool, input] = call.split(':');
    return { tool, input };
  });
  if (calls.length > 0) return { calls, findings: [] };
  const passages = (promptOf(body).match(/^d\d+\.\d+(?=: )/gm) ?? []).slice(-8);
  const cited = Object.values(Object.groupBy(passages, (_, at) => Math.floor(at / 2)));
  const texts = [
    `The last close is ${quotedFact(body, 'price.close')} [price.close].`,
    ...cited.map(
      (ids, at) =>
        `Finding ${'abcde'[at]} of the ${researcherOf(body)} researcher is that the company says so itself, in words that go further than those of the period before [${ids.join(', ')}]. That bears on the trade, because the market has not yet had time to weigh it against the rest.`,
    ),
  ];
  return { calls, findings: texts.map((text) => ({ facts: [], text })) };
}

/**
 * A truthful reply for any seat, with `fields` laid over it. The sides drift apart in every round, so that a
 * debate runs its full length, and the specialists split, so that they speak twice.
 */
export function panelReply(body, fields = {}) {
  const [role, round] = [roleOf(body), roundOf(body)];
  const headlines = promptOf(body).match(/^h\d+(?=:)/gm);
  if (headlines) return JSON.stringify(Object.fromEntries(headlines.map((key) => [key, 0.4])));
  if (!role) return '{"ready":true}';
  if (role === 'researcher') return JSON.stringify({ ...researchReply(body), ...fields });
  const facts = ['price.close'];
  const claim = `The last close is ${quotedFact(body, 'price.close')}.`;
  const why = `The ${role} has weighed this against the rest of the dossier, and it bears on round ${round}.`;
  const points = [{ facts, claim, why }];
  const thesis = `The ${role} has the better of these facts.`;
  const side = (confidence, position) => ({
    thesis,
    points,
    wrongIf: 'The trend turns.',
    confidenceReason: 'The signals are mixed.',
    confidence,
    position,
  });
  const replies = {
    bull: side(0.7 + round * 0.05, 60),
    bear: side(0.5 - round * 0.05, 20),
    juror: { facts, reason: claim, vote: 'bull' },
    chair: {
      answer: { facts, text: `The room leans one way. ${claim}` },
      caseAgainst: [{ facts: [], text: 'One seat would rather wait.' }],
    },
  };
  const specialist = {
    points,
    thesis,
    vote: role === 'risk' ? 'HOLD' : 'BUY',
    confidence: 0.8,
    movedBy: 'none',
  };
  return JSON.stringify({ ...(replies[role] ?? specialist), ...fields });
}

/** A stand-in model that is closed when the calling test ends, and the ways to seat it. */
export async function startPanel(options: ModelServerOptions = {}) {
  const server = await startModelServer({ reply: (body) => panelReply(body), chunkSize: 200, ...options });
  onTestFinished(server.close);
  const choice = { provider: 'custom' as const, baseUrl: server.url, model: 'stand-in' };
  return {
    ...server,
    choice,
    seated: { panel: { model: choice, seats: {} }, concurrency: 8 },
    /** The same server under a small model's name, which gets the compact prompts. */
    small: { panel: { model: { ...choice, model: 'stand-in-3b' }, seats: {} }, concurrency: 8 },
    flags: ['--model', choice.model, '--base-url', server.url, '--concurrency', '8'],
    prompts: (role?: string, round?: number) =>
      server.requests
        .filter(({ body }) => (!role || roleOf(body) === role) && (!round || roundOf(body) === round))
        .map(({ body }) => promptOf(body)),
  };
}

/** Risk, Trader and Analyst vote BUY and the other five SELL, all at 0.60. Without the five, HOLD would be BUY. */
export const splitRoomReply = (body) =>
  panelReply(body, {
    vote: ['risk', 'trader', 'analyst'].includes(roleOf(body)) ? 'BUY' : 'SELL',
    confidence: 0.6,
  });
