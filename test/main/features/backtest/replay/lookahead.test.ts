import { describe, expect, it } from 'vitest';
import { withCountedRates } from '../../../../../src/main/debate/base-rates/base-rates';
import { findLookahead } from '../../../../support/lookahead';
import { inventedPast, promptsOf, replayOn } from '../../../../support/replays';

const CUT = 300;
const UP_TO_CUT = [59, CUT - 4, CUT];

const watching =
  (indexes: number[], asked = {}, options = {}) =>
  async (core, request) => {
    const replay = await replayOn(core, { ...request, ...asked }, options);
    const seen = {};
    for (const index of indexes) {
      const { session } = await replay.open(index);
      seen[`dossier ${index}`] = session.dossier;
      seen[`decision ${index}`] = replay.decide(session).verdict;
      seen[`prompts ${index}`] = promptsOf(session);
    }
    return seen;
  };

describe('rewriting the future', () => {
  it.each([
    ['ACME', 'war-room', false],
    ['ACME', 'bull-bear', false],
    ['ACME/USDT', 'war-room', false],
    ['ACME/USDT', 'bull-bear', true],
  ])('changes nothing earlier for %s in a %s (blind: %s)', async (symbol, format, blind) => {
    const leaks = await findLookahead(inventedPast(symbol), CUT, watching(UP_TO_CUT, { format }, { blind }));
    expect(leaks).toEqual([]);
  });

  it.each(['ACME', 'ACME/USDT'])(
    'changes no base rate of %s, unless it counts outcomes not yet known',
    async (symbol) => {
      const counting = async (core, request) => {
        // No pool is kept for this horizon, so every count is the asset's own.
        const replay = await replayOn(core, { ...request, format: 'war-room', devil: true, horizonDays: 10 });
        const { session, research } = await replay.open(CUT);
        expect(Object.keys(session.dossier.baseRates).length).toBeGreaterThan(3);
        const { bars } = research;
        const early = { ...bars, last: bars.candles[bars.index + 5] };
        const cheat = await withCountedRates(
          { ...research, bars: early, daily: early },
          session.terms,
          core.series,
        );
        return { honest: session.dossier.baseRates, 'five bars early': cheat.baseRates };
      };
      expect(await findLookahead(inventedPast(symbol), CUT, counting)).toEqual(['five bars early']);
    },
  );

  it('does change what comes after', async () => {
    expect(await findLookahead(inventedPast('ACME'), CUT, watching([CUT + 1]))).toEqual([
      `dossier ${CUT + 1}`,
      `decision ${CUT + 1}`,
      `prompts ${CUT + 1}`,
    ]);
  });

  it('catches an agent that reads the next bar, or a later value of a series', async () => {
    const cheat = async (core, request) => {
      const { session, research } = await (await replayOn(core, request)).open(CUT);
      const { candles, index, last } = research.bars;
      const { latest, points } = core.series.at('cnn-fear-greed', Date.parse(session.asOf));
      return {
        'honest vote': last.close / candles[index - 1].close,
        'vote on the next bar': candles[index + 1].close / last.close,
        'vote on the next mood': points[points.indexOf(latest) + 1].value,
      };
    };
    expect(await findLookahead(inventedPast('ACME'), CUT, cheat)).toEqual([
      'vote on the next bar',
      'vote on the next mood',
    ]);
  });
});
