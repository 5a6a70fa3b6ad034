import { skipToken } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { describeCacheAge, describeOrigin, pastDateOf } from '../../../shared/dossier/wording';
import { formatPrice, formatValue } from '../../../shared/figures';
import type { Quote } from '../../../shared/market';
import type { Chart } from '../../../shared/debate/session-views';
import type { Verdict } from '../../../shared/debate/verdict';
import { messageIn } from '../../../shared/old-sentences';
import type { Later } from '../../chart/draw-chart';
import { PriceChart } from '../../chart/price-chart';
import { orpc, useQuery } from '../../engine';
import { PriceQuestion } from '../../ui/price-question';
import { changeData } from '../setup/setup-store';
import { Failure, Loading } from '../../ui/states';
import { useDossier } from '../dossier-scope';
import { describeFact, describeProvenance } from '../transcript/passage';

const QUOTE_EVERY_MS = 15_000;

/** The time alone if it is today's; a closed market's last trade needs its date. */
function quoteTime(at: Quote['at']): string {
  const time = new Date(at);
  const isToday = time.toDateString() === new Date().toDateString();
  return time.toLocaleString([], { timeStyle: 'short', ...(!isToday && { dateStyle: 'medium' }) });
}

/** Keeps each date on one line. */
function Dated({ text }: { text: string }): ReactNode {
  return text
    .split(/(\d{4}-\d\d-\d\d)/)
    .map((part, index) => (index % 2 ? <time key={index}>{part}</time> : part));
}

function Prices({ isPast }: { isPast: boolean }): ReactNode {
  const { dossier, facts } = useDossier();
  const { instrument, origin } = dossier;
  const isMarket = origin.kind === 'exchange' || origin.kind === 'yahoo';
  const [shownAtMs] = useState(Date.now);
  const isLive = isMarket && !isPast && pastDateOf(dossier, shownAtMs) === null;
  const quote = useQuery(
    orpc.market.quote.queryOptions({
      input: isLive ? { instrument, exchange: origin.exchange } : skipToken,
      refetchInterval: QUOTE_EVERY_MS,
    }),
  );
  const [close, debated] = [facts.get('price.close'), facts.get('price.live')];
  return (
    <dl className="prices">
      {quote.data && (
        <div title={`${quote.data.source}. The debate does not follow it.`}>
          <dt>Live, {quoteTime(quote.data.at)}</dt>
          <dd>{formatPrice(quote.data.price)}</dd>
        </div>
      )}
      {debated && (
        <div title={`${debated.source}. The odds start from it; the indicators use closed bars only.`}>
          <dt>Starting price, {quoteTime(debated.knownAt)}</dt>
          <dd>{formatValue(debated)}</dd>
        </div>
      )}
      <div>
        <dt>
          {dossier.supposed?.barTime ? 'Hypothetical close' : 'Last close'}
          {instrument.currency && `, ${instrument.currency}`}
        </dt>
        <dd>{close && formatValue(close)}</dd>
      </div>
    </dl>
  );
}

interface MarketPanelProps {
  chart: { data: Chart | undefined; error?: Error | null };
  verdict: Verdict | null;
  isPast?: boolean;
  later?: Later;
  children?: ReactNode;
}

/** A replay has no live price, nor has any past date. */
export function MarketPanel({
  chart,
  verdict,
  isPast = false,
  later,
  children,
}: MarketPanelProps): ReactNode {
  const { dossier, picked, pick } = useDossier();
  const { symbol, instrument, origin, notes, asOf } = dossier;
  return (
    <section className="market" aria-label="Market">
      <header>
        <h1>
          {symbol} <span>{instrument.name}</span>{' '}
          {origin.kind === 'sample' && <span className="tag warn">Sample</span>}
        </h1>
        <Prices isPast={isPast} />
      </header>
      <small>
        As of {asOf.slice(0, 16).replace('T', ' ')} UTC. <Dated text={describeOrigin(dossier)} />
      </small>
      {[describeCacheAge(dossier) ?? [], notes].flat().map((note) => (
        <PriceQuestion key={note} message={messageIn(dossier, note)} onAnswered={() => changeData({})} />
      ))}
      <div className="chart-frame">
        {chart.data ? (
          <PriceChart chart={chart.data} dossier={dossier} verdict={verdict} picked={picked} later={later} />
        ) : chart.error ? (
          <Failure message={chart.error.message} />
        ) : (
          <Loading>Loading the chart…</Loading>
        )}
      </div>
      {children}
      {picked && (
        <p className="picked row" role="status">
          <b>{describeFact(picked)}</b>
          <small>{describeProvenance(picked)}</small>
          <button className="link" onClick={() => pick(null)}>
            Clear
          </button>
        </p>
      )}
    </section>
  );
}
