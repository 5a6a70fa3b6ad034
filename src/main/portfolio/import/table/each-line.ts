import type { Collector, Subject } from '../record/collector';
import type { Line } from './line';

/** Reads each line on its own, so that one that cannot be read costs only itself. */
export function eachLine<Field extends string, About extends Subject>(
  lines: readonly Line<Field>[],
  out: Collector,
  subjectOf: (line: Line<Field>) => About,
  read: (line: Line<Field>, subject: About) => void,
): void {
  for (const line of lines) {
    const subject = subjectOf(line);
    out.attempt(line, subject, () => {
      line.refuseOverflow();
      read(line, subject);
    });
  }
}
