import { readSignals } from '../../../src/main/debate/bull-bear/signals';
import { FactReader } from '../../../src/main/debate/fact-reader';
import { openByRules, readingsOf } from '../../../src/main/debate/war-room/rule-specialist';
import { SPECIALISTS } from '../../../src/shared/debate/war-room';
import { DEFAULT_RULES } from '../../../src/shared/settings/rules';
import { A_STOCK, dossierOf, sessionOn } from '../../support/made-up-session';

const OWN_FACTS = {
  risk: /^(c?var|sharpe)\./,
  trader: /^(trend|bb|sma|rsi)\./,
  analyst: /^company\./,
  news: /^news\./,
  macro: /^curve\./,
  institutional: /^(options|holders)\./,
  sentiment: /^fear_greed/,
};

/** A stock whose seats have data wherever a value is theirs. */
export function stockWith(values, fields = {}) {
  const desks = SPECIALISTS.map((seat) => {
    const facts = Object.keys(values).filter((id) => OWN_FACTS[seat]?.test(id));
    const abstains = facts.length > 0 ? null : { reason: 'No data.', relevant: true };
    return [seat, { facts, exhibits: [], cautions: [], abstains }];
  });
  return dossierOf(
    { 'price.close': 100, 'atr.14': 2, horizon: 30, ...values },
    { ...A_STOCK, desks: Object.fromEntries(desks), ...fields },
  );
}

export const roomOn = (values, terms = {}) =>
  sessionOn(stockWith(values), {
    format: 'war-room',
    maxRounds: 2,
    horizonDays: values.horizon ?? 30,
    ...terms,
  });
export const opening = (seat, values, rules = DEFAULT_RULES) =>
  openByRules(readingsOf(seat, stockWith(values), rules), rules);
export const signalsOn = (values, rules = DEFAULT_RULES) =>
  readSignals(new FactReader(stockWith(values)), rules);
export const sharesOf = ({ points }) => points.map(({ contribution }) => contribution);
export const votesOf = ({ votes }) => votes.map(({ vote }) => vote).join(' ');
