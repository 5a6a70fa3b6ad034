import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Checkup } from '../../shared/checkup';
import { orpc } from '../engine';
import { InlineError } from '../ui/states';
import { Section } from './section';

/** What needs mending comes first. */
const STATUSES: Record<Checkup['status'], string> = { fails: '✕ fails', off: '– off', works: '✓ works' };

export function DoctorSection(): ReactNode {
  const trying = useMutation(orpc.app.doctor.mutationOptions());
  const checkups = trying.data ?? [];
  const groups = Object.keys(STATUSES).map((kind) => checkups.filter(({ status }) => status === kind));
  const [failing, off, working] = groups.map(({ length }) => length);

  return (
    <Section title="Doctor" about="Tries each source, and each of your models with one tiny call.">
      <div className="row">
        <button disabled={trying.isPending} onClick={() => trying.mutate(undefined)}>
          Try sources and models
        </button>
        <span role="status">
          {trying.isPending && 'Trying each…'}
          {checkups.length > 0 && `${working} working, ${off} off, ${failing} failing.`}
        </span>
        <InlineError error={trying.error} />
      </div>
      {checkups.length > 0 && (
        <table className="checkups">
          <tbody>
            {groups.flat().map(({ name, purpose, status, detail, mend }, index) => (
              <tr key={index}>
                <th scope="row">
                  {name} <small>{purpose}</small>
                </th>
                <td className={status}>{STATUSES[status]}</td>
                <td>
                  {detail} {mend && <b>{mend}</b>}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Section>
  );
}
