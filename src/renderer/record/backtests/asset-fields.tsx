import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Input } from '../../ui/fields';
import { InlineError } from '../../ui/states';
import { pickFiles } from '../../ui/user-files';
import { addFiles, removeFile, useDraft } from './form-store';

const KINDS = { prices: 'Price files', news: 'Headline files' };

function Chosen({ kind }: { kind: keyof typeof KINDS }): ReactNode {
  const files = useDraft((draft) => draft[kind]);
  if (files.length === 0) return null;
  return (
    <div className="row chosen" role="group" aria-label={KINDS[kind]}>
      <span className="muted">{KINDS[kind]}</span>
      {files.map(({ name }) => (
        <button
          key={name}
          className="tag"
          aria-label={`Remove ${name}`}
          onClick={() => removeFile(kind, name)}
        >
          {name} ×
        </button>
      ))}
      {files.length > 1 && (
        <button className="link" onClick={() => useDraft.setState({ [kind]: [] })}>
          Remove all
        </button>
      )}
    </div>
  );
}

export function AssetFields(): ReactNode {
  const symbols = useDraft((draft) => draft.symbols);
  const reading = useMutation({
    mutationFn: ([kind, files]: Parameters<typeof addFiles>) => addFiles(kind, files),
  });
  const choose = (kind: keyof typeof KINDS) => (): void =>
    pickFiles((files) => reading.mutate([kind, files]), { multiple: true });
  return (
    <>
      <div className="row bottom">
        <Input
          className="grow"
          label="Symbols"
          value={symbols}
          placeholder="NVDA, BTC/USDT, 005930.KS"
          onChange={(text) => useDraft.setState({ symbols: text })}
        />
        <button onClick={choose('prices')} title="A file's name gives its symbol">
          Add price files
        </button>
        <button
          onClick={choose('news')}
          title="Tables of date, source and headline, each named for its asset"
        >
          Add headline files
        </button>
      </div>
      <Chosen kind="prices" />
      <Chosen kind="news" />
      <InlineError error={reading.error} />
    </>
  );
}
