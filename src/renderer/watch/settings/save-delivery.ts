import type { DeliverySettings } from '../../../shared/delivery/settings';
import { saveSettings } from '../../settings/settings-store';
import { changing } from '../watch-store';

export function saveDelivery(
  change: (stored: DeliverySettings) => Partial<DeliverySettings>,
): Promise<unknown> {
  return changing(saveSettings(({ delivery }) => ({ delivery: { ...delivery, ...change(delivery) } })));
}
