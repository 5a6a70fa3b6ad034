import type { ReactNode } from 'react';
import { formatNumber, formatPrice, plural, signed } from '../../shared/figures';
import { voiceName } from '../../shared/debate/seats';
import { voicesOf, type Session } from '../../shared/debate/session';
import type { Ruling, Verdict } from '../../shared/debate/verdict';
import { ARTICLE_RESULTS, describePosition, describeSizing } from '../../shared/debate/verdict-wording';
import { CallsLikeIt } from '../record/calls-like-it';
import { FollowButton } from '../record/paper/follow-button';
import { ACTION_TONES, ActionBadge } from '../ui/action-badge';
import { FigureList } from '../ui/table';
import { Passage } from './transcript/passage';

function Constitution({ result, articles }: Ruling): ReactNode {
  const unchecked = articles.filter((article) => article.result === 'unchecked').length;
  return (
    <details open={result !== 'approved' || unchecked > 0}>
      <summary>
        Constitution: <b>{result}</b>
        {unchecked > 0 && `, ${plural(unchecked, 'article')} not checked`}
      </summary>
      <table className="articles">
        <tbody>
          {articles.map((article) => (
            <tr key={article.number} className={article.result}>
              <th scope="row">
                {article.number} {article.name}
              </th>
              <td>{ARTICLE_RESULTS[article.result]}</td>
              <td>{article.detail}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

function Arithmetic({ synthesis, consensus }: Verdict): ReactNode {
  if (!synthesis) return null;
  const { positions, weights, evidence } = synthesis;
  return (
    <details>
      <summary>How it adds up</summary>
      <p className="muted">
        Consensus: the bull&apos;s {positions.bull} × weight {weights.bull.toFixed(3)} − the bear&apos;s{' '}
        {Math.abs(positions.bear)} × weight {weights.bear.toFixed(3)} ≈ {formatNumber(consensus, 1)}.
        Confidence weighs the quality of their evidence the same way ({evidence.bull.toFixed(2)} and{' '}
        {evidence.bear.toFixed(2)}); it is not the chance of being right.
      </p>
    </details>
  );
}

interface VerdictProps {
  verdict: Verdict;
  session: Session;
  /** Leaves out the track record and the paper account, which tell what came after. */
  isPast?: boolean;
}

export function VerdictCard({ verdict, session, isPast = false }: VerdictProps): ReactNode {
  const { action, headline, consensus, confidence, horizonDays, plan, sizing, summary, warnings, ruling } =
    verdict;
  const { chair } = session;
  const figures = {
    Consensus: signed(formatNumber(consensus, 1)),
    Confidence: confidence.toFixed(2),
    Horizon: plural(horizonDays, 'day'),
    ...(plan && { Stop: formatPrice(plan.stop), Target: formatPrice(plan.target) }),
  };
  return (
    <section className={`card verdict ${ACTION_TONES[action]}`} aria-label="Verdict">
      <header>
        <h2>
          <ActionBadge action={action} />
        </h2>
        <FigureList figures={Object.entries(figures)} />
      </header>
      {headline !== action && <p className="callout">{headline}.</p>}
      <p>
        <b>{describePosition(verdict)}</b> {sizing && describeSizing(sizing, action)} {warnings.join(' ')}{' '}
        <span className="muted">Argued by {voicesOf(session).join(', ')}.</span>
      </p>
      {!isPast && <CallsLikeIt session={session} />}
      <dl className="summary">
        {summary.map((line, index) => (
          <div key={line.title}>
            <dt>
              {line.title}
              {index === 0 && chair && ` (${voiceName(chair.status === 'spoke' ? chair.model : null)})`}
            </dt>
            <dd>
              <Passage passage={line} />
            </dd>
          </div>
        ))}
      </dl>
      <Constitution {...ruling} />
      <Arithmetic {...verdict} />
      {!isPast && <FollowButton session={session} />}
    </section>
  );
}
