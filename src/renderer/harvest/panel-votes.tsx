import { useState, type ReactNode } from 'react';
import { SUPERVISOR } from '../../shared/harvest/seats';
import type { HarvestRound, HarvestSession } from '../../shared/harvest/session';
import { voiceName } from '../../shared/debate/seats';
import type { LiveTurn } from '../../shared/debate/session-views';
import { DossierScope } from '../debate/dossier-scope';
import { LiveCard } from '../debate/transcript/live-card';
import { Passage } from '../debate/transcript/passage';
import { PromptButton } from '../review/inspector';
import { Select } from '../ui/fields';
import { PositionDebate } from './position-debate';
import { VoteGrid } from './vote-grid';

const NO_FACTS = { facts: [], missing: [] };

function Supervisor({ rounds }: { rounds: HarvestRound[] }): ReactNode {
  if (!rounds[0]?.review) return null;
  return (
    <section className="card" aria-label={SUPERVISOR}>
      <h2>{SUPERVISOR}</h2>
      <DossierScope dossier={NO_FACTS}>
        {rounds.map(
          ({ number, count, review }) =>
            review && (
              <p key={number}>
                <b>Round {number}</b> <span className="tag">consensus: {count?.consensus}</span>{' '}
                <span className="tag">{voiceName(review.model)}</span> <Passage passage={review.summary} />
                {review.failure && <small>The model&apos;s call failed. {review.failure}</small>}{' '}
                <PromptButton seat={SUPERVISOR} round={number} model={review.model} />
              </p>
            ),
        )}
      </DossierScope>
    </section>
  );
}

/** The votes on every position, beside what was said of the chosen one. */
export function PanelVotes({ session, live }: { session: HarvestSession; live: LiveTurn[] }): ReactNode {
  const { rounds, dossiers, terms } = session;
  const [symbol, setSymbol] = useState(dossiers[0]?.symbol);
  const [upTo, setUpTo] = useState('');
  const dossier = dossiers.find((entry) => entry.symbol === symbol);
  // One card for each seat, however many of its batches are in flight.
  const speaking = [...Map.groupBy(live, ({ seat }) => seat).values()].flatMap(
    (turns) => turns.find(({ progress }) => progress.kind !== 'queued') ?? turns.slice(0, 1),
  );
  return (
    <div className="panel-votes">
      <div>
        <section className="card" aria-label="Votes">
          <header className="row bottom">
            <h2 className="grow">Votes, with confidence from 0 to 100</h2>
            <Select
              label="As they stood"
              value={upTo}
              options={[
                ['', 'Latest'],
                ...rounds.map(({ number }) => [String(number), `After round ${number}`] as const),
              ]}
              onChange={setUpTo}
            />
          </header>
          <VoteGrid
            session={upTo ? { ...session, rounds: rounds.slice(0, Number(upTo)) } : session}
            asking={upTo ? [] : live}
            chosen={symbol}
            onChoose={setSymbol}
          />
        </section>
        {speaking.map((turn) => (
          <LiveCard key={turn.seat} turn={turn} model={terms.seating[turn.seat]?.model ?? null} />
        ))}
        <Supervisor rounds={rounds} />
      </div>
      {dossier && <PositionDebate key={symbol} session={session} dossier={dossier} />}
    </div>
  );
}
