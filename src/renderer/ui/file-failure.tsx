import type { ReactNode } from 'react';
import type { FileHints } from '../../shared/requests';
import { Failure } from './states';
import { withoutFlags } from './without-flags';

/** The engine names the flag that settles an ambiguous file; here its values become buttons. */
const SETTLEMENTS: [flag: string, name: string, hints: FileHints][] = [
  ['--date-order', 'Day first', { dateOrder: 'dmy' }],
  ['--date-order', 'Month first', { dateOrder: 'mdy' }],
  ['--date-order', 'Year first', { dateOrder: 'ymd' }],
  ['--decimal', 'Decimal point: 1,234.5', { decimal: 'point' }],
  ['--decimal', 'Decimal comma: 1.234,5', { decimal: 'comma' }],
];

interface FileFailureProps {
  message: string;
  onSettle(hints: FileHints): void;
  children?: ReactNode;
}

export function FileFailure({ message, onSettle, children }: FileFailureProps): ReactNode {
  return (
    <Failure message={withoutFlags(message)}>
      {SETTLEMENTS.filter(([flag]) => message.includes(flag)).map(([, name, hints]) => (
        <button key={name} onClick={() => onSettle(hints)}>
          {name}
        </button>
      ))}
      {children}
    </Failure>
  );
}
