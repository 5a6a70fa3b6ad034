import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Payoffs } from '../../../../src/main/features/record/learning/kelly';
import { Learner } from '../../../../src/main/features/record/learning/learner';
import { DEFAULT_COSTS } from '../../../../src/shared/record/costs';
import { isoTime } from '../../../../src/shared/time';
import { dossierOf, sessionOn } from '../../../support/made-up-session';
import { endOfDay, scoredOn } from './calls';

const RISK_DESK = { facts: [], abstains: null, exhibits: [], cautions: [] };
const sessionAt = (day: number, terms = {}) =>
  sessionOn(dossierOf({}, { asOf: isoTime(endOfDay(day)), desks: { risk: RISK_DESK } }), {
    format: 'war-room',
    ...terms,
  });
const votes = [
  { agent: 'risk', model: null, action: 'BUY' as const },
  { agent: 'trader', model: null, action: 'SELL' as const },
];
const rising = (count: number, step = 7) =>
  Array.from({ length: count }, (_, index) => scoredOn(index * step, 0.05, { votes }));

function learnerOf(calls, options = {}) {
  const learner = new Learner(DEFAULT_COSTS, options);
  for (const call of calls) learner.add(call);
  return learner;
}

describe('weights', () => {
  const rulesAfter = (calls, terms = {}) => learnerOf(calls).apply(sessionAt(9000, terms)).terms.rules;

  it('move a little on a short record, and never past half or twice', () => {
    expect(rulesAfter(rising(2))).toMatchObject({ riskWeight: 21.72, traderWeight: 13.81, newsWeight: 10 });
    expect(rulesAfter(rising(500))).toMatchObject({ riskWeight: 40, traderWeight: 7.5 });
  });

  it('take daily votes on one move for about one', () => {
    expect(rulesAfter(rising(8, 1)).riskWeight).toBe(rulesAfter(rising(2)).riskWeight);
  });

  it("don't give a model the rule agent's record", () => {
    expect(rulesAfter(rising(50), { seating: { risk: { model: 'm' } } })).toMatchObject({
      riskWeight: 20,
      traderWeight: 7.5,
    });
  });
});

describe('what is learned', () => {
  it('has no lesson before the horizon has passed', () => {
    const learner = learnerOf([scoredOn(0, -0.04, { votes })]);
    const early = sessionAt(3);
    expect(learner.apply(sessionAt(7)).dossier.lessons).toEqual([
      {
        fact: 'past.1',
        text: 'The return after the earlier BUY verdict was -4.0%. Wrong: Trader dissented and had it right.',
      },
    ]);
    expect(learner.apply(early)).toBe(early);
  });

  it('is the same whatever the future holds, in whatever order calls are added and asked for', () => {
    const changes = fc.array(fc.integer({ min: -100, max: 100 }), { minLength: 80, maxLength: 80 });
    fc.assert(
      fc.property(changes, changes, fc.integer({ min: 0, max: 90 }), (real, rewritten, today) => {
        const callsOf = (moves) => moves.map((move, day) => scoredOn(day, move / 1000, { votes }));
        const other = learnerOf(
          callsOf(real.map((move, day) => (day + 7 > today ? rewritten[day] : move))).reverse(),
        );
        other.apply(sessionAt(200));
        expect(other.apply(sessionAt(today))).toEqual(learnerOf(callsOf(real)).apply(sessionAt(today)));
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});

describe('half Kelly', () => {
  const sizeOf = (wins: number, losses: number) => {
    const payoffs = new Payoffs();
    for (let index = 0; index < wins + losses; index++) payoffs.add(index < wins ? 0.08 : -0.04);
    return payoffs.halfKelly()?.size;
  };

  it('needs 30 calls, and stays between 0 and 25%', () => {
    expect([sizeOf(18, 12), sizeOf(18, 11), sizeOf(30, 0), sizeOf(0, 30), sizeOf(5, 25)]).toEqual([
      20,
      undefined,
      25,
      0,
      0,
    ]);
  });

  it("is on Risk's desk, and is the cap only when asked", () => {
    const calls = Array.from({ length: 40 }, (_, day) => scoredOn(day, day % 2 ? 0.08 : -0.04));
    const [plain, capped] = [false, true].map((kellyCaps) =>
      learnerOf(calls, { kellyCaps }).apply(sessionAt(99)),
    );
    expect(plain.dossier.desks.risk.facts).toEqual(['size.kelly']);
    expect(plain.terms.rules.assetCap).toBe(25);
    expect(capped.terms.rules.assetCap).toBeCloseTo(11, 0);
  });
});
