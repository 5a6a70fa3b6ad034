import { badInput } from '../../../../shared/errors';
import { autoFollowSchema, type PaperOrder } from '../../../../shared/paper/account';
import { AUTO_FOLLOW_NAMES, FILL_TIMING, describeOrder } from '../../../../shared/paper/account-wording';
import { paperStartSchema } from '../../../../shared/paper/api';
import type { Core } from '../../../app/core';
import { paragraph } from '../../../features/export/report/blocks';
import { answering, type Answer } from '../answer';
import { addOfferedPrices, valid } from '../requests';
import { accountOutput } from './output';

interface StartFlags {
  capital?: string;
  currency?: string;
  feeBps?: string;
  slippageBps?: string;
  erase?: boolean;
}

const NO_ACCOUNT =
  'There is no paper account yet. "rostrum paper start --capital 10000 --currency USD" starts one.';

function accountAnswer({ paper }: Core): Answer {
  const view = paper.view();
  return { json: view, output: view ? accountOutput(view) : paragraph(NO_ACCOUNT) };
}

function requireAccount({ paper }: Core): Core['paper'] {
  if (!paper.view()) throw badInput(NO_ACCOUNT);
  return paper;
}

function orderAnswer(order: PaperOrder): Answer {
  const after = order.status === 'cancelled' ? 'It is cancelled.' : FILL_TIMING;
  return {
    json: order,
    output: paragraph(`Order ${order.id}, ${order.symbol}: ${describeOrder(order)}. ${after}`),
  };
}

export const show = answering(async (core, invocation) => {
  await addOfferedPrices(core, invocation);
  await core.paper.catchUp();
  return accountAnswer(core);
});

export const start = answering<StartFlags>((core, { flags }) => {
  const points = (text?: string): number | undefined =>
    text === undefined ? text : Number(text.trim() || Number.NaN);
  const { account } = core.settings.get();
  const capital = flags.capital ?? account.capital;
  if (capital === null) throw badInput('Give the capital to start with, as in --capital 10000.');
  const request = valid(paperStartSchema, {
    capital,
    currency: flags.currency ?? account.currency,
    feeBps: points(flags.feeBps),
    slippageBps: points(flags.slippageBps),
    erase: flags.erase,
  });
  if (core.paper.view() && !request.erase) {
    throw badInput(
      'There is a paper account already. Add --erase to erase its positions, orders and history.',
    );
  }
  core.paper.startAccount(request);
  return accountAnswer(core);
});

export const follow = answering(async (core, { argument: id }) =>
  orderAnswer(await requireAccount(core).follow(id)),
);

export const close = answering(async (core, { argument: symbol }) =>
  orderAnswer(await requireAccount(core).closePosition(symbol)),
);

export const cancel = answering(async (core, { argument }) => {
  if (!/^\d{1,12}$/.test(argument))
    throw badInput('Give the number of an order. "rostrum paper" lists those that are pending.');
  return orderAnswer(await requireAccount(core).cancel(Number(argument)));
});

export const auto = answering(async (core, { argument }) => {
  const autoFollow = autoFollowSchema.parse(argument);
  await requireAccount(core).setAutoFollow(autoFollow);
  return { json: { autoFollow }, output: `Following: ${AUTO_FOLLOW_NAMES[autoFollow]}.` };
});
