import { useEffect, useRef, type ReactNode } from 'react';
import { InlineError, useWork } from './states';
import './form-dialog.css';

interface FormDialogProps {
  title: string;
  /** The main button's name. */
  action?: string;
  children: ReactNode;
  /** Buttons beside Save, each with its work. */
  others?: (readonly [string, () => Promise<unknown>])[];
  /** A rejection is shown, and what was typed stays. */
  onSave(): Promise<unknown>;
  onClose(): void;
}

export function FormDialog({
  title,
  action = 'Save',
  children,
  others = [],
  onSave,
  onClose,
}: FormDialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const saving = useWork(() => dialog.current?.close());
  useEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
  }, []);

  return (
    <dialog ref={dialog} className="popup form-dialog" aria-label={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          saving.mutate(onSave);
        }}
      >
        <h2>{title}</h2>
        {children}
        <InlineError error={saving.error} />
        <div className="row">
          {others.map(([name, work]) => (
            <button key={name} type="button" disabled={saving.isPending} onClick={() => saving.mutate(work)}>
              {name}
            </button>
          ))}
          <span className="grow" />
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button className="primary" disabled={saving.isPending}>
            {action}
          </button>
        </div>
      </form>
    </dialog>
  );
}
