import type { AnySession, StoredSession } from '../../debate/any-session';
import { plural } from '../../figures';
import { votersOf } from '../../harvest/seats';
import type { HarvestSession } from '../../harvest/session';
import { describeRules } from '../../harvest/wording';
import { formatMoney } from '../../money';
import { HARVEST_FIELDS } from '../../settings/rule-fields/harvest';
import { RULE_FIELDS, RULE_NAMES } from '../../settings/rules';
import { modelNames, seatName, voiceName } from '../../debate/seats';
import type { Session } from '../../debate/session';
import { both, described, differs, rowsOf, type Described, type Pair, type Row } from './rows';

const listOf = (words: readonly string[] = []): string => words.toSorted().join(', ') || 'none';

function assetTerms({ terms, rounds }: Session): Record<string, string> {
  const { horizonDays, account, held, off, blind, hypothetical, roster } = terms;
  const missing = terms.withheld ? 'withheld' : 'not given';
  const money = (amount: string | null): string =>
    amount === null ? missing : formatMoney(amount, account.currency, 'as-written');
  // The weights that were counted, which the record may have moved from those in Settings.
  const counted = rounds.flatMap(({ tally }) => tally?.votes ?? []);
  return {
    Horizon: plural(horizonDays, 'day'),
    Capital: money(account.capital),
    'Already held': money(held),
    'Short sales': account.allowShorts ? 'allowed' : 'not allowed',
    'Switched off': listOf(off),
    Panel: roster?.name ?? 'built in',
    ...Object.fromEntries(
      roster?.roles.map((role) => [
        `Role: ${role.name}`,
        `${role.goal} (${role.leaning}; sees ${role.sees.join(', ')})`,
      ]) ?? [],
    ),
    Blind: blind ? 'yes' : 'no',
    'Hypothetical changes': listOf(hypothetical?.changes),
    ...Object.fromEntries(
      counted.map(({ agent, weight }) => [
        `${RULE_FIELDS.riskWeight.group}: ${seatName(agent)}`,
        String(Number(weight.toFixed(2))),
      ]),
    ),
  };
}

function harvestTerms({ terms: { setup, only }, book }: HarvestSession): Record<string, string> {
  const { country: _named, ...profile } = book.profile;
  const inWords = (name: string): string => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  const plainly = (value: unknown): string =>
    typeof value === 'object' && value !== null
      ? Object.values(value)
          .map(plainly)
          .join(Array.isArray(value) ? '; ' : ' ') || 'none'
      : String((value as string | null) ?? 'not given');
  return {
    'Tax rules': describeRules(book),
    ...Object.fromEntries(
      Object.entries(profile).map(([name, value]) => [`Tax profile: ${inWords(name)}`, plainly(value)]),
    ),
    Seats: listOf(votersOf(setup).map(seatName)),
    'Review of': only ?? 'every losing position',
    Restricted: listOf(setup.restricted),
    Excluded: listOf(setup.excluded),
    Constraints: setup.constraints || 'none',
  };
}

function termsOf(session: AnySession): Described {
  const { seating, maxRounds, turns, language, rules, devil } = session.terms;
  const isHarvest = session.format === 'harvest';
  const thresholds = RULE_NAMES.filter((name) => name in HARVEST_FIELDS === isHarvest).map((name) => {
    const { group, label } = RULE_FIELDS[name];
    return [`${group}: ${label}`, String(rules[name])];
  });
  const voices = Object.entries(seating).map(([seat, choice]) => [
    `Voice: ${seatName(seat)}`,
    voiceName(choice?.model ?? null),
  ]);
  return described({
    Models: listOf(modelNames(seating)),
    'Most rounds': String(maxRounds),
    Turns: turns,
    "Devil's advocate": devil ? 'yes' : 'no',
    Language: language,
    ...Object.fromEntries([...voices, ...thresholds]),
    ...(isHarvest ? harvestTerms(session) : assetTerms(session)),
  });
}

/** Only terms that both sessions have. An audit file records none. */
export function compareTerms(sessions: Pair<StoredSession>): Row[] {
  const terms = both(sessions, (session) =>
    session.format === 'imported' ? described({}) : termsOf(session),
  );
  return rowsOf(terms).filter((row) => row.a !== null && row.b !== null && differs(row));
}
