import type { ReactNode } from 'react';
import { seatName } from '../../../shared/seats';
import { hasVoted } from '../../../shared/statement';
import { ActionBadge } from '../../ui/action-badge';
import { Passage } from '../transcript/passage';
import { PointLink } from '../transcript/statement-card';
import type { Seat } from './seats';

/** Who changed their vote, grouped under the point that moved them. */
export function Changes({ seats }: { seats: Seat[] }): ReactNode {
  const changes = seats.flatMap(({ name, opening, second }) =>
    opening && second && hasVoted(opening) && hasVoted(second) && opening.vote !== second.vote
      ? { name, from: opening.vote, to: second.vote, movedBy: second.movedBy }
      : [],
  );
  if (changes.length === 0) return null;
  const points = seats.flatMap(
    ({ name, opening }) => opening?.points.map((point) => ({ name, point })) ?? [],
  );
  return (
    <section className="changes" aria-label="Changes of mind">
      <h3>Changes of mind</h3>
      {[...Map.groupBy(changes, ({ movedBy }) => movedBy)].map(([id, moved]) => {
        const cause = points.find(({ point }) => point.id === id);
        return (
          <div key={id ?? 'unknown'}>
            <ul>
              {moved.map(({ name, from, to }) => (
                <li key={name}>
                  <b>{seatName(name)}</b> <span className="muted">{from} to</span> <ActionBadge action={to} />
                </li>
              ))}
            </ul>
            {cause ? (
              <p>
                <span className="muted">Moved by {seatName(cause.name)}</span> (
                <PointLink id={cause.point.id} />
                ): <Passage passage={cause.point} />
              </p>
            ) : (
              <p className="muted">Named a point that nobody made.</p>
            )}
          </div>
        );
      })}
    </section>
  );
}
