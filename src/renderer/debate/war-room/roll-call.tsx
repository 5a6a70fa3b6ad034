import type { ReactNode } from 'react';
import { seatName } from '../../../shared/debate/seats';
import { hasVoted } from '../../../shared/debate/statement';
import { ActionBadge } from '../../ui/action-badge';
import { reveal } from '../../ui/keyboard';
import type { Seat } from './seats';

function Standing({ last, turn }: Seat): ReactNode {
  if (last && hasVoted(last)) return <ActionBadge action={last.vote} />;
  return <span className="muted">{last?.status ?? (turn ? 'speaking' : 'not heard')}</span>;
}

/** Every seat at a glance, each a way to its card. */
export function RollCall({ seats }: { seats: Seat[] }): ReactNode {
  return (
    <div className={seats.some(({ role }) => role) ? 'roll-call own' : 'roll-call'}>
      {seats.map((seat) => (
        <button key={seat.name} onClick={() => reveal(`seat-${seat.name}`)}>
          <span>{seatName(seat.name)}</span>
          <span>
            {seat.turn && <span className="pulse" aria-hidden />} <Standing {...seat} />
          </span>
        </button>
      ))}
    </div>
  );
}
