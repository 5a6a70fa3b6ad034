import { useState, type ReactNode } from 'react';
import { plural } from '../../../shared/figures';
import type { PaperView } from '../../../shared/paper/account';
import { DEFAULT_COSTS } from '../../../shared/record/costs';
import { api } from '../../engine';
import { useSettings } from '../../settings/settings-store';
import { Input, readAmount, readNumber } from '../../ui/fields';
import { FormDialog } from '../../ui/form-dialog';

interface StartDialogProps {
  /** The account that would be erased. */
  old?: PaperView;
  onStarted(): void;
  onClose(): void;
}

export function StartDialog({ old, onStarted, onClose }: StartDialogProps): ReactNode {
  const { account } = useSettings();
  const { feeBps, slippageBps } = old?.costs ?? DEFAULT_COSTS;
  const [capital, setCapital] = useState(old?.capital ?? account.capital ?? '10000');
  const [currency, setCurrency] = useState(old?.currency ?? account.currency);
  const [fee, setFee] = useState(String(feeBps));
  const [slippage, setSlippage] = useState(String(slippageBps));
  const start = async (): Promise<void> => {
    const costs = { feeBps: readNumber(fee.trim()), slippageBps: readNumber(slippage.trim()) };
    await api.paper.start({
      capital: readAmount(capital.trim()),
      currency,
      ...costs,
      erase: old !== undefined,
    });
    onStarted();
  };
  return (
    <FormDialog
      title={old ? 'Start afresh' : 'Start a paper account'}
      action={old ? 'Erase and start' : 'Start'}
      onSave={start}
      onClose={onClose}
    >
      {old && (
        <p className="callout">
          This erases the account for good: {plural(old.positions.length, 'position')},{' '}
          {plural(old.pending.length, 'pending order')}, {plural(old.fills.length, 'fill')}, the equity curve
          and the choice of what to follow. Your sessions stay.
        </p>
      )}
      <Input label="Capital" value={capital} onChange={setCapital} />
      <Input
        label="Currency"
        value={currency}
        hint="Assets in other currencies are converted at daily rates."
        onChange={setCurrency}
      />
      <Input label="Fee on each fill (bp)" value={fee} hint="10 basis points are 0.1%." onChange={setFee} />
      <Input label="Slippage on each fill (bp)" value={slippage} onChange={setSlippage} />
    </FormDialog>
  );
}
