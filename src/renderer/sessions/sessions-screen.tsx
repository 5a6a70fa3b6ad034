import { useState, type ReactNode } from 'react';
import { formatNumber, signed } from '../../shared/figures';
import type { SessionSummary } from '../../shared/session-views';
import { api } from '../engine';
import { linkTo } from '../route';
import { ActionBadge } from '../ui/action-badge';
import { Loading, Retry } from '../ui/states';
import { useQuery } from '../ui/use-query';

const PAGE = 200;

function SessionRow({ session }: { session: SessionSummary }): ReactNode {
  const { id, symbol, name, origin, timeframe, asOf, createdAt, models, status, verdict } = session;
  return (
    <tr>
      <td>
        <a href={linkTo('debate', id)}>{symbol}</a> <span className="muted">{name}</span>{' '}
        {origin === 'sample' && <span className="tag warn">Sample</span>}
        {origin === 'file' && <span className="tag">file</span>}
      </td>
      <td>
        {verdict ? (
          <ActionBadge action={verdict.action} />
        ) : (
          <span className="muted">No verdict: {status}</span>
        )}{' '}
        {verdict && verdict.headline !== verdict.action && <small>{verdict.headline}</small>}
      </td>
      <td className="figure">{verdict && signed(formatNumber(verdict.consensus, 1))}</td>
      <td className="figure">{verdict?.confidence.toFixed(2)}</td>
      <td className="figure">{asOf.slice(0, 10)}</td>
      <td>{timeframe}</td>
      <td>{models.join(', ') || 'rules'}</td>
      <td className="figure muted">
        {new Date(createdAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}
      </td>
    </tr>
  );
}

function SessionTable({ sessions }: { sessions: SessionSummary[] }): ReactNode {
  const [most, setMost] = useState(PAGE);
  return (
    <div className="card">
      <table>
        <thead>
          <tr>
            <th>Symbol</th>
            <th>Verdict</th>
            <th className="figure">Consensus</th>
            <th className="figure">Confidence</th>
            <th className="figure">As of</th>
            <th>Bars</th>
            <th>Agents</th>
            <th className="figure">Run</th>
          </tr>
        </thead>
        <tbody>
          {sessions.slice(0, most).map((session) => (
            <SessionRow key={session.id} session={session} />
          ))}
        </tbody>
      </table>
      {sessions.length > most && <button onClick={() => setMost(most + PAGE)}>Show more</button>}
    </div>
  );
}

export function SessionsScreen(): ReactNode {
  const { data, error, reload } = useQuery('sessions', () => api.sessions.list(), { everyMs: 3000 });
  const [filter, setFilter] = useState('');
  const words = filter.toLowerCase().split(/\s+/);
  const shown = data?.filter(({ symbol, name, verdict, status, models, asOf }) => {
    const text = [
      symbol,
      name,
      verdict?.action,
      verdict?.headline ?? status,
      asOf.slice(0, 10),
      ...models,
    ].join(' ');
    return words.every((word) => text.toLowerCase().includes(word));
  });
  return (
    <main className="page">
      <header className="row">
        <h1>Sessions</h1>
        <input
          type="search"
          aria-label="Filter"
          placeholder="Filter by symbol, verdict, model or date"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      </header>
      {error && <Retry message={error} onRetry={reload} />}
      {!error && !shown && <Loading>Loading sessions…</Loading>}
      {data?.length === 0 && (
        <p className="state">
          No debates yet. <a href={linkTo('debate')}>Start one</a>, and it will be here to read again, with or
          without a network.
        </p>
      )}
      {shown?.length === 0 && data?.length !== 0 && (
        <p className="state">No session matches. Try fewer words.</p>
      )}
      {shown && shown.length > 0 && <SessionTable sessions={shown} />}
    </main>
  );
}
