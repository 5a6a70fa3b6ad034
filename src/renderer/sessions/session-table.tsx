import { useState, type ReactNode } from 'react';
import { formatNumber, signed } from '../../shared/figures';
import { FORMAT_NAMES } from '../../shared/seats';
import type { SessionSummary } from '../../shared/session-views';
import { linkTo, pageOf } from '../route';
import { ActionBadge } from '../ui/action-badge';

const PAGE = 200;

function SessionRow({ session }: { session: SessionSummary }): ReactNode {
  const { id, symbol, name, format, origin, timeframe, asOf, createdAt, models, status, verdict, plan } =
    session;
  return (
    <tr>
      <td>
        <a href={linkTo(pageOf(session), id)}>{symbol}</a> <span className="muted">{name}</span>{' '}
        {origin === 'sample' && <span className="tag warn">Sample</span>}
        {origin === 'file' && <span className="tag">file</span>}
        {origin === 'imported' && <span className="tag warn">Imported</span>}
      </td>
      <td>
        {verdict ? (
          <ActionBadge action={verdict.action} />
        ) : plan ? (
          plan
        ) : (
          <span className="muted">{status === 'running' ? 'Running…' : `No verdict: ${status}`}</span>
        )}{' '}
        {verdict && verdict.headline !== verdict.action && <small>{verdict.headline}</small>}
      </td>
      <td className="figure">{verdict && signed(formatNumber(verdict.consensus, 1))}</td>
      <td className="figure">{verdict?.confidence.toFixed(2)}</td>
      <td className="figure">{asOf.slice(0, 10)}</td>
      <td className="format">{FORMAT_NAMES[format]}</td>
      <td className="bars">{timeframe}</td>
      <td>{origin === 'imported' ? '' : models.join(', ') || 'rules'}</td>
      <td className="figure muted">
        {new Date(createdAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}
      </td>
    </tr>
  );
}

export function SessionTable({ sessions }: { sessions: SessionSummary[] }): ReactNode {
  const [most, setMost] = useState(PAGE);
  return (
    <div className="card sessions">
      <table>
        <thead>
          <tr>
            <th>Symbol</th>
            <th>Verdict</th>
            <th className="figure">Consensus</th>
            <th className="figure">Confidence</th>
            <th className="figure">As of</th>
            <th>Format</th>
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
