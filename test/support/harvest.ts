import type { Core } from '../../src/main/app/core';
import { profileFromFlag } from '../../src/shared/portfolio/tax-profile';
import { asFile } from './test-core';

export const position = (symbol: string, quantity: number, cost: number, price: number, more = {}) => ({
  symbol,
  quantity,
  cost_basis: cost,
  current_price: price,
  holding_days: 200,
  ...more,
});

/** Invented: losses of 100,000, 12,500 and 60,000. */
export const THREE_LOSERS = [
  position('ALDER', 100, 2000, 1000, { holding_days: 603 }),
  position('BIRCH', 50, 1250, 1000),
  position('CEDAR', 200, 400, 100),
];

export const manyLosers = (count: number) =>
  Array.from({ length: count }, (_, index) =>
    position(
      `S${index}X`,
      10 + index * 7,
      1000 + index * 13,
      (1000 + index * 13) * (0.3 + (index % 14) * 0.05),
    ),
  ).map((row) => ({ ...row, current_price: Math.round(row.current_price) }));

export const onList = (positions: object[], tax = 'flat:30') => ({
  profile: profileFromFlag(tax),
  file: asFile('positions.json', JSON.stringify(positions)),
});

export async function harvestEnded(core: Core, id: string) {
  await Array.fromAsync(core.running.watch(id));
  const session = core.harvestRecords.read(id);
  if (session.format !== 'harvest') throw new Error('It is an imported session.');
  return session;
}

export async function harvestToEnd(core: Core, request) {
  return harvestEnded(core, core.harvests.start(await core.harvests.prepare(request)));
}

/** A stand-in model's reply for any seat. `say` lays fields over a position's truthful entry. */
export function harvestReply(
  body,
  say: (seat: string, symbol: string, round: number) => object = () => ({}),
) {
  const prompt = body.messages[1].content;
  const seat = /You are the ([A-Z]+)/.exec(prompt)?.[1] ?? '';
  if (seat === '') return '{"ready":true}';
  if (seat === 'SUPERVISOR') return JSON.stringify({ summary: 'The tax case leads.', guidance: [] });
  const round = Number(/This is round (\d+)/.exec(prompt)?.[1]);
  const positions = [...prompt.matchAll(/^"(.+?)".*?: ([\w.]+)=([^;\n]+)/gm)].map(
    ([, symbol, id, value]) => ({
      symbol,
      facts: [id],
      points: [`The figure that weighs most with me here, of all that I was shown, is ${value}.`],
      replyTo: 'none',
      reply: '',
      vote: 'HARVEST',
      confidence: 80,
      ...say(seat, symbol, round),
    }),
  );
  return JSON.stringify({ positions });
}
