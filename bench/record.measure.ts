import { expect, it } from 'vitest';
import { Learner } from '../src/main/features/record/learning/learner';
import { scorecardOf } from '../src/main/features/record/statistics/scorecard';
import { DEFAULT_COSTS } from '../src/shared/record/costs';
import { actionSchema } from '../src/shared/debate/statement';
import { isoTime } from '../src/shared/time';
import { SPECIALISTS } from '../src/shared/debate/war-room';
import { scoredOn } from '../test/main/features/record/calls';
import { seededRandom } from '../test/support/generated-candles';
import { dossierOf, sessionOn } from '../test/support/made-up-session';
import { report, timed } from './report';

const ASSETS = 50;

function inventedCalls(days: number, assets: number) {
  const random = seededRandom(1);
  const action = () => actionSchema.options[Math.floor(random() * 3)];
  return Array.from({ length: days * assets }, (_, index) =>
    scoredOn(Math.floor(index / assets), (random() - 0.5) / 5, {
      horizonDays: 30,
      action: action(),
      confidence: random(),
      votes: SPECIALISTS.map((agent) => ({ agent, model: null, action: action() })),
    }),
  );
}

async function msPerLesson(days: number) {
  const [learner, session] = [new Learner(), sessionOn(dossierOf({}), { format: 'war-room' })];
  const calls = inventedCalls(days, 1);
  const { ms } = await timed(async () => {
    for (const call of calls) {
      learner.apply({ ...session, asOf: isoTime(call.asOfMs) });
      learner.add(call);
    }
  });
  return ms / days;
}

it('the track record', async () => {
  const calls = inventedCalls(4000, ASSETS);
  const { result, ms } = await timed(async () => scorecardOf(calls, DEFAULT_COSTS));
  expect(result.verdicts).toBe(calls.length);
  await msPerLesson(2000);
  report('Track record', [
    { what: 'scorecard of 200,000 calls with eight votes (s)', value: ms / 1000, atMost: 5 },
    {
      what: 'learning per decision, at ten times the history (x)',
      value: (await msPerLesson(20_000)) / (await msPerLesson(2000)),
      atMost: 1.3,
    },
  ]);
});
