import type { ReactNode } from 'react';
import { describeOutlook } from '../../shared/debate/odds-cells';
import { formatNumber, formatPrice, listed, signed } from '../../shared/figures';
import { DAY_MS } from '../../shared/time';
import { describeWatchedPlan, hasEnded } from '../../shared/watch/plans';
import type { WatchEntry } from '../../shared/watch/views';
import { inWindow } from '../../shared/message';
import { storedMessage } from '../../shared/old-sentences';
import { openSymbol } from '../debate/setup/setup-store';
import { linkTo } from '../route';
import { ActionBadge } from '../ui/action-badge';
import { localTime } from '../ui/time';
import { Due, ShortAge } from './when';

export interface CellProps {
  entry: WatchEntry;
  now: number;
}

const [WIDTH, HEIGHT] = [72, 20];

export function SparklineCell({ entry: { sparkline: closes } }: CellProps): ReactNode {
  const [first, last] = [closes[0], closes.at(-1)];
  if (first === undefined || last === undefined || closes.length < 2) return null;
  const [low, high] = [Math.min(...closes), Math.max(...closes)];
  const points = closes.map((close, index) => {
    const height = high === low ? 0.5 : (close - low) / (high - low);
    return `${((index / (closes.length - 1)) * WIDTH).toFixed(1)},${((1 - height) * HEIGHT).toFixed(1)}`;
  });
  return (
    <svg className={`sparkline ${toneOf(last - first)}`} width={WIDTH} height={HEIGHT} role="img">
      <title>{`${closes.length} closes, from ${formatPrice(first)} to ${formatPrice(last)}`}</title>
      <polyline points={points.join(' ')} />
    </svg>
  );
}

const toneOf = (change: number): string => (change > 0 ? 'up' : change < 0 ? 'down' : 'flat');

/** Longer than a weekend with a holiday. */
const STALE_MS = 4 * DAY_MS;

export function SymbolCell({ entry }: CellProps): ReactNode {
  const { symbol, name, exchange, timeframe, file, plan } = entry;
  const about = [name, file ?? exchange, `${timeframe} bars`].filter(Boolean).join(', ');
  return (
    <span title={about}>
      {file ? (
        <b>{symbol}</b>
      ) : (
        <a
          className="symbol"
          href={linkTo('debate')}
          onClick={() => void openSymbol(symbol, exchange, timeframe)}
        >
          {symbol}
        </a>
      )}{' '}
      {timeframe !== '1d' && <span className="tag">{timeframe}</span>}{' '}
      {plan && !hasEnded(plan.levels) && (
        <a
          className="tag"
          href={linkTo('debate', plan.sessionId)}
          title={describeWatchedPlan(plan, timeframe)}
        >
          Plan
        </a>
      )}{' '}
      <small>{file ? 'price file' : name}</small>
    </span>
  );
}

export function PriceCell({ entry: { price, currency } }: CellProps): ReactNode {
  if (!price) return <small>No price</small>;
  return (
    <span title={`${price.source}, ${localTime(price.at)}`}>
      {formatPrice(price.price)}
      <small className="unit">{currency}</small>
    </span>
  );
}

export const isOutOfDate = ({ price, problem, paused }: WatchEntry, now: number): boolean =>
  Boolean(problem || paused?.by === 'failures' || (price && now - Date.parse(price.at) > STALE_MS));

export function AgeCell({ entry, now }: CellProps): ReactNode {
  if (!entry.price) return null;
  return (
    <small className={isOutOfDate(entry, now) ? 'fault' : undefined}>
      <ShortAge at={entry.price.at} now={now} />
    </small>
  );
}

export function ChangeCell({ entry: { changePercent } }: CellProps): ReactNode {
  if (changePercent === null) return null;
  return <span className={`toned ${toneOf(changePercent)}`}>{signed(formatNumber(changePercent, 2))}%</span>;
}

export function RegimeCell({ entry: { regime } }: CellProps): ReactNode {
  if (!regime) return <small>Unknown</small>;
  return (
    <span className={`toned regime ${regime.name === 'sideways' ? 'flat' : regime.name}`} title={regime.why}>
      {regime.name}
    </span>
  );
}

export function VerdictCell({ entry: { lastVerdict, ruleAction }, now }: CellProps): ReactNode {
  if (!lastVerdict) {
    if (!ruleAction) return <small>No debate yet</small>;
    return (
      <span title="What the rule agents made of the last check. There is no debate to open yet.">
        <ActionBadge action={ruleAction} /> <small>rule check</small>
      </span>
    );
  }
  const { sessionId, action, at, models } = lastVerdict;
  const about = [`By ${listed(models) || 'rule agents'}.`, describeOutlook(lastVerdict), 'Open the debate.'];
  return (
    <a href={linkTo('debate', sessionId)} title={about.filter(Boolean).join(' ')}>
      <ActionBadge action={action} />{' '}
      <small>
        <ShortAge at={at} now={now} />
      </small>
    </a>
  );
}

/** Why its checks fail, whether or not that has paused it. */
export function faultOf({ paused, problem, parts }: WatchEntry): string | null {
  const text = paused?.by === 'failures' ? paused.reason : problem;
  return text && inWindow(storedMessage(text, parts));
}

/** A fault takes the place of the news, since no news can come while it lasts. */
export function ChangedCell({ entry, now }: CellProps): ReactNode {
  const { changed, checkedAt } = entry;
  const fault = faultOf(entry);
  if (fault) {
    return (
      <span className="fault" title={fault}>
        <b>{checkedAt ? 'Check failed.' : 'Unchecked.'}</b> {fault}
      </span>
    );
  }
  if (!changed) return <small>{checkedAt ? 'Nothing yet' : 'Unchecked'}</small>;
  return (
    <span title={changed.text}>
      <small className="age">
        <ShortAge at={changed.at} now={now} />
      </small>{' '}
      {changed.text}
    </span>
  );
}

export function NextCell({ entry, now }: CellProps): ReactNode {
  const { paused, nextCheckAt } = entry;
  if (!paused) return nextCheckAt && <Due at={nextCheckAt} now={now} />;
  return (
    <span className={paused.by === 'user' ? 'tag' : 'tag warn'} title={faultOf(entry) ?? paused.reason}>
      {paused.by === 'user' ? 'Paused by you' : 'Paused'}
    </span>
  );
}
