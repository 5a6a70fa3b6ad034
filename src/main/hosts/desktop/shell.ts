import { Notification, powerMonitor } from 'electron';
import type { Shell, SystemNotice } from '../../platform/host';
import { setStartsAtLogin, startsAtLogin } from './login-item';
import { printToPdf } from './pdf';

/** Some systems report neither that a notification was shown nor that it failed. */
const SILENCE_MS = 3000;
const NOTIFICATIONS_KEPT = 50;

export function desktopShell(onClick: (opens: SystemNotice['opens']) => void): Shell {
  // A notification that is garbage-collected loses its click handler, and Windows still lists it after `close`.
  let kept: Notification[] = [];
  return {
    printToPdf,
    startsAtLogin,
    setStartsAtLogin,
    onBattery: () => powerMonitor.isOnBatteryPower(),
    onWake(listener) {
      powerMonitor.on('resume', listener);
      return () => void powerMonitor.off('resume', listener);
    },
    notify: ({ title, body, opens }) =>
      new Promise((resolve, reject) => {
        if (!Notification.isSupported()) throw new Error('it has no notification service');
        const notification = new Notification({ title, body });
        kept = [notification, ...kept].slice(0, NOTIFICATIONS_KEPT);
        notification.on('click', () => onClick(opens));
        notification.on('show', () => resolve());
        notification.on('failed', (_event, reason) => reject(new Error(reason)));
        setTimeout(resolve, SILENCE_MS).unref();
        notification.show();
      }),
  };
}
