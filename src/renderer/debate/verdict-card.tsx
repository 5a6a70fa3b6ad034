import type { ReactNode } from 'react';
import { plural } from '../../shared/figures';
import { layOutMemo, summaryBesideMemo } from '../../shared/debate/memo-layout';
import { voiceName } from '../../shared/debate/seats';
import { voicesOf, type Session } from '../../shared/debate/session';
import type { Ruling, Verdict } from '../../shared/debate/verdict';
import {
  layOutVerdict,
  type PlanPrice,
  type VerdictLayout,
  type VerdictPart,
} from '../../shared/debate/verdict-layout';
import { ARTICLE_RESULTS } from '../../shared/debate/verdict-wording';
import { CallsLikeIt } from '../record/calls-like-it';
import { FollowButton } from '../record/paper/follow-button';
import { ACTION_TONES, ActionBadge } from '../ui/action-badge';
import { WatchPlanButton } from '../watch/watch-plan-button';
import { MemoAnswer, MemoParts } from './memo';
import { Passage } from './transcript/passage';
import './verdict-card.css';

function Plan({ prices }: { prices: PlanPrice[] }): ReactNode {
  if (prices.length === 0) return null;
  return (
    <dl className="plan-prices">
      {prices.map(({ name, price, distance, note }) => (
        <div key={name} className={name.toLowerCase()}>
          <dt>{name}</dt>{' '}
          <dd>
            <b>{price}</b> {distance}
            {note && <small>{note}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Part({ title, sentences, asides }: VerdictPart): ReactNode {
  return (
    <div className="part">
      <h3>{title}</h3>
      {sentences.map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
      {asides.length > 0 && <small>{asides.join(' ')}</small>}
    </div>
  );
}

interface WorkingProps {
  figures: VerdictLayout['working'];
  horizon: string;
  ruling: Ruling;
  session: Session;
}

function Working({ figures, horizon, ruling: { result, articles }, session }: WorkingProps): ReactNode {
  const unchecked = articles.filter((article) => article.result === 'unchecked').length;
  return (
    <details className="working">
      <summary>
        The working.{' '}
        <span className="muted">
          Horizon: {horizon}. Argued by {voicesOf(session).join(', ')}. Constitution: {result}
          {unchecked > 0 && `, ${plural(unchecked, 'article')} not checked`}.
        </span>
      </summary>
      <table className="articles">
        <tbody>
          {figures.map(({ name, value, meaning }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{value}</td>
              <td>{meaning}</td>
            </tr>
          ))}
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

interface VerdictProps {
  verdict: Verdict;
  session: Session;
  /** Leaves out the track record and the paper account, which tell what came after. */
  isPast?: boolean;
}

export function VerdictCard({ verdict, session, isPast = false }: VerdictProps): ReactNode {
  const { action, ruling } = verdict;
  const { step, horizon, caveat, plan, parts, warnings, working } = layOutVerdict(verdict, session);
  const { chair, dossier } = session;
  const memo = verdict.memo && layOutMemo(verdict.memo, dossier);
  const summary = summaryBesideMemo(verdict);
  return (
    <section className={`card verdict ${ACTION_TONES[action]}`} aria-label="Verdict">
      {dossier.question && (
        <p className="asked">
          You asked: <bdi>{dossier.question}</bdi>
        </p>
      )}
      <h2>
        <ActionBadge action={action} /> <span>{step.title}</span>
      </h2>
      {memo && <MemoAnswer {...memo} />}
      {step.lines.length > 0 && (
        <div className="step-lines">
          {step.lines.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </div>
      )}
      {caveat && <p className="callout">{caveat}</p>}
      <Plan prices={plan} />
      <div className="odds-and-levels">
        {parts.map((part) => (
          <Part key={part.title} {...part} />
        ))}
      </div>
      {warnings.length > 0 && (
        <ul className="warnings" aria-label="Warnings">
          {warnings.map((warning, index) => (
            <li key={index}>{warning}</li>
          ))}
        </ul>
      )}
      {memo && <MemoParts {...memo} />}
      {!isPast && (
        <div className="acts">
          <WatchPlanButton session={session} />
          <FollowButton session={session} />
        </div>
      )}
      {summary.length > 0 && (
        <dl className="summary">
          {summary.map((line, index) => (
            <div key={line.title}>
              <dt>
                {line.title}
                {index === 0 &&
                  !memo &&
                  chair &&
                  ` (${voiceName(chair.status === 'spoke' ? chair.model : null)})`}
              </dt>
              <dd>
                <Passage passage={line} />
              </dd>
            </div>
          ))}
        </dl>
      )}
      {!isPast && <CallsLikeIt session={session} />}
      <Working figures={working} horizon={horizon} ruling={ruling} session={session} />
    </section>
  );
}
