import type { ReactNode } from 'react';
import type { FileHints } from '../../shared/requests';
import { asidesOf, inWindow, type Message } from '../../shared/message';
import { Failure } from './states';

/** The engine names the hint that settles an ambiguous file; here its values become buttons. */
const SETTLEMENTS: [name: string, hints: FileHints][] = [
  ['Day first', { dateOrder: 'dmy' }],
  ['Month first', { dateOrder: 'mdy' }],
  ['Year first', { dateOrder: 'ymd' }],
  ['Decimal point: 1,234.5', { decimal: 'point' }],
  ['Decimal comma: 1.234,5', { decimal: 'comma' }],
];

interface FileFailureProps {
  message: Message;
  /** `file` names the one that the answer is about. */
  onSettle(hints: FileHints, file: string): void;
  children?: ReactNode;
}

export function FileFailure({ message, onSettle, children }: FileFailureProps): ReactNode {
  const [asked] = asidesOf(message).flatMap(({ asks }) => asks ?? []);
  return (
    <Failure message={inWindow(message)}>
      {asked &&
        SETTLEMENTS.filter(([, hints]) => asked.hint in hints).map(([name, hints]) => (
          <button key={name} onClick={() => onSettle(hints, asked.file)}>
            {name}
          </button>
        ))}
      {children}
    </Failure>
  );
}
