import type { ReactNode } from 'react';
import { plural } from '../../shared/figures';
import type { MonitorStatus } from '../../shared/watch/views';
import { useSettings } from '../settings/settings-store';
import { useNow } from '../ui/time';
import { useMonitorStatus } from './watch-store';
import { Due } from './when';

const WHO: Record<MonitorStatus['monitor'], string> = {
  here: 'This Rostrum is monitoring',
  elsewhere: 'Another Rostrum is monitoring',
  nobody: 'Nothing is monitoring',
};

export function MonitorLine(): ReactNode {
  const status = useMonitorStatus();
  const now = useNow();
  const { debatesPerDay } = useSettings().watch;
  if (!status || status.watched === 0) return null;
  const { monitor, watched, paused, failing, offline, nextCheckAt, modelDebatesToday, pending } = status;
  return (
    <p className={`monitor ${monitor}`}>
      <span>
        {WHO[monitor]} {monitor === 'nobody' ? 'at the moment' : plural(watched - paused, 'symbol')}
      </span>
      {offline && monitor === 'here' && (
        <span className="fault">Offline, so only price files are checked</span>
      )}
      {failing > 0 && <span className="fault">{failing} failing</span>}
      {paused > 0 && <span>{paused} paused</span>}
      {nextCheckAt && monitor !== 'nobody' && (
        <span>
          Next check <Due at={nextCheckAt} now={now} />
        </span>
      )}
      {modelDebatesToday > 0 && <span>{`${modelDebatesToday} of ${debatesPerDay} model debates today`}</span>}
      {pending > 0 && <span>{plural(pending, 'model debate')} to come</span>}
    </p>
  );
}
