import { useState, type ReactNode } from 'react';
import { FORMAT_NAMES } from '../../shared/seats';
import { api } from '../engine';
import { ImportAudit } from '../harvest/import-audit';
import { linkTo } from '../route';
import { Loading, Retry } from '../ui/states';
import { useQuery } from '../ui/use-query';
import { hasWords } from '../ui/word-filter';
import { SessionTable } from './session-table';

export function SessionsScreen(): ReactNode {
  const { data, error, reload } = useQuery('sessions', () => api.sessions.list(), { everyMs: 3000 });
  const [filter, setFilter] = useState('');
  const shown = data?.filter(({ symbol, name, format, verdict, plan, status, models, asOf }) => {
    const text = [
      symbol,
      name,
      FORMAT_NAMES[format],
      verdict?.action,
      verdict?.headline ?? plan ?? status,
      asOf.slice(0, 10),
      ...models,
    ].join(' ');
    return hasWords(text, filter);
  });
  return (
    <main className="page">
      <header className="row">
        <h1>Sessions</h1>
        <input
          type="search"
          aria-label="Filter"
          placeholder="Filter by symbol, verdict, format, model or date"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        <ImportAudit />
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
