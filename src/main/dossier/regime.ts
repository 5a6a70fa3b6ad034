import type { FactIndex, Regime } from '../../shared/dossier/dossier';
import { isTextbook, type Rules } from '../../shared/settings/rules';
import { listed } from '../../shared/figures';

/** Null when a price condition can't be tested. Headlines can contradict a regime; only the textbook needs them to confirm it. */
export function findRegime(facts: FactIndex, rules: Rules): Regime | null {
  const isDaily = !facts.has('daily.close');
  const ids = isDaily
    ? ['price.close', 'ema.20', 'ema.50', 'rsi.14']
    : ['daily.close', 'daily.ema.20', 'daily.ema.50', 'daily.rsi.14'];
  const [close, ema20, ema50, rsi, week, month] = [...ids, 'change.7d', 'change.30d'].map(
    (id) => facts.get(id)?.value,
  );
  if (close === undefined || ema20 === undefined || ema50 === undefined) return null;
  if (rsi === undefined || week === undefined || month === undefined) return null;
  const sentiment = facts.get('news.sentiment')?.value;

  const newsAllows = (tone: number): boolean =>
    isTextbook(rules) ? tone > rules.regimeSentiment : tone >= -rules.regimeSentiment;

  const unmet = (sign: 1 | -1): string[] =>
    Object.entries({
      'the 7-day change': sign * week > rules.regimeWeekChange,
      'the 30-day change': sign * month > rules.regimeMonthChange,
      'the order of the averages': sign * (close - ema20) > 0 && sign * (ema20 - ema50) > 0,
      RSI: sign * (rsi - rules.regimeRsi) > 0,
      'news sentiment': sentiment === undefined || newsAllows(sign * sentiment),
    }).flatMap(([condition, holds]) => (holds ? [] : [condition]));

  const basis = sentiment === undefined ? ' With no headlines, the four price conditions decide.' : '';
  const [forBull, forBear] = [unmet(1), unmet(-1)];
  if (forBull.length === 0) return { name: 'bull', why: `Every condition of a rising market holds.${basis}` };
  if (forBear.length === 0)
    return { name: 'bear', why: `Every condition of a falling market holds.${basis}` };
  const [nearer, lacking] = forBull.length <= forBear.length ? ['rising', forBull] : ['falling', forBear];
  const conditions = listed(lacking);
  return { name: 'sideways', why: `It falls short of a ${nearer} market on ${conditions}.${basis}` };
}
