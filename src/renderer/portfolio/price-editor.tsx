import { useState, type ReactNode } from 'react';
import { noteKey, notesOf, type Note } from '../../shared/portfolio/notes';
import type { PortfolioView, PositionView } from '../../shared/portfolio/views';
import { priceAge, priceText } from '../../shared/portfolio/wording';
import { inWindow } from '../../shared/message';
import { api } from '../engine';
import { Input, readAmount } from '../ui/fields';
import { FormDialog } from '../ui/form-dialog';
import { refresh } from './portfolio-store';

interface PriceEditorProps {
  position: PositionView;
  view: PortfolioView;
  onClose(): void;
}

export function PriceEditor({ position, view, onClose }: PriceEditorProps): ReactNode {
  const { symbol, price: current, whyNoPrice } = position;
  const typed = notesOf(view.notes, 'price').find((note) => note.symbol === symbol);
  const spelt = notesOf(view.notes, 'spelling').find((note) => note.symbol === symbol);
  const [price, setPrice] = useState(typed?.price ?? '');
  const [date, setDate] = useState(typed?.date ?? view.today);
  const [listing, setListing] = useState(spelt?.listing ?? '');
  const currency = typed?.currency ?? view.currency;

  async function save(): Promise<void> {
    const replace = async (old: Note | undefined, fresh: Note | null): Promise<void> => {
      if (fresh) await api.portfolio.note(fresh);
      else if (old) await api.portfolio.forget({ key: noteKey(old) });
    };
    await replace(
      typed,
      price.trim() ? { kind: 'price', symbol, price: readAmount(price.trim()), currency, date } : null,
    );
    await replace(spelt, listing.trim() ? { kind: 'spelling', symbol, listing } : null);
    await refresh();
  }
  return (
    <FormDialog title={`The price of ${symbol}`} onSave={save} onClose={onClose}>
      {current && (
        <p>
          {priceText(current)} {view.currency}{' '}
          <span className="muted">
            ({priceAge(current)}: {current.source})
          </span>
        </p>
      )}
      {whyNoPrice && <p className="callout">{inWindow(position.parts ?? whyNoPrice)}</p>}
      <div className="grid narrow">
        <Input
          label={`Your price${currency ? `, in ${currency}` : ''}`}
          hint="It stands until a newer one is found."
          value={price}
          onChange={(text) => {
            setPrice(text);
            if (date === typed?.date) setDate(view.today);
          }}
        />
        <Input label="Date of the price" value={date} onChange={setDate} />
        <Input
          label="Market spelling"
          placeholder={position.listing ?? ''}
          hint="As on Yahoo Finance, or a coin's code."
          value={listing}
          onChange={setListing}
        />
      </div>
    </FormDialog>
  );
}
