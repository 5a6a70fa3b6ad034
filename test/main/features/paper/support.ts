import { debateByRules } from '../../../../src/main/debate/round-loop';

/** Stores a real debate on a symbol or a request, with its verdict changed to the one that a test needs. */
export async function storeVerdict(core, asked, wanted, terms = {}) {
  const request = typeof asked === 'string' ? { symbol: asked } : asked;
  const { research, sessions } = await core.debates.prepare({ ...request, format: 'bull-bear' });
  const { verdict } = debateByRules(sessions[0]);
  const session = { ...sessions[0], terms: { ...sessions[0].terms, ...terms } };
  core.log.create(session, { bars: research.bars.candles, daily: null });
  const changed = { ...verdict, sellShare: null, ...wanted, headline: wanted.action };
  return core.log.append(session, { type: 'verdict', verdict: changed }).id;
}
