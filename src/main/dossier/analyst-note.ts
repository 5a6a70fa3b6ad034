import { newestClose, type FactIndex } from '../../shared/dossier/dossier';
import { formatValue, signed } from '../../shared/figures';
import type { Timeframe } from '../../shared/timeframe';

/** A few plain lines that open the debate. A part whose fact is missing is left out. */
export function writeAnalystNote(symbol: string, timeframe: Timeframe, facts: FactIndex): string[] {
  const say = (id: string, words: (figure: string, unit: string) => string): string | null => {
    const fact = facts.get(id);
    return fact ? words(formatValue(fact), fact.unit) : null;
  };
  const line = (opening: string, ...parts: (string | null)[]): string[] => {
    const said = parts.filter((part) => part !== null);
    return said.length > 0 ? [`${opening}${said.join(', ')}.`] : [];
  };
  const against = (id: string, name: string): string | null =>
    say(`${id}.gap`, (gap) =>
      gap.startsWith('-') ? `${gap.slice(1)} below its ${name}` : `${gap} above its ${name}`,
    );
  const closeId = newestClose(facts)?.id ?? 'price.close';
  // Changes run to the last daily close, which an hourly close has usually left behind.
  const daily = facts.get('daily.close');
  const isDayOpen = daily !== undefined && daily.knownAt < (facts.get(closeId)?.knownAt ?? '');

  return [
    ...line(
      `${symbol} `,
      say(closeId, (close, unit) => `closed at ${close}${unit === 'price' ? '' : ` ${unit}`}`),
      isDayOpen ? say('daily.close', (close) => `after a last daily close of ${close}`) : null,
      say('change.1d', (change) => `${signed(change)} on ${isDayOpen ? 'that' : 'the'} day`),
      say('change.7d', (change) => `${signed(change)} in 7 days`),
      say('change.30d', (change) => `${signed(change)} in 30 days`),
    ),
    ...line(
      'It has traded since: ',
      say('price.live', (price) => `${price} at ${facts.get('price.live')?.knownAt.slice(11, 16)} UTC`),
      say('price.live.move', (change) => `${signed(change)} from that close`),
    ),
    ...line(
      `On ${timeframe} bars: `,
      closeId === 'price.close' ? null : say('price.close', (close) => `last close ${close}`),
      against('ema.20', 'EMA-20'),
      against('ema.50', 'EMA-50'),
      say('rsi.14', (rsi) => `RSI ${rsi}`),
      say('macd.cross.up', (when) => `MACD crossed up ${when}`),
      say('macd.cross.down', (when) => `MACD crossed down ${when}`),
      say('volume.ratio', (ratio) => `volume ${ratio} its mean`),
    ),
    ...line(
      'The longer view: ',
      against('sma.200', '200-day mean'),
      say('strength.90d', (lead) => `90-day relative strength ${signed(lead)}`),
    ),
    ...line(
      'Levels and risk: ',
      say('support.1', (level) => `support at ${level}`),
      say('resistance.1', (level) => `resistance at ${level}`),
      say('volatility.30d', (volatility) => `volatility ${volatility} a year`),
      say('var.1d', (loss) => `1-day VaR ${loss}`),
      say('fear_greed', (index) => `Fear & Greed ${index}`),
    ),
  ];
}
